#pragma once

#include "cpu/backend/memory.h"
#include "gpu/descent.h"

#include <optional>

namespace whorl::gpu {

struct DeviceMemory;

/// Multigrid for implicit diffusion, on the levels of the CPU's solver. Its cycles always
/// precondition conjugate gradients.
class Helmholtz {
public:
    /// `component` is the field's axis, if it is one of the velocity.
    Helmholtz(PassFactory& passes, cpu::Helmholtz& host, std::optional<int> component = {});

    /// After the host's. The patch is on the grid `flow`.
    void reweigh(Patch patch, const Grid& flow);
    /// The unknowns must be all in one connected part.
    void solve(DeviceMemory& engine, DeviceField& field, double spread);

private:
    /// One channel of a field, while it is solved for.
    struct Channel {
        DeviceMemory& engine;
        DeviceField& field;
        int index;
        cpu::Unknowns::Whole whole;
        cpu::Bounds range = cpu::unbounded;
        float equilibrium = 0;
    };

    [[nodiscard]] Pass begin(const PassFactory& passes, Job job, const Lattice& lattice,
                             const Channel& channel) const;
    [[nodiscard]] DiffusionConvergence::Opening open(Channel& channel) const;
    void solve_channel(Channel channel);
    void apply(const Channel& channel, const DiffusionConvergence& convergence,
               double correction_mean) const;

    const PassFactory& passes_;
    cpu::Helmholtz& host_;
    std::optional<int> component_;
    DeviceField correction_;
    gl::RenderTarget spare_;
    std::optional<gl::Texture> weights_;
    MultigridPasses multigrid_;
    Descent descent_;
};

/// As the CPU's. They work in float32 even if the fields are float16, in which the right-hand side
/// at a high rate would be all rounding.
struct DiffusionSystems {
    /// `fields` is the passes that the fields were made with.
    DiffusionSystems(PassFactory& fields, cpu::Memory& host);
    DiffusionSystems(const DiffusionSystems&) = delete;
    DiffusionSystems& operator=(const DiffusionSystems&) = delete;

    void reweigh(Patch patch, const Grid& flow);

    PassFactory passes;
    std::vector<Helmholtz> velocity;
    PerScalar<std::optional<Helmholtz>> scalars;
};

} // namespace whorl::gpu
