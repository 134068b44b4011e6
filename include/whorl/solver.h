#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace whorl {

/// The stages of a step, in order. `solve` is the pressure's Poisson equation and `correct`
/// subtracts its gradient, which together are the projection. `carry` transports the ink and the
/// heat. With `flux` or `upwind5` advection, the stages from `advect` to `correct` come once for
/// each substep.
enum class Stage { forces, diffuse, advect, solve, correct, carry };

/// An engine that holds the fields and steps them. A program makes one with `make_cpu_solver` and
/// hands it to a `Session`, which does everything else with it.
class Solver {
public:
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

private:
    friend class FlowSolver;
    Solver() = default;
};

/// Limits on what the CPU's solver may use of the machine.
struct CpuOptions {
    /// The largest number of threads, or 0 for one for each core. Small grids use one, and results
    /// do not depend on it. They are OpenMP's, and the caller's is one of them. With 1, none is
    /// started.
    int threads = 0;
    /// If set, it says how many bytes may still be allocated, and a grid that needs more is
    /// refused. It is called on the thread that calls the session, and a fork has a copy of it.
    std::function<std::size_t()> free_memory;
};

/// Makes a solver that uses the processor's widest SIMD instructions. Any thread may call it.
[[nodiscard]] std::unique_ptr<Solver> make_cpu_solver(CpuOptions options = {});

} // namespace whorl
