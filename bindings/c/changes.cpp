// The calls that set keys, stir the fluid and move bodies.
#include "base/strings.h"
#include "handle.h"
#include "io/scenes/scene_reader.h"
#include "io/scenes/toml_parse.h"
#include "scene/dimensions.h"
#include "scene/edit.h"
#include "session/scene_diff.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace whorl::c_api {
namespace {

/// Returns the `Set` for a key and a plain value, unless `scene` refuses it.
std::optional<Set> plain_setting(const Scene& scene, const std::string& key,
                                 std::string_view text) {
    const std::optional<Value> value = io::to_value(*io::parse_bare_value(text).get("value"));
    if (!value) return std::nullopt;
    Set set{key, *value};
    try {
        if (with_setting(scene, set).engine == Engine::cpu) return set;
    } catch (const InputError&) {
        return std::nullopt;
    }
    return std::nullopt;
}

/// A `Set` cannot hold a table or a list of objects, or load a picture. Those go through the scene
/// reader, which also explains a value that is wrong.
std::vector<Command> edits_for(const Scene& scene, const std::string& key, std::string_view text) {
    if (std::optional<Set> set = plain_setting(scene, key, text)) return {std::move(*set)};
    if (key.find('=') != std::string::npos) throw InputError("unknown key " + in_quotes(key));
    const std::array settings{fmt::format("{}={}", key, text)};
    refuse_gpu_engine(settings[0]);
    const Scene wanted = io::with_settings({scene, io::KeyLocations("--set")}, settings).scene;
    try {
        return scene_diff(scene, wanted);
    } catch (const InputError& error) {
        if (std::ranges::count(error.keys(), "stroke") == 0) throw;
        throw InputError(R"(the lists "stroke" and "start" can be set only as a session starts)");
    }
}

void set_key(whorl_session& self, const char* key, std::string_view text) {
    const std::vector<Command> edits =
        edits_for(self.session().scene(), not_null(key, "key"), text);
    if (edits.size() == 1) return self.apply(edits.front());
    // The solver may refuse any of several edits, so they are tried on a copy first.
    Session trial = self.session().fork();
    for (const Command& edit : edits) trial.apply(edit);
    for (const Command& edit : edits) self.apply(edit);
}

Vec2 xy_of(const double* vector) {
    return {vector[0], vector[1]};
}

Third z_of(const double* vector, whorl_session& self) {
    return is_3d(self.session().scene()) ? Third(vector[2]) : std::nullopt;
}

/// Anything outside 0 to 1 stays outside, for the session to refuse, and does not overflow.
float color_channel(double value) {
    return static_cast<float>(std::clamp(value, -1e30, 1e30));
}

} // namespace
} // namespace whorl::c_api

using namespace whorl;
using namespace whorl::c_api;

whorl_status whorl_set(whorl_session* session, const char* key, const char* value) {
    return with_session(session,
                        [&](whorl_session& self) { set_key(self, key, not_null(value, "value")); });
}

whorl_status whorl_set_number(whorl_session* session, const char* key, double value) {
    return with_session(session,
                        [&](whorl_session& self) { set_key(self, key, fmt::to_string(value)); });
}

whorl_status whorl_default_stroke(whorl_stroke* stroke) {
    return guarded([&] {
        const Stir stir;
        const auto& [radius, color, strength, ink, heat, swell, erase, fuel, liquid, drain] =
            stir.brush;
        *not_null(stroke, "stroke") = {.from = {},
                                       .to = {},
                                       .seconds = stir.seconds,
                                       .radius = radius,
                                       .color = {color.red, color.green, color.blue},
                                       .strength = strength,
                                       .ink = ink,
                                       .heat = heat,
                                       .swell = swell,
                                       .erase = erase,
                                       .fuel = fuel,
                                       .liquid = liquid ? 1 : 0,
                                       .drain = drain ? 1 : 0};
    });
}

whorl_status whorl_stir(whorl_session* session, const whorl_stroke* stroke) {
    return with_session(session, [&](whorl_session& self) {
        const auto& [from, to, seconds, radius, rgb, strength, ink, heat, swell, erase, fuel,
                     liquid, drain] = *not_null(stroke, "stroke");
        const Color color{color_channel(rgb[0]), color_channel(rgb[1]), color_channel(rgb[2])};
        self.apply(
            Stir{xy_of(from),
                 xy_of(to),
                 seconds,
                 {radius, color, strength, ink, heat, swell, erase, fuel, liquid != 0, drain != 0},
                 {z_of(from, self), z_of(to, self)}});
    });
}

whorl_status whorl_move(whorl_session* session, int32_t body, const double by[3], double turn,
                        double seconds) {
    return with_session(session, [&](whorl_session& self) {
        not_null(by, "by");
        self.apply(
            Move{not_negative(body, "body"), xy_of(by), turn, seconds, z_of(by, self).value_or(0)});
    });
}

whorl_status whorl_place(whorl_session* session, int32_t body, const double at[3], double turn) {
    return with_session(session, [&](whorl_session& self) {
        not_null(at, "at");
        self.apply(Place{not_negative(body, "body"), xy_of(at), turn, z_of(at, self)});
    });
}
