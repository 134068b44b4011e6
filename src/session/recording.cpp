#include "session/recording.h"

#include "session/solver_driver.h"

#include <type_traits>
#include <utility>

namespace whorl {

struct EditLog::Node {
    Node(LogEntry own, EditLog earlier)
        : entry(std::move(own)), size(earlier.size() + 1), before(std::move(earlier.last_)) {}
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    /// Frees the earlier nodes in a loop, because recursion would go as deep as the log is long.
    ~Node() {
        thread_local std::shared_ptr<const Node>* next_to_free = nullptr;
        if (next_to_free) {
            *next_to_free = std::move(before);
            return;
        }
        next_to_free = &before;
        while (before) std::exchange(before, nullptr).reset();
        next_to_free = nullptr;
    }

    LogEntry entry;
    std::size_t size;
    std::shared_ptr<const Node> before;
};

std::optional<Edit> edit_of(const Command& command) {
    const auto convert = []<class Kind>(const Kind& one) -> std::optional<Edit> {
        if constexpr (std::is_constructible_v<Edit, Kind>) return one;
        return std::nullopt;
    };
    return std::visit(convert, command);
}

Scene scene_after(Scene scene, const Edit& edit) {
    const auto change = [&]<class Kind>(const Kind& one) {
        if constexpr (std::is_constructible_v<Command, Kind>)
            scene = with_command(std::move(scene), one);
        else if constexpr (std::is_same_v<Kind, SetAll>)
            for (const Set& set : one.settings) scene = with_setting(std::move(scene), set);
    };
    std::visit(change, edit);
    return scene;
}

void EditLog::push(LogEntry entry) {
    last_ = std::make_shared<const Node>(std::move(entry), *this);
}

std::size_t EditLog::size() const {
    return last_ ? last_->size : 0;
}

const LogEntry& EditLog::back() const {
    return last_->entry;
}

std::vector<EditLog> EditLog::prefixes() const {
    std::vector<EditLog> logs(size());
    for (const auto* node = &last_; *node; node = &(*node)->before)
        logs[(*node)->size - 1].last_ = *node;
    return logs;
}

const Scene& Document::scene() const {
    return present->scene;
}

} // namespace whorl
