#pragma once

#include "whorl/command.h"

#include <optional>
#include <vector>

namespace whorl::ui {

/// Turns the pointer's path, in world units, into stirs that join end to end.
class StrokeBuilder {
public:
    /// The pointer's speed is capped at this many box heights a second.
    static constexpr double max_speed = 8;

    /// Returns the duration of a movement that is reported now, `elapsed` seconds after a frame in
    /// which the pointer had been idle for `before` seconds.
    [[nodiscard]] static double movement_seconds(double before, double elapsed);

    void begin(Vec2 at, bool inks);
    /// Does nothing unless a stroke has begun.
    void move(Vec2 to);
    /// A stroke that never moved leaves a dot of ink if `may_add_dot` is true.
    void end(bool may_add_dot);

    [[nodiscard]] bool active() const { return at_.has_value(); }

    /// Returns the path since the last call, `elapsed` seconds ago. Events have no time stamps, so
    /// the pointer is taken to have moved at a constant speed.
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
    double idle_seconds_ = 0; ///< Seconds since the pointer last moved.
};

} // namespace whorl::ui
