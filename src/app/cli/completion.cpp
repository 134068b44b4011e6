#include "analysis/validation.h"
#include "app/cli/listings.h"
#include "app/cli/usage.h"
#include "scene/keys/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace whorl::app {
namespace {

/// The completions at the cursor: some words, and the kind of paths that the shell should add.
struct Candidates {
    std::string_view paths = "none";
    std::vector<Term> terms{};
};

/// Offers the keys or, once "KEY=" has been typed, that key's values.
Candidates complete_keys(const std::vector<KeyTerm>& keys, std::string_view typed) {
    Candidates found;
    for (const KeyTerm& key : keys) {
        const std::string start = key.word + '=';
        if (!typed.starts_with(start))
            found.terms.push_back({start, key.description});
        else
            for (const std::string& choice : key.choices)
                found.terms.push_back({start + choice, ""});
    }
    return found;
}

Candidates complete_value(const Argument& argument, std::string_view typed) {
    const std::string& name = argument.names.empty() ? argument.value : argument.names.back();
    const std::string& value = argument.value;
    if (name == "SOURCE") return {"sources", scene_terms()};
    if (name == "--set") return complete_keys(scene_keys(), typed);
    if (name == "--look") return complete_keys(look_keys(), typed);
    if (value == "DIR") return {"folders"};
    if (value == "PATH" || value.starts_with("FILE")) return {"files"};
    Candidates found;
    if (name == "--view") {
        for (const Option& view : views) found.terms.push_back({std::string(view.word), ""});
    } else if (name == "CASE") {
        for (const analysis::Case& one : analysis::validation_cases())
            found.terms.push_back({std::string(one.name), std::string(one.about)});
    } else if (value.find('|') != std::string::npos) {
        std::istringstream words(value);
        for (std::string word; std::getline(words, word, '|');) found.terms.push_back({word, ""});
    }
    return found;
}

/// Returns the option called `word` if it takes a value, or else null.
const Argument* option_with_value(const Usage& command, std::string_view word) {
    for (const Argument& argument : command.arguments)
        if (!argument.value.empty() && std::ranges::count(argument.names, word) > 0)
            return &argument;
    return nullptr;
}

/// The parser's state after the words before the cursor.
struct ParseState {
    const Usage* command;
    const Argument* pending = nullptr; ///< The option whose value comes next, if any.
    bool has_operand = false;
};

ParseState state_after(const Usage& program, std::span<const std::string> words) {
    ParseState state{&program};
    for (const std::string& word : words) {
        const std::vector<Usage>& commands = state.command->commands;
        if (state.pending)
            state.pending = nullptr;
        else if (word.starts_with('-'))
            state.pending = option_with_value(*state.command, word);
        else if (const auto inner = std::ranges::find(commands, word, &Usage::name);
                 inner != commands.end())
            state = {&*inner};
        else
            state.has_operand = true;
    }
    return state;
}

Candidates complete_at(const ParseState& state, const std::string& typed) {
    if (state.pending) return complete_value(*state.pending, typed);
    Candidates found;
    if (const std::size_t equals = typed.find('='); equals != std::string::npos)
        if (const Argument* const option =
                option_with_value(*state.command, typed.substr(0, equals))) {
            found = complete_value(*option, typed.substr(equals + 1));
            for (Term& term : found.terms) term.word.insert(0, typed, 0, equals + 1);
            return found;
        }
    const std::vector<Argument>& arguments = state.command->arguments;
    const auto operand = std::ranges::find_if(arguments, [](auto& a) { return a.names.empty(); });
    if (typed.starts_with('-') || operand == arguments.end() ||
        (state.has_operand && operand->value == "SOURCE")) {
        for (const Argument& argument : arguments)
            for (const std::string& name : argument.names)
                found.terms.push_back({name, argument.help});
        return found;
    }
    found = complete_value(*operand, typed);
    for (const Usage& inner : state.command->commands)
        found.terms.push_back({inner.name, inner.help});
    return found;
}

} // namespace

std::string completions(const Usage& program, std::span<const std::string> words) {
    const std::string typed = words.empty() ? "" : words.back();
    const Candidates found = complete_at(
        state_after(program, words.first(words.size() - (words.empty() ? 0 : 1))), typed);
    std::string text = fmt::format("{}\n", found.paths);
    for (const auto& [word, description] : found.terms)
        if (word.starts_with(typed)) // A shell's menu has room for only the first sentence.
            text += fmt::format(
                "{}\t{}\n", word,
                description.substr(0, std::min(description.find(". "), description.find('\n'))));
    return text;
}

} // namespace whorl::app
