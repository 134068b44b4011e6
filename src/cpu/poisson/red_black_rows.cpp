#include "cpu/poisson/red_black_rows.h"

#define HWY_TARGET_INCLUDE "cpu/poisson/red_black_rows.cpp"
#include <hwy/foreach_target.h>

#include "cpu/simd/stencil-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {
namespace {

/// Calls `work(offset in x, offset in field)` for each pair of vectors in the rows `ys`. The
/// offsets are in floats from the start of the first of those rows.
template <class Work>
HWY_INLINE void for_pairs(const RedBlackField& x, const Field& field, Span ys, const Work& work) {
    const std::ptrdiff_t count = x.count(0);
    const std::ptrdiff_t pitch = x.stride();
    const std::ptrdiff_t stride = field.stride();
    for (int y = 0; y < ys.end - ys.begin; ++y)
        for (std::ptrdiff_t i = 0; i < count; i += lanes) work(y * pitch + i, y * stride + 2 * i);
}

// The kernels of a layer take its rows `ys`, and address them from the first.

HWY_INLINE void assemble_rhs_layer(const VelocityStencil& flow, Equation& equation, Span ys,
                                   int z) {
    const int columns = equation.b.columns();
    const V scale = all(-Poisson::open_weight / flow.span());
    const std::ptrdiff_t odd = equation.b.half_stride();
    float* b = equation.b.half({ys.begin, z}, 0);
    Norms* const norms = &equation.norms_of({ys.begin, z});
    for (int y = 0; y < ys.end - ys.begin; ++y, b += equation.b.stride()) {
        V squares = all(0);
        along_vector_pairs(columns, [&](std::ptrdiff_t i, int left) WHORL_INLINED {
            const std::ptrdiff_t x = y * flow.u.stride + 2 * i;
            const V low = first(left, scale * flow.scaled_divergence(x));
            const V high = first(left - lanes, scale * flow.scaled_divergence(x + lanes));
            store_deinterleaved(low, high, b + i, b + odd + i);
            squares = squares + hn::MulAdd(low, low, high * high);
        });
        norms[y].rhs = sum_of_lanes(squares);
    }
}

HWY_INLINE void speed_norm_row(const VelocityStencil& flow, Equation& equation, Row row) {
    V speeds = all(0);
    for (int x = 0, columns = equation.b.columns(); x < columns; x += lanes) {
        const V u = flow.u.here(x);
        const V v = flow.v.here(x);
        speeds = speeds + first(columns - x, hn::MulAdd(u, u, v * v));
        if (flow.is_3d) speeds = speeds + first(columns - x, flow.w.here(x) * flow.w.here(x));
    }
    equation.norms_of(row).speed_squares = sum_of_lanes(speeds);
}

HWY_INLINE void subtract_z_gradient(const RedBlackField& x, Field& component, Span ys, int z) {
    const bool staggered = component.boundary().z.on_faces;
    const V factor = all(staggered ? 1 : 0.5F);
    const float* const behind = x.half({ys.begin, z - 1}, 0);
    const float* const ahead = x.half({ys.begin, staggered ? z : z + 1}, 0);
    float* const w = component.row({ys.begin, z});
    const std::ptrdiff_t odd = x.half_stride();
    for_pairs(x, component, ys, [&](std::ptrdiff_t i, std::ptrdiff_t at) HWY_ATTR {
        add_interleaved(factor * (load(behind + i) - load(ahead + i)),
                        factor * (load(behind + odd + i) - load(ahead + odd + i)), w + at);
    });
}

HWY_INLINE void subtract_xy_gradient(const RedBlackField& x, Velocity& velocity, Span ys, int z) {
    const std::ptrdiff_t up = x.stride();
    float* const u = velocity[0].row({ys.begin, z});
    float* const v = velocity[1].row({ys.begin, z});
    const float* const even = x.half({ys.begin, z}, 0);
    const float* const odd = x.half({ys.begin, z}, 1);
    if (is_staggered(velocity))
        return for_pairs(x, velocity[0], ys, [&](std::ptrdiff_t i, std::ptrdiff_t at) HWY_ATTR {
            const V a = load(even + i);
            const V b = load(odd + i);
            add_interleaved(load(odd + i - 1) - a, a - b, u + at);
            add_interleaved(load(even - up + i) - a, load(odd - up + i) - b, v + at);
        });
    const V half = all(0.5F);
    for_pairs(x, velocity[0], ys, [&](std::ptrdiff_t i, std::ptrdiff_t at) HWY_ATTR {
        add_interleaved(half * (load(odd + i - 1) - load(odd + i)),
                        half * (load(even + i) - load(even + i + 1)), u + at);
        add_interleaved(half * (load(even - up + i) - load(even + up + i)),
                        half * (load(odd - up + i) - load(odd + up + i)), v + at);
    });
}

} // namespace

HWY_FLATTEN void split_colors(const Field& from, float offset, float scale, RedBlackField& to,
                              Rows rows) {
    for (int z = rows.zs.begin; z < rows.zs.end; ++z) {
        float* const even = to.half({rows.ys.begin, z}, 0);
        float* const odd = to.half({rows.ys.begin, z}, 1);
        const float* const cells = from.row({rows.ys.begin, z});
        for_pairs(to, from, rows.ys, [=](std::ptrdiff_t i, std::ptrdiff_t at) HWY_ATTR {
            store_deinterleaved(all(scale) * (load(cells + at) - all(offset)),
                                all(scale) * (load(cells + at + lanes) - all(offset)), even + i,
                                odd + i);
        });
    }
}

HWY_FLATTEN void merge_colors(const RedBlackField& from, float scale, bool add, Field& to,
                              Rows rows) {
    for (int z = rows.zs.begin; z < rows.zs.end; ++z) {
        const float* const even = from.half({rows.ys.begin, z}, 0);
        const float* const odd = from.half({rows.ys.begin, z}, 1);
        float* const cells = to.row({rows.ys.begin, z});
        with_constant(add, [&](auto adds) HWY_ATTR {
            for_pairs(from, to, rows.ys, [=](std::ptrdiff_t i, std::ptrdiff_t at) HWY_ATTR {
                const V a = load(even + i) * all(scale);
                const V b = load(odd + i) * all(scale);
                adds ? add_interleaved(a, b, cells + at)
                     : hn::StoreInterleaved2(a, b, floats, cells + at);
            });
        });
    }
    to.fill_ghosts(rows);
}

HWY_FLATTEN void assemble_rhs_kernel(const Velocity& velocity, Equation& equation, bool with_speed,
                                     Rows rows) {
    with_constant(is_staggered(velocity), [&](auto staggered) HWY_ATTR {
        with_constant(velocity.size() > 2, [&](auto is_3d) HWY_ATTR {
            for (int z = rows.zs.begin; z < rows.zs.end; ++z)
                assemble_rhs_layer({velocity, {rows.ys.begin, z}, staggered, is_3d}, equation,
                                   rows.ys, z);
        });
    });
    if (!with_speed) return;
    for (const Row row : rows) speed_norm_row({velocity, row}, equation, row);
}

void rhs_norm_kernel(Equation& equation, Rows rows) {
    for (const Row row : rows) {
        V squares = all(0);
        for (const int parity : {0, 1}) {
            const float* const b = equation.b.half(row, parity);
            for (int i = 0, count = equation.b.count(parity); i < count; i += lanes) {
                const V value = first(count - i, load(b + i));
                squares = hn::MulAdd(value, value, squares);
            }
        }
        equation.norms_of(row).rhs = sum_of_lanes(squares);
    }
}

HWY_FLATTEN void subtract_gradient_kernel(const RedBlackField& x, Velocity& velocity, Rows rows) {
    for (int z = rows.zs.begin; z < rows.zs.end; ++z) {
        subtract_xy_gradient(x, velocity, rows.ys, z);
        if (velocity.size() > 2) subtract_z_gradient(x, velocity[2], rows.ys, z);
    }
}

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace whorl::cpu {

namespace {

/// Also corrects what the kernel ignores: the last faces of an outflow, and the samples at solids.
void correct_general_row(const RedBlackField& x, Velocity& velocity, const Solids* solids,
                         Row row) {
    const int columns = x.columns();
    float* const u = velocity[0].row(row);
    const float last_face = u[columns];
    WHORL_DISPATCH(subtract_gradient_kernel)(x, velocity, Rows::only(row));
    if (velocity[0].boundary().x.has_outflow_face(1))
        u[columns] = last_face + (x(columns - 1, row) - x(columns, row));
    for (int axis = 1; axis < std::ssize(velocity); ++axis) {
        if (!velocity[axis].boundary()[axis].has_outflow_face(1) ||
            row.cell(0)[axis] < x.grid().counts()[axis] - 1)
            continue;
        const Row past = row.moved(axis, 1);
        for (int i = 0; i < columns; ++i) velocity[axis].row(past)[i] += x(i, row) - x(i, past);
    }
    if (solids && !is_staggered(velocity)) {
        // A collocated sample gets half of each face's gradient, times that face's aperture.
        for (const CutCell& cut : solids->surface.cells.row(row)) {
            const glm::ivec3 cell = row.cell(cut.x);
            const PerSide& apertures = cut.apertures;
            for (int side = 0; side < 2 * std::ssize(velocity); side += 2)
                velocity[side / 2][cell] +=
                    ((1 - apertures[side]) * (x[cell] - x[cell + toward_side(side)]) +
                     (1 - apertures[side + 1]) * (x[cell - toward_side(side)] - x[cell])) /
                    2;
        }
    }
    for (std::size_t k = 0; solids && k < velocity.size(); ++k)
        solids->velocity[k].impose_body_velocity(velocity[k], row);
}

} // namespace

void split_rows(const Field& from, float offset, float scale, RedBlackField& to, Rows rows) {
    WHORL_DISPATCH(split_colors)(from, offset, scale, to, rows);
}

void merge_rows(const RedBlackField& from, float scale, bool add, Field& to, Rows rows) {
    WHORL_DISPATCH(merge_colors)(from, scale, add, to, rows);
}

void assemble_rhs_rows(const Velocity& velocity, Equation& equation, bool with_speed, Rows rows) {
    WHORL_DISPATCH(assemble_rhs_kernel)(velocity, equation, with_speed, rows);
}

void rhs_norm_rows(Equation& equation, Rows rows) {
    WHORL_DISPATCH(rhs_norm_kernel)(equation, rows);
}

void correct_rows(const RedBlackField& x, Velocity& velocity, const Solids* solids, Rows rows) {
    bool general = solids != nullptr;
    for (int axis = 0; axis < std::ssize(velocity); ++axis)
        general = general || velocity[axis].boundary()[axis].has_outflow_face(1);
    if (general)
        for (const Row row : rows) correct_general_row(x, velocity, solids, row);
    else
        WHORL_DISPATCH(subtract_gradient_kernel)(x, velocity, rows);
    for (Field& component : velocity) component.fill_ghosts_except_outflow(rows);
}

} // namespace whorl::cpu
#endif
