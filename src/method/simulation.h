#pragma once

#include "base/boxed.h"
#include "method/backend.h"
#include "method/bodies/coupling.h"
#include "method/bodies/solids.h"
#include "method/far_field/panels.h"
#include "method/forces/eddies.h"
#include "method/forces/hydrostatic_pressure.h"
#include "method/formula_values.h"
#include "method/liquid/liquid_data.h"
#include "method/state.h"
#include "method/transport/dirichlet_surfaces.h"
#include "method/transport/scalar_geometry.h"

#include <array>
#include <optional>

namespace whorl {

/// What the method computes from the scene and the state, on the host, for either engine. None of
/// it is saved.
struct DerivedData {
    explicit DerivedData(const Discretization& setup);

    std::array<EdgeTable, max_sides> edge_tables{};
    std::optional<Solids> solids; ///< The cut-cell geometry, if there are obstacles.
    FluidRegions regions;
    std::optional<BodyCoupling> coupling; ///< If some of the obstacles are free.
    std::vector<BodyShape> shapes;        ///< Of the obstacles, for the scalars.
    PerScalar<std::optional<ScalarGeometry>> scalar_geometry;
    std::vector<Pose> poses;              ///< Working space, for a scalar's next poses.
    std::optional<Eddies> eddies;         ///< The modes of the turbulent force, if there is one.
    std::optional<Field> density_anomaly; ///< If the flow is buoyant.
    std::optional<HydrostaticPressure> outside_pressure;
    std::optional<FarFieldPanels> far_field;
    std::optional<DirichletSurfaces> dirichlet_surfaces; ///< If an obstacle has a temperature.
    Boxed<liquid::LiquidData> liquid;
    // Working space for the bodies.
    std::vector<Motion> driven;
    std::vector<std::pair<glm::ivec3, float>> uncovered;
    StageImpulses stage_impulses;
};

/// The argument of every operator of the method. It owns nothing.
struct Simulation {
    Backend& backend;
    const Scene& scene;
    const Discretization& setup;
    State& state;
    DerivedData& derived;
    /// The same as `scene`, for writing the values of its formulas. It is null in a read-only use.
    Scene* evaluated = nullptr;
};

} // namespace whorl
