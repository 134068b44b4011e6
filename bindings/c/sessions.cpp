// The calls that start, step, save and free a session.
#include "base/strings.h"
#include "cpu/backend/cpu_solver.h"
#include "handle.h"
#include "io/documents/document_file.h"
#include "io/scenes/scene_reader.h"
#include "io/scenes/scene_writer.h"
#include "os/system.h"
#include "scene/checks/warnings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace whorl::c_api {
namespace {

constexpr Keyframes::Budget no_keyframes{.bytes = 0};

std::vector<std::string> settings_of(const whorl_options& options) {
    std::vector<std::string> settings(not_negative(options.setting_count, "setting_count"));
    for (std::size_t k = 0; k < settings.size(); ++k)
        settings[k] = not_null(not_null(options.settings, "settings")[k], "settings[k]");
    return settings;
}

/// The solver accepts the state of a scene that names the GPU engine, as that engine's host does.
io::SolverFactory solver_factory(const whorl_options& options) {
    if (options.threads < 0 || options.threads > os::max_threads)
        throw InputError(fmt::format(R"("threads" is {}; it must be from 0 to {})", options.threads,
                                     os::max_threads));
    const int threads = options.threads > 0 ? options.threads : os::default_threads();
    return [threads] {
        return std::make_unique<cpu::CpuSolver>(CpuOptions{threads, os::free_memory}, true);
    };
}

/// Starts the session that `open(settings, make_solver)` returns.
template <class Open>
whorl_status start_session(const whorl_options* given, whorl_session** session, const Open& open) {
    return guarded([&] {
        *not_null(session, "session") = nullptr;
        const whorl_options options = given ? *given : whorl_options{};
        const std::vector<std::string> settings = settings_of(options);
        std::ranges::for_each(settings, refuse_gpu_engine);
        io::OpenedSource source = open(settings, solver_factory(options));
        if (source.timeline.session().scene().engine == Engine::gpu) {
            source.timeline.apply(Set{"engine", "cpu"});
            source.warnings.emplace_back("only the program has the GPU engine, so the CPU is used");
        }
        *session = new whorl_session{std::move(source), options.unrecorded == 0};
    });
}

/// Steps for as long as `goes_on()`.
template <class Condition>
void step_while(whorl_session& self, const Condition& goes_on) {
    self.poll.begin();
    while (goes_on()) self.source.timeline.step();
}

} // namespace
} // namespace whorl::c_api

using namespace whorl;
using namespace whorl::c_api;

const char* whorl_version(void) {
    return WHORL_VERSION;
}

const char* whorl_scene_name(int32_t index) {
    const char* name = nullptr;
    std::ignore = guarded([&] {
        static const std::vector<std::string> names = io::builtin_scene_names();
        if (index >= 0 && index < std::ssize(names)) name = names[index].c_str();
    });
    return name;
}

whorl_status whorl_create(const char* scene_text, const whorl_options* options,
                          whorl_session** session) {
    return start_session(options, session, [&](const auto& settings, const auto& make_solver) {
        const std::string_view text = not_null(scene_text, "scene_text");
        if (text.size() > io::max_scene_bytes)
            throw InputError("the text is past the limit of 8 MB for a scene");
        const io::ParsedScene read = io::read_scene({"scene", std::string(text)}, settings);
        return io::OpenedSource{.timeline = Timeline({read.scene, make_solver()}, no_keyframes),
                                .warnings = with_few_unused_keys(io::unused_key_warnings(read))};
    });
}

whorl_status whorl_open(const char* source, const whorl_options* options, whorl_session** session) {
    return start_session(options, session, [&](const auto& settings, const auto& make_solver) {
        return io::open_source({not_null(source, "source"), settings}, make_solver, false,
                               no_keyframes);
    });
}

whorl_status whorl_copy(whorl_session* session, whorl_session** copy) {
    if (copy) *copy = nullptr;
    return with_session(session, [&](whorl_session& self) {
        not_null(copy, "copy");
        const auto& [timeline, is_document, look, warnings] = self.source;
        io::OpenedSource source{timeline.fork(), is_document, look, warnings};
        source.timeline.session().interrupt_when({});
        *copy = new whorl_session{std::move(source), self.records};
    });
}

whorl_status whorl_destroy(whorl_session* session) {
    if (!session) return WHORL_OK;
    const whorl_status status = with_session(session, [](whorl_session&) {});
    if (status == WHORL_OK) delete session;
    return status;
}

whorl_status whorl_save(whorl_session* session, const char* path) {
    return with_session(session, [&](whorl_session& self) {
        const std::string_view name = not_null(path, "path");
        const std::filesystem::path file = std::u8string(name.begin(), name.end());
        if (lower_case(name).ends_with(".toml")) {
            io::write_scene(file, self.session().scene());
            return;
        }
        Document document = self.source.timeline.document();
        document.look = self.source.look;
        io::write_document(file, document);
    });
}

whorl_status whorl_step(whorl_session* session, int64_t count) {
    return with_session(session, [&](whorl_session& self) {
        not_negative(count, "count");
        const std::int64_t first = self.session().steps();
        step_while(self, [&] { return self.session().steps() - first < count; });
    });
}

whorl_status whorl_run_until(whorl_session* session, double time) {
    return with_session(session, [&](whorl_session& self) {
        if (!std::isfinite(time))
            throw InputError(fmt::format("the time to run until is {}; it must be finite", time));
        // A millionth of a step is allowed for rounding, so that 0.3 s is 3 steps of 0.1 s.
        const Session& running = self.session();
        step_while(self, [&] { return time - running.time() > 1e-6 * running.scene().time.step; });
    });
}

whorl_status whorl_interrupt_when(whorl_session* session, whorl_stop stop, void* user) {
    return with_session(session, [&](whorl_session& self) {
        // A new condition would drop the session's copy of its fields.
        if (!stop) self.session().interrupt_when({});
        if (stop && !self.poll.stop)
            self.session().interrupt_when([&poll = self.poll] { return poll.is_due(); });
        self.poll.stop = stop;
        self.poll.user = user;
    });
}

whorl_status whorl_reset(whorl_session* session) {
    return with_session(session, [](whorl_session& self) { self.source.timeline.apply(Reset{}); });
}
