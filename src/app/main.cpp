#include "app/commands.h"
#include "app/console.h"
#include "os/system.h"
#include "whorl/error.h"

#include <new>

namespace whorl::app {
namespace {

void dispatch(const Options& options) {
    // A command that writes files must finish them even if the reader of its output goes away.
    if (options.command == Options::Command::window || options.command == Options::Command::run ||
        options.command == Options::Command::render)
        os::survive_broken_pipes();
    switch (options.command) {
    case Options::Command::window: return open_window(options.source);
    case Options::Command::run: return run_headless(options.source, options.span, options.run);
    case Options::Command::render: return run_render(options.source, options.span, options.render);
    case Options::Command::validate: return run_validation(options.source, options.cases);
    case Options::Command::scenes: return list_scenes();
    case Options::Command::params: return list_parameters();
    case Options::Command::print: return print(options.text);
    }
}

} // namespace
} // namespace whorl::app

int main(int count, char** arguments) {
    using namespace whorl;
    try {
        os::reserve_standard_streams();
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
