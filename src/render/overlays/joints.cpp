#include "render/overlays/joints.h"

#include "live/bodies.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

constexpr glm::vec3 steel{0.9, 0.92, 0.96};
constexpr glm::vec3 hemp{0.9, 0.76, 0.5};

void add_image(std::vector<JointSegment>& segments, const Joint& joint, const Polyline& path,
               Vec2 shift, Vec2 box) {
    const auto add = [&](Vec2 from, Vec2 to, glm::vec3 color, float radius) {
        segments.push_back({(from + shift) / box, (to + shift) / box, color, radius});
    };
    const bool is_rope = joint.kind == JointKind::rope;
    for (std::size_t i = 1; i < path.size(); ++i)
        add(path[i - 1], path[i], is_rope ? hemp : steel, is_rope ? 1.1F : 0.8F);
    const bool is_hinge = joint.kind == JointKind::hinge;
    if (!is_hinge) add(path.front(), path.front(), steel, 2.2F);
    // A pin in the box is larger than one between two bodies, and has a dark centre.
    const bool is_in_box = joint.bodies.size() == 1;
    add(path.back(), path.back(), steel, is_in_box ? 4.5F : 2.2F);
    if (is_in_box) add(path.back(), path.back(), glm::vec3(0.1F), 1.8F);
}

} // namespace

Polyline joint_path(const Joint& joint, double point) {
    const Vec2 from = joint.from.value();
    const Vec2 span = joint.at.value() - from;
    const double distance = glm::length(span);
    const double length = joint.length.value();
    if (joint.kind == JointKind::hinge) return {from + span};
    Vec2 across = distance > 0 ? Vec2(span.y, -span.x) / distance : Vec2(0, -1);
    Polyline path{from};
    if (joint.kind == JointKind::spring) {
        const auto bends = static_cast<int>(std::clamp(length / (6 * point), 10.0, 40.0));
        path.push_back(from + 0.1 * span);
        for (int i = 0; i < bends; ++i)
            path.push_back(from + (0.1 + 0.8 * (i + 0.5) / bends) * span +
                           (i % 2 == 0 ? 5 : -5) * point * across);
        path.push_back(from + 0.9 * span);
    } else {
        // A parabola of this depth has the rope's length when it is taut or folded, and nearly so
        // between.
        const double slack = std::max(length * length - distance * distance, 0.0);
        const double depth = slack > 0 ? std::sqrt(slack * (4 - distance / length)) / 4 : 0;
        if (across.y > 0) across = -across;
        constexpr int pieces = 20;
        for (int i = 1; i < pieces; ++i) {
            const double along = 1.0 * i / pieces;
            path.push_back(from + along * span + 4 * along * (1 - along) * depth * across);
        }
    }
    path.push_back(from + span);
    return path;
}

std::vector<JointSegment> joint_segments(const Flow& flow, double point) {
    constexpr double max_images = 4;
    std::vector<JointSegment> segments;
    for (const Joint& given : flow.joints) {
        const Joint joint = live::posed_joint(given, flow.obstacles, Vec2(flow.periodic) * flow.box,
                                              [&](std::size_t body) { return flow.pose(body); });
        const Polyline path = joint_path(joint, point);
        const auto [low, high] = bounds_of(path);
        const Vec2 wraps(flow.periodic);
        const Vec2 first = wraps * glm::ceil((-6 * point - high) / flow.box);
        const Vec2 last = wraps * glm::floor((flow.box + 6 * point - low) / flow.box);
        const glm::ivec2 images = glm::min(last - first + 1.0, max_images);
        for (int y = 0; y < images.y; ++y)
            for (int x = 0; x < images.x; ++x)
                add_image(segments, joint, path, (first + Vec2(x, y)) * flow.box, flow.box);
    }
    return segments;
}

} // namespace whorl::render
