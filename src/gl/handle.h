#pragma once

#include <glad/gl.h>

#include <utility>

namespace whorl::gl {

/// Owns one GL object. It must not outlive its context.
class Handle {
public:
    using Release = void (*)(GLuint);

    Handle(GLuint name, Release release) : name_(name), release_(release) {}
    Handle(Handle&& other) noexcept
        : name_(std::exchange(other.name_, 0)), release_(other.release_) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(release_, other.release_);
        return *this;
    }
    ~Handle() {
        if (name_ != 0) release_(name_);
    }

    /// Creates an object with a `glGen` function.
    static Handle generate(void (*gen)(GLsizei, GLuint*), Release release) {
        GLuint name = 0;
        gen(1, &name);
        return {name, release};
    }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_;
    Release release_;
};

} // namespace whorl::gl
