#include "io/fields/named_arrays.h"

#include "base/quantities.h"
#include "method/transport/scalar_geometry.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"

#include <glm/trigonometric.hpp>

namespace whorl::io {

std::vector<FieldView> NamedArray::views(Session& session) const {
    std::vector<FieldView> views;
    views.reserve(channels.size());
    for (const Quantity channel : channels) views.push_back(session.view(channel));
    return views;
}

std::vector<NamedArray> stored_arrays(const Scene& scene) {
    using enum Quantity;
    std::vector<NamedArray> all{{"u", {u}}, {"v", {v}}};
    if (is_3d(scene)) all.push_back({"w", {w}});
    all.push_back({"pressure", {pressure}});
    if (scene.liquid.enabled) all.push_back({"liquid", {liquid}}); // It carries those that follow.
    for (const CarriedScalar& scalar : carried_scalars) {
        all.push_back({std::string(scalar.name), {}});
        for (const auto& channel : scalar.channels) all.back().channels.push_back(channel.quantity);
    }
    return all;
}

std::vector<NamedArray> statistics_arrays(const Scene& scene) {
    std::vector<NamedArray> all;
    for (const auto& [name, of, mean, rms] : statistics) {
        if (!scene.measure.from || (is_only_3d(of) && !is_3d(scene))) continue;
        all.push_back({"mean_" + std::string(name), {mean}});
        all.push_back({"rms_" + std::string(name), {rms}});
    }
    return all;
}

Field solid_fractions_of(Session& session) {
    std::vector<Pose> poses;
    for (const BodyReadout& body : session.object_readouts().bodies)
        poses.push_back({body.at, glm::radians(body.turn), body.z});
    return solid_fractions(session.scene(), poses);
}

} // namespace whorl::io
