#include "geometry/cut_cells/outlines.h"

#include <algorithm>
#include <map>
#include <set>

namespace whorl {
namespace {

/// Names an edge of a cell by the sum of its ends.
using EdgeName = std::pair<int, int>;

/// A piece of an outline that crosses one cell.
struct OutlinePiece {
    Vec2 from;
    Vec2 to;
    EdgeName leaves_by;
};

// Going anticlockwise round a cell, a piece begins where the fluid ends, and ends where it next
// begins.
void add_pieces(const CutCellGeometry& geometry, glm::ivec3 cell,
                std::map<EdgeName, OutlinePiece>& pieces) {
    const auto corner = [&](int k) { return cell + glm::ivec3((k + 1) / 2 % 2, k / 2 % 2, 0); };
    const auto is_fluid = [&](int k) { return geometry.signed_distance(corner(k)) > 0; };
    const auto name = [&](int k) {
        return EdgeName(corner(k).x + corner(k + 1).x, corner(k).y + corner(k + 1).y);
    };
    const auto crossing = [&](int k) {
        const double first = geometry.signed_distance(corner(k));
        return glm::mix(Vec2(corner(k)), Vec2(corner(k + 1)),
                        first / (first - geometry.signed_distance(corner(k + 1))));
    };
    for (int k = 0; k < 4; ++k) {
        if (!is_fluid(k) || is_fluid(k + 1)) continue;
        int last = k + 1;
        while (!is_fluid(last + 1)) ++last;
        pieces[name(k)] = {crossing(k), crossing(last), name(last)};
    }
}

} // namespace

std::vector<Polyline> outlines_of(const CutCellGeometry& geometry, std::size_t body, int layer) {
    std::map<EdgeName, OutlinePiece> pieces;
    for (int y = 0; y < geometry.grid().rows; ++y)
        for (auto [x, end] = geometry.narrow_band({y, layer}); x < end; ++x)
            if (geometry.body_at({x, y, layer}, {x + 1, y + 1, layer}) == body)
                add_pieces(geometry, {x, y, layer}, pieces);
    std::set<EdgeName> continued;
    for (const auto& [name, piece] : pieces) continued.insert(piece.leaves_by);
    std::vector<Polyline> outlines;
    while (!pieces.empty()) {
        auto next = std::ranges::find_if(
            pieces, [&](const auto& one) { return !continued.contains(one.first); });
        if (next == pieces.end())
            next = std::ranges::min_element(pieces, {},
                                            [](const auto& one) { return one.second.from.x; });
        Polyline& line = outlines.emplace_back(1, next->second.from);
        while (next != pieces.end()) {
            const OutlinePiece piece = pieces.extract(next).mapped();
            next = pieces.find(piece.leaves_by);
            const bool closes =
                next == pieces.end() && squared_length(piece.to - line.front()) < 1e-12;
            line.push_back(closes ? line.front() : piece.to);
        }
    }
    return outlines;
}

} // namespace whorl
