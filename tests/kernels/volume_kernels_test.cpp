// The kernels in 3D, against their maths, on each SIMD target.
#include "base/quantities.h"
#include "cpu/advection/advect.h"
#include "cpu/advection/runge_kutta_stage.h"
#include "cpu/advection/shifts.h"
#include "cpu/backend/views.h"
#include "cpu/diffusion/diffuse.h"
#include "cpu/fields/combine.h"
#include "cpu/fields/derivatives.h"
#include "cpu/fields/reductions.h"
#include "cpu/fields/vorticity_confinement.h"
#include "cpu/poisson/residual.h"
#include "cpu/poisson/sweeps.h"
#include "cpu/poisson/transfer.h"
#include "kernels/fixture.h"
#include "kernels/plain_block.h"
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

struct Brick {
    Cell cells;
    int ink_scale;
    GridLayout layout;
    glm::bvec3 wraps;
};

class VolumeKernel : public testing::TestWithParam<std::tuple<std::int64_t, Brick>>,
                     protected KernelMemory {
protected:
    VolumeKernel() : KernelMemory(scene_for(std::get<1>(GetParam())), 1) {}

    void SetUp() override {
        hwy::SetSupportedTargetsForTest(std::get<0>(GetParam()));
        for (Field& component : state.velocity)
            add_noise(component, -1), flow.emplace_back(component);
        for (Field& channel : ink) add_noise(channel, 0);
    }

    void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

    void add_noise(Field& field, float least) {
        for_cells(Cell(0), field.grid().counts() - 1, [&](Cell cell) {
            field[cell] = std::uniform_real_distribution(least, 1.0F)(random);
        });
        field.fill_ghosts();
    }

    /// With `margin` 1, the ghost cells are compared too.
    template <class Cells>
    static testing::AssertionResult agree(const Cells& field, const Block& expected, double bound,
                                          int margin = 1) {
        testing::AssertionResult result = testing::AssertionSuccess();
        for_cells(Cell(-margin), expected.grid.counts() - 1 + margin, [&](Cell cell) {
            if (result && !(std::abs(field[cell] - expected[cell]) <= bound))
                result = testing::AssertionFailure()
                         << "cell (" << cell.x << ", " << cell.y << ", " << cell.z << ") is "
                         << field[cell] << ", not " << expected[cell];
        });
        return result;
    }

    static Scene scene_for(const Brick& brick) {
        Scene scene;
        scene.domain = {Vec2(brick.cells) / 8.0, brick.cells.z / 8.0};
        scene.grid = {brick.cells.y, brick.layout};
        scene.ink.scale = brick.ink_scale;
        scene.advection = {Advection::flux, Advection::conservative};
        if (brick.wraps.x) scene.edges.left = scene.edges.right = {EdgeKind::periodic};
        if (brick.wraps.y) scene.edges.bottom = scene.edges.top = {EdgeKind::periodic};
        if (brick.wraps.z) scene.edges.back = scene.edges.front = {EdgeKind::periodic};
        return scene;
    }

    [[nodiscard]] Vec3 velocity_at(Vec3 at) const {
        return {flow[0].at(at), flow[1].at(at), flow[2].at(at)};
    }
    template <class Value>
    [[nodiscard]] Block on_cells(const Value& value) const {
        return Block(state.pressure).map(value);
    }
    [[nodiscard]] static Vec3 centre(Cell cell) { return (Vec3(cell) + 0.5) * h; }
    [[nodiscard]] static Vec3 half_step(int axis) { return Vec3(step_along(axis)) * (h / 2); }

    [[nodiscard]] Block divergence() const {
        return on_cells([&](Cell cell) {
            double sum = 0;
            for (int k = 0; k < 3; ++k)
                sum += flow[k].at(centre(cell) + half_step(k)) -
                       flow[k].at(centre(cell) - half_step(k));
            return sum / h;
        });
    }

    [[nodiscard]] Block curl(int axis) const {
        const auto centred = [&](int k) {
            return on_cells([&](Cell cell) { return flow[k].at(centre(cell)); });
        };
        const int a = (axis + 1) % 3;
        const int b = (axis + 2) % 3;
        return on_cells([&, first = centred(a), second = centred(b)](Cell cell) {
            return second.slope(cell, a) - first.slope(cell, b);
        });
    }

    /// Calls `work(to, from)` for the velocity and for the ink.
    template <class Work>
    void for_carried(const Work& work) {
        work(std::span<Field>(spare_velocity), std::span<const Field>(state.velocity));
        work(std::span<Field>(spare_ink), std::span<const Field>(ink));
    }

    static constexpr double h = 0.125;
    std::mt19937 random{7};
    const Brick brick = std::get<1>(GetParam());
    Scene scene = scene_for(brick);
    std::vector<Block> flow;
};

INSTANTIATE_TEST_SUITE_P(
    , VolumeKernel,
    testing::Combine(
        testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
        testing::Values(Brick{{35, 8, 3}, 1, GridLayout::collocated, {false, false, false}},
                        Brick{{3, 9, 1}, 3, GridLayout::staggered, {false, false, false}},
                        Brick{{32, 8, 4}, 1, GridLayout::staggered, {true, false, true}},
                        Brick{{19, 8, 2}, 1, GridLayout::staggered, {false, false, false}},
                        Brick{{65, 64, 2}, 1, GridLayout::collocated, {false, false, false}},
                        Brick{{9, 9, 5}, 2, GridLayout::staggered, {false, true, false}},
                        Brick{{6, 8, 3}, 2, GridLayout::collocated, {true, true, true}})),
    [](const auto& test) {
        return std::string(hwy::TargetName(std::get<0>(test.param))) + '_' +
               std::to_string(std::get<1>(test.param).cells.x);
    });

TEST_P(VolumeKernel, LookingBackInterpolatesAmongEightSamples) {
    for (const double dt : {0.4, 1e-3}) {
        for_carried([&](auto to, auto from) {
            cpu::advect_by<Advection::semi_lagrangian>(to, from, {}, {state.velocity, dt, 0.5F},
                                                       workers);
            for (std::size_t k = 0; k < to.size(); ++k) {
                const Block old(from[k]);
                EXPECT_TRUE(agree(to[k], old.map([&](Cell cell) {
                    return 0.5 * old.at(old.position(cell) - dt * velocity_at(old.position(cell)));
                }),
                                  1e-5));
            }
        });
        for (int k = 0; k < 3; ++k) { // Now the lanes of a vector move together.
            cpu::rescale_rows(state.velocity[k], 0.3F, 0.5F, rows_of(setup.flow));
            flow[k] = Block(state.velocity[k]);
        }
    }
}

TEST_P(VolumeKernel, MacCormackCorrectsHalfTheRoundTripWithinEightSamples) {
    const auto reached = [&](Vec3 from, double dt) {
        return from + dt * velocity_at(from + dt / 2 * velocity_at(from));
    };
    for_carried([&](auto to, auto from) {
        std::vector<Field> predicted(from.begin(), from.end());
        cpu::advect_by<Advection::maccormack>(to, from, predicted, {state.velocity, 0.2, 1},
                                              workers);
        const Block old(from[2]);
        const Block guess =
            old.map([&](Cell cell) { return old.at(reached(old.position(cell), -0.2)); });
        EXPECT_TRUE(agree(to[2], old.map([&](Cell cell) {
            Vec2 range(9, -9);
            old.around(reached(old.position(cell), -0.2), [&](double value, double) {
                range = {std::min(range.x, value), std::max(range.y, value)};
            });
            return std::clamp(guess[cell] +
                                  (old[cell] - guess.at(reached(old.position(cell), 0.2))) / 2,
                              range.x, range.y);
        }),
                          5e-5));
    });
}

TEST_P(VolumeKernel, ForwardAdvectionTakesUpwindDifferences) {
    for_carried([&](auto to, auto from) {
        cpu::advect_by<Advection::forward>(to, from, {}, {state.velocity, 0.01, 1}, workers);
        const Block old(from[2]);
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

TEST_P(VolumeKernel, CombiningABlockIsAWeightedSumOfAnyNumberOfTerms) {
    const Rows rows{{1, setup.flow.rows}, {1, setup.flow.layers}};
    std::vector<cpu::Term> terms;
    for (int count = 1; count <= 6; ++count) {
        terms.push_back({state.velocity[count % 3].row(rows.first()), static_cast<float>(count)});
        const float largest = cpu::combine_rows(state.pressure, terms, 0.5F, rows);
        double most = 0;
        for_cells(Cell(0), setup.flow.counts() - 1, [&](Cell cell) {
            double sum = 0.5;
            for (int k = 1; k <= count; ++k) sum += k * flow[k % 3][cell];
            if (cell.y == 0 || cell.z == 0) sum = 0;
            ASSERT_NEAR(state.pressure[cell], sum, 1e-5);
            most = std::max(most, std::abs(sum));
        });
        EXPECT_NEAR(largest, most, 1e-5);
    }
}

// One sheet of faces moves. Across its own axis it stretches the cells beside it, by at most 0.75
// in a substep. Across another it shears them, by at most 1.5.
TEST_P(VolumeKernel, InkTakesSubstepsForTheStretchAndShearOfEachComponent) {
    for (Edge* edge : all_edges(scene)) edge->kind = EdgeKind::periodic;
    const Discretization wrapped(scene);
    const Cell last = wrapped.flow.counts() - 1;
    for (int component = 0; component < 3; ++component) {
        for (int across = 0; across < 3; ++across) {
            if (last[across] == 0) continue; // The sheet would be all of the flow.
            Velocity faces = wrapped.make_face_velocity(wrapped.flow);
            for_cells(last * step_along(across), last,
                      [&](Cell cell) { faces[component][cell] = 1; });
            faces[component].fill_ghosts();
            const double dt = 0.99 * wrapped.flow.h * (component == across ? 1.5 : 3);
            cpu::RemapSpace remap(wrapped.flow, wrapped.flow, faces, 1);
            EXPECT_EQ(cpu::find_shifts({faces, dt, 1}, remap, workers).count, 2);
            EXPECT_NEAR(remap.shifts[component][last], dt / 2 / wrapped.flow.h, 1e-5);
        }
    }
}

// Along a periodic z, an even w moves each cell's line by a whole and a part of a cell.
TEST_P(VolumeKernel, TheSweepAlongZHandsOnThePiecesOfALimitedLine) {
    if (!brick.wraps.z) scene.edges.back = scene.edges.front = {EdgeKind::periodic};
    const Discretization wrapped(scene);
    Velocity faces = wrapped.make_face_velocity(wrapped.flow);
    cpu::rescale_rows(faces[2], 0, 1, rows_of(wrapped.flow));
    ink = spare_ink = make_fields(3, wrapped.fine, wrapped.neumann_boundary());
    cpu::RemapSpace space(wrapped.flow, wrapped.fine, wrapped.make_face_velocity(wrapped.fine), 1);
    for (Field& channel : ink) add_noise(channel, 0);
    const Block old(ink[1]);
    for (Field& spare : space.shifts) // Whatever it held must not matter.
        for (const Row row : rows_of(wrapped.flow))
            std::fill_n(spare.row(row), spare.stride(), -1e9F);
    cpu::advect_conservative(ink, spare_ink, space, {faces, 2.25 * old.grid.h, 1}, true, workers);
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

TEST_P(VolumeKernel, ConfinementIsTheCrossProductOfNAndTheCurl) {
    const std::array spin{curl(0), curl(1), curl(2)};
    const auto spin_at = [&](Cell cell) {
        return Vec3(spin[0][cell], spin[1][cell], spin[2][cell]);
    };
    const Block size = on_cells([&](Cell cell) { return glm::length(spin_at(cell)); });
    cpu::confine(state.velocity, 0.3, spare_velocity, memory.velocity.spare_cells, workers);
    for (int k = 0; k < 3; ++k) {
        const Block force = on_cells([&](Cell cell) {
            const Vec3 rise(size.slope(cell, 0), size.slope(cell, 1), size.slope(cell, 2));
            return 0.3 * h * glm::cross(glm::normalize(rise), spin_at(cell))[k];
        });
        EXPECT_TRUE(agree(state.velocity[k], flow[k].map([&](Cell cell) {
            return flow[k][cell] + force.at(flow[k].position(cell));
        }),
                          5e-5));
    }
}

TEST_P(VolumeKernel, DerivedFieldsAndTotalsAreThoseOfTheirDefinitions) {
    const auto derived = [&](Quantity quantity) {
        Field field(setup.flow, setup.pressure_boundary);
        field.assign(cpu::view_of(quantity, memory, scene));
        return field;
    };
    const Block outflow = divergence();
    EXPECT_TRUE(agree(derived(Quantity::divergence), outflow, 2e-5));
    for (int k = 0; k < 3; ++k) EXPECT_TRUE(agree(derived(parts::curl.at(k)), curl(k), 2e-5));
    FlowTotals expected;
    for_cells(Cell(0), brick.cells - 1, [&](Cell cell) {
        for (const Block& part : flow) expected.energy += part[cell] * part[cell] * h * h * h / 2;
        expected.divergence +=
            outflow[cell] * outflow[cell] / static_cast<double>(setup.flow.cells());
        expected.max_speed = std::max(expected.max_speed, glm::length(velocity_at(centre(cell))));
    });
    const FlowTotals totals = cpu::measure_flow(state.velocity, workers);
    EXPECT_NEAR(totals.energy, expected.energy, 1e-6);
    EXPECT_NEAR(totals.divergence, std::sqrt(expected.divergence), 1e-5);
    EXPECT_NEAR(totals.max_speed, expected.max_speed, 1e-6);
}

/// On diagonal × f − weight × (sum of neighbours) = b.
Block red_black(Block f, const Block& b, double weight, double diagonal, int sweeps) {
    for (int half = 0; half < 2 * sweeps; ++half)
        f = f.map([&](Cell cell) {
            return (cell.x + cell.y + cell.z + half) % 2 != 0
                       ? f[cell]
                       : (b[cell] + weight * f.neighbours(cell)) / diagonal;
        });
    return f;
}

// A cell beside a wall sees its own image as it was half a sweep or a whole one ago, which is the
// same.
TEST_P(VolumeKernel, ImplicitDiffusionIsRedBlackOnSixNeighbours) {
    for (int k = 0; k < 3; ++k) {
        cpu::diffuse_by_sweeps(state.velocity[k],
                               {DiffusionSolver::gauss_seidel, DiffusionScheme::implicit_euler, 3,
                                0.7 * h * h, setup.flow},
                               pressure_equation, workers.team);
        EXPECT_TRUE(
            agree(state.velocity[k], red_black(flow[k], flow[k], 0.7, 1 + 6 * 0.7, 3), 1e-5));
    }
}

TEST_P(VolumeKernel, AStageAddsCentralFluxesViscosityAndThePush) {
    Velocity push = setup.make_velocity();
    for (Field& component : push) add_noise(component, -1);
    const auto result = cpu::integrate(state.velocity, spare_velocity, memory.velocity.second_spare,
                                       {}, {0.1, &push, 0.05}, workers);
    for (int k = 0; k < 3; ++k) {
        const Block& old = flow[k];
        EXPECT_TRUE(agree(result[k], old.map([&](Cell cell) {
            double change = 0.1 * (old.neighbours(cell) - 6 * old[cell]) + 0.05 * push[k][cell];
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

TEST_P(VolumeKernel, AProjectionTakesOutTheGradientOfWhatItSolves) {
    scene.advection = {};
    const Block b =
        on_cells([&, outflow = divergence()](Cell cell) { return -h * outflow[cell] / 4; });
    Projection(backend.simulation(scene), h).run();
    EXPECT_TRUE(agree(pressure_equation.b, b, 1e-6, 0));
    const Block p(state.pressure);
    EXPECT_TRUE(agree(pressure_equation.x, p, 1e-6, 0));
    for (int k = 0; k < 3; ++k)
        EXPECT_TRUE(agree(state.velocity[k], flow[k].map([&](Cell cell) {
            const Vec3 at = flow[k].position(cell);
            return flow[k][cell] - (p.at(at + half_step(k)) - p.at(at - half_step(k)));
        }),
                          1e-5));
}

/// An equation with noise in x and b, on open fluid or on uneven faces.
struct BlockProblem {
    BlockProblem(const Discretization& of, bool weighted, const Block& start, const Block& right)
        : equation({of.flow, of.pressure_boundary, weighted ? Poisson::Weights(uneven) : nullptr}),
          x(start), b(right) {
        for_cells(Cell(0), of.flow.counts() - 1, [&](Cell cell) {
            equation.x[cell] = static_cast<float>(x[cell]),
            equation.b[cell] = static_cast<float>(b[cell]);
        });
        for (const Row row : rows_of(of.flow))
            equation.x.fill_ghosts(row, equation.poisson.ghosts());
    }

    static float uneven(int axis, Cell at) {
        return 0.1F +
               0.015F * static_cast<float>((7 * at.x + 3 * at.y * at.y + 2 * at.z + 5 * axis) % 11);
    }
    [[nodiscard]] double weight(Cell cell, int side) const {
        const int axis = side / 2;
        Cell face = cell + side % 2 * step_along(axis);
        face[axis] %= x.grid.counts()[axis];
        if (face[axis] == 0 && !equation.poisson.boundary()[axis].periodic) return 0;
        return equation.poisson.is_open() ? 0.25 : uneven(axis, face);
    }
    [[nodiscard]] double residual(Cell cell) const {
        double sum = b[cell];
        for (int side = 0; side < 6; ++side)
            sum += weight(cell, side) * (x[cell + toward_side(side)] - x[cell]);
        return sum;
    }
    [[nodiscard]] double relaxed(Cell cell, double share) const {
        double diagonal = 0;
        for (int side = 0; side < 6; ++side) diagonal += weight(cell, side);
        return x[cell] + share * residual(cell) / diagonal;
    }

    Equation equation;
    Block x;
    Block b;
};

TEST_P(VolumeKernel, SweepsRelaxEachCellWithItsTrueDiagonal) {
    for (const bool weighted : {false, true}) {
        BlockProblem one(setup, weighted, divergence(), curl(1));
        RedBlackField spare(setup.flow);
        cpu::sweep_jacobi(one.equation, 13, spare, workers.team);
        for (int i = 0; i < 13; ++i)
            one.x = one.x.map([&](Cell cell) { return one.relaxed(cell, 0.8); });
        EXPECT_TRUE(agree(one.equation.x, one.x, 1e-4));
        const auto nothing = [](Rows) {};
        cpu::relax(
            one.equation, {0.25F, setup.pressure_boundary, &one.equation.poisson}, 6, false,
            nothing, [&](Rows rows) { cpu::residual_norm_rows(one.equation, rows); }, workers.team);
        for (int half = 0; half < 12; ++half)
            one.x = one.x.map([&](Cell cell) {
                return one.relaxed(cell, (cell.x + cell.y + cell.z + half) % 2 == 0 ? 1 : 0);
            });
        EXPECT_TRUE(agree(one.equation.x, one.x, 3e-4));
        double squares = 0;
        for_cells(Cell(0), brick.cells - 1,
                  [&](Cell cell) { squares += std::pow(one.residual(cell), 2); });
        EXPECT_NEAR(one.equation.norms().residual / squares, 1, 1e-3);
    }
}

TEST_P(VolumeKernel, RestrictionHalvesTheSumOfEightAndProlongationKeepsALine) {
    BlockProblem one(setup, true, divergence(), curl(1));
    CoarseLevel coarse(one.equation.poisson, Vec3(1));
    cpu::restrict_residual(one.equation, coarse, rows_of(setup.flow));
    const Block shape{Field(coarse.equation.x.grid())};
    // The mean of `value` over the fine cells of a coarse one, and their count.
    const auto children = [&](Cell parent, const auto& value) {
        Vec2 sum(0);
        for_cells(2 * parent, glm::min(2 * parent + 1, brick.cells - 1),
                  [&](Cell cell) { sum += Vec2(value(cell), 1); });
        return sum;
    };
    EXPECT_TRUE(agree(coarse.equation.b, shape.map([&](Cell parent) {
        return children(parent, [&](Cell cell) { return one.residual(cell); }).x / 2;
    }),
                      1e-4, 0));

    const auto line = [](Cell cell) { return cell.x - 2.0 * cell.y + 3 * cell.z; };
    for_cells(Cell(0), shape.grid.counts() - 1, [&](Cell parent) {
        const Vec2 sum = children(parent, line);
        coarse.equation.x[parent] = static_cast<float>(sum.x / sum.y);
    });
    cpu::prolong(coarse, one.equation, false, rows_of(setup.flow));
    for_cells(Cell(1), brick.cells - 2,
              [&](Cell cell) { EXPECT_NEAR(one.equation.x[cell], line(cell), 1e-4); });
}

TEST_P(VolumeKernel, ConjugateGradientsReachTheirTolerance) {
    for (const bool weighted : {false, true}) {
        BlockProblem one(setup, weighted, curl(0), divergence());
        cpu::ConjugateGradients solver(one.equation.poisson);
        solver.begin(one.equation, workers.team);
        int iterations = 1;
        while (iterations < 60 && solver.iterate(one.equation, workers.team) > 1e-5) ++iterations;
        one.x = one.x.map([&](Cell cell) { return one.equation.x[cell]; });
        EXPECT_LT(iterations, 60);
        for_cells(Cell(0), brick.cells - 1,
                  [&](Cell cell) { ASSERT_LT(std::abs(one.residual(cell)), 4e-3); });
    }
}

TEST_P(VolumeKernel, ADragLaysAGaussianTube) {
    const Vec3 from(0.1, 0.2, 0.05);
    const Vec3 to(0.5, 0.8, 0.3);
    const Block old(ink[0]);
    whorl::stir(backend.simulation({}),
                {from, to, 0.1, {.radius = 0.15, .color = {}, .strength = 0}, {from.z, to.z}});
    const Vec3 heading = glm::normalize(to - from);
    const double unit = std::sqrt(2.0) / 0.15;
    EXPECT_TRUE(agree(ink[0], old.map([&](Cell cell) {
        double value = old[cell];
        for_cells(-2 * Cell(brick.wraps), 2 * Cell(brick.wraps), [&](Cell lap) {
            const Vec3 arm = (old.position(cell) + Vec3(lap) * old.grid.extent() - from) * unit;
            const double along = glm::dot(arm, heading);
            value += std::exp(along * along - glm::dot(arm, arm)) *
                     (std::erf(along) - std::erf(along - glm::distance(from, to) * unit)) / 2;
        });
        return value;
    }),
                      1e-5));
}

} // namespace
} // namespace whorl::test
