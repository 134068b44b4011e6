#include "live/trail.h"

#include "base/overloaded.h"
#include "base/strings.h"
#include "scene/object_lists.h"

#include <utility>

namespace whorl::live {
namespace {

std::string name_of(const Command& command) {
    using std::string;
    const auto kind = [](std::size_t index) { return string(object_names.at(index)); };
    const Overloaded name{
        [](const Stir&) { return string("the stroke"); },
        [](const Set& set) { return "the change of " + in_quotes(set.key); },
        [](ClearInk) { return string("Clear"); },
        [](Reset) { return string("Reset"); },
        [](const LoadScene&) { return string("the change of scene"); },
        [&](const Put& put) {
            return string(put.index ? "the change to the " : "the new ") + kind(put.object.index());
        },
        [&](const Remove& remove) {
            return string("the deletion of the ") + kind(static_cast<std::size_t>(remove.kind));
        },
        [](const Move&) { return string("the move of the obstacle"); },
        [](const Pour&) { return string("the new ink"); },
        [](const Backdrop&) { return string("the change of background"); },
        [](const auto&) { return string("the edit"); }};
    return std::visit(name, command);
}

} // namespace

bool travels(const Command& command) {
    return std::holds_alternative<Undo>(command) || std::holds_alternative<Redo>(command);
}

void Trail::follow(const Command& command) {
    if (std::holds_alternative<Checkpoint>(command)) {
        past_.push_back({"", place_});
        future_.clear();
    } else if (std::holds_alternative<Undo>(command)) {
        travel(past_, future_);
    } else if (std::holds_alternative<Redo>(command)) {
        travel(future_, past_);
    } else if (!past_.empty() && past_.back().edit.empty()) {
        past_.back().edit = name_of(command);
    }
}

void Trail::trim(std::size_t past, std::size_t future) {
    while (past_.size() > past) past_.pop_front();
    while (future_.size() > future) future_.pop_front();
}

bool Trail::allows(const Command& command) const {
    return !travels(command) || !(std::holds_alternative<Undo>(command) ? past_ : future_).empty();
}

Trail::Ends Trail::ends() const {
    const auto nearest = [](const std::deque<Entry>& entries) -> std::optional<std::string> {
        if (entries.empty()) return std::nullopt;
        return entries.back().edit.empty() ? "the edit" : entries.back().edit;
    };
    return {nearest(past_), nearest(future_), place_};
}

void Trail::travel(std::deque<Entry>& from, std::deque<Entry>& to) {
    to.push_back(std::move(from.back()));
    from.pop_back();
    std::swap(to.back().place, place_);
}

} // namespace whorl::live
