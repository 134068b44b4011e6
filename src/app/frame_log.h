#pragma once

#include "base/strings.h"
#include "whorl/session.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace whorl::app {

/// Returns what the file names of a series start with. `path` is a file with one of the `endings`,
/// each a dot and three letters, or else a folder.
[[nodiscard]] inline std::string series_stem(const std::string& path,
                                             std::initializer_list<std::string_view> endings) {
    const std::string name = lower_case(path);
    const bool is_file =
        std::ranges::any_of(endings, [&](auto end) { return name.ends_with(end); });
    return is_file ? path.substr(0, path.size() - 4) : path + "/flow";
}

/// Writes a session's fields to a series of files, such as `VtkFrames`, every so many steps.
template <class Frames>
class FrameLog {
public:
    template <class... Arguments>
    explicit FrameLog(std::int64_t every, const Arguments&... arguments)
        : frames_(arguments...), every_(every) {}

    /// Call it before each step. It writes a frame when one is due.
    void count(Session& session) {
        if (counted_++ % every_ == 0) add(session);
    }
    /// Writes a frame, unless this step has one already.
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
