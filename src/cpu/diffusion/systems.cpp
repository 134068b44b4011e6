#include "cpu/diffusion/systems.h"

namespace whorl::cpu {
namespace {

Boundary boundary_of_component(const Layout& layout, int axis) {
    Boundary boundary = layout.centred_boundaries.at(axis);
    boundary[axis].on_faces = layout.staggered;
    return boundary;
}

} // namespace

DiffusionSystems::DiffusionSystems(const Layout& layout) {
    for (int axis = 0; axis < layout.flow.axes() && layout.stiff.velocity; ++axis)
        velocity.emplace_back(layout.flow, boundary_of_component(layout, axis), layout.solids);
    if (layout.stiff.ink) ink.emplace(layout.ink, layout.mirrored(), layout.solids);
    if (layout.stiff.heat) heat.emplace(layout.flow, layout.heat_boundary, layout.solids);
}

std::size_t DiffusionSystems::bytes(const Layout& layout) {
    std::size_t total = 0;
    for (int axis = 0; axis < layout.flow.axes() && layout.stiff.velocity; ++axis)
        total += Helmholtz::bytes(layout.flow, boundary_of_component(layout, axis), layout.solids);
    if (layout.stiff.ink) total += Helmholtz::bytes(layout.ink, layout.mirrored(), layout.solids);
    if (layout.stiff.heat)
        total += Helmholtz::bytes(layout.flow, layout.heat_boundary, layout.solids);
    return total;
}

void DiffusionSystems::follow(const Solids& solids, const Regions& regions) {
    const Patch patch = solids.outline.touched();
    for (std::size_t axis = 0; axis < velocity.size(); ++axis)
        velocity[axis].follow(solids.velocity.at(axis), patch);
    if (ink) ink->follow(solids.ink, patch, regions, solids.outline.grid());
    if (heat) heat->follow(solids.heat, patch, regions, solids.outline.grid());
}

} // namespace whorl::cpu
