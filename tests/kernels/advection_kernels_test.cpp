#include "cpu/advection/advect.h"
#include "cpu/advection/refine_cells.h"
#include "cpu/advection/shifts.h"
#include "cpu/fields/face_flux.h"
#include "kernels/kernel_test.h"

#include <limits>

namespace whorl::test {
namespace {

struct PlainVelocity {
    explicit PlainVelocity(const Velocity& velocity) : u(velocity[0]), v(velocity[1]) {}

    [[nodiscard]] Vec2 at(Vec2 world) const { return {u.at(world), v.at(world)}; }
    [[nodiscard]] Vec2 midpoint_path(Vec2 from, double seconds) const {
        return from + seconds * at(from + seconds / 2 * at(from));
    }

    Plain u;
    Plain v;
};

/// Noise scatters the lanes. Where `calm` the flow is nearly even, and they stay in line.
template <class Calm>
void calm_down(Velocity& velocity, const Calm& calm) {
    for (Field& component : velocity) {
        for (int y = 0; y < component.rows(); ++y)
            for (int x = 0; x < component.columns(); ++x)
                if (calm(x, y)) component.row(y)[x] = 0.4F + 0.1F * component.row(y)[x];
        component.fill_ghosts();
    }
}

/// What `field` has at each sample's departure point, times `keep`.
Plain looked_back(const Field& field, const PlainVelocity& flow, double dt, double keep = 1) {
    const Plain old(field);
    return old.map([&](int x, int y) {
        const Vec2 here = old.position(x, y);
        return keep * old.at(here - dt * flow.at(here));
    });
}

TEST_P(Kernel, SemiLagrangianAdvectionSamplesTheDeparturePoint) {
    calm_down(state.velocity, [](int x, int y) { return (x / 40 + y / 3) % 2 == 0; });
    const PlainVelocity flow(state.velocity);
    const double dt = 3.5 * h;
    const auto check = [&](std::span<Field> to, std::span<const Field> from) {
        cpu::advect_by<Advection::semi_lagrangian>(to, from, {}, {state.velocity, dt, 0.75F},
                                                   workers);
        double mean = 0;
        for (std::size_t k = 0; k < to.size(); ++k) {
            const Plain expected = looked_back(from[k], flow, dt, 0.75);
            EXPECT_TRUE(agree(to[k], expected, 1e-5));
            mean += expected.mean() / 0.75;
        }
        return mean;
    };
    check(spare_velocity, state.velocity);
    const double unfaded = check(spare_ink, ink);
    EXPECT_NEAR(workers.add_up(setup.fine)[0] / static_cast<double>(setup.fine.cells()), unfaded,
                1e-6);
}

// Each vector then moves as one, by whole cells and more, and runs into the edges on its way.
TEST_P(Kernel, SemiLagrangianAdvectionFollowsANearlyEvenFlowInEachDirection) {
    const Velocity noise = state.velocity;
    for (const Vec2 cells :
         {Vec2(0, 0), Vec2(1, -1), Vec2(-2.5, 0.5), Vec2(9.2, 3), Vec2(-40, -40)}) {
        for (int k = 0; k < 2; ++k) {
            for (int y = 0; y < noise[k].rows(); ++y)
                for (int x = 0; x < noise[k].columns(); ++x)
                    state.velocity[k].row(y)[x] =
                        static_cast<float>(cells[k]) + 0.3F * noise[k].row(y)[x];
            state.velocity[k].fill_ghosts();
        }
        const PlainVelocity flow(state.velocity);
        const auto check = [&](std::span<Field> to, std::span<const Field> from) {
            cpu::advect_by<Advection::semi_lagrangian>(to, from, {}, {state.velocity, h, 1},
                                                       workers);
            EXPECT_TRUE(agree(to.back(), looked_back(from.back(), flow, h), 1e-4))
                << cells.x << ", " << cells.y;
        };
        check(spare_velocity, noise);
        check(spare_ink, ink);
    }
}

/// Past half a million cells, advection has a kernel of its own.
class LargeKernel : public Kernel {};

INSTANTIATE_TEST_SUITE_P(
    , LargeKernel,
    testing::Combine(testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                     testing::Values(Shape{1027, 513, 1, 2},
                                     Shape{1024, 515, 1, 2, GridLayout::staggered, true, true})),
    name_of_case);

// The lanes of a vector agree in most places, part where a shift passes a whole cell, and are torn
// apart in the noise on the left.
TEST_P(LargeKernel, SemiLagrangianAdvectionFollowsASmoothFlow) {
    for (int k = 0; k < 2; ++k) {
        for (int y = 0; y < shape.rows; ++y)
            for (int x = 40; x < shape.columns; ++x)
                state.velocity[k].row(y)[x] =
                    static_cast<float>(std::sin(x / (60.0 + 30 * k) + y / 50.0));
        state.velocity[k].fill_ghosts();
    }
    const PlainVelocity flow(state.velocity);
    const double dt = 3.5 * h;
    const auto check = [&](std::span<Field> to, std::span<const Field> from) {
        cpu::advect_by<Advection::semi_lagrangian>(to, from, {}, {state.velocity, dt, 1}, workers);
        for (std::size_t k = 0; k < to.size(); ++k)
            EXPECT_TRUE(agree(to[k], looked_back(from[k], flow, dt), 1e-5));
    };
    check(spare_velocity, state.velocity);
    check(spare_ink, ink);
}

/// The least and the most of the four samples around a point.
std::pair<double, double> range_around(const Plain& f, Vec2 world) {
    const glm::ivec2 c = f.locate(world).first;
    return std::minmax({f(c.x, c.y), f(c.x + 1, c.y), f(c.x, c.y + 1), f(c.x + 1, c.y + 1)});
}

TEST_P(Kernel, MacCormackAdvectionCorrectsByHalfTheRoundTripsErrorWithinLimits) {
    calm_down(state.velocity, [](int, int) { return true; });
    const PlainVelocity flow(state.velocity);
    const double dt = 1.3 * h;
    const auto check = [&](auto& to, const auto& from, auto predicted) {
        cpu::advect_by<Advection::maccormack>(to, from, predicted, {state.velocity, dt, 1},
                                              workers);
        for (std::size_t k = to.size() - 2; k < to.size(); ++k) {
            const Plain old(from[k]);
            const auto departure = [&](int x, int y) {
                return flow.midpoint_path(old.position(x, y), -dt);
            };
            const Plain guess = old.map([&](int x, int y) { return old.at(departure(x, y)); });
            EXPECT_TRUE(agree(to[k], old.map([&](int x, int y) -> double {
                const Vec2 left = departure(x, y);
                // Right on a line of samples, rounding decides which four set the limits.
                const Vec2 off_line = glm::abs(old.locate(left).second - 0.5);
                if (std::max(off_line.x, off_line.y) > 0.4999) return to[k].row(y)[x];
                const auto [least, most] = range_around(old, left);
                const double back = guess.at(flow.midpoint_path(old.position(x, y), dt));
                return std::clamp(guess(x, y) + (old(x, y) - back) / 2, least, most);
            }),
                              1e-4));
        }
    };
    check(spare_velocity, state.velocity, setup.make_velocity());
    check(spare_ink, ink, std::vector(ink));
}

TEST_P(Kernel, ForwardAdvectionTakesUpwindDifferences) {
    const PlainVelocity flow(state.velocity);
    const double dt = 0.3 * h;
    const auto check = [&](std::span<Field> to, std::span<const Field> from) {
        cpu::advect_by<Advection::forward>(to, from, {}, {state.velocity, dt, 1}, workers);
        for (std::size_t k = 0; k < to.size(); ++k) {
            const Plain f(from[k]);
            EXPECT_TRUE(agree(to[k], f.map([&](int x, int y) {
                const Vec2 cells = flow.at(f.position(x, y)) * dt / f.h;
                return f(x, y) -
                       cells.x * (cells.x > 0 ? f(x, y) - f(x - 1, y) : f(x + 1, y) - f(x, y)) -
                       cells.y * (cells.y > 0 ? f(x, y) - f(x, y - 1) : f(x, y + 1) - f(x, y));
            }),
                              1e-5));
        }
    };
    check(spare_velocity, state.velocity);
    check(spare_ink, ink);
}

TEST_P(Kernel, AdvectionStaysInTheBoxWhateverTheVelocity) {
    using Limits = std::numeric_limits<float>;
    std::vector<Field> predicted = std::vector(ink);
    const Plain half = Plain(ink[0]).map([](int, int) { return 0.5; });
    for (const float wild : {1e30F, -1e30F, Limits::infinity(), Limits::quiet_NaN()}) {
        const std::vector<float> row(shape.columns, wild);
        for (Field& component : state.velocity)
            component.assign({row.data(), shape.columns, shape.rows, 0});
        cpu::advect_by<Advection::semi_lagrangian>(spare_ink, ink, {}, {state.velocity, 1, 1},
                                                   workers);
        EXPECT_TRUE(agree(spare_ink[0], half, 0.5)) << wild;
        cpu::advect_by<Advection::maccormack>(spare_ink, ink, predicted, {state.velocity, 1, 1},
                                              workers);
        EXPECT_TRUE(agree(spare_ink[0], half, 0.5)) << wild;
    }
}

TEST_P(Kernel, TheShiftsOfFinerInkHaveTheInterpolatedDivergence) {
    cpu::RemapSpace space(setup.flow, setup.fine, setup.make_face_velocity(setup.fine),
                          workers.team.size());
    Velocity face_flux = setup.make_face_velocity(setup.flow);
    cpu::compute_face_flux(state.velocity, nullptr, face_flux, workers.team);
    const double dt = 2 * h;
    const int substeps = cpu::find_shifts({face_flux, dt, 1}, space, workers).count;
    const Plain coarse = divergence_of(Plain(state.velocity[0]), Plain(state.velocity[1]));
    const Plain along_x(space.shifts[0]);
    const Plain along_y(space.shifts[1]);
    const Plain cells(ink[0]);
    double worst = 0;
    for (int y = 0; y < cells.rows; ++y) {
        for (int x = 0; x < cells.columns; ++x) {
            // The mean over a fine cell, in each quarter of which the interpolant is bilinear.
            double mean = 0;
            for (const Vec2 toward : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)})
                mean += coarse.at(cells.position(x, y) +
                                  toward * (shape.ink_scale > 1 ? cells.h / 4 : 0)) /
                        4;
            const double growth =
                along_x(x + 1, y) - along_x(x, y) + along_y(x, y + 1) - along_y(x, y);
            worst = std::max(worst, std::abs(growth - mean * dt / substeps));
        }
    }
    EXPECT_LT(worst, 1e-5);
}

TEST_P(Kernel, RefinedCellsKeepTheirDivergenceAndWhatPassesEachFace) {
    Velocity face_flux = setup.make_face_velocity(setup.flow);
    cpu::compute_face_flux(state.velocity, nullptr, face_flux, workers.team);
    Velocity faces = face_flux;
    for (int x = 0; x < shape.columns; x += 2) faces[1].row(3)[x] = 0;
    faces[1].fill_ghosts();
    Velocity fine = setup.make_face_velocity(setup.fine);
    cpu::refine_cells(faces, fine, workers);
    const Plain coarse = divergence_of(Plain(faces[0]), Plain(faces[1]));
    const FieldView u = fine[0].view();
    const FieldView v = fine[1].view();
    const int scale = shape.ink_scale;
    for (int y = 0; y < setup.fine.rows; ++y) {
        double passed = 0;
        for (int x = 0; x < setup.fine.columns; ++x) {
            ASSERT_NEAR((u(x + 1, y) - u(x, y) + v(x, y + 1) - v(x, y)) * 1.0 * scale,
                        coarse(x / scale, y / scale) * h, 1e-5)
                << x << ", " << y;
            if (y % scale != 0) continue;
            const float face = faces[1].row(y / scale)[x / scale];
            ASSERT_LE(std::abs(v(x, y) - face), std::abs(face));
            passed += v(x, y) - face;
            ASSERT_NEAR(x % scale == scale - 1 ? passed : 0, 0, 1e-4);
        }
    }
}

/// One sweep along `axis`: pulled by the cells' faces moved back, or pushed by them moved on.
Plain remap(const Plain& ink, const Plain& shifts, int axis, bool push, int reach) {
    const glm::ivec2 on(1 - axis, axis);
    const auto shift = [&](glm::ivec2 cell) { return shifts(cell.x, cell.y); };
    const auto width = [&](glm::ivec2 cell) {
        return push ? 1 + shift(cell + on) - shift(cell) : 1;
    };
    const Plain value = ink.map([&](int x, int y) { return ink(x, y) / width({x, y}); });
    const Plain rise = ink.map([&](int x, int y) {
        const double back = value(x, y) - value(x - on.x, y - on.y);
        const double ahead = value(x + on.x, y + on.y) - value(x, y);
        const double limit = 1.998 * std::min(std::abs(back), std::abs(ahead));
        return back * ahead > 0 ? std::clamp((back + ahead) / 2, -limit, limit) : 0;
    });
    return ink.map([&](int x, int y) {
        const glm::ivec2 cell(x, y);
        const double low = push ? 0 : -shift(cell);
        const double high = push ? 1 : 1 - shift(cell + on);
        double sum = 0;
        for (int k = -reach; k <= reach; ++k) {
            const glm::ivec2 source = cell + k * on;
            const double begin = k + (push ? shift(source) : 0);
            const double from = std::max(begin, low);
            const double until = std::min(begin + width(source), high);
            if (until <= from) continue;
            const double along = ((from + until) / 2 - begin) / width(source) - 0.5;
            sum += (until - from) * (value(source.x, source.y) + along * rise(source.x, source.y));
        }
        return sum;
    });
}

TEST_P(Kernel, ConservativeAdvectionPullsAlongOneAxisAndPushesAlongTheOther) {
    cpu::RemapSpace space(setup.flow, setup.fine, setup.make_face_velocity(setup.fine),
                          workers.team.size());
    Velocity face_flux = setup.make_face_velocity(setup.flow);
    calm_down(state.velocity, [](int, int) { return true; });
    cpu::compute_face_flux(state.velocity, nullptr, face_flux, workers.team);
    const double dt = 2.7 * h;
    const cpu::Transport transport{face_flux, dt, 1};
    const cpu::Substeps substeps = cpu::find_shifts(transport, space, workers);
    Plain expected(ink[2]);
    const double before = expected.mean();
    for (int i = 0; i < substeps.count; ++i) {
        const int axis = i % 2;
        expected = remap(expected, Plain(space.shifts[axis]), axis, false, substeps.reach);
        expected = remap(expected, Plain(space.shifts[1 - axis]), 1 - axis, true, substeps.reach);
    }
    std::array alone{ink[2]};
    cpu::advect_conservative(alone, std::span(spare_ink).first(1), space, transport, true, workers);
    EXPECT_TRUE(agree(alone[0], expected, 1e-5));
    EXPECT_EQ(cpu::advect_conservative(ink, spare_ink, space, transport, true, workers).substeps,
              substeps.count);
    EXPECT_TRUE(agree(ink[2], expected, 1e-5));
    EXPECT_NEAR(Plain(ink[2]).mean(), before, 2e-8);
}

} // namespace
} // namespace whorl::test
