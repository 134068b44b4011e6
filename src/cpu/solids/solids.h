#pragma once

#include "cpu/layout.h"
#include "cpu/solids/barriers.h"
#include "cpu/solids/body.h"
#include "cpu/solids/cuts.h"
#include "cpu/solids/lining.h"
#include "cpu/solids/regions.h"

#include <optional>

namespace whorl::cpu {

/// A face that is not all open. What passes it is aperture × the fluid's speed + drift.
struct CutFace {
    int x;
    float aperture;
    float drift; ///< What the body's own motion carries through the rest of it.
};

/// A cell that holds fluid and a piece of a surface.
struct CutCell {
    int x;
    Sides apertures;
    std::uint16_t body;
};

/// All that the stages need to know of the obstacles. It follows from their figures and motions.
class Solids {
public:
    explicit Solids(const Layout& layout);

    /// Not counting the lists, which grow with the obstacles.
    [[nodiscard]] static std::size_t bytes(const Layout& layout);

    /// Returns whether they differ from those that it had.
    bool set_shapes(std::span<const Obstacle> obstacles);
    /// Whether `bodies` are not, or do not move, as in the last `place`.
    [[nodiscard]] bool is_behind(std::span<const Body> bodies) const;
    void place(std::span<const Body> bodies, Regions& regions);

    Outline outline;
    std::array<ByRow<CutFace>, 3> faces; ///< The last face too; none of the box's walls.
    ByRow<CutCell> cells;
    std::array<Cuts, 3> velocity;
    Cuts ink;
    Cuts heat;
    Lining lining;                    ///< Empty unless a body is `displacing`.
    std::optional<Barriers> barriers; ///< If a scheme traces back. A body that moves is none.
    double fastest = 0;               ///< The largest speed in a body.
    bool displacing = false;          ///< Some body pushes fluid aside.
    bool inflow_blocked = false;
    std::uint64_t placings = 0; ///< Counts the calls of `place`.

private:
    /// Without what changes nothing: the turn of a round body, and z in 2D.
    [[nodiscard]] Motion motion_of(const Body& body, std::size_t index) const;
    [[nodiscard]] bool displaces(std::uint16_t body) const;
    [[nodiscard]] Vec3 speed_at(std::uint16_t body, Vec3 at, bool with_spin) const;
    void shut_blocked_inflows(const Regions& regions);
    void list_faces(int axis);
    void list_cells();

    Layout layout_;
    std::vector<Figure> figures_;
    std::vector<double> thicknesses_;
    std::vector<Motion> motions_; ///< Empty if the figures have not been placed.
};

} // namespace whorl::cpu
