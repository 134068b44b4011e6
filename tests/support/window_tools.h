#pragma once

#include "support/flows.h"
#include "ui/actions.h"
#include "ui/canvas/overlays.h"
#include "ui/input.h"
#include "ui/workspace.h"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

namespace whorl::test {

inline constexpr int left_button = 0;
inline constexpr int right_button = 1;
inline constexpr int middle_button = 2;

MATCHER_P(IsAt, position, "") {
    return glm::distance(arg, position) < 1e-9;
}

/// A paused, empty box that fills a room of 800 × 800, used with the pointer and the keys.
class Tools : public testing::Test {
protected:
    Tools() { workspace.live.paused = true, frame({}); }

    [[nodiscard]] ui::Tiling tiling() const {
        return tiling_of(workspace.view, {{0, 0}, {800, 800}}, 1);
    }
    [[nodiscard]] Vec2 on_screen(Vec2 world) const {
        return tiling().tiles().at(tile).to_window(world);
    }

    /// Time runs only for the events, so that steps are made when the test asks for them.
    void frame(const std::vector<gl::Event>& events) {
        workspace.live.paused = !running;
        input.handle(events, 0.05, tiling(), {});
        workspace.live.paused = true;
        do workspace.update(0, {64, 64});
        while (!workspace.live.at_rest());
    }

    void drag(const std::vector<Vec2>& path, int button = left_button) {
        const Vec2 first = on_screen(path.front());
        frame({gl::PointerMoved{first}, gl::ButtonChanged{first, button, true}});
        for (const Vec2 point : path) frame({gl::PointerMoved{on_screen(point)}});
        frame({gl::ButtonChanged{on_screen(path.back()), button, false}});
    }

    void key(std::string_view action) {
        const ui::Action& found = ui::action_named(action);
        frame({gl::KeyPressed{found.shortcut.key, found.shortcut.control, false,
                              found.shortcut.shift}});
    }

    void draw(ui::ObstacleShape shape, const std::vector<Vec2>& path) {
        workspace.tools.choose_tool(ui::Tool::obstacle);
        workspace.tools.choose_shape(shape);
        drag(path);
    }

    [[nodiscard]] Vec2 handle(std::size_t which) const {
        const ui::DisplayedObject one =
            displayed_object(workspace.live, live::Side::a, workspace.tools.selected().value());
        return ui::handles_of(one.object, one.pose, 8 / tiling().tiles().front().scale())
            .at(which)
            .at;
    }

    [[nodiscard]] bool solid(Vec2 point) const {
        return std::any_of(obstacles().begin(), obstacles().end(), [&](const Obstacle& one) {
            return SignedDistance(one).distance(pose_of(one).to_local(point)) < 0;
        });
    }

    [[nodiscard]] const Scene& scene() const { return workspace.live.scene(); }
    [[nodiscard]] const std::vector<Obstacle>& obstacles() const { return scene().obstacles; }
    [[nodiscard]] const Readouts& now() const { return workspace.live.snapshot().readouts; }
    [[nodiscard]] float value(Quantity quantity, Vec2 at) const {
        return workspace.live.snapshot().value_at(quantity, at);
    }

    ui::Workspace workspace{
        start("empty", {"grid.resolution=32", "ink.scale=1", "preset=vivid"}), {{"Empty", {}}}, 0};
    ui::Input input{workspace};
    std::size_t tile = 0;
    bool running = false;
};

} // namespace whorl::test
