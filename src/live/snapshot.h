#pragma once

#include "base/grid.h"
#include "base/quantities.h"
#include "live/plane.h"
#include "live/slice.h"
#include "live/volume.h"
#include "whorl/session.h"

#include <array>
#include <span>
#include <vector>

namespace whorl::live {

/// What is to be copied out of a session. Each field costs a pass, so it is only what is shown.
struct Framing {
    std::vector<Quantity> fields; ///< Only those sampled at the centres of cells.
    glm::ivec2 finest{64, 64};    ///< As for `Plane::copy`.
    bool difference = false;      ///< Of the two sides too, if there are two.
    View view = View::ink;        ///< What the fields are for.
    bool only_drawn = false;      ///< So `fields` may stay on the graphics card, if they are there.
    /// Fields whose values are read in any case. From a card they come at most 512 cells a side.
    std::vector<Quantity> values{};
    Slice slice{};           ///< Of a 3D scene, which all those fields are cut from.
    std::int64_t voxels = 0; ///< If any, all the ink of a 3D scene too, in at most so many cells.

    bool operator==(const Framing&) const = default;
};

/// What the charts need of a step that no frame has shown.
struct StepReading {
    Readouts readouts; ///< At least what `Session::object_readouts` gives.
    std::size_t undo_depth = 0;
    std::size_t redo_depth = 0;
};

/// A copy of a session's fields and readouts, to be drawn while the session steps on. Of a 3D
/// scene, the fields, the box, the edges and the obstacles are those of one slice.
class Snapshot {
public:
    void capture(Session& session, const Framing& framing);
    /// Takes the fields of `a` less those of `b`, and the rest from `a`. Ink has no sign, so its
    /// difference is the size alone.
    void subtract(const Snapshot& a, const Snapshot& b);

    [[nodiscard]] bool holds(std::span<const Quantity> quantities) const;
    /// Whether it holds them other than as textures alone. The last three members need that.
    [[nodiscard]] bool holds_values(std::span<const Quantity> quantities) const;
    /// Null if it is not on a graphics card.
    [[nodiscard]] const std::shared_ptr<const FieldTexture>& texture(Quantity quantity) const {
        return textures_[static_cast<std::size_t>(quantity)];
    }
    /// Empty if it is not held.
    [[nodiscard]] FieldView view(Quantity quantity) const { return plane(quantity).view(); }
    /// The cell of a held field under a point, given as shares of the box's width and height.
    [[nodiscard]] float value_at(Quantity quantity, Vec2 share) const;
    /// Of a held field.
    [[nodiscard]] double mean_square(Quantity quantity) const;
    /// Of the whole box.
    [[nodiscard]] double height() const { return sheet ? sheet->grid().size().y : box.y; }
    /// Red, green or blue of all the ink of a 3D scene. Empty if it is not held.
    [[nodiscard]] FieldView volume(std::size_t channel) const {
        return volumes_.at(channel).view();
    }

    Readouts readouts;
    /// Of the steps between the last frame and this one, in order. `capture` leaves them alone.
    std::vector<StepReading> earlier_steps;
    Stage next_stage = Stage::forces;
    Vec2 box{1, 1};                    ///< The size of the domain, snapped to the grid.
    glm::bvec2 periodic{false, false}; ///< Along x and y.
    double last_step_ms = 0;           ///< The wall time of the latest step.
    double time_step = 1.0 / 60;
    Scene::Edges edges;
    std::vector<Obstacle> obstacles; ///< Those of the readouts' bodies, or their sections.
    std::optional<Sheet> sheet;      ///< Only in 3D.
    /// In 3D: each body where it is now, with its number. It comes again across periodic edges.
    struct Body {
        std::size_t index;
        Obstacle obstacle;
        Pose pose;
    };
    std::vector<Body> solids;
    std::shared_ptr<const Image> background;
    std::size_t undo_depth = 0;
    std::size_t redo_depth = 0;

private:
    void capture_space(Session& session, std::int64_t voxels);
    [[nodiscard]] const Plane& plane(Quantity quantity) const {
        return planes_[static_cast<std::size_t>(quantity)];
    }

    std::array<Plane, quantity_count> planes_;
    std::array<Volume, 3> volumes_;
    std::array<std::shared_ptr<const FieldTexture>, quantity_count> textures_;
};

} // namespace whorl::live
