// These tests are a separate program because they replace glibc's allocator, as the sanitizers do.
#include "cpu/backend/memory.h"
#include "method/state.h"
#include "support/formula_scenes.h"

#include <gtest/gtest.h>

#include <atomic>
#include <cerrno>

namespace {

std::atomic<std::size_t> calls{0};
std::atomic<std::size_t> bytes{0};

void count(std::size_t size) {
    ++calls;
    bytes += size;
}

} // namespace

// NOLINTBEGIN(clang-diagnostic-reserved-identifier, readability-*)
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);

void* malloc(std::size_t size) noexcept {
    return count(size), __libc_malloc(size);
}
void* calloc(std::size_t items, std::size_t size) noexcept {
    return count(items * size), __libc_calloc(items, size);
}
void* realloc(void* old, std::size_t size) noexcept {
    return count(size), __libc_realloc(old, size);
}
void* memalign(std::size_t alignment, std::size_t size) noexcept {
    return count(size), __libc_memalign(alignment, size);
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    return memalign(alignment, size);
}
int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
    *block = memalign(alignment, size);
    return *block ? 0 : ENOMEM;
}
}
// NOLINTEND(clang-diagnostic-reserved-identifier, readability-*)

namespace whorl::test {
namespace {

TEST(Memory, NotEvenTheFirstStepAllocates) {
    for (const Settings& method : every_method() + every_scenario()) {
        if (testing::PrintToString(method).find("spin") != std::string::npos) continue;
        const Scene scene = scene_of(
            "jets", method + Settings{"grid.resolution=256", "ink.scale=2", "fluid.viscosity=1e-4",
                                      "ink.diffusion=1e-5", "time.step=1e-3",
                                      "stroke=[{points=[[0,0,0],[1,1,1]]}]"});
        for (const int threads : {1, 2, 5}) {
            const std::size_t at_start = calls;
            Session session = start(scene, threads);
            const std::size_t before = calls;
            run(session, 3);
            const std::size_t after = calls;
            EXPECT_GT(before, at_start);
            EXPECT_EQ(after, before) << threads << testing::PrintToString(method);
        }
    }
}

TEST(Memory, AStepIn3DAllocatesNothing) {
    for (const Settings& method : every_method() + every_3d_scenario()) {
        if (testing::PrintToString(method).find("spin") != std::string::npos) continue;
        Session session =
            start(scene_of("empty", small_volume() + method + Settings{"grid.resolution=27"}), 2);
        const std::size_t before = calls;
        run(session, 2);
        const std::size_t after = calls;
        EXPECT_EQ(after, before) << testing::PrintToString(method);
    }
}

TEST(Memory, FormulasAllocateNothing) {
    for (const Settings& settings : every_formula_scenario()) {
        Session session = start(scene_as_given("empty", settings));
        const std::size_t before = calls;
        run(session, 4);
        const std::size_t after = calls;
        EXPECT_EQ(after, before) << testing::PrintToString(settings);
    }
}

TEST(Memory, MultigridDiffusionAllocatesNothing) {
    for (const Settings& scenario : {Settings{}, every_scenario()[0], every_scenario()[4]}) {
        Session session =
            start(scene_of("jets", scenario + Settings{"grid.resolution=64", "fluid.viscosity=1",
                                                       "ink.diffusion=1", "heat.diffusion=1"}),
                  2);
        const std::size_t before = calls;
        run(session, 3);
        const std::size_t after = calls;
        EXPECT_EQ(after, before) << testing::PrintToString(scenario);
    }
}

TEST(Memory, ADerivedViewAllocatesOnlyTheFirstTime) {
    Session session = start("jets", {"grid.resolution=32"});
    const std::size_t at_start = calls;
    std::ignore = session.view(Quantity::curl);
    const std::size_t before = calls;
    session.step();
    std::ignore = session.view(Quantity::curl);
    const std::size_t after = calls;
    EXPECT_GT(before, at_start);
    EXPECT_EQ(after, before);
}

TEST(Memory, AMovingBodyAllocatesOnlyUntilItsListsHaveGrown) {
    Session session = start("empty", {"preset=accurate", "grid.resolution=48",
                                      "obstacle=[{shape='box', size=[0.5,0.01], spin=360}]"});
    run(session, 61);
    const std::size_t before = calls;
    run(session, 60);
    EXPECT_EQ(calls, before);
}

double bytes_per_cell(const Settings& settings, const std::string& name = "jets") {
    const Scene scene = scene_of(
        name, Settings{"ink.scale=1", "fluid.viscosity=1e-4", "ink.diffusion=1e-5"} + settings);
    const std::size_t before = bytes;
    const Session session = start(scene);
    const auto allocated = static_cast<double>(bytes - before);
    const Discretization setup(scene);
    const std::size_t estimate = cpu::Memory::estimate_bytes(setup);
    EXPECT_NEAR(allocated / static_cast<double>(estimate), 1, 0.05)
        << testing::PrintToString(settings);
    return allocated / static_cast<double>(setup.flow.cells());
}

TEST(Memory, ACellTakesAtMost80BytesOr160WithAnyMethodAsEstimated) {
    for (const char* grid : {"grid.resolution=128", "grid.resolution=1024"}) {
        EXPECT_LE(bytes_per_cell({grid}), 80);
        for (const Settings& method : every_method())
            EXPECT_LE(bytes_per_cell(method + Settings{grid}), 160)
                << testing::PrintToString(method);
    }
}

TEST(Memory, MultigridDiffusionTakesAtMost200BytesACellAsEstimated) {
    for (const char* layout : {"grid.layout=collocated", "grid.layout=staggered"})
        EXPECT_LE(
            bytes_per_cell({"grid.resolution=512", layout, "fluid.viscosity=1", "ink.diffusion=1"}),
            200);
}

TEST(Memory, ACellIn3DTakesAtMost160BytesWithEachPreset) {
    EXPECT_LE(bytes_per_cell({}, "smoke-box"), 160);
    for (const char* preset : {"preset=vivid", "preset=accurate"})
        EXPECT_LE(
            bytes_per_cell({preset, "pressure.solver=multigrid", "ink.diffusion=0"}, "smoke-box"),
            160)
            << preset;
}

TEST(Memory, ABodyInAClosedClassicBoxNeedsNoMoreSpareFields) {
    const Scene scene = scene_of("smoke-box", {"grid.resolution=8", "fluid.viscosity=1e-4",
                                               "obstacle=[{shape='sphere', radius=0.2}]"});
    const cpu::VelocityBuffers buffers(Discretization(scene), 1);
    for (const Velocity* borrower : {&buffers.second_spare, &buffers.face_flux}) {
        ASSERT_EQ(borrower->size(), 3);
        EXPECT_TRUE(std::ranges::none_of(*borrower, &Field::has_samples));
    }
}

} // namespace
} // namespace whorl::test
