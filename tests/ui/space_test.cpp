#include "render/volume/smoke.h"
#include "scene/dimensions.h"
#include "support/flows.h"
#include "ui/actions.h"
#include "ui/input.h"
#include "ui/widgets/setting_text.h"
#include "ui/workspace.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

TEST(OrbitCamera, KeepsTheBoxInThePictureAndItsRaysInvertItsProjection) {
    const Vec3 box(2.4, 1, 0.7);
    for (const render::Orbit orbit : {render::Orbit{}, {-130, 90}, {75, -40}}) {
        const render::OrbitCamera camera(orbit, box, {4, 3});
        for (int i = 0; i < 8; ++i) {
            const Vec3 corner = render::corner_of(box, i);
            const Vec2 seen = camera.project(corner);
            EXPECT_EQ(seen, glm::clamp(seen, 0.0, 1.0));
            EXPECT_LT(glm::distance(camera.ray(seen), glm::normalize(corner - camera.eye)), 1e-12);
        }
    }
    const render::OrbitCamera front({0, 0}, box, {4, 3});
    EXPECT_GT(front.eye.z, box.z);
    EXPECT_GT(front.project(box).x, 0.5);
    EXPECT_GT(front.project(box).y, 0.5);
}

/// White ink in the cells 12 to 19 of 32, along each axis.
class SmokeCube : public testing::Test {
protected:
    SmokeCube() {
        for (int i = 0; i < std::ssize(ink); ++i) {
            const glm::ivec3 cell(i % 32, i / 32 % 32, i / 1024);
            ink[i] = cell == glm::clamp(cell, 12, 19) ? 1 : 0;
        }
        space.ink.fill({ink.data(), 32, 32, 32, 32, 1024});
    }
    static std::size_t index(glm::ivec3 cell) { return (cell.z * 32 + cell.y) * 32 + cell.x; }
    [[nodiscard]] double red_light(glm::ivec3 cell) const {
        return std::pow(smoke.texels()[index(cell)] & 255, 2);
    }

    std::vector<float> ink = std::vector<float>(32768);
    render::Volume space;
    render::Smoke smoke;
};

TEST_F(SmokeCube, IsDarkerOnTheSideAwayFromTheLamp) {
    const glm::ivec3 near_cell(12, 19, 19);
    const glm::ivec3 far_cell(19, 12, 12);
    smoke.light(space, 1, true);
    EXPECT_LT(red_light(far_cell), 0.4 * red_light(near_cell));
    smoke.light(space, 1, false);
    EXPECT_EQ(red_light(far_cell), red_light(near_cell));
}

TEST_F(SmokeCube, LiesInTheShadowOfABodyBetweenItAndTheLamp) {
    const glm::ivec3 near_cell(12, 19, 19);
    smoke.light(space, 1, true);
    const double bare = red_light(near_cell);
    space.solids = {
        {(Vec3(near_cell) + 7.0 * Vec3(render::Smoke::lamp)) / 32.0, Vec3(0.15), 0, true}};
    smoke.light(space, 1, true);
    EXPECT_LT(red_light(near_cell), 0.4 * bare);
}

TEST_F(SmokeCube, IsNeverSkippedThoughTheSpaceAroundItIs) {
    smoke.light(space, 1, true);
    // With the cell that filtering adds on each side, it is in the blocks 2 to 5 of 8.
    for (int i = 0; i < 512; ++i) {
        const glm::ivec3 block(i % 8, i / 8 % 8, i / 64);
        const glm::ivec3 away = glm::abs(block - glm::clamp(block, 2, 5));
        ASSERT_EQ(smoke.gaps()[i], std::max({away.x, away.y, away.z})) << i;
    }
}

/// A paused, empty 3D box in a room of 800 × 800, used with the pointer and the keys.
class WorkingIn3d : public testing::Test {
protected:
    WorkingIn3d() { frame({}); }

    [[nodiscard]] ui::Tiling tiling() const {
        return tiling_of(workspace.view, {{0, 0}, {800, 800}}, 1);
    }
    /// Projects with the camera alone, so that it cannot share a mistake with the canvas.
    [[nodiscard]] Vec2 on_screen(Vec3 position) const {
        const Vec2 fraction =
            render::OrbitCamera(workspace.view.look.orbit, {1.5, 1, 1}, {1, 1}).project(position);
        return 800.0 * Vec2(fraction.x, 1 - fraction.y);
    }

    void frame(const std::vector<gl::Event>& events) {
        workspace.live.paused = !running;
        input.handle(events, 0.05, tiling(), {});
        workspace.live.paused = true;
        do workspace.update(0, {64, 64});
        while (!workspace.live.at_rest());
        EXPECT_FALSE(workspace.notifications.notice.is_error)
            << workspace.notifications.notice.text;
    }
    void drag_on_screen(Vec2 from, Vec2 to, int button = 0) {
        frame({gl::PointerMoved{from}, gl::ButtonChanged{from, button, true}});
        frame({gl::PointerMoved{to}});
        frame({gl::ButtonChanged{to, button, false}});
    }
    void drag(Vec3 from, Vec3 to) { drag_on_screen(on_screen(from), on_screen(to)); }
    void key(std::string_view action) {
        const ui::Action& found = ui::action_named(action);
        frame({gl::KeyPressed{found.shortcut.key, found.shortcut.control, false}});
    }
    void slice(render::Axis axis, double at) {
        workspace.view.choose_slice_axis(axis);
        workspace.view.look.slice_at = at;
        frame({});
    }

    [[nodiscard]] const Scene& scene() const { return workspace.live.scene(); }
    [[nodiscard]] Vec3 centre_of_ink() const {
        const FieldView ink = workspace.live.snapshot().volume(Quantity::blue);
        glm::dvec4 sum(0);
        for (int z = 0; z < ink.layers; ++z)
            for (int y = 0; y < ink.rows; ++y)
                for (int x = 0; x < ink.columns; ++x)
                    sum += double{ink.layer(z)(x, y)} * glm::dvec4((Vec3(x, y, z) + 0.5) / 16.0, 1);
        return Vec3(sum) / sum.w;
    }

    ui::Workspace workspace{
        start("empty", {"domain.size=[1.5,1,1]", "grid.resolution=16", "ink.scale=1"}),
        {{"Empty", {}}},
        0};
    ui::Input input{workspace};
    bool running = false;
};

TEST_F(WorkingIn3d, AStrokeLandsInTheSliceFromTheOrbitAndFaceOn) {
    workspace.tools.brush.size = 8;
    for (int trial = 0; trial < 6; ++trial) {
        const int axis = trial % 3;
        workspace.view.look.face_on = trial >= 3;
        slice(static_cast<render::Axis>(axis), 0.3);
        Vec3 from(0.4, 0.35, 0.7);
        Vec3 to(1, 0.55, 0.5);
        from[axis] = to[axis] = axis == 0 ? 0.45 : 0.3;
        const auto face_on = [&](Vec3 position) {
            return tiling().tiles().front().to_window(
                workspace.live.snapshot().plane->point_in_plane(position));
        };
        trial < 3 ? drag(from, to) : drag_on_screen(face_on(from), face_on(to));
        workspace.view.look.face_on = false;
        frame({});
        EXPECT_LT(glm::distance(centre_of_ink(), (from + to) / 2.0), 0.01) << trial;
        key("Undo");
    }
}

TEST_F(WorkingIn3d, DraggingBesideTheSliceOrWithTheRightButtonOnlyOrbits) {
    drag_on_screen({400, 10}, {300, 10});
    const double turn = workspace.view.look.orbit.turn;
    EXPECT_GT(turn, render::Orbit{}.turn + 10);
    drag_on_screen({400, 400}, {450, 450}, 1);
    EXPECT_LT(workspace.view.look.orbit.turn, turn);
    EXPECT_GT(workspace.view.look.orbit.tilt, render::Orbit{}.tilt);
    EXPECT_FALSE(workspace.documents.unsaved());
    key("Reset camera");
    EXPECT_EQ(workspace.view.look.orbit, render::Orbit{});
}

TEST_F(WorkingIn3d, ObjectsArePlacedInTheSlice) {
    slice(render::Axis::x, 0.4);
    key("Emitter");
    drag({0.6, 0.2, 0.3}, {0.6, 0.2, 0.54});
    const Emitter emitter = scene().emitters.list.at(0);
    EXPECT_LT(glm::distance(position_3d(emitter.at, emitter.z.at), Vec3(0.6, 0.2, 0.3)), 1e-9);
    EXPECT_LT(glm::distance(vector_3d(*emitter.velocity, emitter.z.velocity), Vec3(0, 0, 2)), 1e-9);
    key("Probe");
    drag({0.6, 0.9, 0.1}, {0.6, 0.9, 0.8});
    EXPECT_NEAR(scene().probes.at(0).z.to.value(), 0.8, 1e-9);
    key("Obstacle");
    key("Obstacle");
    drag({0.6, 0.4, 0.2}, {0.6, 0.6, 0.7});
    const Obstacle box = scene().obstacles.at(0);
    EXPECT_LT(glm::distance(Vec3(box.size, *box.z.size), Vec3(0.2, 0.2, 0.5)), 1e-9);
    key("Obstacle");
    drag({0.6, 0.8, 0.8}, {0.6, 0.8, 0.9});
    EXPECT_EQ(scene().obstacles.at(1).shape, Shape::sphere);
}

TEST_F(WorkingIn3d, SelectBringsTheSliceToABodyAndThenMovesItAlongTheSlice) {
    workspace.live.submit(
        Put{Obstacle{.shape = Shape::sphere, .at = Vec2(0.5, 0.8), .z = {.at = 0.3}}});
    slice(render::Axis::y, 0.2);
    key("Select");
    drag({0.5, 0.8, 0.3}, {0.5, 0.8, 0.3});
    EXPECT_NEAR(workspace.view.look.slice_at, 0.8, 1e-9);
    drag({0.5, 0.8, 0.3}, {0.7, 0.8, 0.6});
    running = true;
    drag({0.7, 0.8, 0.6}, {0.9, 0.8, 0.7});
    const Pose pose = pose_of(scene().obstacles.at(0));
    EXPECT_LT(glm::distance(Vec3(pose.at, pose.z), Vec3(0.9, 0.8, 0.7)), 1e-9);
}

TEST_F(WorkingIn3d, NoToolOrKeyCausesAnErrorEvenAcrossAChangeTo2d) {
    const auto use_every_tool = [&] {
        for (const char* tool : ui::tool_names) key(tool), drag_on_screen({380, 380}, {440, 420});
    };
    running = true;
    use_every_tool();
    ui::enable_buoyancy(workspace.live);
    for (const char* name :
         {"Add text", "Compare", "Difference", "Step", "Hodge", "Slice forward", "Race the solvers",
          "Measure viscosity", "Next stage", "Ink", "Compare"})
        key(name);
    EXPECT_TRUE(ui::heat_rises(scene()));
    EXPECT_FALSE(workspace.requests.text);
    EXPECT_NE(ui::engine_conflict(scene(), {"engine", "gpu"}), "");
    workspace.documents.choose_scene(0);
    drag_on_screen({380, 380}, {440, 420});
    EXPECT_FALSE(workspace.view.orbit_plane());
    key("Undo");
    EXPECT_TRUE(workspace.view.orbit_plane());
    use_every_tool();
}

} // namespace
} // namespace whorl::test
