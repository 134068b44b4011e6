#pragma once

#include "base/field_texture.h"
#include "geometry/signed_distance.h"
#include "live/snapshot.h"
#include "render/display_settings.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace whorl::render {

/// A body in 3D: a sphere, or a box or a mesh that is rotated about z.
struct Solid {
    Vec3 centre;
    Vec3 half_size;
    double angle = 0; ///< Radians.
    bool is_sphere = false;
    std::shared_ptr<const Mesh> mesh{}; ///< Its voxels fill the box.

    [[nodiscard]] double bounding_radius() const {
        return is_sphere ? half_size.x : glm::length(half_size);
    }
};

/// The 3D domain that a `Flow` is a slice of.
struct Volume {
    Vec3 box{1};
    std::array<FieldView, 3> ink{}; ///< May be empty.
    std::vector<Solid> solids{};
    /// The slice's bottom left corner, and the vectors along its bottom and left sides.
    Vec3 corner{0};
    Vec3 across{0};
    Vec3 along{0};
    // These are empty unless the flow's appearance needs them, or for the velocity, an export.
    FieldView dark_ink{};
    std::array<FieldView, 3> absorbance{};
    FieldView fuel{};
    FieldView temperature{};
    std::array<FieldView, 3> velocity{};
};

/// The renderer's input: the fields and the bodies of one frame of a 2D flow, or of a 3D slice.
struct Flow {
    /// Returns any field in `fields_of` the view, or among the extra ones of the `appearance`;
    /// others may be empty. Each view must stay valid while the others are requested.
    std::function<FieldView(Quantity)> field;
    std::uint64_t serial = 0; ///< Fields are uploaded again only when this changes.
    Vec2 box{1, 1};
    glm::bvec2 periodic{false, false};
    double time = 0; ///< Simulated seconds, by which streaks move.
    /// The seconds by which ink, streaks and bodies are extrapolated past the last step, so that
    /// motion is smooth in slow motion and on fast monitors.
    double lead = 0;
    double step = 1.0 / 60; ///< The solver's time step, in seconds.
    Scene::Edges edges{};
    std::span<const Obstacle> obstacles{};
    /// The pose of each obstacle. One without an entry is where it starts.
    std::span<const BodyReadout> bodies{};
    live::Appearance appearance{};
    /// Returns a field that is already on the graphics card, or null. If it supplies the fields,
    /// then `field` is asked only for the `cpu_fields_of` the display settings.
    std::function<std::shared_ptr<const FieldTexture>(Quantity)> texture{};
    std::optional<Volume> volume{};
    std::span<const Joint> joints{};
    std::span<const Particle>
        particles{}; ///< Of a liquid: all in the particles' view, and else its spray.

    /// Returns the pose in which an obstacle is drawn, which includes the `lead`.
    [[nodiscard]] Pose pose(std::size_t index) const;
    /// Wraps a position into the box through periodic boundaries.
    [[nodiscard]] Vec2 wrapped(Vec2 position) const {
        return position - Vec2(periodic) * glm::floor(position / box) * box;
    }
};

/// Describes a snapshot to the renderer. The result is valid as long as the snapshot is unchanged.
[[nodiscard]] Flow flow_of(const live::Snapshot& snapshot, std::uint64_t serial, double lead);

/// The fields that a view's colours show: a scalar, or the components of a vector or of the ink.
/// For the divergence-free part of the Hodge view, they are the velocity before the projection.
[[nodiscard]] std::vector<Quantity> coloured_fields(const DisplaySettings& display);

/// The fields that are needed to draw a view.
[[nodiscard]] std::vector<Quantity> fields_of(View view);
/// The fields that are needed to draw a view and its overlays.
[[nodiscard]] std::vector<Quantity> fields_of(const DisplaySettings& display);
/// The subset that is read on the CPU, for example to advect tracers.
[[nodiscard]] std::vector<Quantity> cpu_fields_of(const DisplaySettings& display);

} // namespace whorl::render
