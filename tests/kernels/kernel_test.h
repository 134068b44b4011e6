#pragma once

#include "cpu/state.h"
#include "kernels/plain.h"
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
};

/// Noise in every field, for each SIMD target of this machine and each of some awkward shapes.
class Kernel : public testing::TestWithParam<std::tuple<std::int64_t, Shape>> {
protected:
    void SetUp() override {
        hwy::SetSupportedTargetsForTest(std::get<0>(GetParam()));
        std::mt19937 random(7);
        const auto add_noise = [&](cpu::Field& field, float least) {
            std::vector<float> values(field.grid().cells());
            for (float& value : values) value = std::uniform_real_distribution(least, 1.0F)(random);
            field.assign({values.data(), field.columns(), field.rows(), field.columns()});
        };
        for (cpu::Field& component : state.velocity) add_noise(component, -1);
        for (cpu::Field& channel : state.ink) add_noise(channel, 0);
    }

    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    /// The ghost cells are compared too.
    static testing::AssertionResult agree(const cpu::Field& field, const Plain& expected,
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
        return scene;
    }

    const Shape shape = std::get<1>(GetParam());
    const cpu::Layout layout{scene_for(shape)};
    const double h = layout.flow.h;
    cpu::State state{layout};
    cpu::Scratch scratch{layout, shape.threads};
};

} // namespace whorl::test
