#include "geometry/image.h"
#include "io/documents/document_file.h"
#include "io/images/png.h"
#include "support/faults.h"
#include "support/flows.h"
#include "ui/actions.h"
#include "ui/files/desk.h"
#include "ui/input.h"
#include "ui/overlays.h"
#include "ui/panes.h"

#include <gmock/gmock.h>

#include <cstdlib>
#include <thread>

namespace whorl::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

/// A window with no screen, paused on small jets. Its clock runs only when it is told to.
struct Sitting {
    explicit Sitting(const std::filesystem::path& home)
        : desk(bench, home / "config", home / "state") {
        bench.live.paused = true;
        wait(0);
    }

    static Scene jets() { return scene_of("jets", {"grid.resolution=16", "ink.scale=1"}); }

    /// Lets that many seconds pass, in three turns, and all work come to an end after each.
    void wait(double seconds) {
        for (int turn = 0; turn < 3; ++turn) {
            now += seconds / 3;
            do {
                std::this_thread::yield();
                bench.update(0, {64, 64});
                desk.update(now);
            } while (desk.busy() || !bench.live.at_rest() ||
                     (desk.dialog.is_open() &&
                      (!desk.dialog.browser() || desk.dialog.browser()->busy())));
        }
    }

    void press(std::string_view action, int times = 1) {
        for (int i = 0; i < times; ++i) {
            ui::action_named(action).perform(bench);
            bench.live.end_edit();
            wait(0);
        }
    }

    void edit(Command command) {
        bench.live.submit(std::move(command));
        bench.live.end_edit();
        wait(0);
    }

    void stir() { edit(Stir{.from = {0.2, 0.5}, .to = {0.8, 0.6}, .brush = {}}); }

    void type(const std::string& name) {
        ASSERT_TRUE(desk.dialog.browser());
        desk.dialog.browser()->name = name;
        desk.dialog.browser()->submit();
        wait(0);
    }

    void drop(const std::filesystem::path& path) {
        const std::vector<gl::Event> events{gl::FilesDropped{{path.string()}}};
        ui::Input().handle(events, 0, tiling_of(bench, {{0, 0}, {800, 800}}, 1), {}, bench);
        wait(0);
    }

    /// Tells one flow from another.
    [[nodiscard]] auto state() const {
        const Readouts& readouts = bench.live.snapshot().readouts;
        return std::tuple(readouts.step, readouts.ink, readouts.energy);
    }

    double now = 0;
    ui::Workbench bench{Session(jets(), make_cpu_solver({1, [] { return std::size_t{64} << 20; }})),
                        {{"Jets", jets(), "jets"}},
                        0};
    ui::Desk desk;
};

/// Sets a variable for as long as it lives.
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
class Keeping : public testing::Test {
protected:
    void save_as(const std::string& name) {
        one.press("Save as");
        one.type(name);
    }

    /// A dialog that notes its arguments, and then runs `script`.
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
    Sitting one{folder.path};
    ui::Workbench& bench = one.bench;
};

TEST_F(Keeping, ADocumentOpensToTheSameFlowAndLookUnderAnyName) {
    one.stir();
    one.press("Step", 3);
    one.press("Vorticity");
    bench.look.vorticity_range = 7;
    EXPECT_EQ(bench.title(), "Jets* (paused) - Whorl");
    for (const std::string name : {"two words", "-rf", "100%s %n {0}", "it's \"é\" $(x)"}) {
        save_as(name);
        EXPECT_THAT(bench.title(), StartsWith(name + ".whorl - Jets"));
        Sitting other(folder.path);
        other.drop(folder.path / (name + ".whorl"));
        EXPECT_EQ(other.state(), one.state());
        EXPECT_EQ(other.bench.look.view, View::curl);
        EXPECT_EQ(other.bench.look.vorticity_range, 7);
        EXPECT_FALSE(other.bench.unsaved());
    }
}

TEST_F(Keeping, SaveAsksOnlyOnceUntilAnotherSceneIsChosen) {
    one.press("Save");
    one.type("a.WHORL");
    one.press("Step", 2);
    one.stir();
    EXPECT_THAT(bench.title(), StartsWith("a.WHORL* "));
    one.press("Save");
    EXPECT_FALSE(bench.unsaved());
    EXPECT_EQ(io::read_document(folder.path / "a.WHORL").now.step, 2);
    bench.choose_scene(0);
    one.press("Save");
    EXPECT_TRUE(one.desk.dialog.is_open());
}

TEST_F(Keeping, ASaveHoldsNothingThatCameAfterIt) {
    save_as("a");
    for (const bool resets : {true, false}) {
        one.stir(), one.press("Step", 2);
        bench.requests.task = ui::FileTask::save;
        one.desk.update(one.now);
        resets ? bench.live.submit(Reset{}) : bench.choose_scene(0);
        one.wait(0);
        EXPECT_EQ(io::read_document(folder.path / "a.whorl").now.step, 2);
        EXPECT_EQ(bench.unsaved(), resets);
    }
    EXPECT_EQ(bench.work_file(), "");
}

TEST_F(Keeping, UndoToEarlierWorkOnTheSameSceneSavesToItsOwnFile) {
    one.stir(), save_as("first");
    bench.choose_scene(0);
    bench.live.end_edit();
    save_as("second");
    one.press("Undo");
    EXPECT_EQ(bench.work_file(), folder.path / "first.whorl");
    one.press("Redo");
    EXPECT_EQ(bench.work_file(), folder.path / "second.whorl");
}

TEST_F(Keeping, GoingToAndFroAcrossAnOpeningShelvesOnlyUnsavedWorkAndOnlyOnce) {
    save_as("a");
    bench.choose_scene(0), one.wait(0), bench.live.end_edit();
    one.stir();
    one.drop(folder.path / "a.whorl");
    for (int i = 0; i < 3; ++i) {
        one.press("Undo"), one.wait(10);
        EXPECT_TRUE(bench.unsaved());
        one.press("Redo"), one.wait(10);
        EXPECT_FALSE(bench.unsaved());
    }
    ASSERT_EQ(one.desk.autosave.left().size(), 1);
    EXPECT_EQ(one.desk.autosave.left()[0].name, "Jets");
}

TEST_F(Keeping, TwoQuickUndosPastAnOpeningLeaveSavedWorkUnsaved) {
    one.stir(), save_as("a");
    open_scene("");
    bench.travel(Undo{}), bench.travel(Undo{});
    one.wait(0);
    EXPECT_EQ(bench.work_file(), folder.path / "a.whorl");
    EXPECT_TRUE(bench.unsaved());
}

TEST_F(Keeping, AResetShelvesTheStrokesThatItWipes) {
    one.stir(), one.press("Step", 2);
    for (int i = 0; i < 6; ++i) one.press("Reset"), one.wait(10);
    ASSERT_EQ(one.desk.autosave.left().size(), 1);
    EXPECT_EQ(io::read_document(one.desk.autosave.left()[0].file()).now.step, 2);
}

TEST_F(Keeping, AReloadThatIsRefusedLeavesTheWorkUnsaved) {
    open_scene("");
    one.stir();
    const auto before = one.state();
    folder.write("a.toml", "grid.resolution = 4096");
    one.wait(1);
    EXPECT_THAT(bench.requests.complaints, ElementsAre(HasSubstr("a.toml")));
    EXPECT_EQ(one.state(), before);
    EXPECT_TRUE(bench.unsaved());
}

TEST_F(Keeping, WorkThatIsReplacedIsShelvedWithItsLastEdit) {
    one.stir(), one.wait(10);
    bench.live.submit(Set{"fluid.fade", 3.0});
    bench.choose_scene(0);
    one.wait(0);
    ASSERT_EQ(one.desk.autosave.left().size(), 1);
    EXPECT_EQ(io::read_document(one.desk.autosave.left()[0].file()).scene().fluid.fade, 3);
}

TEST_F(Keeping, WorkThatIsBroughtBackDoesNotSaveOverANewerFile) {
    save_as("a"), one.stir();
    EXPECT_TRUE(one.desk.close());
    const std::filesystem::path file = folder.path / "a.whorl";
    last_write_time(file, last_write_time(file) + std::chrono::hours(1));
    Sitting next(folder.path);
    next.press("Recover");
    EXPECT_EQ(next.state(), one.state());
    EXPECT_EQ(next.bench.work_file(), "");
}

TEST_F(Keeping, TheBuiltInDialogListsFoldersFirstAndAsksBeforeItReplaces) {
    for (const char* name : {"b.whorl", "A.TOML", "c.txt", ".d.whorl"}) folder.write(name, "mine");
    create_directory(folder.path / "z");
    one.press("Save");
    ui::Browser& browser = *one.desk.dialog.browser();
    std::vector<std::string> names;
    for (const ui::Browser::Entry& entry : browser.entries()) names.push_back(entry.name);
    EXPECT_THAT(names, ElementsAre("z", "A.TOML", "b.whorl"));
    one.type("y/b");
    EXPECT_THAT(browser.fault(), HasSubstr("no folder"));
    one.type("~/z/");
    EXPECT_EQ(browser.folder(), folder.path / "z");
    one.type("../b");
    EXPECT_EQ(browser.clash(), folder.path / "b.whorl");
    EXPECT_EQ(folder.read("b.whorl"), "mine");
    browser.confirm();
    one.wait(0);
    EXPECT_EQ(io::read_document(folder.path / "b.whorl").scene().grid.resolution, 16);
}

TEST_F(Keeping, TheSystemsDialogMayAnswerBeCancelledOrBeBroken) {
    install("kdialog", R"(printf '%s\n' "$HOME/k.whorl")");
    one.press("Save as");
    EXPECT_THAT(folder.read("asked"), HasSubstr("--getsavefilename\n"));
    EXPECT_EQ(bench.work_file(), folder.path / "k.whorl");

    const Variable desktop("XDG_CURRENT_DESKTOP", "GNOME");
    install("zenity", "exit 1");
    one.press("Save as");
    EXPECT_THAT(folder.read("asked"), HasSubstr("--filename=" + folder.path.string() + "/k.whorl"));
    EXPECT_FALSE(one.desk.dialog.is_open());

    // It has asked about "k", which is not there.
    install("zenity", R"(printf '%s\n' "$HOME/k")");
    one.press("Save as");
    ASSERT_TRUE(one.desk.dialog.browser());
    EXPECT_EQ(one.desk.dialog.browser()->clash(), folder.path / "k.whorl");
    one.desk.dialog.cancel();

    install("zenity", "exit 255");
    save_as("z");
    EXPECT_EQ(bench.work_file(), folder.path / "z.whorl");
}

TEST_F(Keeping, ABadFileIsNamedAndLeavesTheWorkUntouched) {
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
    const auto before = std::pair(one.state(), bench.title());
    for (const char* name : {"cut.whorl", "flipped.whorl", "typo.toml", "lost.toml", "vast.toml",
                             "folder", "none.whorl"}) {
        one.drop(folder.path / name);
        EXPECT_TRUE(bench.notice.is_fault);
        EXPECT_THAT(bench.notice.text, HasSubstr(name));
        EXPECT_EQ(std::pair(one.state(), bench.title()), before) << name;
    }
}

TEST_F(Keeping, AFailedSaveLeavesTheWorkOpenAndUnsaved) {
    create_directory(folder.path / "stick");
    save_as("stick/a");
    remove_all(folder.path / "stick");
    one.stir();
    const auto before = one.state();
    one.press("Save");
    EXPECT_THAT(bench.requests.complaints, ElementsAre(StartsWith("Not saved: ")));
    EXPECT_TRUE(bench.unsaved());
    EXPECT_EQ(one.state(), before);
}

TEST_F(Keeping, UndoTakesAnOpeningBackAndADroppedPictureIsHandedOn) {
    one.stir();
    const auto before = one.state();
    open_scene("title = 'Other'");
    EXPECT_EQ(bench.title(), "a.toml - Other (paused) - Whorl");
    one.press("Undo");
    EXPECT_EQ(one.state(), before);
    EXPECT_EQ(bench.title(), "Jets* (paused) - Whorl");
    io::write_png(folder.path / "no ending", {1, 1, {0, 0, 0}});
    one.drop(folder.path / "no ending");
    EXPECT_EQ(bench.requests.picture, folder.path / "no ending");
}

TEST_F(Keeping, ASceneReloadsAfterARenameAndOneUndoTakesThatBack) {
    open_scene("fluid.fade = 1");
    one.press("Step", 2);
    folder.write("draft", "grid.resolution = 16\nfluid.fade = 2\ntitle = 'Two'");
    rename(folder.path / "draft", folder.path / "a.toml");
    one.wait(1);
    EXPECT_EQ(bench.live.scene().fluid.fade, 2);
    EXPECT_EQ(bench.live.snapshot().readouts.step, 0);
    one.press("Undo");
    one.wait(1);
    EXPECT_EQ(bench.live.scene().fluid.fade, 1);
    EXPECT_EQ(bench.title(), "a.toml (paused) - Whorl");
    EXPECT_EQ(bench.live.snapshot().readouts.step, 2);
}

TEST_F(Keeping, AKeyWithNoEffectIsPointedOutWhenASceneOpensAndReloads) {
    const std::string circle = "[[obstacle]]\nshape = 'circle'\nsize = [0.1, 0.1]";
    open_scene(circle);
    EXPECT_THAT(bench.notice.text, HasSubstr("has no effect"));
    bench.notice = {};
    folder.write("a.toml", "grid.resolution = 16\n\n" + circle);
    one.wait(1);
    EXPECT_THAT(bench.notice.text,
                testing::AllOf(HasSubstr("a.toml:5"), HasSubstr("has no effect")));
}

TEST_F(Keeping, ABrokenSceneIsToldOfOnceAndItsPicturesAreWatchedToo) {
    open_scene("");
    one.press("Step", 2);
    folder.write("a.toml", "grid.resolution = 16\nshow.background = 'b.png'");
    one.wait(1), one.wait(1);
    EXPECT_THAT(bench.requests.complaints, ElementsAre(HasSubstr("b.png")));
    EXPECT_EQ(bench.live.snapshot().readouts.step, 2);
    io::write_png(folder.path / "b.png", {1, 1, {0, 0, 0}});
    for (int i = 0; i < 1000 && !bench.live.scene().show.background.image; ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds(10)), one.wait(1);
    io::write_png(folder.path / "b.png", {2, 1, {0, 0, 0, 9, 9, 9}});
    one.wait(1);
    ASSERT_TRUE(bench.live.scene().show.background.image);
    EXPECT_EQ(bench.live.scene().show.background.image->width, 2);
}

TEST_F(Keeping, ASavedSceneHasTheViewAndReloadsOnlyForSomeoneElsesChange) {
    for (const char* action : {"Pressure", "Tracers", "Streamlines", "Step"}) one.press(action);
    one.press("Save scene");
    one.type("mine");
    one.wait(1);
    EXPECT_EQ(bench.live.snapshot().readouts.step, 1);
    const Scene saved = scene_of((folder.path / "mine.toml").string(), {});
    EXPECT_EQ(saved.view, View::pressure);
    EXPECT_EQ(saved.show.tracers, render::default_tracers);
    EXPECT_TRUE(saved.show.streamlines);
    folder.write("mine.toml", "grid.resolution = 12");
    one.wait(1);
    EXPECT_EQ(bench.live.scene().grid.resolution, 12);
    EXPECT_EQ(bench.scenes.front().scene.grid.resolution, 16);
}

TEST_F(Keeping, OnlyUnsavedEditsAreCopied) {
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

TEST_F(Keeping, EveryEditIsCopiedWithinTwoSecondsHoweverSoonItFollowsTheLast) {
    for (std::size_t edits = 1; edits <= 3; ++edits) {
        one.stir();
        one.wait(1.5);
        const std::filesystem::directory_iterator piece(folder.path / "state/unsaved");
        EXPECT_EQ(io::read_document(piece->path() / "work.whorl").recording.log.size(), edits);
    }
}

TEST_F(Keeping, ClosingFailsIfUnsavedWorkCannotBeKept) {
    folder.write("state", "This is no folder.");
    one.stir();
    EXPECT_FALSE(one.desk.close());
    EXPECT_THAT(bench.requests.complaints, ElementsAre(StartsWith("No copy")));
}

TEST_F(Keeping, ACrashIsOfferedToOneWindowAndOnlyOnceItsOwnIsGone) {
    auto doomed = std::make_unique<Sitting>(folder.path);
    doomed->press("Step", 2);
    doomed->stir();
    doomed->wait(10);
    const auto lost = doomed->state();
    EXPECT_TRUE(Sitting(folder.path).desk.autosave.left().empty());
    doomed.reset();

    Sitting first(folder.path);
    Sitting second(folder.path);
    ASSERT_TRUE(first.desk.autosave.offer());
    first.press("Recover");
    EXPECT_EQ(first.state(), lost);
    EXPECT_TRUE(first.bench.unsaved());
    EXPECT_FALSE(first.desk.autosave.offer());
    second.press("Recover");
    EXPECT_THAT(second.bench.notice.text, HasSubstr("another window"));
}

TEST_F(Keeping, ClosingKeepsTheVeryLastEditWithNoOfferAndOldPiecesGo) {
    for (int steps = 1; steps <= 6; ++steps) {
        Sitting brief(folder.path);
        brief.press("Step", steps);
        brief.bench.live.submit(Set{"fluid.fade", 3.0});
        EXPECT_TRUE(brief.desk.close());
    }
    Sitting next(folder.path);
    EXPECT_FALSE(next.desk.autosave.offer());
    EXPECT_EQ(next.desk.autosave.left().size(), ui::Shelf::most_kept);
    std::int64_t latest = 0; // Two may have been written within one tick of the clock.
    for (const ui::LeftWork& work : next.desk.autosave.left())
        latest = std::max(latest, io::read_document(work.file()).now.step);
    EXPECT_EQ(latest, 6);
    next.press("Recover");
    EXPECT_EQ(next.bench.live.scene().fluid.fade, 3);
}

TEST_F(Keeping, ClosingFinishesASaveThatHasOnlyBeenAskedFor) {
    save_as("a");
    bench.live.submit(Set{"fluid.fade", 3.0});
    bench.requests.task = ui::FileTask::save;
    one.desk.update(one.now);
    EXPECT_TRUE(one.desk.close());
    EXPECT_EQ(io::read_document(folder.path / "a.whorl").scene().fluid.fade, 3);
    EXPECT_TRUE(Sitting(folder.path).desk.autosave.left().empty());
}

TEST_F(Keeping, PreferencesComeBackWithTheRecentFilesOfBothWindows) {
    Sitting other(folder.path);
    other.desk.preferences.note_use("/\xff\n\"odd\".whorl");
    other.desk.preferences.note_use("/é.whorl");
    other.wait(3);
    bench.paint = {.size = 50, .strength = 0.25, .palette = {}, .color = {0, 1, 0}};
    one.press("Larger panel");
    one.press("All controls");
    one.press("Panel");
    save_as("a");
    EXPECT_TRUE(one.desk.close());
    const Sitting next(folder.path);
    EXPECT_DOUBLE_EQ(next.bench.zoom, 1.1);
    EXPECT_FALSE(next.bench.panel_shown);
    EXPECT_TRUE(next.bench.all_controls);
    EXPECT_EQ(next.bench.paint.size, 50);
    EXPECT_EQ(next.bench.brush().strength, 0.25);
    EXPECT_EQ(next.bench.brush().color.red, 0);
    EXPECT_EQ(next.desk.preferences.folder, folder.path);
    EXPECT_THAT(next.desk.preferences.recent,
                ElementsAre(folder.path / "a.whorl", "/é.whorl", testing::_));
}

TEST_F(Keeping, DamagedOrUnwritablePreferencesAreHarmless) {
    const std::string usual = to_toml(ui::Preferences{});
    for (const char* text : {"\xff[[", "panel = 3\nrecent = [1, 'a']\nfolder = 'b'",
                             "panel.size = nan\nbrush.palette = 99\nwindow.size = [-5, 1e99]"}) {
        folder.write("p.toml", text);
        EXPECT_EQ(to_toml(ui::read_preferences(folder.path / "p.toml")), usual) << text;
    }
    Sitting blocked(folder.path / "p.toml");
    blocked.press("Larger panel");
    blocked.wait(3);
    EXPECT_TRUE(blocked.desk.close());
    EXPECT_TRUE(blocked.bench.requests.complaints.empty());
}

/// Two steps a second, for three seconds, with a stroke and a probe after the first.
class Rewinding : public Keeping {
protected:
    Rewinding() {
        one.edit(Set{"time.step", 0.5});
        one.press("Step", 2);
        one.stir();
        one.edit(Put{Probe{}});
        one.press("Step", 4);
    }

    [[nodiscard]] std::size_t logged() const {
        return bench.histories[0].logbook().entries().size();
    }
};

TEST_F(Rewinding, TheKeysJumpAndPlayingOnRepeatsTheEdits) {
    const auto end = one.state();
    one.press("Back a second");
    EXPECT_EQ(bench.live.snapshot().readouts.time, 2);
    EXPECT_THAT(notice_of(bench).text, HasSubstr("branches"));
    one.press("To the start");
    one.press("On a second");
    EXPECT_EQ(bench.live.snapshot().readouts.time, 1);
    one.press("Step", 4);
    EXPECT_EQ(one.state(), end);
    EXPECT_FALSE(bench.live.reel().behind);
}

TEST_F(Rewinding, HistoriesGoBackAndOnWithItUntilAnEditBranches) {
    ASSERT_EQ(logged(), 7);
    one.press("Back a second");
    EXPECT_EQ(logged(), 5);
    EXPECT_EQ(bench.histories[0].samples().size(), 5);
    one.press("To the end");
    EXPECT_EQ(logged(), 7);
    EXPECT_EQ(bench.histories[0].logbook().readings_of(0).size(), 5);
    one.press("To the start");
    one.stir();
    one.press("To the end");
    EXPECT_EQ(bench.live.reel().end, 0);
    EXPECT_EQ(logged(), 1);
}

TEST_F(Rewinding, ASelectionDoesNotPassToAnotherObject) {
    one.edit(Put{Obstacle{.at = Vec2(0.2, 0.2)}});
    one.edit(Put{Obstacle{.at = Vec2(0.8, 0.8)}});
    one.press("Step", 4);
    one.edit(Remove{ObjectKind::obstacle, 0});
    one.press("Back a second");
    bench.choose_tool(ui::Tool::select);
    bench.touch({{0.2, 0.2}, 0.01});
    bench.lift();
    ASSERT_TRUE(bench.selected());
    one.press("Step", 3);
    EXPECT_EQ(bench.live.scene().obstacles.size(), 1);
    EXPECT_FALSE(bench.selected());
}

} // namespace
} // namespace whorl::test
