#pragma once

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
        int sweeps = 20;
    } pressure;
    struct Diffusion {
        int sweeps = 20;
    } diffusion;
    struct Emitters {
        bool enabled = true;
        std::vector<Emitter> list;
    } emitters;
    std::vector<Stroke> strokes;
};

} // namespace whorl
