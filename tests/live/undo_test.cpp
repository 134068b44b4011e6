#include "live/live_session.h"
#include "support/flows.h"

#include <gmock/gmock.h>

#include <atomic>

namespace whorl::test {
namespace {

class Undoing : public testing::Test {
protected:
    void settle() {
        live.paused = true;
        do live.update(0, {{Quantity::red, Quantity::centred_u}});
        while (!live.at_rest());
    }

    void edit(std::initializer_list<Command> commands) {
        for (const Command& command : commands) live.submit(command);
        live.end_edit();
        settle();
    }

    void step() { live.single_step(), settle(); }

    /// Returns enough of each side's state to distinguish all the edits below.
    [[nodiscard]] std::vector<double> state() const {
        std::vector<double> all;
        for (const Scene& scene : live.scenes()) {
            all.insert(all.end(), {scene.fluid.viscosity, 1.0 * scene.grid.resolution,
                                   static_cast<double>(scene.emitters.list.size())});
            for (const Obstacle& obstacle : scene.obstacles) all.push_back(obstacle.angle);
        }
        for (const live::Snapshot& side : live.snapshots().sides) {
            all.push_back(side.readouts.time);
            for (const Quantity quantity : {Quantity::red, Quantity::centred_u})
                for (const float value : values_of(side.view(quantity))) all.push_back(value);
        }
        return all;
    }

    [[nodiscard]] std::int64_t steps() const { return live.snapshot().readouts.step; }

    void expect_each_edit_to_be_undone_and_redone() {
        const std::vector<Command> commands{stroke,
                                            Set{"fluid.viscosity", 0.01},
                                            Set{"grid.resolution", 24},
                                            Put{Obstacle{.shape = Shape::box}},
                                            Move{0, {0.1, 0}, 30},
                                            Remove{ObjectKind::emitter, 0},
                                            ClearInk{},
                                            Reset{},
                                            LoadScene{scene_of("empty", {"grid.resolution=8"})}};
        for (const Command& command : commands) {
            step();
            const std::vector<double> before = state();
            edit({command});
            const std::vector<double> after = state();
            EXPECT_NE(after, before) << command.index();
            edit({Undo{}});
            EXPECT_EQ(state(), before) << command.index();
            edit({Redo{}});
            EXPECT_EQ(state(), after) << command.index();
        }
        for (std::size_t i = 0; i < commands.size(); ++i) edit({Undo{}});
        EXPECT_FALSE(live.next_edit(Direction::undo));
        EXPECT_EQ(steps(), 1);
        EXPECT_EQ(live.take_error(), "");
    }

    const Stir stroke{{0.2, 0.2}, {0.8, 0.6}, 0.1, {}};
    /// How many more times the solver is told that there is memory.
    std::shared_ptr<std::atomic<int>> grants = std::make_shared<std::atomic<int>>(1'000'000);
    live::LiveSession live{{scene_of("jets", {"grid.resolution=16", "ink.scale=1"}),
                            make_cpu_solver({1, [left = grants] {
                                                 return (*left)-- > 0 ? std::size_t{1} << 30 : 0;
                                             }})}};
};

TEST_F(Undoing, WithNoTimePassedEachKindOfEditIsUndoneAndRedoneExactly) {
    expect_each_edit_to_be_undone_and_redone();
}

TEST_F(Undoing, EachKindOfEditIsUndoneAndRedoneOnBothSidesOfAComparison) {
    live.split();
    expect_each_edit_to_be_undone_and_redone();
}

TEST_F(Undoing, WhileTimeRunsTheRestoredStateIsShownBeforeAnyStep) {
    const std::int64_t before = live.snapshot().readouts.step;
    edit({ClearInk{}});
    step();
    live.paused = false;
    live.submit(Undo{});
    for (const std::uint64_t serial = live.serial(); live.serial() == serial;) {
        live.update(0.05, {});
        live.paused = true;
    }
    EXPECT_EQ(live.snapshot().readouts.step, before);
}

TEST_F(Undoing, AllThatOneGestureSendsIsOneEdit) {
    for (const double viscosity : {0.1, 0.2, 0.3})
        live.submit(Set{"fluid.viscosity", viscosity}), step();
    edit({Undo{}});
    EXPECT_EQ(live.scene().fluid.viscosity, 0);
    EXPECT_FALSE(live.next_edit(Direction::undo));
    EXPECT_EQ(live.next_edit(Direction::redo), R"(the change of "fluid.viscosity")");
}

TEST_F(Undoing, ARefusedEditKeepsTheRedoAndAnAcceptedOneDiscardsIt) {
    edit({ClearInk{}, Undo{}});
    edit({Put{Obstacle{.radius = -1}}});
    EXPECT_THAT(live.take_error(), testing::HasSubstr("radius"));
    EXPECT_TRUE(live.next_edit(Direction::redo) && !live.next_edit(Direction::undo));
    edit({Reset{}});
    EXPECT_TRUE(!live.next_edit(Direction::redo) && live.next_edit(Direction::undo));
}

TEST_F(Undoing, EditsThatAreQueuedBehindAnUndoActOnWhatItLeaves) {
    edit({Put{Obstacle{.angle = 1}}, Put{Obstacle{.angle = 2}}});
    edit({Remove{ObjectKind::obstacle, 0}});
    edit({Undo{}, Move{0, {0, 0}, 10}, Move{0, {0, 0}, 20}, Move{1, {0, 0}, 5}});
    for (const Scene& scene : {live.scene(), live.finish().scene()}) {
        ASSERT_EQ(scene.obstacles.size(), 2);
        EXPECT_EQ(scene.obstacles[0].angle, 31);
        EXPECT_EQ(scene.obstacles[1].angle, 7);
    }
}

TEST_F(Undoing, AnEditThatOnlyTheUndoBeforeItAllowsCanBeUndoneToo) {
    edit({Put{Obstacle{}}});
    edit({Remove{ObjectKind::obstacle, 0}});
    edit({Undo{}, Move{0, {0, 0}, 10}});
    edit({Undo{}});
    ASSERT_EQ(live.scene().obstacles.size(), 1);
    EXPECT_EQ(live.scene().obstacles[0].angle, 0);
}

TEST_F(Undoing, TheSideThatIsKeptCanUndoPastTheSplit) {
    edit({Set{"fluid.viscosity", 0.5}});
    live.split();
    edit({Set{"fluid.viscosity", 0.7}});
    live.join();
    edit({Undo{}});
    EXPECT_EQ(live.scene().fluid.viscosity, 0.5);
    edit({Undo{}});
    EXPECT_EQ(live.scene().fluid.viscosity, 0);
}

TEST_F(Undoing, ASettingOfOneSideKeepsTheClockOfBothAndAStrokeTakesBothBack) {
    live.split();
    step();
    const std::vector<double> before = state();
    edit({stroke});
    edit({Set{"fluid.viscosity", 0.01}});
    step(), step();
    edit({Undo{}});
    for (const live::Side side : live.sides()) {
        EXPECT_EQ(live.snapshot(side).readouts.step, 3);
        EXPECT_EQ(live.scene(side).fluid.viscosity, 0);
    }
    edit({Undo{}});
    EXPECT_EQ(state(), before);
}

TEST_F(Undoing, TheEditsOfASideThatIsDroppedLeaveNothingToUndo) {
    edit({ClearInk{}});
    live.split();
    edit({Set{"fluid.viscosity", 0.7}});
    live.edit(live::Side::a);
    live.join(), settle();
    EXPECT_EQ(live.next_edit(Direction::undo), "Clear");
}

TEST_F(Undoing, ABlowUpOfOneSideTakesBothBack) {
    live.split();
    edit({Set{"fluid.viscosity", 10.0}, Set{"diffusion.scheme", "explicit"}});
    for (int i = 0; i < 100 && !live.blow_up(); ++i) step();
    ASSERT_TRUE(live.blow_up());
    edit({Undo{}});
    for (const live::Side side : live.sides()) EXPECT_EQ(live.snapshot(side).readouts.step, 0);
}

TEST_F(Undoing, AnUndoEndsABlowUp) {
    edit({Set{"fluid.viscosity", 10.0}, Set{"diffusion.scheme", "explicit"}});
    for (int i = 0; i < 100 && !live.blow_up(); ++i) step();
    ASSERT_TRUE(live.blow_up());
    edit({Undo{}});
    step();
    EXPECT_FALSE(live.blow_up());
    EXPECT_EQ(live.snapshot().readouts.step, 1);
}

TEST_F(Undoing, WithRoomForOneSidesCheckpointOnlyTheEditIsMadeAndTheSidesStayInStep) {
    live.split();
    edit({ClearInk{}});
    step();
    *grants = 1;
    edit({stroke});
    EXPECT_THAT(live.take_error(), testing::HasSubstr("memory"));
    *grants = 1000;
    const std::vector<double> stirred = state();
    edit({Undo{}});
    EXPECT_TRUE(live.comparing());
    EXPECT_EQ(state(), stirred);
}

} // namespace
} // namespace whorl::test
