#pragma once

#include "whorl/scene.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace whorl {

/// The budget of the ink: start + added − faded − outflow − numerical = `Readouts::ink`. Each term
/// is in ink × length², or ink × length³ in 3D.
struct Ledger {
    double start = 0;     ///< In the initial condition, or loaded.
    double added = 0;     ///< Added by emitters and strokes.
    double faded = 0;     ///< Faded or erased.
    double outflow = 0;   ///< Advected out through open edges.
    double numerical = 0; ///< The conservation error: lost by the scheme, or created if negative.
    double conducted = 0; ///< Lost to edges and bodies with a temperature, or gained if negative.
    double burnt = 0;     ///< Lost by burning, which only fuel does.
};

/// The force on a body, averaged over the last step, and the body's position. Forces are for
/// density 1 and, in 2D, per unit depth, so they are in length³/s², or length⁴/s² in 3D.
struct BodyReadout {
    /// The force toward +x. If the far field has a stream, the drag is along that instead, and the
    /// lift and the side force turn with it.
    double drag = 0;
    double lift = 0; ///< The force toward +y.
    /// The drag and lift coefficients and the Reynolds and Strouhal numbers. All are zero if there
    /// is no reference speed, and `reynolds` is also zero if there is no viscosity.
    double cd = 0;
    double cl = 0;
    double reynolds = 0;
    double strouhal = 0;
    double frequency = 0;        ///< 1/s: the lift's frequency, or zero if it does not oscillate.
    Vec2 at{0, 0};               ///< Length: the current position of the centre.
    double turn = 0;             ///< The current angle, in degrees anticlockwise.
    double side = 0;             ///< In 3D: the force toward +z.
    double z = 0;                ///< In 3D: the z of the centre.
    double reference_length = 0; ///< The length that the coefficients refer to.
    double reference_speed = 0;  ///< length/s: the speed that they refer to.
    double u = 0;                ///< length/s: the velocity of the centre. `w` is for 3D.
    double v = 0;
    double w = 0;
    double spin = 0;   ///< Degrees a second, anticlockwise.
    double torque = 0; ///< The fluid's, anticlockwise about the centre: force × length.
    /// The parts of the drag that the pressure and the friction give, and their coefficients.
    double pressure_drag = 0;
    double friction_drag = 0;
    double cd_pressure = 0;
    double cd_friction = 0;
    /// The pitching moment coefficient, nose up (clockwise). It is taken about the quarter chord of
    /// an airfoil, and about the centre of any other body.
    double cm = 0;
    /// The time means since `measure.from`, and the RMS of the fluctuations about them.
    double mean_drag = 0;
    double mean_lift = 0;
    double rms_drag = 0;
    double rms_lift = 0;
    double mean_cd = 0;
    double mean_cl = 0;
    double rms_cd = 0;
    double rms_cl = 0;
    double averaged = 0;    ///< The seconds that those statistics cover.
    double wetted_area = 0; ///< In 2D, the perimeter that touches the fluid.
    /// From a body with a temperature into the fluid: the diffusivity × the integral of the
    /// gradient.
    double heat_flow = 0;
    double nusselt = 0;
    double cells = 0; ///< Along the reference length.
    /// The fraction by which the grid is likely to have changed the drag, from `cells` and
    /// `reynolds`. It is an estimate, and at most 1.
    double drag_error = 0;
};

/// What an edge of the box with a temperature conducts into the fluid. For any other, both are
/// zero.
struct EdgeReadout {
    double heat_flow = 0; ///< The diffusivity × the integral of the gradient.
    double nusselt = 0;   ///< It refers to the distance to the opposite edge.
};

/// A point on a body's outline. In 3D that is its section through its centre, normal to z.
struct SurfacePoint {
    /// Where the wall shear changes sign, the flow either leaves the surface or meets it.
    enum class Kind { plain, separation, attachment };

    int outline = 0;   ///< A body with holes or in pieces has several, counted from 0.
    double length = 0; ///< Along the outline, clockwise from its leftmost point.
    Vec2 at{0, 0};
    double angle = 0;    ///< Degrees about the body's centre, clockwise from −x, from 0 to 360.
    double pressure = 0; ///< length²/s², above that of the undisturbed stream.
    double shear = 0;    ///< length²/s²: the wall shear stress, positive clockwise.
    /// Those two over half the square of the reference speed, or zero if there is none.
    double cp = 0;
    double cf = 0;
    Kind kind = Kind::plain;
};

/// The fields at one point, each in the unit of its `Quantity`.
struct Sample {
    Vec2 at{0, 0};
    double u = 0;
    double v = 0;
    double pressure = 0;
    double temperature = 0;
    double ink = 0; ///< The mean of the three channels.
    double z = 0;   ///< `z` and `w` are for 3D.
    double w = 0;
    double fuel = 0;
};

/// One of the particles that carry a liquid.
struct Particle {
    glm::vec2 at{0, 0};       ///< Length.
    glm::vec2 velocity{0, 0}; ///< length/s: that of its cell.
    float volume = 0;         ///< length².
    float foam = 0;           ///< From 0 to 1.
};

/// Conditions that keep a simulation from doing what its scene says.
struct Notices {
    bool inflow_blocked = false;   ///< Obstacles seal off part of an inflow, which is then closed.
    bool filled = false;           ///< Obstacles leave no fluid.
    bool lagging = false;          ///< The CFL limit required more substeps than a step may take.
    bool squeezed = false;         ///< A body compresses enclosed fluid, which loses volume.
    bool liquid_fills_box = false; ///< A tap is on, and has no room for more liquid.
};

/// What the GPU engine runs on, and how.
struct GpuReadout {
    std::string renderer;
    Scene::Gpu settings;        ///< The settings in effect, with `automatic` resolved.
    bool lacks_float32 = false; ///< The card cannot render to float32, so float16 is used.
};

/// What a simulation reports about itself, including its numerical errors. It is a copy, so it may
/// outlive the session or go to another thread. Integrals are over the area, or in 3D the volume.
struct Readouts {
    std::int64_t step = 0;     ///< Steps done.
    double time = 0;           ///< Simulated seconds.
    std::array<int, 2> grid{}; ///< Velocity cells along x and y.
    double residual = 0;   ///< RMS residual of the Poisson equation over its RMS right-hand side.
    int iterations = 0;    ///< Sweeps, iterations or cycles of the last projection.
    int substeps = 0;      ///< Substeps in the last step.
    double divergence = 0; ///< RMS of the discrete divergence, 1/s.
    double ink = 0;        ///< Integral of the mean of the three channels.
    double energy = 0;     ///< Kinetic energy, ½∫|u|²: length⁴/s², in 3D length⁵/s².
    double max_speed = 0;  ///< length/s.
    double step_ms = 0;    ///< Mean wall time of a step since time zero, in milliseconds.
    Ledger ledger{};
    bool converged = true;             ///< False if the last pressure solve missed its tolerance.
    std::int64_t unconverged = 0;      ///< The number of solves that missed it, since time zero.
    std::vector<BodyReadout> bodies{}; ///< In the order of the scene's obstacles.
    std::vector<std::vector<Sample>> probes{}; ///< One sample for a point, all of them for a line.
    Notices notices{};
    std::optional<GpuReadout> gpu{};     ///< Empty on the CPU.
    std::string gpu_fault{};             ///< Why the GPU engine fell back to the CPU, if it did.
    int layers = 0;                      ///< Velocity cells along z; 0 in 2D.
    std::optional<Preset> preset{};      ///< The method in use; empty if it matches no preset.
    std::vector<std::string> warnings{}; ///< Every warning about the scene and the flow.
    double heat = 0;                     ///< Integral of the temperature over the fluid.
    Ledger heat_ledger{};
    double fuel = 0; ///< Integral of the fuel over the fluid.
    Ledger fuel_ledger{};
    double dark_ink = 0; ///< Integral of the ink that gives no light, such as black ink and soot.
    std::array<EdgeReadout, 6> edges{}; ///< Left, right, bottom, top, back and front.
    /// The scene has a liquid. The energy, the speed and the divergence are then those within it.
    bool has_liquid = false;
    double liquid = 0; ///< Its volume, as its surface encloses it.
    /// Taps and inflows count as `added`, and drains as `faded`. The particles keep their volumes,
    /// so `numerical` is how much the liquid has been compressed.
    Ledger liquid_ledger{};
    std::int64_t particles = 0;
};

} // namespace whorl
