#include "app/commands.h"
#include "app/console.h"
#include "os/system.h"
#include "whorl/error.h"

#include <new>

namespace whorl::app {
namespace {

void dispatch(const Options& options) {
    using enum Options::Command;
    // A command that writes files must finish them even if the reader of its output goes away.
    if (options.command == window || options.command == run || options.command == render)
        os::survive_broken_pipes();
    switch (options.command) {
    case window: return open_window(options.source);
    case run: return run_headless(options.source, options.span, options.run);
    case render: return run_render(options.source, options.span, options.render);
    case validate: return run_validation(options.source, options.cases);
    case print: return app::print(options.text);
    }
}

} // namespace
} // namespace whorl::app

int main(int count, char** arguments) {
    using namespace whorl;
    try {
        os::prepare_standard_streams();
        os::catch_signals();
        os::unbind_thread();
        app::dispatch(app::parse_options(count, arguments));
        return 0;
    } catch (const InputError& error) {
        app::print_diagnostic(error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        app::print_diagnostic("out of memory");
        return 1;
    } catch (const std::exception& error) {
        app::print_diagnostic(error.what());
        return 1;
    }
}
