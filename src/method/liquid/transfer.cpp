#include "method/liquid/transfer.h"

#include "base/compiler_hints.h"
#include "grid/allocation_meter.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace whorl::liquid {
namespace {

/// The nodes before a position and the fractions beyond them: x and y for u, then x and y for v.
/// The indices count from the ghost cells. A cell's centre has the x of v and the y of u.
struct Stencils {
    explicit Stencils(glm::vec2 at) {
        const Float4 shifted = Float4{at.x, at.y, at.x, at.y} + Float4{1, 0.5F, 0.5F, 1};
        nodes = convert_lanes<Int4>(shifted);
        const Float4 fractions = shifted - convert_lanes<Float4>(nodes);
        x = Float4{fractions[0], fractions[0], fractions[2], fractions[2]};
        y = Float4{fractions[1], fractions[1], fractions[3], fractions[3]};
    }

    Int4 nodes{};
    Float4 x{}; ///< These two are for u, u, v and v.
    Float4 y{};
};

Float4 two_nodes(const Transfer::Node* first) {
    Float4 values;
    std::memcpy(static_cast<void*>(&values), first, sizeof values);
    return values;
}

Float4 low_halves(Float4 a, Float4 b) {
    return Float4{a[0], a[1], b[0], b[1]};
}

Float4 high_halves(Float4 a, Float4 b) {
    return Float4{a[2], a[3], b[2], b[3]};
}

Float4 even_lanes(Float4 a) {
    return Float4{a[0], a[0], a[2], a[2]};
}

/// Whether no solid can be within `travel` of a position in the box.
bool is_clear_of_solids(const CutCellGeometry& geometry, glm::vec2 at, float travel) {
    constexpr float corner_reach = 0.9F; // To the nearest corner, and a particle's radius.
    return geometry.signed_distance({glm::ivec2(at + 0.5F), 0}) > travel + corner_reach;
}

} // namespace

Transfer::Transfer(const Grid& grid) : counts_(grid.counts()), width_(grid.columns + 3) {
    // A position that rounds up to the last edge reads and adds zero weights a node beyond it.
    const auto count = static_cast<std::size_t>(width_) * (grid.rows + 3);
    for (const int axis : {0, 1}) nodes_.at(axis).resize(count), momenta_.at(axis).resize(count);
    volumes_.resize(count);
    AllocationMeter::record(count * (2 * sizeof(Node) + 3 * sizeof(Float4)));
}

WHORL_ALWAYS_INLINE inline void Transfer::scatter(const Sample& sample) {
    const auto& [velocity, along_x, along_y, at, volume, affine_share] = sample;
    const Stencils to(at);
    const Float4 offset_y = Float4{0, 1, 0, 1} - to.y;
    const Float4 left = velocity - along_x * to.x + along_y * offset_y;
    const Float4 rows = (Float4{1, 0, 1, 0} + Float4{-1, 1, -1, 1} * to.y) * volume;
    const Float4 right_weights = rows * to.x;
    const Float4 left_weights = rows - right_weights;
    const Float4 left_momenta = left_weights * left;
    const Float4 right_momenta = right_weights * (left + along_x);
    Float4* const u = momenta_[0].data() + (to.nodes[1] * width_ + to.nodes[0]);
    Float4* const v = momenta_[1].data() + (to.nodes[3] * width_ + to.nodes[2]);
    u[0] += low_halves(left_weights, left_momenta);
    u[1] += low_halves(right_weights, right_momenta);
    v[0] += high_halves(left_weights, left_momenta);
    v[1] += high_halves(right_weights, right_momenta);
    const Float4 right = rows * high_halves(to.x, to.x);
    volumes_[to.nodes[1] * width_ + to.nodes[2]] += low_halves(rows - right, right);
}

// The result is at the place that the particle is bound for.
WHORL_ALWAYS_INLINE inline Transfer::Sample Transfer::gather(glm::vec2 at, float volume,
                                                             const MoveSettings& motion) const {
    const Stencils from(at);
    const Node* const u = nodes_[0].data() + (from.nodes[1] * width_ + from.nodes[0]);
    const Node* const v = nodes_[1].data() + (from.nodes[3] * width_ + from.nodes[2]);
    // The lanes are the speed and the shift along x, and then those along y.
    const auto interpolate_row = [u, v, x = from.x](std::ptrdiff_t row) {
        const Float4 of_u = two_nodes(u + row);
        const Float4 of_v = two_nodes(v + row);
        const Float4 slope = high_halves(of_u, of_v) - low_halves(of_u, of_v);
        return std::array{low_halves(of_u, of_v) + x * slope, slope};
    };
    const auto [below, slope_below] = interpolate_row(0);
    const auto [above, slope_above] = interpolate_row(width_);
    const Float4 value = below + from.y * (above - below);
    const float share = motion.affine_shares.row(from.nodes[3] - 1)[from.nodes[0] - 1];
    const Float4 step = value * Float4{motion.cells_per_speed, 1, motion.cells_per_speed, 1};
    return {even_lanes(value),
            even_lanes(slope_below + from.y * (slope_above - slope_below)) * share,
            even_lanes(above - below) * share,
            at + glm::vec2(step[0] + step[1], step[2] + step[3]),
            volume,
            share};
}

// One particle's work is a long chain of dependent instructions. In short loops over a batch, the
// processor can overlap several of them.
void Transfer::move(Particles& particles, const MoveSettings& motion) {
    constexpr std::size_t batch = 64;
    std::array<Sample, batch> samples{};
    float* const xs = particles[Particles::x].data();
    float* const ys = particles[Particles::y].data();
    const float* const volumes = particles[Particles::volume].data();
    const glm::vec2 last = glm::vec2(counts_) - edge_margin;
    for (std::size_t first = 0; first < particles.size(); first += batch) {
        const std::size_t count = std::min(batch, particles.size() - first);
        for (std::size_t i = 0, k = first; i < count; ++i, ++k)
            samples[i] = gather({xs[k], ys[k]}, volumes[k], motion);
        for (std::size_t i = 0, k = first; i < count; ++i, ++k) {
            Sample& sample = samples[i];
            const glm::vec2 to = sample.at;
            if (!(to.x > edge_margin && to.y > edge_margin && to.x < last.x && to.y < last.y) ||
                (motion.geometry &&
                 !is_clear_of_solids(*motion.geometry, to,
                                     std::abs(to.x - xs[k]) + std::abs(to.y - ys[k]) +
                                         motion.body_travel))) {
                const std::optional<Landing> end = motion.resolve(k, to);
                if (!end) continue;
                sample.at = end->at;
                // No pressure stops spray, so it has to lose the speed that a surface has denied
                // it.
                const glm::vec2 lost = end->push / motion.cells_per_speed;
                if (sample.affine_share < 1)
                    sample.velocity += Float4{lost.x, lost.x, lost.y, lost.y};
            }
            xs[k] = sample.at.x, ys[k] = sample.at.y;
            scatter(sample);
        }
    }
}

void Transfer::add(glm::vec2 at, float volume, glm::vec2 velocity) {
    const Float4 none{0, 0, 0, 0};
    scatter({Float4{velocity.x, velocity.x, velocity.y, velocity.y}, none, none, at, volume, 0});
}

float Transfer::volume_at(glm::ivec2 cell) const {
    const Float4* const own = volumes_.data() + ((cell.y + 1) * width_ + cell.x + 1);
    return (own[0][0] + own[-width_][1]) + (own[-1][2] + own[-width_ - 1][3]);
}

void Transfer::fold_periodic_sums(const Boundary& boundary) {
    for (std::vector<Float4>& sums : momenta_) {
        for (int y = 0; y <= counts_.y + 1 && boundary.x.periodic; ++y) {
            Float4* const row = sums.data() + y * width_;
            const Float4 before = row[0];
            row[1] += row[counts_.x + 1], row[counts_.x] += before;
        }
        for (int x = 0; x <= counts_.x + 1 && boundary.y.periodic; ++x) {
            Float4& first = sums[x];
            Float4& last = sums[counts_.y * width_ + x];
            const Float4 from_first = first * Float4{1, 0, 1, 0};
            first += last * Float4{0, 1, 0, 1}, last += from_first;
        }
    }
}

void Transfer::finish(Velocity& velocity, std::span<Field, 2> face_volumes, Field& volumes) {
    fold_periodic_sums(volumes.boundary());
    const int columns = counts_.x;
    for (int y = -1; y <= counts_.y; ++y) {
        const Float4* const own = volumes_.data() + (y + 1) * width_;
        // The last row of the sums stays zero, and stands for the one below the first.
        Float4* const below = volumes_.data() + (y < 0 ? counts_.y + 2 : y) * width_;
        float* const to = volumes.row(y) - 1;
        to[0] = own[0][0] + below[0][1];
        for (int x = 1; x < columns + 2; ++x)
            to[x] = (own[x][0] + below[x][1]) + (own[x - 1][2] + below[x - 1][3]);
        std::fill_n(below, width_, Float4{0, 0, 0, 0});
    }
    std::fill_n(volumes_.data() + (counts_.y + 1) * width_, width_, Float4{0, 0, 0, 0});
    for (const int axis : {0, 1}) {
        Float4* below = momenta_.at(axis).data();
        for (int y = 0; y < counts_.y; ++y, below += width_) {
            const Float4* const own = below + width_;
            float* const to = velocity[axis].row(y) - 1;
            float* const volume = face_volumes[axis].row(y) - 1;
            WHORL_VECTORISE
            for (int x = 1; x <= columns; ++x) {
                volume[x] = own[x][0] + below[x][1];
                to[x] = (own[x][2] + below[x][3]) / (volume[x] + 1e-20F);
            }
            std::fill_n(below, width_, Float4{0, 0, 0, 0});
        }
        std::fill_n(below, 3 * width_, Float4{0, 0, 0, 0});
    }
}

} // namespace whorl::liquid
