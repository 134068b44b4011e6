#include "gpu/diffuse.h"

#include "cpu/diffuse.h"
#include "cpu/recipe.h"

#include <algorithm>
#include <utility>

namespace whorl::gpu {

void read_links(Pass& pass, const Engine& engine, std::optional<int> component) {
    pass.set("sticks", component.has_value());
    const std::optional<SolidTables>& solids = engine.solids;
    if (!solids) return;
    const gl::Texture& links = component ? solids->links.at(*component) : solids->scalar_links;
    pass.read("links", links).read("surface", component ? solids->surfaces.at(*component) : links);
}

void diffuse(Engine& engine, Field& field, double spread, int sweeps) {
    gl::Target& old = engine.spare_for(field, 1);
    copy(engine.kit.device, field.sheet, old, field.lattice.with_ghosts());
    const auto [own, near] = cpu::diffusion_weights(spread, field.lattice.grid);
    relax(engine.kit, {field, old, engine.spare_for(field), nullptr, near, own, own},
          {.count = cpu::sweeps_to_make(sweeps, spread, field.lattice.grid), .exact = false});
}

void diffuse_in_stages(Engine& engine, Field& field, double spread, const Scene::Diffusion& method,
                       std::optional<int> component) {
    const double number = spread / (field.lattice.grid.h * field.lattice.grid.h);
    const int sweeps = cpu::staged_sweeps_to_make(method.sweeps, spread, field.lattice.grid);
    const cpu::Recipe recipe = method.scheme == DiffusionScheme::implicit_euler
                                   ? cpu::Recipe::implicit(number, sweeps)
                                   : cpu::Recipe();
    gl::Target* last = &field.sheet;
    for (int j = 0; j < recipe.stages(); ++j) {
        Pass pass = engine.kit.pass(Job::diffuse, field.lattice);
        read_links(pass, engine, component);
        pass.read("base", field)
            .read("last", *last)
            .set("latest", recipe.stage(j).latest)
            .set("spread", recipe.stage(j).rate * number)
            .set("least_mass", std::min(2 * number, 0.125));
        last = &engine.spare_for(field, j % 2);
        pass.into(*last);
    }
    if (last != &field.sheet) std::swap(field.sheet, *last);
}

void diffuse_component(Engine& engine, int axis, double spread, const Scene::Diffusion& method) {
    Field& component = engine.fields.velocity.at(axis);
    if (engine.host.layout.stiff.velocity)
        engine.diffusion->velocity.at(axis).solve(engine, component, spread);
    else if (engine.host.layout.staged_viscosity)
        diffuse_in_stages(engine, component, spread, method, axis);
    else
        diffuse(engine, component, spread, method.sweeps);
}

} // namespace whorl::gpu
