#include "cpu/advection/band_advection.h"

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace whorl::cpu {
namespace {

/// A step of a backtrace is shorter than the way from a body's clearance to its middle.
constexpr double longest_trace_step = 0.6;
/// Away from the surfaces, a step may be this many cells of the flow's grid.
constexpr double longest_free_step = 2;
constexpr int max_trace_steps = 512;
/// The kernels hold the velocity fixed, which is wrong if a body moves by more of the flow's cells.
constexpr double max_trusted_sweep = 1.5;

/// The two samples along one axis between which a position lies, and the weight of the second.
struct SamplePair {
    int low;
    float weight;

    SamplePair(double position, int last)
        : low(std::min(static_cast<int>(position + 1) - 1, last)),
          weight(static_cast<float>(position - low)) {}
};

/// A body other than the nearest, which a backtrace may meet.
struct NearbyBody {
    const BodyImage* image;
    double least; ///< The distance that the backtrace keeps from it.
};

double least_distance(const BodyImage& image, double distance) {
    return std::min(distance, std::max(image.clearance, 0.0));
}

template <int Axes, int Channels>
class BandTracer {
public:
    BandTracer(std::span<const Field> fields, const ScalarGeometry& geometry,
               const Transport& transport)
        : fields_(fields), geometry_(geometry), transport_(transport), grid_(fields[0].grid()),
          boundary_(fields[0].boundary()), counts_(grid_.counts()),
          to_flow_(grid_.h / transport.velocity[0].grid().h), is_open_(transport.has_open_side()) {
        for (int c = 0; c < Channels; ++c) origins_[c] = fields[c].row(0);
    }

    void advect(const SurfaceCells::Cell& cell, BandCell& result) const {
        const Vec3 start = Vec3(cell.at) + 0.5;
        result.at = cell.at;
        result.capacity = geometry_.after().capacity(cell.at);
        result.region = geometry_.after().region_at(cell.at);
        const BodyImage& body = geometry_.images()[cell.image];
        Vec3 point = backtrace(cell, start);
        // The kernel is sharper, unless the far side of the body is within its reach.
        result.trusts_kernel = body.sweep * to_flow_ < max_trusted_sweep &&
                               (cell.distance + body.thickness - body.sweep - 1) * to_flow_ > 2;
        if (interpolate(start, body.earlier(point, 1), result)) return;
        // In a concave corner, the cells that have a capacity are farther out.
        body.push_out(point, std::max(body.clearance, 0.0) + half_diagonal(grid_));
        if (!interpolate(start, body.earlier(point, 1), result))
            result.source_region = FluidRegions::solid;
    }

private:
    /// The position within the box, wrapped or clamped. It is zero for a NaN.
    [[nodiscard]] Vec3 inside(Vec3 at) const {
        for (int axis = 0; axis < Axes; ++axis) {
            const double count = counts_[axis];
            if (at[axis] >= 0 && at[axis] <= count) continue;
            if (boundary_[axis].periodic) at[axis] -= count * std::floor(at[axis] / count);
            at[axis] = std::fmin(std::fmax(at[axis], 0), count);
        }
        return at;
    }

    [[nodiscard]] float component_at(const Field& field, Vec3 at) const {
        at -= field.offset();
        const SamplePair x(at.x, field.columns() - 1);
        const SamplePair y(at.y, field.rows() - 1);
        const auto mix = [](float a, float b, float weight) { return a + weight * (b - a); };
        const auto in_layer = [&](int z) {
            const float* const below = field.row({y.low, z}) + x.low;
            const float* const above = below + field.stride();
            return mix(mix(below[0], below[1], x.weight), mix(above[0], above[1], x.weight),
                       y.weight);
        };
        if (Axes == 2) return in_layer(0);
        const SamplePair z(at.z, field.grid().layers - 1);
        return mix(in_layer(z.low), in_layer(z.low + 1), z.weight);
    }

    /// How far the fluid at a point moves relative to `body` in the whole interval, in cells.
    [[nodiscard]] Vec3 relative_path(const BodyImage& body, Vec3 at) const {
        const Vec3 in_flow = inside(at) * to_flow_;
        Vec3 velocity(0);
        for (int axis = 0; axis < Axes; ++axis)
            velocity[axis] = component_at(transport_.velocity[axis], in_flow);
        return velocity * (transport_.dt / grid_.h) - body.velocity_at(at) * transport_.dt;
    }

    /// Returns the end of the backtrace, as a point fixed to the nearest body at its new pose.
    [[nodiscard]] Vec3 backtrace(const SurfaceCells::Cell& cell, Vec3 at) const {
        const BodyImage& body = geometry_.images()[cell.image];
        const Vec3 path = relative_path(body, at);
        const double length = glm::length(path);
        if (!std::isfinite(length)) return at;
        std::array<NearbyBody, 8> nearby;
        std::size_t count = 0;
        double approach = 0;
        for (const int index : geometry_.images().nearby(cell.image)) {
            const BodyImage& other = geometry_.images()[index];
            if (index == cell.image || count == nearby.size() ||
                !other.is_near(at, 1.5 * length + body.sweep + other.sweep + other.clearance))
                continue;
            const double relative = glm::distance(other.later(body.earlier(at, 1), 1), at);
            const double distance = other.distance(at);
            if (distance - other.clearance > 1.5 * (length + relative)) continue;
            nearby[count++] = {&other, least_distance(other, distance)};
            approach = std::max(approach, relative);
        }
        if (count == 0 && length < std::min(cell.distance - body.clearance, longest_trace_step))
            return at - path;
        return trace_in_steps(cell, at, std::span(nearby).first(count), approach);
    }

    /// `approach` bounds how far the `nearby` bodies move relative to the nearest. With none of
    /// them, a step may be as long as the distance to the surface.
    [[nodiscard]] Vec3 trace_in_steps(const SurfaceCells::Cell& cell, Vec3 at,
                                      std::span<const NearbyBody> nearby, double approach) const {
        const BodyImage& body = geometry_.images()[cell.image];
        const double least = least_distance(body, cell.distance);
        double distance = cell.distance;
        double ago = 0;
        for (int step = 0; step < max_trace_steps && ago < 1; ++step) {
            const Vec3 path = relative_path(body, at);
            const double length = glm::length(path) + approach;
            if (!std::isfinite(length)) break;
            const double room = nearby.empty() ? distance - body.clearance : 0;
            const double stride =
                std::clamp(room, longest_trace_step, longest_free_step / to_flow_);
            const double until = length * (1 - ago) <= stride ? 1 : ago + stride / length;
            at -= (until - ago) * path;
            ago = until;
            for (const auto& [other, kept] : nearby)
                if (Vec3 seen = other->later(body.earlier(at, ago), ago);
                    other->push_out(seen, kept))
                    at = body.later(other->earlier(seen, ago), ago);
            distance = body.distance(at);
            if (distance < least) body.push_out(at, least);
        }
        return at;
    }

    /// The fraction of a cell that has come in through an open side, and the value that it brought.
    [[nodiscard]] std::pair<float, float> inflow(Vec3 start, Vec3 end) const {
        for (int side = 0; side < max_sides && is_open_; ++side) {
            if (!transport_.incoming[side]) continue;
            const int axis = side / 2;
            const double past = side % 2 == 0 ? 0.5 - end[axis] : end[axis] - (counts_[axis] - 0.5);
            if (past > 0 && end[axis] != start[axis])
                return {static_cast<float>(std::min(past, 1.0)), *transport_.incoming[side]};
        }
        return {0, 0};
    }

    /// Returns false if none of the cells around `end` had any fluid.
    [[nodiscard]] bool interpolate(Vec3 start, Vec3 end, BandCell& result) const {
        const Vec3 position = inside(end) - 0.5;
        std::array<std::array<int, 2>, 3> indices{};
        std::array<std::array<float, 2>, 3> weights{{{}, {}, {1, 0}}};
        for (int axis = 0; axis < Axes; ++axis) {
            const SamplePair pair(position[axis], counts_[axis] - 1);
            indices[axis] = {boundary_[axis].wrap_or_clamp(pair.low, counts_[axis]),
                             boundary_[axis].wrap_or_clamp(pair.low + 1, counts_[axis])};
            weights[axis] = {1 - pair.weight, pair.weight};
        }
        std::array<float, 3> sum{};
        constexpr float infinity = std::numeric_limits<float>::infinity();
        std::array min{infinity, infinity, infinity};
        std::array max{-infinity, -infinity, -infinity};
        float total = 0;
        float heaviest = 0;
        glm::ivec3 source(0);
        for (int corner = 0; corner < 1 << Axes; ++corner) {
            const glm::ivec3 k(corner & 1, corner >> 1 & 1, corner >> 2);
            const glm::ivec3 cell(indices[0][k.x], indices[1][k.y], indices[2][k.z]);
            const float weight = weights[0][k.x] * weights[1][k.y] * weights[2][k.z];
            if (!(weight > 1e-12F) || geometry_.before().capacity(cell) == 0) continue;
            total += weight;
            if (weight > heaviest) heaviest = weight, source = cell;
            const std::ptrdiff_t offset = fields_[0].row(row_of(cell)) + cell.x - origins_[0];
            for (int c = 0; c < Channels; ++c) {
                const float value = origins_[c][offset];
                sum[c] += weight * value;
                min[c] = std::min(min[c], value), max[c] = std::max(max[c], value);
            }
        }
        if (total == 0) return false;
        result.source_region = geometry_.before().region_at(source);
        const auto [entered, incoming] = inflow(start, end);
        const float retained = transport_.retained;
        for (int c = 0; c < Channels; ++c) {
            float value = sum[c] / total;
            if (entered > 0) {
                value += entered * (incoming - value);
                min[c] = std::min(min[c], incoming), max[c] = std::max(max[c], incoming);
            }
            result.value[c] = retained * std::min(std::max(value, min[c]), max[c]);
            result.min[c] = retained * min[c], result.max[c] = retained * max[c];
        }
        return true;
    }

    std::span<const Field> fields_;
    const ScalarGeometry& geometry_;
    const Transport& transport_;
    Grid grid_;
    Boundary boundary_;
    glm::ivec3 counts_;
    double to_flow_; ///< Converts a position to cells of the flow's grid.
    bool is_open_;
    std::array<const float*, Channels> origins_{}; ///< The first cell of each channel.
};

template <int Axes, int Channels>
void trace_band(std::span<BandCell> band, std::span<const Field> fields,
                const ScalarGeometry& geometry, const Transport& transport) {
    const BandTracer<Axes, Channels> tracer(fields, geometry, transport);
    for (BandCell& cell : band) tracer.advect(*geometry.surface().find(cell.at), cell);
}

} // namespace

void advect_band(std::vector<BandCell>& band, std::span<const Field> fields,
                 const ScalarGeometry& geometry, const Transport& transport, const Team& team) {
    const std::span<const SurfaceCells::Cell> cells = geometry.surface().all();
    band.clear();
    for (const SurfaceCells::Cell& cell : cells)
        if (cell.in_band && geometry.after().capacity(cell.at) > 0)
            band.emplace_back().at = cell.at;
    const auto trace = fields[0].grid().is_3d()
                           ? (fields.size() == 1 ? trace_band<3, 1> : trace_band<3, 3>)
                           : (fields.size() == 1 ? trace_band<2, 1> : trace_band<2, 3>);
    // A cell of the band takes as long as this many cells of a kernel.
    constexpr int cost = 16;
    team.for_strips(cost, static_cast<int>(band.size()), [&](Strip strip) {
        trace(std::span(band).subspan(strip.begin, strip.end - strip.begin), fields, geometry,
              transport);
    });
    std::erase_if(band,
                  [](const BandCell& cell) { return cell.source_region == FluidRegions::solid; });
}

} // namespace whorl::cpu
