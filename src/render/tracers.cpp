#include "render/tracers.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace whorl::render {
namespace {

/// In steps of the solver. Past this, too little is known of the flow in between.
constexpr double longest_leap = 120;
constexpr double most_substeps = 4;

const Edge& edge_of(const Scene::Edges& edges, int axis, bool high) {
    if (axis == 0) return high ? edges.right : edges.left;
    return high ? edges.top : edges.bottom;
}

} // namespace

void Tracers::update(const Flow& flow, const Style& style) {
    const bool fresh = flow.serial != serial_ || flow.time != latest_time_;
    const bool leapt = flow.time < latest_time_ || flow.box != box_ ||
                       flow.time > latest_time_ + longest_leap * flow.step;
    if (flow.time != latest_time_) {
        std::swap(earlier_, latest_);
        earlier_time_ = std::exchange(latest_time_, flow.time);
    }
    serial_ = flow.serial;
    box_ = flow.box;
    edges_ = flow.edges;
    periodic_ = flow.periodic;
    if (fresh || leapt) latest_.load(flow);
    if (fresh || leapt) find_inflows(flow);
    clearance_.update(flow);

    const double now = flow.time + flow.lead;
    if (leapt) earlier_time_ = latest_time_;
    if (leapt || style.count != style_.count || style.trail_points != style_.trail_points ||
        style.low != style_.low || style.high != style_.high) {
        start(style);
        time_ = now;
    }
    style_ = style;
    if (now <= time_) return;

    const bool changing = earlier_time_ < latest_time_ && earlier_.cells() == latest_.cells();
    const int substeps =
        static_cast<int>(std::clamp(std::round((now - time_) / flow.step), 1.0, most_substeps));
    const double seconds = (now - time_) / substeps;
    for (int i = 0; i < substeps; ++i) {
        const double middle = time_ + (i + 0.5) * seconds;
        if (changing)
            between_.blend(
                earlier_, latest_,
                static_cast<float>((middle - earlier_time_) / (latest_time_ - earlier_time_)));
        grow_old(seconds);
        carry(changing ? between_ : latest_, static_cast<float>(seconds));
    }
    time_ = now;
}

void Tracers::start(const Style& style) {
    style_ = style;
    stride_ = (style.count + row_length - 1) / row_length * row_length;
    trails_.assign(stride_ * style.trail_points, {0, 0});
    newest_ = 0;
    random_.seed(); // So a paused picture keeps its pattern while it is zoomed.
    for (std::size_t i = 0; i < style.count; ++i) place(i, anywhere());
}

void Tracers::find_inflows(const Flow& flow) {
    inlets_.clear();
    for (const int axis : {0, 1}) {
        for (const bool high : {false, true}) {
            if (edge_of(flow.edges, axis, high).kind != EdgeKind::inflow) continue;
            glm::vec2 along(0);
            along[1 - axis] = 1.0F / static_cast<float>(latest_.cells()[1 - axis]);
            for (int i = 0; i < latest_.cells()[1 - axis]; ++i) {
                glm::vec2 from = along * static_cast<float>(i);
                from[axis] = high ? 1 : 0;
                const double inward = latest_.at(from + along / 2.0F)[axis] * (high ? -1.0 : 1.0);
                const double before = inlets_.empty() ? 0 : inlets_.back().flux_so_far;
                if (inward > 0) inlets_.push_back({from, along, before + inward * along[1 - axis]});
            }
        }
    }
}

// By the midpoint rule, since Euler's would empty each vortex. Specks are taken in batches, so
// that the processor can wait for the samples of many at once. Those in a row's padding drift too.
void Tracers::carry(const Current& current, float seconds) {
    constexpr std::size_t batch = 32;
    static_assert(row_length % (4 * batch) == 0);
    std::array<Quartet, batch> ways{};
    const Style style = style_;
    const glm::vec2 whole(seconds);
    for (std::size_t first = 0; first < style.count; first += 4 * batch) {
        glm::vec2* const specks = &trails_[first];
        for (std::size_t i = 0; i < batch; ++i) {
            const Quartet from = Quartet::load(specks + 4 * i);
            ways[i] = from + current.at(from) * (whole / 2.0F);
        }
        for (Quartet& way : ways) way = current.at(way) * whole;
        for (std::size_t i = 0; i < batch; ++i) {
            const Quartet from = Quartet::load(specks + 4 * i);
            const Quartet to = from + ways[i];
            const FourInts plain =
                to.is_within(style.low, style.high) & clearance_.are_surely_open(from, ways[i]);
            to.store(specks + 4 * i);
            if (all_of(plain)) continue;
            for (int k = 0; k < 4; ++k)
                if (plain[k] == 0) move_with_care(first + 4 * i + k, from[k], ways[i][k], seconds);
        }
    }
}

void Tracers::move_with_care(std::size_t speck, glm::vec2 from, glm::vec2 way, float seconds) {
    if (!clearance_.is_open(from, way)) return place(speck, anywhere());
    glm::vec2 to = from + way;
    bool left = false;
    for (const int axis : {0, 1}) {
        const EdgeKind kind = edge_of(edges_, axis, to[axis] > 0.5F).kind;
        left |= (to[axis] < 0 || to[axis] >= 1) && !periodic_[axis] &&
                (kind == EdgeKind::outflow || kind == EdgeKind::inflow);
    }
    if (left && !inlets_.empty()) {
        const double flux = chance() * inlets_.back().flux_so_far;
        const Inlet& inlet =
            *std::partition_point(inlets_.begin(), inlets_.end() - 1,
                                  [&](const Inlet& one) { return one.flux_so_far < flux; });
        // It came in at some time during the step; else they would enter in ranks.
        const glm::vec2 door = latest_.brought_in(inlet.from + chance() * inlet.along);
        const glm::vec2 entry = chance() * seconds * latest_.at(door);
        to = clearance_.is_open(door, entry) ? door + entry : door;
    }
    to = latest_.brought_in(to);
    if (to != glm::clamp(to, style_.low, style_.high) || (left && inlets_.empty()))
        place(speck, anywhere());
    else if (left)
        place(speck, to);
    else
        trails_[speck] = to;
}

// They die in turn, so none needs an age of its own.
void Tracers::grow_old(double seconds) {
    const auto count = static_cast<double>(style_.count);
    const double later = phase_ + std::min(seconds / style_.life, 1.0);
    const auto end = static_cast<std::size_t>(std::ceil(later * count));
    for (auto i = static_cast<std::size_t>(std::ceil(phase_ * count)); i < end; ++i)
        place(i % style_.count, anywhere());
    phase_ = glm::fract(later);

    const int ring = style_.trail_points - 1;
    if (ring > 0 && unrecorded_ + seconds / 2 >= style_.trail_seconds / ring) {
        newest_ = (newest_ + ring - 1) % ring;
        std::copy_n(trails_.data(), stride_, trails_.data() + (1 + newest_) * stride_);
        unrecorded_ = 0;
    }
    unrecorded_ += seconds;
}

void Tracers::place(std::size_t speck, glm::vec2 at) {
    for (std::size_t i = speck; i < trails_.size(); i += stride_) trails_[i] = at;
}

// In a box that is all but filled it may stay under a body, and is tried again at the next step.
glm::vec2 Tracers::anywhere() {
    glm::vec2 at{};
    for (int tries = 0; tries < 8; ++tries) {
        at = latest_.brought_in(glm::mix(style_.low, style_.high, glm::vec2{chance(), chance()}));
        if (clearance_.is_open(at)) break;
    }
    return at;
}

float Tracers::chance() {
    return static_cast<float>(random_() >> 7U) / (1U << 24U);
}

std::vector<glm::vec4> Tracers::streaks(double full_speed, double full_length) const {
    const glm::vec2 box = box_;
    const auto stretch = static_cast<float>(full_length) / (points_per_streak - 1);
    std::vector<glm::vec4> points;
    points.reserve(style_.count * points_per_streak);
    for (std::size_t i = 0; i < style_.count; ++i) {
        const auto number = static_cast<double>(i);
        const double age = glm::fract(phase_ - number / static_cast<double>(style_.count));
        const double brightness = 0.3 + 0.7 * glm::fract(number * 0.618034);
        const double opacity = brightness * std::min(5 * std::min(age, 1 - age), 1.0);
        glm::vec2 at = trails_[i];
        for (int point = 0; point < points_per_streak; ++point) {
            const glm::vec2 velocity = latest_.at(at);
            const float speed = glm::length(velocity * box);
            const float share = std::min(speed / static_cast<float>(full_speed), 1.0F);
            points.emplace_back(at, share, opacity);
            if (share < 1e-6F) continue;
            const float length = stretch * std::sqrt(share);
            const glm::vec2 ahead = latest_.at(at - length / 2 * velocity / speed);
            const glm::vec2 way = -length * ahead / std::max(glm::length(ahead * box), speed / 2);
            if (clearance_.is_open(latest_.brought_in(at), way)) at += way;
        }
    }
    return points;
}

} // namespace whorl::render
