#include "gpu/relax.h"

namespace whorl::gpu {
namespace {

/// Of shaders/passes/fused_sweeps.glsl. With 8 passes, 56% of a tile is not overlap.
constexpr int tile_side = 64;
constexpr int most_fused = 8;

/// A wall's ghost is the cell itself, and an outflow's is minus that.
glm::vec4 edge_shares(const Lattice& lattice) {
    glm::vec4 shares;
    for (int side = 0; side < 4; ++side) {
        const AxisBoundary& axis = lattice.boundary[side / 2];
        const bool joins_another = axis.periodic && lattice.cells()[side / 2] > 1;
        shares[side] = joins_another ? 1 : axis.ends.at(side % 2).dirichlet ? 2 : 0;
    }
    return shares;
}

} // namespace

Pass System::pass(const PassFactory& passes, Job job, const Lattice& lattice) const {
    Pass pass = passes.pass(job, lattice, weights != nullptr);
    pass.read("x", x).read("b", b).set("near", near).set("leak", leak).set("source", source);
    if (weights) pass.read("weights", *weights);
    return pass;
}

void relax(const PassFactory& passes, const System& system, const Sweeps& sweeps) {
    const Lattice& lattice = system.x.lattice;
    const bool fused = passes.computes() && !lattice.is_ink;
    const int total = sweeps.count * (sweeps.red_black ? 2 : 1);
    int launches = fused ? (total + most_fused - 1) / most_fused : total;
    for (int done = 0; done < total; --launches) {
        const int count = (total - done) / launches;
        Pass pass = system.pass(passes, fused ? Job::fused_sweeps : Job::sweep, lattice);
        pass.set("exact", sweeps.exact).set("edge_shares", edge_shares(lattice));
        pass.set("color", sweeps.red_black ? done % 2 : -1);
        done += count;
        const float last_share = sweeps.even_out && done == total ? 0.5F : sweeps.share;
        if (fused)
            pass.set("passes", count)
                .set("share", sweeps.share)
                .set("last_share", last_share)
                .in_tiles(tile_side - 2 * count, system.x, system.spare);
        else
            pass.set("share", last_share).over(system.x, system.spare);
    }
}

std::optional<gl::Texture> weight_table(PassFactory& passes, const Poisson& poisson) {
    if (poisson.is_open()) return std::nullopt;
    gl::Texture table = passes.table(Lattice{poisson.grid()}.cells() + 2,
                                     poisson.leak() > 0 ? GL_RGBA32F : GL_RG32F);
    upload_weights(poisson, Patch::all_of(poisson.grid()), table);
    return table;
}

void upload_weights(const Poisson& poisson, Patch patch, const gl::Texture& table) {
    patch = Lattice{poisson.grid(), poisson.boundary()}.reach_of({patch.low, patch.high + 1});
    TexelBlock block(patch, glm::vec4(0));
    for (int y = patch.low.y; y < patch.high.y; ++y)
        for (int x = patch.low.x; x < patch.high.x; ++x) {
            const auto [mass, wall] = poisson.sink({x, y, 0});
            block[{x, y}] = {poisson.weight(0, x, y), poisson.weight(1, x, y), wall, mass};
        }
    block.upload(table);
}

} // namespace whorl::gpu
