#include "io/scenes/scene_reader.h"
#include "support/window_tools.h"
#include "ui/layout.h"
#include "ui/widgets/touch_text.h"

#include <glm/vector_relational.hpp>

#include <regex>

namespace whorl::test {
namespace {

using Phase = gl::Touched::Phase;
using Tip = gl::Touched::Tip;

class Fingers : public Tools {
protected:
    [[nodiscard]] gl::Touched at(int id, Phase phase, Vec2 world) const {
        return {on_screen(world), id, phase};
    }
    /// Moves fingers 1, 2 and so on at the same time, each from its first point to its second.
    void swipe(const std::vector<std::array<Vec2, 2>>& paths, Tip tip = Tip::finger,
               double pressure = 0.5) {
        std::array<std::vector<gl::Event>, 3> frames;
        int id = 0;
        for (const auto& [from, to] : paths) {
            frames[0].emplace_back(gl::Touched{on_screen(from), ++id, Phase::down, tip, pressure});
            frames[1].emplace_back(gl::Touched{on_screen(to), id, Phase::moved, tip, pressure});
            frames[2].emplace_back(gl::Touched{on_screen(to), id, Phase::up, tip, 0});
        }
        for (const auto& events : frames) frame(events);
        frame({});
    }
    [[nodiscard]] Vec3 color_at(Vec2 point) const {
        return {value(Quantity::red, point), value(Quantity::green, point),
                value(Quantity::blue, point)};
    }

    static constexpr std::array<Vec2, 2> low{{{0.2, 0.2}, {0.8, 0.2}}};
    static constexpr std::array<Vec2, 2> high{{{0.8, 0.8}, {0.2, 0.8}}};
};

TEST_F(Fingers, AFingerDoesWhatTheMouseDoes) {
    drag({low[0], low[1]});
    const Readouts mouse = now();
    key("Undo");
    swipe({low});
    EXPECT_GT(mouse.ink, 0);
    EXPECT_EQ(now().ink, mouse.ink);
}

TEST_F(Fingers, TwoFingersMakeTwoStrokesOfTwoColoursThatOneUndoTakesBack) {
    swipe({low, high});
    const Vec3 first = color_at({0.5, 0.2});
    const Vec3 second = color_at({0.5, 0.8});
    EXPECT_GT(std::min(glm::length(first), glm::length(second)), 1);
    EXPECT_LT(glm::dot(glm::normalize(first), glm::normalize(second)), 0.9);
    EXPECT_LT(glm::length(color_at({0.5, 0.5})), 1e-6);
    key("Undo");
    EXPECT_EQ(now().ink, 0);
}

TEST_F(Fingers, ATouchThatBeginsBesideTheCanvasOrIsCancelledLeavesNoInk) {
    frame({gl::Touched{{900, 400}, 1, Phase::down}, at(1, Phase::moved, {0.5, 0.5})});
    frame({at(2, Phase::down, {0.3, 0.3}), at(2, Phase::cancelled, {0.3, 0.3})});
    frame({at(2, Phase::moved, {0.6, 0.3}), at(1, Phase::up, {0.4, 0.4})});
    EXPECT_EQ(now().ink, 0);
}

TEST_F(Fingers, APensPressureWidensItsStrokeAndItsOtherEndErases) {
    swipe({low}, Tip::pen, 0.5);
    const double medium = now().ink;
    key("Undo");
    swipe({low}, Tip::pen, 1);
    EXPECT_GT(now().ink, 1.5 * medium);
    swipe({low}, Tip::eraser, 1);
    EXPECT_LT(glm::length(color_at({0.5, 0.2})), 0.01);
}

TEST_F(Fingers, TheHandThatHoldsAPenDoesNotPaint) {
    frame({gl::Touched{on_screen({0.2, 0.2}), 1, Phase::down, Tip::pen}});
    frame({at(2, Phase::down, high[0]), at(2, Phase::moved, high[1]), at(2, Phase::up, high[1])});
    EXPECT_EQ(now().ink, 0);
}

TEST_F(Fingers, OneFingerDrawsAnObstacleAndTwoZoomAboutTheirMiddleInstead) {
    workspace.tools.choose_tool(ui::Tool::obstacle);
    workspace.tools.choose_shape(ui::ObstacleShape::circle);
    swipe({{{{0.5, 0.5}, {0.6, 0.5}}}});
    ASSERT_EQ(obstacles().size(), 1U);
    EXPECT_NEAR(obstacles().front().radius, 0.1, 1e-3);

    workspace.tools.choose_tool(ui::Tool::emitter);
    const Vec2 middle = on_screen({0.4, 0.3});
    swipe({{{{0.35, 0.3}, {0.3, 0.3}}}, {{{0.45, 0.3}, {0.5, 0.3}}}});
    EXPECT_TRUE(scene().emitters.list.empty());
    EXPECT_NEAR(workspace.view.camera.magnification, 2, 1e-9);
    EXPECT_LT(glm::distance(on_screen({0.4, 0.3}), middle), 1e-6);
}

TEST_F(Fingers, In3DTwoFingersOrbitAndZoomWithoutStirring) {
    workspace.live.open(start("empty", {"grid.resolution=16", "domain.size=[1, 1, 1]"}).scene(), 0);
    frame({});
    const render::Orbit before = workspace.view.look.orbit;
    frame({gl::Touched{{380, 400}, 1, Phase::down}, gl::Touched{{420, 400}, 2, Phase::down}});
    frame({gl::Touched{{470, 400}, 2, Phase::up}});
    frame({gl::Touched{{380, 400}, 1, Phase::up}});
    EXPECT_NEAR(workspace.view.look.orbit.zoom, before.zoom * 90 / 40, 1e-9);
    EXPECT_LT(workspace.view.look.orbit.turn, before.turn);
    EXPECT_EQ(now().ink, 0);
}

TEST_F(Fingers, NoHintAsksForAKeyOrAMouse) {
    const std::regex mouse_or_key(
        R"([Cc]lick\b|right button|Ctrl|Shift|Space |Tab |\bF\d|[Pp]ress [A-Z]\b)");
    std::vector<std::string> hints;
    for (const ui::ActionGroup& group : ui::action_groups())
        for (const ui::Action& action : group.actions) hints.emplace_back(action.help);
    ui::ToolOptions& options = workspace.tools.options;
    for (std::size_t i = 0; i < ui::tool_names.size() * ui::shape_names.size() * 2; ++i) {
        options.cools = options.pulls = options.drops_light = i % 2 == 1;
        options.tool = static_cast<ui::Tool>(i % ui::tool_names.size());
        options.shape = static_cast<ui::ObstacleShape>(i % ui::shape_names.size());
        hints.emplace_back(workspace.tools.hint());
    }
    for (const std::string& name : io::builtin_scene_names()) {
        const Scene one = io::read_scene(io::fetch_scene(name)).scene;
        hints.push_back(one.about + ' ' + one.lesson.task);
    }
    for (const std::string& hint : hints)
        EXPECT_FALSE(std::regex_search(ui::in_touch_words(hint), mouse_or_key)) << hint;
}

TEST(Layout, ItsPartsTileAWindowOfAnySize) {
    for (const Vec2 size : {Vec2(360, 640), {844, 390}, {820, 1180}, {3840, 2160}, {60, 500}})
        for (const bool compact : {false, true})
            for (const auto drawer :
                 {ui::Drawer::closed, ui::Drawer::tools, ui::Drawer::controls}) {
                const ui::Layout layout =
                    ui::lay_out(size, 1, {.compact = compact, .drawer = drawer});
                const std::array parts{layout.canvas, layout.timeline, layout.tools, layout.panel,
                                       layout.dock};
                for (Vec2 point(0.5); point.y < size.y; point.y += 13)
                    for (point.x = 0.5; point.x < size.x; point.x += 29)
                        ASSERT_EQ(std::ranges::count_if(
                                      parts, [&](const auto& one) { return one.contains(point); }),
                                  1);
            }
}

TEST(SceneFitter, AReshapedSceneKeepsItsCellsAndFillsAnUprightPhone) {
    for (const char* name : {"jets", "ambient"}) {
        const Scene before = io::read_scene(io::fetch_scene(name)).scene;
        const Scene after = ui::fitted_to(Vec2(390, 788), name, before);
        const Grid grid = velocity_grid(after);
        const Grid old = velocity_grid(before);
        EXPECT_NEAR(grid.size().x / grid.size().y, 390.0 / 788, 0.005);
        EXPECT_NEAR(grid.h, old.h, 1e-12);
        EXPECT_NEAR(1.0 * grid.columns * grid.rows / (old.columns * old.rows), 1, 0.03);
        for (const Emitter& emitter : after.emitters.list)
            EXPECT_TRUE(all(lessThan(emitter.at, after.domain.size)));
    }
}

TEST(SceneFitter, TurningTheScreenReshapesTheSceneUnlessItHasBeenEdited) {
    const Scene jets = io::read_scene(io::fetch_scene("jets")).scene;
    ui::Workspace workspace(start(jets), {{"Jets", jets, "jets"}}, 0);
    workspace.live.paused = true;
    const auto aspect_in = [&](Vec2 room) {
        workspace.scene_fitter.fit(room);
        do workspace.update(0, {64, 64});
        while (!workspace.live.at_rest());
        return workspace.live.snapshot().box.x / workspace.live.snapshot().box.y;
    };
    EXPECT_NEAR(aspect_in({400, 800}), 0.5, 0.01);
    EXPECT_NEAR(aspect_in({400, 740}), 0.5, 0.01);
    EXPECT_NEAR(aspect_in({800, 400}), 2, 0.01);
    workspace.live.submit(Set{"fluid.viscosity", 0.001});
    EXPECT_NEAR(aspect_in({400, 800}), 2, 0.01);
}

} // namespace
} // namespace whorl::test
