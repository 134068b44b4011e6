#pragma once

#include "whorl/session.h"

#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace whorl::app {

/// What the names of a series start with. `place` is a file with one of the `endings`, each a dot
/// and three letters, or else a folder.
[[nodiscard]] std::string series_stem(const std::string& place,
                                      std::initializer_list<std::string_view> endings);

/// Adds the fields to some `Frames`, every so many steps.
template <class Frames>
class FrameLog {
public:
    template <class... Arguments>
    explicit FrameLog(std::int64_t every, const Arguments&... arguments)
        : frames_(arguments...), every_(every) {}

    /// Before each step that is to be logged.
    void count(Session& session) {
        if (counted_++ % every_ == 0) add(session);
    }
    /// Unless this step has been added.
    void add(Session& session) {
        if (std::exchange(step_, session.steps()) != session.steps()) frames_.add(session);
    }
    void commit() { frames_.commit(); }

private:
    Frames frames_;
    std::int64_t every_;
    std::int64_t counted_ = 0;
    std::optional<std::int64_t> step_;
};

} // namespace whorl::app
