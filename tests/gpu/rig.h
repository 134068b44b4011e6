#pragma once

#include "gl/headless.h"
#include "gpu/solver.h"
#include "support/flows.h"

#include <glad/gl.h>
#include <gtest/gtest.h>

namespace whorl::test {

inline void GLAPIENTRY fail_on_gl_error(GLenum /*source*/, GLenum type, GLuint /*id*/,
                                        GLenum /*severity*/, GLsizei /*length*/,
                                        const GLchar* message, const void* /*user*/) {
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
        ADD_FAILURE() << "OpenGL: " << message;
}

/// One for all tests. Any error in it fails the test that is running.
inline std::shared_ptr<gl::Context> debug_context() {
    static const std::shared_ptr<gl::Context> context = [] {
        auto made = gl::headless_context(true);
        const gl::Context::Use use(*made);
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageCallback(fail_on_gl_error, nullptr);
        return made;
    }();
    return context;
}

inline gpu::Options both_engines() {
    return {.cpu = {1, {}}, .context = debug_context};
}

/// A copy of one session, so that all share the compiled shaders.
inline Session start_on(const Scene& scene) {
    static const Session first = [] {
        Session session(scene_of("empty", {"grid.resolution=8", "engine=gpu"}),
                        gpu::make_solver(both_engines()));
        session.apply(Set{"engine", "cpu"});
        return session;
    }();
    Session session = first.fork();
    session.apply(LoadScene{scene});
    return session;
}

inline Session on_gpu(const std::string& name, const Settings& settings = {}) {
    return start_on(scene_of(name, Settings{"engine=gpu"} + settings));
}

inline constexpr std::array velocity_parts{Quantity::u, Quantity::v};
inline constexpr std::array ink_parts{Quantity::red, Quantity::green, Quantity::blue};

/// How far some fields are from those of a reference, as shares of the reference's own.
struct Gap {
    double rms = 0;
    double largest = 0;
};

inline Gap gap_of(Session& session, Session& reference, std::span<const Quantity> parts) {
    double apart = 0;
    double size = 1e-60;
    double furthest = 0;
    double peak = 1e-30;
    for (const Quantity part : parts) {
        const std::vector<float> got = values_of(session.view(part));
        const std::vector<float> wanted = values_of(reference.view(part));
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            apart += std::pow(double{got.at(i)} - wanted[i], 2);
            size += std::pow(wanted[i], 2);
            peak = std::max<double>(peak, std::abs(wanted[i]));
        }
        furthest = std::max(furthest, largest_difference(got, wanted));
    }
    return {std::sqrt(apart / size), std::isnan(apart) ? apart : furthest / peak};
}

/// Each test of one runs with fragment shaders and with compute shaders.
class EachKindOfPass : public testing::TestWithParam<std::string> {
protected:
    [[nodiscard]] static Settings passes() { return {"gpu.passes=" + GetParam()}; }
};

} // namespace whorl::test
