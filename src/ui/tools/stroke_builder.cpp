#include "ui/tools/stroke_builder.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace whorl::ui {

// A mouse may report less often than frames are drawn, but a long pause is not part of a movement.
double StrokeBuilder::movement_seconds(double before, double elapsed) {
    return std::min(before + elapsed, std::max(elapsed, 0.05));
}

void StrokeBuilder::begin(Vec2 at, bool inks) {
    at_ = at;
    inks_ = inks;
    moved_ = false;
}

void StrokeBuilder::move(Vec2 to) {
    if (!at_ || to == *at_) return;
    pieces_.push_back({*at_, to, inks_});
    at_ = to;
    moved_ = true;
}

void StrokeBuilder::end(bool may_add_dot) {
    if (at_ && !moved_ && may_add_dot) pieces_.push_back({*at_, *at_, inks_});
    at_.reset();
}

std::vector<Stir> StrokeBuilder::take(double elapsed, const Brush& brush, double box_height) {
    idle_seconds_ = movement_seconds(idle_seconds_, elapsed);
    if (pieces_.empty()) return {};

    // A fast mouse sends many short pieces. Joining those well inside the brush saves work.
    std::vector<Piece> joined;
    for (const Piece& piece : pieces_) {
        if (!joined.empty() && joined.back().to == piece.from && joined.back().inks == piece.inks &&
            piece.from != piece.to &&
            glm::distance(joined.back().from, piece.to) < brush.radius / 2)
            joined.back().to = piece.to;
        else
            joined.push_back(piece);
    }
    double length = 0;
    for (const Piece& piece : joined) length += glm::distance(piece.from, piece.to);
    const double seconds = std::max({idle_seconds_, length / (max_speed * box_height), 1e-4});

    std::vector<Stir> stirs;
    for (const Piece& piece : joined) {
        const double fraction =
            piece.from == piece.to ? 1 : glm::distance(piece.from, piece.to) / length;
        stirs.push_back({piece.from, piece.to, seconds * fraction, brush});
        if (!piece.inks) stirs.back().brush.ink = 0;
    }
    pieces_.clear();
    idle_seconds_ = 0;
    return stirs;
}

} // namespace whorl::ui
