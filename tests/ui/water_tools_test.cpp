#include "support/window_tools.h"
#include "ui/state/liquid_edits.h"

namespace whorl::test {
namespace {

class WaterTools : public Tools {
protected:
    void steps(int count) {
        for (int i = 0; i < count; ++i) key("Step");
    }
    void pour_a_pool() {
        key("Water");
        for (const double y : {0.03, 0.09, 0.15, 0.21}) drag({{0.02, y}, {0.5, y}, {0.98, y}});
    }
};

TEST_F(WaterTools, TheFirstWaterBringsGravityAndOneUndoTakesBothBack) {
    key("Water");
    drag({{0.3, 0.7}, {0.7, 0.7}});
    EXPECT_TRUE(scene().liquid.enabled);
    EXPECT_LT(scene().forces.gravity.y, 0);
    const double poured = now().liquid;
    EXPECT_GT(poured, 0.01);
    key("Undo");
    EXPECT_FALSE(scene().liquid.enabled);
    EXPECT_EQ(scene().forces.gravity, Vec2(0));
    key("Redo");
    EXPECT_EQ(now().liquid, poured);
    steps(10);
    EXPECT_GT(now().max_speed, 0.5);
}

TEST_F(WaterTools, ASceneOfGasBeginsWithTheStirTool) {
    key("Water");
    workspace.documents.play_scene(0);
    EXPECT_EQ(workspace.tools.options.tool, ui::Tool::stir);
}

TEST_F(WaterTools, TheRightButtonAndTheEraserRemoveWater) {
    pour_a_pool();
    const double full = now().liquid;
    drag({{0.1, 0.1}, {0.3, 0.1}}, right_button);
    const double less = now().liquid;
    EXPECT_LT(less, full - 0.005);
    workspace.tools.choose_tool(ui::Tool::eraser);
    drag({{0.6, 0.1}, {0.9, 0.1}});
    EXPECT_LT(now().liquid, less - 0.005);
    EXPECT_NEAR(now().liquid_ledger.faded, full - now().liquid, 0.003);
}

TEST_F(WaterTools, ClearRemovesAllOfItAndUndoBringsItBack) {
    pour_a_pool();
    const double full = now().liquid;
    key("Clear");
    EXPECT_EQ(now().liquid, 0);
    key("Undo");
    EXPECT_EQ(now().liquid, full);
}

TEST_F(WaterTools, ATapFillsTheBoxAndADrainEmptiesIt) {
    key("Tap");
    drag({{0.5, 0.8}});
    steps(60);
    EXPECT_GT(now().liquid, 0.01);
    EXPECT_EQ(now().liquid_ledger.faded, 0);
    drag({{0.5, 0.02}}, right_button);
    steps(30);
    EXPECT_GT(now().liquid_ledger.faded, 0.005);
}

TEST_F(WaterTools, TiltingToTheLeftTurnsGravityThatWayAndKeepsItsStrength) {
    pour_a_pool();
    const double strength = glm::length(scene().forces.gravity);
    for (int i = 0; i < 6; ++i) key("Tilt left");
    EXPECT_NEAR(ui::tilt_of(scene()), 30, 1e-9);
    EXPECT_NEAR(scene().forces.gravity.x, -strength / 2, 1e-9);
    for (int i = 0; i < 6; ++i) key("Tilt right");
    EXPECT_EQ(scene().forces.gravity, Vec2(0, -strength));
}

} // namespace
} // namespace whorl::test
