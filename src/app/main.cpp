#include "app/commands.h"
#include "app/console.h"
#include "os/console.h"
#include "os/system.h"
#include "whorl/error.h"

#include <algorithm>
#include <new>
#include <string>
#include <vector>

namespace whorl::app {
namespace {

void dispatch(const Options& options) {
    using enum Options::Command;
    // A command that writes files must finish them even if the reader of its output goes away.
    if (options.command == window || options.command == run || options.command == render ||
        options.command == study)
        os::survive_broken_pipes();
    switch (options.command) {
    case window: os::prepare_for_window(); return open_window(options.source);
    case run: return run_headless(options.source, options.span, options.run);
    case render: return run_render(options.source, options.span, options.render);
    case study: return run_study(options.source, options.span, options.study);
    case validate: return run_validation(options.source, options.cases);
    case print: return app::print(options.text);
    }
}

Options options_from(const std::vector<std::string>& words) {
    std::vector<const char*> pointers(words.size());
    std::ranges::transform(words, pointers.begin(), [](const auto& word) { return word.c_str(); });
    return parse_options(static_cast<int>(pointers.size()), pointers.data());
}

/// Whether the arguments begin with a subcommand. A script may run one with nobody watching, so its
/// errors must not wait in a message box.
bool has_subcommand(const std::vector<std::string>& words) {
    return words.size() > 1 && is_subcommand(words[1]);
}

} // namespace
} // namespace whorl::app

int main(int count, char** arguments) {
    using namespace whorl;
    std::vector<std::string> words;
    const auto fail = [&](const char* message, int status) {
        app::print_diagnostic(message);
        if (!app::has_subcommand(words)) os::show_unread_error(message);
        return status;
    };
    try {
        os::prepare_standard_streams();
        os::catch_signals();
        os::unbind_thread();
        words = os::utf8_arguments(count, arguments);
        app::dispatch(app::options_from(words));
        return 0;
    } catch (const InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("out of memory", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}
