#include "gpu/poisson/relaxation.h"

namespace whorl::gpu {
namespace {

/// The tile of fused_sweeps.glsl. With 8 fused passes, 56% of it is outside the overlap.
constexpr int tile_side = 64;
constexpr int max_fused = 8;

/// How many times a face on each edge counts in the diagonal: 0 at a Neumann edge, whose ghost is
/// the cell itself, and 2 at a Dirichlet edge, whose ghost is its negative.
glm::vec4 edge_counts(const FieldSpec& spec) {
    glm::vec4 counts;
    for (int side = 0; side < 4; ++side) {
        const AxisBoundary& axis = spec.boundary[side / 2];
        const bool wraps = axis.periodic && spec.cells()[side / 2] > 1;
        counts[side] = wraps ? 1 : axis.ends.at(side % 2).dirichlet ? 2 : 0;
    }
    return counts;
}

} // namespace

Pass FivePointSystem::pass(const PassFactory& passes, std::string_view name,
                           std::optional<FieldSpec> result) const {
    Pass pass = passes.pass(name, result.value_or(x.spec), weights != nullptr);
    pass.read("x", x)
        .read("b", b)
        .set("face_weight", face_weight)
        .set("diagonal_shift", diagonal_shift)
        .set("rhs_scale", rhs_scale);
    if (weights) pass.read("weights", *weights);
    return pass;
}

void relax(const PassFactory& passes, const FivePointSystem& system, const Sweeps& sweeps) {
    const FieldSpec& spec = system.x.spec;
    const bool fused = passes.uses_compute() && !spec.is_rgb;
    const int total = sweeps.count * (sweeps.red_black ? 2 : 1);
    int launches = fused ? (total + max_fused - 1) / max_fused : total;
    for (int done = 0; done < total; --launches) {
        const int count = (total - done) / launches;
        Pass pass = system.pass(passes, fused ? "fused_sweeps" : "sweep");
        pass.set("uses_diagonal", sweeps.uses_diagonal).set("edge_counts", edge_counts(spec));
        pass.set("color", sweeps.red_black ? done % 2 : -1);
        done += count;
        const float last_omega = sweeps.halves_last && done == total ? 0.5F : sweeps.omega;
        if (fused)
            pass.set("passes", count)
                .set("omega", sweeps.omega)
                .set("last_omega", last_omega)
                .update_tiles(tile_side - 2 * count, system.x, system.spare);
        else
            pass.set("omega", last_omega).update(system.x, system.spare);
    }
}

std::optional<gl::Texture> weight_table(PassFactory& passes, const Poisson& poisson) {
    if (poisson.is_uniform()) return std::nullopt;
    gl::Texture table = passes.table(spec_of(poisson).cells() + 2,
                                     poisson.diagonal_shift() > 0 ? GL_RGBA32F : GL_RG32F);
    upload_weights(poisson, Patch::all_of(poisson.grid()), table);
    return table;
}

void upload_weights(const Poisson& poisson, Patch patch, const gl::Texture& table) {
    patch = spec_of(poisson).with_dependent_ghosts({patch.low, patch.high + 1});
    TexelBlock block(patch, glm::vec4(0));
    for (int y = patch.low.y; y < patch.high.y; ++y)
        for (int x = patch.low.x; x < patch.high.x; ++x) {
            const auto [mass, dirichlet] = poisson.diagonal_terms({x, y, 0});
            block[{x, y}] = {poisson.weight(0, x, y), poisson.weight(1, x, y), dirichlet, mass};
        }
    block.upload(table);
}

} // namespace whorl::gpu
