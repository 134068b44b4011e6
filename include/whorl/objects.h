#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace whorl {

// Units, in all of these headers: a length is in world units, in which the box measures
// `Scene::domain.size`, whatever its grid. Time is in simulated seconds, and the density is 1.
// Threads: but for `Session`, `Solver` and `FieldView`, every type is a plain value. Copies are
// independent, and many threads may read one that none writes.

/// A position or velocity in world units: x right and y up, from the bottom left corner.
using Vec2 = glm::dvec2;
/// The same in a 3D scene, where z points from the back toward the viewer.
using Vec3 = glm::dvec3;

/// The third number of a position, a size or a vector. A struct keeps them in its member `z`, under
/// the same names. In a 3D scene each that is not at its default needs one, and in 2D none has.
using Third = std::optional<double>;

/// An sRGB colour, each channel from 0 to 1.
struct Color {
    float red = 1;
    float green = 1;
    float blue = 1;
};

/// A steady source that acts with the weight w = exp(-2 distance² / radius²).
struct Emitter {
    Vec2 at{0.5, 0.5};            ///< Length.
    double radius = 0.03;         ///< Length.
    std::optional<Vec2> velocity; ///< length/s: the fluid relaxes toward it, if there is one.
    double drive = 60;            ///< 1/s: the rate of that relaxation where w = 1.
    Color color;
    double rate = 8;  ///< 1/s: ink gains rate × w × color a second.
    double start = 0; ///< Seconds, as is `stop`.
    double stop = std::numeric_limits<double>::infinity();
    double heat = 0;  ///< The temperature gains heat × w a second.
    double swell = 0; ///< 1/s: fluid wells up with the divergence swell × w, or drains away.
    double cycle = 0; ///< How often a second the colour goes round the hues.
    struct Z {
        Third at{};
        Third velocity{};
    } z{};
};

/// What a drag does to the fluid under it. Its profile across the path is an emitter's.
struct Brush {
    double radius = 0.04; ///< Length.
    Color color;
    double strength = 1; ///< 1 gives the fluid the pointer's velocity, 0 leaves it alone.
    double ink = 1;      ///< 1 lays the full colour along the path, 0 only stirs.
    double heat = 0;     ///< The temperature that it adds along the path.
    double swell = 0;    ///< 1/s: as an emitter's, at the pointer and for as long as it is down.
    double erase = 0;    ///< Ink and excess heat along the path shrink by exp(-erase).
};

/// Where a scripted pointer is at one time. It goes straight from each to the next.
struct StrokePoint {
    double time = 0; ///< Seconds.
    Vec2 at{0, 0};   ///< Length, as is `z`.
    Third z{};
};

/// A scripted drag. One point alone is a dab of ink.
struct Stroke {
    std::vector<StrokePoint> points;
    Brush brush;
};

/// Pixels that have been read from a file, or set in type. They never change, so threads share
/// them.
struct Image;

/// A picture or a piece of text. The scene reader fills in `image`; a solver needs it.
struct Artwork {
    std::string name{}; ///< The picture's file, or the words. Empty if there is none.
    std::shared_ptr<const Image> image{};
};

/// The form of an obstacle. A 3D scene takes `sphere` and `box`.
enum class Shape { circle, box, wall, polygon, airfoil, picture, text, sphere };

/// A groove through an obstacle, in lengths from its centre before it is turned.
struct Cut {
    Vec2 from{0, 0};
    Vec2 to{0, 0};
    double radius = 0;
};

/// A solid, insulated body that the fluid sticks to. Each shape reads only its own sizes, which
/// are lengths.
struct Obstacle {
    Shape shape = Shape::circle;
    /// Its centre at time zero. Without it, a wall or a polygon stands where its points are, and
    /// the others at (0.5, 0.5).
    std::optional<Vec2> at{};
    double radius = 0.1;        ///< Circle and sphere.
    Vec2 size{0.2, 0.2};        ///< Box. A picture or text is fitted into it.
    std::vector<Vec2> points{}; ///< Wall and polygon.
    double thickness = 0.02;    ///< Wall.
    double chord = 0.3;         ///< Airfoil. Its nose points left.
    std::string naca = "0012";  ///< Airfoil: the four digits of its section.
    double angle = 0;           ///< Degrees anticlockwise about z; for an airfoil, nose up.
    Vec2 velocity{0, 0};        ///< length/s.
    double spin = 0;            ///< Degrees a second, anticlockwise.
    std::vector<Cut> cuts{};
    Artwork picture{}; ///< Solid where it is opaque or, if all of it is, where it is dark.
    Artwork text{};
    struct Z {
        Third at{};
        Third size{};
        Third velocity{};
    } z{};
};

/// The form of a start. In 3D a vortex and a lattice are the same all along z, and `circle`,
/// `picture` and `text` are refused.
enum class Pattern { everywhere, circle, box, vortex, lattice, noise, picture, text, sphere };

/// A part of the fields at time zero. Each adds to those before it. Its place and sizes are
/// lengths.
struct Start {
    Pattern shape = Pattern::everywhere;
    Vec2 at{0.5, 0.5};
    double radius = 0.1;          ///< Circle, sphere and vortex.
    Vec2 size{0.25, 0.25};        ///< Of a box, a cell of a lattice or an eddy of noise.
    double soft = 0;              ///< The width of the edge of a circle or a box.
    std::optional<Color> color{}; ///< With none, it has no ink.
    double ink = 1;               ///< How much of that colour.
    double heat = 0;              ///< The temperature that it adds.
    Vec2 velocity{0, 0};          ///< length/s.
    double swirl = 0;  ///< length/s: the peak of a vortex or a lattice; the RMS of noise.
    Artwork picture{}; ///< Fitted into `size`, as is `text`.
    Artwork text{};
    struct Z {
        Third at{};
        Third size{};
        Third velocity{};
    } z{};
};

/// A point, or a line, where the readouts sample the fields.
struct Probe {
    Vec2 at{0.5, 0.5};        ///< Length.
    std::optional<Vec2> to{}; ///< The other end of a line.
    int samples = 65;         ///< Along a line, both ends included.
    struct Z {
        Third at{};
        Third to{};
    } z{};
};

} // namespace whorl
