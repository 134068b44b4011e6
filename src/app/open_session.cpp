#include "app/open_session.h"

#include "app/console.h"
#include "gl/headless.h"
#include "os/system.h"

namespace whorl::app {
namespace {

io::SolverFactory solver_for(const SourceOptions& options, gpu::Options engines) {
    engines.cpu.threads = options.threads.value_or(engines.cpu.threads);
    return [engines] { return gpu::make_solver(engines); };
}

void print_key_warnings(const std::vector<std::string>& warnings) {
    for (const std::string& warning : warnings) print_diagnostic("warning: " + warning);
}

} // namespace

gpu::Options headless_engines() {
    return {{os::default_threads(), os::free_memory}, [] { return gl::headless_context(); }};
}

Session open_session(const SourceOptions& options, const gpu::Options& engines) {
    std::vector<std::string> warnings;
    Session session =
        io::open_scene({options.source, options.settings}, solver_for(options, engines), warnings);
    print_key_warnings(warnings);
    return session;
}

OpenedSource open_source(const SourceOptions& options, const gpu::Options& engines, bool replay,
                         Keyframes::Budget budget) {
    OpenedSource opened = io::open_source({options.source, options.settings},
                                          solver_for(options, engines), replay, budget);
    print_key_warnings(opened.warnings);
    return opened;
}

} // namespace whorl::app
