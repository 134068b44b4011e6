#include "render/look.h"

#include "scene/edges.h"
#include "scene/temperatures.h"

#include <algorithm>
#include <cmath>

namespace whorl::render {

Look look_for(const Scene& scene, Look look) {
    look.tracers = scene.show.tracers;
    look.streamlines = scene.show.streamlines;
    look.rays = scene.show.rays;
    look.orbit = {};
    look.slice_axis = Axis::z;
    look.slice_at = Look{}.slice_at;
    look.face_on = false;
    look.middle_temperature = background_temperature(scene);
    double furthest = 0;
    for (const Edge* edge : sides_of(scene))
        if (edge->temperature)
            furthest = std::max(furthest, std::abs(*edge->temperature - look.middle_temperature));
    look.temperature_range = furthest > 0 ? furthest : Look{}.temperature_range;
    return look;
}

Vec2 shape_of_view(View view, Vec2 box) {
    if (view != View::hodge) return box;
    return box * (box.x < 1.5 * box.y ? Vec2(3.02, 1) : Vec2(1, 3.02));
}

} // namespace whorl::render
