#pragma once

#include "grid/field.h"
#include "grid/red_black_field.h"

#include <span>

namespace whorl::cpu {

/// Rows, of any field on its grid, that a 2D half-sweep prefetches as it goes.
struct PrefetchRange {
    const float* start = nullptr;
    int rows = 0;
};

/// The fields besides x and b that the first stage of a wavefront reads, and that its last writes.
struct PrefetchedFields {
    std::span<const Field> inputs;
    const Field* output = nullptr;
};

/// Plans the prefetches of a 2D wavefront. Its half-sweeps work in the cache and leave memory idle,
/// while its first and last stages would wait for memory. So each half-sweep prefetches part of the
/// next block: of x, of b, and then of the other fields.
class SweepPrefetcher {
public:
    SweepPrefetcher(const LinearSystem& system, const Boundary& boundary, int half_sweeps,
                    PrefetchedFields others)
        : system_(system), others_(others), half_sweeps_(half_sweeps),
          needed_(system.x.grid().cells() > max_cells_in_cache && !system.x.grid().is_3d() &&
                  !boundary.y.periodic) {}

    /// The rows to prefetch in the half-sweep `stage`, counted from 1, while that is at `ys`.
    [[nodiscard]] PrefetchRange at(int stage, const Span& ys) const {
        return needed_ ? pick(stage, ys) : PrefetchRange();
    }

private:
    static constexpr int max_cells_in_cache = 1 << 16;

    [[nodiscard]] PrefetchRange pick(int stage, const Span& ys) const {
        // Each half-sweep takes half a block, or if there are many, every second takes a quarter.
        const int gap = half_sweeps_ >= 40 ? 2 : 1;
        if ((stage - 1) % gap != 0) return {};
        const int slot = (stage - 1) / gap;
        const int parts = 2 * gap;
        const int field = slot / parts;
        const int count = (ys.end - ys.begin) / parts;
        const int front = ys.end + stage + slot % parts * count;
        const auto from = [&](int y, const auto& start_of) {
            return y >= 0 && y + count <= system_.x.rows() ? PrefetchRange{start_of(y), count}
                                                           : PrefetchRange();
        };
        if (field < 2)
            return from(front,
                        [&](int y) { return (field == 0 ? system_.x : system_.b).half(y, 0); });
        if (field - 2 < std::ssize(others_.inputs))
            return from(front + 1, [&](int y) { return others_.inputs[field - 2].row(y); });
        if (field - 2 == std::ssize(others_.inputs) && others_.output)
            return from(front - half_sweeps_ - 1, [&](int y) { return others_.output->row(y); });
        return {};
    }

    const LinearSystem& system_;
    PrefetchedFields others_;
    int half_sweeps_;
    bool needed_;
};

} // namespace whorl::cpu
