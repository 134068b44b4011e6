#include "cpu/backend/cpu_backend.h"
#include "cpu/diffusion/diffuse.h"
#include "cpu/fields/combine.h"
#include "cpu/fields/derivatives.h"
#include "cpu/fields/reductions.h"
#include "cpu/fields/vorticity_confinement.h"
#include "kernels/kernel_test.h"
#include "method/poisson/projection.h"
#include "method/readouts.h"

namespace whorl::test {

constexpr GridLayout staggered = GridLayout::staggered;

INSTANTIATE_TEST_SUITE_P(
    , Kernel,
    testing::Combine(testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                     testing::Values(Shape{1, 8, 8, 1}, Shape{2, 9, 1, 1, staggered},
                                     Shape{31, 11, 3, 1}, Shape{32, 32, 2, 1, staggered},
                                     Shape{33, 11, 7, 2, staggered, true, true},
                                     Shape{64, 12, 2, 1, GridLayout::collocated, true, true},
                                     Shape{75, 8, 4, 1, staggered, true, false},
                                     Shape{530, 32, 1, 2, staggered, false, true},
                                     Shape{531, 125, 1, 3})),
    name_of_case);

namespace {

/// The vorticity at the cell centres, by central differences of the velocity interpolated there.
ReferenceField vorticity_of(const ReferenceField& cells, const ReferenceField& u,
                            const ReferenceField& v) {
    const auto centred = [&](const ReferenceField& component) {
        return cells.map([&](int x, int y) { return component.at(cells.position(x, y)); });
    };
    const ReferenceField along = centred(u);
    const ReferenceField across = centred(v);
    return cells.map([&](int x, int y) { return across.ddx(x, y) - along.ddy(x, y); });
}

TEST_P(Kernel, VorticityConfinementAddsTheCrossProductOfNAndTheVorticity) {
    const ReferenceField u(state.velocity[0]);
    const ReferenceField v(state.velocity[1]);
    const ReferenceField vorticity = vorticity_of(ReferenceField(state.pressure), u, v);
    const ReferenceField magnitude =
        on_cells([&](int x, int y) { return std::abs(vorticity(x, y)); });
    cpu::add_confinement(state.velocity, 0.1, spare_velocity, memory.velocity.spare_cells, workers);
    for (const int axis : {0, 1}) {
        const ReferenceField force = on_cells([&](int x, int y) {
            const Vec2 gradient(magnitude.ddx(x, y), magnitude.ddy(x, y));
            return h * vorticity(x, y) * Vec2(gradient.y, -gradient.x)[axis] /
                   std::hypot(gradient.x, gradient.y);
        });
        const ReferenceField& old = axis == 0 ? u : v;
        // N is ill-conditioned where the gradient of |ω| is near zero, hence the wider bound.
        EXPECT_TRUE(agree(state.velocity[axis], old.map([&](int x, int y) {
            return old(x, y) + 0.1 * force.at(old.position(x, y));
        }),
                          1e-4));
    }
}

TEST_P(Kernel, ImplicitDiffusionIsGaussSeidelStartedFromTheOldField) {
    const double a = 1.5;
    for (const int sweeps : {1, 23}) {
        for (Field& component : state.velocity) {
            const ReferenceField old(component);
            cpu::diffuse_by_sweeps(component,
                                   {DiffusionSolver::gauss_seidel, DiffusionScheme::implicit_euler,
                                    sweeps, a * h * h, setup.flow},
                                   pressure_equation, workers.team);
            EXPECT_TRUE(
                agree(component, gauss_seidel(old, old, a, 1 + 4 * a, sweeps, false), 1e-6));
        }
    }
}

TEST_P(Kernel, ExplicitDiffusionAddsTheLaplacian) {
    for (const int axis : {0, 1}) {
        const ReferenceField old(state.velocity[axis]);
        Field other = state.velocity[axis];
        cpu::diffuse_in_stages(state.velocity[axis],
                               {DiffusionSolver::stages, DiffusionScheme::explicit_euler, automatic,
                                0.2 * h * h, setup.flow},
                               nullptr, spare_velocity[axis], other, workers);
        EXPECT_TRUE(agree(state.velocity[axis], old.map([&](int x, int y) {
            return old(x, y) + 0.2 * (old.neighbours(x, y) - 4 * old(x, y));
        }),
                          1e-6));
    }
}

TEST_P(Kernel, ProjectionIsGaussSeidelFromZeroOrFromTheLastPressure) {
    const double dt = 0.02;
    for (const int sweeps : {0, 1, 2, 43}) {
        const bool warm = sweeps == 2;
        const std::array old{ReferenceField(state.velocity[0]), ReferenceField(state.velocity[1])};
        const ReferenceField last(state.pressure_without_mean());
        const ReferenceField divergence = divergence_of(old[0], old[1]);
        const ReferenceField b =
            on_cells([&](int x, int y) { return -h * h * divergence(x, y) / dt; });
        const ReferenceField p = gauss_seidel(
            on_cells([&](int x, int y) { return warm ? last(x, y) : 0; }), b, 1, 4, sweeps, true);
        const ReferenceField residual =
            p.map([&](int x, int y) { return b(x, y) + p.neighbours(x, y) - 4 * p(x, y); });

        state.solve = {};
        Scene scene;
        scene.pressure = {.sweeps = sweeps, .warm_start = warm};
        Projection(backend.simulation(scene), dt).run();
        const double mean = p.mean();
        EXPECT_TRUE(agree(state.pressure_without_mean(),
                          p.map([&](int x, int y) { return p(x, y) - mean; }), 1e-5 * h / dt));
        for (const int axis : {0, 1}) {
            const Vec2 half = Vec2(1 - axis, axis) * h / 2.0;
            EXPECT_TRUE(agree(state.velocity[axis], old[axis].map([&](int x, int y) {
                const Vec2 at = old[axis].position(x, y);
                return old[axis](x, y) - dt * (p.at(at + half) - p.at(at - half)) / h;
            }),
                              1e-5));
        }
        EXPECT_NEAR(state.last_step.residual, std::sqrt(residual.mean(2) / b.mean(2)), 1e-5);
    }
}

TEST_P(Kernel, TheReadoutsMatchTheirDefinitions) {
    const ReferenceField u(state.velocity[0]);
    const ReferenceField v(state.velocity[1]);
    double max_speed = 0;
    for (int y = 0; y < shape.rows; ++y) {
        for (int x = 0; x < shape.columns; ++x) {
            const Vec2 centre = (Vec2(x, y) + 0.5) * h;
            max_speed = std::max(max_speed, std::hypot(u.at(centre), v.at(centre)));
        }
    }
    double mean_ink = 0;
    for (const Field& channel : ink) mean_ink += ReferenceField(channel).mean() / 3;
    const double area = setup.flow.size().x;

    const Readouts readouts = measure(backend.simulation({}));
    EXPECT_NEAR(readouts.energy, area * (u.mean(2) + v.mean(2)) / 2, 1e-12);
    EXPECT_NEAR(readouts.ink, area * mean_ink, 1e-12);
    EXPECT_NEAR(readouts.max_speed, max_speed, 1e-6);
    EXPECT_NEAR(readouts.divergence, std::sqrt(divergence_of(u, v).mean(2)), 1e-6 / h);
}

TEST_P(Kernel, DerivedQuantitiesMatchTheirFiniteDifferences) {
    using enum Quantity;
    const Scene scene = scene_for(shape);
    const double dt = scene.time.step;
    const ReferenceField raw_x(state.velocity[0]);
    const ReferenceField raw_y(state.velocity[1]);
    const auto check = [&](Quantity quantity, const ReferenceField& expected, double bound) {
        memory.velocity.spare_cells.assign(backend.view(quantity, scene));
        EXPECT_TRUE(agree(memory.velocity.spare_cells, expected, bound))
            << static_cast<int>(quantity);
    };
    const ReferenceField cells(state.pressure);
    const ReferenceField before_x =
        on_cells([&](int x, int y) { return raw_x.at(cells.position(x, y)); });
    const ReferenceField before_y =
        on_cells([&](int x, int y) { return raw_y.at(cells.position(x, y)); });
    const ReferenceField old_divergence = divergence_of(raw_x, raw_y);
    check(centred_u, before_x, 1e-6);
    check(centred_v, before_y, 1e-6);
    check(divergence, old_divergence, 1e-6 / h);
    check(curl, vorticity_of(cells, raw_x, raw_y), 1e-6 / h);

    Projection(backend.simulation(scene), dt).run();
    const ReferenceField p(state.pressure_without_mean());
    check(raw_u, before_x, 1e-5);
    check(raw_v, before_y, 1e-5);
    check(gradient_u, p.map([&](int x, int y) { return dt * p.ddx(x, y); }), 1e-5);
    check(gradient_v, p.map([&](int x, int y) { return dt * p.ddy(x, y); }), 1e-5);
    check(residual, p.map([&](int x, int y) {
        return old_divergence(x, y) - dt * (p.neighbours(x, y) - 4 * p(x, y)) / (h * h);
    }),
          2e-5 / h);
}

TEST_P(Kernel, CombiningRowsIsAWeightedSum) {
    const ReferenceField u(state.velocity[0]);
    const ReferenceField v(state.velocity[1]);
    const ReferenceField expected =
        on_cells([&](int x, int y) { return 0.5 + 2 * u(x, y) - 3 * v(x, y - 1); });
    for (int y = 1; y < shape.rows; ++y) {
        float* const to = state.pressure.row(y);
        const float largest =
            cpu::combine_row(to,
                             std::array{cpu::Term{state.velocity[0].row(y), 2},
                                        cpu::Term{state.velocity[1].row(y - 1), -3}},
                             0.5F, shape.columns);
        double max = 0;
        for (int x = 0; x < shape.columns; ++x) {
            ASSERT_NEAR(to[x], expected(x, y), 1e-6);
            max = std::max(max, std::abs(expected(x, y)));
        }
        ASSERT_NEAR(largest, max, 1e-6);
    }
}

} // namespace
} // namespace whorl::test
