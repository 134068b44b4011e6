#pragma once

#include "live/live_session.h"
#include "ui/shaping.h"
#include "ui/slicing.h"

#include <optional>
#include <vector>

namespace whorl::ui {

/// One of a scene's objects. The sides of a comparison hold the same ones, in the same order.
struct Selection {
    ObjectKind kind = ObjectKind::obstacle;
    std::size_t index = 0;

    bool operator==(const Selection&) const = default;
};

[[nodiscard]] std::size_t count_of(const Scene& scene, ObjectKind kind);
/// A side that is not there stands for A.
[[nodiscard]] Placed placed(const live::LiveSession& live, live::Side side, Selection which);

/// Cuts a groove through each obstacle in its way, and removes those of which nothing is left.
void erase_obstacles(live::LiveSession& live, const Cut& groove);

/// Where the pointer was pressed.
struct Touch {
    static constexpr double reach_in_points = 8;

    Vec2 at{0, 0};
    double reach = 0;                ///< In the world.
    live::Side side = live::Side::a; ///< Whose picture it is in.
    Vec2 drift{0, 0}; ///< How the place under the pointer changes with the height over a slice.
};

/// What `tool` would take there. Only Select reaches what is outside the slice.
[[nodiscard]] std::optional<Selection> pick(const live::LiveSession& live, Tool tool,
                                            const Touch& touch);

/// Turns the pointer's gestures into commands that place, move, turn and resize objects. They go to
/// both sides of a comparison.
class Editor {
public:
    /// `brush` gives a new emitter its colour and its size.
    void press(live::LiveSession& live, const Toolkit& kit, const Brush& brush, const Touch& touch);
    /// With or without a button held.
    void move(Vec2 to);
    /// Brings what is held to where the pointer has got in the last `elapsed` wall seconds.
    void follow(live::LiveSession& live, double elapsed);
    void release(live::LiveSession& live, const Toolkit& kit);
    /// Places the polygon whose corners have been clicked, if they enclose anything.
    void close_polygon(live::LiveSession& live, const Toolkit& kit);
    /// Places an object, and selects it.
    void add(live::LiveSession& live, Object object);
    /// Deletes the latest corner of a polygon, or else what is selected.
    void remove(live::LiveSession& live, Tool tool);
    /// Drops what is being drawn or held.
    void let_go();
    /// The same, and selects nothing.
    void clear();

    /// What is selected, if `tool` can act on it.
    [[nodiscard]] std::optional<Selection> selected(const Scene& scene, Tool tool) const;
    /// The pointer's path so far, or the corners of a polygon.
    [[nodiscard]] const std::vector<Vec2>& path() const { return path_; }
    /// What would be placed now.
    [[nodiscard]] std::optional<Object> draft(const Toolkit& kit, double box_height) const;

private:
    struct Grip {
        Handle handle; ///< Where the pointer took hold.
        Vec2 last;     ///< How far the object has followed it.
        Pose pose;
        std::vector<Placed> before; ///< On each side.
        bool stirred = false;       ///< The pointer has gone far enough to mean a drag.
        double quiet = 0;           ///< Seconds since it last moved.
    };

    [[nodiscard]] bool grab(const live::LiveSession& live, Tool tool);
    void hold(const live::LiveSession& live, Handle::Role role);
    void add_corner(live::LiveSession& live, const Toolkit& kit);
    void push_body(live::LiveSession& live, Vec2 to);

    std::optional<Selection> selection_;
    std::optional<Grip> grip_;
    std::vector<Vec2> path_;
    bool tracing_ = false; ///< The path follows the pointer.
    Touch touch_;
    Vec2 pointer_{0, 0};
};

} // namespace whorl::ui
