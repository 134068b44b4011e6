// Compares each kernel in 3D with its formula, on each SIMD target.
#include "base/quantities.h"
#include "cpu/advection/advect.h"
#include "cpu/advection/conservative.h"
#include "cpu/advection/runge_kutta_stage.h"
#include "cpu/backend/cpu_backend.h"
#include "cpu/diffusion/diffuse.h"
#include "cpu/fields/combine.h"
#include "cpu/fields/derivatives.h"
#include "cpu/fields/reductions.h"
#include "cpu/fields/vorticity_confinement.h"
#include "cpu/poisson/residual.h"
#include "cpu/poisson/sweeps.h"
#include "cpu/poisson/transfer.h"
#include "kernels/kernel_memory.h"
#include "kernels/reference_field_3d.h"
#include "method/poisson/projection.h"
#include "method/sources/sources.h"
#include "scene/edges.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>

namespace whorl::test {
namespace {

using Cell = glm::ivec3;

struct Shape3d {
    Cell cells;
    int ink_scale;
    GridLayout layout;
    glm::bvec3 periodic;
};

class Kernel3d : public testing::TestWithParam<std::tuple<std::int64_t, Shape3d>>,
                 protected KernelMemory {
protected:
    Kernel3d() : KernelMemory(scene_for(std::get<1>(GetParam())), 1) {}

    void SetUp() override {
        hwy::SetSupportedTargetsForTest(std::get<0>(GetParam()));
        for (Field& component : state.velocity)
            add_noise(component, -1), flow.emplace_back(component);
        for (Field& channel : ink) add_noise(channel, 0);
    }

    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    void add_noise(Field& field, float min) {
        for_cells(Cell(0), field.grid().counts() - 1, [&](Cell cell) {
            field[cell] = std::uniform_real_distribution(min, 1.0F)(random);
        });
        field.fill_ghosts();
    }

    /// Checks that each cell is within `bound` of the expected value. A `margin` of 1 includes the
    /// ghost cells.
    template <class Cells>
    static testing::AssertionResult agree(const Cells& field, const ReferenceField3d& expected,
                                          double bound, int margin = 1) {
        testing::AssertionResult result = testing::AssertionSuccess();
        for_cells(Cell(-margin), expected.grid.counts() - 1 + margin, [&](Cell cell) {
            if (result && !(std::abs(field[cell] - expected[cell]) <= bound))
                result = testing::AssertionFailure()
                         << "cell (" << cell.x << ", " << cell.y << ", " << cell.z << ") is "
                         << field[cell] << ", not " << expected[cell];
        });
        return result;
    }

    static Scene scene_for(const Shape3d& shape) {
        Scene scene;
        scene.domain = {Vec2(shape.cells) / 8.0, shape.cells.z / 8.0};
        scene.grid = {shape.cells.y, shape.layout};
        scene.ink.scale = shape.ink_scale;
        scene.advection = {Advection::flux, Advection::conservative};
        if (shape.periodic.x) scene.edges.left = scene.edges.right = {EdgeKind::periodic};
        if (shape.periodic.y) scene.edges.bottom = scene.edges.top = {EdgeKind::periodic};
        if (shape.periodic.z) scene.edges.back = scene.edges.front = {EdgeKind::periodic};
        return scene;
    }

    [[nodiscard]] Vec3 velocity_at(Vec3 at) const {
        return {flow[0].at(at), flow[1].at(at), flow[2].at(at)};
    }
    template <class Value>
    [[nodiscard]] ReferenceField3d on_cells(const Value& value) const {
        return ReferenceField3d(state.pressure).map(value);
    }
    [[nodiscard]] static Vec3 centre(Cell cell) { return (Vec3(cell) + 0.5) * h; }
    [[nodiscard]] static Vec3 half_step(int axis) { return Vec3(step_along(axis)) * (h / 2); }

    [[nodiscard]] ReferenceField3d divergence() const {
        return on_cells([&](Cell cell) {
            double sum = 0;
            for (int k = 0; k < 3; ++k)
                sum += flow[k].at(centre(cell) + half_step(k)) -
                       flow[k].at(centre(cell) - half_step(k));
            return sum / h;
        });
    }

    [[nodiscard]] ReferenceField3d vorticity(int axis) const {
        const auto centred = [&](int k) {
            return on_cells([&](Cell cell) { return flow[k].at(centre(cell)); });
        };
        const int a = (axis + 1) % 3;
        const int b = (axis + 2) % 3;
        return on_cells([&, first = centred(a), second = centred(b)](Cell cell) {
            return second.derivative(cell, a) - first.derivative(cell, b);
        });
    }

    /// Calls `work(to, from)` for the velocity and for the ink.
    template <class Work>
    void for_advected_fields(const Work& work) {
        work(std::span<Field>(spare_velocity), std::span<const Field>(state.velocity));
        work(std::span<Field>(spare_ink), std::span<const Field>(ink));
    }

    static constexpr double h = 0.125;
    std::mt19937 random{7};
    const Shape3d shape = std::get<1>(GetParam());
    Scene scene = scene_for(shape);
    std::vector<ReferenceField3d> flow;
};

INSTANTIATE_TEST_SUITE_P(
    , Kernel3d,
    testing::Combine(
        testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
        testing::Values(Shape3d{{35, 8, 3}, 1, GridLayout::collocated, {false, false, false}},
                        Shape3d{{3, 9, 1}, 3, GridLayout::staggered, {false, false, false}},
                        Shape3d{{32, 8, 4}, 1, GridLayout::staggered, {true, false, true}},
                        Shape3d{{19, 8, 2}, 1, GridLayout::staggered, {false, false, false}},
                        Shape3d{{65, 64, 2}, 1, GridLayout::collocated, {false, false, false}},
                        Shape3d{{9, 9, 5}, 2, GridLayout::staggered, {false, true, false}},
                        Shape3d{{6, 8, 3}, 2, GridLayout::collocated, {true, true, true}})),
    [](const auto& test) {
        return std::string(hwy::TargetName(std::get<0>(test.param))) + '_' +
               std::to_string(std::get<1>(test.param).cells.x);
    });

TEST_P(Kernel3d, SemiLagrangianAdvectionInterpolatesTrilinearlyAtTheDeparturePoint) {
    for (const double dt : {0.4, 1e-3}) {
        for_advected_fields([&](auto to, auto from) {
            cpu::advect_by<Advection::semi_lagrangian>(to, from, {}, {state.velocity, dt, 0.5F},
                                                       workers);
            for (std::size_t k = 0; k < to.size(); ++k) {
                const ReferenceField3d old(from[k]);
                EXPECT_TRUE(agree(to[k], old.map([&](Cell cell) {
                    return 0.5 * old.at(old.position(cell) - dt * velocity_at(old.position(cell)));
                }),
                                  1e-5));
            }
        });
        for (int k = 0; k < 3; ++k) { // The next round has a nearly uniform flow.
            cpu::rescale_rows(state.velocity[k], 0.3F, 0.5F, rows_of(setup.flow));
            flow[k] = ReferenceField3d(state.velocity[k]);
        }
    }
}

TEST_P(Kernel3d, TheMacCormackCorrectorAddsHalfTheRoundTripErrorAndIsLimited) {
    const auto midpoint_path = [&](Vec3 from, double dt) {
        return from + dt * velocity_at(from + dt / 2 * velocity_at(from));
    };
    for_advected_fields([&](auto to, auto from) {
        std::vector<Field> predicted(from.begin(), from.end());
        cpu::advect_by<Advection::maccormack>(to, from, predicted, {state.velocity, 0.2, 1},
                                              workers);
        const ReferenceField3d old(from[2]);
        const ReferenceField3d predictor =
            old.map([&](Cell cell) { return old.at(midpoint_path(old.position(cell), -0.2)); });
        EXPECT_TRUE(agree(to[2], old.map([&](Cell cell) {
            Vec2 range(9, -9);
            old.for_samples_around(midpoint_path(old.position(cell), -0.2),
                                   [&](double value, double) {
                                       range = {std::min(range.x, value), std::max(range.y, value)};
                                   });
            return std::clamp(
                predictor[cell] +
                    (old[cell] - predictor.at(midpoint_path(old.position(cell), 0.2))) / 2,
                range.x, range.y);
        }),
                          5e-5));
    });
}

TEST_P(Kernel3d, ForwardAdvectionTakesUpwindDifferences) {
    for_advected_fields([&](auto to, auto from) {
        cpu::advect_by<Advection::forward>(to, from, {}, {state.velocity, 0.01, 1}, workers);
        const ReferenceField3d old(from[2]);
        EXPECT_TRUE(agree(to[2], old.map([&](Cell cell) {
            double value = old[cell];
            for (int k = 0; k < 3; ++k) {
                const double shift = 0.01 / old.grid.h * flow[k].at(old.position(cell));
                value += std::abs(shift) *
                         (old[cell + toward_side(2 * k + (shift > 0 ? 0 : 1))] - old[cell]);
            }
            return value;
        }),
                          1e-5));
    });
}

TEST_P(Kernel3d, CombiningABlockIsAWeightedSumOfAnyNumberOfTerms) {
    const Rows rows{{1, setup.flow.rows}, {1, setup.flow.layers}};
    std::vector<cpu::Term> terms;
    for (int count = 1; count <= 6; ++count) {
        terms.push_back({state.velocity[count % 3].row(rows.first()), static_cast<float>(count)});
        const float largest = cpu::combine_rows(state.pressure, terms, 0.5F, rows);
        double max = 0;
        for_cells(Cell(0), setup.flow.counts() - 1, [&](Cell cell) {
            double sum = 0.5;
            for (int k = 1; k <= count; ++k) sum += k * flow[k % 3][cell];
            if (cell.y == 0 || cell.z == 0) sum = 0;
            ASSERT_NEAR(state.pressure[cell], sum, 1e-5);
            max = std::max(max, std::abs(sum));
        });
        EXPECT_NEAR(largest, max, 1e-5);
    }
}

// Only one plane of faces has a velocity. If that is normal to the plane, it stretches the cells
// beside it, which is limited to 0.75 in a substep. If it is tangential, it shears them, which is
// limited to 1.5.
TEST_P(Kernel3d, InkTakesSubstepsForTheStretchAndShearOfEachComponent) {
    for (Edge* edge : all_edges(scene)) edge->kind = EdgeKind::periodic;
    const Discretization wrapped(scene);
    const Cell last = wrapped.flow.counts() - 1;
    for (int component = 0; component < 3; ++component) {
        for (int across = 0; across < 3; ++across) {
            if (last[across] == 0) continue; // The plane would be the whole grid.
            Velocity faces = wrapped.make_face_velocity(wrapped.flow);
            for_cells(last * step_along(across), last,
                      [&](Cell cell) { faces[component][cell] = 1; });
            faces[component].fill_ghosts();
            const double dt = 0.99 * wrapped.flow.h * (component == across ? 1.5 : 3);
            cpu::RemapBuffers remap(wrapped.flow, wrapped.flow, faces, 1);
            EXPECT_EQ(cpu::plan_remap({faces, dt, 1}, remap, workers).count, 2);
            EXPECT_NEAR(remap.courant[component][last], dt / 2 / wrapped.flow.h, 1e-5);
        }
    }
}

// A uniform w moves each cell's slope-limited linear profile by 2.25 cells along a periodic z.
TEST_P(Kernel3d, TheSweepAlongZRemapsASlopeLimitedLinearProfile) {
    if (!shape.periodic.z) scene.edges.back = scene.edges.front = {EdgeKind::periodic};
    const Discretization wrapped(scene);
    Velocity faces = wrapped.make_face_velocity(wrapped.flow);
    cpu::rescale_rows(faces[2], 0, 1, rows_of(wrapped.flow));
    ink = spare_ink = make_fields(3, wrapped.fine, wrapped.neumann_boundary());
    cpu::RemapBuffers remap(wrapped.flow, wrapped.fine, wrapped.make_face_velocity(wrapped.fine),
                            1);
    for (Field& channel : ink) add_noise(channel, 0);
    const ReferenceField3d old(ink[1]);
    // The solver lends other buffers for the Courant numbers here, so stale values must not matter.
    if (wrapped.staggered && wrapped.fine == wrapped.flow)
        for (Field& spare : remap.courant)
            for (const Row row : rows_of(wrapped.flow))
                std::fill_n(spare.row(row), spare.stride(), -1e9F);
    cpu::advect_conservative(ink, spare_ink, remap, {faces, 2.25 * old.grid.h, 1}, true, workers);
    const Cell z = step_along(2);
    const auto slope = [&](Cell cell) {
        const double back = old[cell] - old[cell - z];
        const double ahead = old[cell + z] - old[cell];
        return back * ahead <= 0
                   ? 0
                   : std::copysign(std::min({std::abs(back + ahead) / 2, 1.998 * std::abs(back),
                                             1.998 * std::abs(ahead)}),
                                   back);
    };
    EXPECT_TRUE(agree(ink[1], old.map([&](Cell cell) {
        return 0.75 * (old[cell - 2 * z] - 0.125 * slope(cell - 2 * z)) +
               0.25 * (old[cell - 3 * z] + 0.375 * slope(cell - 3 * z));
    }),
                      1e-5));
}

TEST_P(Kernel3d, VorticityConfinementAddsTheCrossProductOfNAndTheVorticity) {
    const std::array omega{vorticity(0), vorticity(1), vorticity(2)};
    const auto omega_at = [&](Cell cell) {
        return Vec3(omega[0][cell], omega[1][cell], omega[2][cell]);
    };
    const ReferenceField3d magnitude =
        on_cells([&](Cell cell) { return glm::length(omega_at(cell)); });
    cpu::add_confinement(state.velocity, 0.3, spare_velocity, memory.velocity.spare_cells, workers);
    for (int k = 0; k < 3; ++k) {
        const ReferenceField3d force = on_cells([&](Cell cell) {
            const Vec3 gradient(magnitude.derivative(cell, 0), magnitude.derivative(cell, 1),
                                magnitude.derivative(cell, 2));
            return 0.3 * h * glm::cross(glm::normalize(gradient), omega_at(cell))[k];
        });
        EXPECT_TRUE(agree(state.velocity[k], flow[k].map([&](Cell cell) {
            return flow[k][cell] + force.at(flow[k].position(cell));
        }),
                          5e-5));
    }
}

TEST_P(Kernel3d, DerivedFieldsAndTotalsMatchTheirDefinitions) {
    const auto derived = [&](Quantity quantity) {
        Field field(setup.flow, setup.pressure_boundary);
        field.assign(backend.view(quantity, scene));
        return field;
    };
    const ReferenceField3d outflow = divergence();
    EXPECT_TRUE(agree(derived(Quantity::divergence), outflow, 2e-5));
    for (int k = 0; k < 3; ++k) EXPECT_TRUE(agree(derived(parts::curl.at(k)), vorticity(k), 2e-5));
    FlowTotals expected;
    for_cells(Cell(0), shape.cells - 1, [&](Cell cell) {
        for (const ReferenceField3d& part : flow)
            expected.energy += part[cell] * part[cell] * h * h * h / 2;
        expected.divergence +=
            outflow[cell] * outflow[cell] / static_cast<double>(setup.flow.cells());
        expected.max_speed = std::max(expected.max_speed, glm::length(velocity_at(centre(cell))));
    });
    const FlowTotals totals = cpu::measure_flow(state.velocity, workers);
    EXPECT_NEAR(totals.energy, expected.energy, 1e-6);
    EXPECT_NEAR(totals.divergence, std::sqrt(expected.divergence), 1e-5);
    EXPECT_NEAR(totals.max_speed, expected.max_speed, 1e-6);
}

/// Red-black Gauss-Seidel on diagonal × f − weight × (sum of neighbours) = b.
ReferenceField3d red_black(ReferenceField3d f, const ReferenceField3d& b, double weight,
                           double diagonal, int sweeps) {
    for (int half = 0; half < 2 * sweeps; ++half)
        f = f.map([&](Cell cell) {
            return (cell.x + cell.y + cell.z + half) % 2 != 0
                       ? f[cell]
                       : (b[cell] + weight * f.neighbours(cell)) / diagonal;
        });
    return f;
}

// A cell beside a wall reads its own ghost value, which may be half a sweep or a whole sweep old.
// The cell has not changed in between, so both give the same result.
TEST_P(Kernel3d, ImplicitDiffusionIsRedBlackGaussSeidelOnTheSevenPointLaplacian) {
    for (int k = 0; k < 3; ++k) {
        cpu::diffuse_by_sweeps(state.velocity[k],
                               {DiffusionSolver::gauss_seidel, DiffusionScheme::implicit_euler, 3,
                                0.7 * h * h, setup.flow},
                               pressure_equation, workers.team);
        EXPECT_TRUE(
            agree(state.velocity[k], red_black(flow[k], flow[k], 0.7, 1 + 6 * 0.7, 3), 1e-5));
    }
}

TEST_P(Kernel3d, ARungeKuttaStageAddsCentralFluxesViscosityAndTheAcceleration) {
    Velocity acceleration = setup.make_velocity();
    for (Field& component : acceleration) add_noise(component, -1);
    const auto result = cpu::integrate(state.velocity, spare_velocity, memory.velocity.second_spare,
                                       {}, {0.1, &acceleration, 0.05}, workers);
    for (int k = 0; k < 3; ++k) {
        const ReferenceField3d& old = flow[k];
        EXPECT_TRUE(agree(result[k], old.map([&](Cell cell) {
            double change =
                0.1 * (old.neighbours(cell) - 6 * old[cell]) + 0.05 * acceleration[k][cell];
            for (int side = 0; side < 6; ++side) {
                const Cell out = toward_side(side);
                change -=
                    0.05 / (2 * h) * old[cell + out] *
                    glm::dot(Vec3(out), velocity_at(old.position(cell) + Vec3(out) * (h / 2)));
            }
            return old[cell] + change;
        }),
                          1e-5));
    }
}

TEST_P(Kernel3d, TheProjectionAssemblesTheDivergenceAndSubtractsThePressureGradient) {
    scene.advection = {};
    const ReferenceField3d b =
        on_cells([&, outflow = divergence()](Cell cell) { return -h * outflow[cell] / 4; });
    Projection(backend.simulation(scene), h).run();
    EXPECT_TRUE(agree(pressure_equation.b, b, 1e-6, 0));
    const ReferenceField3d p(state.pressure);
    EXPECT_TRUE(agree(pressure_equation.x, p, 1e-6, 0));
    for (int k = 0; k < 3; ++k)
        EXPECT_TRUE(agree(state.velocity[k], flow[k].map([&](Cell cell) {
            const Vec3 at = flow[k].position(cell);
            return flow[k][cell] - (p.at(at + half_step(k)) - p.at(at - half_step(k)));
        }),
                          1e-5));
}

/// A Poisson equation with given x and b, with equal or varying face weights, and a reference copy
/// in double precision.
struct PoissonCase3d {
    PoissonCase3d(const Discretization& of, bool weighted, const ReferenceField3d& start,
                  const ReferenceField3d& rhs)
        : equation({of.flow, of.pressure_boundary,
                    weighted ? Poisson::Weights(varied_weight) : nullptr}),
          x(start), b(rhs) {
        for_cells(Cell(0), of.flow.counts() - 1, [&](Cell cell) {
            equation.x[cell] = static_cast<float>(x[cell]),
            equation.b[cell] = static_cast<float>(b[cell]);
        });
        for (const Row row : rows_of(of.flow))
            equation.x.fill_ghosts(row, equation.poisson.ghosts());
    }

    static float varied_weight(int axis, Cell at) {
        return 0.1F +
               0.015F * static_cast<float>((7 * at.x + 3 * at.y * at.y + 2 * at.z + 5 * axis) % 11);
    }
    [[nodiscard]] double weight(Cell cell, int side) const {
        const int axis = side / 2;
        Cell face = cell + side % 2 * step_along(axis);
        face[axis] %= x.grid.counts()[axis];
        if (face[axis] == 0 && !equation.poisson.boundary()[axis].periodic) return 0;
        return equation.poisson.is_uniform() ? 0.25 : varied_weight(axis, face);
    }
    [[nodiscard]] double residual(Cell cell) const {
        double sum = b[cell];
        for (int side = 0; side < 6; ++side)
            sum += weight(cell, side) * (x[cell + toward_side(side)] - x[cell]);
        return sum;
    }
    [[nodiscard]] double relaxed(Cell cell, double omega) const {
        double diagonal = 0;
        for (int side = 0; side < 6; ++side) diagonal += weight(cell, side);
        return x[cell] + omega * residual(cell) / diagonal;
    }

    Equation equation;
    ReferenceField3d x;
    ReferenceField3d b;
};

TEST_P(Kernel3d, SweepsRelaxEachCellWithItsTrueDiagonal) {
    for (const bool weighted : {false, true}) {
        PoissonCase3d problem(setup, weighted, divergence(), vorticity(1));
        RedBlackField spare(setup.flow);
        cpu::sweep_jacobi(problem.equation, 13, spare, workers.team);
        for (int i = 0; i < 13; ++i)
            problem.x = problem.x.map([&](Cell cell) { return problem.relaxed(cell, 0.8); });
        EXPECT_TRUE(agree(problem.equation.x, problem.x, 1e-4));
        const auto nothing = [](Rows) {};
        cpu::relax(
            problem.equation, {0.25F, setup.pressure_boundary, &problem.equation.poisson}, 6, false,
            nothing, [&](Rows rows) { cpu::residual_norm_rows(problem.equation, rows); },
            workers.team);
        for (int half = 0; half < 12; ++half)
            problem.x = problem.x.map([&](Cell cell) {
                return problem.relaxed(cell, (cell.x + cell.y + cell.z + half) % 2 == 0 ? 1 : 0);
            });
        EXPECT_TRUE(agree(problem.equation.x, problem.x, 3e-4));
        double squares = 0;
        for_cells(Cell(0), shape.cells - 1,
                  [&](Cell cell) { squares += std::pow(problem.residual(cell), 2); });
        EXPECT_NEAR(problem.equation.norms().residual / squares, 1, 1e-3);
    }
}

TEST_P(Kernel3d, RestrictionHalvesTheSumOfEightCellsAndProlongationIsExactForALinearField) {
    PoissonCase3d problem(setup, true, divergence(), vorticity(1));
    CoarseLevel coarse(problem.equation.poisson, Vec3(1));
    cpu::restrict_residual(problem.equation, coarse, rows_of(setup.flow));
    const ReferenceField3d coarse_cells{Field(coarse.equation.x.grid())};
    // Returns the sum of `value` over the fine cells of a coarse cell, and their count.
    const auto children = [&](Cell parent, const auto& value) {
        Vec2 sum(0);
        for_cells(2 * parent, glm::min(2 * parent + 1, shape.cells - 1),
                  [&](Cell cell) { sum += Vec2(value(cell), 1); });
        return sum;
    };
    EXPECT_TRUE(agree(coarse.equation.b, coarse_cells.map([&](Cell parent) {
        return children(parent, [&](Cell cell) { return problem.residual(cell); }).x / 2;
    }),
                      1e-4, 0));

    const auto linear = [](Cell cell) { return cell.x - 2.0 * cell.y + 3 * cell.z; };
    for_cells(Cell(0), coarse_cells.grid.counts() - 1, [&](Cell parent) {
        const Vec2 sum = children(parent, linear);
        coarse.equation.x[parent] = static_cast<float>(sum.x / sum.y);
    });
    cpu::prolong(coarse, problem.equation, false, rows_of(setup.flow));
    for_cells(Cell(1), shape.cells - 2,
              [&](Cell cell) { EXPECT_NEAR(problem.equation.x[cell], linear(cell), 1e-4); });
}

TEST_P(Kernel3d, ConjugateGradientsReachTheirTolerance) {
    for (const bool weighted : {false, true}) {
        PoissonCase3d problem(setup, weighted, vorticity(0), divergence());
        cpu::ConjugateGradients solver(problem.equation.poisson);
        solver.begin(problem.equation, workers.team);
        int iterations = 1;
        while (iterations < 60 && solver.iterate(problem.equation, workers.team) > 1e-5)
            ++iterations;
        problem.x = problem.x.map([&](Cell cell) { return problem.equation.x[cell]; });
        EXPECT_LT(iterations, 60);
        for_cells(Cell(0), shape.cells - 1,
                  [&](Cell cell) { ASSERT_LT(std::abs(problem.residual(cell)), 4e-3); });
    }
}

TEST_P(Kernel3d, AStirDepositsAGaussianTube) {
    const Vec3 from(0.1, 0.2, 0.05);
    const Vec3 to(0.5, 0.8, 0.3);
    const ReferenceField3d old(ink[0]);
    whorl::stir(backend.simulation({}),
                {from, to, 0.1, {.radius = 0.15, .color = {}, .strength = 0}, {from.z, to.z}});
    const Vec3 direction = glm::normalize(to - from);
    const double unit = std::sqrt(2.0) / 0.15;
    EXPECT_TRUE(agree(ink[0], old.map([&](Cell cell) {
        double value = old[cell];
        for_cells(-2 * Cell(shape.periodic), 2 * Cell(shape.periodic), [&](Cell period) {
            const Vec3 offset =
                (old.position(cell) + Vec3(period) * old.grid.extent() - from) * unit;
            const double along = glm::dot(offset, direction);
            value += std::exp(along * along - glm::dot(offset, offset)) *
                     (std::erf(along) - std::erf(along - glm::distance(from, to) * unit)) / 2;
        });
        return value;
    }),
                      1e-5));
}

} // namespace
} // namespace whorl::test
