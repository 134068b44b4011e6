#pragma once

#include "kernels/kernel_memory.h"
#include "kernels/reference_field.h"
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
    bool periodic_x = false;
    bool periodic_y = false;
};

/// The fixture of the 2D kernels. It fills the velocity and the ink with noise, and runs for each
/// SIMD target that the CPU supports and each of several awkward grids.
class Kernel : public testing::TestWithParam<std::tuple<std::int64_t, Shape>>,
               protected KernelMemory {
protected:
    Kernel() : KernelMemory(scene_for(std::get<1>(GetParam())), std::get<1>(GetParam()).threads) {}

    void SetUp() override {
        hwy::SetSupportedTargetsForTest(std::get<0>(GetParam()));
        const auto add_noise = [&](Field& field, float min) {
            std::vector<float> values(static_cast<std::size_t>(field.grid().cells()));
            for (float& value : values) value = std::uniform_real_distribution(min, 1.0F)(random);
            field.assign({values.data(), field.columns(), field.rows(), field.columns()});
            field.fill_ghosts();
        };
        for (Field& component : state.velocity) add_noise(component, -1);
        for (Field& channel : ink) add_noise(channel, 0);
    }

    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    /// Checks that each cell, ghost cells included, is within `bound` of the expected value.
    static testing::AssertionResult agree(const Field& field, const ReferenceField& expected,
                                          double bound) {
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
        if (shape.periodic_x) scene.edges.left = scene.edges.right = {EdgeKind::periodic};
        if (shape.periodic_y) scene.edges.bottom = scene.edges.top = {EdgeKind::periodic};
        return scene;
    }

    /// Returns a point and its nearest periodic images.
    [[nodiscard]] std::vector<Vec2> images_of(Vec2 at) const {
        std::vector<Vec2> images;
        const glm::ivec2 periods(shape.periodic_x ? 1 : 0, shape.periodic_y ? 1 : 0);
        for (int j = -periods.y; j <= periods.y; ++j)
            for (int i = -periods.x; i <= periods.x; ++i)
                images.push_back(at + Vec2(i, j) * setup.flow.size());
        return images;
    }

    /// Returns a cell-centred field that holds `value(x, y)`.
    template <class Value>
    [[nodiscard]] ReferenceField on_cells(const Value& value) const {
        return ReferenceField(state.pressure).map(value);
    }

    /// The divergence from the velocities on a cell's faces, which is the stencil of both layouts.
    [[nodiscard]] ReferenceField divergence_of(const ReferenceField& u,
                                               const ReferenceField& v) const {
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
