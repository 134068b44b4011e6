#include "scene/formulas/formulas.h"
#include "scene/methods.h"
#include "support/window_tools.h"
#include "ui/charts/plot.h"
#include "ui/tools/body_edits.h"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

#include <random>

namespace whorl::test {
namespace {

class BodyTools : public Tools {
protected:
    void steps(int count) {
        for (int i = 0; i < count; ++i) key("Step");
    }
    void add(const Object& object) { workspace.live.submit(Put{object}), frame({}); }
    /// Holds the left button along a path, with a step after each point.
    void pull(const std::vector<Vec2>& path) {
        running = true;
        frame({gl::ButtonChanged{on_screen(path.front()), left_button, true}});
        for (const Vec2 point : path) {
            frame({gl::PointerMoved{on_screen(point)}});
            workspace.live.single_step();
            frame({});
        }
    }
    void let_go() { frame({gl::ButtonChanged{{0, 0}, left_button, false}}), running = false; }

    [[nodiscard]] const BodyReadout& body(std::size_t index = 0) const {
        return now().bodies.at(index);
    }
    [[nodiscard]] Joint posed(std::size_t joint) const {
        return std::get<Joint>(
            ui::displayed_object(workspace.live, live::Side::a, {ObjectKind::joint, joint}).object);
    }
    [[nodiscard]] const std::string& notice() const { return workspace.notifications.notice.text; }
};

TEST_F(BodyTools, TheLeftButtonDropsABodyThatSinksAndTheRightOneThatFloats) {
    key("Drop");
    drag({{0.3, 0.5}});
    drag({{0.7, 0.5}}, right_button);
    steps(10);
    EXPECT_LT(body(0).v, -0.05);
    EXPECT_GT(body(1).v, 0.05);
}

TEST_F(BodyTools, ADropSwitchesGravityOnInTheSameEditAndMovesNeitherHeatNorInk) {
    workspace.live.submit(Set{"heat.expansion", 2.0});
    workspace.live.submit(Set{"ink.weight", 3.0});
    key("Drop");
    drag({{0.01, 0.5}});
    EXPECT_LT(scene().forces.gravity.y, 0);
    EXPECT_EQ(scene().heat.expansion + scene().ink.weight, 0);
    EXPECT_NEAR(body().at.x, obstacles().at(0).radius, 1e-9) << "It must fit into the box.";
    key("Undo");
    EXPECT_TRUE(obstacles().empty());
    EXPECT_EQ(scene().forces.gravity, Vec2(0, 0));
    EXPECT_EQ(scene().heat.expansion + scene().ink.weight, 5);
}

TEST_F(BodyTools, ADropKeepsTheGravityThatTheSceneHas) {
    workspace.live.submit(Set{"forces.gravity", std::vector{1.0, 0.0}});
    workspace.live.submit(Set{"heat.expansion", 2.0});
    key("Drop");
    drag({{0.5, 0.5}});
    EXPECT_EQ(scene().forces.gravity, Vec2(1, 0));
    EXPECT_EQ(scene().heat.expansion, 2);
}

TEST_F(BodyTools, TheStirToolThrowsAFreeBodyAndAddsNoInk) {
    add(Obstacle{.at = Vec2(0.2, 0.5), .density = 5});
    std::vector<Vec2> path(15);
    for (std::size_t i = 0; i < path.size(); ++i)
        path[i] = {0.2 + static_cast<double>(i) / 60, 0.5};
    pull(path);
    let_go();
    steps(8);
    EXPECT_GT(body().at.x, path.back().x + 0.03);
    EXPECT_GT(body().u, 0.3);
    EXPECT_EQ(now().ink, 0);
    key("Undo");
    EXPECT_THAT(body().at, IsAt(Vec2(0.2, 0.5)));
}

TEST_F(BodyTools, AnEditAfterARewindIntoAGrabLetsTheBodyGo) {
    workspace.live.submit(Set{"forces.gravity", std::vector{0.0, -2.0}});
    add(Obstacle{.at = Vec2(0.5, 0.8), .density = 5});
    pull(std::vector(10, Vec2(0.5, 0.8)));
    let_go();
    EXPECT_GT(body().at.y, 0.78);
    workspace.seek(5.0 / 60);
    frame({});
    key("Clear");
    steps(30);
    EXPECT_LT(body().at.y, 0.72);
}

TEST_F(BodyTools, InAPauseADragPlacesABodyWithAllThatIsHingedToIt) {
    add(Obstacle{.at = Vec2(0.3, 0.5), .density = 2});
    add(Obstacle{.at = Vec2(0.5, 0.5), .density = 2});
    add(Joint{.bodies = {0, 1}});
    add(Joint{.kind = JointKind::rope, .bodies = {1}, .at = Vec2(0.5, 0.7)});
    drag({{0.3, 0.5}, {0.3, 0.4}, {0.3, 0.3}});
    for (const bool is_reset : {false, true}) {
        if (is_reset) key("Reset");
        EXPECT_THAT(body(1).at, IsAt(Vec2(0.5, 0.3)));
        EXPECT_THAT(*posed(0).at, IsAt(Vec2(0.4, 0.3)));
        EXPECT_THAT(*posed(1).at, IsAt(Vec2(0.5, 0.7)));
        EXPECT_NEAR(*posed(1).length, 0.4, 1e-9);
    }
    EXPECT_EQ(now().energy, 0);
}

TEST_F(BodyTools, AClickPinsAFallenBodyWhereItIsAndAnotherUnpinsIt) {
    key("Drop");
    drag({{0.5, 0.8}});
    steps(25);
    const Vec2 pin = body().at + Vec2(0.03, 0);
    key("Joint");
    drag({pin});
    steps(25);
    EXPECT_THAT(*posed(0).at, IsAt(pin));
    EXPECT_NEAR(glm::distance(body().at, pin), 0.03, 0.002);
    key("Reset");
    EXPECT_THAT(body().at, IsAt(pin - Vec2(0.03, 0)));
    drag({pin});
    EXPECT_TRUE(scene().joints.empty());
}

TEST_F(BodyTools, APinFreesAFixedObstacleAndJoinsItToTheOneBehindIt) {
    add(Obstacle{.at = Vec2(0.4, 0.5)});
    add(Obstacle{.at = Vec2(0.5, 0.5)});
    key("Joint");
    drag({{0.45, 0.5}});
    EXPECT_EQ(scene().joints.at(0).bodies, (std::vector{1, 0}));
    EXPECT_TRUE(obstacles()[1].density && !obstacles()[0].density);
    key("Undo");
    EXPECT_TRUE(scene().joints.empty() && !obstacles()[1].density);
}

TEST_F(BodyTools, TyingBodiesThatHaveMovedCarriesTheirOtherJointsAlong) {
    add(Obstacle{.at = Vec2(0.2, 0.2), .density = 2});
    add(Obstacle{.at = Vec2(0.4, 0.2), .density = 2});
    add(Obstacle{.at = Vec2(0.8, 0.8), .density = 2});
    add(Joint{.bodies = {0, 1}});
    workspace.live.submit(Place{0, {0.2, 0.6}, 90});
    workspace.live.submit(Place{1, {0.2, 0.8}, 90});
    key("Joint");
    workspace.tools.options.joint_kind = JointKind::spring;
    drag({{0.25, 0.8}, {0.75, 0.8}});
    key("Reset");
    EXPECT_THAT(body(0).at, IsAt(Vec2(0.2, 0.6)));
    EXPECT_THAT(scene().joints.at(0).at.value(), IsAt(Vec2(0.2, 0.7)));
    EXPECT_EQ(scene().joints.at(1).bodies, (std::vector{1, 2}));
    EXPECT_THAT(*posed(1).from, IsAt(Vec2(0.25, 0.8)));
    EXPECT_THAT(*posed(1).at, IsAt(Vec2(0.75, 0.8)));
    EXPECT_NEAR(*posed(1).length, 0.5, 1e-9);
}

TEST_F(BodyTools, ARopeIsSelectedMovedByItsAnchorAndDeleted) {
    add(Obstacle{.at = Vec2(0.5, 0.3), .density = 2});
    key("Joint");
    drag({{0.5, 0.3}, {0.5, 0.9}});
    key("Select");
    drag({{0.1, 0.1}});
    drag({{0.5, 0.6}});
    EXPECT_EQ(workspace.tools.selected(), (ui::Selection{ObjectKind::joint, 0}));
    drag({{0.5, 0.9}, {0.7, 0.7}});
    EXPECT_THAT(*posed(0).at, IsAt(Vec2(0.7, 0.7)));
    key("Delete");
    EXPECT_TRUE(scene().joints.empty());
    EXPECT_EQ(obstacles().size(), 1);
}

TEST_F(BodyTools, ABodyThatHasCrossedAPeriodicEdgeIsPinnedWhereItIsDrawn) {
    workspace.live.submit(Set{"edges.left.kind", "periodic"});
    add(Obstacle{.density = 2});
    workspace.live.submit(Place{0, {2.97, 0.5}});
    key("Joint");
    drag({{0.02, 0.5}});
    EXPECT_THAT(*posed(0).from, IsAt(Vec2(0.02, 0.5)));
    EXPECT_THAT(body().at, IsAt(Vec2(-0.03, 0.5)));
}

TEST_F(BodyTools, AFallenBodyStaysWhereItIsWhenItIsResizedFixedOrBroughtBack) {
    key("Drop");
    drag({{0.5, 0.8}});
    steps(25);
    const Vec2 fallen = body().at;
    ASSERT_LT(fallen.y, 0.78);
    key("Select");
    drag({fallen});
    drag({handle(2), handle(2) + Vec2(0.02, 0.02)});
    EXPECT_THAT(body().at, IsAt(fallen));
    key("Delete");
    steps(2);
    key("Undo");
    EXPECT_THAT(body().at, IsAt(fallen));
    drag({fallen});
    key("Free or fix");
    EXPECT_LT(obstacles()[0].density.value(), 1);
    key("Free or fix");
    steps(2);
    EXPECT_THAT(body().at, IsAt(fallen));
    key("Reset");
    EXPECT_THAT(body().at, IsAt(fallen));
}

TEST_F(BodyTools, CopiesLieSideBySideInTheBox) {
    workspace.tools.options.drawn_weight = ui::Weight::light;
    draw(ui::ObstacleShape::circle, {{0.6, 0.5}, {0.7, 0.5}});
    key("Select");
    key("Duplicate");
    key("Duplicate");
    ASSERT_EQ(obstacles().size(), 3);
    for (std::size_t i = 0; i < 3; ++i) {
        EXPECT_EQ(obstacles()[i].density, ui::density_of(ui::Weight::light));
        EXPECT_GT(glm::distance(body(i).at, body((i + 1) % 3).at), 0.2);
        EXPECT_EQ(body(i).at, glm::clamp(body(i).at, 0.1, 0.9));
    }
}

TEST_F(BodyTools, TheChartPlotsTheChosenMotionOfABody) {
    add(Obstacle{.velocity = {0.25, -0.5}, .spin = 90});
    steps(5);
    workspace.measurements.charts.body_quantity = ui::BodyQuantity::velocity;
    const ui::Plot plot = body_plot(workspace.live, workspace.measurements, 0,
                                    workspace.measurements.charts.body_quantity);
    EXPECT_NEAR(plot.series.at(0).values.back().y, 0.25, 1e-9);
    EXPECT_NEAR(plot.series.at(1).values.back().y, -0.5, 1e-9);
    workspace.measurements.charts.body_quantity = ui::BodyQuantity::spin;
    EXPECT_NEAR(body_plot(workspace.live, workspace.measurements, 0,
                          workspace.measurements.charts.body_quantity)
                    .series.at(0)
                    .values.back()
                    .y,
                90, 1e-9);
}

TEST_F(BodyTools, ADragOrACopyShiftsAFormulaAndKeepsIt) {
    Obstacle swinging{.at = Vec2(0.5)};
    set_formula(swinging, "at", 0, "0.3 + t");
    Emitter emitter;
    set_formula(emitter, "at", 1, "0.8 - t");
    add(swinging), add(emitter);
    steps(6);
    key("Select");
    drag({{0.5, 0.7}, {0.5, 0.9}});
    drag({{0.4, 0.5}, {0.2, 0.5}});
    key("Duplicate");
    steps(6);
    EXPECT_NEAR(emitter_at(scene().emitters.list.at(0), now().time).at.y, 0.8, 1e-6);
    EXPECT_NEAR(body(0).at.x, 0.3, 1e-6);
    EXPECT_NEAR(body(1).at.x, 0.3 + 0.2 + 2.0 / 32, 1e-6);
}

TEST_F(BodyTools, AFormulaThatTurnsInfinitePausesWithItsKeyUntilItIsEdited) {
    Emitter emitter;
    set_formula(emitter, "rate", 0, "t < 0.04 ? 1 : 1/0");
    add(emitter);
    steps(4);
    EXPECT_TRUE(workspace.live.blow_up().value().in_formula);
    EXPECT_THAT(workspace.live.blow_up()->message, testing::HasSubstr("emitter.0.rate"));
    const std::int64_t stopped = now().step;
    set_formula(emitter, "rate", 0, "1 + t");
    workspace.tools.replace(0, emitter);
    steps(2);
    EXPECT_FALSE(workspace.live.blow_up());
    EXPECT_EQ(now().step, stopped + 2);
}

TEST_F(BodyTools, TheGpuEngineAnd3dRefuseFreeBodiesByName) {
    key("Drop");
    drag({{0.5, 0.5}});
    key("Switch engine");
    EXPECT_THAT(notice(), testing::HasSubstr("no free bodies"));
    Scene on_gpu;
    on_gpu.engine = Engine::gpu;
    EXPECT_THAT(std::string(ui::why_no_free_bodies(on_gpu)), testing::HasSubstr("CPU engine"));
    workspace.live.submit(LoadScene{start("smoke-box", {"grid.resolution=16"}).scene()});
    frame({}), frame({});
    drag({{0.3, 0.5}});
    EXPECT_THAT(notice(), testing::HasSubstr("2D scene"));
    EXPECT_FALSE(has_free_bodies(scene()));
}

TEST_F(BodyTools, RandomGesturesOnBodiesAreAcceptedAndCanBeUndoneToTheStart) {
    std::mt19937 random(2);
    const auto position = [&] {
        if (now().bodies.empty() || random() % 3 == 0)
            return Vec2(random() % 100, random() % 100) / 100.0;
        return body(random() % now().bodies.size()).at + Vec2(random() % 5, random() % 5) / 100.0;
    };
    constexpr std::array actions{"Drop",   "Drop", "Joint",  "Joint",     "Joint",       "Select",
                                 "Select", "Stir", "Delete", "Duplicate", "Free or fix", "Step",
                                 "Step",   "Undo", "Redo",   "Reset",     "Compare",     "Eraser"};
    std::size_t most_joints = 0;
    for (int i = 0; i < 200; ++i) {
        running = random() % 2 == 0;
        workspace.tools.options.joint_kind = static_cast<JointKind>(random() % 3);
        key(actions.at(random() % actions.size()));
        const Vec2 at = on_screen(position());
        const Vec2 end = random() % 2 == 0 ? at : on_screen(position());
        frame({gl::PointerMoved{at}, gl::ButtonChanged{at, left_button, true}});
        frame({gl::PointerMoved{end}});
        if (random() % 4 == 0) key(actions.at(random() % actions.size()));
        frame({gl::ButtonChanged{end, left_button, false}});
        ASSERT_FALSE(workspace.notifications.notice.is_error &&
                     !workspace.notifications.notice.is_minor)
            << i << notice();
        most_joints = std::max(most_joints, scene().joints.size());
    }
    EXPECT_GT(most_joints, 2);
    while (workspace.live.next_edit(Direction::undo)) key("Undo");
    EXPECT_EQ(obstacles().size() + scene().joints.size(), 0);
}

} // namespace
} // namespace whorl::test
