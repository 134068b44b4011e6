// What the window's undo does to a timeline, and that a saved document still replays exactly.
#include "io/documents/document_file.h"
#include "io/scenes/scene_writer.h"
#include "support/faults.h"
#include "support/random_edits.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace whorl::test {
namespace {

Document through_a_file(const Document& document) {
    const ScratchFolder folder;
    io::write_document(folder.path / "a.whorl", document);
    return io::read_document(folder.path / "a.whorl");
}

/// Whether a saved copy of the timeline replays from time zero to the same bits, and goes on alike.
bool replays_exactly(const Timeline& timeline) {
    Timeline original = timeline.fork();
    Timeline again = replaying(through_a_file(original.document()).recording);
    for (Timeline* one : {&original, &again}) play_to_end(*one), one->step();
    return again.session().steps() == original.session().steps() &&
           again.session().hash() == original.session().hash();
}

/// A small jets scene with an automatic method, after five steps.
class UndoHistory : public testing::Test {
protected:
    UndoHistory() { run(timeline, 5); }

    void edit(std::initializer_list<Command> commands) {
        timeline.begin_edit("");
        for (const Command& command : commands) timeline.apply(command);
    }
    void rewind_to(int step) { timeline.seek(step / 60.0); }
    void run_into_solve(int iterations) {
        while (session.next_stage() != Stage::solve) timeline.advance(1);
        timeline.advance(iterations);
    }
    [[nodiscard]] std::string scene_text() const { return io::to_toml(session.scene()); }
    [[nodiscard]] std::vector<float> field(Quantity quantity) {
        return values_of(session.view(quantity));
    }

    const Stir stroke{{0.2, 0.2}, {0.8, 0.6}, 0.1, {}};
    Timeline timeline{start(scene_as_given("jets", {"grid.resolution=16", "ink.scale=1"})), eager};
    Session& session = timeline.session();
};

TEST_F(UndoHistory, UndoingASettingOrAnObjectKeepsTheFlowAndTheClock) {
    const std::vector<Command> commands{Set{"fluid.viscosity", 0.01},
                                        Set{"pressure.sweeps", 7},
                                        Set{"preset", "vivid"},
                                        Set{"preset", "auto"},
                                        Set{"time.step", 0.01},
                                        Set{"edges.left.kind", "inflow"},
                                        Put{Probe{}},
                                        Put{Probe{.at = {0.1, 0.1}}, 0},
                                        Put{Obstacle{.at = Vec2(0.3, 0.3)}},
                                        Put{Obstacle{.at = Vec2(0.7, 0.7)}},
                                        Remove{ObjectKind::obstacle, 0},
                                        Remove{ObjectKind::emitter, 0}};
    for (const Command& command : commands) {
        SCOPED_TRACE(&command - commands.data());
        const std::string before = scene_text();
        edit({command});
        const std::string after = scene_text();
        run(timeline, 2);
        const double time = session.time();
        const std::vector<float> ink = field(Quantity::red);
        timeline.apply(Undo{});
        EXPECT_EQ(scene_text(), before);
        EXPECT_EQ(session.time(), time);
        EXPECT_EQ(field(Quantity::red), ink);
        timeline.step();
        timeline.apply(Redo{});
        EXPECT_EQ(scene_text(), after);
        EXPECT_GT(session.time(), time);
    }
    EXPECT_TRUE(replays_exactly(timeline));
}

TEST_F(UndoHistory, UndoingAResolutionCarriesTheFlowBackToTheOldGrid) {
    edit({Set{"grid.resolution", 32}});
    run(timeline, 3);
    const double ink = session.readouts().ink;
    timeline.apply(Undo{});
    EXPECT_EQ(session.readouts().grid[1], 16);
    EXPECT_EQ(session.steps(), 8);
    EXPECT_NEAR(session.readouts().ink, ink, 0.02 * ink);
}

// Making a key automatic goes through `preset = "auto"`, which here would mean another layout.
TEST_F(UndoHistory, MakingAKeyAutomaticAgainLeavesTheVelocityAsItIs) {
    edit({Set{"preset", "classic"}, Put{Obstacle{}}});
    const std::string before = scene_text();
    edit({Set{"pressure.sweeps", 5}});
    timeline.step();
    const std::vector<float> u = field(Quantity::u);
    timeline.apply(Undo{});
    EXPECT_EQ(scene_text(), before);
    EXPECT_EQ(field(Quantity::u), u);
    EXPECT_TRUE(replays_exactly(timeline));
}

TEST_F(UndoHistory, UndoingWhatHasChangedTheFlowReturnsTheFlow) {
    edit({Put{Obstacle{}}});
    const std::uint64_t before = session.hash();
    for (const Command& command :
         {Command(stroke), Command(Move{0, {0.1, 0}}), Command(Pour{{.color = Color{}}}),
          Command(ClearInk{}), Command(Reset{}),
          Command(LoadScene{scene_of("empty", {"grid.resolution=8"})})}) {
        edit({Set{"fluid.fade", 1.0}, command});
        run(timeline, 2);
        timeline.apply(Undo{});
        EXPECT_EQ(session.steps(), 5) << command.index();
        EXPECT_EQ(session.hash(), before) << command.index();
    }
}

TEST_F(UndoHistory, AProgramsCheckpointGoesBackInTimeEvenForASetting) {
    timeline.apply(Checkpoint{}), timeline.apply(Set{"fluid.fade", 1.0});
    edit({Set{"fluid.viscosity", 0.01}});
    run(timeline, 2);
    EXPECT_EQ(session.undo_depth(), 2);
    timeline.apply(Undo{});
    EXPECT_EQ(session.steps(), 7);
    timeline.apply(Undo{});
    EXPECT_EQ(session.steps(), 5);
    EXPECT_EQ(session.redo_depth(), 2);
}

TEST_F(UndoHistory, AfterARewindToBeforeASettingUndoTakesItOutOfTheRecording) {
    edit({Set{"fluid.viscosity", 0.01}});
    run(timeline, 5);
    const std::uint64_t last = session.hash();
    rewind_to(2);
    timeline.apply(Undo{});
    EXPECT_EQ(session.steps(), 2);
    EXPECT_EQ(timeline.end().step, 5);
    EXPECT_EQ(timeline.history().size(), 0);
    timeline.step();
    timeline.apply(Redo{});
    EXPECT_EQ(session.steps(), 3);
    play_to_end(timeline);
    EXPECT_EQ(session.hash(), last);
}

TEST_F(UndoHistory, AfterARewindToAfterASettingUndoPutsItBackThere) {
    edit({Set{"fluid.viscosity", 0.01}});
    run(timeline, 5);
    rewind_to(7);
    timeline.apply(Undo{});
    EXPECT_EQ(session.scene().fluid.viscosity, 0);
    EXPECT_EQ(timeline.end().step, 7);
    EXPECT_TRUE(replays_exactly(timeline));
    timeline.apply(Redo{});
    EXPECT_EQ(timeline.end().step, 10);
}

TEST_F(UndoHistory, UndoingASettingThatDroppedTheFutureBringsThatBack) {
    edit({stroke});
    run(timeline, 5);
    const std::uint64_t last = session.hash();
    rewind_to(2);
    edit({Set{"fluid.viscosity", 0.01}});
    timeline.step();
    timeline.apply(Undo{});
    play_to_end(timeline);
    EXPECT_EQ(session.hash(), last);
}

TEST_F(UndoHistory, ASolveGoesOnThroughAnEditThatItDoesNotReadAndThroughUndoAndSaving) {
    Timeline untouched = timeline.fork();
    untouched.step();
    run_into_solve(4);
    edit({Set{"title", "Other"}});
    timeline.advance(3);
    EXPECT_EQ(session.readouts().iterations, 7);
    edit({stroke});
    timeline.apply(Undo{});
    EXPECT_EQ(session.readouts().iterations, 7);
    edit({Set{"show.rays", true}});
    EXPECT_TRUE(replays_exactly(timeline));

    Timeline opened(start("empty", {"grid.resolution=8"}));
    opened.resume(through_a_file(timeline.document()));
    EXPECT_EQ(opened.session().readouts().iterations, 7);
    for (Timeline* one : {&timeline, &opened}) {
        one->step();
        EXPECT_EQ(one->session().hash(), untouched.session().hash());
    }
}

// An earlier Whorl wrote such a pair: its edit restarted the solve, whose sweeps were then redone.
TEST_F(UndoHistory, ARecordingThatExpectsAnEditToRestartTheSolveStillReplays) {
    Recording recording = timeline.document().recording;
    recording.log.push({{5, 5.0 / 60, 2, 15}, Set{"title", ""}});
    recording.log.push({{5, 5.0 / 60, 0, 15}, Set{"about", ""}});
    recording.log.push({{5, 5.0 / 60, 0, 15}, Set{"about", ""}});
    recording.end = {7, 7.0 / 60};
    Timeline again = replaying(recording);
    play_to_end(again), run(timeline, 2);
    EXPECT_EQ(again.session().hash(), session.hash());
}

RC_GTEST_PROP(AnyHistory, OfEditsUndosAndRewindsReplaysExactly, ()) {
    Timeline timeline = pick_timeline();
    for (int i = 0; i < 16; ++i) {
        try {
            if (const int kind = pick(0, 5); kind < 2) {
                timeline.begin_edit("");
                timeline.apply(pick_setting());
            } else if (kind < 4) {
                timeline.apply(kind == 2 ? Command(Undo{}) : Redo{});
            }
            pick(0, 3) == 0 ? timeline.advance(2) : edit_at_random(timeline, 1);
        } catch (const InputError&) {
            continue; // The setting was for an obstacle that is not there.
        }
    }
    RC_ASSERT(replays_exactly(timeline));
}

} // namespace
} // namespace whorl::test
