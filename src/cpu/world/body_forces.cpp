#include "cpu/world/body_forces.h"

#include "core/edges.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace whorl::cpu {
namespace {

/// A few terms, with no allocation.
class Terms {
public:
    void add(const float* row, double weight) {
        if (weight != 0) terms_.at(count_++) = {row, static_cast<float>(weight)};
    }
    float combine_into(float* to, int columns) const {
        return combine_row(to, std::span(terms_).first(count_), 0, columns);
    }

private:
    std::array<Term, Eddies::count + 8> terms_;
    std::size_t count_ = 0;
};

/// The mean of the channels over each of the flow's cells in row `y`, times `weight`.
void gather_ink(const Ink& ink, int scale, int y, double weight, float* to) {
    Terms terms;
    for (const Field& channel : ink)
        for (int j = 0; j < scale; ++j)
            terms.add(channel.row(y * scale + j), weight / 3 / scale / scale);
    terms.combine_into(to, ink[0].columns());
    const float* from = to;
    for (int x = 0; x < ink[0].columns() / scale && scale > 1; ++x, from += scale)
        to[x] = std::accumulate(from, from + scale, 0.0F);
}

void slow_side(Velocity& velocity, int side, double dt) {
    const int axis = side / 2;
    const glm::ivec2 count(velocity[0].columns(), velocity[0].rows());
    const auto rate = static_cast<float>((side % 2 == 0 ? dt : -dt) / velocity[0].grid().h / 2);
    for (int i = 0; i < count[1 - axis]; ++i) {
        glm::ivec2 cell(i, i);
        cell[axis] = side % 2 * (count[axis] - 1);
        glm::ivec2 face = cell; // The innermost of the two, which the outer one follows.
        if (is_staggered(velocity) && side % 2 == 0) ++face[axis];
        float& across = velocity[axis].row(face.y)[face.x];
        const float keep = 1 / (1 + 2 * std::max(rate * across, 0.0F));
        across *= keep;
        velocity[1 - axis].row(cell.y)[cell.x] *= keep;
    }
}

} // namespace

double weigh_fluid(const State& state, const Scene& scene, Scratch& scratch) {
    const double gusts = 5 * scene.forces.turbulence;
    if (!scratch.load) return gusts;
    Field& load = *scratch.load;
    scratch.team.for_strips(state.ink[0].columns(), load.rows(), [&](Strip strip) {
        float* const ink = scratch.spare_row(strip, 0);
        for (int y = strip.begin; y < strip.end; ++y) {
            Terms terms;
            if (scene.ink.weight != 0)
                gather_ink(state.ink, scene.ink.scale, y, scene.ink.weight, ink), terms.add(ink, 1);
            if (state.temperature) terms.add(state.temperature->row(y), -scene.heat.expansion);
            scratch.totals[y][0] = terms.combine_into(load.row(y), load.columns());
            load.renew_ghosts(y);
        }
    });
    const Vec2 gravity = scene.forces.gravity;
    return gusts + scratch.largest(0, load.rows())[0] * (std::abs(gravity.x) + std::abs(gravity.y));
}

std::array<Term, 2> gradient_terms(const Field& pressure, bool staggered, int axis, int y,
                                   double weight) {
    const std::ptrdiff_t pitch = pitch_of(pressure, axis);
    const auto per_length = static_cast<float>(weight / pressure.grid().h / (staggered ? 1 : 2));
    return {{{pressure.row(y) + (staggered ? 0 : pitch), per_length},
             {pressure.row(y) - pitch, -per_length}}};
}

void add_acceleration(Velocity& to, float keep, double gain, const Field* pressure,
                      const Scene& scene, double time, Scratch& scratch) {
    const bool staggered = is_staggered(to);
    std::array<double, Eddies::count> swings{};
    for (int k = 0; k < Eddies::count && scratch.eddies; ++k)
        swings[k] = gain * scene.forces.turbulence * scratch.eddies->swing(k, time);
    scratch.team.for_rows(to[0].grid(), [&](int y) {
        for (const int axis : {0, 1}) {
            Terms terms;
            if (pressure)
                for (const Term term : gradient_terms(*pressure, staggered, axis, y, -1))
                    terms.add(term.row, term.weight);
            if (scratch.load) {
                const double pull = gain * scene.forces.gravity[axis] / (staggered ? 2 : 1);
                terms.add(scratch.load->row(y), pull);
                if (staggered)
                    terms.add(scratch.load->row(y) - pitch_of(*scratch.load, axis), pull);
            }
            for (int k = 0; k < Eddies::count && scratch.eddies; ++k)
                terms.add(scratch.eddies->along(k, axis),
                          swings[k] * scratch.eddies->height(k, axis, y));
            terms.add(to[axis].row(y), keep);
            terms.combine_into(to[axis].row(y), to[axis].columns());
        }
    });
}

void apply_drags(Velocity& velocity, const Scene& scene, double fade, double dt, const Team& team) {
    const Vec2 wind = scene.forces.wind;
    const double grip = wind == Vec2(0, 0) ? 0 : scene.forces.wind_rate;
    if (const double rate = grip + fade; rate > 0) {
        const auto keep = static_cast<float>(std::exp(-rate * dt));
        const glm::vec2 gain = wind * (grip / rate * (1.0 - keep));
        team.for_rows(velocity[0].grid(), [&](int y) {
            for (const int axis : {0, 1}) rescale_row(velocity[axis], keep, gain[axis], y);
        });
    }
}

void slow_backflow(Velocity& velocity, const Scene& scene, double dt) {
    if (!has_edge(scene, EdgeKind::outflow)) return;
    for (int side = 0; side < 4; ++side)
        if (sides_of(scene)[side]->kind == EdgeKind::outflow) slow_side(velocity, side, dt);
    for (Field& component : velocity) component.renew_ghosts();
}

} // namespace whorl::cpu
