#include "render/display_settings.h"

#include "render/volume/orbit_camera.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edges.h"

#include <algorithm>
#include <cmath>

namespace whorl::render {

DisplaySettings display_for(const Scene& scene, DisplaySettings display) {
    display.tracers = scene.show.tracers;
    display.streamlines = scene.show.streamlines;
    display.rays = scene.show.rays;
    display.bloom = display.bloom && glows_on_black(scene);
    display.orbit = {};
    display.slice_axis = Axis::z;
    display.slice_at = DisplaySettings{}.slice_at;
    display.face_on = false;
    display.middle_temperature = temperature_scalar.background(scene);
    double max_difference = 0;
    for (const Edge* edge : all_edges(scene))
        if (edge->temperature)
            max_difference =
                std::max(max_difference, std::abs(*edge->temperature - display.middle_temperature));
    display.temperature_range =
        max_difference > 0 ? max_difference : DisplaySettings{}.temperature_range;
    return display;
}

Vec2 stated_shape(const DisplaySettings& display, const Scene& scene) {
    if (!is_3d(scene)) return scene.domain.size;
    const Grid grid = velocity_grid(scene);
    if (display.orbits()) return shape_in_orbit(grid.extent());
    const Vec3 box(scene.domain.size, *scene.domain.depth);
    const live::SlicePlane plane(slice_of(display), grid);
    return {box[plane.box_axis(0)], box[plane.box_axis(1)]};
}

Vec2 shape_of_view(View view, Vec2 box) {
    if (view != View::hodge) return box;
    return box * (box.x < 1.5 * box.y ? Vec2(3.02, 1) : Vec2(1, 3.02));
}

} // namespace whorl::render
