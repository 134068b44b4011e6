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

/// The context that all tests share. Any OpenGL error in it fails the test that is running.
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

/// Forks one shared session, so that all tests reuse its compiled shaders.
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

inline constexpr std::array velocity_components{Quantity::u, Quantity::v};
inline constexpr std::array ink_channels{Quantity::red, Quantity::green, Quantity::blue};

/// The difference between some fields and those of a reference, relative to the reference.
struct RelativeError {
    double rms = 0;
    double largest = 0;
};

inline RelativeError relative_error(Session& session, Session& reference,
                                    std::span<const Quantity> quantities) {
    double error_squares = 0;
    double reference_squares = 1e-60;
    double max_error = 0;
    double peak = 1e-30;
    for (const Quantity quantity : quantities) {
        const std::vector<float> got = values_of(session.view(quantity));
        const std::vector<float> wanted = values_of(reference.view(quantity));
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            error_squares += std::pow(double{got.at(i)} - wanted[i], 2);
            reference_squares += std::pow(wanted[i], 2);
            peak = std::max<double>(peak, std::abs(wanted[i]));
        }
        max_error = std::max(max_error, largest_difference(got, wanted));
    }
    return {std::sqrt(error_squares / reference_squares),
            std::isnan(error_squares) ? error_squares : max_error / peak};
}

/// Each test of this fixture runs with fragment shaders and with compute shaders.
class EachKindOfPass : public testing::TestWithParam<std::string> {
protected:
    [[nodiscard]] static Settings passes() { return {"gpu.passes=" + GetParam()}; }
};

} // namespace whorl::test
