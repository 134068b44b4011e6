#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace whorl {

// Units: lengths are in world units, in which the box measures `Scene::domain.size` at any
// resolution. Time is in simulated seconds, and the fluid's density is 1. Threads: every type
// except `Session`, `Solver` and `FieldView` is a plain value. Copies are independent, and many
// threads may read a value that none writes.

/// A position or velocity in world units: x right and y up, from the bottom left corner.
using Vec2 = glm::dvec2;
/// A position or velocity in a 3D scene, where z points from the back toward the viewer.
using Vec3 = glm::dvec3;

/// The z component of a position, size or vector. A struct keeps these in its member `z`, under the
/// same names. In 3D every vector that differs from its default needs one; in 2D none may have one.
using Third = std::optional<double>;

/// An sRGB colour, each channel from 0 to 1.
struct Color {
    float red = 1;
    float green = 1;
    float blue = 1;
};

/// A parsed formula. It is immutable, so threads share it.
struct Expression;

/// A number that is computed from the time t and, for some keys, from the position x, y, z. It
/// replaces the member of the same key in the struct that lists it.
struct Formula {
    std::string key;   ///< As in a scene file, such as "at" or "edges.left.speed".
    int component = 0; ///< Which number of a vector it gives.
    std::string text;  ///< Such as "1 + 0.2*sin(2*pi*t)".
    /// A session fills this in from `text`.
    std::shared_ptr<const Expression> parsed{};
};

/// A steady source of ink, heat, fuel, momentum or fluid. Its effect falls off with the Gaussian
/// weight w = exp(-2 distance² / radius²).
struct Emitter {
    Vec2 at{0.5, 0.5};            ///< Length.
    double radius = 0.03;         ///< Length.
    std::optional<Vec2> velocity; ///< length/s. If it is set, the fluid relaxes toward it.
    double drive = 60;            ///< 1/s: the rate of that relaxation where w = 1.
    Color color;
    double rate = 8;  ///< 1/s: ink gains rate × w × color a second.
    double start = 0; ///< Seconds. The emitter is on from `start` until `stop`.
    double stop = std::numeric_limits<double>::infinity();
    double heat = 0;  ///< The temperature gains heat × w a second.
    double swell = 0; ///< 1/s: a source of fluid with the divergence swell × w; a sink if negative.
    double cycle = 0; ///< 1/s: full rotations of the colour's hue each second.
    struct Z {
        Third at{};
        Third velocity{};
    } z{};
    std::vector<Formula> formulas{};
    double fuel = 0; ///< The fuel gains fuel × w a second.
    /// It is a tap, which keeps the disc of `radius` full of liquid that moves at `velocity`. That
    /// liquid has the ink rate / 8 × color, unless the colour is white, and is warmer by `heat`.
    bool liquid = false;
    bool drain = false; ///< It removes the liquid within `radius`.
};

/// What a stroke of the pointer does to the fluid. Across the path it has an emitter's Gaussian.
struct Brush {
    double radius = 0.04; ///< Length.
    Color color;
    double strength = 1; ///< 1 gives the fluid the pointer's velocity, 0 leaves it alone.
    double ink = 1;      ///< 1 deposits the full colour along the path, 0 only stirs.
    double heat = 0;     ///< The temperature that it adds along the path.
    double swell = 0;    ///< 1/s: the divergence imposed at the pointer while it is down.
    double erase = 0;    ///< Ink, fuel and excess heat along the path shrink by exp(-erase).
    double fuel = 0;     ///< The fuel that it adds along the path.
    /// It pours liquid within `radius` of the path. That has the ink, unless the colour is white,
    /// and the heat.
    bool liquid = false;
    bool drain = false; ///< It removes the liquid within `radius` of the path.
};

/// The position of a scripted pointer at one time. It moves straight from each point to the next.
struct StrokePoint {
    double time = 0; ///< Seconds.
    Vec2 at{0, 0};   ///< Length, as is `z`.
    Third z{};
};

/// A scripted movement of the pointer. A single point deposits one dab of ink.
struct Stroke {
    std::vector<StrokePoint> points;
    Brush brush;
};

/// The pixels of a picture file or of rendered text, or the contents of a shape's file. They are
/// immutable, so threads share them.
struct Image;

/// A picture, a piece of text, or the file of an airfoil or a mesh. The scene reader loads `image`,
/// which a solver requires.
struct Artwork {
    std::string name{}; ///< The file, or the words. Empty if there is none.
    std::shared_ptr<const Image> image{};
};

/// The form of an obstacle. A 3D scene takes `sphere`, `box` and `mesh`.
enum class Shape { circle, box, wall, polygon, airfoil, picture, text, sphere, ellipse, mesh };

/// A groove erased from an obstacle, in lengths from its centre, before rotation.
struct Cut {
    Vec2 from{0, 0};
    Vec2 to{0, 0};
    double radius = 0;
};

/// Which parts of a body's motion the fluid may change. The others are prescribed.
struct Freedom {
    bool x = true;
    bool y = true;
    bool turn = true;

    bool operator==(const Freedom&) const = default;
};

/// A solid body with a no-slip surface. Its motion is prescribed, unless it has a
/// `density`. Each shape reads only its own sizes, which are lengths.
struct Obstacle {
    Shape shape = Shape::circle;
    /// Where the centre starts. If it is not set, a wall, a polygon or a mesh stays where its
    /// points are, and any other shape is centred at (0.5, 0.5).
    std::optional<Vec2> at{};
    double radius = 0.1;        ///< Circle and sphere.
    Vec2 size{0.2, 0.2};        ///< Box and ellipse. A picture, text or mesh is fitted into it.
    std::vector<Vec2> points{}; ///< Wall and polygon.
    double thickness = 0.02;    ///< Wall.
    double chord = 0.3;         ///< Airfoil. Its nose points left.
    std::string naca = "0012";  ///< Airfoil: the four digits of its section.
    double angle = 0;           ///< Degrees anticlockwise about z; for an airfoil, nose up.
    Vec2 velocity{0, 0};        ///< length/s.
    double spin = 0;            ///< Degrees a second, anticlockwise.
    std::vector<Cut> cuts{};
    Artwork picture{}; ///< Opaque parts are solid; with no transparency, dark parts are.
    Artwork text{};
    struct Z {
        Third at{};
        Third size{};
        Third velocity{};
    } z{};
    /// Over the fluid's. With it the body is free: gravity, the fluid and contacts move it, and
    /// `velocity` and `spin` are those that it starts with. Free bodies need 2D and the CPU engine.
    std::optional<double> density{};
    Freedom free{};
    double spring = 0;     ///< The force for each unit of distance from the starting place.
    double damping = 0;    ///< The force for each unit of speed.
    double friction = 0.3; ///< The Coulomb coefficient. A contact has the geometric mean of two.
    double bounce = 0;     ///< The coefficient of restitution. A contact has the larger of two.
    std::vector<Formula> formulas{};
    std::optional<double> temperature{}; ///< Of the surface (Dirichlet) if set, else insulated.
    /// An airfoil's Selig or Lednicer coordinates, which replace `naca`, or a mesh's STL. A mesh
    /// with no `z.size` keeps the size that it has in the file.
    Artwork file{};
};

/// A hinge keeps two points together, a spring pulls or pushes them toward its length, and a rope
/// keeps them within its length.
enum class JointKind { hinge, spring, rope };

/// A joint between two obstacles, or between one and the box. Its points are positions in the box,
/// with the obstacles in their starting places.
struct Joint {
    JointKind kind = JointKind::hinge;
    std::vector<int> bodies{}; ///< One or two indices of obstacles. One is tied to the box.
    /// A hinge's axis, or the end of a spring or a rope on the second body or on the box. If it is
    /// not set, it is the centre of the last body; for a hinge, the mean of the bodies' centres.
    std::optional<Vec2> at{};
    std::optional<Vec2> from{};     ///< The end on the first body. If it is not set, its centre.
    std::optional<double> length{}; ///< If it is not set, the distance between the ends.
    /// A spring's force for each unit of length, 1 if it is not set; or a hinge's torque for each
    /// radian, 0 if it is not set.
    std::optional<double> stiffness{};
    double damping = 0; ///< The same for each unit of speed, or of radians a second.
};

/// The shape of a `Start`. In 3D a vortex and a lattice are uniform along z, and `circle`,
/// `picture` and `text` are invalid.
enum class Pattern { everywhere, circle, box, vortex, lattice, noise, picture, text, sphere };

/// One term of the initial condition. The terms are added in order. Positions and sizes are
/// lengths.
struct Start {
    Pattern shape = Pattern::everywhere;
    Vec2 at{0.5, 0.5};
    double radius = 0.1;          ///< Circle, sphere and vortex.
    Vec2 size{0.25, 0.25};        ///< The size of a box, a lattice cell or an eddy of noise.
    double soft = 0;              ///< The width of the edge of a circle or a box.
    std::optional<Color> color{}; ///< If it is not set, the start adds no ink.
    double ink = 1;               ///< The amount of that colour.
    double heat = 0;              ///< The temperature that it adds.
    Vec2 velocity{0, 0};          ///< length/s.
    double swirl = 0;  ///< length/s: the peak speed of a vortex or lattice, or the RMS of noise.
    Artwork picture{}; ///< Fitted into `size`, as is `text`.
    Artwork text{};
    struct Z {
        Third at{};
        Third size{};
        Third velocity{};
    } z{};
    std::vector<Formula> formulas{};
    double fuel = 0;     ///< The fuel that it adds.
    bool liquid = false; ///< It fills its shape with liquid.
};

/// A point, or a line, where the readouts sample the fields.
struct Probe {
    Vec2 at{0.5, 0.5};        ///< Length.
    std::optional<Vec2> to{}; ///< The other end of a line.
    int samples = 65;         ///< The number of points on a line, both ends included.
    struct Z {
        Third at{};
        Third to{};
    } z{};
};

} // namespace whorl
