#include "method/bodies/coupling.h"

#include "method/poisson/poisson.h"
#include "scene/edges.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>
#include <utility>

namespace whorl {
namespace {

/// The part of the momentum held back that each step returns. With all of it, a body with no mass
/// would oscillate undamped.
constexpr double returned_fraction = 0.3;

/// A body is at least as hard to turn as a layer of fluid that is so many cells thick. A lighter
/// one would be spun by the errors of the cut cells, wherever the grid has no boundary layer to
/// hold it.
constexpr double turning_layer = 0.25;

Generalised total_impulse(const Body& body) {
    return {Vec2(body.impulse), body.angular_impulse};
}

/// Beyond an open edge there is no grid to give a body its added mass, and a light one would be
/// shot off by the last of the fluid's force. It gets that of its bounding box as it leaves.
Generalised inertia_outside(const Solids& solids, std::size_t body, const Pose& pose,
                            const Scene& scene) {
    if (std::ranges::none_of(all_edges(scene), [](const Edge* edge) { return is_open(*edge); }))
        return Generalised(0);
    const Grid& grid = solids.geometry.grid();
    const auto [low, high] = solids.shape(body).bounds(pose);
    const Vec2 size = high - low + 2 * solids.margin(body);
    double outside = 0;
    for (int side = 0; side < 4; ++side) {
        const int axis = side / 2;
        const double past = side % 2 == 0 ? -low[axis] : high[axis] - grid.size()[axis];
        if (is_open(*all_edges(scene)[side])) outside = std::max(outside, past / size[axis]);
    }
    return std::min(4 * outside, 1.0) * size.x * size.y *
           Generalised(1, 1, squared_length(size) / 12);
}

/// The area that its margin m adds to a thin body of perimeter P, which by Steiner's formula is
/// P m + π m². A wall may have been cut, so its length is found from the `area` that it has left.
double added_area(const Solids& solids, std::size_t body, const Obstacle& obstacle, double area) {
    const double margin = solids.margin(body);
    if (margin == 0) return 0;
    const SignedDistance& shape = solids.shape(body);
    const double ends = std::numbers::pi * margin * (margin + shape.radius());
    if (obstacle.shape == Shape::wall) {
        const double width = std::max(shape.thickness(), min_mass_width * solids.geometry.grid().h);
        return area * ((shape.thickness() + 2 * margin) / width - 1) + ends;
    }
    double perimeter = std::numbers::pi * shape.radius();
    shape.for_segments([&](Vec2 from, Vec2 to) { perimeter += glm::length(to - from); });
    return perimeter * margin + ends;
}

} // namespace

void BodyCoupling::assemble(std::span<const Body> bodies, const Scene& scene, const Solids& solids,
                            double dt, double force_scale, const Field* wet) {
    h_ = solids.geometry.grid().h, dt_ = dt, force_scale_ = force_scale;
    entries_.clear(), located_ = false;
    for (const SurfacePiece& piece : solids.surface.pieces)
        if (scene.obstacles[piece.body].density && (!wet || (*wet)[piece.cell] > 0))
            entries_.push_back(
                {piece.cell, piece.body, {piece.area.x, piece.area.y, piece.moment}});
    terms_.assign(bodies.size(), {});
    centres_of_mass_.assign(bodies.size(), Vec2(0));
    free_.clear();
    for (std::size_t k = 0; k < bodies.size(); ++k) {
        if (!scene.obstacles[k].density) continue;
        const Pose rotation{{0, 0}, bodies[k].motion.pose.angle};
        centres_of_mass_[k] = rotation.to_world(rigid.mass_properties(k).centroid);
        free_.push_back({k, Generalised(0)});
    }
    add_covered_inertia(solids);
    for (auto& [k, virtual_inertia] : free_) {
        const MassProperties& shape = rigid.mass_properties(k);
        const Generalised unit(shape.area, shape.area, shape.inertia);
        const Generalised own = *scene.obstacles[k].density * unit;
        FluidTerms& terms = terms_[k];

        // The pressure acts on the fluid that the body covers on the grid, which is not quite its
        // area. The difference belongs to the body, so that a neutral body moves with the fluid.
        terms.inertia = glm::max(terms.inertia - unit, -own / 2.0);
        if (solids.is_round(k)) terms.inertia.z = 0;
        terms.inertia.z = std::max(terms.inertia.z, layer_inertias_[k] - own.z);
        terms.inertia += inertia_outside(solids, k, bodies[k].motion.pose, scene);
        // A liquid may leave a body dry, and its pressure includes the buoyancy. What has been
        // added to a thin body has the liquid's density, so that it sinks or floats as it should.
        if (wet) {
            const double added = added_area(solids, k, scene.obstacles[k], shape.area) / shape.area;
            terms = {.inertia = added * unit, .ambient_density = -added};
        }
        if (dt == 0) continue;
        const Exchange& exchange = bodies[k].exchange;
        virtual_inertia = glm::max(exchange.stiffness - (own + terms.inertia), 0.0);
        terms.inertia += virtual_inertia;
        terms.impulse = force_scale * (total_impulse(bodies[k]) - exchange.applied) +
                        returned_fraction * exchange.owed;
    }
    rigid.set_edges(scene.edges);
    rigid.assemble(bodies, terms_, scene.forces.gravity, force_scale * dt);
}

void BodyCoupling::owe_starting_momentum(std::span<Body> bodies, const Scene& scene,
                                         const Solids& solids, const Velocity& velocity) {
    assemble(bodies, scene, solids, 0, 1);
    for (const int axis : {0, 1}) {
        std::vector<Vec2> sums(bodies.size(), Vec2(0)); // Of the fluid's speed, and of the weights.
        for (const Row row : rows_of(velocity[axis].grid()))
            for (const CutSample& sample : solids.velocity[axis].samples.row(row))
                sums[sample.body] += Vec2(velocity[axis].row(row)[sample.x], 1);
        for (const FreeBody& body : free_) {
            const std::size_t k = body.index;
            if (sums[k].y == 0) continue;
            const double slip = sums[k].x / sums[k].y - bodies[k].motion.velocity[axis];
            bodies[k].exchange.owed[axis] = terms_[k].inertia[axis] * slip;
        }
    }
}

void BodyCoupling::add_covered_inertia(const Solids& solids) {
    const Grid& grid = solids.geometry.grid();
    layer_inertias_.assign(terms_.size(), 0);
    for (const int axis : {0, 1}) {
        for (const CutSample& sample : solids.velocity[axis].samples.all()) {
            const double lever = sample.lever - lever_of(centres_of_mass_[sample.body], axis);
            if (sample.open_fraction < 1)
                layer_inertias_[sample.body] += grid.integral(turning_layer * lever * lever);
        }
        for (const Row row : rows_of(grid)) {
            for (const CutFace& face : solids.faces[axis].row(row)) {
                if (face.x == grid.columns) continue;
                const double mass = grid.integral(1 - face.aperture);
                const double lever = face.lever - lever_of(centres_of_mass_[face.body], axis);
                terms_[face.body].inertia[axis] += mass;
                terms_[face.body].inertia.z += mass * lever * lever;
            }
        }
    }
}

// The impulse of a pressure is p dt h, which is x h².
template <class ValueAt>
double BodyCoupling::respond_to(const ValueAt& x) {
    impulses_.assign(terms_.size(), Generalised(0));
    for (const Entry& entry : entries_)
        impulses_[entry.body] += x(entry) * Generalised(entry.coefficients);
    for (Generalised& impulse : impulses_) impulse *= h_ * h_;
    changes_ = impulses_;
    rigid.respond(changes_);
    double work = 0;
    for (const FreeBody& body : free_)
        work += glm::dot(impulses_[body.index], changes_[body.index]);
    return work;
}

void BodyCoupling::locate_entries(const RedBlackField& field) {
    if (std::exchange(located_, true)) return;
    for (Entry& entry : entries_)
        entry.offset =
            field.half(row_of(entry.cell), 0) + field.offset_of(entry.cell.x) - field.half(0, 0);
}

void BodyCoupling::multiply_entries() {
    for (Entry& entry : entries_)
        entry.product =
            static_cast<float>(glm::dot(Generalised(entry.coefficients), changes_[entry.body]));
}

void BodyCoupling::add_last_product(float factor, RedBlackField& to) const {
    float* const cells = to.half(0, 0);
    const float scale = factor * Poisson::open_weight;
    for (const Entry& entry : entries_) cells[entry.offset] += scale * entry.product;
}

void BodyCoupling::add_free_motion(RedBlackField& b) {
    const std::span<const Generalised> changes = rigid.change_without_pressure();
    changes_.assign(changes.begin(), changes.end());
    locate_entries(b), multiply_entries();
    add_last_product(-1, b);
}

void BodyCoupling::subtract_product(const Field& pressure, float x_per_pressure, RedBlackField& b) {
    respond_to([&](const Entry& entry) { return double{x_per_pressure * pressure[entry.cell]}; });
    locate_entries(b), multiply_entries();
    add_last_product(-1, b);
}

double BodyCoupling::add_product(const RedBlackField& x, RedBlackField& to) {
    locate_entries(x);
    const float* const cells = x.half(0, 0);
    const double work = respond_to([&](const Entry& entry) { return double{cells[entry.offset]}; });
    multiply_entries();
    add_last_product(1, to);
    return Poisson::open_weight * work / (h_ * h_);
}

void BodyCoupling::accelerate(std::span<Body> bodies, const Field& pressure, double seconds) {
    respond_to([&](const Entry& entry) { return pressure[entry.cell] * seconds / h_; });
    for (const auto& [k, virtual_inertia] : free_) {
        Body& body = bodies[k];
        Exchange& exchange = body.exchange;
        const Generalised change = changes_[k] + rigid.change_without_pressure()[k];
        body.motion.velocity += Vec3(Vec2(change), 0);
        body.motion.spin += change.z;
        if (dt_ == 0) {
            exchange.applied += impulses_[k];
            continue;
        }
        const MassProperties& shape = rigid.mass_properties(k);
        const Vec2 arm = centres_of_mass_[k];
        // This is the momentum that the virtual inertia has taken, about the body's centre.
        Generalised held = virtual_inertia * (change + change.z * Generalised(-arm.y, arm.x, 0));
        held.z += arm.x * held.y - arm.y * held.x;
        // The added mass is taken to be the body's area, but never more than explains the force. In
        // a gap it is far less, and an impact would otherwise look like a pull off the wall.
        const Generalised impulse = total_impulse(body) - exchange.applied;
        const Generalised reaction =
            change * Generalised(shape.area, shape.area, shape.inertia) / force_scale_;
        body.load =
            glm::clamp(impulse + reaction, glm::min(impulse, 0.0), glm::max(impulse, 0.0)) / dt_;
        exchange = {total_impulse(body), Generalised(0),
                    (1 - returned_fraction) * exchange.owed + held};
    }
}

} // namespace whorl
