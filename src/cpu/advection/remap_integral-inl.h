// The integral of a piecewise linear reconstruction over each cell's interval, which is the inner
// loop of conservative advection.
#if defined(WHORL_CPU_REMAP_INTEGRAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WHORL_CPU_REMAP_INTEGRAL_INL_H
#undef WHORL_CPU_REMAP_INTEGRAL_INL_H
#else
#define WHORL_CPU_REMAP_INTEGRAL_INL_H
#endif

#include "cpu/advection/conservative.h"
#include "cpu/simd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace whorl::cpu::HWY_NAMESPACE {

inline constexpr int max_remap_channels = 3;

/// The piecewise linear reconstruction of one row: a value and a slope for each channel, and the
/// Courant numbers of the low faces. In the sweep along z, the cells' widths replace those numbers.
struct Reconstruction {
    float* start;
    std::ptrdiff_t pitch;

    [[nodiscard]] float* value(int channel) const { return start + channel * pitch; }
    [[nodiscard]] float* slope(int channel) const {
        return start + (max_remap_channels + channel) * pitch;
    }
    [[nodiscard]] float* courant() const { return start + pitch * 2 * max_remap_channels; }
};

/// `Width` neighbouring vectors of a row, whose cells each take the integral of the reconstruction
/// from `low` to `high`, in cells from their own low faces. All the lanes go through the source
/// cells together, so every load is a whole vector. The more lanes do so, the fewer branches are
/// mispredicted, but the more source cells lie outside a lane's interval.
template <int Count, SweepKind Kind, int Width>
struct RemapGroup {
    using Vectors = std::array<V, Width>;

    template <class Work>
    static HWY_INLINE void each(const Work& work) {
        work(0);
        if constexpr (Width == 2) work(1);
    }

    /// Whether any lane of `a` is less than that of `b`.
    static HWY_INLINE bool any_less(const Vectors& a, const Vectors& b) {
        auto less = a[0] < b[0];
        if constexpr (Width == 2) less = hn::Or(less, a[1] < b[1]);
        return !hn::AllFalse(floats, less);
    }

    [[nodiscard]] HWY_INLINE V courant(std::ptrdiff_t cell, std::ptrdiff_t j) const {
        return load(row.courant() + offset[cell] + j * lanes);
    }

    /// Moves `k` and `face` on by `Step` source cells.
    template <int Step>
    HWY_INLINE void move() {
        k += Step, k_as_floats = k_as_floats + all(Step);
        each([&](std::ptrdiff_t j) WHORL_INLINED {
            if constexpr (Kind == SweepKind::eulerian_z)
                face[j] = Step > 0 ? face[j] + courant(k - 1, j) : face[j] - courant(k, j);
            else
                face[j] = Kind == SweepKind::lagrangian ? k_as_floats + courant(k, j) : k_as_floats;
        });
    }

    /// Finds the first source cell that any lane needs. Among moved cells the search begins at `k`.
    HWY_INLINE void find_first_source(int reach) {
        if constexpr (Kind == SweepKind::eulerian_z) {
            k = 0, face.fill(all(0));
            while (k > -reach && any_less(low, face)) move<-1>();
        } else if constexpr (Kind == SweepKind::eulerian) {
            k_as_floats = hn::Floor(hn::MinOfLanes(floats, hn::Min(low.front(), low.back())));
            k = hn::GetLane(to_index(k_as_floats)), face.fill(k_as_floats);
        } else {
            k_as_floats = all(static_cast<float>(--k));
            move<1>();
            while (!any_less(low, face)) move<1>();
            do move<-1>();
            while (any_less(low, face));
        }
    }

    HWY_INLINE void integrate(int reach, std::array<Vectors, Count>& sums) {
        do {
            const std::ptrdiff_t source = offset[k];
            const Vectors begin = face;
            move<1>();
            each([&](std::ptrdiff_t j) WHORL_INLINED {
                const V from = hn::Max(begin[j], low[j]);
                const V until = hn::Min(face[j], high[j]);
                const V length = hn::Max(until - from, all(0));
                // This is twice the overlap's offset from the centre of the source cell.
                const V off_centre = (from - begin[j]) + (until - face[j]);
                HWY_UNROLL(3)
                for (int channel = 0; channel < Count; ++channel) {
                    const V mean =
                        hn::MulAdd(off_centre, load(row.slope(channel) + source + j * lanes),
                                   load(row.value(channel) + source + j * lanes));
                    sums[channel][j] = hn::MulAdd(length, mean, sums[channel][j]);
                }
            });
        } while (any_less(face, high) && (Kind != SweepKind::eulerian_z || k <= reach));
    }

    Reconstruction row; ///< It starts at the group's first column.
    const std::ptrdiff_t* offset;
    std::ptrdiff_t k; ///< The source cell, counted from the lane's own.
    V k_as_floats;
    Vectors face;
    Vectors low;
    Vectors high;
};

} // namespace whorl::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
