#pragma once

#include "cpu/pressure/convergence.h"
#include "gpu/engine.h"

namespace whorl::gpu {

/// As the CPU's.
class Projection {
public:
    Projection(Engine& engine, const Scene& scene);

    void pose();
    void iterate(int most);
    void correct();

    /// The pressure that the solve has come to so far, with some constant added.
    void show_pressure(gl::Target& to);

private:
    [[nodiscard]] cpu::Norms judge();
    void find_residual(const System& system, double gain, gl::Target& to) const;
    void sweep(int count);
    void begin_descent();
    [[nodiscard]] double descend();
    void restart();
    void commit(bool levelled);

    Engine& engine_;
    const Kit& kit_;
    cpu::State& state_;
    cpu::Solve& solve_;
    bool fixed_; ///< Multigrid makes a fixed number of cycles.
    Scene::Pressure settings_;
    cpu::Convergence convergence_;
    double dt_;
    float to_pressure_;
};

} // namespace whorl::gpu
