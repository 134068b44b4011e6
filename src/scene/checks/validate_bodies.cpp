// Checks free bodies, joints, and the commands that act on a body's state.
#include "scene/checks/validate.h"
#include "scene/dimensions.h"
#include "scene/keys/parameter_tables.h"
#include "scene/methods.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

namespace whorl {
namespace {

/// Refuses `key`, which makes a free body or a joint, unless the scene is 2D and runs on the CPU.
void check_supported(const Scene& scene, const std::string& key, std::string_view what) {
    const std::string list = key.substr(0, key.find('.'));
    if (is_3d(scene))
        throw InputError(
            fmt::format(
                R"("{}" makes {}, which is only for 2D, and "domain.size" makes this scene 3D; leave it out)",
                key, what),
            {key, list, "domain.size"});
    if (scene.engine == Engine::gpu)
        throw InputError(
            fmt::format(
                R"("{}" makes {}, which cannot go with "engine" = "gpu"; set "engine" to "cpu")",
                key, what),
            {"engine", key, list});
}

const Obstacle& obstacle_at(const Scene& scene, std::size_t index) {
    if (index >= scene.obstacles.size())
        throw InputError(fmt::format("there is no obstacle.{}: the scene has {}, counted from 0",
                                     index, scene.obstacles.size()));
    return scene.obstacles[index];
}

void check_numbers(std::string_view command, std::initializer_list<double> numbers, double max) {
    for (const double number : numbers)
        if (!(std::abs(number) <= max))
            throw InputError(fmt::format("the numbers of {} must be within ±{:g}, not {}", command,
                                         max, number));
}

} // namespace

void check_bodies(const Scene& scene) {
    const std::vector<Obstacle>& all = scene.obstacles;
    if (const auto first = std::ranges::find_if(all, is_free); first != all.end())
        check_supported(scene, fmt::format("obstacle.{}.density", first - all.begin()),
                        "a free body");
    if (!scene.joints.empty()) check_supported(scene, "joint.0.bodies", "a joint");
    if (const auto count = static_cast<std::size_t>(std::ranges::count_if(all, is_free));
        count > max_free_bodies)
        throw InputError(
            fmt::format(R"(the scene has {} obstacles with a "density", past the limit of {})",
                        count, max_free_bodies),
            {"obstacle"});
    if (scene.joints.size() > max_joints)
        throw InputError(fmt::format("the scene has {} joints, past the limit of {}",
                                     scene.joints.size(), max_joints),
                         {"joint"});
    for (std::size_t k = 0; k < scene.joints.size(); ++k) {
        for (const int body : scene.joints[k].bodies) {
            if (body < std::ssize(all)) continue;
            const std::string key = fmt::format("joint.{}.bodies", k);
            throw InputError(
                fmt::format(R"("{}" names obstacle.{}, and the scene has {}, counted from 0)", key,
                            body, all.size()),
                {key, "joint", "obstacle"});
        }
    }
}

void validate(const Place& place, const Scene& scene) {
    const Obstacle& obstacle = obstacle_at(scene, place.index);
    const Vec2 velocity = place.velocity.value_or(Vec2(0, 0));
    // A body that has moved for a long time may be far past the limits of its keys.
    check_numbers("a body's place", {place.at.x, place.at.y, place.z.value_or(0), place.turn},
                  max_field_value);
    check_numbers("a body's motion", {velocity.x, velocity.y, place.spin.value_or(0)},
                  limit::coordinate.max);
    if (place.z) check_axes("at", 3, scene);
    if ((place.velocity || place.spin) && !is_free(obstacle))
        throw InputError(fmt::format(
            R"(obstacle.{} has no "density", so only its keys set its velocity and spin)",
            place.index));
}

void validate(const Grab& grab, const Scene& scene) {
    if (!is_free(obstacle_at(scene, grab.index)))
        throw InputError(fmt::format(
            R"(obstacle.{} cannot be grabbed, since it has no "density"; move it instead)",
            grab.index));
    const Vec2 to = grab.to.value_or(Vec2(0, 0));
    check_numbers("a grab", {grab.point.x, grab.point.y, to.x, to.y}, limit::coordinate.max);
}

} // namespace whorl
