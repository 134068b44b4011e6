// How far each kernel is from the limit that binds it, on one thread. The limits are measured in
// the same run, and all take turns, so that each has its best time from the same spell.
#include "cpu/advect/advect.h"
#include "cpu/checker_rows.h"
#include "cpu/confine.h"
#include "cpu/cpu_solver.h"
#include "cpu/integrate.h"
#include "cpu/pressure/projection_rows.h"
#include "cpu/pressure/residual.h"
#include "cpu/pressure/sweeps.h"
#include "cpu/relax.h"
#include "io/scene_reader.h"
#include "peaks.h"
#include "whorl/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>

namespace whorl::bench {
namespace {

using namespace cpu;

/// For each cell, counted in the kernel's source. `floats` are those that must be read or written
/// once, whatever the caches hold.
struct Needs {
    double loads;
    double operations;
    double floats;
};

/// Returns how many things it has done.
using Work = std::function<double()>;

struct Timed {
    Work work;
    double best = 1e30; ///< Nanoseconds for each thing.

    void take_turn() {
        const auto started = std::chrono::steady_clock::now();
        const double done = work();
        const std::chrono::duration<double, std::nano> spent =
            std::chrono::steady_clock::now() - started;
        best = std::min(best, spent.count() / done);
    }
};

struct Kernel {
    const char* name;
    Needs needs;
    Timed timed;
};

/// A flow that has settled on a coarse grid. Its working space is the kernels' to use.
class Flow {
public:
    Flow(const std::string& name, const std::vector<std::string>& settings, int resolution)
        : session_(io::read_scene(io::fetch_scene(name), settings).scene, own_solver()) {
        for (int i = 0; i < 180; ++i) session_.step();
        session_.apply(Set{"grid.resolution", std::int64_t{resolution}});
        for (int i = 0; i < 3; ++i) session_.step();
    }

    [[nodiscard]] State& state() { return solver_->memory().state; }
    [[nodiscard]] Scratch& scratch() { return solver_->memory().scratch; }
    [[nodiscard]] Equation& equation() { return scratch().equation; }
    [[nodiscard]] Transport transport() { return {state().velocity, 1.0 / 60, 1}; }
    [[nodiscard]] double cells() { return static_cast<double>(state().pressure.grid().cells()); }

    /// For `work` that goes over the cells `times` times.
    [[nodiscard]] Timed pass(const std::function<void()>& work, int times = 1) {
        return {[=, this] { return work(), times * cells(); }};
    }
    template <class ForRows>
    [[nodiscard]] Timed by_rows(const ForRows& work) {
        return pass([=, this] { scratch().team.for_blocks(state().pressure.grid(), work); });
    }

private:
    std::unique_ptr<Solver> own_solver() {
        auto solver = std::make_unique<CpuSolver>(CpuOptions{1, {}});
        solver_ = solver.get();
        return solver;
    }

    CpuSolver* solver_ = nullptr;
    Session session_;
};

std::vector<Kernel> classic_kernels(Flow& flow) {
    State& state = flow.state();
    Scratch& scratch = flow.scratch();
    const auto sweep = [&] {
        relax(
            scratch.equation, {Poisson::open_weight, scratch.equation.poisson.boundary()}, 20, true,
            [](Rows) {}, [](Rows) {}, scratch.team);
    };
    const auto correct = [&](Rows rows) {
        correct_rows(scratch.equation.x, scratch.velocity, nullptr, rows);
        merge_rows(scratch.equation.x, 1, false, state.pressure, rows);
    };
    const auto advect = [&](std::span<Field> to, std::span<const Field> from) {
        return flow.pass(
            [&, to, from] { advect_semi_lagrangian(to, from, flow.transport(), scratch); });
    };
    return {{"confinement", {11, 19, 4}, flow.pass([&] { confine(state.velocity, 0, scratch); })},
            {"semi-Lagrangian velocity", {22, 34, 4}, advect(scratch.velocity, state.velocity)},
            {"semi-Lagrangian ink", {31, 47, 8}, advect(scratch.ink, state.ink)},
            {"divergence", {4, 7, 3}, flow.by_rows([&](Rows rows) {
                 pose_rows(state.velocity, scratch.equation, false, rows);
             })},
            {"a red-black sweep, of 20", {3, 4, 0.15}, flow.pass(sweep, 20)},
            {"residual", {6, 11, 2}, flow.by_rows([&](Rows rows) {
                 judge_rows(scratch.equation, rows);
             })},
            {"correction", {7, 13, 6}, flow.by_rows(correct)}};
}

std::vector<Kernel> vivid_kernels(Flow& flow) {
    State& state = flow.state();
    Scratch& scratch = flow.scratch();
    const auto maccormack = [&] {
        advect_maccormack(scratch.velocity, state.velocity, *scratch.predicted_velocity,
                          flow.transport(), scratch);
    };
    const auto remap = [&] {
        return flow.cells() * advect_conservative(state.ink, scratch.ink, *scratch.remap,
                                                  flow.transport(), true, scratch)
                                  .substeps;
    };
    return {{"a multigrid cycle", {27, 48, 4.5}, flow.pass([&] {
                 scratch.multigrid->cycle(scratch.equation, scratch.team);
             })},
            {"MacCormack velocity", {340, 540, 16}, flow.pass(maccormack)},
            {"a substep of conservative ink", {72, 175, 16}, {remap}}};
}

Kernel flux_kernel(Flow& flow) {
    const auto stages = [&] {
        Scratch& scratch = flow.scratch();
        (void)integrate(flow.state().velocity, scratch.velocity, *scratch.predicted_velocity,
                        Recipe::runge_kutta(), {1e-3, &*scratch.push, 1e-4}, scratch);
    };
    return {"a Runge-Kutta stage of fluxes", {16, 42, 7.3}, flow.pass(stages, 3)};
}

Kernel jacobi_kernel(Flow& flow) {
    const auto sweeps = [&] {
        sweep_jacobi(flow.equation(), 40, *flow.scratch().sweep_space, flow.scratch().team);
    };
    return {"a 3D Jacobi sweep, of 40", {5, 8, 0.3}, flow.pass(sweeps, 40)};
}

void report(int side, int side_in_3d, int rounds) {
    Flow classic("jets", {"ink.scale=1"}, side);
    Flow vivid("jets", {"ink.scale=1", "preset=vivid", "fluid.vorticity=2"}, side);
    Flow accurate("check-cavity", {"grid.resolution=64"}, side);
    Flow smoke("smoke-box", {"grid.resolution=24"}, side_in_3d);
    std::vector<Kernel> kernels = classic_kernels(classic);
    std::ranges::move(vivid_kernels(vivid), std::back_inserter(kernels));
    kernels.push_back(flux_kernel(accurate));
    kernels.push_back(jacobi_kernel(smoke));

    // As much as the ink's advection goes through.
    const auto count = static_cast<std::size_t>(4 * classic.cells());
    const AlignedFloats from(count);
    AlignedFloats to(count);
    std::array<Timed, 3> limits{
        {{[] { return only_load(400); }}, {[] { return only_calculate(20'000); }}, {[&] {
             return only_stream({from.data(), count}, {to.data(), count});
         }}}};
    for (int round = 0; round < rounds; ++round) {
        // The second turn finds in the caches whatever they can hold.
        for (Timed& limit : limits) limit.take_turn(), limit.take_turn();
        for (Kernel& kernel : kernels) kernel.timed.take_turn(), kernel.timed.take_turn();
    }
    fmt::print("\n{}² and {}³: {:.0f} loads and {:.0f} operations on floats a ns, {:.0f} GB/s\n",
               side, side_in_3d, 1 / limits[0].best, 1 / limits[1].best, 4 / limits[2].best);
    fmt::print("| kernel | ns a cell | bound by | times that limit |\n|---|---|---|---|\n");
    for (const auto& [name, needs, timed] : kernels) {
        const std::array least{needs.loads * limits[0].best, needs.operations * limits[1].best,
                               needs.floats * limits[2].best};
        const auto* const binding = std::ranges::max_element(least);
        fmt::print("| {} | {:.2f} | {} | {:.1f} |\n", name, timed.best,
                   std::array{"loads", "arithmetic", "memory"}[binding - least.data()],
                   timed.best / *binding);
    }
}

} // namespace
} // namespace whorl::bench

int main() try {
    whorl::bench::report(128, 64, 200);
    whorl::bench::report(1024, 128, 12);
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
