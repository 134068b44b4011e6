#pragma once

#include "live/live_session.h"
#include "render/canvas.h"

#include <optional>
#include <vector>

namespace whorl::ui {

/// One of the pictures beside the panel.
struct Pane {
    const live::Snapshot* snapshot; ///< Valid until the live session is next updated.
    std::optional<live::Side> side; ///< Empty for the difference of the two sides.
    render::DisplaySettings look;
};

/// How the flow is shown: the view, the colours, the camera and, in 3D, the orbit and the slice.
/// None of it affects the simulation, and undo leaves it alone.
class ViewState {
public:
    explicit ViewState(const live::LiveSession& live) : live_(live) {}

    /// Lists the fields that the next snapshots need. `probing` adds those shown under the pointer.
    [[nodiscard]] live::CaptureRequest capture_request(glm::ivec2 max_size, bool probing) const;
    /// Shows the residual while the user steps through a pressure solve. Call it once a frame.
    void update();
    /// Sets the view, and cancels the return from any temporary view.
    void set_view(View view);

    /// Returns the chosen view once its fields have arrived, and until then the one before.
    [[nodiscard]] View shown_view() const;
    /// Returns the next stage of the side that is least far into the step.
    [[nodiscard]] Stage next_stage() const;
    /// Returns the edited side's scene, with the view and the overlays that are shown.
    [[nodiscard]] Scene scene_as_shown() const;
    /// Lists each side and perhaps their difference. The Hodge view has three panes for each.
    [[nodiscard]] std::vector<Pane> panes() const;
    /// Returns the slice of a 3D scene that is seen from the orbit, or else null.
    [[nodiscard]] const live::SlicePlane* orbit_plane() const;
    /// Returns the width and height of one picture, in world units.
    [[nodiscard]] Vec2 picture_shape() const;

    void magnify(double factor);
    /// Moves the camera, or the orbit, by one press of an arrow key.
    void pan(Vec2 direction);
    /// Moves the orbit's camera to the right and up.
    void rotate_orbit(Vec2 degrees);
    void reset_camera();
    /// Makes the slice normal to an axis, and rotates the orbit if it would be seen edge on.
    void choose_slice_axis(render::Axis axis);
    /// Moves the slice by whole layers of cells, to the middle of one.
    void move_slice(int layers);

    render::DisplaySettings look;
    render::Camera camera;
    bool difference_shown = false;
    bool fitting = false;           ///< The colour range is to be fitted once the values arrive.
    bool stepping_by_stage = false; ///< The user is stepping stage by stage, until time runs.

private:
    [[nodiscard]] render::DisplaySettings shown_look() const;

    const live::LiveSession& live_;
    std::optional<View> view_before_solve_;
};

} // namespace whorl::ui
