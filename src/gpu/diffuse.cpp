#include "gpu/diffuse.h"

#include "cpu/diffuse.h"
#include "cpu/recipe.h"

#include <algorithm>
#include <utility>

namespace whorl::gpu {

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
    const int sweeps = cpu::sweeps_to_make(method.sweeps, spread, field.lattice.grid);
    const cpu::Recipe recipe = method.scheme == DiffusionScheme::implicit_euler
                                   ? cpu::Recipe::implicit(number, sweeps)
                                   : cpu::Recipe();
    gl::Target* last = &field.sheet;
    for (int j = 0; j < recipe.stages(); ++j) {
        Pass pass = engine.kit.pass(Job::diffuse, field.lattice);
        if (const auto& solids = engine.solids) {
            const gl::Texture& links =
                component ? solids->links.at(*component) : solids->scalar_links;
            pass.read("links", links)
                .read("surface", component ? solids->surfaces.at(*component) : links);
        }
        pass.read("base", field)
            .read("last", *last)
            .set("latest", recipe.stage(j).latest)
            .set("spread", recipe.stage(j).rate * number)
            .set("least_mass", std::min(2 * number, 0.125))
            .set("sticks", component.has_value());
        last = &engine.spare_for(field, j % 2);
        pass.into(*last);
    }
    if (last != &field.sheet) std::swap(field.sheet, *last);
}

} // namespace whorl::gpu
