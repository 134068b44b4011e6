#include "app/cli/listings.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <sstream>

namespace whorl::app {
namespace {

constexpr std::string_view man_header =
    R"(.TH WHORL 1 "" "whorl )" WHORL_VERSION R"(" "User Commands"
.nr HY 0
.nh
.ad l
.SH NAME
whorl \- a fluid sandbox that shows its own errors
)";

constexpr std::string_view man_footer = R"(.SH EXIT STATUS
0 when done, 1 if the run failed, and 2 for bad usage or input.
Errors and progress go to standard error.
.SH FILES
.TP
.I $XDG_CONFIG_HOME/whorl
The window's preferences; by default in ~/.config.
.TP
.I $XDG_STATE_HOME/whorl
Unsaved work; by default in ~/.local/state.
.SH SEE ALSO
.BR ffmpeg (1),
which videos need.
In the window, F1 lists every key.
The manual is installed in share/doc/whorl.
)";

/// Escapes text for roff, so that no line is a request, and dashes and backquotes can be pasted.
std::string roff(std::string_view text) {
    std::string escaped = R"(\&)";
    for (const char letter : text) {
        switch (letter) {
        case '\\': escaped += R"(\e)"; break;
        case '-': escaped += R"(\-)"; break;
        case '`': escaped += R"(\(ga)"; break;
        case '\n': escaped += "\n.br\n\\&"; break;
        default: escaped += letter;
        }
    }
    return escaped;
}

std::string man_entry(std::string_view bold, std::string_view italic, std::string_view text) {
    return fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", roff(bold),
                       bold.empty() || italic.empty() ? "" : " ", roff(italic), roff(text));
}

std::string man_synopsis(const CLI::App& command, const std::string& name) {
    std::string line = fmt::format("\\fB{}\\fR", name);
    for (const CLI::Option* option : command.get_options())
        if (option->get_positional()) line += fmt::format(" [\\fI{}\\fR]", value_name(*option));
    return line + (command.get_options().size() > 1 ? " [\\fIOPTION\\fR]...\n" : "\n");
}

/// Describes a command. A subcommand leaves out the `--help` and the examples that it inherits.
std::string man_section(const CLI::App& command) {
    const CLI::App* const parent = command.get_parent();
    std::string text = roff(command.get_description());
    text += text.ends_with('.') ? "\n" : ".\n";
    for (const CLI::Option* option : command.get_options())
        if (!parent || option != command.get_help_ptr())
            text += man_entry(fmt::to_string(fmt::join(option_names(*option), ", ")),
                              value_name(*option), option->get_description());
    if (parent && command.get_footer() == parent->get_footer()) return text;
    text += ".PP\n.EX\n";
    std::istringstream footer(command.get_footer());
    for (std::string line; std::getline(footer, line);)
        if (line.starts_with("  ")) text += roff(line.substr(2)) + '\n';
    return text + ".EE\n";
}

std::string man_keys(std::string_view title, const std::vector<KeyTerm>& keys) {
    std::string text = fmt::format(".SH {}\n", title);
    for (const KeyTerm& key : keys)
        text += man_entry(key.word, "",
                          fmt::format("{}\nTakes {}; default {}.", key.description, key.accepts,
                                      key.default_value));
    return text;
}

} // namespace

std::string man_page(const CLI::App& program) {
    std::string page = std::string(man_header) + ".SH SYNOPSIS\n" + man_synopsis(program, "whorl");
    for (const CLI::App* command : program.get_subcommands({}))
        page += ".br\n" + man_synopsis(*command, "whorl " + command->get_name());
    page += ".SH DESCRIPTION\n" + man_section(program) + ".SH COMMANDS\n";
    for (const CLI::App* command : program.get_subcommands({}))
        page += fmt::format(".SS whorl {}\n{}", command->get_name(), man_section(*command));
    page += ".SH SCENES\n";
    for (const Term& scene : scene_terms()) page += man_entry(scene.word, "", scene.description);
    return page + man_keys(R"(KEYS OF \-\-set)", scene_keys()) +
           man_keys(R"(KEYS OF \-\-look)", look_keys()) + std::string(man_footer);
}

} // namespace whorl::app
