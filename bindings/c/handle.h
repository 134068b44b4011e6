#pragma once

#include "base/strings.h"
#include "errors.h"
#include "io/open_source.h"
#include "stop_poll.h"

#include <atomic>
#include <string>

/// What a C program's handle points to.
struct whorl_session {
    /// Marks the session as being used for its lifetime. Throws `InputError` if it is already.
    class Use {
    public:
        explicit Use(whorl_session& session) : in_use_(session.in_use) {
            if (in_use_.exchange(true))
                throw whorl::InputError("the session is in the middle of another call");
        }
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use() { in_use_ = false; }

    private:
        std::atomic<bool>& in_use_;
    };

    [[nodiscard]] whorl::Session& session() { return source.timeline.session(); }

    /// Applies a command, and records it if the session records.
    void apply(const whorl::Command& command) {
        if (records) return source.timeline.apply(command);
        session().apply(command);
        source.timeline.truncate();
    }

    whorl::io::OpenedSource source;
    bool records = true;
    whorl::c_api::StopPoll poll{};
    std::string text{}; ///< What the latest call that gives text has given.
    std::atomic<bool> in_use = false;
};

namespace whorl::c_api {

/// Calls `work(*handle)` as `guarded` does, unless the handle is null or in use.
template <class Work>
[[nodiscard]] whorl_status with_session(whorl_session* handle, const Work& work) noexcept {
    return guarded([&] {
        const whorl_session::Use use(*not_null(handle, "session"));
        work(*handle);
    });
}

/// Throws if KEY=VALUE asks for the GPU engine. This comes before the scene's own checks, which
/// would advise on how to suit that engine.
inline void refuse_gpu_engine(std::string_view setting) {
    const std::string text = lower_case(setting);
    if (trimmed(std::string_view(text).substr(0, text.find('='))) == "engine" &&
        text.find("gpu") != std::string::npos)
        throw InputError(R"("engine" cannot be "gpu": only the program has the GPU engine)");
}

} // namespace whorl::c_api
