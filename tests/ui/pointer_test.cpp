#include "support/flows.h"
#include "ui/input.h"
#include "ui/widgets/numbers.h"
#include "ui/workspace.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

TEST(Canvas, KeepsTheBoxsShapeAndPutsYUp) {
    const render::Canvas canvas({{0, 0}, {1000, 400}}, {2, 1});
    EXPECT_EQ(canvas.area().size, Vec2(800, 400));
    EXPECT_EQ(canvas.to_world({100, 400}), Vec2(0, 0));
    EXPECT_EQ(canvas.to_world({700, 100}), Vec2(1.5, 0.75));
}

TEST(Canvas, ThePixelUnderThePointerShowsThePointStirredOnHiDpi) {
    const render::Canvas canvas({{0, 0}, {600, 800}}, {1, 1});
    const Vec2 window(900, 800);
    const Vec2 pointer(150, 250);
    for (const double density : {1.0, 1.5, 2.0}) {
        const gl::Viewport area = render::viewport_of(canvas.area(), window, window * density);
        const Vec2 drawn = Vec2(area.corner) + canvas.to_world(pointer) * Vec2(area.size);
        EXPECT_EQ(drawn, Vec2(pointer.x, window.y - pointer.y) * density);
    }
}

TEST(Canvas, AZoomKeepsThePointUnderThePointerAndNeverLooksPastTheBox) {
    const render::Rect room{{10, 20}, {800, 400}};
    const Vec2 box(2, 1);
    const Vec2 pointer(210, 120);
    render::Canvas canvas(room, box);
    for (const double factor : {2.0, 3.0, 0.5, 100.0}) {
        canvas = {room, box, canvas.zoomed(factor, pointer)};
        EXPECT_LT(glm::distance(canvas.to_world(pointer), {0.5, 0.75}), 1e-12);
        EXPECT_LT(glm::distance(canvas.to_window({0.5, 0.75}), pointer), 1e-9);
    }
    EXPECT_EQ(canvas.scale(), 400 * render::Camera::max_magnification);
    canvas = {room, box, canvas.panned({-1e6, 1e6})};
    EXPECT_LT(
        glm::distance(canvas.visible().low, box * (1 - 1 / render::Camera::max_magnification)),
        1e-12);
    EXPECT_LT(glm::distance(canvas.visible().high, box), 1e-12);
}

TEST(Canvas, AMagnifiedBoxGrowsIntoTheRoom) {
    const render::Canvas canvas({{0, 0}, {800, 600}}, {4, 1}, {2});
    EXPECT_EQ(canvas.area().size, Vec2(800, 400));
    EXPECT_EQ(canvas.visible().low, Vec2(1, 0));
    EXPECT_EQ(canvas.visible().high, Vec2(3, 1));
}

TEST(StrokeBuilder, ThePointersSpeedDoesNotFollowTheFrameRate) {
    for (const int frames_per_report : {1, 2, 4}) {
        ui::StrokeBuilder stroke;
        stroke.begin({0, 0}, true);
        for (int report = 1; report <= 5; ++report) {
            const double frame = 0.02 / frames_per_report;
            for (int i = 1; i < frames_per_report; ++i)
                EXPECT_TRUE(stroke.take(frame, {}, 1).empty());
            stroke.move({0.03 * report, 0});
            const Stir stir = stroke.take(frame, {}, 1).at(0);
            EXPECT_NEAR(stir.from.x, 0.03 * (report - 1), 1e-12);
            EXPECT_NEAR((stir.to.x - stir.from.x) / stir.seconds, 1.5, 1e-9);
        }
    }
}

TEST(StrokeBuilder, AJumpCountsAsTheTopSpeed) {
    ui::StrokeBuilder stroke;
    stroke.begin({0, 0}, true);
    stroke.move({300, 400});
    EXPECT_NEAR(500 / stroke.take(0.001, {}, 2).at(0).seconds, 2 * ui::StrokeBuilder::max_speed,
                1e-9);
}

TEST(SliderScale, ReachesBothEndsAndRoundValues) {
    const SliderRange range{0, 0.05, 2e-5};
    EXPECT_EQ(ui::slider_value(range, 0, false), 0);
    EXPECT_EQ(ui::slider_value(range, 1, false), 0.05);
    EXPECT_EQ(ui::slider_value(range, ui::slider_fraction(range, 0.0012), false), 0.0012);
    EXPECT_EQ(ui::slider_value({0, 160}, 0.251, true), 40);
}

TEST(SliderScale, OneThatRunsBothWaysHasNegativeValuesAndANotchAtZero) {
    EXPECT_EQ(ui::slider_value({-3, 3}, 0, false), -3);
    EXPECT_EQ(ui::slider_value({-3, 3}, 0.449, false), -0.3);
    EXPECT_EQ(ui::slider_value({-180, 180}, 0.508, false), 0);
    EXPECT_EQ(ui::slider_value({-30, 30}, 0.701, false), 12);
}

/// A paused, empty box in a square room, with the panel on its right.
class Pointer : public testing::Test {
protected:
    /// Returns the readouts once the events have had their effect.
    Readouts after(const std::vector<gl::Event>& events, const ui::WidgetFocus& focus = {},
                   double side = 400, int pictures = 1) {
        workspace.live.paused = true;
        workspace.live.submit(Reset{});
        input.handle(events, 0.25, {{{0, 0}, {pictures * side, side}}, {1, 1}, {pictures, 1}},
                     focus);
        do workspace.update(0, {64, 64});
        while (!workspace.live.at_rest());
        return workspace.live.snapshot().readouts;
    }

    static std::vector<gl::Event> drag(Vec2 from, Vec2 to, int button = 0) {
        return {gl::PointerMoved{from}, gl::ButtonChanged{from, button, true}, gl::PointerMoved{to},
                gl::ButtonChanged{to, button, false}};
    }

    ui::Workspace workspace{start("empty", {"grid.resolution=64"}), {{"Empty", {}}}, 0};
    ui::Input input{workspace};
};

TEST_F(Pointer, AStrokeDoesTheSameInAWindowOfAnySize) {
    const Readouts small = after(drag({100, 200}, {300, 200}));
    const Readouts large = after(drag({300, 600}, {900, 600}), {}, 1200);
    EXPECT_GT(small.ink, 0);
    EXPECT_GT(small.energy, 0);
    EXPECT_EQ(large.ink, small.ink);
    EXPECT_EQ(large.energy, small.energy);
}

TEST_F(Pointer, AStrokeBelongsToThePictureItBeganIn) {
    workspace.tools.brush.palette.reset();
    EXPECT_GT(after(drag({100, 100}, {500, 300})).ink, 0);
    const std::vector<float> alone = values_of(workspace.live.snapshot().view(Quantity::red));
    for (const double left : {0, 400}) {
        after(drag({left + 100, 100}, {left + 500, 300}), {}, 400, 2);
        EXPECT_EQ(values_of(workspace.live.snapshot().view(Quantity::red)), alone);
    }
}

TEST_F(Pointer, NeitherThePanelNorAMenuNorACardPaints) {
    EXPECT_EQ(after(drag({100, 200}, {300, 200}), {.cards = {{{50, 150}, {100, 100}}}}).ink, 0);
    workspace.tools.brush.on_hover = true;
    EXPECT_EQ(after(drag({450, 200}, {100, 200})).ink, 0);
    EXPECT_EQ(after(drag({100, 200}, {300, 200}), {.menu_open = true}).ink, 0);
    workspace.panels.help_shown = true;
    EXPECT_EQ(after(drag({100, 200}, {300, 200})).ink, 0);
    EXPECT_FALSE(workspace.panels.help_shown);
}

TEST_F(Pointer, TheRightButtonAndTheSwitchStirWithoutInk) {
    const Readouts right = after(drag({100, 200}, {300, 200}, 1));
    workspace.tools.brush.inks = false;
    const Readouts left = after(drag({100, 200}, {300, 200}));
    EXPECT_EQ(right.ink + left.ink, 0);
    EXPECT_GT(right.energy * left.energy, 0);
}

TEST_F(Pointer, HoverStirsOnlyWhenAskedAndNotAcrossAnAbsence) {
    const std::vector<gl::Event> pass{gl::PointerMoved{{100, 100}}, gl::PointerMoved{{300, 100}},
                                      gl::PointerLeft{}};
    EXPECT_EQ(after(pass).energy, 0);
    workspace.tools.brush.on_hover = true;
    EXPECT_GT(after(pass).energy, 0);
    EXPECT_EQ(after({gl::PointerMoved{{100, 300}}}).energy, 0);
}

TEST_F(Pointer, AKeyWaitsUntilTheWidgetsHaveSeenTheClickBeforeIt) {
    std::vector<gl::Event> events = drag({450, 200}, {460, 200});
    events.emplace_back(gl::KeyPressed{'2', false, false});
    after(events);
    after({}, {.in_use = true});
    EXPECT_EQ(workspace.view.look.view, View::ink);
    after({});
    EXPECT_EQ(workspace.view.look.view, View::divergence);
}

TEST_F(Pointer, KeysAreIgnoredWhileTyping) {
    after({gl::KeyPressed{'2', false, false}}, {.typing = true});
    EXPECT_EQ(workspace.view.look.view, View::ink);
    after({gl::KeyPressed{'2', false, false}});
    EXPECT_EQ(workspace.view.look.view, View::divergence);
}

} // namespace
} // namespace whorl::test
