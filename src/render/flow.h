#pragma once

#include "base/field_texture.h"
#include "render/look.h"
#include "whorl/field_view.h"
#include "whorl/readouts.h"

#include <glm/geometric.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace whorl::render {

/// A sphere, or a box that is turned about z.
struct Solid {
    Vec3 centre;
    Vec3 half;       ///< Of its size.
    double turn = 0; ///< Radians.
    bool round = false;

    [[nodiscard]] double reach() const { return round ? half.x : glm::length(half); }
};

/// The 3D box that a flow is a slice of.
struct Space {
    Vec3 box{1};
    std::array<FieldView, 3> ink{}; ///< May be empty.
    std::vector<Solid> solids{};
    /// The slice's bottom left corner, and its sides from there.
    Vec3 corner{0};
    Vec3 across{0};
    Vec3 along{0};
};

/// What there is to draw.
struct Flow {
    /// Gives any of the view's `fields_of`; any other may be empty. Each must stay valid while the
    /// others are asked for.
    std::function<FieldView(Quantity)> field;
    std::uint64_t serial = 0; ///< Fields are uploaded again only when this changes.
    Vec2 box{1, 1};
    glm::bvec2 periodic{false, false};
    double time = 0; ///< Simulated seconds, by which streaks move.
    /// Seconds by which ink and streaks are carried on for display, so that slow motion and fast
    /// monitors show smooth movement between two steps.
    double lead = 0;
    double step = 1.0 / 60; ///< The solver's, in seconds.
    Scene::Edges edges{};
    std::span<const Obstacle> obstacles{};
    /// Where each obstacle is. One that has none is where its own motion has taken it.
    std::span<const BodyReadout> bodies{};
    std::shared_ptr<const Image> background{}; ///< Behind the ink, cropped to cover the box.
    /// If it gives a field, that is drawn as it is, and only the `values_of` the look are read.
    std::function<std::shared_ptr<const FieldTexture>(Quantity)> texture{};
    std::optional<Space> space{};

    /// Brought round into the box through periodic edges.
    [[nodiscard]] Vec2 wrapped(Vec2 place) const;
};

/// The fields whose values a picture's colours stand for: one, or the parts of a vector or of the
/// ink. For the remainder of a projection, those that the gradient is taken from.
[[nodiscard]] std::vector<Quantity> coloured_fields(const Look& look);

/// All that drawing a view reads.
[[nodiscard]] std::vector<Quantity> fields_of(View view);
/// The same, and all that is drawn over it reads.
[[nodiscard]] std::vector<Quantity> fields_of(const Look& look);
/// Those among them that the CPU works with: to move tracers, say.
[[nodiscard]] std::vector<Quantity> values_of(const Look& look);

} // namespace whorl::render
