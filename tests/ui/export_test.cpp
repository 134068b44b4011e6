#include "os/child_process.h"
#include "render/display_keys.h"
#include "render/export/flow_map.h"
#include "render/export/frames.h"
#include "session/timeline.h"
#include "support/faults.h"
#include "support/flows.h"
#include "ui/files/export_job.h"

#include "base/strings.h"

#include <gmock/gmock.h>

#include <csignal>
#include <numeric>
#include <thread>

namespace whorl::test {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;

TEST(ChildProcess, GetsItsArgumentsUnchangedAndItsOutputNeverBlocksTheParent) {
    os::ChildProcess echo(*os::find_program("printf"), {"%s|", "$HOME; *", "'a b'"});
    EXPECT_EQ(echo.wait(), 0);
    EXPECT_EQ(echo.take_output(), "$HOME; *|'a b'|");

    const std::string bytes(3 << 20, 'x');
    os::ChildProcess cat(*os::find_program("cat"), {});
    EXPECT_TRUE(cat.write(bytes));
    EXPECT_FALSE(cat.poll());
    EXPECT_EQ(cat.wait(), 0);
    EXPECT_EQ(cat.take_output().size(), bytes.size());
}

TEST(ChildProcess, ThatIsMissingOrGoneOrStoppedIsOnlyReported) {
    EXPECT_FALSE(os::find_program("no such program"));
    EXPECT_THROW(os::ChildProcess("/no/such/program", {}), std::system_error);
    os::ChildProcess gone(*os::find_program("false"), {});
    EXPECT_FALSE(gone.write(std::string(3 << 20, 'x')));
    EXPECT_EQ(gone.wait(), 1);
    os::ChildProcess sleeper(*os::find_program("sleep"), {"600"});
    sleeper.terminate();
    EXPECT_EQ(sleeper.wait(), 128 + SIGTERM);
}

TEST(Notices, WrapAtSpacesAndNeverInsideANumber) {
    const auto fits = [](std::string_view line) { return line.size() <= 7; };
    EXPECT_EQ(word_wrap("of 0.0003 or more\na b overlong c", fits),
              "of\n0.0003\nor more\na b\noverlong\nc");
}

TEST(DisplayKeys, SettingsRoundTripAndUnknownOnesAreIgnored) {
    const render::DisplaySettings look{
        .view = View::curl, .bloom = false, .vorticity_range = 7, .tracers = 12};
    std::vector<Set> settings = render::settings_of(look);
    settings.push_back({"sparkle", true});
    settings.push_back({"view", std::string("volume")});
    const render::DisplaySettings back = render::display_from(settings, {.exposure = 3});
    EXPECT_EQ(back.view, View::curl);
    EXPECT_FALSE(back.bloom);
    EXPECT_EQ(back.exposure, 1);
    EXPECT_EQ(back.vorticity_range, 7);
    EXPECT_EQ(back.tracers, 12);
}

TEST(CrossFade, MixesLightByItsAlphaAndDataAsNumbers) {
    const auto halfway = [](Pixel pixel, std::vector<std::uint8_t> a, std::vector<std::uint8_t> b) {
        Picture picture{1, 1, std::move(a), pixel};
        render::cross_fade(picture, {1, 1, std::move(b), pixel}, 0.5F);
        return picture.rgb;
    };
    // Half of white's light has the code 187.5.
    EXPECT_THAT(halfway(Pixel::srgb, {0, 255, 7}, {255, 255, 7}),
                ElementsAre(testing::AnyOf(187, 188), 255, 7));
    EXPECT_THAT(halfway(Pixel::srgb_alpha, {0, 0, 0, 0}, {255, 90, 0, 200}),
                ElementsAre(255, 90, 0, 100));
    EXPECT_THAT(halfway(Pixel::data16, {1, 0, 0, 0, 0, 2}, {2, 0, 0, 0, 0, 4}),
                ElementsAre(1, 128, 0, 0, 0, 3));

    Picture ramp{86, 1, std::vector<std::uint8_t>(258)};
    std::iota(ramp.rgb.begin(), ramp.rgb.end(), 0);
    Picture same = ramp;
    render::cross_fade(same, ramp, 0.3F);
    EXPECT_EQ(same.rgb, ramp.rgb);
}

TEST(ExportOptions, ReplayOnlyWhenThePresentStateIsNotEnough) {
    using enum ui::ExportOptions::Kind;
    using Shape = ui::ExportOptions::Shape;
    Timeline timeline(start("empty", {"grid.resolution=8", "time.step=0.5", "domain.size=[2, 1]"}));
    for (int i = 0; i < 6; ++i) timeline.step();
    const auto arguments = [&](const ui::ExportOptions& options) {
        return ui::export_arguments(options, timeline.document(), "/a.whorl", "/b");
    };
    EXPECT_THAT(arguments({.kind = picture}), IsSupersetOf({"--steps=0", "--size=1280x640"}));
    EXPECT_THAT(arguments({.kind = flow_map, .resolution = 512}),
                IsSupersetOf({"--replay", "--until=3", "--set=grid.resolution=512.0"}));
    EXPECT_THAT(arguments({.kind = flipbook, .long_side = 256, .shape = Shape::square}),
                testing::Contains("--size=256x256"));
    EXPECT_THAT(arguments({.kind = flipbook, .long_side = 256}),
                testing::Contains("--size=256x128"));
    EXPECT_THAT(arguments({.kind = video, .long_side = 1920, .shape = Shape::wide, .fills = true}),
                IsSupersetOf({"--size=1920x1080", "--fill"}));
    EXPECT_THAT(arguments({.kind = vdb, .fps = 30, .for_houdini = true}),
                IsSupersetOf({"run", "--fps=30", "--vdb-for=houdini"}));
    EXPECT_THAT(arguments({.kind = gif, .seconds = 2}), IsSupersetOf({"--replay", "--from=1"}));
    EXPECT_THAT(arguments({.kind = vtk, .ahead = true, .seconds = 2}),
                testing::AllOf(IsSupersetOf({"run", "--until=5"}),
                               testing::Not(testing::Contains("--replay"))));
}

class Exporting : public testing::Test {
protected:
    using Outcome = ui::ExportJob::Outcome;

    Exporting() {
        for (int i = 0; i < 20; ++i) timeline.step();
    }

    /// Polls until the job ends, or has done `fraction` of its work.
    static Outcome wait_for(ui::ExportJob& job, double fraction = 2) {
        for (;; std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
            if (const auto outcome = job.poll()) return *outcome;
            if (job.progress() >= fraction) return {Outcome::Kind::failed, "not over"};
        }
    }

    ScratchFolder folder;
    Timeline timeline{start("jets", {"grid.resolution=16"})};
};

TEST_F(Exporting, EachKindIsMadeByTheProgramUnderTheNameThatWasGiven) {
    using enum ui::ExportOptions::Kind;
    for (const auto& [kind, name, made] : {std::tuple{picture, "-a%d.png", "-a%d.png"},
                                           {video, "b%d.mp4", "b%d.mp4"},
                                           {gif, "c 'c'.gif", "c 'c'.gif"},
                                           {sequence, "d%d.png", "d%d/d%d-0020.png"},
                                           {flow_map, "e%03d.png", "e%03d.png"},
                                           {flipbook, "f%d.png", "f%d.png"},
                                           {vtk, "g.pvd", "g/g-000020.vti"}}) {
        ui::ExportJob job({.kind = kind, .long_side = 32, .resolution = 24, .cells = 2},
                          timeline.document(), folder.path / name, WHORL_PROGRAM);
        const Outcome outcome = wait_for(job);
        EXPECT_EQ(outcome.kind, Outcome::Kind::done) << outcome.text;
        EXPECT_NE(folder.read(made), "") << made;
    }
}

TEST_F(Exporting, ConfinementFollowsThePresetAndAWarningIsPassedOn) {
    const ui::ExportOptions options{
        .kind = ui::ExportOptions::Kind::picture, .long_side = 32, .preset = Preset::accurate};
    const Set last = options.settings(timeline.session().scene()).back();
    EXPECT_EQ(last.key, "fluid.vorticity");
    EXPECT_EQ(last.value, Value(0.0));
    timeline.apply(Set{"pressure.solver", "multigrid"});
    timeline.apply(Set{"pressure.tolerance", 1e-8});
    ui::ExportJob job({.kind = options.kind, .long_side = 32}, timeline.document(),
                      folder.path / "a.png", WHORL_PROGRAM);
    EXPECT_THAT(wait_for(job).text, testing::HasSubstr("Warning: A tolerance of 1e-08"));
}

TEST_F(Exporting, CancellingLeavesNoFileAndAFailureNamesItsCause) {
    ui::ExportJob job({.long_side = 32, .ahead = true, .seconds = 600}, timeline.document(),
                      folder.path / "a.mp4", WHORL_PROGRAM);
    EXPECT_EQ(wait_for(job, 1e-3).text, "not over");
    job.cancel();
    EXPECT_EQ(wait_for(job).kind, Outcome::Kind::cancelled);
    EXPECT_EQ(folder.count(), 0);

    ui::ExportJob vast({.resolution = 9999}, timeline.document(), folder.path / "a.mp4",
                       WHORL_PROGRAM);
    EXPECT_THAT(wait_for(vast).text, testing::HasSubstr("from 8 to 4096"));
}

} // namespace
} // namespace whorl::test
