#pragma once

#include "grid/field.h"
#include "grid/red_black_field.h"

#include <span>

namespace whorl::cpu {

/// Rows of a field on the same grid that a 2D half-sweep fetches from memory as it goes,
/// for later use.
struct PrefetchRange {
    const float* start = nullptr;
    int rows = 0;
};

/// The fields beside x and b that the work on rows goes through, for fetching them early.
struct Traffic {
    std::span<const Field> posed;
    const Field* collected = nullptr;
};

/// Sweeps leave memory idle, and both ends of their wavefront would wait for it. So they fetch the
/// next block of x, of b and of the traffic, one field after another.
class Lookahead {
public:
    Lookahead(const LinearSystem& system, const Boundary& boundary, int half_sweeps,
              Traffic traffic)
        : system_(system), traffic_(traffic), half_sweeps_(half_sweeps),
          needed_(system.x.grid().cells() > most_cells_in_cache && !system.x.grid().is_3d() &&
                  !boundary.y.periodic) {}

    /// For the half-sweep `level`, from 1 on, while it is at the rows `ys`.
    [[nodiscard]] PrefetchRange at(int level, const Span& ys) const {
        return needed_ ? pick(level, ys) : PrefetchRange();
    }

private:
    static constexpr int most_cells_in_cache = 1 << 16;

    [[nodiscard]] PrefetchRange pick(int level, const Span& ys) const {
        // With enough half-sweeps, every second one takes a quarter of a block. Else each takes
        // half.
        const int gap = half_sweeps_ >= 40 ? 2 : 1;
        if ((level - 1) % gap != 0) return {};
        const int turn = (level - 1) / gap;
        const int parts = 2 * gap;
        const int field = turn / parts;
        const int count = (ys.end - ys.begin) / parts;
        const int front = ys.end + level + turn % parts * count;
        const auto from = [&](int y, const auto& start_of) {
            return y >= 0 && y + count <= system_.x.rows() ? PrefetchRange{start_of(y), count}
                                                           : PrefetchRange();
        };
        if (field < 2)
            return from(front,
                        [&](int y) { return (field == 0 ? system_.x : system_.b).half(y, 0); });
        if (field - 2 < std::ssize(traffic_.posed))
            return from(front + 1, [&](int y) { return traffic_.posed[field - 2].row(y); });
        if (field - 2 == std::ssize(traffic_.posed) && traffic_.collected)
            return from(front - half_sweeps_ - 1,
                        [&](int y) { return traffic_.collected->row(y); });
        return {};
    }

    const LinearSystem& system_;
    Traffic traffic_;
    int half_sweeps_;
    bool needed_;
};

} // namespace whorl::cpu
