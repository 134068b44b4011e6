#include "base/color.h"
#include "render/color_map.h"
#include "render/overlays/tracers.h"
#include "scene/keys/options.h"
#include "support/flows.h"
#include "ui/canvas/tiling.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

TEST(Tiling, PicturesFormARowUnlessMoreRowsMakeThemMuchLarger) {
    const ui::Tiling wide({{0, 0}, {900, 650}}, {1, 1}, {3, 1});
    EXPECT_EQ(wide.tiles().at(2).area().corner, Vec2(600, 175));
    const ui::Tiling square({{0, 0}, {600, 600}}, {1, 1}, {3, 1});
    EXPECT_EQ(square.tiles().at(2).area().corner, Vec2(150, 300));
    const ui::Tiling long_boxes({{0, 0}, {600, 600}}, {2, 1}, {1, 2});
    EXPECT_EQ(long_boxes.tiles().at(1).area().size, Vec2(600, 300));
    EXPECT_EQ(long_boxes.nearest({-50, 400}), 1);
}

TEST(Tiling, PicturesAndTheirMarginsStayInTheRoomAndApart) {
    const render::Rect room{{0, 120}, {952, 480}};
    for (const glm::ivec2 shape : {glm::ivec2(1, 2), {1, 3}, {3, 1}, {3, 2}, {3, 3}}) {
        const ui::Tiling tiling(room, {1.5, 1}, shape, {8, 22, 39, 100});
        ASSERT_EQ(tiling.tiles().size(), shape.x * shape.y);
        for (const render::Canvas& tile : tiling.tiles()) {
            const Vec2 foot = tile.area().end() + Vec2(0, tiling.below());
            EXPECT_TRUE(room.contains(tile.area().corner - Vec2(0, 22)) && room.contains(foot));
            for (const render::Canvas& other : tiling.tiles())
                EXPECT_FALSE(other.area().contains(foot + Vec2(-1, 22)));
        }
    }
}

TEST(ColorMap, LightnessGrowsWithTheSizeOfTheValueInEveryView) {
    const auto lightness = [](Color color) {
        const auto [red, green, blue] = linear_rgb(color);
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    };
    for (std::size_t view = 0; view < views.size(); ++view) {
        const render::DisplaySettings look{static_cast<View>(view), render::HodgePart::gradient};
        const render::ColorMap& map = color_map(look);
        for (int i = 0; i < 48; ++i) {
            const double low = i / 48.0;
            const double high = (i + 1) / 48.0;
            EXPECT_EQ(lightness(map.color(high)) > lightness(map.color(low)),
                      map.value(high, look) > 0)
                << views[view].word << " at " << low;
        }
    }
}

/// Returns the tracers' streak points after `seconds` in a steady flow.
std::vector<glm::vec4> traced(const std::function<Vec2(Vec2)>& velocity, double seconds) {
    Session session = start("empty", {"grid.resolution=32"});
    fill(session, Quantity::u, [&](double x, double y) { return velocity({x, y}).x; });
    fill(session, Quantity::v, [&](double x, double y) { return velocity({x, y}).y; });
    render::Flow flow{[&](Quantity quantity) {
        return session.view(quantity == Quantity::centred_u ? Quantity::u : Quantity::v);
    }};
    flow.periodic = {true, false};
    render::Tracers tracers;
    for (const double time : {0.0, seconds}) {
        flow.time = time;
        tracers.update(flow, {.count = 200, .life = 1.5});
    }
    return tracers.streaks(4, 0.2);
}

constexpr std::size_t streak = render::Tracers::points_per_streak;

TEST(Tracers, MoveWithTheFlowThroughAPeriodicEdgeAndTrailBehind) {
    const auto wind = [](Vec2) { return Vec2(1, 0); };
    const auto before = traced(wind, 0);
    const auto after = traced(wind, 0.05);
    int carried = 0;
    int wrapped = 0;
    for (std::size_t head = 0; head < before.size(); head += streak) {
        // A quarter of full speed gives half of the full length.
        EXPECT_NEAR(after[head].x - after[head + streak - 1].x, 0.1, 1e-5);
        if (after[head].y != before[head].y) continue; // Its life was over.
        EXPECT_NEAR(after[head].x, std::fmod(before[head].x + 0.05, 1), 1e-5);
        ++carried;
        wrapped += after[head].x < before[head].x ? 1 : 0;
    }
    EXPECT_GT(carried, 180);
    EXPECT_GT(wrapped, 0);
}

TEST(Tracers, StreaksInAVortexAreArcsOfCircles) {
    const auto points = traced([](Vec2 at) { return 8.0 * Vec2(0.5 - at.y, at.x - 0.5); }, 0);
    const auto radius = [&](std::size_t i) { return glm::distance(Vec2(points[i]), Vec2(0.5)); };
    for (std::size_t head = 0; head < points.size(); head += streak) {
        if (radius(head) > 0.45) continue;
        EXPECT_NEAR(radius(head + streak - 1), radius(head), 1e-3);
    }
}

} // namespace
} // namespace whorl::test
