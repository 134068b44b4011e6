// Here `curl` is 2h ω, and g = (gx, gy, gz) is 2h times the gradient of its magnitude. In 2D the
// curl is kept only in a few temporary rows. In 3D it is a vector and is kept in whole fields, and
// the curl, the force and its mean on the faces are the stages of a wavefront.
#include "cpu/fields/vorticity_confinement.h"

#include "cpu/fields/combine.h"
#include "cpu/parallel/wavefront.h"

#define HWY_TARGET_INCLUDE "cpu/fields/vorticity_confinement.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// Where |ω| is uniform up to rounding, N has no direction. This is added in quadrature to |g|, so
/// that the force fades out there.
HWY_INLINE V regulariser(V curl) {
    return hn::MulAdd(all(1e-5F), hn::Abs(curl), all(1e-18F));
}

/// The velocity changes by scale × (gy, −gx), where scale = amount × (curl / 2) / |g|.
struct ConfinementForce {
    V scale;
    V gx;
    V gy;
};

/// The curl in three neighbouring rows. Past a wall only its magnitude is read, which is mirrored.
struct CurlRows {
    const float* below;
    const float* own;
    const float* above;

    [[nodiscard]] HWY_INLINE ConfinementForce force(int x, float amount) const {
        const V gx = hn::Abs(load(own + x + 1)) - hn::Abs(load(own + x - 1));
        const V gy = hn::Abs(load(above + x)) - hn::Abs(load(below + x));
        const V epsilon = regulariser(load(own + x));
        const V length = hn::Sqrt(hn::MulAdd(gx, gx, hn::MulAdd(gy, gy, epsilon * epsilon)));
        return {all(0.5F * amount) * load(own + x) / length, gx, gy};
    }
};

/// The curl is computed one row ahead of the force, in a ring buffer of three rows, so the velocity
/// is fetched once. The two rows at the end of a strip are stored separately.
HWY_INLINE float* curl_row(Workers& workers, Strip strip, int y) {
    return workers.spare_row(strip, y >= strip.end - 1 ? 3 + y - (strip.end - 1) : (y + 3) % 3);
}

HWY_INLINE void compute_curl_row(const VelocityStencil& flow, const AxisBoundary& along,
                                 int columns, float* curl) {
    for (std::ptrdiff_t x = 0; x < columns; x += 2L * lanes)
        store(flow.scaled_curl(2, x), curl + x),
            store(flow.scaled_curl(2, x + lanes), curl + x + lanes);
    for (const int ghost : {-1, columns}) curl[ghost] = curl[along.wrap_or_clamp(ghost, columns)];
}

HWY_INLINE void confine_centres(Velocity& velocity, int y, CurlRows curls, float amount) {
    float* const u = velocity[0].row(y);
    float* const v = velocity[1].row(y);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        const auto [scale, gx, gy] = curls.force(x, amount);
        store(hn::MulAdd(scale, gy, load(u + x)), u + x);
        store(hn::NegMulAdd(scale, gx, load(v + x)), v + x);
    }
}

/// A face gets half of the force on each of its two cells. `force_y` holds −f_y of the row below,
/// and is replaced by this row's. For the row below the strip, that is all there is to do.
HWY_INLINE void confine_faces(Velocity& velocity, int y, bool in_strip, CurlRows curls,
                              float amount, float* force_x, float* force_y) {
    const int columns = velocity[0].columns();
    float* const u = velocity[0].row(y);
    float* const v = velocity[1].row(y);
    for (int x = 0; x < columns; x += lanes) {
        const auto [scale, gx, gy] = curls.force(x, amount / 2);
        if (in_strip) store(load(v + x) - (load(force_y + x) + scale * gx), v + x);
        store(scale * gy, force_x + x);
        store(scale * gx, force_y + x);
    }
    if (!in_strip) return;
    force_x[-1] = force_x[columns - 1];
    for (int x = 0; x < columns; x += lanes)
        store(load(u + x) + (load(force_x + x - 1) + load(force_x + x)), u + x);
}

} // namespace

void curl_row_3d(const Velocity& velocity, Velocity& curl, Field& magnitude, Row row) {
    const VelocityStencil flow(velocity, row);
    const std::array to{curl[0].row(row), curl[1].row(row), curl[2].row(row), magnitude.row(row)};
    for (int x = 0, columns = magnitude.columns(); x < columns; x += lanes) {
        const V a = flow.scaled_curl(0, x);
        const V b = flow.scaled_curl(1, x);
        const V c = flow.scaled_curl(2, x);
        store(a, to[0] + x), store(b, to[1] + x), store(c, to[2] + x);
        store(hn::Sqrt(hn::MulAdd(a, a, hn::MulAdd(b, b, c * c))), to[3] + x);
    }
    magnitude.fill_ghosts(row);
}

/// Adds the force to `velocity`, or if that is null overwrites the curl with it.
void confinement_row_3d(Velocity* velocity, Velocity& curl, const Field& magnitude, float amount,
                        Row row) {
    const Stencil s(magnitude, row);
    const std::array from{curl[0].row(row), curl[1].row(row), curl[2].row(row)};
    Velocity& fields = velocity ? *velocity : curl;
    const std::array to{fields[0].row(row), fields[1].row(row), fields[2].row(row)};
    const V retained = all(velocity ? 1 : 0);
    const int columns = magnitude.columns();
    for (int x = 0; x < columns; x += lanes) {
        const V gx = hn::Abs(s.right(x)) - hn::Abs(s.left(x));
        const V gy = hn::Abs(s.above(x)) - hn::Abs(s.below(x));
        const V gz = hn::Abs(s.ahead(x)) - hn::Abs(s.behind(x));
        const V epsilon = regulariser(s.here(x));
        const V scale =
            all(0.5F * amount) /
            hn::Sqrt(hn::MulAdd(gx, gx, hn::MulAdd(gy, gy, hn::MulAdd(gz, gz, epsilon * epsilon))));
        const V a = load(from[0] + x);
        const V b = load(from[1] + x);
        const V c = load(from[2] + x);
        store(hn::MulAdd(scale, hn::MulSub(gy, c, gz * b), retained * load(to[0] + x)), to[0] + x);
        store(hn::MulAdd(scale, hn::MulSub(gz, a, gx * c), retained * load(to[1] + x)), to[1] + x);
        store(hn::MulAdd(scale, hn::MulSub(gx, b, gy * a), retained * load(to[2] + x)), to[2] + x);
    }
    if (velocity)
        for (Field& component : fields) component.fill_ghosts(row);
    else
        to[0][-1] = to[0][columns - 1]; // For the first face, if x is periodic.
}

void curl_at_strip_ends(const Velocity& velocity, Workers& workers, Strip strip) {
    const Field& field = velocity[0];
    for (const int y : {strip.begin - 2, strip.begin - 1, strip.begin, strip.end - 1, strip.end})
        compute_curl_row({velocity, field.boundary().y.wrap_or_clamp(y, field.rows())},
                         field.boundary().x, field.columns(), curl_row(workers, strip, y));
}

HWY_FLATTEN void confine_strip(Velocity& velocity, float amount, Workers& workers, Strip strip) {
    const Field& field = velocity[0];
    with_constant(is_staggered(velocity), [&](auto staggered) HWY_ATTR {
        const int first = strip.begin - (staggered ? 1 : 0);
        CurlRows curls{nullptr, curl_row(workers, strip, first - 1),
                       curl_row(workers, strip, first)};
        const auto confine_row = [&](int y) HWY_ATTR {
            float* const above = curl_row(workers, strip, y + 1);
            if (y >= strip.begin && y + 1 < strip.end - 1)
                compute_curl_row({velocity, y + 1, staggered, false}, field.boundary().x,
                                 field.columns(), above);
            curls = {curls.own, curls.above, above};
            if (staggered)
                confine_faces(velocity, y, y >= strip.begin, curls, amount,
                              workers.spare_row(strip, 5), workers.spare_row(strip, 6));
            else
                confine_centres(velocity, y, curls, amount);
        };
        if (staggered) confine_row(first);
        for_blocks(field.grid(), strip.begin, strip.end, [&](Rows rows) HWY_ATTR {
            for (int y = rows.ys.begin; y < rows.ys.end; ++y) confine_row(y);
            for (Field& component : velocity) component.fill_ghosts(rows);
        });
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

namespace {

void confine_in_3d(Velocity& velocity, float amount, Velocity& work, Field& magnitude,
                   Workers& workers) {
    const Grid& grid = velocity[0].grid();
    const bool staggered = is_staggered(velocity);
    // A face gets half of the force on each of its two cells.
    const auto average_onto_faces = [&](Row row) {
        for (int axis = 0; axis < 3; ++axis) {
            Field& component = velocity[axis];
            const Row before = component.boundary().wrap_or_clamp(row.moved(axis, -1), grid);
            combine_row(component.row(row),
                        std::array{Term{work[axis].row(before) - (axis == 0 ? 1 : 0), 0.5F},
                                   Term{work[axis].row(row), 0.5F}, Term{component.row(row), 1}},
                        0, grid.columns);
            component.fill_ghosts(row);
        }
    };
    Velocity* const target = staggered ? nullptr : &velocity;
    const auto run_stage = [&](int stage, const Rows& rows) {
        for (const Row row : rows) {
            if (stage == 0)
                WHORL_DISPATCH(curl_row_3d)(velocity, work, magnitude, row);
            else if (stage == 1)
                WHORL_DISPATCH(confinement_row_3d)(target, work, magnitude, amount, row);
            else
                average_onto_faces(row);
        }
    };
    run_as_wavefront(grid, velocity[0].boundary(), staggered ? 3 : 2, run_stage, workers.team);
}

} // namespace

// The curl on each side of a border between strips is computed before any thread changes u.
void add_confinement(Velocity& velocity, double amount, Velocity& work, Field& magnitude,
                     Workers& workers) {
    const Grid& grid = velocity[0].grid();
    if (grid.is_3d())
        return confine_in_3d(velocity, static_cast<float>(amount), work, magnitude, workers);
    workers.team.for_strips(
        grid, [&](Strip strip) { WHORL_DISPATCH(curl_at_strip_ends)(velocity, workers, strip); });
    workers.team.for_strips(grid, [&](Strip strip) {
        WHORL_DISPATCH(confine_strip)(velocity, static_cast<float>(amount), workers, strip);
    });
}

} // namespace whorl::cpu
#endif
