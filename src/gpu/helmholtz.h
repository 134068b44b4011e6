#pragma once

#include "cpu/diffusion/systems.h"
#include "gpu/descent.h"

#include <optional>

namespace whorl::gpu {

struct Engine;

/// Multigrid for implicit diffusion, on the levels of the CPU's solver. Its cycles always
/// precondition conjugate gradients.
class Helmholtz {
public:
    /// `component` is the field's axis, if it is one of the velocity.
    Helmholtz(Kit& kit, cpu::Helmholtz& host, std::optional<int> component = {});

    /// After the host's. The patch is on the grid `flow`.
    void reweigh(Patch patch, const Grid& flow);
    /// Ink or heat that solids cut into several parts is handed to the CPU, which keeps the sum of
    /// each part.
    void solve(Engine& engine, Field& field, double spread);

private:
    /// One channel of a field, while it is solved for.
    struct Channel {
        Engine& engine;
        Field& field;
        int index;
        cpu::Unknowns::Whole whole;
        cpu::Range range = cpu::unbounded;
        float equilibrium = 0;
    };

    [[nodiscard]] Pass begin(const Kit& kit, Job job, const Lattice& lattice,
                             const Channel& channel) const;
    [[nodiscard]] cpu::DiffusionConvergence::Opening open(Channel& channel) const;
    void solve_on_host(Engine& engine, Field& field, double spread);
    void solve_channel(Channel channel);
    void apply(const Channel& channel, const cpu::DiffusionConvergence& convergence,
               double correction_mean) const;

    const Kit& kit_;
    cpu::Helmholtz& host_;
    std::optional<int> component_;
    Field correction_;
    gl::Target spare_;
    std::optional<gl::Texture> weights_;
    Multigrid multigrid_;
    Descent descent_;
};

/// As the CPU's. They work in float32 even if the fields are float16, in which the right-hand side
/// at a high rate would be all rounding.
struct DiffusionSystems {
    /// `fields` is the kit that the fields were made with.
    DiffusionSystems(Kit& fields, const cpu::Layout& layout, cpu::DiffusionSystems& host);
    DiffusionSystems(const DiffusionSystems&) = delete;
    DiffusionSystems& operator=(const DiffusionSystems&) = delete;

    void reweigh(Patch patch, const Grid& flow);

    Kit kit;
    std::vector<Helmholtz> velocity;
    std::optional<Helmholtz> ink;
    std::optional<Helmholtz> heat;
};

} // namespace whorl::gpu
