#pragma once

#include "whorl/value.h"

#include <glm/vec2.hpp>

#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace whorl {

/// A position or velocity in world units: x right and y up, from the bottom left corner.
using Vec2 = glm::dvec2;

/// An sRGB colour, each channel from 0 to 1.
struct Color {
    float red = 1;
    float green = 1;
    float blue = 1;
};

/// A steady source that acts with the weight w = exp(-2 distance² / radius²).
struct Emitter {
    Vec2 at{0.5, 0.5};
    double radius = 0.03;
    std::optional<Vec2> velocity; ///< The fluid relaxes toward this. With none, it is not pushed.
    double drive = 60;            ///< 1/s: the rate of that relaxation where w = 1.
    Color color;
    double rate = 8;  ///< 1/s: ink gains rate × w × color a second.
    double start = 0; ///< Seconds.
    double stop = std::numeric_limits<double>::infinity();
};

/// What a drag does to the fluid under it. Its profile across the path is an emitter's.
struct Brush {
    double radius = 0.04;
    Color color;
    double strength = 1; ///< 1 gives the fluid the pointer's velocity, 0 leaves it alone.
    double ink = 1;      ///< 1 lays the full colour along the path, 0 only stirs.
};

struct StrokePoint {
    double time = 0; ///< Seconds.
    Vec2 at{0, 0};
};

/// A scripted drag. One point alone is a dab of ink.
struct Stroke {
    std::vector<StrokePoint> points;
    Brush brush;
};

/// Where the velocity is sampled: at the centres of the cells, or on the faces that it crosses.
enum class GridLayout { collocated, staggered };
enum class PressureSolver { gauss_seidel, gauss_seidel_rows, jacobi, cg, multigrid };
/// `conservative` is for ink only.
enum class Advection { semi_lagrangian, maccormack, forward, conservative };
enum class DiffusionScheme { implicit_euler, explicit_euler };
enum class EdgeKind { slip, periodic };
/// The ways to show a flow.
enum class View { ink, divergence, velocity, pressure, curl, residual, streaks, hodge };

/// One side of the box. If it is periodic, so is its opposite.
struct Edge {
    EdgeKind kind = EdgeKind::slip;
};

/// Everything that sets a simulation up. Members are named as the keys of a scene file.
struct Scene {
    int format = 1;
    std::string title;
    std::string about;
    struct Domain {
        Vec2 size{1, 1};
    } domain;
    struct Grid {
        int resolution = 128; ///< Cells across the height.
        GridLayout layout = GridLayout::collocated;
    } grid;
    struct Time {
        double step = 1.0 / 60; ///< Seconds.
    } time;
    struct Fluid {
        double viscosity = 0; ///< Kinematic, length²/s.
        double vorticity = 0; ///< 1/s: the confinement force is this × h × (N × ω).
        double fade = 0;      ///< 1/s: velocity shrinks as exp(-fade × t).
    } fluid;
    struct Ink {
        int scale = 1;        ///< Ink cells per velocity cell along an axis.
        double fade = 0;      ///< 1/s.
        double diffusion = 0; ///< length²/s.
    } ink;
    struct Pressure {
        int sweeps = 20; ///< Of Gauss-Seidel and Jacobi.
        PressureSolver solver = PressureSolver::gauss_seidel;
        double tolerance = 1e-3;   ///< The residual at which `cg` and `multigrid` stop.
        int max_iterations = 1000; ///< Where they give up.
        bool warm_start = false;
    } pressure;
    struct Diffusion {
        int sweeps = 20; ///< Of the implicit scheme.
        DiffusionScheme scheme = DiffusionScheme::implicit_euler;
    } diffusion;
    struct Emitters {
        bool enabled = true;
        std::vector<Emitter> list;
    } emitters;
    std::vector<Stroke> strokes;
    struct Schemes {
        Advection velocity = Advection::semi_lagrangian;
        Advection ink = Advection::semi_lagrangian;
    } advection;
    struct Edges {
        Edge left;
        Edge right;
        Edge bottom;
        Edge top;
    } edges;
    View view = View::ink; ///< What a window shows first.
    struct Lesson {
        std::string task; ///< One thing to try. A scene that has one is a lesson.
        std::string key;  ///< If given, a button does the task by setting this key to `value`.
        Value value = false;
    } lesson;
};

enum class Preset { classic, vivid };

/// Sets the layout, the pressure solver and the advection schemes, as the key "preset" does.
void use_preset(Scene& scene, Preset preset);

} // namespace whorl
