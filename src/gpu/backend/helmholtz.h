#pragma once

#include "cpu/backend/memory.h"
#include "gpu/poisson/conjugate_gradients.h"

#include <optional>

namespace whorl::gpu {

struct DeviceMemory;

/// Implicit diffusion of one field: solves (1 − spread × ∇²) new = old, where spread is diffusivity
/// × dt, by multigrid-preconditioned conjugate gradients. It uses the levels of the host's solver.
class Helmholtz {
public:
    /// `component` is the field's axis, if it is a component of the velocity.
    Helmholtz(PassFactory& passes, cpu::Helmholtz& host, std::optional<int> component = {});

    /// Uploads the weights, after the host's have changed in a `patch` of the grid `flow`.
    void update_weights(Patch patch, const Grid& flow);
    /// The unknowns must form one connected region.
    void solve(DeviceMemory& memory, DeviceField& field, double spread);

private:
    /// The channel that is being solved for.
    struct Channel {
        DeviceMemory& memory;
        DeviceField& field;
        int index;
        cpu::Unknowns::SingleRegion region;
        cpu::ValueBounds range = cpu::unbounded;
        float equilibrium = 0;
    };

    /// Begins a pass that reads helmholtz_terms.glsl. Unless it `writes_field`, it is in float32.
    [[nodiscard]] Pass begin(std::string_view name, const Channel& channel,
                             bool writes_field = false) const;
    /// Finds the channel's equilibrium and range, and the sums that choose the first guess.
    [[nodiscard]] DiffusionConvergence::InitialSums measure(Channel& channel) const;
    void solve_channel(Channel channel);
    void write_solution(const Channel& channel, const DiffusionConvergence& convergence,
                        double correction_mean) const;

    const PassFactory& passes_;
    cpu::Helmholtz& host_;
    std::optional<int> component_;
    DeviceField correction_;
    gl::RenderTarget spare_;
    std::optional<gl::Texture> weights_;
    MultigridPasses multigrid_;
    ConjugateGradients cg_;
};

/// The Helmholtz solvers of all fields. They work in float32 even if the fields are float16, in
/// which the right-hand side at a high diffusivity would be only rounding error.
struct HelmholtzSolvers {
    /// `fields` is the factory that made the fields.
    HelmholtzSolvers(const PassFactory& fields, cpu::Memory& host);
    HelmholtzSolvers(const HelmholtzSolvers&) = delete;
    HelmholtzSolvers& operator=(const HelmholtzSolvers&) = delete;

    void update_weights(Patch patch, const Grid& flow);

    PassFactory passes;
    std::vector<Helmholtz> velocity;
    PerScalar<std::optional<Helmholtz>> scalars;
};

} // namespace whorl::gpu
