// Checks that vectors, shapes and edges match the scene's number of dimensions.
#include "base/overloaded.h"
#include "scene/checks/validate.h"
#include "scene/dimensions.h"
#include "scene/formulas/expression.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/object_lists.h"
#include "whorl/error.h"

#include <fmt/format.h>

namespace whorl {
namespace {

/// Throws the error: "KEY" WHAT, and "domain.size" makes this scene 2D or 3D; CURE.
[[noreturn]] void refuse_axes(const std::string& key, std::string_view what, const Scene& scene,
                              std::string_view cure) {
    throw InputError(fmt::format(R"("{}" {}, and "domain.size" makes this scene {}D; {})", key,
                                 what, axes_of(scene), cure),
                     {key, key.substr(0, key.find('.')), "domain.size"});
}

/// Checks each vector of `owner`. `key_of` turns "at" into a full key such as "probe.0.at".
template <class Owner, class KeyOf>
void check_vectors(const Owner& owner, const KeyOf& key_of, const Scene& scene) {
    static const Owner defaults;
    if (const auto* const formulas = formulas_of(owner); formulas && !is_3d(scene))
        for (const Formula& formula : *formulas)
            if (formula.parsed && formula.parsed->uses('z'))
                refuse_axes(key_of(formula.key), "has a formula that uses z", scene, "use x and y");
    for (const Parameter<Owner>& parameter : parameters<Owner>()) {
        const Overloaded check{
            [&]<class Flat>(Vector<Flat> given) {
                if (!given.z) return;
                const bool is_default =
                    !*given.z && *given.xy == *std::get<Vector<Flat>>(parameter.peek(defaults)).xy;
                if (!is_default && given.z->has_value() != is_3d(scene))
                    check_axes(key_of(parameter.key), *given.z ? 3 : 2, scene);
            },
            [&](std::vector<StrokePoint>* points) {
                for (const StrokePoint& point : *points)
                    if (point.z.has_value() != is_3d(scene))
                        refuse_axes(key_of(parameter.key),
                                    point.z ? "has a point with a z" : "has a point with no z",
                                    scene, point.z ? "give [time, x, y]" : "give [time, x, y, z]");
            },
            [](const auto&) {}};
        std::visit(check, parameter.peek(owner));
    }
}

void check_shape(const std::string& key, std::string_view word, const Scene& scene,
                 std::string_view shapes_in_3d) {
    const bool is_2d_shape = word == "circle" || word == "wall" || word == "polygon" ||
                             word == "airfoil" || word == "ellipse" || word == "picture" ||
                             word == "text";
    if (is_3d(scene) ? is_2d_shape : word == "sphere" || word == "mesh")
        refuse_axes(key, fmt::format(R"(is "{}", a {}D shape)", word, is_2d_shape ? 2 : 3), scene,
                    fmt::format("use {}", is_2d_shape ? shapes_in_3d : R"("circle")"));
}

void check_z_edges(const Scene& scene) {
    if (is_3d(scene)) return;
    static const Scene defaults;
    for (const Parameter<Scene>& parameter : world_parameters())
        if ((parameter.key.starts_with("edges.back") || parameter.key.starts_with("edges.front")) &&
            parameter.get(scene) != parameter.get(defaults))
            refuse_axes(std::string(parameter.key), "is only for 3D", scene,
                        "leave it out, or give the size three numbers");
}

} // namespace

void check_axes(const Scene& scene) {
    check_z_edges(scene);
    check_vectors(scene, [](std::string_view key) { return std::string(key); }, scene);
    for_each_list(scene, [&]<class Item>(std::string_view name, const std::vector<Item>& list) {
        for (std::size_t i = 0; i < list.size(); ++i) {
            const auto key_of = [&](std::string_view key) {
                return fmt::format("{}.{}.{}", name, i, key);
            };
            if constexpr (std::is_same_v<Item, Obstacle>) {
                check_shape(key_of("shape"),
                            shapes.at(static_cast<std::size_t>(list[i].shape)).word, scene,
                            R"("sphere", "box" or "mesh")");
                if (is_3d(scene) && !list[i].cuts.empty())
                    refuse_axes(key_of("cuts"), "are only for 2D", scene, "leave them out");
            } else if constexpr (std::is_same_v<Item, Start>) {
                check_shape(key_of("shape"),
                            patterns.at(static_cast<std::size_t>(list[i].shape)).word, scene,
                            R"("sphere", "box", "everywhere", "vortex", "lattice" or "noise")");
            }
            check_vectors(list[i], key_of, scene);
        }
    });
}

void check_axes(const Stir& stir, const Scene& scene) {
    check_axes("from", stir.z.from ? 3 : 2, scene);
    check_axes("to", stir.z.to ? 3 : 2, scene);
}

bool has_scene_axes(std::string_view key) {
    return key != "lesson.value" && !key.ends_with("color") && !key.ends_with(".free") &&
           !key.starts_with("joint.");
}

void check_axes(std::string_view key, std::size_t count, const Scene& scene) {
    if (static_cast<int>(count) != axes_of(scene))
        refuse_axes(std::string(key), count == 2 ? "has two numbers" : "has three numbers", scene,
                    count == 2 ? "give it three: [x, y, z]" : "give it two: [x, y]");
}

} // namespace whorl
