#pragma once

#include <functional>
#include <mutex>
#include <utility>

namespace whorl::gl {

/// An OpenGL context that any thread may use, one at a time.
class Context {
public:
    /// `bind(true)` makes it current on the calling thread, and `bind(false)` undoes that.
    explicit Context(std::function<void(bool)> bind) : bind_(std::move(bind)) {}

    /// Locks the context and makes it current for the lifetime of this guard. Guards may be nested.
    class Use {
    public:
        explicit Use(Context& context) : lock_(context.mutex_), context_(context) {
            if (context_.depth_++ == 0) context_.bind_(true);
        }
        Use(const Use&) = delete;
        Use& operator=(const Use&) = delete;
        ~Use() {
            if (--context_.depth_ == 0) context_.bind_(false);
        }

    private:
        std::scoped_lock<std::recursive_mutex> lock_;
        Context& context_;
    };

private:
    std::function<void(bool)> bind_;
    std::recursive_mutex mutex_;
    int depth_ = 0;
};

} // namespace whorl::gl
