#pragma once

#include "live/live_session.h"
#include "scene/keys/parameter.h"
#include "ui/tools/body_drag.h"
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
    [[nodiscard]] static float tolerance_in_points(bool touch) { return touch ? 16 : 8; }

    Vec2 at{0, 0};
    double tolerance = 0;            ///< How far the pointer may miss, in world units.
    live::Side side = live::Side::a; ///< The side whose picture was pressed.
    Vec2 parallax{0, 0};             ///< The shift of `at` per unit of height above a 3D slice.
    bool reversed = false;           ///< The right button was pressed.
};

/// Returns the object that `tool` would select there. Only Select picks outside the slice.
[[nodiscard]] std::optional<Selection> pick(const live::LiveSession& live, Tool tool,
                                            const PointerPress& where);

/// Lists the obstacles within the tolerance of a point in 2D, the nearest first. Of those that
/// contain it, the free ones come first, and then the later ones.
[[nodiscard]] std::vector<std::size_t> bodies_at(const live::LiveSession& live,
                                                 const PointerPress& where);

/// Turns the pointer's gestures into commands that place, move, rotate and resize objects. The
/// commands go to both sides of a comparison.
class ObjectEditor {
public:
    /// `brush` gives a new emitter its colour and its size.
    void press(live::LiveSession& live, const ToolOptions& options, const Brush& brush,
               const PointerPress& where);
    /// Takes hold of the free body under the pointer, without selecting it, if there is one.
    bool catch_body(const live::LiveSession& live, const PointerPress& where);
    /// Stops pulling a free body, until the pointer is next followed. Call it before anything that
    /// may cancel the gesture.
    void let_go(live::LiveSession& live);
    /// Notes the pointer's position, whether or not a button is held.
    void move(Vec2 to);
    /// Moves the grabbed object to the pointer. `elapsed` is the wall seconds since the last call.
    void move_grabbed(live::LiveSession& live, double elapsed);
    void release(live::LiveSession& live, const ToolOptions& options);
    /// Places the polygon whose corners have been clicked, if they enclose anything.
    void close_polygon(live::LiveSession& live, const ToolOptions& options);
    /// Places an object, and selects it.
    void add(live::LiveSession& live, Object object);
    /// Deletes the latest corner of a polygon, or else the selected object.
    void remove(live::LiveSession& live, Tool tool);
    /// Adds a copy of the selected obstacle beside it, and selects that.
    void duplicate(live::LiveSession& live, Tool tool);
    /// Abandons the shape that is being drawn, and lets go of a grabbed object.
    void cancel();
    /// Cancels, and also clears the selection.
    void clear();

    /// Returns the selection, if `tool` can act on it.
    [[nodiscard]] std::optional<Selection> selected(const Scene& scene, Tool tool) const;
    /// Returns the pointer's path so far, or the corners of a polygon.
    [[nodiscard]] const std::vector<Vec2>& path() const { return path_; }
    /// Returns the object that would be placed if the gesture ended now.
    [[nodiscard]] std::optional<Object> draft(const ToolOptions& options, double box_height) const;
    /// Returns the joint that is being drawn, with its points where they are now and no bodies.
    [[nodiscard]] std::optional<Joint> joint_draft(const live::LiveSession& live,
                                                   JointKind kind) const;

private:
    struct Drag {
        Handle handle; ///< The handle's role, and where the pointer was pressed.
        Vec2 last;     ///< The pointer position that the object has been moved to.
        Pose pose;
        std::vector<DisplayedObject> before; ///< The object on each side, when it was grabbed.
        double idle_seconds = 0;             ///< The time since the pointer last moved.
    };

    /// How far the body of the latest `Move` had yet to go, and the times between which it does.
    struct Lag {
        std::size_t index = 0;
        Vec2 by{0, 0};
        double turn = 0; ///< Degrees.
        Range times{};
    };

    [[nodiscard]] bool grab(const live::LiveSession& live, Tool tool);
    void begin_grab(const live::LiveSession& live, Handle::Role role);
    void add_corner(live::LiveSession& live, const ToolOptions& options);
    void add_drawn(live::LiveSession& live, Object object, const ToolOptions& options);
    void begin_joint(const live::LiveSession& live);
    [[nodiscard]] Vec2 joint_start(const live::LiveSession& live) const;
    [[nodiscard]] double move_seconds(const live::LiveSession& live, const Move& move,
                                      const Obstacle& outline);
    void drop(live::LiveSession& live, const ToolOptions& options);
    void join(live::LiveSession& live, JointKind kind);
    void move_body(live::LiveSession& live, Vec2 to);
    void reshape(live::LiveSession& live, Vec2 to);

    std::optional<Selection> selection_;
    std::optional<Drag> grab_;
    std::optional<BodyDrag> body_drag_;
    Lag lag_;
    std::vector<Vec2> path_;
    bool has_moved_ = false;            ///< The pointer has moved too far for a click.
    bool tracing_ = false;              ///< The path follows the pointer.
    std::optional<std::size_t> joined_; ///< The body at which the new joint begins.
    Pose joined_pose_;                  ///< Its pose at the press.
    Vec2 joined_shift_{0, 0};           ///< From its periodic image that was pressed to itself.
    PointerPress press_;
    Vec2 pointer_{0, 0};
};

} // namespace whorl::ui
