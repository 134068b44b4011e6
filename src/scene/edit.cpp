#include "scene/edit.h"

#include "base/overloaded.h"
#include "base/strings.h"
#include "geometry/image.h"
#include "geometry/signed_distance.h"
#include "scene/checks/validate.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/formulas/formulas.h"
#include "scene/formulas/peaks.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "scene/object_lists.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace whorl {
namespace {

template <class Item>
auto item_at(std::vector<Item>& list, std::size_t index, std::string_view name) {
    if (index >= list.size())
        throw InputError(fmt::format("there is no {}.{}: the scene has {}, counted from 0", name,
                                     index, list.size()));
    return list.begin() + static_cast<std::ptrdiff_t>(index);
}

template <class Item>
void parse_any_formulas(Item& item) {
    if constexpr (requires { item.formulas; }) parse_formulas(item);
}

template <class Item>
void put_in(std::vector<Item>& list, Item item, const Put& put, std::string_view name) {
    parse_any_formulas(item);
    validate(item);
    if (!put.index)
        list.push_back(item);
    else if (put.insert)
        list.insert(item_at(list, *put.index, name), item);
    else
        *item_at(list, *put.index, name) = item;
}

/// Keeps the opposite edge valid: periodic edges come in pairs, and an inflow needs an outflow.
void update_opposite_edge(Scene& scene, std::size_t side, EdgeKind before) {
    using enum EdgeKind;
    const EdgeKind now = all_edges(scene).at(side)->kind;
    EdgeKind& opposite = all_edges(scene).at(side ^ 1)->kind;
    if (now == periodic || before == periodic) opposite = now;
    const bool has_way_out = has_edge(scene, outflow) || has_edge(scene, far_field);
    if (now == inflow && (before == periodic || !has_way_out)) opposite = outflow;
}

/// Refuses a 2D vector in a 3D scene. Once stored, one that equals the default would go unnoticed.
void check_dimension(const Scene& scene, const Set& set) {
    const auto* const numbers = std::get_if<std::vector<double>>(&set.value);
    const auto* const texts = std::get_if<std::vector<std::string>>(&set.value);
    const std::string key = lower_case(set.key);
    if (((numbers && numbers->size() == 2) || (texts && texts->size() == 2)) && has_scene_axes(key))
        check_axes(key, 2, scene);
}

} // namespace

bool set_object_key(Scene& scene, const Set& set, const ArtworkLoader& load) {
    const std::string key = lower_case(set.key);
    const std::size_t dot = key.find('.');
    if (dot == std::string::npos) return false;
    std::size_t index = 0;
    const auto [rest, error] =
        std::from_chars(key.data() + dot + 1, key.data() + key.size(), index);
    if (error != std::errc() || *rest != '.') return false;
    bool found = false;
    for_each_list(
        scene, [&, member = rest + 1]<class Item>(std::string_view name, std::vector<Item>& list) {
            if (name != key.substr(0, dot)) return;
            found = true;
            Item& item = *item_at(list, index, name);
            try {
                const Parameter<Item>& parameter = find_parameter<Item>(member);
                parameter.set(item, set.value);
                if (const Slot slot = parameter.slot(item);
                    load && std::holds_alternative<Artwork*>(slot))
                    load(parameter.key, *std::get<Artwork*>(slot));
                validate(item);
            } catch (const InputError& cause) {
                throw InputError(fmt::format("{}.{}: {}", name, index, cause.what()), {key});
            }
        });
    return found;
}

Scene ready_to_run(Scene scene) {
    parse_formulas(scene);
    for_each_list(scene, [](std::string_view name, auto& list) {
        for (std::size_t i = 0; i < list.size(); ++i) {
            try {
                parse_any_formulas(list[i]);
            } catch (const InputError& error) {
                throw InputError(fmt::format("{} {}: {}", name, i + 1, error.what()), error.keys());
            }
        }
    });
    fit_method(scene);
    validate(scene);
    return scene;
}

Scene with_setting(Scene scene, const Set& set) {
    if (set_object_key(scene, set)) {
        check_dimension(scene, set);
        fit_method(scene);
        validate_whole(scene);
        return scene;
    }
    std::array<EdgeKind, side_names.size()> before{};
    for (std::size_t k = 0; k < before.size(); ++k) before[k] = all_edges(scene)[k]->kind;
    const Parameter<Scene>& parameter = find_parameter<Scene>(set.key);
    parameter.set(scene, set.value);
    mark_specified(scene, parameter.key);
    for (std::size_t k = 0; k < before.size(); ++k) {
        if (all_edges(scene)[k]->kind == before[k]) continue;
        update_opposite_edge(scene, k, before[k]);
        break;
    }
    check_dimension(scene, set);
    fit_method(scene);
    validate_whole(scene);
    return scene;
}

Scene without_stale_lesson(Scene scene) {
    if (scene.lesson.key.empty()) return scene;
    try {
        static_cast<void>(with_setting(scene, {scene.lesson.key, scene.lesson.value}));
    } catch (const InputError&) {
        scene.lesson = {.task = scene.lesson.task, .key = ""};
    }
    return scene;
}

std::vector<Command> removal_of_starting_ink(const Scene& scene) {
    std::vector<Command> edits;
    // Noise is seeded by its index in the list, so the starts before it must not be removed.
    bool is_before_noise = false;
    const WithPeaks peaks(scene);
    for (std::size_t index = scene.starts.size(); index-- > 0;) {
        const Start& start = (*peaks).starts[index];
        const bool has_ink = start.ink != 0 && (start.color || artwork_of(start));
        const bool has_more = start.liquid || start.heat != 0 || start.fuel != 0 ||
                              start.swirl != 0 ||
                              vector_3d(start.velocity, start.z.velocity) != Vec3(0);
        if (has_ink && !has_more && !is_before_noise) {
            edits.emplace_back(Remove{ObjectKind::start, index});
            continue;
        }
        if (has_ink) edits.emplace_back(Set{fmt::format("start.{}.ink", index), 0.0});
        is_before_noise = is_before_noise || start.shape == Pattern::noise;
    }
    return edits;
}

void remove_from_joints(std::vector<Joint>& joints, std::size_t obstacle) {
    const auto gone = static_cast<int>(obstacle);
    std::erase_if(joints, [&](const Joint& j) { return std::ranges::count(j.bodies, gone) > 0; });
    for (Joint& joint : joints)
        for (int& body : joint.bodies) body -= body > gone ? 1 : 0;
}

void insert_into_joints(std::vector<Joint>& joints, std::size_t obstacle) {
    for (Joint& joint : joints)
        for (int& body : joint.bodies) body += body >= static_cast<int>(obstacle) ? 1 : 0;
}

Scene with_edit(Scene scene, const Put& put) {
    std::visit(Overloaded{[&](const Obstacle& o) { put_in(scene.obstacles, o, put, "obstacle"); },
                          [&](const Emitter& e) { put_in(scene.emitters.list, e, put, "emitter"); },
                          [&](const Probe& p) { put_in(scene.probes, p, put, "probe"); },
                          [&](const Joint& j) { put_in(scene.joints, j, put, "joint"); }},
               put.object);
    if (put.insert && put.index && kind_of(put.object) == ObjectKind::obstacle)
        insert_into_joints(scene.joints, *put.index);
    fit_method(scene);
    validate_whole(scene);
    return scene;
}

Scene with_edit(Scene scene, const Remove& remove) {
    const auto erase = [&](auto& list, std::string_view name) {
        list.erase(item_at(list, remove.index, name));
    };
    switch (remove.kind) {
    case ObjectKind::obstacle:
        erase(scene.obstacles, "obstacle");
        remove_from_joints(scene.joints, remove.index);
        break;
    case ObjectKind::emitter: erase(scene.emitters.list, "emitter"); break;
    case ObjectKind::probe: erase(scene.probes, "probe"); break;
    case ObjectKind::start: erase(scene.starts, "start"); break;
    case ObjectKind::joint: erase(scene.joints, "joint"); break;
    }
    fit_method(scene);
    return scene;
}

Scene with_edit(Scene scene, const Move& move) {
    if (!(move.seconds >= 0 && move.seconds <= limit::rate.max))
        throw InputError(fmt::format("a move must take from 0 to {:g} s, not {}", limit::rate.max,
                                     move.seconds));
    Obstacle& obstacle = *item_at(scene.obstacles, move.index, "obstacle");
    obstacle = moved(std::move(obstacle), move.by, move.turn);
    if (is_3d(scene) || move.by_z != 0) obstacle.z.at = pose_of(obstacle).z + move.by_z;
    shift_formulas(obstacle);
    validate(obstacle);
    check_axes("by", obstacle.z.at ? 3 : 2, scene);
    return scene;
}

Scene with_edit(Scene scene, const Pour& pour) {
    parse_formulas(scene.starts.emplace_back(pour.start));
    validate(scene.starts.back());
    validate_whole(scene);
    return scene;
}

Scene with_edit(Scene scene, const Backdrop& backdrop) {
    scene.show.background = backdrop.picture;
    validate_whole(scene);
    return scene;
}

Scene with_command(Scene scene, const Command& command) {
    const Overloaded change{[&](const Set& set) { scene = with_setting(std::move(scene), set); },
                            [&](const LoadScene& load) { scene = ready_to_run(load.scene); },
                            [&](const auto& edit) {
                                if constexpr (requires { with_edit(scene, edit); })
                                    scene = with_edit(std::move(scene), edit);
                            }};
    std::visit(change, command);
    return scene;
}

} // namespace whorl
