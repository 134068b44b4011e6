#include "cpu/world/probes.h"

#include <glm/common.hpp>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace whorl::cpu {
namespace {

// Places are in cells of the flow's grid.

/// Lagrange's, for the samples −1 to 2.
std::array<double, 4> cubic_weights(double t) {
    return {-t * (t - 1) * (t - 2) / 6, (t + 1) * (t - 1) * (t - 2) / 2, -(t + 1) * t * (t - 2) / 2,
            (t + 1) * t * (t - 1) / 6};
}

double cubic_sample(const Field& field, Vec2 at) {
    const Vec2 place = at - field.offset();
    const glm::ivec2 low = glm::floor(place);
    if (low.x < 1 || low.y < 1 || low.x + 2 >= field.columns() || low.y + 2 >= field.rows())
        return field.sample(at);
    const auto across = cubic_weights(place.x - low.x);
    const auto up = cubic_weights(place.y - low.y);
    double sum = 0;
    for (int j = 0; j < 4; ++j)
        for (int i = 0; i < 4; ++i)
            sum += across[i] * up[j] * field.row(low.y + j - 1)[low.x + i - 1];
    return sum;
}

/// Least squares, with the nearest and the most open cells counting most. Zero deep in a solid.
double fluid_sample(const Field& field, Vec2 at, const std::optional<Solids>& solids) {
    if (!solids) return field.sample(at);
    const Outline& outline = solids->outline;
    const glm::ivec2 low = glm::floor(at - 0.5);
    glm::dmat3 moments(0);
    glm::dvec3 sums(0);
    bool cut = false;
    for (int k = 0; k < 16; ++k) {
        const glm::ivec2 cell = low + glm::ivec2(k % 4 - 1, k / 4 - 1);
        const int x = field.boundary().x.inside(cell.x, field.columns());
        const int y = field.boundary().y.inside(cell.y, field.rows());
        const double open = outline.openness(x, y);
        const glm::dvec3 basis(1, Vec2(cell) + 0.5 - at);
        cut = cut || (open == 0 && std::abs(basis.y) < 1 && std::abs(basis.z) < 1);
        const double weight = open / std::pow(0.5 + basis.y * basis.y + basis.z * basis.z, 2);
        moments += weight * glm::outerProduct(basis, basis);
        sums += weight * field.row(y)[x] * basis;
    }
    if (!cut) return field.sample(at);
    if (moments[0][0] == 0) return 0;
    for (const int slope : {1, 2})
        moments[slope][slope] += 1e-3 * moments[0][0]; // The cells may lie in a line.
    return (glm::inverse(moments) * sums).x;
}

Vec2 place_in(const Field& field, Vec2 world) {
    const Vec2 cells(field.columns(), field.rows());
    const Vec2 at = world / field.grid().h;
    const Vec2 wraps(field.boundary().x.wraps, field.boundary().y.wraps);
    return glm::clamp(at - wraps * glm::floor(at / cells) * cells, Vec2(0, 0), cells);
}

Vec2 point_of(const Probe& probe, int k) {
    return probe.to ? glm::mix(probe.at, *probe.to, k / (probe.samples - 1.0)) : probe.at;
}

int points_in(const Probe& probe) {
    return probe.to ? probe.samples : 1;
}

Sample sample_at(Vec2 world, const State& state, const Scratch& scratch) {
    const Field& pressure = state.pressure;
    const Vec2 at = place_in(pressure, world);
    Sample sample{world, cubic_sample(state.velocity[0], at), cubic_sample(state.velocity[1], at),
                  fluid_sample(pressure, at, scratch.solids) - state.pressure_mean};
    if (state.has_jolt) sample.pressure += fluid_sample(*state.jolt, at, scratch.solids);
    if (state.temperature)
        sample.temperature = fluid_sample(*state.temperature, at, scratch.solids);
    for (const Field& channel : state.ink)
        sample.ink += channel.sample(at * (1.0 * channel.rows() / pressure.rows())) / 3;
    return sample;
}

} // namespace

std::vector<Sample> read_probe(const Probe& probe, const State& state, const Scratch& scratch) {
    std::vector<Sample> samples;
    samples.reserve(points_in(probe));
    for (int k = 0; k < points_in(probe); ++k)
        samples.push_back(sample_at(point_of(probe, k), state, scratch));
    return samples;
}

void list_probed_cells(const Probe& probe, const Field& field, std::vector<glm::ivec2>& cells) {
    const glm::ivec2 count(field.columns(), field.rows());
    for (int k = 0; k < points_in(probe); ++k) {
        const glm::ivec2 middle = place_in(field, point_of(probe, k));
        for (int i = 0; i < 25; ++i) {
            const glm::ivec2 cell = middle + glm::ivec2(i % 5 - 2, i / 5 - 2);
            cells.push_back(glm::clamp(cell, glm::ivec2(-1), count));
            const glm::ivec2 inside(field.boundary().x.inside(cell.x, count.x),
                                    field.boundary().y.inside(cell.y, count.y));
            if (inside != cells.back()) cells.push_back(inside);
        }
    }
}

} // namespace whorl::cpu
