#pragma once

#include "live/live_session.h"
#include "ui/tools/object_geometry.h"
#include "ui/tools/slice_mapping.h"

#include <optional>
#include <vector>

namespace whorl::ui {

/// One of a scene's objects. The sides of a comparison hold the same ones, in the same order.
struct Selection {
    ObjectKind kind = ObjectKind::obstacle;
    std::size_t index = 0;

    bool operator==(const Selection&) const = default;
};

/// Returns an object as it is drawn on one side. With no side B, that is A.
[[nodiscard]] DisplayedObject displayed_object(const live::LiveSession& live, live::Side side,
                                               Selection which);

/// Cuts each obstacle that an eraser stroke crosses, and removes any of which nothing is left.
void erase_obstacles(live::LiveSession& live, const Cut& stroke);

/// Where the pointer was pressed.
struct PointerPress {
    static constexpr double reach_in_points = 8;

    Vec2 at{0, 0};
    double reach = 0;                ///< In the world.
    live::Side side = live::Side::a; ///< Whose picture it is in.
    Vec2 drift{0, 0}; ///< How the place under the pointer changes with the height over a slice.
};

/// Returns the object that `tool` would select there.
/// Only Select reaches what is outside the slice.
[[nodiscard]] std::optional<Selection> pick(const live::LiveSession& live, Tool tool,
                                            const PointerPress& where);

/// Turns the pointer's gestures into commands that place, move, turn and resize objects. They go to
/// both sides of a comparison.
class ObjectEditor {
public:
    /// `brush` gives a new emitter its colour and its size.
    void press(live::LiveSession& live, const ToolOptions& options, const Brush& brush,
               const PointerPress& where);
    /// With or without a button held.
    void move(Vec2 to);
    /// Brings what is held to where the pointer has got in the last `elapsed` wall seconds.
    void follow(live::LiveSession& live, double elapsed);
    void release(live::LiveSession& live, const ToolOptions& options);
    /// Places the polygon whose corners have been clicked, if they enclose anything.
    void close_polygon(live::LiveSession& live, const ToolOptions& options);
    /// Places an object, and selects it.
    void add(live::LiveSession& live, Object object);
    /// Deletes the latest corner of a polygon, or else what is selected.
    void remove(live::LiveSession& live, Tool tool);
    /// Drops what is being drawn or held.
    void cancel();
    /// The same, and selects nothing.
    void clear();

    /// What is selected, if `tool` can act on it.
    [[nodiscard]] std::optional<Selection> selected(const Scene& scene, Tool tool) const;
    /// The pointer's path so far, or the corners of a polygon.
    [[nodiscard]] const std::vector<Vec2>& path() const { return path_; }
    /// What would be placed now.
    [[nodiscard]] std::optional<Object> draft(const ToolOptions& options, double box_height) const;

private:
    struct Grab {
        Handle handle; ///< Where the pointer took hold.
        Vec2 last;     ///< How far the object has followed it.
        Pose pose;
        std::vector<DisplayedObject> before; ///< On each side.
        bool is_drag = false;                ///< The pointer has gone far enough to mean a drag.
        double quiet = 0;                    ///< Seconds since it last moved.
    };

    [[nodiscard]] bool grab(const live::LiveSession& live, Tool tool);
    void hold(const live::LiveSession& live, Handle::Role role);
    void add_corner(live::LiveSession& live, const ToolOptions& options);
    void move_body(live::LiveSession& live, Vec2 to);

    std::optional<Selection> selection_;
    std::optional<Grab> grab_;
    std::vector<Vec2> path_;
    bool tracing_ = false; ///< The path follows the pointer.
    PointerPress press_;
    Vec2 pointer_{0, 0};
};

} // namespace whorl::ui
