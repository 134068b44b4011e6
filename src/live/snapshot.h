#pragma once

#include "base/field_texture.h"
#include "base/quantities.h"
#include "live/appearance.h"
#include "live/field_copy.h"
#include "live/slice.h"
#include "session/history.h"
#include "whorl/session.h"

#include <array>
#include <span>
#include <vector>

namespace whorl::live {

/// What a snapshot is to copy out of a session. Each field costs a pass, so it lists only those
/// that are shown.
struct CaptureRequest {
    std::vector<Quantity> fields; ///< They must be sampled at the centres of cells. `red` brings
                                  ///< the `extra_fields` of the appearance with it.
    glm::ivec2 max_size{64, 64};  ///< A field with more cells than this is averaged down.
    bool difference = false;      ///< Whether to subtract the sides of a comparison too.
    View view = View::ink;        ///< The view that the fields are for.
    bool only_drawn = false;      ///< Whether `fields` that are on a graphics card may stay there.
    /// Fields whose values the CPU needs in any case. A card sends at most 512 cells a side.
    std::vector<Quantity> values{};
    Slice slice{};               ///< Where the fields of a 3D scene are cut.
    std::int64_t max_voxels = 0; ///< Unless 0, all of a 3D scene's ink is copied too, at this size.
    bool with_volume_velocity = false; ///< So is all of its velocity.

    std::optional<std::size_t> surface_of{}; ///< The body whose surface is wanted.
    bool with_spectrum = false;

    bool operator==(const CaptureRequest&) const = default;
};

/// What the charts need of a step that no frame has shown.
struct StepReading {
    Readouts readouts; ///< At least what `Session::object_readouts` gives.
    std::shared_ptr<const Branch> branch;
};

/// A copy of a session's fields and readouts, to be drawn while the session steps on. For a 3D
/// scene, the fields, the box, the edges and the obstacles are those of one slice.
class Snapshot {
public:
    /// A body of a 3D scene where it is now. It is repeated across periodic boundaries.
    struct Body {
        std::size_t index;
        Obstacle obstacle;
        Pose pose;
    };

    void capture(Session& session, const CaptureRequest& request);
    /// Takes the fields of `a` minus those of `b`, and the rest from `a`. Ink cannot be shown with
    /// a sign, so its difference is absolute.
    void subtract(const Snapshot& a, const Snapshot& b);

    /// Whether it has each of the quantities, as a texture or as values.
    [[nodiscard]] bool holds(std::span<const Quantity> quantities) const;
    /// Whether it has their values, which `value_at` and `mean_square` need.
    [[nodiscard]] bool holds_values(std::span<const Quantity> quantities) const;
    /// Returns null unless the field is on a graphics card.
    [[nodiscard]] const std::shared_ptr<const FieldTexture>& texture(Quantity quantity) const {
        return textures_[static_cast<std::size_t>(quantity)];
    }
    /// Returns an empty view unless it has the field's values.
    [[nodiscard]] FieldView view(Quantity quantity) const {
        return fields_[static_cast<std::size_t>(quantity)].view();
    }
    /// Returns the cell under a point, which is given as fractions of the box's width and height.
    [[nodiscard]] float value_at(Quantity quantity, Vec2 fraction) const;
    [[nodiscard]] double mean_square(Quantity quantity) const;
    /// Returns the height of the whole box, also in 3D.
    [[nodiscard]] double height() const { return plane ? plane->grid().size().y : box.y; }
    /// Returns the whole periods of the box that bring `point` nearest to `target`.
    [[nodiscard]] Vec2 periods_toward(Vec2 point, Vec2 target) const;
    /// Returns a field of all of a 3D scene, or an empty view if it was not requested.
    [[nodiscard]] FieldView volume(Quantity quantity) const {
        return volumes_.at(static_cast<std::size_t>(quantity)).view();
    }

    Readouts readouts;
    Stage next_stage = Stage::forces;
    Vec2 box{1, 1};                    ///< The size of the domain, snapped to the grid.
    glm::bvec2 periodic{false, false}; ///< Along x and y.
    double time_step = 1.0 / 60;
    Scene::Edges edges;
    std::vector<Obstacle> obstacles; ///< One for each of the readouts' bodies; in 3D, the sections.
    std::vector<Joint> joints;
    std::optional<SlicePlane> plane; ///< Only a 3D scene has this and `solids`.
    std::vector<Body> solids;
    Appearance appearance;
    std::vector<SurfacePoint> surface; ///< These two are empty unless they were requested.
    std::vector<Vec2> spectrum;
    std::vector<Particle>
        particles; ///< Of a liquid: all of them for their view, and else the spray.

    // `capture` leaves the rest to the owner of the session's timeline.
    std::shared_ptr<const Branch> branch;
    std::vector<StepReading> earlier_steps; ///< Those between the last frame and this one.
    double last_step_ms = 0;                ///< The wall time of the latest step.

private:
    void capture_volumes(Session& session, const CaptureRequest& request);
    void capture_solids(const Scene& scene);

    std::array<FieldCopy, quantity_count> fields_;
    std::array<FieldCopy, quantity_count> volumes_;
    std::array<std::shared_ptr<const FieldTexture>, quantity_count> textures_;
};

} // namespace whorl::live
