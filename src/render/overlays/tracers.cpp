#include "render/overlays/tracers.h"

#include "scene/edges.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace whorl::render {
namespace {

/// After a jump in time of more solver steps than this, the particles restart.
constexpr double max_jump = 120;
constexpr double max_substeps = 4;

const Edge& edge_of(const Scene::Edges& edges, int axis, bool high) {
    if (axis == 0) return high ? edges.right : edges.left;
    return high ? edges.top : edges.bottom;
}

} // namespace

void Tracers::update(const Flow& flow, const Style& style) {
    const bool fresh = flow.serial != serial_ || flow.time != latest_time_;
    const bool jumped = flow.time < latest_time_ || flow.box != box_ ||
                        flow.time > latest_time_ + max_jump * flow.step;
    if (flow.time != latest_time_) {
        std::swap(earlier_, latest_);
        earlier_time_ = std::exchange(latest_time_, flow.time);
    }
    serial_ = flow.serial;
    box_ = flow.box;
    edges_ = flow.edges;
    if (fresh || jumped) latest_.load(flow);
    if (fresh || jumped) find_inflows(flow);
    obstacles_.update(flow);

    const double now = flow.time + flow.lead;
    if (jumped) earlier_time_ = latest_time_;
    if (jumped || style.count != style_.count || style.trail_points != style_.trail_points ||
        style.low != style_.low || style.high != style_.high) {
        start(style);
        time_ = now;
    }
    style_ = style;
    if (now <= time_) return;

    const bool changing = earlier_time_ < latest_time_ && earlier_.cells() == latest_.cells();
    const int substeps =
        static_cast<int>(std::clamp(std::round((now - time_) / flow.step), 1.0, max_substeps));
    const double seconds = (now - time_) / substeps;
    for (int i = 0; i < substeps; ++i) {
        const double middle = time_ + (i + 0.5) * seconds;
        if (changing)
            between_.blend(
                earlier_, latest_,
                static_cast<float>((middle - earlier_time_) / (latest_time_ - earlier_time_)));
        age(seconds);
        advect(changing ? between_ : latest_, static_cast<float>(seconds));
    }
    time_ = now;
}

void Tracers::start(const Style& style) {
    style_ = style;
    stride_ = (style.count + row_length - 1) / row_length * row_length;
    trails_.assign(stride_ * style.trail_points, {0, 0});
    newest_ = 0;
    random_.seed(); // So a paused picture keeps its pattern while it is zoomed.
    for (std::size_t i = 0; i < style.count; ++i) respawn(i, random_position());
}

void Tracers::find_inflows(const Flow& flow) {
    inlets_.clear();
    for (const int axis : {0, 1}) {
        for (const bool high : {false, true}) {
            if (const EdgeKind kind = edge_of(flow.edges, axis, high).kind;
                kind != EdgeKind::inflow && kind != EdgeKind::far_field)
                continue;
            glm::vec2 along(0);
            along[1 - axis] = 1.0F / static_cast<float>(latest_.cells()[1 - axis]);
            for (int i = 0; i < latest_.cells()[1 - axis]; ++i) {
                glm::vec2 from = along * static_cast<float>(i);
                from[axis] = high ? 1 : 0;
                const double inward = latest_.at(from + along / 2.0F)[axis] * (high ? -1.0 : 1.0);
                const double before = inlets_.empty() ? 0 : inlets_.back().cumulative_flux;
                if (inward > 0) inlets_.push_back({from, along, before + inward * along[1 - axis]});
            }
        }
    }
}

// Uses the midpoint rule, since forward Euler would spiral out of each vortex. Particles go in
// batches, so that their cache misses overlap. Those in a row's padding are advected too.
void Tracers::advect(const VelocitySampler& velocity, float seconds) {
    constexpr std::size_t batch = 32;
    static_assert(row_length % (4 * batch) == 0);
    std::array<Points4, batch> steps{};
    const Style style = style_;
    const glm::vec2 dt(seconds);
    for (std::size_t first = 0; first < style.count; first += 4 * batch) {
        glm::vec2* const particles = &trails_[first];
        for (std::size_t i = 0; i < batch; ++i) {
            const Points4 from = Points4::load(particles + 4 * i);
            steps[i] = from + velocity.at(from) * (dt / 2.0F);
        }
        for (Points4& step : steps) step = velocity.at(step) * dt;
        for (std::size_t i = 0; i < batch; ++i) {
            const Points4 from = Points4::load(particles + 4 * i);
            const Points4 to = from + steps[i];
            const Int4 is_simple =
                to.is_within(style.low, style.high) & obstacles_.are_clearly_free(from, steps[i]);
            to.store(particles + 4 * i);
            if (all_of(is_simple)) continue;
            for (int k = 0; k < 4; ++k)
                if (is_simple[k] == 0)
                    advect_checked(first + 4 * i + k, from[k], steps[i][k], seconds);
        }
    }
}

void Tracers::advect_checked(std::size_t index, glm::vec2 from, glm::vec2 step, float seconds) {
    if (!obstacles_.is_free(from, step)) return respawn(index, random_position());
    glm::vec2 to = from + step;
    bool has_exited = false;
    for (const int axis : {0, 1})
        has_exited |=
            (to[axis] < 0 || to[axis] >= 1) && is_open(edge_of(edges_, axis, to[axis] > 0.5F));
    if (has_exited && !inlets_.empty()) {
        const double flux = random_fraction() * inlets_.back().cumulative_flux;
        const Inlet& inlet =
            *std::partition_point(inlets_.begin(), inlets_.end() - 1,
                                  [&](const Inlet& one) { return one.cumulative_flux < flux; });
        // It entered at a random time during the step; otherwise they would arrive in rows.
        const glm::vec2 entry_point =
            latest_.into_box(inlet.from + random_fraction() * inlet.along);
        const glm::vec2 entry_step = random_fraction() * seconds * latest_.at(entry_point);
        to = obstacles_.is_free(entry_point, entry_step) ? entry_point + entry_step : entry_point;
    }
    to = latest_.into_box(to);
    if (to != glm::clamp(to, style_.low, style_.high) || (has_exited && inlets_.empty()))
        respawn(index, random_position());
    else if (has_exited)
        respawn(index, to);
    else
        trails_[index] = to;
}

// The particles expire in the order of their indices, so none needs to store its age.
void Tracers::age(double seconds) {
    const auto count = static_cast<double>(style_.count);
    const double later = phase_ + std::min(seconds / style_.life, 1.0);
    const auto end = static_cast<std::size_t>(std::ceil(later * count));
    for (auto i = static_cast<std::size_t>(std::ceil(phase_ * count)); i < end; ++i)
        respawn(i % style_.count, random_position());
    phase_ = glm::fract(later);

    const int ring = style_.trail_points - 1;
    if (ring > 0 && unrecorded_ + seconds / 2 >= style_.trail_seconds / ring) {
        newest_ = (newest_ + ring - 1) % ring;
        std::copy_n(trails_.data(), stride_, trails_.data() + (1 + newest_) * stride_);
        unrecorded_ = 0;
    }
    unrecorded_ += seconds;
}

void Tracers::respawn(std::size_t index, glm::vec2 at) {
    for (std::size_t i = index; i < trails_.size(); i += stride_) trails_[i] = at;
}

// In a box that is nearly all solid the result may be in a body. The next step then tries again.
glm::vec2 Tracers::random_position() {
    glm::vec2 at{};
    for (int tries = 0; tries < 8; ++tries) {
        at = latest_.into_box(
            glm::mix(style_.low, style_.high, glm::vec2{random_fraction(), random_fraction()}));
        if (obstacles_.is_free(at)) break;
    }
    return at;
}

std::vector<glm::vec4> Tracers::streaks(double full_speed, double full_length) const {
    const glm::vec2 box = box_;
    const auto stretch = static_cast<float>(full_length) / (points_per_streak - 1);
    std::vector<glm::vec4> points;
    points.reserve(style_.count * points_per_streak);
    for (std::size_t i = 0; i < style_.count; ++i) {
        const auto number = static_cast<double>(i);
        const double lived = glm::fract(phase_ - number / static_cast<double>(style_.count));
        const double brightness = 0.3 + 0.7 * glm::fract(number * 0.618034);
        const double opacity = brightness * std::min(5 * std::min(lived, 1 - lived), 1.0);
        glm::vec2 at = trails_[i];
        for (int point = 0; point < points_per_streak; ++point) {
            const glm::vec2 velocity = latest_.at(at);
            const float speed = glm::length(velocity * box);
            const float fraction = std::min(speed / static_cast<float>(full_speed), 1.0F);
            points.emplace_back(at, fraction, opacity);
            if (fraction < 1e-6F) continue;
            const float length = stretch * std::sqrt(fraction);
            const glm::vec2 ahead = latest_.at(at - length / 2 * velocity / speed);
            const glm::vec2 step = -length * ahead / std::max(glm::length(ahead * box), speed / 2);
            if (obstacles_.is_free(latest_.into_box(at), step)) at += step;
        }
    }
    return points;
}

} // namespace whorl::render
