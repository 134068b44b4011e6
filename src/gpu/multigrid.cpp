#include "gpu/multigrid.h"

#include <algorithm>

namespace whorl::gpu {
namespace {

gl::Texture reach_table(PassFactory& passes, const CoarseLevel& coarse, const Grid& fine) {
    const int width = std::max(fine.columns, fine.rows);
    std::vector<float> reaches(std::size_t{2} * width);
    for (int x = 0; x < fine.columns; ++x) reaches[x] = coarse.column_reach(x / 2, x % 2);
    std::ranges::copy(coarse.row_reach, reaches.begin() + width);
    gl::Texture table = passes.table({width, 2}, GL_R32F);
    table.upload({reaches.data(), width, 2, width});
    return table;
}

} // namespace

/// The operations that `Multigrid::v_cycle` calls.
struct MultigridPasses::Cycle {
    MultigridPasses& owner;
    const System& finest;
    bool from_zero; ///< Of the finest level. The others always start from zero.

    [[nodiscard]] Equation& host_equation(std::size_t level) const {
        return level == 0 ? owner.finest_ : owner.host_.levels()[level - 1].equation;
    }
    [[nodiscard]] System system(std::size_t level) const {
        if (level == 0) return finest;
        return owner.levels_[level - 1].system(host_equation(level).poisson.leak());
    }
    void restrict_residual(std::size_t level) const {
        Level& coarse = owner.levels_[level];
        (level > 0 || from_zero
             ? owner.passes_.pass(Job::restrict_rhs, coarse.x.lattice).read("b", system(level).b)
             : finest.pass(owner.passes_, Job::restrict_residual, coarse.x.lattice))
            .into(coarse.b);
    }
    void solve_by_aggregation(std::size_t level) const {
        download(system(level).b, host_equation(level).b);
        owner.host_.aggregation().correct(host_equation(level));
        upload(host_equation(level).x, system(level).x);
    }
    void clear(std::size_t level) const {
        const System own = system(level);
        owner.passes_.combine(own.x, own.spare, 0, own.b, 0);
    }
    void smooth(std::size_t level, const CoarseLevel* below = nullptr) const {
        const auto [count, share] = owner.host_.smoothing(host_equation(level).poisson, below);
        relax(owner.passes_, system(level), {.count = count, .share = share});
    }
    void prolong_and_smooth(std::size_t level) const {
        const System fine = system(level);
        const Level& coarse = owner.levels_[level];
        const CoarseLevel& below = owner.host_.levels()[level];
        const bool adds = level == 0 && !from_zero;
        Pass prolong = owner.passes_.pass(Job::prolong, fine.x.lattice);
        prolong.read("weights", coarse.weights ? *coarse.weights : coarse.reaches)
            .set("beside_solids", below.beside_solids)
            .read("fine", adds ? fine.x : coarse.x)
            .read("coarse", coarse.x)
            .read("reaches", coarse.reaches)
            .set("adds", adds)
            .over(fine.x, fine.spare);
        smooth(level, &below);
    }
};

MultigridPasses::MultigridPasses(PassFactory& passes, Multigrid& host, Equation& finest)
    : passes_(passes), host_(host), finest_(finest) {
    Grid fine = finest.poisson.grid();
    for (const CoarseLevel& level : host.levels()) {
        const Poisson& poisson = level.equation.poisson;
        const Grid& grid = poisson.grid();
        levels_.push_back({passes.field({grid, poisson.boundary()}), passes.sheet(grid),
                           passes.sheet(grid), weight_table(passes, poisson),
                           reach_table(passes, level, fine)});
        fine = grid;
    }
}

void MultigridPasses::reweigh(Patch patch) {
    for (std::size_t k = 0; k < levels_.size(); ++k) {
        patch = patch.halved();
        upload_weights(host_.levels()[k].equation.poisson, patch, *levels_[k].weights);
    }
}

void MultigridPasses::cycle(const System& system, bool from_zero) {
    Cycle operations{*this, system, from_zero};
    host_.v_cycle(operations);
}

} // namespace whorl::gpu
