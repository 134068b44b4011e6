#include "session/recording.h"

#include "session/moment.h"

#include <utility>

namespace whorl {

struct Log::Link {
    Link(Entry own, Log earlier)
        : entry(std::move(own)), size(earlier.size() + 1), before(std::move(earlier.last_)) {}
    Link(const Link&) = delete;
    Link& operator=(const Link&) = delete;

    /// Links that go with this one are freed in a loop, for recursion would be as deep as the log.
    ~Link() {
        thread_local std::shared_ptr<const Link>* heir = nullptr;
        if (heir) {
            *heir = std::move(before);
            return;
        }
        heir = &before;
        while (before) std::exchange(before, nullptr).reset();
        heir = nullptr;
    }

    Entry entry;
    std::size_t size;
    std::shared_ptr<const Link> before;
};

Command command_of(const Edit& edit) {
    return std::visit([](const auto& one) -> Command { return one; }, edit);
}

void Log::push(Entry entry) {
    last_ = std::make_shared<const Link>(std::move(entry), *this);
}

std::size_t Log::size() const {
    return last_ ? last_->size : 0;
}

const Entry& Log::back() const {
    return last_->entry;
}

std::vector<Log> Log::history() const {
    std::vector<Log> logs(size());
    for (const auto* link = &last_; *link; link = &(*link)->before)
        logs[(*link)->size - 1].last_ = *link;
    return logs;
}

const Scene& Document::scene() const {
    return present->scene;
}

} // namespace whorl
