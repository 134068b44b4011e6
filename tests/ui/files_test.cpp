#include "geometry/image.h"
#include "io/documents/document_file.h"
#include "io/images/png.h"
#include "support/faults.h"
#include "support/flows.h"
#include "ui/actions.h"
#include "ui/canvas/overlays.h"
#include "ui/files/file_controller.h"
#include "ui/input.h"
#include "ui/workspace.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <thread>

namespace whorl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// A window with no display, paused on a small jets scene. Its clock runs only in `wait`.
struct Window {
    explicit Window(const std::filesystem::path& home)
        : files(workspace, home / "config", home / "state") {
        workspace.live.paused = true;
        wait(0);
    }

    static Scene jets() { return scene_of("jets", {"grid.resolution=16", "ink.scale=1"}); }

    /// Lets that many seconds pass in three parts, and waits for all work to finish after each.
    void wait(double seconds) {
        for (int part = 0; part < 3; ++part) {
            now += seconds / 3;
            do {
                std::this_thread::yield();
                workspace.update(0, {64, 64});
                files.update(now);
            } while (files.busy() || !workspace.live.at_rest() ||
                     (files.dialog.is_open() &&
                      (!files.dialog.browser() || files.dialog.browser()->busy())));
        }
    }

    void press(std::string_view action, int times = 1) {
        for (int i = 0; i < times; ++i) {
            ui::action_named(action).perform(workspace);
            workspace.live.end_edit();
            wait(0);
        }
    }

    void edit(Command command) {
        workspace.live.submit(std::move(command));
        workspace.live.end_edit();
        wait(0);
    }

    void stir() { edit(Stir{.from = {0.2, 0.5}, .to = {0.8, 0.6}, .brush = {}}); }

    void type(const std::string& name) {
        ASSERT_TRUE(files.dialog.browser());
        files.dialog.browser()->name = name;
        files.dialog.browser()->submit();
        wait(0);
    }

    void drop(const std::filesystem::path& path) {
        const std::vector<gl::Event> events{gl::FilesDropped{{path.string()}}};
        ui::Input(workspace).handle(events, 0, tiling_of(workspace.view, {{0, 0}, {800, 800}}, 1),
                                    {});
        wait(0);
    }

    /// Returns readouts that distinguish one flow from another.
    [[nodiscard]] auto state() const {
        const Readouts& readouts = workspace.live.snapshot().readouts;
        return std::tuple(readouts.step, readouts.ink, readouts.energy);
    }

    double now = 0;
    ui::Workspace workspace{
        Session(jets(), make_cpu_solver({1, [] { return std::size_t{64} << 20; }})),
        {{"Jets", jets(), "jets"}},
        0};
    ui::FileController files;
};

/// Sets an environment variable for as long as this object lives.
class Variable {
public:
    Variable(const char* name, const std::string& value) : name_(name) {
        if (const char* const before = std::getenv(name)) before_ = before;
        setenv(name, value.c_str(), 1);
    }
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;
    ~Variable() { before_ ? setenv(name_, before_->c_str(), 1) : unsetenv(name_); }

private:
    const char* name_;
    std::optional<std::string> before_;
};

/// The only programs on the path are those that a test puts there.
class Files : public testing::Test {
protected:
    void save_as(const std::string& name) {
        one.press("Save as");
        one.type(name);
    }

    /// Installs a fake system dialog that records its arguments, and then runs `script`.
    void install(const std::string& name, const std::string& script) const {
        folder.write(name, "#!/bin/sh\nprintf '%s\\n' \"$@\" > \"$HOME/asked\"\n" + script + '\n');
        permissions(folder.path / name, std::filesystem::perms::owner_all);
    }

    void open_scene(const std::string& text) {
        folder.write("a.toml", "grid.resolution = 16\n" + text);
        one.drop(folder.path / "a.toml");
    }

    ScratchFolder folder;
    Variable programs{"PATH", folder.path};
    Variable home{"HOME", folder.path};
    Window one{folder.path};
    ui::Workspace& workspace = one.workspace;
};

TEST_F(Files, ADocumentOpensToTheSameFlowAndLookUnderAnyName) {
    one.stir();
    one.press("Step", 3);
    one.press("Vorticity");
    workspace.view.look.vorticity_range = 7;
    EXPECT_EQ(workspace.documents.title(), "Jets* (paused) - Whorl");
    for (const std::string name : {"two words", "-rf", "100%s %n {0}", "it's \"é\" $(x)"}) {
        save_as(name);
        EXPECT_THAT(workspace.documents.title(), StartsWith(name + ".whorl - Jets"));
        Window other(folder.path);
        other.drop(folder.path / (name + ".whorl"));
        EXPECT_EQ(other.state(), one.state());
        EXPECT_EQ(other.workspace.view.look.view, View::curl);
        EXPECT_EQ(other.workspace.view.look.vorticity_range, 7);
        EXPECT_FALSE(other.workspace.documents.unsaved());
    }
}

TEST_F(Files, SaveAsksOnlyOnceUntilAnotherSceneIsChosen) {
    one.press("Save");
    one.type("a.WHORL");
    one.press("Step", 2);
    one.stir();
    EXPECT_THAT(workspace.documents.title(), StartsWith("a.WHORL* "));
    one.press("Save");
    EXPECT_FALSE(workspace.documents.unsaved());
    EXPECT_EQ(io::read_document(folder.path / "a.WHORL").now.step, 2);
    workspace.documents.choose_scene(0);
    one.press("Save");
    EXPECT_TRUE(one.files.dialog.is_open());
}

TEST_F(Files, ASaveHoldsNothingThatCameAfterIt) {
    save_as("a");
    for (const bool resets : {true, false}) {
        one.stir(), one.press("Step", 2);
        workspace.requests.file_action = ui::FileAction::save;
        one.files.update(one.now);
        resets ? workspace.live.submit(Reset{}) : workspace.documents.choose_scene(0);
        one.wait(0);
        EXPECT_EQ(io::read_document(folder.path / "a.whorl").now.step, 2);
        EXPECT_EQ(workspace.documents.unsaved(), resets);
    }
    EXPECT_EQ(workspace.documents.work_file(), "");
}

TEST_F(Files, UndoToEarlierWorkOnTheSameSceneSavesToItsOwnFile) {
    one.stir(), save_as("first");
    workspace.documents.choose_scene(0);
    workspace.live.end_edit();
    save_as("second");
    one.press("Undo");
    EXPECT_EQ(workspace.documents.work_file(), folder.path / "first.whorl");
    one.press("Redo");
    EXPECT_EQ(workspace.documents.work_file(), folder.path / "second.whorl");
}

TEST_F(Files, UndoAndRedoAcrossAnOpeningAutosaveOnlyUnsavedWorkAndOnlyOnce) {
    save_as("a");
    workspace.documents.choose_scene(0), one.wait(0), workspace.live.end_edit();
    one.stir();
    one.drop(folder.path / "a.whorl");
    for (int i = 0; i < 3; ++i) {
        one.press("Undo"), one.wait(10);
        EXPECT_TRUE(workspace.documents.unsaved());
        one.press("Redo"), one.wait(10);
        EXPECT_FALSE(workspace.documents.unsaved());
    }
    ASSERT_EQ(one.files.autosave.entries().size(), 1);
    EXPECT_EQ(one.files.autosave.entries()[0].name, "Jets");
}

TEST_F(Files, TwoQuickUndosPastAnOpeningLeaveSavedWorkUnsaved) {
    one.stir(), save_as("a");
    open_scene("");
    workspace.documents.undo(Direction::undo), workspace.documents.undo(Direction::undo);
    one.wait(0);
    EXPECT_EQ(workspace.documents.work_file(), folder.path / "a.whorl");
    EXPECT_TRUE(workspace.documents.unsaved());
}

TEST_F(Files, AResetAutosavesTheStrokesThatItWipes) {
    one.stir(), one.press("Step", 2);
    for (int i = 0; i < 6; ++i) one.press("Reset"), one.wait(10);
    ASSERT_EQ(one.files.autosave.entries().size(), 1);
    EXPECT_EQ(io::read_document(one.files.autosave.entries()[0].file()).now.step, 2);
}

TEST_F(Files, AReloadThatIsRefusedLeavesTheWorkUnsaved) {
    open_scene("");
    one.stir();
    const auto before = one.state();
    folder.write("a.toml", "grid.resolution = 4096");
    one.wait(1);
    EXPECT_THAT(workspace.notifications.log, ElementsAre(HasSubstr("a.toml")));
    EXPECT_EQ(one.state(), before);
    EXPECT_TRUE(workspace.documents.unsaved());
}

TEST_F(Files, WorkThatIsReplacedIsAutosavedWithItsLastEdit) {
    one.stir(), one.wait(10);
    workspace.live.submit(Set{"fluid.fade", 3.0});
    workspace.documents.choose_scene(0);
    one.wait(0);
    ASSERT_EQ(one.files.autosave.entries().size(), 1);
    EXPECT_EQ(io::read_document(one.files.autosave.entries()[0].file()).scene().fluid.fade, 3);
}

TEST_F(Files, RecoveredWorkDoesNotSaveOverANewerFile) {
    save_as("a"), one.stir();
    EXPECT_TRUE(one.files.close());
    const std::filesystem::path file = folder.path / "a.whorl";
    last_write_time(file, last_write_time(file) + std::chrono::hours(1));
    Window next(folder.path);
    next.press("Recover");
    EXPECT_EQ(next.state(), one.state());
    EXPECT_EQ(next.workspace.documents.work_file(), "");
}

TEST_F(Files, TheBuiltInDialogListsFoldersFirstAndAsksBeforeItReplaces) {
    for (const char* name : {"b.whorl", "A.TOML", "c.txt", ".d.whorl"}) folder.write(name, "mine");
    create_directory(folder.path / "z");
    one.press("Save");
    ui::FileBrowser& browser = *one.files.dialog.browser();
    std::vector<std::string> names;
    for (const ui::FileBrowser::Entry& entry : browser.entries()) names.push_back(entry.name);
    EXPECT_THAT(names, ElementsAre("z", "A.TOML", "b.whorl"));
    one.type("y/b");
    EXPECT_THAT(browser.error(), HasSubstr("no folder"));
    one.type("~/z/");
    EXPECT_EQ(browser.folder(), folder.path / "z");
    one.type("../b");
    EXPECT_EQ(browser.to_replace(), folder.path / "b.whorl");
    EXPECT_EQ(folder.read("b.whorl"), "mine");
    browser.confirm();
    one.wait(0);
    EXPECT_EQ(io::read_document(folder.path / "b.whorl").scene().grid.resolution, 16);
}

TEST_F(Files, TheSystemsDialogMayAnswerBeCancelledOrBeBroken) {
    install("kdialog", R"(printf '%s\n' "$HOME/k.whorl")");
    one.press("Save as");
    EXPECT_THAT(folder.read("asked"), HasSubstr("--getsavefilename\n"));
    EXPECT_EQ(workspace.documents.work_file(), folder.path / "k.whorl");

    const Variable desktop("XDG_CURRENT_DESKTOP", "GNOME");
    install("zenity", "exit 1");
    one.press("Save as");
    EXPECT_THAT(folder.read("asked"), HasSubstr("--filename=" + folder.path.string() + "/k.whorl"));
    EXPECT_FALSE(one.files.dialog.is_open());

    // The dialog has checked only "k", which does not exist, so Whorl must ask about "k.whorl".
    install("zenity", R"(printf '%s\n' "$HOME/k")");
    one.press("Save as");
    ASSERT_TRUE(one.files.dialog.browser());
    EXPECT_EQ(one.files.dialog.browser()->to_replace(), folder.path / "k.whorl");
    one.files.dialog.cancel();

    install("zenity", "exit 255");
    save_as("z");
    EXPECT_EQ(workspace.documents.work_file(), folder.path / "z.whorl");
}

TEST_F(Files, ABadFileIsNamedAndLeavesTheWorkUntouched) {
    one.stir();
    save_as("good");
    const std::string good = folder.read("good.whorl");
    std::string flipped = good;
    flipped[good.size() / 2] ^= 1;
    folder.write("cut.whorl", good.substr(0, good.size() / 2));
    folder.write("flipped.whorl", flipped);
    folder.write("typo.toml", "fluid.viscocity = 1");
    folder.write("lost.toml", "show.background = 'lost.png'");
    folder.write("vast.toml", "grid.resolution = 4096");
    create_directory(folder.path / "folder");
    one.press("Step");
    const auto before = std::pair(one.state(), workspace.documents.title());
    for (const char* name : {"cut.whorl", "flipped.whorl", "typo.toml", "lost.toml", "vast.toml",
                             "folder", "none.whorl"}) {
        one.drop(folder.path / name);
        EXPECT_TRUE(workspace.notifications.notice.is_error);
        EXPECT_THAT(workspace.notifications.notice.text, HasSubstr(name));
        EXPECT_EQ(std::pair(one.state(), workspace.documents.title()), before) << name;
    }
}

TEST_F(Files, AFailedSaveLeavesTheWorkOpenAndUnsaved) {
    create_directory(folder.path / "stick");
    save_as("stick/a");
    remove_all(folder.path / "stick");
    one.stir();
    const auto before = one.state();
    one.press("Save");
    EXPECT_THAT(workspace.notifications.log, ElementsAre(StartsWith("Not saved: ")));
    EXPECT_TRUE(workspace.documents.unsaved());
    EXPECT_EQ(one.state(), before);
}

TEST_F(Files, UndoTakesAnOpeningBackAndADroppedPictureIsHandedOn) {
    one.stir();
    const auto before = one.state();
    open_scene("title = 'Other'");
    EXPECT_EQ(workspace.documents.title(), "a.toml - Other (paused) - Whorl");
    one.press("Undo");
    EXPECT_EQ(one.state(), before);
    EXPECT_EQ(workspace.documents.title(), "Jets* (paused) - Whorl");
    io::write_png(folder.path / "no ending", {1, 1, {0, 0, 0}});
    one.drop(folder.path / "no ending");
    EXPECT_EQ(workspace.requests.picture, folder.path / "no ending");
}

TEST_F(Files, ASceneReloadsAfterARenameAndOneUndoTakesThatBack) {
    open_scene("fluid.fade = 1");
    one.press("Step", 2);
    folder.write("draft", "grid.resolution = 16\nfluid.fade = 2\ntitle = 'Two'");
    rename(folder.path / "draft", folder.path / "a.toml");
    one.wait(1);
    EXPECT_EQ(workspace.live.scene().fluid.fade, 2);
    EXPECT_EQ(workspace.live.snapshot().readouts.step, 0);
    one.press("Undo");
    one.wait(1);
    EXPECT_EQ(workspace.live.scene().fluid.fade, 1);
    EXPECT_EQ(workspace.documents.title(), "a.toml (paused) - Whorl");
    EXPECT_EQ(workspace.live.snapshot().readouts.step, 2);
}

TEST_F(Files, AKeyWithNoEffectIsPointedOutWhenASceneOpensAndReloads) {
    const std::string circle = "[[obstacle]]\nshape = 'circle'\nsize = [0.1, 0.1]";
    open_scene(circle);
    EXPECT_THAT(workspace.notifications.notice.text, HasSubstr("has no effect"));
    workspace.notifications.notice = {};
    folder.write("a.toml", "grid.resolution = 16\n\n" + circle);
    one.wait(1);
    EXPECT_THAT(workspace.notifications.notice.text,
                testing::AllOf(HasSubstr("a.toml:5"), HasSubstr("has no effect")));
}

TEST_F(Files, AnInvalidSceneIsReportedOnceAndItsPicturesAreWatchedToo) {
    open_scene("");
    one.press("Step", 2);
    folder.write("a.toml", "grid.resolution = 16\nshow.background = 'b.png'");
    one.wait(1), one.wait(1);
    EXPECT_THAT(workspace.notifications.log, ElementsAre(HasSubstr("b.png")));
    EXPECT_EQ(workspace.live.snapshot().readouts.step, 2);
    io::write_png(folder.path / "b.png", {1, 1, {0, 0, 0}});
    for (int i = 0; i < 1000 && !workspace.live.scene().show.background.image; ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds(10)), one.wait(1);
    io::write_png(folder.path / "b.png", {2, 1, {0, 0, 0, 9, 9, 9}});
    one.wait(1);
    ASSERT_TRUE(workspace.live.scene().show.background.image);
    EXPECT_EQ(workspace.live.scene().show.background.image->width, 2);
}

TEST_F(Files, ASavedSceneHasTheViewAndReloadsOnlyForSomeoneElsesChange) {
    for (const char* action : {"Pressure", "Tracers", "Streamlines", "Step"}) one.press(action);
    one.press("Save scene");
    one.type("mine");
    one.wait(1);
    EXPECT_EQ(workspace.live.snapshot().readouts.step, 1);
    const Scene saved = scene_of((folder.path / "mine.toml").string(), {});
    EXPECT_EQ(saved.view, View::pressure);
    EXPECT_EQ(saved.show.tracers, render::default_tracers);
    EXPECT_TRUE(saved.show.streamlines);
    folder.write("mine.toml", "grid.resolution = 12");
    one.wait(1);
    EXPECT_EQ(workspace.live.scene().grid.resolution, 12);
    EXPECT_EQ(workspace.documents.scenes.front().scene.grid.resolution, 16);
}

TEST_F(Files, OnlyUnsavedEditsAreCopied) {
    one.press("Step");
    one.press("Undo");
    one.wait(100);
    EXPECT_FALSE(exists(folder.path / "state"));
    one.stir();
    one.wait(2);
    EXPECT_FALSE(is_empty(folder.path / "state/unsaved"));
    save_as("a");
    EXPECT_TRUE(is_empty(folder.path / "state/unsaved"));
}

TEST_F(Files, EveryEditIsCopiedWithinTwoSecondsHoweverSoonItFollowsTheLast) {
    for (std::size_t edits = 1; edits <= 3; ++edits) {
        one.stir();
        one.wait(1.5);
        const std::filesystem::directory_iterator piece(folder.path / "state/unsaved");
        EXPECT_EQ(io::read_document(piece->path() / "work.whorl").recording.log.size(), edits);
    }
}

TEST_F(Files, ClosingFailsIfUnsavedWorkCannotBeKept) {
    folder.write("state", "This is no folder.");
    one.stir();
    EXPECT_FALSE(one.files.close());
    EXPECT_THAT(workspace.notifications.log, ElementsAre(StartsWith("No copy")));
}

TEST_F(Files, WorkIsOfferedOnlyAfterItsWindowHasDiedAndOnlyOneRecoversIt) {
    auto crashed = std::make_unique<Window>(folder.path);
    crashed->press("Step", 2);
    crashed->stir();
    crashed->wait(10);
    const auto lost = crashed->state();
    EXPECT_TRUE(Window(folder.path).files.autosave.entries().empty());
    crashed.reset();

    Window first(folder.path);
    Window second(folder.path);
    ASSERT_TRUE(first.files.autosave.offer());
    first.press("Recover");
    EXPECT_EQ(first.state(), lost);
    EXPECT_TRUE(first.workspace.documents.unsaved());
    EXPECT_FALSE(first.files.autosave.offer());
    second.press("Recover");
    EXPECT_THAT(second.workspace.notifications.notice.text, HasSubstr("another window"));
}

TEST_F(Files, ClosingKeepsTheVeryLastEditWithNoOfferAndOldEntriesGo) {
    for (int steps = 1; steps <= 6; ++steps) {
        Window brief(folder.path);
        brief.press("Step", steps);
        brief.workspace.live.submit(Set{"fluid.fade", 3.0});
        EXPECT_TRUE(brief.files.close());
    }
    Window next(folder.path);
    EXPECT_FALSE(next.files.autosave.offer());
    EXPECT_EQ(next.files.autosave.entries().size(), io::AutosaveStore::max_kept);
    std::int64_t latest = 0; // Two may have been written within one tick of the clock.
    for (const ui::AutosaveEntry& work : next.files.autosave.entries())
        latest = std::max(latest, io::read_document(work.file()).now.step);
    EXPECT_EQ(latest, 6);
    next.press("Recover");
    EXPECT_EQ(next.workspace.live.scene().fluid.fade, 3);
}

TEST_F(Files, ClosingFinishesASaveThatHasOnlyBeenAskedFor) {
    save_as("a");
    workspace.live.submit(Set{"fluid.fade", 3.0});
    workspace.requests.file_action = ui::FileAction::save;
    one.files.update(one.now);
    EXPECT_TRUE(one.files.close());
    EXPECT_EQ(io::read_document(folder.path / "a.whorl").scene().fluid.fade, 3);
    EXPECT_TRUE(Window(folder.path).files.autosave.entries().empty());
}

TEST_F(Files, PreferencesComeBackWithTheRecentFilesOfBothWindows) {
    Window other(folder.path);
    other.files.preferences.recent.note_use("/\xff\n\"odd\".whorl");
    other.files.preferences.recent.note_use("/é.whorl");
    other.wait(3);
    workspace.tools.brush = {.size = 50, .strength = 0.25, .palette = {}, .color = {0, 1, 0}};
    one.press("Larger panel");
    one.press("All controls");
    one.press("Panel");
    save_as("a");
    EXPECT_TRUE(one.files.close());
    const Window next(folder.path);
    EXPECT_DOUBLE_EQ(next.workspace.panels.scale, 1.1);
    EXPECT_FALSE(next.workspace.panels.panel_shown);
    EXPECT_TRUE(next.workspace.panels.all_controls);
    EXPECT_EQ(next.workspace.tools.brush.size, 50);
    EXPECT_EQ(next.workspace.tools.current_brush().strength, 0.25);
    EXPECT_EQ(next.workspace.tools.current_brush().color.red, 0);
    EXPECT_EQ(next.files.preferences.recent.folder, folder.path);
    EXPECT_THAT(next.files.preferences.recent.files,
                ElementsAre(folder.path / "a.whorl", "/é.whorl", testing::_));
}

TEST_F(Files, DamagedOrUnwritablePreferencesAreHarmless) {
    const std::string usual = ui::Preferences{}.text();
    for (const char* text : {"\xff[[", "panel = 3\nrecent = [1, 'a']\nfolder = 'b'",
                             "panel.size = nan\nbrush.palette = 99\nwindow.size = [-5, 1e99]"}) {
        folder.write("p.toml", text);
        ui::Preferences read;
        read.recent = io::read_preferences(folder.path / "p.toml", read.keys());
        EXPECT_EQ(read.text(), usual) << text;
    }
    Window blocked(folder.path / "p.toml");
    blocked.press("Larger panel");
    blocked.wait(3);
    EXPECT_TRUE(blocked.files.close());
    EXPECT_TRUE(blocked.workspace.notifications.log.empty());
}

/// Two steps a second, for three seconds, with a stroke and a probe after the first.
class Rewinding : public Files {
protected:
    Rewinding() {
        one.edit(Set{"time.step", 0.5});
        one.press("Step", 2);
        one.stir();
        one.edit(Put{Probe{}});
        one.press("Step", 4);
    }

    [[nodiscard]] std::size_t logged() const {
        return workspace.measurements.logs[0].entries().size();
    }
};

TEST_F(Rewinding, TheKeysJumpAndPlayingOnRepeatsTheEdits) {
    const auto end = one.state();
    one.press("Back 1 second");
    EXPECT_EQ(workspace.live.snapshot().readouts.time, 2);
    EXPECT_THAT(workspace.current_notice().text, HasSubstr("Rewound"));
    one.press("Go to the start");
    one.press("Forward 1 second");
    EXPECT_EQ(workspace.live.snapshot().readouts.time, 1);
    one.press("Step", 4);
    EXPECT_EQ(one.state(), end);
    EXPECT_FALSE(workspace.live.recording().behind);
}

TEST_F(Rewinding, TheMeasurementLogFollowsUntilAnEditDiscardsWhatLayAhead) {
    ASSERT_EQ(logged(), 7);
    one.press("Back 1 second");
    EXPECT_EQ(logged(), 5);
    EXPECT_EQ(workspace.measurements.logs[0].recent_totals(600).size(), 5);
    one.press("Go to the end");
    EXPECT_EQ(logged(), 7);
    EXPECT_EQ(workspace.measurements.logs[0].probe_series(0).size(), 5);
    one.press("Go to the start");
    one.stir();
    one.press("Go to the end");
    EXPECT_EQ(workspace.live.recording().end, 0);
    EXPECT_EQ(logged(), 1);
}

TEST_F(Rewinding, ASelectionDoesNotPassToAnotherObject) {
    one.edit(Put{Obstacle{.at = Vec2(0.2, 0.2)}});
    one.edit(Put{Obstacle{.at = Vec2(0.8, 0.8)}});
    one.press("Step", 4);
    one.edit(Remove{ObjectKind::obstacle, 0});
    one.press("Back 1 second");
    workspace.tools.choose_tool(ui::Tool::select);
    workspace.tools.press({{0.2, 0.2}, 0.01});
    workspace.tools.release();
    ASSERT_TRUE(workspace.tools.selected());
    one.press("Step", 3);
    EXPECT_EQ(workspace.live.scene().obstacles.size(), 1);
    EXPECT_FALSE(workspace.tools.selected());
}

} // namespace
} // namespace whorl::test
