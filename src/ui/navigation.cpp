#include "ui/navigation.h"

#include "render/volume/orbit_camera.h"
#include "scene/grids.h"
#include "ui/depiction.h"

#include <algorithm>
#include <cmath>

namespace whorl::ui {
namespace {

render::DisplaySettings shown_look(const Workbench& bench) {
    render::DisplaySettings look = bench.look;
    look.view = bench.shown_view();
    return look;
}

} // namespace

bool in_orbit(const Workbench& bench) {
    return bench.live.snapshot().sheet && shown_look(bench).orbits();
}

Vec2 shown_shape(const Workbench& bench) {
    const live::Snapshot& snapshot = bench.live.snapshot(live::Side::a);
    return in_orbit(bench) ? render::shape_in_orbit(snapshot.sheet->grid().extent()) : snapshot.box;
}

void magnify(Workbench& bench, double factor) {
    if (in_orbit(bench)) {
        double& zoom = bench.look.orbit.zoom;
        zoom = std::clamp(zoom * factor, render::Orbit::min_zoom, render::Orbit::max_zoom);
        return;
    }
    const double after = std::min(bench.camera.magnification * factor, Camera::closest);
    bench.camera = after < 1.001 ? Camera{} : Camera{after, bench.camera.centre};
}

void look_toward(Workbench& bench, Vec2 way) {
    if (in_orbit(bench)) return swing(bench.look.orbit, 5.0 * way);
    bench.camera.centre += way * (0.1 / bench.camera.magnification);
}

void swing(render::Orbit& orbit, Vec2 degrees) {
    orbit.turn = std::remainder(orbit.turn + degrees.x, 360);
    orbit.tilt = std::clamp(orbit.tilt + degrees.y, -90.0, 90.0);
}

void reset_view(Workbench& bench) {
    bench.camera = {};
    if (in_orbit(bench)) bench.look.orbit = {};
}

void choose_slice_axis(Workbench& bench, render::Axis axis) {
    bench.look.slice_axis = axis;
    bench.camera = {};
    bench.editor.let_go();
    render::Orbit& orbit = bench.look.orbit;
    const Vec3 forward = render::OrbitCamera(orbit, Vec3(1), {1, 1}).forward;
    if (std::abs(forward[static_cast<int>(axis)]) >= 0.5) return;
    const render::Orbit usual;
    if (axis == render::Axis::y)
        orbit.tilt = 2 * usual.tilt;
    else
        orbit = {axis == render::Axis::x ? 90 - usual.turn : usual.turn, usual.tilt, orbit.zoom};
}

void move_slice(Workbench& bench, int layers) {
    const double count = velocity_grid(bench.live.scene()).counts()[slice_of(bench.look).axis];
    const double now = std::min(std::floor(bench.look.slice_at * count), count - 1);
    bench.look.slice_at = (std::clamp(now + layers, 0.0, count - 1) + 0.5) / count;
}

} // namespace whorl::ui
