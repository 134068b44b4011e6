// The calls that report a session's state, its readouts and its scene.
#include "base/strings.h"
#include "handle.h"
#include "io/readout_text.h"
#include "io/result_table.h"
#include "io/scenes/scene_writer.h"
#include "io/scenes/toml_parse.h"
#include "scene/checks/warnings.h"
#include "scene/dimensions.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::c_api {
namespace {

/// Keeps the text that `write(*session)` returns, and points `*text` to it.
template <class Write>
whorl_status give_text(whorl_session* session, const char** text, std::string_view argument,
                       const Write& write) {
    if (text) *text = "";
    return with_session(session, [&](whorl_session& self) {
        not_null(text, argument);
        self.text = write(self);
        *text = self.text.c_str();
    });
}

} // namespace
} // namespace whorl::c_api

using namespace whorl;
using namespace whorl::c_api;

whorl_status whorl_get_state(whorl_session* session, whorl_state* state) {
    return with_session(session, [&](whorl_session& self) {
        const Session& running = self.session();
        const Scene& scene = running.scene();
        const Grid grid = velocity_grid(scene);
        *not_null(state, "state") = {.time = running.time(),
                                     .time_step = scene.time.step,
                                     .size = {grid.size().x, grid.size().y, grid.layers * grid.h},
                                     .steps = running.steps(),
                                     .cells = {grid.columns, grid.rows, grid.depth()},
                                     .dimensions = grid.axes(),
                                     .bodies = static_cast<int32_t>(scene.obstacles.size()),
                                     .has_heat = running.has_heat() ? 1 : 0};
    });
}

whorl_status whorl_get_body(whorl_session* session, int32_t index, whorl_body* body) {
    return with_session(session, [&](whorl_session& self) {
        const std::vector<BodyReadout> bodies = self.session().object_readouts().bodies;
        if (not_negative(index, "index") >= bodies.size())
            throw InputError(fmt::format(
                "there is no obstacle.{}: the scene has {}, counted from 0", index, bodies.size()));
        const BodyReadout& one = bodies[index];
        *not_null(body,
                  "body") = {.at = {one.at.x, one.at.y, is_3d(self.session().scene()) ? one.z : 0},
                             .turn = one.turn,
                             .velocity = {one.u, one.v, one.w},
                             .spin = one.spin,
                             .force = {one.drag, one.lift, one.side},
                             .torque = one.torque};
    });
}

whorl_status whorl_readout(whorl_session* session, const char* name, double* value) {
    return with_session(session, [&](whorl_session& self) {
        *not_null(value, "value") =
            io::readouts_named(self.session().readouts(),
                               std::array<std::string, 1>{not_null(name, "name")})
                .front();
    });
}

whorl_status whorl_readouts(whorl_session* session, const char** json) {
    return give_text(session, json, "json", [](whorl_session& self) {
        return io::to_json(self.session().readouts(), self.session().hash());
    });
}

whorl_status whorl_surface(whorl_session* session, int32_t index, const char** csv) {
    return give_text(session, csv, "csv", [&](whorl_session& self) {
        io::ResultTable table = io::surface_table();
        io::add_surface(table, not_negative(index, "index"),
                        self.session().surface(not_negative(index, "index")));
        return io::to_text(table);
    });
}

whorl_status whorl_scene_text(whorl_session* session, const char** toml) {
    return give_text(session, toml, "toml",
                     [](whorl_session& self) { return io::to_toml(self.session().scene()); });
}

whorl_status whorl_warnings(whorl_session* session, const char** lines) {
    return give_text(session, lines, "lines", [](whorl_session& self) {
        std::string text;
        for (const auto& list :
             {self.source.warnings, setting_warning_texts(self.session().scene())})
            for (const std::string& warning : list)
                text += one_line(without_option(warning)) + '\n';
        return text;
    });
}
