#pragma once

#include "whorl/scene.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace whorl {

/// Where the ink came from and went: start + added − faded − outflow − numerical = `Readouts::ink`.
/// Each is in ink × length², or × length³ in 3D.
struct Ledger {
    double start = 0;     ///< What was loaded.
    double added = 0;     ///< By emitters and strokes.
    double faded = 0;     ///< Or erased.
    double outflow = 0;   ///< Through open edges.
    double numerical = 0; ///< Lost by the numerics; negative if they made ink.
};

/// One obstacle. Forces are at density 1, in 2D per unit depth, and the means over the last step.
/// So they are in length³/s², or length⁴/s² in 3D. The coefficients have no unit.
struct BodyReadout {
    double drag = 0; ///< Toward +x.
    double lift = 0; ///< Toward +y.
    /// These four are zero if the scene has no speed to refer to, and `reynolds` with no viscosity.
    double cd = 0;
    double cl = 0;
    double reynolds = 0;
    double strouhal = 0;
    double frequency = 0;        ///< 1/s, of the lift's swing; zero while it has none.
    Vec2 at{0, 0};               ///< Length: where its centre is now.
    double turn = 0;             ///< Degrees anticlockwise, now.
    double side = 0;             ///< In 3D: the force toward +z.
    double z = 0;                ///< In 3D: of its centre.
    double reference_length = 0; ///< The length that the coefficients refer to.
    double reference_speed = 0;  ///< length/s: the speed that they refer to.
};

/// The fields at one point, each in the unit of its `Quantity`.
struct Sample {
    Vec2 at{0, 0};
    double u = 0;
    double v = 0;
    double pressure = 0;
    double temperature = 0;
    double ink = 0; ///< The mean of the channels.
    double z = 0;   ///< These two are for 3D.
    double w = 0;
};

/// What keeps a simulation from doing as its scene says.
struct Notices {
    bool inflow_blocked = false; ///< Obstacles wall some of an inflow off, so that part is shut.
    bool filled = false;         ///< Obstacles leave no fluid.
    bool lagging = false;        ///< The last step needed more substeps than it may take.
    bool squeezed = false; ///< A body presses on sealed fluid, which gives way as no liquid would.
};

/// What the GPU engine runs on, and how.
struct GpuReadout {
    std::string renderer;
    Scene::Gpu settings; ///< As they came out: never `automatic`, and float16 if it had to be.
    bool lacks_float32 = false; ///< It had to be.
};

/// What a simulation reports about itself, its own errors included. It is a copy, and so may
/// outlive the session or go to another thread. Integrals are over the area, or in 3D the volume.
struct Readouts {
    std::int64_t step = 0;     ///< Steps done.
    double time = 0;           ///< Simulated seconds.
    std::array<int, 2> grid{}; ///< Velocity cells along x and y.
    double residual = 0;       ///< RMS residual of the pressure equation over its RMS right side.
    int iterations = 0;        ///< Sweeps, iterations or cycles of the last projection.
    int substeps = 0;          ///< How many the last step took.
    double divergence = 0;     ///< RMS of the discrete divergence, 1/s.
    double ink = 0;            ///< Integral of the mean of the three channels.
    double energy = 0; ///< Half the integral of speed squared: length⁴/s², in 3D length⁵/s².
    double max_speed = 0; ///< length/s.
    double step_ms = 0;   ///< Mean wall time of a step since time zero, in milliseconds.
    Ledger ledger{};
    bool converged = true;             ///< False if the last solve gave up short of its tolerance.
    std::int64_t unconverged = 0;      ///< How many have, since time zero.
    std::vector<BodyReadout> bodies{}; ///< In the order of the scene's obstacles.
    std::vector<std::vector<Sample>> probes{}; ///< One sample for a point, all of them for a line.
    Notices notices{};
    std::optional<GpuReadout> gpu{};     ///< Empty on the CPU.
    std::string gpu_fault{};             ///< Why the CPU stands in for the GPU engine, if it does.
    int layers = 0;                      ///< Velocity cells along z; 0 in 2D.
    std::optional<Preset> preset{};      ///< The method that runs. Empty if it is a mix of schemes.
    std::vector<std::string> warnings{}; ///< Every warning about the scene and the flow.
};

} // namespace whorl
