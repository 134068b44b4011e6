#include "live/worker.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using live::Side;
using live::StepUnit;

/// Two copies of a flow that is already moving.
class Comparison : public testing::Test {
protected:
    Comparison() {
        go(5);
        sides.apply(live::Split{});
    }

    void set(Side side, const Set& setting) { sides.apply(live::SideCommand{setting, side}); }

    void go(int count, StepUnit unit = StepUnit::step) {
        for (int i = 0; i < count; ++i) EXPECT_FALSE(sides.advance(unit));
    }

    void stir_and_step() {
        for (int i = 0; i < 10; ++i) {
            const Vec2 from(0.2 + 0.05 * i, 0.5);
            sides.apply(live::SideCommand{Stir{from, from + Vec2(0.05, 0), 0.02, {}}, {}});
            go(1);
        }
    }

    double mean_square_difference() {
        live::Snapshots snapshots;
        snapshots.capture(sides, {{Quantity::red}, {999, 999}, true});
        return snapshots.difference ? snapshots.difference->mean_square(Quantity::red) : NAN;
    }

    Session& a() { return sides.session(Side::a); }
    Session& b() { return sides.session(Side::b); }

    live::Sides sides{start("jets", {"grid.resolution=24", "ink.scale=2"})};
};

TEST_F(Comparison, SidesWithEqualSettingsDoNotDiffer) {
    ASSERT_NE(&a(), &b());
    for (const char* preset : {"classic", "vivid"}) {
        for (const Side side : {Side::a, Side::b}) set(side, {"preset", preset});
        stir_and_step();
        EXPECT_EQ(a().hash(), b().hash());
        EXPECT_EQ(mean_square_difference(), 0);
    }
    EXPECT_EQ(b().steps(), 25);
}

TEST_F(Comparison, SidesWithOtherSettingsDifferAndEachIsWhatItWouldBeAlone) {
    Session alone = a().fork();
    set(Side::b, {"preset", "vivid"});
    set(Side::b, {"grid.resolution", 37});
    go(10);
    run(alone, 10);
    EXPECT_EQ(a().hash(), alone.hash());
    EXPECT_NE(a().hash(), b().hash());
    EXPECT_GT(mean_square_difference(), 1e-4);
}

TEST_F(Comparison, SidesWithOtherTimeStepsStayWithinHalfOfTheLongerOne) {
    for (const double step : {1.0 / 240, 0.007, 1.0 / 30, 0.05}) {
        sides.apply(live::SideCommand{Reset{}, {}});
        set(Side::b, {"time.step", step});
        for (int i = 0; i < 50; ++i) {
            go(1);
            EXPECT_LE(std::abs(a().time() - b().time()), 0.51 * std::max(step, 1.0 / 60));
        }
        EXPECT_EQ(std::max(a().steps(), b().steps()), 50);
    }
}

TEST_F(Comparison, InsideAStepTheSideThatIsAheadWaits) {
    set(Side::a, {"pressure.sweeps", 2});
    Session whole_a = a().fork();
    Session whole_b = b().fork();
    go(2 + 10, StepUnit::sweep); // Forces and advection come first.
    EXPECT_EQ(a().next_stage(), Stage::correct);
    EXPECT_EQ(b().readouts().iterations, 10);
    go(1, StepUnit::stage);
    EXPECT_EQ(a().next_stage(), Stage::correct);
    EXPECT_EQ(b().next_stage(), Stage::correct);
    go(1);
    whole_a.step();
    whole_b.step();
    EXPECT_EQ(a().hash(), whole_a.hash());
    EXPECT_EQ(b().hash(), whole_b.hash());
}

TEST_F(Comparison, ClearAndResetReachBothSidesAndKeepTheirSettings) {
    set(Side::b, {"pressure.sweeps", 3});
    sides.apply(live::SideCommand{ClearInk{}, {}});
    EXPECT_EQ(a().readouts().ink + b().readouts().ink, 0);
    go(3, StepUnit::sweep);
    sides.apply(live::SideCommand{Reset{}, {}});
    go(1);
    EXPECT_EQ(a().steps() * b().steps(), 1);
    EXPECT_EQ(a().readouts().iterations, 20);
    EXPECT_EQ(b().readouts().iterations, 3);
}

} // namespace
} // namespace whorl::test
