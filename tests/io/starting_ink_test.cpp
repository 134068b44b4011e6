#include "io/documents/document_file.h"
#include "scene/edit.h"
#include "support/faults.h"
#include "support/random_edits.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

TEST(StartingInk, RemovingItKeepsVelocityAndTemperatureAndIsSaved) {
    Timeline timeline(
        start("empty", {"grid.resolution=16", "start=[{color='#00f'}, {shape='noise', swirl=1}, "
                                              "{shape='circle', color='#f00', heat=1}]"}));
    timeline.apply(Pour{{.shape = Pattern::text, .text = {"O", io::render_text("O")}}});
    const auto field = [](Timeline& of, Quantity q) { return values_of(of.session().view(q)); };
    timeline.apply(Reset{});
    const std::vector<float> u = field(timeline, Quantity::u);
    const std::vector<float> heat = field(timeline, Quantity::temperature);
    ASSERT_GT(timeline.session().readouts().ink, 0.1);
    for (const Command& edit : removal_of_starting_ink(timeline.session().scene()))
        timeline.apply(edit);
    timeline.step();
    EXPECT_EQ(timeline.session().scene().starts.size(), 3U);
    EXPECT_TRUE(removal_of_starting_ink(timeline.session().scene()).empty());

    const ScratchFolder folder;
    io::write_document(folder.path / "a.whorl", timeline.document());
    const Document document = io::read_document(folder.path / "a.whorl");
    Timeline replayed = replaying(document.recording);
    play_to_end(replayed);
    Timeline reopened(start("empty", {"grid.resolution=8"}));
    reopened.resume(document);
    for (Timeline* one : {&timeline, &replayed, &reopened}) {
        one->apply(Reset{});
        EXPECT_EQ(one->session().readouts().ink, 0);
        EXPECT_EQ(field(*one, Quantity::u), u);
        EXPECT_EQ(field(*one, Quantity::temperature), heat);
    }
}

} // namespace
} // namespace whorl::test
