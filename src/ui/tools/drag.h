#pragma once

#include "whorl/command.h"

#include <optional>
#include <vector>

namespace whorl::ui {

/// Turns the pointer's path, in world units, into stirs that join end to end.
class Drag {
public:
    /// A pointer faster than this, in box heights a second, counts as this fast.
    static constexpr double max_speed = 8;

    /// How long a movement that is reported now has taken, if `before` was so `elapsed` seconds
    /// ago.
    [[nodiscard]] static double movement_seconds(double before, double elapsed);

    void begin(Vec2 at, bool inks);
    /// Does nothing unless a drag has begun.
    void move(Vec2 to);
    /// A drag that never moved leaves a dab of ink if `may_add_dot`.
    void end(bool may_add_dot);

    [[nodiscard]] bool active() const { return at_.has_value(); }

    /// The path since the last call, `elapsed` seconds ago. Events carry no time, so the pointer is
    /// taken to have kept one speed.
    [[nodiscard]] std::vector<Stir> take(double elapsed, const Brush& brush, double box_height);

private:
    struct Piece {
        Vec2 from;
        Vec2 to;
        bool inks;
    };

    std::optional<Vec2> at_;
    bool inks_ = true;
    bool moved_ = false;
    std::vector<Piece> pieces_;
    double quiet_ = 0; ///< Seconds since the pointer last moved.
};

} // namespace whorl::ui
