#include "io/scenes/scene_link.h"

#include "base/strings.h"
#include "geometry/contour_distance.h"
#include "io/images/embedded_images.h"
#include "io/images/picture_reader.h"
#include "io/scenes/scene_writer.h"
#include "io/scenes/toml_parse.h"
#include "io/shapes/shape_file.h"
#include "method/discretization.h"
#include "scene/methods.h"
#include "scene/object_lists.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::io {
namespace {

void check_link_limit(double count, double limit, std::string_view what) {
    if (count > limit)
        throw InputError(
            fmt::format("the scene has {:.0f} {}, past the limit of {:.0f} for a link; "
                        "hand it out as a file instead",
                        count, what, limit));
}

/// The points that an obstacle's keys or its airfoil's file give.
std::size_t outline_points(const Obstacle& obstacle) {
    return obstacle.points.size() + (obstacle.file.image ? obstacle.file.image->section.size() : 0);
}

/// Estimates the work of setting the scene up, in the unit of `max_link_work`.
double setup_work(const Scene& scene, const Discretization& setup) {
    std::size_t per_cell = 0;
    for (const Obstacle& obstacle : scene.obstacles)
        per_cell += artwork_of(obstacle) || mesh_of(obstacle) ? 16 : 1 + outline_points(obstacle);
    std::size_t per_ink_cell = 0;
    for (const Start& start : scene.starts) {
        per_ink_cell += start.shape == Pattern::noise ? 24 : 8;
        for (const Formula& formula : start.formulas) per_ink_cell += formula.text.size() / 4;
    }
    return static_cast<double>(per_cell) * static_cast<double>(setup.flow.cells()) +
           static_cast<double>(per_ink_cell) * static_cast<double>(setup.fine.cells());
}

void check_link_points(const Scene& scene) {
    std::size_t points = 0;
    std::size_t free_points = 0;
    for (const Stroke& stroke : scene.strokes) points += stroke.points.size();
    for (const Obstacle& obstacle : scene.obstacles) {
        points += outline_points(obstacle);
        if (!is_free(obstacle)) continue;
        free_points += outline_points(obstacle);
        if (const Artwork* const artwork = artwork_of(obstacle)) {
            const auto contours = contours_of(*artwork->image);
            for (const Polyline& loop : contours->loops()) points += loop.size();
        }
    }
    check_link_limit(static_cast<double>(points), max_link_points, "points");
    check_link_limit(static_cast<double>(free_points), max_link_free_points,
                     "points in its free walls and polygons");
}

void check_link_limits(const Scene& scene) {
    const Discretization setup(scene);
    check_link_limit(static_cast<double>(setup.flow.cells()), max_link_cells, "cells");
    check_link_limit(static_cast<double>(setup.fine.cells()), max_link_ink_cells, "cells of ink");
    std::size_t objects = 0;
    for_each_list(scene, [&](std::string_view, const auto& list) { objects += list.size(); });
    check_link_limit(static_cast<double>(objects), max_link_objects, "objects");
    check_link_limit(static_cast<double>(std::ranges::count_if(scene.obstacles, is_free)),
                     max_link_free_bodies, "free bodies");
    check_link_points(scene);
    if (setup_work(scene, setup) > max_link_work)
        throw InputError("the scene has too many obstacles and starts for a link at this "
                         "resolution; lower that, or hand it out as a file instead");
}

void check_link_images(std::size_t count) {
    check_link_limit(static_cast<double>(count), max_link_images, "pictures and texts");
}

SceneText text_of_link(const SceneLink& link) {
    if (link.name.empty()) return {"the link's scene", link.toml};
    const std::vector<std::string> names = builtin_scene_names();
    if (std::ranges::count(names, lower_case(link.name)) > 0) return fetch_scene(link.name);
    const std::vector<std::string_view> known(names.begin(), names.end());
    throw InputError(in_quotes(link.name) + " is not a scene of the gallery" +
                     did_you_mean(link.name, known));
}

Set look_of_link(std::string_view setting) {
    const std::size_t equals = setting.find('=');
    const std::string_view text = setting.substr(std::min(equals, setting.size() - 1) + 1);
    return {std::string(setting.substr(0, equals)),
            to_value(*parse_bare_value(text).get("value")).value_or(std::string(text))};
}

} // namespace

LinkedScene read_link(const SceneLink& link) {
    check_link_images(link.pictures.size());
    ImageCache images = ImageCache::with_text(max_link_images - link.pictures.size());
    for (const auto& [name, bytes] : link.pictures)
        images.add("picture", {name, decode_embedded(bytes, name, max_link_picture_side)});
    LinkedScene linked{read_scene_with(text_of_link(link), images, link.settings, "the link"), {}};
    check_link_limits(linked.parsed.scene);
    for (const std::string& setting : link.look)
        if (!setting.empty()) linked.look.push_back(look_of_link(setting));
    return linked;
}

SceneLink link_to(const Scene& scene, std::span<const Set> look, const std::string& builtin) {
    check_link_limits(scene);
    EmbeddedImages images;
    SceneLink link{.toml = to_toml(scene, [&](std::string_view key, const Artwork& artwork) {
                       return images.name_of(key, artwork);
                   })};
    check_link_images(images.all().size());
    for (const auto& [label, image] : images.all())
        if (!label.first) link.pictures[label.second] = image->file;
    if (!builtin.empty() && link.toml == to_toml(read_scene(fetch_scene(builtin)).scene))
        link = {.name = builtin};
    for (const Set& set : look) {
        const auto* const word = std::get_if<std::string>(&set.value);
        link.look.push_back(set.key + '=' + (word ? *word : format_toml(set.value)));
    }
    return link;
}

} // namespace whorl::io
