#include "analysis/validation.h"
#include "app/listings.h"
#include "app/usage.h"
#include "scene/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace whorl::app {
namespace {

struct Offer {
    std::string_view paths = "none";
    std::vector<Term> terms{};
};

/// The keys or, once one has been typed whole, its values.
Offer offer_keys(const std::vector<KeyTerm>& keys, std::string_view typed) {
    Offer offer;
    for (const KeyTerm& key : keys) {
        const std::string start = key.word + '=';
        if (!typed.starts_with(start))
            offer.terms.push_back({start, key.meaning});
        else
            for (const std::string& choice : key.choices)
                offer.terms.push_back({start + choice, ""});
    }
    return offer;
}

Offer offer_values(const Argument& argument, std::string_view typed) {
    const std::string& name = argument.names.empty() ? argument.value : argument.names.back();
    const std::string& value = argument.value;
    if (name == "SOURCE") return {"sources", scene_terms()};
    if (name == "--set") return offer_keys(scene_keys(), typed);
    if (name == "--look") return offer_keys(look_keys(), typed);
    if (value == "DIR") return {"folders"};
    if (value == "PATH" || value.starts_with("FILE")) return {"files"};
    Offer offer;
    if (name == "--view") {
        for (const Option& view : views) offer.terms.push_back({std::string(view.word), ""});
    } else if (name == "CASE") {
        for (const analysis::Case& one : analysis::validation_cases())
            offer.terms.push_back({std::string(one.name), std::string(one.about)});
    } else if (value.find('|') != std::string::npos) {
        std::istringstream words(value);
        for (std::string word; std::getline(words, word, '|');) offer.terms.push_back({word, ""});
    }
    return offer;
}

/// Null if `word` is no option, or one that takes no value.
const Argument* option_with_value(const Usage& command, std::string_view word) {
    for (const Argument& argument : command.arguments)
        if (!argument.value.empty() && std::ranges::count(argument.names, word) > 0)
            return &argument;
    return nullptr;
}

/// What the words before the cursor have settled.
struct Position {
    const Usage* command;
    const Argument* waiting = nullptr; ///< For its value.
    bool has_operand = false;
};

Position position_after(const Usage& program, std::span<const std::string> words) {
    Position at{&program};
    for (const std::string& word : words) {
        const std::vector<Usage>& commands = at.command->commands;
        if (at.waiting)
            at.waiting = nullptr;
        else if (word.starts_with('-'))
            at.waiting = option_with_value(*at.command, word);
        else if (const auto inner = std::ranges::find(commands, word, &Usage::name);
                 inner != commands.end())
            at = {&*inner};
        else
            at.has_operand = true;
    }
    return at;
}

Offer offer_at(const Position& at, const std::string& typed) {
    if (at.waiting) return offer_values(*at.waiting, typed);
    Offer offer;
    if (const std::size_t sign = typed.find('='); sign != std::string::npos)
        if (const Argument* const option = option_with_value(*at.command, typed.substr(0, sign))) {
            offer = offer_values(*option, typed.substr(sign + 1));
            for (Term& term : offer.terms) term.word.insert(0, typed, 0, sign + 1);
            return offer;
        }
    const std::vector<Argument>& arguments = at.command->arguments;
    const auto operand = std::ranges::find_if(arguments, [](auto& a) { return a.names.empty(); });
    if (typed.starts_with('-') || operand == arguments.end() ||
        (at.has_operand && operand->value == "SOURCE")) {
        for (const Argument& argument : arguments)
            for (const std::string& name : argument.names)
                offer.terms.push_back({name, argument.help});
        return offer;
    }
    offer = offer_values(*operand, typed);
    for (const Usage& inner : at.command->commands) offer.terms.push_back({inner.name, inner.help});
    return offer;
}

} // namespace

std::string completions(const Usage& program, std::span<const std::string> words) {
    const std::string typed = words.empty() ? "" : words.back();
    const Offer offer = offer_at(
        position_after(program, words.first(words.size() - (words.empty() ? 0 : 1))), typed);
    std::string text = fmt::format("{}\n", offer.paths);
    for (const auto& [word, meaning] : offer.terms)
        if (word.starts_with(typed)) // A menu has room for one sentence.
            text +=
                fmt::format("{}\t{}\n", word,
                            meaning.substr(0, std::min(meaning.find(". "), meaning.find('\n'))));
    return text;
}

} // namespace whorl::app
