#include "gpu/poisson/multigrid.h"

#include <algorithm>

namespace whorl::gpu {
namespace {

gl::Texture prolongation_table(PassFactory& passes, const CoarseLevel& coarse, const Grid& fine) {
    const int width = std::max(fine.columns, fine.rows);
    std::vector<float> fractions(std::size_t{2} * width);
    for (int x = 0; x < fine.columns; ++x) fractions[x] = coarse.prolongation_x(x / 2, x % 2);
    std::ranges::copy(coarse.prolongation_y, fractions.begin() + width);
    gl::Texture table = passes.table({width, 2}, GL_R32F);
    table.upload({fractions.data(), width, 2, width});
    return table;
}

} // namespace

/// The operations that `Multigrid::v_cycle` calls.
struct MultigridPasses::Cycle {
    MultigridPasses& owner;
    const FivePointSystem& finest;
    bool from_zero; ///< For the finest level. The others always start from zero.

    [[nodiscard]] Equation& host_equation(std::size_t level) const {
        return level == 0 ? owner.finest_ : owner.host_.levels()[level - 1].equation;
    }
    [[nodiscard]] FivePointSystem system(std::size_t level) const {
        if (level == 0) return finest;
        return owner.levels_[level - 1].system(host_equation(level).poisson.diagonal_shift());
    }
    void restrict_residual(std::size_t level) const {
        Level& coarse = owner.levels_[level];
        (level > 0 || from_zero
             ? owner.passes_.pass("restrict:FROM_ZERO", coarse.x.spec).read("b", system(level).b)
             : finest.pass(owner.passes_, "restrict", coarse.x.spec))
            .write(coarse.b);
    }
    void solve_by_aggregation(std::size_t level) const {
        download(system(level).b, host_equation(level).b);
        owner.host_.aggregation().correct(host_equation(level));
        upload(host_equation(level).x, system(level).x);
    }
    void clear(std::size_t level) const {
        owner.passes_.clear(system(level).x, system(level).spare);
    }
    void smooth(std::size_t level, const CoarseLevel* below = nullptr) const {
        const auto [count, omega] = owner.host_.smoothing(host_equation(level).poisson, below);
        relax(owner.passes_, system(level), {.count = count, .omega = omega});
    }
    void prolong_and_smooth(std::size_t level) const {
        const FivePointSystem fine = system(level);
        const Level& coarse = owner.levels_[level];
        const CoarseLevel& below = owner.host_.levels()[level];
        const bool adds = level == 0 && !from_zero;
        Pass prolong = owner.passes_.pass("prolong", fine.x.spec);
        prolong.read("weights", coarse.weights ? *coarse.weights : coarse.fractions)
            .set("beside_solids", below.beside_solids)
            .read("fine", adds ? fine.x : coarse.x)
            .read("coarse", coarse.x)
            .read("fractions", coarse.fractions)
            .set("adds", adds)
            .update(fine.x, fine.spare);
        smooth(level, &below);
    }
};

MultigridPasses::MultigridPasses(PassFactory& passes, Multigrid& host, Equation& finest)
    : passes_(passes), host_(host), finest_(finest) {
    Grid fine = finest.poisson.grid();
    for (const CoarseLevel& level : host.levels()) {
        const Poisson& poisson = level.equation.poisson;
        const Grid& grid = poisson.grid();
        levels_.push_back({passes.field(spec_of(poisson)), passes.field_target(grid),
                           passes.field_target(grid), weight_table(passes, poisson),
                           prolongation_table(passes, level, fine)});
        fine = grid;
    }
}

void MultigridPasses::update_weights(Patch patch) {
    for (std::size_t k = 0; k < levels_.size(); ++k) {
        patch = patch.coarsened();
        upload_weights(host_.levels()[k].equation.poisson, patch, *levels_[k].weights);
    }
}

void MultigridPasses::v_cycle(const FivePointSystem& system, bool from_zero) {
    Cycle operations{*this, system, from_zero};
    host_.v_cycle(operations);
}

} // namespace whorl::gpu
