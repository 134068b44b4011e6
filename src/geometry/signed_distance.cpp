#include "geometry/signed_distance.h"

#include "geometry/contour_distance.h"
#include "geometry/image.h"
#include "geometry/mesh.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl {
namespace {

constexpr std::size_t chunk_length = 8;

Vec2 rotated(Vec2 v, double angle) {
    if (angle == 0) return v;
    const double c = std::cos(angle);
    const double s = std::sin(angle);
    return {c * v.x - s * v.y, s * v.x + c * v.y};
}

Vec2 default_centre(const Obstacle& obstacle) {
    if (const Mesh* const mesh = mesh_of(obstacle)) return mesh->centre();
    const bool has_points = obstacle.shape == Shape::wall || obstacle.shape == Shape::polygon;
    if (!has_points || obstacle.points.empty()) return {0.5, 0.5};
    const auto [low, high] = bounds_of(obstacle.points);
    return (low + high) / 2.0;
}

/// An airfoil's angle is its angle of attack. Its nose points left, so nose up is clockwise.
double angle_sign(const Obstacle& obstacle) {
    return obstacle.shape == Shape::airfoil ? -1 : 1;
}

/// The four-digit sections of NACA Report 460, with the last coefficient set to close the tail.
std::vector<Vec2> airfoil_path(const std::string& digits) {
    const double camber = (digits[0] - '0') / 100.0;
    const double camber_position = std::max(digits[1] - '0', 1) / 10.0;
    const double thickness = ((digits[2] - '0') * 10 + digits[3] - '0') / 100.0;
    constexpr int steps = 48;
    std::vector<Vec2> path;
    for (int i = -steps; i < steps; ++i) {
        const double x = (1 - std::cos(std::numbers::pi * i / steps)) / 2;
        const double half =
            5 * thickness *
            (0.2969 * std::sqrt(x) + x * (-0.1260 + x * (-0.3516 + x * (0.2843 - x * 0.1036))));
        const double run = x < camber_position ? camber_position : 1 - camber_position;
        const double off = (x - camber_position) / run;
        const Vec2 normal = glm::normalize(Vec2(2 * camber * off / run, 1));
        const Vec2 middle(x - 0.5, camber * (1 - off * off));
        path.push_back(middle + normal * (i < 0 ? half : -half));
    }
    return path;
}

/// A polygon with the area of the ellipse.
std::vector<Vec2> ellipse_path(Vec2 half) {
    constexpr int corners = 96;
    constexpr double step = 2 * std::numbers::pi / corners;
    const double scale = std::sqrt(step / std::sin(step));
    std::vector<Vec2> path(corners);
    for (int i = 0; i < corners; ++i) path[i] = half * rotated({scale, 0}, i * step);
    return path;
}

} // namespace

Vec2 Pose::to_world(Vec2 local) const {
    return at + rotated(local, angle);
}

Vec2 Pose::to_local(Vec2 world) const {
    return rotated(world - at, -angle);
}

Pose pose_of(const Obstacle& obstacle) {
    const double z = mesh_of(obstacle) ? mesh_of(obstacle)->centre().z : 0.5;
    return {obstacle.at ? *obstacle.at : default_centre(obstacle),
            glm::radians(angle_sign(obstacle) * obstacle.angle), obstacle.z.at.value_or(z)};
}

double mesh_scale(const Obstacle& obstacle) {
    if (!obstacle.z.size) return 1;
    const Vec3 ratios = Vec3(obstacle.size, *obstacle.z.size) / mesh_of(obstacle)->size();
    return std::min({ratios.x, ratios.y, ratios.z});
}

Obstacle moved(Obstacle obstacle, Vec2 by, double degrees) {
    obstacle.at = pose_of(obstacle).at + by;
    obstacle.angle += angle_sign(obstacle) * degrees;
    return obstacle;
}

SignedDistance::SignedDistance(const Obstacle& obstacle)
    : cuts_(obstacle.cuts),
      filled_(obstacle.shape != Shape::circle && obstacle.shape != Shape::sphere &&
              obstacle.shape != Shape::wall) {
    const Vec2 half = obstacle.size / 2.0;
    const Vec2 centre = default_centre(obstacle);
    switch (obstacle.shape) {
    case Shape::sphere: half_depth_ = obstacle.radius; [[fallthrough]];
    case Shape::circle: path_ = {Vec2(0, 0)}, radius_ = obstacle.radius; break;
    case Shape::picture:
    case Shape::text: {
        const Image& image = *artwork_of(obstacle)->image;
        contours_ = contours_of(image);
        unit_ = pixel_side(image, obstacle.size);
        path_.assign(contours_->hull().begin(), contours_->hull().end());
        for (Vec2& point : path_) point *= unit_;
        break;
    }
    case Shape::box:
        path_ = {-half, {half.x, -half.y}, half, {-half.x, half.y}};
        half_depth_ = obstacle.z.size.value_or(obstacle.size.y) / 2;
        break;
    case Shape::ellipse: path_ = ellipse_path(half); break;
    case Shape::airfoil:
        path_ = obstacle.file.image ? obstacle.file.image->section : airfoil_path(obstacle.naca);
        for (Vec2& point : path_) point *= obstacle.chord;
        break;
    case Shape::mesh:
        mesh_ = obstacle.file.image->mesh, unit_ = mesh_scale(obstacle);
        for (const Vec2 point : mesh_->hull()) path_.push_back(unit_ * point);
        half_depth_ = unit_ * mesh_->size().z / 2;
        break;
    case Shape::wall: radius_ = obstacle.thickness / 2; [[fallthrough]];
    case Shape::polygon:
        for (const Vec2 point : obstacle.points) path_.push_back(point - centre);
    }
    if (filled_ || path_.size() == 1) path_.push_back(path_.front());
    round_ = path_.size() == 2 && path_[0] == path_[1] && cuts_.empty();
    for (std::size_t i = 0; !contours_ && i + 1 < path_.size(); i += chunk_length)
        chunks_.push_back(
            bounds_of(path().subspan(i, std::min(chunk_length + 1, path_.size() - i))));
}

double SignedDistance::distance(Vec2 local) const {
    if (round_) return std::sqrt(squared_length(local - path_[0])) - radius_;
    double distance =
        contours_ ? unit_ * contours_->distance(local / unit_) : distance_to_path(local) - radius_;
    for (const Cut& cut : cuts_)
        distance =
            std::max(distance, cut.radius - std::sqrt(squared_distance(local, cut.from, cut.to)));
    return distance;
}

double SignedDistance::distance_3d(Vec3 local) const {
    if (!filled_) return glm::length(local) - radius_;
    if (mesh_) return unit_ * mesh_->distance(local / unit_);
    const Vec2 outside(distance(Vec2(local)), std::abs(local.z) - half_depth_);
    return glm::length(glm::max(outside, 0.0)) + std::min(std::max(outside.x, outside.y), 0.0);
}

double SignedDistance::distance_to_path(Vec2 local) const {
    double nearest = std::numeric_limits<double>::infinity();
    for (std::size_t i = 0; i < path_.size(); i += chunk_length)
        nearest = std::min(nearest, squared_length(local - path_[i]));
    bool enclosed = false;
    for (std::size_t k = 0; k < chunks_.size(); ++k) {
        const Bounds& chunk = chunks_[k];
        const bool is_near = squared_distance(local, chunk) < nearest;
        if (!is_near && !(filled_ && chunk.low.y <= local.y && local.y <= chunk.high.y)) continue;
        const std::size_t end = std::min((k + 1) * chunk_length, path_.size() - 1);
        for (std::size_t i = k * chunk_length; i < end; ++i) {
            if (is_near)
                nearest = std::min(nearest, squared_distance(local, path_[i], path_[i + 1]));
            if (filled_) enclosed ^= ray_crosses(local, path_[i], path_[i + 1]);
        }
    }
    return (enclosed ? -1 : 1) * std::sqrt(nearest);
}

double SignedDistance::thickness() const {
    if (contours_) return unit_ * contours_->thickness();
    if (mesh_) return unit_ * mesh_->thickness();
    return filled_ ? mean_width({&path_, 1}) : 2 * radius_;
}

void SignedDistance::for_segments(FunctionRef<void(Vec2, Vec2)> visit) const {
    const double unit = contours_ ? unit_ : 1;
    for (const Polyline& line : contours_ ? contours_->loops() : std::span(&path_, 1))
        for (std::size_t i = 1; i < line.size(); ++i) visit(unit * line[i - 1], unit * line[i]);
}

bool SignedDistance::operator==(const SignedDistance& other) const {
    const auto same_cut = [](const Cut& a, const Cut& b) {
        return a.from == b.from && a.to == b.to && a.radius == b.radius;
    };
    return radius_ == other.radius_ && half_depth_ == other.half_depth_ &&
           filled_ == other.filled_ && unit_ == other.unit_ && path_ == other.path_ &&
           mesh_ == other.mesh_ && std::ranges::equal(cuts_, other.cuts_, same_cut) &&
           (!contours_ || *contours_ == *other.contours_);
}

Bounds SignedDistance::bounds(const Pose& pose) const {
    const Vec2 across = rotated({1, 0}, pose.angle);
    const auto rotate = [&](Vec2 p) { return across * p.x + Vec2(-across.y, across.x) * p.y; };
    Bounds bounds{rotate(path_.front()), rotate(path_.front())};
    for (const Vec2 point : path_)
        bounds = {glm::min(bounds.low, rotate(point)), glm::max(bounds.high, rotate(point))};
    return {pose.at + bounds.low - radius_, pose.at + bounds.high + radius_};
}

} // namespace whorl
