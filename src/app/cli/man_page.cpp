#include "app/cli/listings.h"
#include "app/cli/usage.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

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

std::string man_synopsis(const Usage& command, const std::string& name) {
    std::string line = fmt::format("\\fB{}\\fR", name);
    for (const Argument& argument : command.arguments)
        if (argument.names.empty()) line += fmt::format(" [\\fI{}\\fR]", argument.value);
    return line + (command.arguments.size() > 1 ? " [\\fIOPTION\\fR]...\n" : "\n");
}

/// Describes a command, without the `--help` and the examples that it shares with `program`.
std::string man_section(const Usage& command, const Usage& program) {
    const bool is_subcommand = &command != &program;
    std::string text = roff(command.help) + (command.help.ends_with('.') ? "\n" : ".\n");
    for (const Argument& argument : command.arguments) {
        const std::string names = fmt::to_string(fmt::join(argument.names, ", "));
        if (!is_subcommand || !names.ends_with("--help"))
            text += man_entry(names, argument.value, argument.help);
    }
    if (command.examples.empty() || (is_subcommand && command.examples == program.examples))
        return text;
    text += ".PP\n.EX\n";
    for (const std::string& example : command.examples) text += roff(example) + '\n';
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

std::string man_page(const Usage& program) {
    std::string page =
        std::string(man_header) + ".SH SYNOPSIS\n" + man_synopsis(program, program.name);
    for (const Usage& command : program.commands)
        page += ".br\n" + man_synopsis(command, program.name + ' ' + command.name);
    page += ".SH DESCRIPTION\n" + man_section(program, program) + ".SH COMMANDS\n";
    for (const Usage& command : program.commands)
        page +=
            fmt::format(".SS {} {}\n{}", program.name, command.name, man_section(command, program));
    page += ".SH SCENES\n";
    for (const Term& scene : scene_terms()) page += man_entry(scene.word, "", scene.description);
    return page + man_keys(R"(KEYS OF \-\-set)", scene_keys()) +
           man_keys(R"(KEYS OF \-\-look)", look_keys()) + std::string(man_footer);
}

} // namespace whorl::app
