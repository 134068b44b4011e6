#include "gpu/multigrid.h"

#include <algorithm>

namespace whorl::gpu {
namespace {

gl::Texture reach_table(Kit& kit, const cpu::CoarseLevel& coarse, const Grid& fine) {
    const int width = std::max(fine.columns, fine.rows);
    std::vector<float> reaches(std::size_t{2} * width);
    for (int x = 0; x < fine.columns; ++x) reaches[x] = coarse.column_reach(x / 2, x % 2);
    std::ranges::copy(coarse.row_reach, reaches.begin() + width);
    gl::Texture table = kit.table({width, 2}, GL_R32F);
    table.upload({reaches.data(), width, 2, width});
    return table;
}

} // namespace

Multigrid::Multigrid(Kit& kit, cpu::Multigrid& host, cpu::Equation& finest)
    : kit_(kit), host_(host), finest_(finest) {
    Grid fine = finest.poisson.grid();
    for (const cpu::CoarseLevel& level : host.levels()) {
        const cpu::Poisson& poisson = level.equation.poisson;
        const Grid& grid = poisson.grid();
        levels_.push_back({kit.field({grid, poisson.boundary()}), kit.sheet(grid), kit.sheet(grid),
                           weight_table(kit, poisson), reach_table(kit, level, fine)});
        fine = grid;
    }
}

void Multigrid::reweigh(Patch patch) {
    for (std::size_t k = 0; k < levels_.size(); ++k) {
        patch = patch.halved();
        upload_weights(host_.levels()[k].equation.poisson, patch, *levels_[k].weights);
    }
}

void Multigrid::cycle(const System& system, bool from_zero) {
    descend(system, finest_, 0, from_zero);
}

void Multigrid::descend(const System& system, cpu::Equation& equation, std::size_t depth,
                        bool from_zero) {
    cpu::CoarseLevel* const below = depth < host_.depth() ? &host_.levels()[depth] : nullptr;
    if (below) {
        Level& coarse = levels_[depth];
        (from_zero ? kit_.pass(Job::restrict_right_side, coarse.x.lattice).read("b", system.b)
                   : system.pass(kit_, Job::restrict_residual, coarse.x.lattice))
            .into(coarse.b);
        descend(coarse.system(below->equation.poisson.leak()), below->equation, depth + 1, true);
        Pass prolong = kit_.pass(Job::prolong, system.x.lattice);
        prolong.read("weights", coarse.weights ? *coarse.weights : coarse.reaches)
            .set("beside_solids", below->beside_solids)
            .read("fine", from_zero ? coarse.x : system.x)
            .read("coarse", coarse.x)
            .read("reaches", coarse.reaches)
            .set("adds", !from_zero)
            .over(system.x, system.spare);
    } else if (host_.ends_in_network()) {
        download(system.b, equation.b);
        host_.network().correct(equation);
        upload(equation.x, system.x);
    } else {
        kit_.combine(system.x, system.spare, 0, system.b, 0);
    }
    const auto [count, share] = host_.smoothing(equation.poisson, below);
    relax(kit_, system, {.count = count, .share = share});
}

} // namespace whorl::gpu
