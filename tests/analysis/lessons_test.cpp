// Each lesson is run as it opens and with its task done, and what its text claims is checked.
#include "scene/stability.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using enum Quantity;

Session as_opened(const std::string& lesson, int steps) {
    Session session = start(scene_as_given("lesson-" + lesson, {"ink.scale=1"}));
    run(session, steps);
    return session;
}

Session with_task_done(const std::string& lesson, int steps) {
    Session session = as_opened(lesson, 0);
    session.apply(Set{session.scene().lesson.key, session.scene().lesson.value});
    run(session, steps);
    return session;
}

/// The mean of `value(field, x, y)` over the cells in a rectangle, given in fractions of the
/// domain.
template <class Value>
double mean_in(FieldView field, Vec2 low, Vec2 high, const Value& value) {
    double sum = 0;
    int count = 0;
    for (int y = 0; y < field.rows; ++y) {
        for (int x = 0; x < field.columns; ++x) {
            const Vec2 at = (Vec2(x, y) + 0.5) / Vec2(field.columns, field.rows);
            if (at.x > low.x && at.x < high.x && at.y > low.y && at.y < high.y)
                sum += value(field, x, y), ++count;
        }
    }
    return sum / count;
}

double mean_in(FieldView field, Vec2 low = {0, 0}, Vec2 high = {1, 1}) {
    return mean_in(field, low, high, [](FieldView f, int x, int y) { return f(x, y); });
}

double mean_square(FieldView field) {
    return mean_in(field, {0, 0}, {1, 1},
                   [](FieldView f, int x, int y) { return f(x, y) * f(x, y); });
}

/// 0 for an even field, 1 for white noise and 2 for a checkerboard.
double roughness(FieldView field) {
    return mean_in(field, {0, 0}, {1, 1},
                   [](FieldView f, int x, int y) {
                       return std::pow(f(x, y) - f(std::max(x - 1, 0), y), 2) +
                              std::pow(f(x, y) - f(x, std::max(y - 1, 0)), 2);
                   }) /
           4 / mean_square(field);
}

TEST(Lesson, WithNoProjectionTheJetsStallIntoSourcesInSinks) {
    Session stalled = as_opened("projection", 120);
    EXPECT_LT(mean_in(stalled.view(red), {0.4, 0}, {1, 0.5}), 1e-3);
    EXPECT_GT(mean_in(with_task_done("projection", 120).view(red), {0.4, 0}, {1, 0.5}), 0.05);
    // Along the row of the first jet, the strongest source has the strongest sink just ahead of it.
    const auto row = stalled.view(divergence).row(39).first(64);
    const auto [sink, source] = std::minmax_element(row.begin(), row.end());
    EXPECT_GT(*source, 10);
    EXPECT_LT(*sink, -10);
    EXPECT_GT(sink - source, 0);
    EXPECT_LT(sink - source, 20);
}

TEST(Lesson, WithFewSweepsThePlumesSag) {
    Session few = as_opened("sweeps", 150);
    Session many = with_task_done("sweeps", 150);
    EXPECT_LT(mean_in(few.view(red), {0, 0.8}), mean_in(many.view(red), {0, 0.8}) / 10);
    EXPECT_LT(mean_in(few.view(red), {0.6, 0}), mean_in(many.view(red), {0.6, 0}) / 10);
}

TEST(Lesson, SweepsLeaveSmoothErrorAndMultigridRemovesIt) {
    Session swept = as_opened("multigrid", 90);
    EXPECT_GT(swept.readouts().residual, 0.1);
    const double left = roughness(swept.view(residual));
    while (swept.next_stage() != Stage::solve) swept.advance();
    EXPECT_LT(left, roughness(swept.view(residual)) / 10);
    const Readouts solved = with_task_done("multigrid", 90).readouts();
    EXPECT_LE(solved.residual, 1e-3);
    EXPECT_LE(solved.iterations, 5);
}

TEST(Lesson, ACollocatedGridKeepsFineDivergenceThatAStaggeredOneRemoves) {
    Session centred = as_opened("checkerboard", 120);
    EXPECT_LE(centred.readouts().residual, 1e-3);
    EXPECT_GT(centred.readouts().divergence, 0.2);
    EXPECT_GT(roughness(centred.view(divergence)), 0.5);
    EXPECT_LT(with_task_done("checkerboard", 120).readouts().divergence,
              centred.readouts().divergence / 100);
}

TEST(Lesson, ConfinementAddsVorticityAndEnergy) {
    Session plain = as_opened("confinement", 180);
    Session confined = with_task_done("confinement", 180);
    EXPECT_GT(mean_square(confined.view(curl)), 2 * mean_square(plain.view(curl)));
    EXPECT_GT(confined.readouts().energy, 1.2 * plain.readouts().energy);
}

TEST(Lesson, SemiLagrangianLosesInkAndConservativeDoesNot) {
    const auto relative_loss = [](Session session) {
        const Ledger ledger = session.readouts().ledger;
        return std::abs(ledger.numerical) / ledger.added;
    };
    EXPECT_GT(relative_loss(as_opened("leaking-ink", 240)), 0.03);
    EXPECT_LT(relative_loss(with_task_done("leaking-ink", 240)), 1e-5);
}

TEST(Lesson, ExplicitDiffusionBlowsUpWhereImplicitHolds) {
    Session session = as_opened("diffusion", 120);
    EXPECT_NEAR(viscosity_number(session.scene()), 1.1, 0.05);
    EXPECT_LT(session.readouts().max_speed, 2);
    EXPECT_THROW(with_task_done("diffusion", 120), BlowUp);
}

TEST(Lesson, ForwardAdvectionBlowsUpPastACflNumberOfOne) {
    // The text says that the emitters' CFL number, speed × dt / h, is nearly 3. Forward advection
    // is stable only up to 1, which the flow exceeds on this grid and not on one four times
    // coarser.
    Session opened = as_opened("advection", 120);
    const Scene& scene = opened.scene();
    const double cfl_per_speed = scene.time.step * scene.grid.resolution / scene.domain.size.y;
    const Vec2 emitted = scene.emitters.list.at(0).velocity.value_or(Vec2(0));
    EXPECT_NEAR(std::hypot(emitted.x, emitted.y) * cfl_per_speed, 2.75, 0.25);
    EXPECT_GT(opened.readouts().max_speed * cfl_per_speed, 1);
    EXPECT_LT(opened.readouts().max_speed * cfl_per_speed / 4, 1);
    EXPECT_THROW(with_task_done("advection", 120), BlowUp);
    Session coarse = with_task_done("advection", 0);
    coarse.apply(Set{"grid.resolution", 32});
    EXPECT_NO_THROW(run(coarse, 1200));
}

TEST(Lesson, BetweenWallsTheFluidComesBackAndBetweenPeriodicEdgesItDrifts) {
    EXPECT_NEAR(mean_in(as_opened("seamless", 180).view(centred_u)), 0, 1e-4);
    Session joined = with_task_done("seamless", 180);
    EXPECT_GT(mean_in(joined.view(centred_u)), 0.05);
    EXPECT_GT(mean_in(joined.view(blue), {0, 0.3}, {0.2, 0.7}), 0.05);
}

} // namespace
} // namespace whorl::test
