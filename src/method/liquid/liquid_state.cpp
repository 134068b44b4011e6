#include "method/liquid/liquid_state.h"

#include "grid/allocation_meter.h"

#include <glm/common.hpp>

#include <algorithm>

namespace whorl::liquid {
namespace {

std::size_t count_channels(const Discretization& setup) {
    std::size_t count = 0;
    for (const ScalarSetup& scalar : setup.scalars) count += scalar.spec().channels.size();
    return count;
}

/// Gives each site of the new lattice the volume of the old particles' squares that overlap it, and
/// their mean attributes.
Particles rebinned(const Particles& old, const Grid& from, const Grid& to) {
    const glm::ivec2 sites(2 * to.columns, 2 * to.rows);
    const glm::vec2 ratio = glm::vec2(to.counts()) / glm::vec2(from.counts());
    Particles all(old.attributes() - Particles::first_channel);
    std::vector<std::uint32_t> numbers(static_cast<std::size_t>(sites.x) * sites.y); // From 1.
    for (std::size_t k = 0; k < old.size(); ++k) {
        const glm::vec2 centre = 2.0F * ratio * old.position(k);
        const glm::vec2 low = glm::max(centre - ratio / 2.0F, 0.0F);
        const glm::vec2 high = glm::min(centre + ratio / 2.0F, glm::vec2(sites));
        const float scale =
            old[Particles::volume][k] * ratio.x * ratio.y / ((high.x - low.x) * (high.y - low.y));
        for_cells({low, 0}, {glm::min(glm::ivec2(high), sites - 1), 0}, [&](glm::ivec3 site) {
            const glm::vec2 corner(site);
            const glm::vec2 overlap = glm::min(high, corner + 1.0F) - glm::max(low, corner);
            const float volume = scale * overlap.x * overlap.y;
            if (!(volume > 1e-6F * site_volume)) return;
            std::uint32_t& number = numbers[static_cast<std::size_t>(site.y) * sites.x + site.x];
            if (number == 0)
                number = static_cast<std::uint32_t>(all.add((corner + 0.5F) * site_spacing, 0)) + 1;
            const float share = volume / (all[Particles::volume][number - 1] += volume);
            for (std::size_t a = Particles::foam; a < all.attributes(); ++a)
                all[a][number - 1] += share * (old[a][k] - all[a][number - 1]);
        });
    }
    return all;
}

} // namespace

LiquidState::LiquidState(const Discretization& setup)
    : particles(count_channels(setup)), density(setup.flow, setup.neumann_boundary()),
      bias(density), separated(density), foam(density), shifts{density, density},
      inflow_lengths(4 * static_cast<std::size_t>(setup.flow.columns + setup.flow.rows)) {
    std::size_t next = Particles::first_channel;
    for (const ScalarSetup& scalar : setup.scalars)
        first_channels[scalar.index] = std::exchange(next, next + scalar.spec().channels.size());
    // A full box has four particles in each cell, and sorting needs two more arrays.
    AllocationMeter::record(4 * static_cast<std::size_t>(setup.flow.cells()) *
                            (particles.attributes() + 2) * sizeof(float));
    clear();
}

void LiquidState::clear() {
    particles.resize(0);
    for_each_field(*this, [](const char*, Field& field) { field.clear(); });
    std::ranges::fill(inflow_lengths, site_spacing / 2);
}

void LiquidState::resample(const LiquidState& source, const PerScalar<float>& scalar_shifts) {
    const Grid& from = source.density.grid();
    const bool same_cells = from.counts() == density.grid().counts();
    const Particles old =
        same_cells ? source.particles : rebinned(source.particles, from, density.grid());
    particles.resize(old.size());
    for (std::size_t a = 0; a < Particles::first_channel; ++a)
        std::ranges::copy(old[a], particles[a].begin());
    for (std::size_t k = 0; k < carried_scalars.size(); ++k) {
        for (std::size_t c = 0; c < carried_scalars[k].channels.size() && first_channels[k] > 0;
             ++c) {
            const std::span<float> values = particles[first_channels[k] + c];
            if (source.first_channels[k] > 0)
                std::ranges::copy(old[source.first_channels[k] + c], values.begin());
            for (float& value : values) value += scalar_shifts[k];
        }
    }
    if (!same_cells) return;
    bias.assign(source.bias.view()), separated.assign(source.separated.view());
    inflow_lengths = source.inflow_lengths;
}

} // namespace whorl::liquid
