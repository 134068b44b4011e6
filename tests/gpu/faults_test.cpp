// A failing driver is simulated by replacing the loader's pointers to its functions.
#include "gpu/rig.h"
#include "scene/engine.h"
#include "session/session_core.h"

#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>

namespace whorl::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// Replaces one of the driver's functions with `fake`, which can call the original as `real`.
template <auto& function>
struct Replaced {
    using Pointer = std::remove_reference_t<decltype(function)>;

    explicit Replaced(Pointer fake) {
        static_cast<void>(debug_context());
        real = std::exchange(function, fake);
    }
    Replaced(const Replaced&) = delete;
    Replaced& operator=(const Replaced&) = delete;
    ~Replaced() { function = real; }

    static inline Pointer real = nullptr;
};

Scene tiny_jets() {
    return scene_of("jets", {"grid.resolution=16", "ink.scale=1"});
}

/// Applies `sets` to a running flow, under a solver that falls back and under one that does not.
void expect_fault(gpu::Options options, const std::vector<Set>& sets, const std::string& words) {
    Session reference = start(tiny_jets());
    run(reference, 3);
    for (const Set& set : sets)
        if (set.key != "engine") reference.apply(set);
    reference.step();
    for (const bool falls_back : {false, true}) {
        options.falls_back = falls_back;
        Session session(tiny_jets(), gpu::make_solver(options));
        run(session, 3);
        for (const Set& set : sets) session.apply(set);
        if (!falls_back) {
            EXPECT_THAT([&] { session.step(); }, ThrowsMessage<RunError>(HasSubstr(words)));
            session.apply(Set{"engine", "cpu"});
        }
        session.step();
        EXPECT_FALSE(session.readouts().gpu);
        EXPECT_EQ(engine_warning(session.readouts()).find(words) != std::string::npos, falls_back);
        EXPECT_EQ(session.hash(), reference.hash());
    }
}

TEST(GpuFaults, WithNoContextTheCpuTakesOver) {
    gpu::Options options = both_engines();
    options.context = []() -> std::shared_ptr<gl::Context> { throw RunError("no card"); };
    expect_fault(options, {{"engine", "gpu"}}, "no card");
}

TEST(GpuFaults, AShaderThatDoesNotCompileIsNamed) {
    using Source = Replaced<glad_glShaderSource>;
    const Source source(
        [](GLuint shader, GLsizei count, const GLchar* const* text, const GLint* length) {
            const GLchar* const broken = "#version 330 core\nnonsense";
            const bool chosen =
                std::string_view(*text).find("Vorticity confinement") != std::string_view::npos;
            Source::real(shader, count, chosen ? &broken : text, length);
        });
    const gl::Context::Use use(*debug_context());
    glDisable(GL_DEBUG_OUTPUT);
    expect_fault(both_engines(), {{"engine", "gpu"}}, "refuses the shader confine_vorticity: 0:2");
    glEnable(GL_DEBUG_OUTPUT);
}

TEST(GpuFaults, WhereAComputeShaderIsRefusedAutoTakesFragmentPasses) {
    using Source = Replaced<glad_glShaderSource>;
    const Source source(
        [](GLuint shader, GLsizei count, const GLchar* const* text, const GLint* length) {
            const GLchar* const broken = "#version 430 core\nnonsense";
            const bool chosen =
                std::string_view(*text).find("shared float tile") != std::string_view::npos;
            Source::real(shader, count, chosen ? &broken : text, length);
        });
    const gl::Context::Use use(*debug_context());
    glDisable(GL_DEBUG_OUTPUT);
    Session session(scene_of("neon", {"grid.resolution=16"}), gpu::make_solver(both_engines()));
    session.step();
    EXPECT_EQ(session.readouts().gpu.value().settings.passes, Passes::fragment);
    glEnable(GL_DEBUG_OUTPUT);
}

TEST(GpuFaults, AGridThatGrowsPastTheTextureLimitGoesBackToTheCpu) {
    using Get = Replaced<glad_glGetIntegerv>;
    const Get get([](GLenum name, GLint* value) {
        Get::real(name, value);
        if (name == GL_MAX_TEXTURE_SIZE) *value = 64;
    });
    expect_fault(both_engines(), {{"engine", "gpu"}, {"grid.resolution", 63}},
                 "63 × 63 cells is past the limit of 62");
}

TEST(GpuFaults, WithNoVideoMemoryLeftTheCpuTakesOver) {
    static GLenum error = GL_NO_ERROR;
    using Image = Replaced<glad_glTexImage2D>;
    const Image image([](GLenum target, GLint level, GLint format, GLsizei width, auto... rest) {
        if (width > 100) error = GL_OUT_OF_MEMORY;
        Image::real(target, level, format, width, rest...);
    });
    const Replaced<glad_glGetError> get([] { return std::exchange(error, GL_NO_ERROR); });
    expect_fault(both_engines(), {{"engine", "gpu"}, {"ink.scale", 8}}, "out of video memory");
}

TEST(GpuFaults, WhereFloat32CannotBeDrawnToItStoresFloat16AndSaysSo) {
    using Status = Replaced<glad_glCheckFramebufferStatus>;
    const Status status([](GLenum target) -> GLenum {
        std::array<GLint, 2> kind{};
        glGetFramebufferAttachmentParameteriv(target, GL_COLOR_ATTACHMENT0,
                                              GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE, kind.data());
        glGetFramebufferAttachmentParameteriv(target, GL_COLOR_ATTACHMENT0,
                                              GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &kind[1]);
        return kind == std::array<GLint, 2>{32, GL_FLOAT} ? GL_FRAMEBUFFER_UNSUPPORTED
                                                          : Status::real(target);
    });
    Session session(tiny_jets(), gpu::make_solver(both_engines()));
    session.apply(Set{"engine", "gpu"});
    run(session, 3);
    const Readouts now = session.readouts();
    EXPECT_EQ(now.gpu.value().settings.precision, Precision::float16);
    EXPECT_THAT(engine_warning(now), HasSubstr("cannot render to float32"));
    EXPECT_GT(now.energy, 0);
    EXPECT_TRUE(field_texture(session, Quantity::red, {64, 64}, false));
}

TEST(GpuFaults, UnsupportedSettingsAreRefusedByName) {
    Session session = on_gpu("empty", {"grid.resolution=8"});
    for (const Set& set :
         {Set{"pressure.solver", "cg"}, Set{"pressure.solver", "gauss-seidel-rows"},
          Set{"advection.velocity", "flux"}, Set{"advection.velocity", "forward"},
          Set{"advection.ink", "forward"}, Set{"diffusion.scheme", "runge-kutta"}})
        EXPECT_THAT([&] { session.apply(set); }, ThrowsMessage<InputError>(HasSubstr(set.key)));
    EXPECT_THAT([] { start("neon"); }, ThrowsMessage<InputError>(HasSubstr("only the CPU")));
}

TEST(GpuFaults, TheDebugContextReportsAnError) {
    const gl::Context::Use use(*debug_context());
    EXPECT_NONFATAL_FAILURE(glEnable(0), "OpenGL");
    EXPECT_EQ(glGetError(), GL_INVALID_ENUM);
}

/// Counts the textures, framebuffers, buffers, programs, shaders, vertex arrays and queries.
std::array<int, 7> gl_objects() {
    const gl::Context::Use use(*debug_context());
    GLuint newest = 0;
    glGenTextures(1, &newest);
    glDeleteTextures(1, &newest);
    const std::array exists{glIsTexture, glIsFramebuffer, glIsBuffer, glIsProgram,
                            glIsShader,  glIsVertexArray, glIsQuery};
    std::array<int, 7> counts{};
    for (GLuint name = 1; name < newest + 100'000; ++name)
        for (std::size_t k = 0; k < counts.size(); ++k) counts.at(k) += exists.at(k)(name);
    return counts;
}

TEST(GpuFaults, NoObjectLeaksOverAHundredSwitchesOfEngineAndSize) {
    const auto at_first = gl_objects();
    {
        Session session(scene_of("jets", {"preset=vivid", "ink.scale=2", "grid.resolution=12",
                                          "obstacle=[{radius=0.2}]"}),
                        gpu::make_solver(both_engines()));
        std::array<int, 7> settled{};
        for (int i = 0; i < 100; ++i) {
            session.apply(Set{"engine", "gpu"});
            session.apply(Set{"grid.resolution", 12 + i % 9});
            session.step();
            EXPECT_TRUE(field_texture(session, Quantity::red, {64, 64}, false));
            if (i == 0) {
                EXPECT_GT(gl_objects()[0], at_first[0]);
            }
            session.apply(Set{"engine", "cpu"});
            if (i == 0) settled = gl_objects();
        }
        EXPECT_EQ(gl_objects(), settled);
    }
    EXPECT_EQ(gl_objects(), at_first);
}

} // namespace
} // namespace whorl::test
