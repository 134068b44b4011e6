#include "io/documents/document_file.h"
#include "io/images/text_image.h"
#include "io/scenes/scene_writer.h"
#include "method/saved_state.h"
#include "scene/keys/options.h"
#include "support/faults.h"
#include "support/random_edits.h"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <cstdlib>

namespace whorl::test {
namespace {

constexpr const char* first_format = WHORL_SOURCE_DIR "/tests/fixtures/format-1.whorl";

Timeline resumed(const Document& document) {
    Timeline timeline(start("empty", {"grid.resolution=8"}));
    timeline.resume(document);
    return timeline;
}

Document saved_and_opened(const Document& document) {
    const ScratchFolder folder;
    io::write_document(folder.path / "a.whorl", document);
    return io::read_document(folder.path / "a.whorl");
}

/// A flow that blows up stays as it is then.
std::uint64_t hash_after(Timeline& timeline, int steps) {
    message_of<BlowUp>([&] { run(timeline, steps); });
    return timeline.session().hash();
}

class EachPreset : public testing::TestWithParam<Option> {};
INSTANTIATE_TEST_SUITE_P(Documents, EachPreset, testing::ValuesIn(presets),
                         [](const auto& one) { return std::string(one.param.word); });

// All but the default scene are on coarse grids, unless WHORL_FULL_SIZE is set: that takes minutes.
TEST_P(EachPreset, EachSceneGoesOnAfterOpeningAndAfterRewindingAsIfUnbroken) {
    constexpr int half = is_slow_build ? 20 : 100;
    constexpr int earlier = half * 3 / 4 + 2;
    for (const std::string& name : io::builtin_scene_names()) {
        Scene scene = scene_of(name, {"engine=cpu"});
        use_preset(scene,
                   static_cast<Preset>(std::ranges::find(presets, GetParam().word, &Option::word) -
                                       presets.begin()));
        const int coarser = scene.domain.depth ? 2 : 1;
        if (!std::getenv("WHORL_FULL_SIZE") && (name != "jets" || is_slow_build))
            scene.grid.resolution = 16 / coarser,
            scene.ink.scale = std::min(scene.ink.scale, 2 / coarser);
        Timeline unbroken(start(scene));
        const std::uint64_t hash = hash_after(unbroken, 2 * half);
        EXPECT_TRUE(unbroken.session().steps() == std::int64_t{2} * half ||
                    !scene.lesson.task.empty())
            << name;

        Timeline first(start(scene), {1 << 20, 0, 1e9});
        hash_after(first, half);
        Timeline second = resumed(saved_and_opened(first.document()));
        EXPECT_EQ(hash_after(second, half), hash) << name;
        EXPECT_EQ(second.session().time(), unbroken.session().time()) << name;
        EXPECT_EQ(second.session().readouts().ledger.added,
                  unbroken.session().readouts().ledger.added)
            << name;
        first.seek(earlier * scene.time.step);
        EXPECT_EQ(hash_after(first, 2 * half - earlier), hash) << name;
    }
}

RC_GTEST_PROP(Documents, WhateverIsDoneSurvives, ()) {
    Timeline timeline = pick_timeline();
    edit_at_random(timeline, 30);
    const Document opened = saved_and_opened(timeline.document());
    Timeline second = resumed(opened);
    RC_ASSERT(second.session().hash() == timeline.session().hash());
    RC_ASSERT(io::to_toml(second.session().scene()) == io::to_toml(timeline.session().scene()));
    Timeline again = replaying(opened.recording);
    play_to_end(again), play_to_end(timeline), play_to_end(second);
    RC_ASSERT(again.session().hash() == timeline.session().hash());
    RC_ASSERT(hash_after(second, 3) == hash_after(timeline, 3));
}

TEST(Documents, OneOfABlowUpOpensAndCanBeCured) {
    Timeline timeline(start(unstable_scene()));
    hash_after(timeline, 2000);
    Timeline opened = resumed(saved_and_opened(timeline.document()));
    ASSERT_TRUE(opened.session().blown_up());
    for (Timeline* one : {&timeline, &opened}) one->apply(Set{"preset", "vivid"});
    EXPECT_EQ(hash_after(opened, 3), hash_after(timeline, 3));
}

TEST(Documents, ValuesThatAreNotNumbersAreSavedAsZero) {
    SavedState saved(Discretization(Scene{}, {}), State(Discretization(Scene{}, {})));
    saved.state.velocity[0].row(3)[3] = NAN;
    saved.state.progress.remaining = HUGE_VAL;
    const SavedState back(Scene{}, saved.archive());
    EXPECT_EQ(back.state.velocity[0].row(3)[3], 0);
    EXPECT_EQ(back.state.progress.remaining, 0);
}

TEST(Documents, NumbersMayComeAndGoAndEndlessTextIsRefused) {
    io::Parts parts = io::read_parts(first_format);
    std::string& index = parts["index.toml"];
    index.replace(index.find("ledger_faded"), 6, "future");
    EXPECT_EQ(resumed(io::document_from(parts)).session().readouts().ledger.faded, 0);
    for (const char* name : {"index.toml", "scene.toml", "opening.toml", "edits.toml"}) {
        io::Parts swollen = parts;
        swollen[name].append(io::max_text_bytes + 1, ' ');
        EXPECT_THAT(message_of([&] { static_cast<void>(io::document_from(swollen)); }),
                    testing::HasSubstr("past the limit of 32 MB"));
    }
}

TEST(Documents, CarryTheirPicturesAndTheirLook) {
    const ScratchFolder folder;
    Timeline timeline(start("empty", {"grid.resolution=24"}));
    timeline.apply(
        Pour{{.shape = Pattern::picture, .picture = {"/one/a.png", io::render_text("O")}}});
    timeline.apply(
        Put{Obstacle{.shape = Shape::picture, .picture = {"two/a.png", io::render_text("T")}}});
    timeline.apply(Put{Obstacle{
        .shape = Shape::text, .at = Vec2(0.2, 0.8), .text = {"a.png", io::render_text("a.png")}}});
    timeline.apply(Backdrop{{"caf\xe9.png", io::render_text("B")}});
    timeline.apply(Stir{{0.1, 0.2}, {0.9, 0.7}, 0.5, {}});
    run(timeline, 5);
    Document document = timeline.document();
    document.look = {{"exposure", 1.5}};
    const Document opened = saved_and_opened(document);
    Timeline again = replaying(opened.recording);
    play_to_end(again);
    EXPECT_EQ(again.session().hash(), timeline.session().hash());
    EXPECT_EQ(opened.scene().show.background.image->rgba, io::render_text("B")->rgba);
    EXPECT_EQ(opened.look.at(0).value, Value(1.5));
}

TEST(Documents, UndoingADeletionLeavesEachOtherBodyItsForceAndReplaysExactly) {
    Timeline timeline(
        start("tunnel",
              {"grid.resolution=16", "obstacle=[{at=[0.6,0.5]}, {at=[1.4,0.5]}, {at=[2.2,0.4]}]"}));
    run(timeline, 2);
    timeline.begin_edit("the deletion");
    timeline.apply(Remove{ObjectKind::obstacle, 1});
    run(timeline, 2);
    const double drag = timeline.session().readouts().bodies.at(1).drag;
    ASSERT_NE(drag, 0);
    timeline.apply(Undo{});
    EXPECT_EQ(timeline.session().steps(), 4);
    EXPECT_EQ(timeline.session().readouts().bodies.at(1).drag, 0);
    EXPECT_EQ(timeline.session().readouts().bodies.at(2).drag, drag);
    run(timeline, 2);
    Timeline again = replaying(saved_and_opened(timeline.document()).recording);
    play_to_end(again);
    EXPECT_EQ(again.session().scene().obstacles.size(), 3);
    EXPECT_EQ(again.session().hash(), timeline.session().hash());
}

TEST(Documents, FormatOneOpensWhole) {
    const Document document = io::read_document(first_format);
    std::vector<std::size_t> kinds;
    for (const EditLog& log : document.recording.log.prefixes())
        kinds.push_back(log.back().edit.index());
    EXPECT_THAT(kinds, testing::IsSupersetOf({0, 1, 2, 3, 4, 5, 6, 7, 8}));
    EXPECT_EQ(document.scene().title, "Format 1");
    EXPECT_TRUE(document.scene().show.background.image);
    EXPECT_EQ(document.look.size(), 1);

    // The state and the recording tell the same story. They differ beside a body that moves, where
    // the method that made the state leaked and had too much drag.
    Timeline stored = resumed(document);
    Timeline again = replaying(document.recording);
    play_to_end(again);
    run(stored, 2), run(again, 2);
    EXPECT_EQ(stored.session().steps(), 14);
    for (const Quantity quantity : {Quantity::u, Quantity::red, Quantity::temperature})
        EXPECT_LT(relative_difference(values_of(stored.session().view(quantity)),
                                      values_of(again.session().view(quantity))),
                  0.1);
    const Readouts old = stored.session().readouts();
    const Readouts now = again.session().readouts();
    EXPECT_NEAR(old.ledger.added, now.ledger.added, 1e-3 * now.ledger.added);
    for (std::size_t k = 0; k < now.bodies.size(); ++k)
        EXPECT_LT(glm::distance(old.bodies.at(k).at, now.bodies[k].at), 1e-9);
    EXPECT_GT(stored.session().readouts().energy, 1e-3);
}

// It opens an edge at step 3, chooses "accurate" at step 6 and clears the ink at step 9.
TEST(Documents, TheEditsOfFormatOneKeepTheirMeaningAlsoWhenSavedAgain) {
    const Document old = io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/format-1-edits.whorl");
    for (const Document& document : {old, saved_and_opened(old)}) {
        Timeline stored = resumed(document);
        EXPECT_FALSE(stored.is_behind());
        Timeline again = replaying(document.recording);
        run(again, 5);
        EXPECT_EQ(again.session().scene().edges.left.kind, EdgeKind::inflow);
        EXPECT_EQ(again.session().readouts().preset, Preset::classic);
        EXPECT_EQ(again.session().scene().diffusion.sweeps, 20);
        play_to_end(again);
        for (Timeline* one : {&stored, &again}) {
            EXPECT_EQ(one->session().scene().advection.velocity, Advection::flux);
            EXPECT_EQ(one->session().readouts().ink, 0);
        }
    }
}

// It is the scene format-2.toml, whose edges are closed and whose measuring is ended at step 3.
TEST(Documents, FormatTwoOpensWithTheMethodsThatItRanWith) {
    const Document document = io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/format-2.whorl");
    EXPECT_EQ(resumed(document).session().readouts().preset, Preset::classic);
    Timeline again = replaying(document.recording);
    run(again, 2);
    EXPECT_EQ(again.session().scene().advection.velocity, Advection::upwind5);
    EXPECT_EQ(again.session().scene().advection.ink, Advection::semi_lagrangian);
    play_to_end(again);
    EXPECT_EQ(again.session().steps(), 6);
    EXPECT_EQ(again.session().readouts().preset, Preset::classic);
}

std::string refusal_of_file(const std::string& bytes) {
    const ScratchFolder folder;
    folder.write("a.whorl", bytes);
    const std::string message =
        message_of([&] { resumed(io::read_document(folder.path / "a.whorl")); });
    return message.substr(
        message.rfind("a.whorl: ") == std::string::npos ? 0 : message.rfind("a.whorl: "));
}

std::string first_format_bytes() {
    std::ifstream file(first_format, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
}

RC_GTEST_PROP(Documents, OneThatIsCutOffAnywhereSaysSo, ()) {
    const std::string whole = first_format_bytes();
    const int size = static_cast<int>(whole.size());
    const int kept = *rc::gen::element(pick(1, 30), pick(1, size), size - pick(1, 9));
    RC_ASSERT(refusal_of_file(whole.substr(0, kept)) == "a.whorl: it is cut off");
}

RC_GTEST_PROP(Documents, AFlippedBitIsFoundUnlessItChangesNothing, ()) {
    const ScratchFolder folder;
    std::string bytes = first_format_bytes();
    char& byte = bytes[pick(0, static_cast<int>(bytes.size()))];
    byte = static_cast<char>(byte ^ (1 << pick(0, 8)));
    folder.write("a.whorl", bytes);
    if (!refusal_of_file(bytes).starts_with("a.whorl: "))
        RC_ASSERT(io::read_parts(folder.path / "a.whorl") == io::read_parts(first_format));
}

TEST(Documents, EachRefusalNamesItsCause) {
    std::string newer = first_format_bytes();
    newer[8] = 8;
    EXPECT_EQ(refusal_of_file(newer),
              "a.whorl: its format is version 8, and this Whorl reads up to 7; use a newer Whorl");
    EXPECT_EQ(refusal_of_file(""), "a.whorl: it is empty");
    EXPECT_EQ(refusal_of_file("format = 1"), "a.whorl: it is not a Whorl document");
    EXPECT_THAT(refusal_of_file(first_format_bytes() + "x"), testing::HasSubstr("past its end"));
    // A zstd frame with one block that is not compressed.
    const std::string claim = "array/u 99999999999999\n";
    const std::string frame{
        0x28, '\xb5', 0x2f, '\xfd', 0, 0, static_cast<char>(claim.size() << 3 | 1), 0, 0};
    EXPECT_THAT(refusal_of_file(first_format_bytes().substr(0, 12) + frame + claim),
                testing::HasSubstr("past the limit of 512 MB"));
}

TEST(Documents, OneThatDisagreesWithItselfLeavesThePresentWorkUntouched) {
    Timeline timeline(start("jets", {"grid.resolution=16"}));
    run(timeline, 3);
    const std::uint64_t hash = timeline.session().hash();
    using Forgery = std::array<std::string, 4>; // A part, a text in it, its replacement, the cause.
    for (const auto& [part, from, to, cause] :
         {Forgery{"scene.toml", "resolution = 12", "resolution = 13", "the scene needs"},
          Forgery{"scene.toml", "resolution = 12", "resolution = 99999", "from 8 to 4096"},
          Forgery{"index.toml", "u = {columns = ", "u = {columns = 9", "claims"},
          Forgery{"index.toml", "\nstage = [0.0]", "\nstage = [77.0]", "cannot hold 77"},
          Forgery{"index.toml", "played = ", "played = 9", "played"},
          Forgery{"index.toml", "{picture = \"", "{picture = \"x", "is missing"},
          Forgery{"edits.toml", "do = \"stir", "do = \"shake", "edits.toml:"}}) {
        io::Parts parts = io::read_parts(first_format);
        parts[part].replace(parts[part].find(from), from.size(), to);
        EXPECT_THAT(message_of([&] { timeline.resume(io::document_from(parts)); }),
                    testing::HasSubstr(cause));
        EXPECT_EQ(timeline.session().hash(), hash);
        EXPECT_EQ(timeline.end().step, 3);
    }
}

TEST(Documents, OneIn3DGoesOnAndReplaysAsItsEditsDid) {
    Timeline original = edited_3d_timeline();
    const Document stored = io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/format-1-3d.whorl");
    Timeline opened = resumed(saved_and_opened(original.document()));
    Timeline old = resumed(stored);
    Timeline replayed = replaying(stored.recording);
    play_to_end(replayed);
    EXPECT_EQ(hash_after(opened, 4), hash_after(original, 4));
    run(old, 4), run(replayed, 4);
    for (const Quantity quantity :
         {Quantity::u, Quantity::w, Quantity::red, Quantity::temperature}) {
        const std::vector<float> expected = values_of(original.session().view(quantity));
        EXPECT_LT(largest_difference(values_of(replayed.session().view(quantity)), expected), 2e-3);
        // The stored flow differs beside the moving body, where its method overwrote the heat.
        if (quantity == Quantity::temperature) continue;
        EXPECT_LT(relative_difference(values_of(old.session().view(quantity)), expected), 0.1);
    }
    for (Timeline* other : {&old, &replayed})
        EXPECT_NEAR(other->session().readouts().bodies.at(0).z, 0.45, 1e-9);
}

} // namespace
} // namespace whorl::test
