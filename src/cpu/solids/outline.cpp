#include "cpu/solids/outline.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::cpu {
namespace {

constexpr float band = 3.5F;  ///< Distances are kept up to this many cells.
constexpr float skin = 1e-4F; ///< A corner this near to a surface counts as inside.
constexpr int tile = 4;
constexpr double most_laps = 4;

/// A face that is less open than this is closed: it would only make the equations stiff.
constexpr float sliver = 0.01F;
constexpr float squeezed_sliver = 0.15F;

} // namespace

/// One image of one figure, in cells.
struct Outline::Drawing {
    const Figure& figure;
    Vec2 origin; ///< The corner of the box, and the sides of a cell, as the figure sees them.
    Vec2 across;
    Vec2 up;
    double h;
    std::uint16_t body;

    [[nodiscard]] float distance(Vec2 at) const {
        return static_cast<float>(figure.distance(origin + at.x * across + at.y * up) / h) - skin;
    }

    /// Whether it passes between two points outside it that are `length` apart.
    [[nodiscard]] bool parts(Vec2 a, float from_a, Vec2 b, float from_b, float length) const {
        if (from_a + from_b > length) return false;
        const Vec2 middle = (a + b) / 2.0;
        const float from_middle = distance(middle);
        if (from_middle <= 0 || length < 0.01F) return true;
        return parts(a, from_a, middle, from_middle, length / 2) ||
               parts(middle, from_middle, b, from_b, length / 2);
    }
};

Outline::Outline(const Grid& grid, const Boundary& boundary)
    : grid_(grid), boundary_(boundary), distances_(grid.columns + 1, grid.rows + 1),
      bodies_(grid.columns + 1, grid.rows + 1), apertures_{distances_, distances_},
      near_(static_cast<std::size_t>(grid.rows) + 1), patches_{Patch::all_of(grid), {}} {}

std::size_t Outline::bytes(const Grid& grid) {
    return (3 * sizeof(float) + sizeof(std::uint16_t)) * (grid.columns + 1) * (grid.rows + 1);
}

void Outline::clear() {
    distances_.fill(band);
    bodies_.fill(0);
    for (Table<float>& apertures : apertures_) apertures.fill(1);
    std::fill(near_.begin(), near_.end(), Span{grid_.columns, 0});
    patches_ = {Patch{{grid_.columns, grid_.rows}, {0, 0}}, patches_[0]};
}

void Outline::draw(const Figure& figure, const Pose& pose, std::size_t body) {
    const double h = grid_.h;
    const Vec2 cells(grid_.columns, grid_.rows);
    const Vec2 wraps(boundary_.x.wraps, boundary_.y.wraps);
    const Bounds bounds = figure.bounds(pose);
    const Vec2 home = wraps * glm::floor(pose.at / grid_.size());
    const glm::ivec2 laps =
        wraps *
        glm::min(glm::ceil(((bounds.high - bounds.low) / h + 2.0 * band) / cells), most_laps);
    const Pose turn{{0, 0}, pose.turn};
    for (int j = -laps.y; j <= laps.y; ++j) {
        for (int i = -laps.x; i <= laps.x; ++i) {
            const Vec2 shift = (Vec2(i, j) - home) * grid_.size();
            const glm::ivec2 low =
                glm::clamp((bounds.low + shift) / h - 1.0 * band, Vec2(0, 0), cells);
            const glm::ivec2 high =
                glm::clamp((bounds.high + shift) / h + (band + 1.0), Vec2(0, 0), cells);
            if (low.x >= high.x || low.y >= high.y) continue;
            const Drawing drawing{figure,
                                  pose.to_local(-shift),
                                  turn.to_local({h, 0}),
                                  turn.to_local({0, h}),
                                  h,
                                  static_cast<std::uint16_t>(body)};
            int side = tile;
            while (side < std::max(high.x - low.x, high.y - low.y)) side *= 2;
            draw_block(drawing, low, side);
            // A body that is smaller than a cell could else lie between all of the faces.
            if (const Vec2 size = bounds.high - bounds.low; std::max(size.x, size.y) < h) {
                const Vec2 corner = glm::round((pose.at + shift) / h);
                if (corner == glm::clamp(corner, Vec2(0, 0), cells))
                    lower(static_cast<int>(corner.x), static_cast<int>(corner.y), -skin,
                          drawing.body);
            }
        }
    }
}

/// Only the tiles that a surface comes near are worked out corner by corner.
void Outline::draw_block(const Drawing& drawing, glm::ivec2 low, int side) {
    if (low.x >= grid_.columns || low.y >= grid_.rows) return;
    const glm::ivec2 high = glm::min(low + side, {grid_.columns, grid_.rows});
    const float middle = drawing.distance(Vec2(low) + side / 2.0);
    const float reach = 0.71F * static_cast<float>(side);
    if (middle > reach + band) return;
    if (middle < -reach - 1.5F) {
        for (int y = low.y; y <= high.y; ++y)
            for (int x = low.x; x <= high.x; ++x) lower(x, y, -band, drawing.body);
        widen(low, high);
    } else if (side == tile) {
        draw_tile(drawing, low, high);
    } else {
        for (int k = 0; k < 4; ++k)
            draw_block(drawing, low + side / 2 * glm::ivec2(k % 2, k / 2), side / 2);
    }
}

/// Where a thin part slips between two corners, the nearer of them is taken to be in it.
void Outline::draw_tile(const Drawing& drawing, glm::ivec2 low, glm::ivec2 high) {
    std::array<std::array<float, tile + 1>, tile + 1> found{};
    const auto at = [&](glm::ivec2 corner) -> float& {
        return found[corner.y - low.y][corner.x - low.x];
    };
    const auto catch_between = [&](glm::ivec2 a, glm::ivec2 b) {
        if (at(a) <= 0 || at(b) <= 0 || !drawing.parts(a, at(a), b, at(b), 1)) return;
        const glm::ivec2 nearer = at(a) <= at(b) ? a : b;
        lower(nearer.x, nearer.y, -skin, drawing.body);
    };
    for (int y = low.y; y <= high.y; ++y) {
        for (int x = low.x; x <= high.x; ++x) {
            at({x, y}) = drawing.distance(Vec2(x, y));
            lower(x, y, std::max(at({x, y}), -band), drawing.body);
            if (x > low.x) catch_between({x - 1, y}, {x, y});
            if (y > low.y) catch_between({x, y - 1}, {x, y});
        }
    }
    widen(low, high);
}

void Outline::lower(int x, int y, float distance, std::uint16_t body) {
    if (distance < distances_(x, y)) distances_(x, y) = distance, bodies_(x, y) = body;
}

void Outline::widen(glm::ivec2 low, glm::ivec2 high) {
    patches_[0] = {glm::max(glm::min(patches_[0].low, low - 1), 0),
                   glm::min(glm::max(patches_[0].high, high + 1), {grid_.columns, grid_.rows})};
    for (int y = std::max(low.y - 1, 0); y <= std::min(high.y + 1, grid_.rows); ++y)
        near_[y] = {std::min(near_[y].begin, std::max(low.x - 1, 0)),
                    std::max(near_[y].end, std::min(high.x + 2, grid_.columns))};
}

/// Calls `join(axis, one, other)` for each corner on a seam, and its twin on the far side.
template <class Join>
void Outline::along_seams(const Join& join) const {
    for (int y = 0; y <= grid_.rows && boundary_.x.wraps; ++y)
        join(0, glm::ivec2(0, y), glm::ivec2(grid_.columns, y));
    for (int x = 0; x <= grid_.columns && boundary_.y.wraps; ++x)
        join(1, glm::ivec2(x, 0), glm::ivec2(x, grid_.rows));
}

// A cell whose solid corners are opposite has fluid on both sides of a wall, so it is closed.
void Outline::cut_faces(FunctionRef<bool(std::uint16_t)> displaces) {
    // Where the distance, taken as linear, is positive.
    const auto open_share = [&](glm::ivec2 from, glm::ivec2 to) -> float {
        const float a = distance(from.x, from.y);
        const float b = distance(to.x, to.y);
        if ((a > 0) == (b > 0)) return a > 0 ? 1 : 0;
        const float share = std::max(a, b) / std::abs(a - b);
        if (share < (displaces(body_at(from, to)) ? squeezed_sliver : sliver)) return 0;
        return share > 1 - sliver / 2 ? 1 : share;
    };
    along_seams([&](int, glm::ivec2 a, glm::ivec2 b) {
        lower(a.x, a.y, distance(b.x, b.y), bodies_(b.x, b.y));
        lower(b.x, b.y, distance(a.x, a.y), bodies_(a.x, a.y));
    });
    for (int y = 0; y <= grid_.rows; ++y) {
        for (int x = near_[y].begin; x <= near_[y].end; ++x) {
            if (y < grid_.rows) apertures_[0](x, y) = open_share({x, y}, {x, y + 1});
            if (x < grid_.columns) apertures_[1](x, y) = open_share({x, y}, {x + 1, y});
        }
    }
    for (int y = 0; y < grid_.rows; ++y) {
        for (int x = near_[y].begin; x < near_[y].end; ++x) {
            const auto is_fluid = [&](int i, int j) { return distance(x + i, y + j) > 0; };
            if (is_fluid(0, 0) == is_fluid(1, 1) && is_fluid(1, 0) == is_fluid(0, 1) &&
                is_fluid(0, 0) != is_fluid(1, 0))
                apertures_[0](x, y) = apertures_[0](x + 1, y) = apertures_[1](x, y) =
                    apertures_[1](x, y + 1) = 0;
        }
    }
    along_seams([&](int axis, glm::ivec2 a, glm::ivec2 b) {
        Table<float>& faces = apertures_[axis];
        faces(a.x, a.y) = faces(b.x, b.y) = std::min(faces(a.x, a.y), faces(b.x, b.y));
    });
}

std::uint16_t Outline::body_at(glm::ivec2 low, glm::ivec2 high) const {
    glm::ivec2 nearest = low;
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x)
            if (distance(x, y) < distance(nearest.x, nearest.y)) nearest = {x, y};
    return bodies_(nearest.x, nearest.y);
}

} // namespace whorl::cpu
