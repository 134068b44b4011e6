#include "cpu/fields/vorticity_confinement.h"

#include "cpu/fields/combine.h"
#include "cpu/parallel/wavefront.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/fields/vorticity_confinement.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// Where |ω| is level to rounding, N has no direction. This much is added to the length of its
/// gradient, so that the force fades out.
HWY_INLINE V levelling(V spin) {
    return hn::MulAdd(all(1e-5F), hn::Abs(spin), all(1e-18F));
}

/// The velocity changes by push × (gy, −gx).
struct Force {
    V push;
    V gx;
    V gy;
};

/// spin = 2hω in three neighbouring rows. Only its size is read past a wall, and that is mirrored.
struct Spins {
    const float* below;
    const float* own;
    const float* above;

    [[nodiscard]] HWY_INLINE Force force(int x, float amount) const {
        const V gx = hn::Abs(load(own + x + 1)) - hn::Abs(load(own + x - 1));
        const V gy = hn::Abs(load(above + x)) - hn::Abs(load(below + x));
        const V level = levelling(load(own + x));
        const V length = hn::Sqrt(hn::MulAdd(gx, gx, hn::MulAdd(gy, gy, level * level)));
        return {all(0.5F * amount) * load(own + x) / length, gx, gy};
    }
};

/// The spin runs one row ahead of the push, in a ring of three rows, so the velocity is fetched
/// once. The rows at the end of a strip have places of their own.
HWY_INLINE float* spin_at(Workers& workers, Strip strip, int y) {
    return workers.spare_row(strip, y >= strip.end - 1 ? 3 + y - (strip.end - 1) : (y + 3) % 3);
}

HWY_INLINE void find_spin(const Flow& flow, const AxisBoundary& along, int columns, float* spin) {
    for (std::ptrdiff_t x = 0; x < columns; x += 2L * lanes)
        store(flow.circulation(2, x), spin + x),
            store(flow.circulation(2, x + lanes), spin + x + lanes);
    for (const int ghost : {-1, columns}) spin[ghost] = spin[along.inside(ghost, columns)];
}

HWY_INLINE void push_centres(Velocity& velocity, int y, Spins spins, float amount) {
    float* const u = velocity[0].row(y);
    float* const v = velocity[1].row(y);
    for (int x = 0, columns = velocity[0].columns(); x < columns; x += lanes) {
        const auto [push, gx, gy] = spins.force(x, amount);
        store(hn::MulAdd(push, gy, load(u + x)), u + x);
        store(hn::NegMulAdd(push, gx, load(v + x)), v + x);
    }
}

/// A face gets half of the force on each of its two cells. `held` brings that of the row below, and
/// takes this row's on. Below the strip, that is all there is to do.
HWY_INLINE void push_faces(Velocity& velocity, int y, bool in_strip, Spins spins, float amount,
                           float* sideways, float* held) {
    const int columns = velocity[0].columns();
    float* const u = velocity[0].row(y);
    float* const v = velocity[1].row(y);
    for (int x = 0; x < columns; x += lanes) {
        const auto [push, gx, gy] = spins.force(x, amount / 2);
        if (in_strip) store(load(v + x) - (load(held + x) + push * gx), v + x);
        store(push * gy, sideways + x);
        store(push * gx, held + x);
    }
    if (!in_strip) return;
    sideways[-1] = sideways[columns - 1];
    for (int x = 0; x < columns; x += lanes)
        store(load(u + x) + (load(sideways + x - 1) + load(sideways + x)), u + x);
}

} // namespace

// In 3D the spin is a vector. It is kept in whole fields, and the steps travel as a wavefront.

/// spin = 2hω, and its size.
void spin_vectors(const Velocity& velocity, Velocity& spin, Field& size, Row row) {
    const Flow flow(velocity, row);
    const std::array to{spin[0].row(row), spin[1].row(row), spin[2].row(row), size.row(row)};
    for (int x = 0, columns = size.columns(); x < columns; x += lanes) {
        const V a = flow.circulation(0, x);
        const V b = flow.circulation(1, x);
        const V c = flow.circulation(2, x);
        store(a, to[0] + x), store(b, to[1] + x), store(c, to[2] + x);
        store(hn::Sqrt(hn::MulAdd(a, a, hn::MulAdd(b, b, c * c))), to[3] + x);
    }
    size.fill_ghosts(row);
}

/// Adds the force to `pushed`, or if that is null puts it in the place of the spin.
void force_vectors(Velocity* pushed, Velocity& spin, const Field& size, float amount, Row row) {
    const Stencil s(size, row);
    const std::array from{spin[0].row(row), spin[1].row(row), spin[2].row(row)};
    Velocity& fields = pushed ? *pushed : spin;
    const std::array to{fields[0].row(row), fields[1].row(row), fields[2].row(row)};
    const V keep = all(pushed ? 1 : 0);
    const int columns = size.columns();
    for (int x = 0; x < columns; x += lanes) {
        const V gx = hn::Abs(s.right(x)) - hn::Abs(s.left(x));
        const V gy = hn::Abs(s.above(x)) - hn::Abs(s.below(x));
        const V gz = hn::Abs(s.ahead(x)) - hn::Abs(s.behind(x));
        const V level = levelling(s.here(x));
        const V push =
            all(0.5F * amount) /
            hn::Sqrt(hn::MulAdd(gx, gx, hn::MulAdd(gy, gy, hn::MulAdd(gz, gz, level * level))));
        const V a = load(from[0] + x);
        const V b = load(from[1] + x);
        const V c = load(from[2] + x);
        store(hn::MulAdd(push, hn::MulSub(gy, c, gz * b), keep * load(to[0] + x)), to[0] + x);
        store(hn::MulAdd(push, hn::MulSub(gz, a, gx * c), keep * load(to[1] + x)), to[1] + x);
        store(hn::MulAdd(push, hn::MulSub(gx, b, gy * a), keep * load(to[2] + x)), to[2] + x);
    }
    if (pushed)
        for (Field& component : fields) component.fill_ghosts(row);
    else
        to[0][-1] = to[0][columns - 1]; // For the first face, if the row wraps.
}

void spin_seams(const Velocity& velocity, Workers& workers, Strip strip) {
    const Field& shape = velocity[0];
    for (const int y : {strip.begin - 2, strip.begin - 1, strip.begin, strip.end - 1, strip.end})
        find_spin({velocity, shape.boundary().y.inside(y, shape.rows())}, shape.boundary().x,
                  shape.columns(), spin_at(workers, strip, y));
}

HWY_FLATTEN void push_strip(Velocity& velocity, float amount, Workers& workers, Strip strip) {
    const Field& shape = velocity[0];
    with_constant(is_staggered(velocity), [&](auto staggered) HWY_ATTR {
        const int first = strip.begin - (staggered ? 1 : 0);
        Spins spins{nullptr, spin_at(workers, strip, first - 1), spin_at(workers, strip, first)};
        const auto push_row = [&](int y) HWY_ATTR {
            float* const above = spin_at(workers, strip, y + 1);
            if (y >= strip.begin && y + 1 < strip.end - 1)
                find_spin({velocity, y + 1, staggered, false}, shape.boundary().x, shape.columns(),
                          above);
            spins = {spins.own, spins.above, above};
            if (staggered)
                push_faces(velocity, y, y >= strip.begin, spins, amount,
                           workers.spare_row(strip, 5), workers.spare_row(strip, 6));
            else
                push_centres(velocity, y, spins, amount);
        };
        if (staggered) push_row(first);
        for_blocks(shape.grid(), strip.begin, strip.end, [&](Rows rows) HWY_ATTR {
            for (int y = rows.ys.begin; y < rows.ys.end; ++y) push_row(y);
            for (Field& component : velocity) component.fill_ghosts(rows);
        });
    });
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

HWY_EXPORT(spin_seams);
HWY_EXPORT(push_strip);
HWY_EXPORT(spin_vectors);
HWY_EXPORT(force_vectors);

namespace {

void confine_in_3d(Velocity& velocity, float amount, Velocity& work, Field& magnitude,
                   Workers& workers) {
    const Grid& grid = velocity[0].grid();
    const bool staggered = is_staggered(velocity);
    // A face gets half of the force on each of its two cells.
    const auto share_among_faces = [&](Row row) {
        for (int axis = 0; axis < 3; ++axis) {
            Field& component = velocity[axis];
            const Row before = component.boundary().inside(row.moved(axis, -1), grid);
            combine_row(component.row(row),
                        std::array{Term{work[axis].row(before) - (axis == 0 ? 1 : 0), 0.5F},
                                   Term{work[axis].row(row), 0.5F}, Term{component.row(row), 1}},
                        0, grid.columns);
            component.fill_ghosts(row);
        }
    };
    const auto make_level = [&](int level, const Rows& rows) {
        for (const Row row : rows) {
            if (level == 0)
                HWY_DYNAMIC_DISPATCH(spin_vectors)(velocity, work, magnitude, row);
            else if (level == 1)
                HWY_DYNAMIC_DISPATCH(force_vectors)
            (staggered ? nullptr : &velocity, work, magnitude, amount, row);
            else share_among_faces(row);
        }
    };
    run_levels(grid, velocity[0].boundary(), staggered ? 3 : 2, make_level, workers.team);
}

} // namespace

// The spin on each side of a seam between strips is found first, before any thread pushes.
void confine(Velocity& velocity, double amount, Velocity& work, Field& magnitude,
             Workers& workers) {
    const Grid& grid = velocity[0].grid();
    if (grid.is_3d())
        return confine_in_3d(velocity, static_cast<float>(amount), work, magnitude, workers);
    workers.team.for_strips(grid, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(spin_seams)(velocity, workers, strip);
    });
    workers.team.for_strips(grid, [&](Strip strip) {
        HWY_DYNAMIC_DISPATCH(push_strip)(velocity, static_cast<float>(amount), workers, strip);
    });
}

} // namespace whorl::cpu
#endif
