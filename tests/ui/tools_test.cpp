#include "support/window_tools.h"
#include "ui/state/box_shape.h"

#include <random>

namespace whorl::test {
namespace {

using testing::HasSubstr;
using ui::ObstacleShape;

TEST_F(Tools, InkLeavesTheFluidStillAndTheEraserRemovesIt) {
    key("Add ink");
    drag({{0.2, 0.5}, {0.8, 0.5}});
    EXPECT_EQ(now().energy, 0);
    key("Eraser");
    drag({{0.5, 0.2}, {0.5, 0.8}});
    EXPECT_GT(value(Quantity::blue, {0.3, 0.5}), 1);
    EXPECT_LT(value(Quantity::blue, {0.5, 0.5}), 0.01);
}

TEST_F(Tools, HeatMakesInkRiseOrSinkAndLeavesTheViewAlone) {
    key("Heat");
    drag({{0.2, 0.7}, {0.3, 0.7}});
    drag({{0.7, 0.3}, {0.8, 0.3}}, right_button);
    EXPECT_EQ(workspace.view.shown_view(), View::ink);
    key("Step");
    key("Velocity");
    EXPECT_GT(value(Quantity::centred_v, {0.25, 0.7}), 1e-3);
    EXPECT_LT(value(Quantity::centred_v, {0.75, 0.3}), -1e-3);
}

TEST_F(Tools, TheLeftButtonLaysFuelAndTheRightLightsIt) {
    key("Fuel");
    drag({{0.2, 0.3}, {0.8, 0.3}});
    key("Step");
    EXPECT_GT(now().fuel, 0.02);
    EXPECT_EQ(now().fuel_ledger.burnt, 0);
    drag({{0.5, 0.3}}, right_button);
    key("Step");
    EXPECT_GT(now().fuel_ledger.burnt, 0);
    EXPECT_GT(now().dark_ink, 0);
}

TEST_F(Tools, OneKeySwitchesBetweenGlowAndDye) {
    drag({{0.2, 0.5}, {0.8, 0.5}});
    key("Glow or dye");
    EXPECT_GT(value(Quantity::absorbance_red, {0.5, 0.5}) +
                  value(Quantity::absorbance_green, {0.5, 0.5}),
              0.5);
    key("Glow or dye");
    EXPECT_EQ(scene().show.style, Style::glow);
}

TEST_F(Tools, AWiderBoxKeepsItsObjectsAtTheirFractionOfIt) {
    workspace.live.submit(
        LoadScene{scene_of("empty", {"grid.resolution=16", "emitter=[{at=[0.75,0.25]}]",
                                     "stroke=[{points=[[9,0.75,0.5]]}]"})});
    frame({});
    draw(ObstacleShape::wall, {{0.75, 0.6}, {0.75, 0.9}});
    ui::reshape_box(workspace.live, 16.0 / 9);
    frame({});
    EXPECT_THAT(scene().domain.size, IsAt(Vec2(16.0 / 9, 1)));
    EXPECT_THAT(scene().emitters.list.at(0).at, IsAt(Vec2(4.0 / 3, 0.25)));
    EXPECT_THAT(scene().strokes.at(0).points.at(0).at, IsAt(Vec2(4.0 / 3, 0.5)));
    EXPECT_TRUE(solid({4.0 / 3, 0.65}));
}

TEST_F(Tools, HoldingPushesTheFluidAwayOrPullsItIn) {
    key("Push");
    key("Velocity");
    running = true;
    for (const auto& [button, sign] :
         {std::pair(left_button, 1.0F), std::pair(right_button, -1.0F)}) {
        key("Reset");
        drag({{0.5, 0.5}}, button);
        key("Step");
        EXPECT_GT(sign * value(Quantity::centred_u, {0.6, 0.5}), 0.01);
        EXPECT_LT(sign * value(Quantity::centred_u, {0.4, 0.5}), -0.01);
    }
}

TEST_F(Tools, EachShapeIsSolidWhereItWasDrawn) {
    struct Case {
        ObstacleShape shape;
        std::vector<Vec2> path;
        Vec2 inside;
        Vec2 outside;
    };
    for (const auto& [shape, path, inside, outside] : std::vector<Case>{
             {ObstacleShape::freehand,
              {{0.2, 0.2}, {0.5, 0.8}, {0.8, 0.2}},
              {0.65, 0.5},
              {0.5, 0.2}},
             {ObstacleShape::freehand, {{0.3, 0.3}}, {0.31, 0.3}, {0.32, 0.3}},
             {ObstacleShape::circle, {{0.5, 0.5}, {0.7, 0.5}}, {0.5, 0.31}, {0.65, 0.65}},
             {ObstacleShape::box, {{0.7, 0.2}, {0.3, 0.4}}, {0.69, 0.39}, {0.5, 0.41}},
             {ObstacleShape::ellipse, {{0.7, 0.2}, {0.3, 0.4}}, {0.69, 0.3}, {0.68, 0.38}},
             {ObstacleShape::wall, {{0.2, 0.2}, {0.5, 0.9}, {0.8, 0.8}}, {0.5, 0.5}, {0.5, 0.9}},
             {ObstacleShape::airfoil, {{0.2, 0.7}, {0.8, 0.4}}, {0.26, 0.69}, {0.74, 0.46}}}) {
        draw(shape, path);
        EXPECT_TRUE(solid(inside) && !solid(outside)) << static_cast<int>(shape);
        key("Undo");
        EXPECT_TRUE(obstacles().empty());
    }
    EXPECT_FALSE(workspace.notifications.notice.is_error) << workspace.notifications.notice.text;
}

TEST_F(Tools, NothingIsPlacedBesideTheBoxButAWallMayBeginThere) {
    workspace.live.submit(Set{"domain.size", std::vector{2.0, 1.0}});
    frame({});
    for (const char* tool : {"Emitter", "Probe", "Obstacle"})
        key(tool), drag({{1, 1.2}, {1.5, 1.3}});
    EXPECT_EQ(scene().emitters.list.size() + scene().probes.size() + obstacles().size(), 0);
    drag({{1, 1.2}, {1, 0.5}});
    EXPECT_TRUE(solid({1, 0.9}));
}

TEST_F(Tools, APolygonClosesOnItsFirstCornerButNotWhileItIsALine) {
    draw(ObstacleShape::polygon, {{0.2, 0.2}});
    drag({{0.5, 0.2}});
    drag({{0.8, 0.2}});
    key("Close polygon");
    EXPECT_TRUE(obstacles().empty());
    drag({{0.1, 0.9}});
    key("Delete");
    drag({{0.8, 0.8}});
    drag({{0.203, 0.2}});
    EXPECT_TRUE(solid({0.7, 0.5}) && !solid({0.3, 0.5}));
}

TEST_F(Tools, HandlesMoveRotateAndResizeAndEachGestureIsOneEdit) {
    draw(ObstacleShape::box, {{0.3, 0.4}, {0.5, 0.5}});
    key("Select");
    drag({{0.35, 0.45}, {0.4, 0.5}, {0.45, 0.5}});
    EXPECT_THAT(obstacles().at(0).at.value(), IsAt(Vec2(0.5, 0.5)));
    drag({handle(4), {0.4, 0.6}, {0.3, 0.5}});
    EXPECT_NEAR(obstacles()[0].angle, 90, 1e-9);
    drag({handle(2), handle(2) + Vec2(0, 0.1)}); // Along its own x, which now points up.
    EXPECT_THAT(obstacles()[0].size, IsAt(Vec2(0.4, 0.1)));
    drag({{0.5, 0.5}}); // A click changes nothing.
    key("Delete");
    EXPECT_TRUE(obstacles().empty());
    for (int i = 0; i < 4; ++i) key("Undo");
    EXPECT_THAT(obstacles().at(0).at.value(), IsAt(Vec2(0.4, 0.45)));
    EXPECT_EQ(now().energy, 0);
}

TEST_F(Tools, AResizedDrawingKeepsItsCentreAndItsShape) {
    draw(ObstacleShape::freehand, {{0.4, 0.4}, {0.6, 0.4}, {0.6, 0.6}});
    key("Select");
    drag({handle(0), Vec2(0.5, 0.5) + 2.0 * (handle(0) - Vec2(0.5, 0.5))});
    EXPECT_TRUE(solid({0.3, 0.3}) && solid({0.72, 0.7}) && !solid({0.6, 0.5}));
}

TEST_F(Tools, ABodyThatIsDraggedWhileTimeRunsPushesTheFluidAndStaysInTheBox) {
    draw(ObstacleShape::circle, {{0.3, 0.5}, {0.4, 0.5}});
    key("Select");
    key("Velocity");
    running = true;
    drag({{0.3, 0.5}, {0.35, 0.5}});
    key("Step");
    EXPECT_GT(value(Quantity::centred_u, {0.48, 0.5}), 0.1);
    drag({{0.33, 0.5}, {5, 0.5}});
    EXPECT_NEAR(obstacles()[0].at.value().x, 1.02, 1e-9);
}

TEST_F(Tools, ABodyKeepsToItsTopSpeedWhenAJumpIsFollowedByANudge) {
    draw(ObstacleShape::circle, {{0.2, 0.5}});
    key("Select");
    running = true;
    drag({{0.2, 0.5}, {0.8, 0.5}, {0.801, 0.5}});
    key("Step");
    EXPECT_NEAR(now().bodies.at(0).at.x, 0.2 + 4 * now().time, 1e-6);
    for (int i = 0; i < 10; ++i) key("Step");
    EXPECT_NEAR(now().bodies[0].at.x, 0.801, 1e-6);
}

TEST_F(Tools, WhatIsUnderThePointerIsPickedBeforeWhatIsNearIt) {
    workspace.live.submit(Put{Obstacle{}});
    workspace.live.submit(Put{Emitter{.at = {0.38, 0.5}, .velocity = {}, .color = {}}});
    key("Select");
    drag({{0.415, 0.5}});
    EXPECT_EQ(workspace.tools.selected(), (ui::Selection{ObjectKind::obstacle, 0}));
    drag({{0.345, 0.5}});
    EXPECT_EQ(workspace.tools.selected(), (ui::Selection{ObjectKind::emitter, 0}));
    drag({{0.9, 0.9}});
    EXPECT_FALSE(workspace.tools.selected());
}

TEST_F(Tools, ANewSpinStartsFromWhereTheBodyIsAndResetTakesItToItsStart) {
    workspace.live.submit(Put{Obstacle{.shape = Shape::airfoil, .velocity = {0.1, 0}, .spin = 90}});
    for (int i = 0; i < 10; ++i) key("Step");
    const Pose before = live::current_pose(now().bodies.at(0));
    auto body = std::get<Obstacle>(workspace.tools.current_object({}));
    body.spin = -300;
    body.velocity = {0, 1};
    workspace.tools.replace(0, body);
    frame({});
    EXPECT_THAT(live::current_pose(now().bodies[0]).to_world({1, 0}),
                IsAt(before.to_world({1, 0})));
    EXPECT_EQ(obstacles()[0].spin, -300);
    key("Reset");
    EXPECT_THAT(now().bodies[0].at, IsAt(Vec2(0.5, 0.5)));
}

TEST_F(Tools, TheEraserCutsOnlyWhatItTouchesAndRemovesWhatIsUsedUp) {
    draw(ObstacleShape::circle, {{0.2, 0.8}, {0.3, 0.8}});
    workspace.tools.options.thickness = 0.1;
    draw(ObstacleShape::wall, {{0.2, 0.2}, {0.8, 0.4}});
    key("Eraser");
    drag({{0.5, 0.1}, {0.5, 0.9}});
    EXPECT_TRUE(solid({0.35, 0.25}) && !solid({0.5, 0.3}) && solid({0.65, 0.35}));
    EXPECT_TRUE(obstacles().at(0).cuts.empty());
    drag({{0.2, 0.2}, {0.7, 0.37}});
    EXPECT_EQ(obstacles().size(), 2);
    drag({{0.7, 0.37}, {0.8, 0.4}});
    EXPECT_EQ(obstacles().size(), 1);
    key("Undo");
    EXPECT_TRUE(solid({0.8, 0.4}));
}

TEST_F(Tools, AnEmitterIsPlacedAimedMovedAndDeleted) {
    key("Emitter");
    drag({{0.3, 0.3}, {0.3, 0.5}, {0.3 + ui::aim_seconds, 0.3}});
    EXPECT_THAT(scene().emitters.list.at(0).velocity.value(), IsAt(Vec2(1, 0)));
    drag({{0.3, 0.3}, {0.6, 0.7}});
    ASSERT_EQ(scene().emitters.list.size(), 1);
    EXPECT_THAT(scene().emitters.list[0].at, IsAt(Vec2(0.6, 0.7)));
    drag({handle(0), {0.6, 0.7}});
    EXPECT_FALSE(scene().emitters.list[0].velocity);
    key("Step");
    EXPECT_GT(value(Quantity::blue, {0.6, 0.7}), 0.1);
    key("Delete");
    EXPECT_TRUE(scene().emitters.list.empty());
}

TEST_F(Tools, ClickingMakesAPointProbeAndDraggingALineWhoseEndsMove) {
    key("Probe");
    drag({{0.2, 0.2}, {0.203, 0.2}});
    drag({{0.5, 0.1}, {0.5, 3}});
    drag({{0.5, 0.1}, {0.7, 0.3}});
    ASSERT_EQ(scene().probes.size(), 2);
    EXPECT_FALSE(scene().probes[0].to);
    EXPECT_THAT(scene().probes[1].at, IsAt(Vec2(0.7, 0.3)));
    EXPECT_THAT(scene().probes[1].to.value(), IsAt(Vec2(0.5, 1)));
}

TEST_F(Tools, ZoomedAndPannedBothPicturesOfAComparisonDrawUnderThePointer) {
    key("Compare");
    tile = 1;
    const Vec2 pointer = on_screen({0.3, 0.6});
    frame({gl::Scrolled{pointer, 4}, gl::Scrolled{pointer, 4}});
    EXPECT_THAT(on_screen({0.3, 0.6}), IsAt(pointer));
    const Vec2 shift(30, -20);
    frame({gl::ButtonChanged{pointer, middle_button, true}, gl::PointerMoved{pointer + shift},
           gl::ButtonChanged{pointer + shift, middle_button, false}});
    EXPECT_THAT(on_screen({0.3, 0.6}), IsAt(pointer + shift));
    EXPECT_FALSE(workspace.live.next_edit(Direction::undo));
    draw(ObstacleShape::circle, {{0.3, 0.6}, {0.32, 0.6}});
    for (const Scene& side : workspace.live.scenes())
        EXPECT_NEAR(side.obstacles.at(0).radius, 0.02, 1e-9);
    key("Reset camera");
    EXPECT_EQ(tiling().tiles().front().visible().high, Vec2(1, 1));
}

TEST_F(Tools, TheAngleSliderRotatesOneSideAndAMoveKeepsTheDifference) {
    draw(ObstacleShape::airfoil, {{0.5, 0.5}});
    key("Compare");
    auto airfoil = std::get<Obstacle>(
        workspace.tools.current_object({ObjectKind::obstacle, workspace.tools.airfoil().value()}));
    airfoil.angle = 15;
    workspace.tools.replace(0, airfoil);
    key("Select");
    drag({{0.5, 0.5}, {0.6, 0.5}});
    for (const Scene& side : workspace.live.scenes()) {
        EXPECT_THAT(side.obstacles[0].at.value(), IsAt(Vec2(0.6, 0.5)));
        EXPECT_EQ(side.obstacles[0].angle, &side == &scene() ? 15 : 0);
    }
}

TEST_F(Tools, RedoHasBothOfItsUsualKeys) {
    draw(ObstacleShape::circle, {{0.5, 0.5}});
    for (const gl::KeyPressed redo : {gl::KeyPressed{'Z', true, false, true}, {'Y', true, false}}) {
        frame({gl::KeyPressed{'Z', true, false}});
        EXPECT_TRUE(obstacles().empty());
        frame({redo});
        EXPECT_EQ(obstacles().size(), 1);
    }
}

TEST_F(Tools, ABlockedInflowAndAFilledBoxAreReportedUntilTheyAreUndone) {
    workspace.live.submit(Set{"edges.left.kind", "inflow"});
    workspace.live.submit(Set{"edges.left.speed", 1.0});
    draw(ObstacleShape::wall, {{0.5, 0.001}, {0.5, 1.1}});
    key("Step");
    EXPECT_THAT(workspace.current_notice().text, HasSubstr("inflow is blocked"));
    draw(ObstacleShape::circle, {{0.5, 0.5}, {2, 2}});
    key("Step");
    EXPECT_THAT(workspace.current_notice().text, HasSubstr("full of obstacles"));
    EXPECT_EQ(now().step, 2);
    key("Undo");
    key("Undo");
    key("Step");
    EXPECT_FALSE(workspace.current_notice().is_error);
    EXPECT_GT(now().energy, 0.1);
}

TEST_F(Tools, AFlowThatNeedsTooManySubstepsIsReported) {
    for (const Set& set : {Set{"grid.resolution", 8}, Set{"edges.left.kind", "periodic"},
                           Set{"forces.wind", std::vector{1e6, 0.0}}, Set{"time.step", 1.0},
                           Set{"preset", "accurate"}})
        workspace.live.submit(set);
    key("Step");
    EXPECT_THAT(workspace.current_notice().text, HasSubstr("lags"));
}

TEST_F(Tools, RandomGesturesAreAcceptedAndCanBeUndoneToTheStart) {
    std::mt19937 random(1);
    const auto position = [&] { return Vec2(random() % 900, random() % 900) - 50.0; };
    constexpr std::string_view keys = "SIHPOOOAAAJEEQBX.R=0";
    for (int i = 0; i < 200; ++i) {
        running = random() % 2 == 0;
        const Vec2 at = position();
        const auto button = static_cast<int>(random() % 8 == 0 ? random() % 3 : 0);
        const auto any_key = [&]() -> gl::Event {
            if (random() % 6 == 0)
                return gl::KeyPressed{random() % 3 == 0 ? 'Y' : 'Z', true, false};
            const int remove = ui::action_named("Delete").shortcut.key;
            return gl::KeyPressed{random() % 9 == 0 ? remove : keys[random() % keys.size()], false,
                                  false};
        };
        frame({any_key(), gl::PointerMoved{at}, gl::ButtonChanged{at, button, true}});
        if (random() % 4 == 0) frame({any_key()});
        const Vec2 end = random() % 3 == 0 ? at : position();
        frame({gl::PointerMoved{end}, gl::ButtonChanged{end, button, false}});
        ASSERT_FALSE(workspace.notifications.notice.is_error &&
                     !workspace.notifications.notice.is_minor)
            << workspace.notifications.notice.text;
    }
    EXPECT_GT(obstacles().size() + scene().emitters.list.size() + scene().probes.size(), 3);
    while (workspace.live.next_edit(Direction::undo)) key("Undo");
    EXPECT_EQ(obstacles().size() + scene().emitters.list.size() + scene().probes.size(), 0);
    EXPECT_EQ(now().ink + now().energy, 0);
}

} // namespace
} // namespace whorl::test
