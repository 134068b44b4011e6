#pragma once

#include "kernels/fixture.h"
#include "kernels/plain.h"
#include "method/state.h"
#include "support/flows.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>
#include <tuple>

namespace whorl::test {

struct Shape {
    int columns;
    int rows;
    int ink_scale;
    int threads;
    GridLayout layout = GridLayout::collocated;
    bool wraps_x = false;
    bool wraps_y = false;
};

/// Noise in every field, for each SIMD target of this machine and each of some awkward shapes.
class Kernel : public testing::TestWithParam<std::tuple<std::int64_t, Shape>>,
               protected KernelMemory {
protected:
    Kernel() : KernelMemory(scene_for(std::get<1>(GetParam())), std::get<1>(GetParam()).threads) {}

    void SetUp() override {
        hwy::SetSupportedTargetsForTest(std::get<0>(GetParam()));
        const auto add_noise = [&](Field& field, float least) {
            std::vector<float> values(field.grid().cells());
            for (float& value : values) value = std::uniform_real_distribution(least, 1.0F)(random);
            field.assign({values.data(), field.columns(), field.rows(), field.columns()});
            field.fill_ghosts();
        };
        for (Field& component : state.velocity) add_noise(component, -1);
        for (Field& channel : ink) add_noise(channel, 0);
    }

    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    /// The ghost cells are compared too.
    static testing::AssertionResult agree(const Field& field, const Plain& expected, double bound) {
        for (int y = -1; y <= field.rows(); ++y)
            for (int x = -1; x <= field.columns(); ++x)
                if (!(std::abs(field.row(y)[x] - expected(x, y)) <= bound))
                    return testing::AssertionFailure()
                           << "cell (" << x << ", " << y << ") is " << field.row(y)[x] << ", not "
                           << expected(x, y);
        return testing::AssertionSuccess();
    }

    static Scene scene_for(Shape shape) {
        Scene scene;
        scene.domain.size = {1.0 * shape.columns / shape.rows, 1};
        scene.grid.resolution = shape.rows;
        scene.ink.scale = shape.ink_scale;
        scene.grid.layout = shape.layout;
        if (shape.wraps_x) scene.edges.left = scene.edges.right = {EdgeKind::periodic};
        if (shape.wraps_y) scene.edges.bottom = scene.edges.top = {EdgeKind::periodic};
        return scene;
    }

    /// A point, and where it is seen again across the seams.
    [[nodiscard]] std::vector<Vec2> images_of(Vec2 at) const {
        std::vector<Vec2> images;
        const glm::ivec2 laps(shape.wraps_x ? 1 : 0, shape.wraps_y ? 1 : 0);
        for (int j = -laps.y; j <= laps.y; ++j)
            for (int i = -laps.x; i <= laps.x; ++i)
                images.push_back(at + Vec2(i, j) * setup.flow.size());
        return images;
    }

    /// A field on the pressure's grid.
    template <class Value>
    [[nodiscard]] Plain on_cells(const Value& value) const {
        return Plain(state.pressure).map(value);
    }

    /// The layout's own differences are those between the velocities on a cell's faces.
    [[nodiscard]] Plain divergence_of(const Plain& u, const Plain& v) const {
        return on_cells([&](int x, int y) {
            const Vec2 corner = Vec2(x, y) * h;
            return (u.at(corner + Vec2(h, h / 2)) - u.at(corner + Vec2(0, h / 2)) +
                    v.at(corner + Vec2(h / 2, h)) - v.at(corner + Vec2(h / 2, 0))) /
                   h;
        });
    }

    std::mt19937 random{7};
    const Shape shape = std::get<1>(GetParam());
    const double h = setup.flow.h;
};

inline std::string name_of_case(const testing::TestParamInfo<Kernel::ParamType>& test) {
    const auto& [target, shape] = test.param;
    return std::string(hwy::TargetName(target)) + '_' + std::to_string(shape.columns) + 'x' +
           std::to_string(shape.rows);
}

} // namespace whorl::test
