#include "cpu/advection/advect.h"
#include "cpu/advection/conservative.h"
#include "cpu/fields/face_flux.h"
#include "kernels/kernel_test.h"

#include <limits>

namespace whorl::test {
namespace {

struct ReferenceVelocity {
    explicit ReferenceVelocity(const Velocity& velocity) : u(velocity[0]), v(velocity[1]) {}

    [[nodiscard]] Vec2 at(Vec2 world) const { return {u.at(world), v.at(world)}; }
    [[nodiscard]] Vec2 midpoint_path(Vec2 from, double seconds) const {
        return from + seconds * at(from + seconds / 2 * at(from));
    }

    ReferenceField u;
    ReferenceField v;
};

/// Makes the flow nearly uniform where `is_uniform(x, y)`. There the lanes of a SIMD vector
/// backtrace to adjacent cells, which takes the fast path. In noise they scatter.
template <class Region>
void make_nearly_uniform(Velocity& velocity, const Region& is_uniform) {
    for (Field& component : velocity) {
        for (int y = 0; y < component.rows(); ++y)
            for (int x = 0; x < component.columns(); ++x)
                if (is_uniform(x, y)) component.row(y)[x] = 0.4F + 0.1F * component.row(y)[x];
        component.fill_ghosts();
    }
}

/// The value of `field` at each sample's departure point, multiplied by `retained`.
ReferenceField backtraced(const Field& field, const ReferenceVelocity& flow, double dt,
                          double retained = 1) {
    const ReferenceField old(field);
    return old.map([&](int x, int y) {
        const Vec2 here = old.position(x, y);
        return retained * old.at(here - dt * flow.at(here));
    });
}

TEST_P(Kernel, SemiLagrangianAdvectionSamplesTheDeparturePoint) {
    make_nearly_uniform(state.velocity, [](int x, int y) { return (x / 40 + y / 3) % 2 == 0; });
    const ReferenceVelocity flow(state.velocity);
    const double dt = 3.5 * h;
    const auto check = [&](std::span<Field> to, std::span<const Field> from) {
        cpu::advect_by<Advection::semi_lagrangian>(to, from, {}, {state.velocity, dt, 0.75F},
                                                   workers);
        double mean = 0;
        for (std::size_t k = 0; k < to.size(); ++k) {
            const ReferenceField expected = backtraced(from[k], flow, dt, 0.75);
            EXPECT_TRUE(agree(to[k], expected, 1e-5));
            mean += expected.mean() / 0.75;
        }
        return mean;
    };
    check(spare_velocity, state.velocity);
    const double unfaded = check(spare_ink, ink);
    EXPECT_NEAR(workers.sum_totals(setup.fine)[0] / static_cast<double>(setup.fine.cells()),
                unfaded, 1e-6);
}

// All lanes of a SIMD vector then shift together, by up to 40 cells, and some reach the edges.
TEST_P(Kernel, SemiLagrangianAdvectionFollowsANearlyUniformFlowInEachDirection) {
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
        const ReferenceVelocity flow(state.velocity);
        const auto check = [&](std::span<Field> to, std::span<const Field> from) {
            cpu::advect_by<Advection::semi_lagrangian>(to, from, {}, {state.velocity, h, 1},
                                                       workers);
            EXPECT_TRUE(agree(to.back(), backtraced(from.back(), flow, h), 1e-4))
                << cells.x << ", " << cells.y;
        };
        check(spare_velocity, noise);
        check(spare_ink, ink);
    }
}

/// On grids of over half a million cells, advection uses another kernel.
class LargeKernel : public Kernel {};

INSTANTIATE_TEST_SUITE_P(
    , LargeKernel,
    testing::Combine(testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                     testing::Values(Shape{1027, 513, 1, 2},
                                     Shape{1024, 515, 1, 2, GridLayout::staggered, true, true})),
    name_of_case);

// The lanes of a SIMD vector have the same integer shift almost everywhere. They differ by one
// where the shift crosses a whole cell, and at random in the noise on the left.
TEST_P(LargeKernel, SemiLagrangianAdvectionFollowsASmoothFlow) {
    for (int k = 0; k < 2; ++k) {
        for (int y = 0; y < shape.rows; ++y)
            for (int x = 40; x < shape.columns; ++x)
                state.velocity[k].row(y)[x] =
                    static_cast<float>(std::sin(x / (60.0 + 30 * k) + y / 50.0));
        state.velocity[k].fill_ghosts();
    }
    const ReferenceVelocity flow(state.velocity);
    const double dt = 3.5 * h;
    const auto check = [&](std::span<Field> to, std::span<const Field> from) {
        cpu::advect_by<Advection::semi_lagrangian>(to, from, {}, {state.velocity, dt, 1}, workers);
        for (std::size_t k = 0; k < to.size(); ++k)
            EXPECT_TRUE(agree(to[k], backtraced(from[k], flow, dt), 1e-5));
    };
    check(spare_velocity, state.velocity);
    check(spare_ink, ink);
}

/// The minimum and the maximum of the four samples around a point.
std::pair<double, double> range_around(const ReferenceField& f, Vec2 world) {
    const glm::ivec2 c = f.locate(world).first;
    return std::minmax({f(c.x, c.y), f(c.x + 1, c.y), f(c.x, c.y + 1), f(c.x + 1, c.y + 1)});
}

TEST_P(Kernel, TheMacCormackCorrectorAddsHalfTheRoundTripErrorAndIsLimited) {
    make_nearly_uniform(state.velocity, [](int, int) { return true; });
    const ReferenceVelocity flow(state.velocity);
    const double dt = 1.3 * h;
    const auto check = [&](auto& to, const auto& from, auto predicted) {
        cpu::advect_by<Advection::maccormack>(to, from, predicted, {state.velocity, dt, 1},
                                              workers);
        for (std::size_t k = to.size() - 2; k < to.size(); ++k) {
            const ReferenceField old(from[k]);
            const auto departure = [&](int x, int y) {
                return flow.midpoint_path(old.position(x, y), -dt);
            };
            const ReferenceField predictor =
                old.map([&](int x, int y) { return old.at(departure(x, y)); });
            EXPECT_TRUE(agree(to[k], old.map([&](int x, int y) -> double {
                const Vec2 origin = departure(x, y);
                // On a grid line, rounding decides which four samples the limiter uses, so the
                // result is not checked there.
                const Vec2 off_line = glm::abs(old.locate(origin).second - 0.5);
                if (std::max(off_line.x, off_line.y) > 0.4999) return to[k].row(y)[x];
                const auto [min, max] = range_around(old, origin);
                const double round_trip = predictor.at(flow.midpoint_path(old.position(x, y), dt));
                return std::clamp(predictor(x, y) + (old(x, y) - round_trip) / 2, min, max);
            }),
                              1e-4));
        }
    };
    check(spare_velocity, state.velocity, setup.make_velocity());
    check(spare_ink, ink, std::vector(ink));
}

TEST_P(Kernel, ForwardAdvectionTakesUpwindDifferences) {
    const ReferenceVelocity flow(state.velocity);
    const double dt = 0.3 * h;
    const auto check = [&](std::span<Field> to, std::span<const Field> from) {
        cpu::advect_by<Advection::forward>(to, from, {}, {state.velocity, dt, 1}, workers);
        for (std::size_t k = 0; k < to.size(); ++k) {
            const ReferenceField f(from[k]);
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
    const ReferenceField half = ReferenceField(ink[0]).map([](int, int) { return 0.5; });
    for (const float extreme : {1e30F, -1e30F, Limits::infinity(), Limits::quiet_NaN()}) {
        const std::vector<float> row(shape.columns, extreme);
        for (Field& component : state.velocity)
            component.assign({row.data(), shape.columns, shape.rows, 0});
        cpu::advect_by<Advection::semi_lagrangian>(spare_ink, ink, {}, {state.velocity, 1, 1},
                                                   workers);
        EXPECT_TRUE(agree(spare_ink[0], half, 0.5)) << extreme;
        cpu::advect_by<Advection::maccormack>(spare_ink, ink, predicted, {state.velocity, 1, 1},
                                              workers);
        EXPECT_TRUE(agree(spare_ink[0], half, 0.5)) << extreme;
    }
}

TEST_P(Kernel, FaceDisplacementsOnTheFineGridHaveTheInterpolatedDivergence) {
    cpu::RemapBuffers buffers(setup.flow, setup.fine, setup.make_face_velocity(setup.fine),
                              workers.team.size());
    Velocity face_flux = setup.make_face_velocity(setup.flow);
    cpu::compute_face_flux(state.velocity, nullptr, face_flux, workers.team);
    const double dt = 2 * h;
    const int substeps = cpu::plan_remap({face_flux, dt, 1}, buffers, workers).count;
    const ReferenceField coarse =
        divergence_of(ReferenceField(state.velocity[0]), ReferenceField(state.velocity[1]));
    const ReferenceField along_x(buffers.courant[0]);
    const ReferenceField along_y(buffers.courant[1]);
    const ReferenceField cells(ink[0]);
    for (int y = 0; y < cells.rows; ++y) {
        for (int x = 0; x < cells.columns; ++x) {
            // This is the exact mean over a fine cell, as the interpolant is bilinear in each
            // quarter.
            double mean = 0;
            for (const Vec2 toward : {Vec2(-1, -1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, 1)})
                mean += coarse.at(cells.position(x, y) +
                                  toward * (shape.ink_scale > 1 ? cells.h / 4 : 0)) /
                        4;
            const double dilation =
                along_x(x + 1, y) - along_x(x, y) + along_y(x, y + 1) - along_y(x, y);
            ASSERT_LT(std::abs(dilation - mean * dt / substeps), 1e-5) << x << ", " << y;
        }
    }
}

TEST_P(Kernel, RefinementKeepsTheDivergenceOfEachCellAndTheFluxOfEachFace) {
    Velocity face_flux = setup.make_face_velocity(setup.flow);
    cpu::compute_face_flux(state.velocity, nullptr, face_flux, workers.team);
    Velocity faces = face_flux;
    for (int x = 0; x < shape.columns; x += 2) faces[1].row(3)[x] = 0;
    faces[1].fill_ghosts();
    Velocity fine = setup.make_face_velocity(setup.fine);
    cpu::prolong_face_flux(faces, fine, workers);
    const ReferenceField coarse = divergence_of(ReferenceField(faces[0]), ReferenceField(faces[1]));
    const FieldView u = fine[0].view();
    const FieldView v = fine[1].view();
    const int scale = shape.ink_scale;
    for (int y = 0; y < setup.fine.rows; ++y) {
        double excess_flux = 0;
        for (int x = 0; x < setup.fine.columns; ++x) {
            ASSERT_NEAR((u(x + 1, y) - u(x, y) + v(x, y + 1) - v(x, y)) * 1.0 * scale,
                        coarse(x / scale, y / scale) * h, 1e-5)
                << x << ", " << y;
            if (y % scale != 0) continue;
            const float face = faces[1].row(y / scale)[x / scale];
            ASSERT_LE(std::abs(v(x, y) - face), std::abs(face));
            excess_flux += v(x, y) - face;
            ASSERT_NEAR(x % scale == scale - 1 ? excess_flux : 0, 0, 1e-4);
        }
    }
}

/// One sweep of the remap along `axis`, with a piecewise linear, slope-limited reconstruction. If
/// `forward`, each cell's faces move downstream and it deposits its content there. If `backward`,
/// they are traced back, and it collects what lies between them. One sweep may do both.
ReferenceField remap(const ReferenceField& ink, const ReferenceField& shifts, int axis,
                     bool forward, bool backward, int reach) {
    const glm::ivec2 step(1 - axis, axis);
    const auto shift = [&](glm::ivec2 cell) { return shifts(cell.x, cell.y); };
    const auto width = [&](glm::ivec2 cell) {
        return forward ? 1 + shift(cell + step) - shift(cell) : 1;
    };
    const ReferenceField value = ink.map([&](int x, int y) { return ink(x, y) / width({x, y}); });
    const ReferenceField slope = ink.map([&](int x, int y) {
        const double back = value(x, y) - value(x - step.x, y - step.y);
        const double ahead = value(x + step.x, y + step.y) - value(x, y);
        const double limit = 1.998 * std::min(std::abs(back), std::abs(ahead));
        return back * ahead > 0 ? std::clamp((back + ahead) / 2, -limit, limit) : 0;
    });
    return ink.map([&](int x, int y) {
        const glm::ivec2 cell(x, y);
        const double low = backward ? -shift(cell) : 0;
        const double high = backward ? 1 - shift(cell + step) : 1;
        double sum = 0;
        for (int k = -reach; k <= reach; ++k) {
            const glm::ivec2 source = cell + k * step;
            const double begin = k + (forward ? shift(source) : 0);
            const double from = std::max(begin, low);
            const double until = std::min(begin + width(source), high);
            if (until <= from) continue;
            const double along = ((from + until) / 2 - begin) / width(source) - 0.5;
            sum += (until - from) * (value(source.x, source.y) + along * slope(source.x, source.y));
        }
        return sum;
    });
}

TEST_P(Kernel, ConservativeAdvectionRemapsBackwardAlongOneAxisAndForwardAlongTheOther) {
    cpu::RemapBuffers buffers(setup.flow, setup.fine, setup.make_face_velocity(setup.fine),
                              workers.team.size());
    Velocity face_flux = setup.make_face_velocity(setup.flow);
    make_nearly_uniform(state.velocity, [](int, int) { return true; });
    cpu::compute_face_flux(state.velocity, nullptr, face_flux, workers.team);
    const double dt = 2.7 * h;
    const cpu::Transport transport{face_flux, dt, 1};
    const cpu::RemapSubsteps substeps = cpu::plan_remap(transport, buffers, workers);
    ReferenceField expected(ink[2]);
    const double before = expected.mean();
    for (int i = 0; i <= substeps.count; ++i)
        expected = remap(expected, ReferenceField(buffers.courant[i % 2]), i % 2, i > 0,
                         i < substeps.count, 2 * substeps.reach);
    std::array one_channel{ink[2]};
    cpu::advect_conservative(one_channel, std::span(spare_ink).first(1), buffers, transport, true,
                             workers);
    EXPECT_TRUE(agree(one_channel[0], expected, 1e-5));
    EXPECT_EQ(cpu::advect_conservative(ink, spare_ink, buffers, transport, true, workers).substeps,
              substeps.count);
    EXPECT_TRUE(agree(ink[2], expected, 1e-5));
    EXPECT_NEAR(ReferenceField(ink[2]).mean(), before, 2e-8);
}

TEST_P(Kernel, ABacktraceNearClosedFacesIsClippedByThem) {
    Barriers barriers(setup.flow, setup.pressure_boundary);
    barriers.clear();
    for (int x = shape.columns / 3; x <= shape.columns / 2; ++x)
        barriers.close(1, {x, 4, 0}), barriers.close(0, {x, 5, 0});
    barriers.measure_clearance();
    const double dt = 2.5 * h;
    cpu::advect_by<Advection::semi_lagrangian>(spare_ink, ink, {},
                                               {state.velocity, dt, 1, &barriers}, workers);
    const ReferenceField green(ink[1]);
    const std::array velocity{ReferenceField(state.velocity[0]), ReferenceField(state.velocity[1])};
    EXPECT_TRUE(agree(spare_ink[1], green.map([&](int x, int y) {
        const Vec2 at = green.position(x, y);
        const Vec2 back = -dt / green.h * Vec2(velocity[0].at(at), velocity[1].at(at));
        return green.at(at +
                        Vec2(barriers.clip_backtrace(ink[1], {x, y, 0}, Vec3(back, 0))) * green.h);
    }),
                      1e-4));
}

} // namespace
} // namespace whorl::test
