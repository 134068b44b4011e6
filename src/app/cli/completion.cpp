#include "analysis/validation.h"
#include "app/cli/listings.h"
#include "scene/keys/options.h"

#include <CLI/CLI.hpp>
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

Candidates complete_value(const CLI::Option& option, std::string_view typed) {
    const std::string name = option.get_name();
    const std::string value = value_name(option);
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
const CLI::Option* option_with_value(const CLI::App& command, const std::string& word) {
    const CLI::Option* const option = command.get_option_no_throw(word);
    return option && option->nonpositional() && !value_name(*option).empty() ? option : nullptr;
}

/// The parser's state after the words before the cursor.
struct ParseState {
    const CLI::App* command;
    const CLI::Option* pending = nullptr; ///< The option whose value comes next, if any.
    bool has_operand = false;
};

ParseState state_after(const CLI::App& program, std::span<const std::string> words) {
    ParseState state{&program};
    for (const std::string& word : words) {
        const auto named = [&](const CLI::App* inner) { return inner->get_name() == word; };
        if (state.pending)
            state.pending = nullptr;
        else if (word.starts_with('-'))
            state.pending = option_with_value(*state.command, word);
        else if (const auto inner = state.command->get_subcommands(named); !inner.empty())
            state = {inner.front()};
        else
            state.has_operand = true;
    }
    return state;
}

Candidates complete_at(const ParseState& state, const std::string& typed) {
    if (state.pending) return complete_value(*state.pending, typed);
    Candidates found;
    if (const std::size_t equals = typed.find('='); equals != std::string::npos)
        if (const CLI::Option* const option =
                option_with_value(*state.command, typed.substr(0, equals))) {
            found = complete_value(*option, typed.substr(equals + 1));
            for (Term& term : found.terms) term.word.insert(0, typed, 0, equals + 1);
            return found;
        }
    const auto operands = state.command->get_options(&CLI::Option::get_positional);
    if (typed.starts_with('-') || operands.empty() ||
        (state.has_operand && operands.front()->get_name() == "SOURCE")) {
        for (const CLI::Option* option : state.command->get_options())
            for (const std::string& name : option_names(*option))
                found.terms.push_back({name, option->get_description()});
        return found;
    }
    found = complete_value(*operands.front(), typed);
    for (const CLI::App* inner : state.command->get_subcommands({}))
        found.terms.push_back({inner->get_name(), inner->get_description()});
    return found;
}

} // namespace

std::string completions(const CLI::App& program, std::span<const std::string> words) {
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
