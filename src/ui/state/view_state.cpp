#include "ui/state/view_state.h"

#include "render/flow.h"
#include "scene/dimensions.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::ui {

live::CaptureRequest ViewState::capture_request(glm::ivec2 max_size, bool probing) const {
    using enum Quantity;
    std::vector<Quantity> fields = render::fields_of(look);
    std::vector<Quantity> values = probing || fitting ? fields : render::cpu_fields_of(look);
    if (probing)
        values.insert(values.end(),
                      {red, green, blue, centred_u, centred_v, centred_w, divergence});
    // The view is about to change to the residual, or back from it.
    if (stepping_by_stage) {
        const auto next = render::fields_of(view_before_solve_.value_or(View::residual));
        fields.insert(fields.end(), next.begin(), next.end());
    }
    live::CaptureRequest request{fields, max_size, difference_shown && live_.comparing(),
                                 look.view};
    request.only_drawn = true;
    request.values = std::move(values);
    request.slice = render::slice_of(look);
    if (look.shows_smoke() || (stepping_by_stage && view_before_solve_ == View::ink))
        request.max_voxels = 1 << 22; // More would take too long to light.
    return request;
}

// The residual stays until the gradient is subtracted. A view that the user picks meanwhile stays
// too.
void ViewState::update() {
    stepping_by_stage = stepping_by_stage && live_.paused;
    const bool solving =
        stepping_by_stage && (next_stage() == Stage::solve || next_stage() == Stage::correct);
    if (solving && !view_before_solve_) {
        view_before_solve_ = std::exchange(look.view, View::residual);
    } else if (!solving && view_before_solve_) {
        if (look.view == View::residual) look.view = *view_before_solve_;
        view_before_solve_.reset();
    }
}

void ViewState::set_view(View view) {
    look.view = view;
    view_before_solve_.reset();
}

View ViewState::shown_view() const {
    return live_.snapshot().holds(render::fields_of(look.view)) ? look.view
                                                                : live_.snapshots().view;
}

Stage ViewState::next_stage() const {
    const Stage a = live_.snapshots().sides.front().next_stage;
    const Stage b = live_.snapshots().sides.back().next_stage;
    return std::min(a, b) == Stage::forces ? std::max(a, b) : std::min(a, b);
}

Scene ViewState::scene_as_shown() const {
    Scene scene = live_.scene();
    scene.view = view_before_solve_.value_or(look.view);
    scene.show.tracers = look.tracers;
    scene.show.streamlines = look.streamlines;
    scene.show.rays = look.rays;
    return scene;
}

std::vector<Pane> ViewState::panes() const {
    std::vector<Pane> panes;
    const auto add = [&](const live::Snapshot& snapshot, std::optional<live::Side> side) {
        using enum render::HodgePart;
        render::DisplaySettings one = shown_look();
        for (const render::HodgePart part : {raw, gradient, remainder}) {
            one.part = part;
            if (part == raw || one.view == View::hodge) panes.push_back({&snapshot, side, one});
        }
    };
    const live::Snapshots& snapshots = live_.snapshots();
    add(snapshots.sides.front(), live::Side::a);
    if (snapshots.sides.size() > 1) add(snapshots.sides.back(), live::Side::b);
    if (snapshots.difference) add(*snapshots.difference, std::nullopt);
    return panes;
}

const live::SlicePlane* ViewState::orbit_plane() const {
    const std::optional<live::SlicePlane>& plane = live_.snapshot().plane;
    return plane && shown_look().orbits() ? &*plane : nullptr;
}

Vec2 ViewState::picture_shape() const {
    const live::Snapshot& first = live_.snapshot(live::Side::a);
    return orbit_plane() ? render::shape_in_orbit(first.plane->grid().extent()) : first.box;
}

void ViewState::magnify(double factor) {
    if (orbit_plane()) {
        double& zoom = look.orbit.zoom;
        zoom = std::clamp(zoom * factor, render::Orbit::min_zoom, render::Orbit::max_zoom);
        return;
    }
    const double after = std::min(camera.magnification * factor, render::Camera::max_magnification);
    camera = after < 1.001 ? render::Camera{} : render::Camera{after, camera.centre};
}

void ViewState::pan(Vec2 direction) {
    if (orbit_plane()) return rotate_orbit(5.0 * direction);
    camera.centre += direction * (0.1 / camera.magnification);
}

void ViewState::rotate_orbit(Vec2 degrees) {
    render::Orbit& orbit = look.orbit;
    orbit.turn = std::remainder(orbit.turn + degrees.x, 360);
    orbit.tilt = std::clamp(orbit.tilt + degrees.y, -90.0, 90.0);
}

void ViewState::reset_camera() {
    camera = {};
    if (orbit_plane()) look.orbit = {};
}

void ViewState::choose_slice_axis(render::Axis axis) {
    look.slice_axis = axis;
    camera = {};
    render::Orbit& orbit = look.orbit;
    const Vec3 forward = render::OrbitCamera(orbit, Vec3(1), {1, 1}).forward;
    if (std::abs(forward[static_cast<int>(axis)]) >= 0.5) return;
    const render::Orbit standard;
    if (axis == render::Axis::y)
        orbit.tilt = 2 * standard.tilt;
    else
        orbit = {axis == render::Axis::x ? 90 - standard.turn : standard.turn, standard.tilt,
                 orbit.zoom};
}

void ViewState::move_slice(int layers) {
    const double count = velocity_grid(live_.scene()).counts()[render::slice_of(look).axis];
    const double now = std::min(std::floor(look.slice_at * count), count - 1);
    look.slice_at = (std::clamp(now + layers, 0.0, count - 1) + 0.5) / count;
}

render::DisplaySettings ViewState::shown_look() const {
    render::DisplaySettings shown = look;
    shown.view = shown_view();
    return shown;
}

} // namespace whorl::ui
