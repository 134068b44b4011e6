// The calls that read, write and sample fields.
#include "base/quantities.h"
#include "base/strings.h"
#include "handle.h"
#include "io/fields/named_arrays.h"
#include "scene/checks/validate.h"
#include "scene/dimensions.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::c_api {
namespace {

/// The array "solid" has no channels, since it is no `Quantity`.
io::NamedArray array_named(const Scene& scene, const char* name) {
    const std::string_view wanted = not_null(name, "name");
    const auto axes = [&](const parts::Axes& vector) {
        return std::vector(vector.begin(), vector.begin() + axes_of(scene));
    };
    std::vector<io::NamedArray> all = io::stored_arrays(scene);
    std::ranges::move(io::statistics_arrays(scene), std::back_inserter(all));
    all.push_back({"solid", {}});
    all.push_back({"velocity", axes(parts::centred)});
    all.push_back({"vorticity", is_3d(scene) ? axes(parts::curl) : std::vector{Quantity::curl}});
    all.push_back({"divergence", {Quantity::divergence}});
    std::vector<std::string_view> names;
    for (const io::NamedArray& array : all) {
        if (array.name == wanted) return array;
        names.push_back(array.name);
    }
    throw InputError(fmt::format("a {}D scene has no field {}; it has {}", axes_of(scene),
                                 in_quotes(wanted), fmt::join(names, ", ")));
}

whorl_shape shape_of(const io::NamedArray& array, Session& session) {
    glm::ivec3 samples = velocity_grid(session.scene()).counts();
    if (!array.channels.empty() && is_stored(array.channels[0])) {
        const FieldView view = session.view(array.channels[0]);
        samples = {view.columns, view.rows, view.layers};
    }
    const int channels = std::max(static_cast<int>(array.channels.size()), 1);
    return {std::int64_t{samples.x} * samples.y * samples.z * channels, samples.z, samples.y,
            samples.x, channels};
}

void check_count(const io::NamedArray& array, Session& session, std::int64_t count) {
    if (const std::int64_t own = shape_of(array, session).count; count != own)
        throw InputError(
            fmt::format(R"(the field "{}" has {} values, not {})", array.name, own, count));
}

void interleave(std::span<const FieldView> channels, float* values) {
    for (int z = 0; z < channels[0].layers; ++z)
        for (int y = 0; y < channels[0].rows; ++y)
            for (int x = 0; x < channels[0].columns; ++x)
                for (const FieldView& channel : channels) *values++ = channel.layer(z)(x, y);
}

/// It checks all the channels before it loads any.
void load_array(whorl_session& self, const io::NamedArray& array, std::span<const float> values) {
    const std::size_t channels = array.channels.size();
    std::vector<LoadField> loads;
    loads.reserve(channels);
    for (const Quantity channel : array.channels)
        loads.push_back({channel, std::vector<float>(values.size() / channels)});
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (!(std::abs(values[i]) <= max_field_value))
            throw InputError(fmt::format(R"(value {} of "{}" is {}; it must be within ±{:g})", i,
                                         array.name, values[i], max_field_value));
        loads[i % channels].values[i / channels] = values[i];
    }
    for (LoadField& load : loads) self.apply(std::move(load));
}

} // namespace
} // namespace whorl::c_api

using namespace whorl;
using namespace whorl::c_api;

whorl_status whorl_field_shape(whorl_session* session, const char* name, whorl_shape* shape) {
    return with_session(session, [&](whorl_session& self) {
        *not_null(shape, "shape") =
            shape_of(array_named(self.session().scene(), name), self.session());
    });
}

whorl_status whorl_get_field(whorl_session* session, const char* name, float* values,
                             int64_t count) {
    return with_session(session, [&](whorl_session& self) {
        const io::NamedArray array = array_named(self.session().scene(), name);
        check_count(array, self.session(), count);
        not_null(values, "values");
        if (array.channels.empty())
            interleave(std::array{io::solid_fractions_of(self.session()).view()}, values);
        else
            interleave(array.views(self.session()), values);
    });
}

whorl_status whorl_set_field(whorl_session* session, const char* name, const float* values,
                             int64_t count) {
    return with_session(session, [&](whorl_session& self) {
        const io::NamedArray array = array_named(self.session().scene(), name);
        if (array.channels.empty() || !is_stored(array.channels[0]))
            throw InputError(
                fmt::format(R"(the field "{}" is derived, so it cannot be set)", array.name));
        check_count(array, self.session(), count);
        load_array(self, array, {not_null(values, "values"), static_cast<std::size_t>(count)});
    });
}

whorl_status whorl_velocity_at(whorl_session* session, const double* points, int64_t count,
                               int32_t components, double* velocities) {
    return with_session(session, [&](whorl_session& self) {
        const int axes = axes_of(self.session().scene());
        if (components != axes && components != 3)
            throw InputError(fmt::format("a point of a {0}D scene needs {0} coordinates, not {1}",
                                         axes, components));
        std::array<Vec3, 256> buffer{};
        for (std::size_t left = not_negative(count, "count"); left > 0;) {
            not_null(points, "points"), not_null(velocities, "velocities");
            const std::span batch = std::span(buffer).first(std::min(left, buffer.size()));
            for (Vec3& point : batch)
                for (int axis = 0; axis < components; ++axis) point[axis] = *points++;
            self.session().velocity_at(batch, batch);
            for (const Vec3& velocity : batch)
                for (int axis = 0; axis < components; ++axis) *velocities++ = velocity[axis];
            left -= batch.size();
        }
    });
}
