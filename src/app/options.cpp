#include "app/options.h"

#include "core/parameter.h"
#include "core/spelling.h"
#include "lab/validation.h"
#include "whorl/error.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <charconv>

namespace whorl::app {
namespace {

/// Decimal only: CLI11 would read 010 as eight.
template <class Number>
CLI::Option* add_number(CLI::App& command, const std::string& name, std::optional<Number>& value,
                        Range limits, const std::string& help) {
    const auto read = [name, limits, &value](const std::string& text) {
        Number number{};
        const char* const end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data(), end, number);
        const auto real = static_cast<double>(number);
        if (error != std::errc() || stop != end || !(real >= limits.min && real <= limits.max))
            throw InputError(fmt::format("{} must be a {}number from {:g} to {:g}, not {}", name,
                                         std::is_integral_v<Number> ? "whole " : "", limits.min,
                                         limits.max, in_quotes(text)));
        value = number;
    };
    return command.add_option_function<std::string>(name, read, help);
}

CLI::Option* add_text(CLI::App& command, const std::string& name, std::optional<std::string>& value,
                      const std::string& help) {
    const auto read = [name, &value](const std::string& text) {
        if (text.empty()) throw InputError(name + " must not be empty");
        value = text;
    };
    return command.add_option_function<std::string>(name, read, help)->type_name("");
}

void add_solver_options(CLI::App& command, SourceOptions& options) {
    // Taken one by one, as typed: a list option would split a value in brackets.
    command
        .add_option_function<std::string>(
            "--set", [&options](const std::string& text) { options.settings.push_back(text); },
            "Change a scene key; repeatable. `whorl params` lists the keys")
        ->type_name("KEY=VALUE")
        ->trigger_on_parse();
    add_number(command, "--threads", options.threads, {1, 1024},
               "Use at most this many threads. The result is the same")
        ->type_name("N");
}

void add_source_options(CLI::App& command, SourceOptions& options) {
    add_text(command, "SOURCE", options.source,
             "A built-in scene's name (default: jets) or a .toml file");
    add_solver_options(command, options);
    command.add_flag("--json", options.json, "At the end, print the readouts as one JSON object");
}

void add_validate_options(CLI::App& command, Options& options) {
    std::string help = "Which to run, by name or by its first word (default: all):";
    for (const lab::Case& one : lab::validation_cases()) help += fmt::format("\n{}", one.name);
    command.footer("Examples:\n  whorl validate\n  whorl validate cavity --set grid.resolution=64");
    command.add_option("CASE", options.cases, help)->type_name("");
    add_solver_options(command, options.source);
    command.add_flag("--json", options.source.json, "Print the table as one JSON object");
}

void add_run_options(CLI::App& run, RunOptions& options) {
    add_number(run, "--steps", options.steps, {0, 1e15}, "Make this many steps")->type_name("N");
    add_number(run, "--until", options.until, {0, 1e9},
               "Stop at the first step at or past this time")
        ->type_name("SECONDS");
    add_text(run, "--csv", options.csv, "Write the readouts after every step")->type_name("FILE");
    add_text(run, "--dump", options.dump,
             "At the end, write u, v, pressure, ink and any temperature as .npy")
        ->type_name("DIR");
    add_text(run, "--load", options.load, "Start from whichever of those files DIR holds")
        ->type_name("DIR");
}

} // namespace

Options parse_options(int count, const char* const* arguments) {
    using enum Options::Command;
    Options options;
    CLI::App app("Whorl: stir ink in a fluid, and see the solver's errors.\n"
                 "With no subcommand, it opens the window.",
                 "whorl");
    app.set_version_flag("--version", "whorl " WHORL_VERSION, "Print the version and exit");
    app.footer("Examples:\n  whorl paint --set grid.resolution=192\n"
               "  whorl run jets --until 5 --set pressure.sweeps=80 --json");
    app.require_subcommand(0, 1);
    add_source_options(app, options.source);
    const auto add_command = [&](const char* name, Options::Command command, const char* help) {
        return app.add_subcommand(name, help)->callback([&options, command] {
            options.command = command;
        });
    };
    CLI::App& headless = *add_command("run", run, "Simulate with no display");
    add_source_options(headless, options.source);
    add_run_options(headless, options.run);
    CLI::App& checks = *add_command("validate", validate, "Compare with published results");
    add_validate_options(checks, options);
    add_command("scenes", scenes, "List the built-in scenes");
    add_command("params", params, "List the scene keys");

    try {
        app.parse(count, arguments);
    } catch (const CLI::CallForHelp&) {
        return {print, {}, {}, app.help()};
    } catch (const CLI::CallForVersion&) {
        return {print, {}, {}, app.version() + '\n'};
    } catch (const CLI::ParseError& error) {
        const std::vector<std::string> extras = app.remaining();
        for (const std::string& word : extras)
            if (word.starts_with("--") && headless.get_option_no_throw(word))
                throw InputError(word + " is an option of `whorl run`, and goes after it");
        throw InputError(fmt::format("{}; see `whorl {}--help`", error.what(),
                                     headless.parsed() ? "run "
                                     : checks.parsed() ? "validate "
                                                       : ""));
    }
    if (options.command != window && app.count("SOURCE") > 0)
        throw InputError("a scene goes after the command, as in `whorl run jets --steps 60`");
    if (options.command == run && options.run.steps.has_value() == options.run.until.has_value())
        throw InputError("`whorl run` needs exactly one of --steps N and --until SECONDS");
    return options;
}

} // namespace whorl::app
