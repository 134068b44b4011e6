// A roofline measurement: how far each kernel is from the machine's limit on loads, arithmetic or
// memory bandwidth, on one thread. The limits are measured in the same run, interleaved with the
// kernels, so that all best times come from the same conditions.
#include "cpu/advection/advect.h"
#include "cpu/advection/runge_kutta_stage.h"
#include "cpu/backend/cpu_solver.h"
#include "cpu/fields/vorticity_confinement.h"
#include "cpu/poisson/red_black_rows.h"
#include "cpu/poisson/red_black_sweeps.h"
#include "cpu/poisson/residual.h"
#include "cpu/poisson/sweeps.h"
#include "io/scenes/scene_reader.h"
#include "peaks.h"
#include "whorl/session.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <functional>

namespace whorl::bench {
namespace {

using namespace cpu;

/// A kernel's cost for each cell, counted in its source. `floats` are those that must be read or
/// written once, whatever the caches hold.
struct Cost {
    double loads;
    double operations;
    double floats;
};

/// Does some work, and returns the number of cells or floats that it has processed.
using Work = std::function<double()>;

struct Timed {
    Work work;
    double best = 1e30; ///< Nanoseconds for each cell or float.

    void time_once() {
        const auto started = std::chrono::steady_clock::now();
        const double done = work();
        const std::chrono::duration<double, std::nano> spent =
            std::chrono::steady_clock::now() - started;
        best = std::min(best, spent.count() / done);
    }
};

struct Kernel {
    const char* name;
    Cost cost;
    Timed timed;
};

/// A flow that has developed on a coarse grid and was then resampled. The kernels use its buffers.
class Flow {
public:
    Flow(const std::string& name, const std::vector<std::string>& settings, int resolution)
        : session_(io::read_scene(io::fetch_scene(name), settings).scene, own_solver()) {
        for (int i = 0; i < 180; ++i) session_.step();
        session_.apply(Set{"grid.resolution", std::int64_t{resolution}});
        for (int i = 0; i < 3; ++i) session_.step();
        spare_ink_ = state().scalars[0].channels;
    }

    [[nodiscard]] State& state() { return solver_->memory().state; }
    [[nodiscard]] Memory& memory() { return solver_->memory(); }
    [[nodiscard]] std::span<Field> spare_ink() { return spare_ink_; }
    [[nodiscard]] Equation& equation() { return memory().pressure.equation; }
    [[nodiscard]] Transport transport() { return {state().velocity, 1.0 / 60, 1}; }
    [[nodiscard]] double cells() { return static_cast<double>(state().pressure.grid().cells()); }

    /// Times `work`, which makes `times` passes over the cells.
    [[nodiscard]] Timed pass(const std::function<void()>& work, int times = 1) {
        return {[=, this] { return work(), times * cells(); }};
    }
    template <class ForRows>
    [[nodiscard]] Timed by_rows(const ForRows& work) {
        return pass([=, this] { memory().workers.team.for_blocks(state().pressure.grid(), work); });
    }

private:
    std::unique_ptr<Solver> own_solver() {
        auto solver = std::make_unique<CpuSolver>(CpuOptions{1, {}});
        solver_ = solver.get();
        return solver;
    }

    CpuSolver* solver_ = nullptr;
    Session session_;
    std::vector<Field> spare_ink_;
};

std::vector<Kernel> classic_kernels(Flow& flow) {
    State& state = flow.state();
    Memory& memory = flow.memory();
    const auto sweep = [&] {
        relax(
            memory.pressure.equation,
            {Poisson::open_weight, memory.pressure.equation.poisson.boundary()}, 20, true,
            [](Rows) {}, [](Rows) {}, memory.workers.team);
    };
    const auto correct = [&](Rows rows) {
        correct_rows(memory.pressure.equation.x, memory.velocity.spare, nullptr, rows);
        merge_rows(memory.pressure.equation.x, 1, false, state.pressure, rows);
    };
    const auto advect = [&](std::span<Field> to, std::span<const Field> from) {
        return flow.pass([&, to, from] {
            advect_by<Advection::semi_lagrangian>(to, from, {}, flow.transport(), memory.workers);
        });
    };
    return {
        {"confinement", {11, 19, 4}, flow.pass([&] {
             add_confinement(state.velocity, 0, memory.velocity.spare, memory.velocity.spare_cells,
                             memory.workers);
         })},
        {"semi-Lagrangian velocity", {22, 37, 4}, advect(memory.velocity.spare, state.velocity)},
        {"semi-Lagrangian ink", {31, 50, 8}, advect(flow.spare_ink(), state.scalars[0].channels)},
        {"divergence", {4, 7, 3}, flow.by_rows([&](Rows rows) {
             assemble_rhs_rows(state.velocity, memory.pressure.equation, false, rows);
         })},
        {"a red-black sweep, of 20", {3, 4, 0.15}, flow.pass(sweep, 20)},
        {"residual", {6, 11, 2}, flow.by_rows([&](Rows rows) {
             residual_norm_rows(memory.pressure.equation, rows);
         })},
        {"correction", {7, 13, 6}, flow.by_rows(correct)}};
}

std::vector<Kernel> vivid_kernels(Flow& flow) {
    State& state = flow.state();
    Memory& memory = flow.memory();
    const auto maccormack = [&] {
        advect_by<Advection::maccormack>(memory.velocity.spare, state.velocity,
                                         memory.velocity.second_spare, flow.transport(),
                                         memory.workers);
    };
    const auto remap = [&] {
        return flow.cells() * advect_conservative(state.scalars[0].channels, flow.spare_ink(),
                                                  *memory.fine_remap, flow.transport(), true,
                                                  memory.workers)
                                  .substeps;
    };
    return {{"a multigrid cycle", {27, 48, 4.5}, flow.pass([&] {
                 memory.pressure.multigrid->cycle(memory.pressure.equation, memory.workers.team);
             })},
            {"MacCormack velocity", {340, 540, 16}, flow.pass(maccormack)},
            {"a substep of conservative ink", {72, 175, 16}, {remap}}};
}

Kernel flux_kernel(Flow& flow) {
    const auto stages = [&] {
        Memory& memory = flow.memory();
        (void)integrate(flow.state().velocity, memory.velocity.spare, memory.velocity.second_spare,
                        RungeKuttaCoefficients::three_stage(),
                        {1e-3, &*memory.velocity.acceleration, 1e-4}, memory.workers);
    };
    return {"a Runge-Kutta stage of fluxes", {16, 42, 7.3}, flow.pass(stages, 3)};
}

Kernel jacobi_kernel(Flow& flow) {
    const auto sweeps = [&] {
        sweep_jacobi(flow.equation(), 40, *flow.memory().pressure.next_iterate,
                     flow.memory().workers.team);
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

    // The streaming loop moves as many bytes as the advection of the ink does.
    const auto count = static_cast<std::size_t>(4 * classic.cells());
    const AlignedFloats from(count);
    AlignedFloats to(count);
    std::array<Timed, 3> limits{
        {{[] { return only_load(400); }}, {[] { return only_calculate(20'000); }}, {[&] {
             return only_stream({from.data(), count}, {to.data(), count});
         }}}};
    for (int round = 0; round < rounds; ++round) {
        // Each runs twice in a row, so that the second run has warm caches.
        for (Timed& limit : limits) limit.time_once(), limit.time_once();
        for (Kernel& kernel : kernels) kernel.timed.time_once(), kernel.timed.time_once();
    }
    fmt::print("\n{}² and {}³: {:.0f} loads and {:.0f} operations on floats a ns, {:.0f} GB/s\n",
               side, side_in_3d, 1 / limits[0].best, 1 / limits[1].best, 4 / limits[2].best);
    fmt::print("| kernel | ns a cell | bound by | times that limit |\n|---|---|---|---|\n");
    for (const auto& [name, cost, timed] : kernels) {
        const std::array lower_bounds{cost.loads * limits[0].best, cost.operations * limits[1].best,
                                      cost.floats * limits[2].best};
        const auto* const binding = std::ranges::max_element(lower_bounds);
        fmt::print("| {} | {:.2f} | {} | {:.1f} |\n", name, timed.best,
                   std::array{"loads", "arithmetic", "memory"}[binding - lower_bounds.data()],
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
