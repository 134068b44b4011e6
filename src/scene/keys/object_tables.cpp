#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"

#include <array>

namespace whorl {
namespace {

constexpr auto emitter_table = std::to_array<Parameter<Emitter>>({
    {of_time(number_key("at", "Position", as::position, {}, "The centre of the emitter.")),
     [](Emitter& e) -> Slot { return vector_slot(e.at, e.z.at); }},
    {of_time(number_key(
         "radius", "Radius", as::size, {0.005, 0.2, 0.01},
         "The emitter acts with the Gaussian weight exp(-2 distance² / radius²), which is 1 "
         "at its centre.")),
     [](Emitter& e) -> Slot { return &e.radius; }},
    {of_time(number_key(
         "velocity", "Velocity", as::velocity, {-4, 4},
         "The fluid relaxes toward this velocity. Without one, the emitter pushes nothing.")),
     [](Emitter& e) -> Slot { return vector_slot(e.velocity, e.z.velocity); }},
    {of_time(number_key(
         "drive", "Relaxation", as::rate, {0, 200, 5},
         "The rate at which the fluid relaxes toward the emitter's velocity, at its centre.")),
     [](Emitter& e) -> Slot { return &e.drive; }},
    {{.key = "color", .label = "Colour", .help = "The colour of the ink, in sRGB."},
     [](Emitter& e) -> Slot { return &e.color; }},
    {of_time(number_key("rate", "Ink rate", as::rate, {0, 60, 2},
                        "How much of its colour the emitter adds each second, at its centre.")),
     [](Emitter& e) -> Slot { return &e.rate; }},
    {number_key("start", "Start", as::time, {}, "The time at which the emitter turns on."),
     [](Emitter& e) -> Slot { return &e.start; }},
    {number_key("stop", "Stop", as::time, {}, "The time at which the emitter turns off."),
     [](Emitter& e) -> Slot { return &e.stop; }},
    {of_time(number_key("heat", "Heat", as::signed_rate, {-30, 30},
                        "How much the temperature rises each second, at the emitter's centre.")),
     [](Emitter& e) -> Slot { return &e.heat; }},
    {of_time(number_key("fuel", "Fuel", as::rate, {0, 60, 2},
                        "How much fuel the emitter adds each second, at its centre.")),
     [](Emitter& e) -> Slot { return &e.fuel; }},
    {of_time(number_key(
         "swell", "Divergence", as::signed_rate, {-100, 100},
         "The emitter is a source of fluid with this divergence at its centre, or a sink if "
         "it is negative.")),
     [](Emitter& e) -> Slot { return &e.swell; }},
    {number_key("cycle", "Hue cycle", as::signed_rate, {0, 1, 0.02},
                "The colour goes through all the hues this many times each second."),
     [](Emitter& e) -> Slot { return &e.cycle; }},
    {{.key = "liquid",
      .label = "Tap",
      .help = "Whether the emitter is a tap, which keeps its disc full of liquid that moves at its "
              "velocity. White liquid is clear."},
     [](Emitter& e) -> Slot { return &e.liquid; }},
    {{.key = "drain",
      .label = "Drain",
      .help = "Whether the emitter removes the liquid within its radius."},
     [](Emitter& e) -> Slot { return &e.drain; }},
});

constexpr auto stroke_table = std::to_array<Parameter<Stroke>>({
    {number_key("points", "Points", as::number, {},
                "The pointer's position at each time. A single point adds one dab of ink."),
     [](Stroke& s) -> Slot { return &s.points; }},
    {number_key("radius", "Size", as::size, {},
                "The distance from its path that the stroke reaches."),
     [](Stroke& s) -> Slot { return &s.brush.radius; }},
    {{.key = "color", .label = "Colour", .help = "The colour of the ink, in sRGB."},
     [](Stroke& s) -> Slot { return &s.brush.color; }},
    {number_key("strength", "Strength", {"", {0, 100}}, {0, 3},
                "How hard a stroke pushes. At 1 the fluid takes on the pointer's velocity; at 0 "
                "it is left alone."),
     [](Stroke& s) -> Slot { return &s.brush.strength; }},
    {number_key("ink", "Ink amount", as::amount, {0, 8},
                "How much ink a stroke adds along its path, at any speed. At 0 it only stirs."),
     [](Stroke& s) -> Slot { return &s.brush.ink; }},
    {number_key("heat", "Heat", as::number, {-4, 4},
                "The temperature that a stroke adds along its path. A negative value cools."),
     [](Stroke& s) -> Slot { return &s.brush.heat; }},
    {number_key("fuel", "Fuel", as::amount, {0, 4}, "How much fuel a stroke adds along its path."),
     [](Stroke& s) -> Slot { return &s.brush.fuel; }},
    {number_key("swell", "Divergence", as::signed_rate, {-100, 100},
                "The pointer is a source of fluid with this divergence, which pushes the rest "
                "away. A negative value makes it a sink."),
     [](Stroke& s) -> Slot { return &s.brush.swell; }},
    {number_key(
         "erase", "Erase", as::amount, {0, 20},
         "Along the path, the ink, the fuel and the temperature's difference from the ambient are "
         "multiplied by exp(-erase)."),
     [](Stroke& s) -> Slot { return &s.brush.erase; }},
    {{.key = "liquid",
      .label = "Liquid",
      .help = "Whether the stroke pours liquid along its path. White liquid is clear."},
     [](Stroke& s) -> Slot { return &s.brush.liquid; }},
    {{.key = "drain",
      .label = "Drain",
      .help = "Whether the stroke removes the liquid along its path."},
     [](Stroke& s) -> Slot { return &s.brush.drain; }},
});

constexpr auto obstacle_table = std::to_array<Parameter<Obstacle>>({
    {{.key = "shape",
      .label = "Shape",
      .help = "Each shape uses only its own sizes. A 3D scene takes a sphere, a box or a mesh."},
     [](Obstacle& o) -> Slot { return choice_of(o.shape, shapes); }},
    {of_time(number_key("at", "Position", as::position, {},
                        "Where the obstacle's centre starts. Without it, a wall, a polygon or a "
                        "mesh stays where its points are, and other shapes are at [0.5, 0.5].")),
     [](Obstacle& o) -> Slot { return vector_slot(o.at, o.z.at); }},
    {number_key("radius", "Radius", as::size, {0.005, 0.5, 0.02},
                "The radius of a circle or a sphere."),
     [](Obstacle& o) -> Slot { return &o.radius; }},
    {number_key("size", "Size", as::size, {0.005, 1, 0.02},
                "The sides of a box, the axes of an ellipse, or the sides of the rectangle that a "
                "picture or a text is fitted into. A mesh is fitted into it too, and without it "
                "keeps the size that it has in its file."),
     [](Obstacle& o) -> Slot { return vector_slot(o.size, o.z.size); }},
    {number_key("points", "Points", as::position, {},
                "The path of a wall, or the corners of a polygon."),
     [](Obstacle& o) -> Slot { return &o.points; }},
    {number_key("thickness", "Thickness", as::distance, {0, 0.2, 0.01},
                "The thickness of a wall. However thin it is, it lets nothing through."),
     [](Obstacle& o) -> Slot { return &o.thickness; }},
    {number_key("chord", "Chord", as::size, {0.05, 1.5},
                "The length of an airfoil from nose to tail. Its nose points left."),
     [](Obstacle& o) -> Slot { return &o.chord; }},
    {{.key = "naca",
      .label = "NACA section",
      .help = "An airfoil's four digits: camber in percent of the chord, its position in tenths, "
              "and thickness in percent."},
     [](Obstacle& o) -> Slot { return &o.naca; }},
    {of_time(number_key(
         "angle", "Angle", {"degrees", limit::coordinate}, {-180, 180},
         "The rotation about z, anticlockwise. For an airfoil it is the angle of attack, "
         "nose up.")),
     [](Obstacle& o) -> Slot { return &o.angle; }},
    {of_time(number_key(
         "velocity", "Velocity", as::velocity, {-1, 1},
         "The obstacle moves at this velocity, whatever the force on it. A free body only "
         "starts with it.")),
     [](Obstacle& o) -> Slot { return vector_slot(o.velocity, o.z.velocity); }},
    {of_time(
         number_key("spin", "Spin", {"degrees/s", limit::coordinate}, {-1440, 1440},
                    "The obstacle rotates anticlockwise at this angular velocity. A free body only "
                    "starts with it.")),
     [](Obstacle& o) -> Slot { return &o.spin; }},
    {number_key("cuts", "Cuts", as::position, {},
                "Grooves that are erased from the obstacle, measured from its centre before "
                "rotation."),
     [](Obstacle& o) -> Slot { return &o.cuts; }},
    {{.key = "picture",
      .label = "Picture",
      .help = "A PNG or JPEG, relative to the scene's folder. Opaque parts are solid; in a "
              "picture with no transparency, dark parts are."},
     [](Obstacle& o) -> Slot { return &o.picture; }},
    {{.key = "text", .label = "Text", .help = "The text whose letters form the obstacle."},
     [](Obstacle& o) -> Slot { return &o.text; }},
    {number_key("density", "Density", {"", {0.001, 1000}}, {0.01, 100, 0.001},
                "The body's density over the fluid's. With it the body is free: gravity, the fluid "
                "and contacts move it. Below 1 it floats."),
     [](Obstacle& o) -> Slot { return &o.density; }},
    {{.key = "free",
      .label = "Free to",
      .help = "The parts of a free body's motion that forces may change. The others follow its "
              "velocity and spin."},
     [](Obstacle& o) -> Slot { return &o.free; }},
    {number_key("spring", "Spring", as::amount, {0, 100, 0.01},
                "The force that pulls a free body back, for each unit of distance from its "
                "starting place."),
     [](Obstacle& o) -> Slot { return &o.spring; }},
    {number_key("damping", "Damping", as::amount, {0, 10, 0.001},
                "The force that slows a free body, for each unit of its speed."),
     [](Obstacle& o) -> Slot { return &o.damping; }},
    {number_key("friction", "Friction", {"", {0, 100}}, {0, 2},
                "The Coulomb coefficient of friction. A contact has the geometric mean of its two "
                "bodies' coefficients."),
     [](Obstacle& o) -> Slot { return &o.friction; }},
    {number_key("bounce", "Bounce", {"", {0, 1}}, {0, 1},
                "The coefficient of restitution: the fraction of its speed with which a body "
                "rebounds. A contact has the larger of its two bodies' coefficients."),
     [](Obstacle& o) -> Slot { return &o.bounce; }},
    {{.key = "temperature",
      .label = "Temperature",
      .limits = limit::coordinate,
      .slider = {-2, 2},
      .help = "The fixed temperature of the surface. It passes its heat on by heat.diffusion.",
      .unset = "insulated"},
     [](Obstacle& o) -> Slot { return &o.temperature; }},
    {{.key = "file",
      .label = "File",
      .help = "An airfoil's Selig or Lednicer .dat file, or a mesh's STL file, relative to the "
              "scene's folder."},
     [](Obstacle& o) -> Slot { return &o.file; }},
});

constexpr auto joint_table = std::to_array<Parameter<Joint>>({
    {{.key = "kind",
      .label = "Kind",
      .help = "A hinge keeps two points together, a spring pulls or pushes them toward its length, "
              "and a rope keeps them within its length."},
     [](Joint& j) -> Slot { return choice_of(j.kind, joint_kinds); }},
    {number_key(
         "bodies", "Bodies", as::amount, {},
         "The two obstacles that are joined, counted from 0. A single one is tied to the box."),
     [](Joint& j) -> Slot { return &j.bodies; }},
    {number_key("at", "Position", as::position, {},
                "A hinge's axis, or the end of a spring or a rope on the second body or on the "
                "box, with the bodies in their starting places. Without it, that is the centre of "
                "the last body; for a hinge, the mean of the bodies' centres."),
     [](Joint& j) -> Slot { return Vector<std::optional<Vec2>>{&j.at, nullptr}; }},
    {number_key("from", "First end", as::position, {},
                "The end of a spring or a rope on the first body, in its starting place. Without "
                "it, that is the body's centre."),
     [](Joint& j) -> Slot { return Vector<std::optional<Vec2>>{&j.from, nullptr}; }},
    {number_key("length", "Length", as::distance, {0, 2},
                "The length of a rope, or of a spring at rest. Without it, that is the distance "
                "between the ends at the start."),
     [](Joint& j) -> Slot { return &j.length; }},
    {number_key("stiffness", "Stiffness", as::amount, {0, 100, 0.001},
                "A spring's force for each unit of length, or a hinge's torque for each radian. "
                "Without it, a spring has 1 and a hinge turns freely."),
     [](Joint& j) -> Slot { return &j.stiffness; }},
    {number_key(
         "damping", "Damping", as::amount, {0, 10, 0.0001},
         "A spring's force for each unit of speed, or a hinge's torque for each radian a second."),
     [](Joint& j) -> Slot { return &j.damping; }},
});

constexpr auto start_table = std::to_array<Parameter<Start>>({
    {{.key = "shape",
      .label = "Shape",
      .help =
          "The region that gets the ink, heat, fuel and velocity. A vortex, a lattice and noise "
          "also add a rotating flow."},
     [](Start& s) -> Slot { return choice_of(s.shape, patterns); }},
    {number_key("at", "Position", as::position, {},
                "The centre of the shape; for a lattice, a corner of a cell."),
     [](Start& s) -> Slot { return vector_slot(s.at, s.z.at); }},
    {number_key("radius", "Radius", as::size, {},
                "The radius of a circle or a sphere, or the radius at which a vortex is fastest."),
     [](Start& s) -> Slot { return &s.radius; }},
    {number_key("size", "Size", as::size, {},
                "The size of a box, a lattice cell or an eddy of noise, or of the rectangle that "
                "a picture or a text is fitted into."),
     [](Start& s) -> Slot { return vector_slot(s.size, s.z.size); }},
    {number_key("soft", "Softness", as::distance, {},
                "The width of the blurred edge of a circle, a sphere or a box."),
     [](Start& s) -> Slot { return &s.soft; }},
    {{.key = "color",
      .label = "Colour",
      .help = "The colour of the ink, in sRGB. Without it a picture has its own colours, a text "
              "is white, or black as dye, and other shapes add no ink."},
     [](Start& s) -> Slot { return &s.color; }},
    {of_time_and_position(number_key("ink", "Ink amount", as::amount, {},
                                     "The amount of that colour that is added.")),
     [](Start& s) -> Slot { return &s.ink; }},
    {of_time_and_position(
         number_key("heat", "Heat", as::number, {}, "The temperature that is added.")),
     [](Start& s) -> Slot { return &s.heat; }},
    {of_time_and_position(number_key("fuel", "Fuel", as::amount, {}, "The fuel that is added.")),
     [](Start& s) -> Slot { return &s.fuel; }},
    {of_time_and_position(
         number_key("velocity", "Velocity", as::velocity, {}, "The velocity that is added.")),
     [](Start& s) -> Slot { return vector_slot(s.velocity, s.z.velocity); }},
    {number_key("swirl", "Swirl", as::velocity, {},
                "The peak speed of a vortex (anticlockwise) or a lattice, or the RMS speed of "
                "noise."),
     [](Start& s) -> Slot { return &s.swirl; }},
    {{.key = "picture",
      .label = "Picture",
      .help = "A PNG or JPEG, relative to the scene's folder."},
     [](Start& s) -> Slot { return &s.picture; }},
    {{.key = "text", .label = "Text", .help = "The text that is written in ink."},
     [](Start& s) -> Slot { return &s.text; }},
    {{.key = "liquid", .label = "Liquid", .help = "Whether the shape is filled with liquid."},
     [](Start& s) -> Slot { return &s.liquid; }},
});

constexpr auto probe_table = std::to_array<Parameter<Probe>>({
    {number_key("at", "Position", as::position, {}, "The point to sample, or one end of the line."),
     [](Probe& p) -> Slot { return vector_slot(p.at, p.z.at); }},
    {number_key("to", "End", as::position, {}, "The other end, if the probe is a line."),
     [](Probe& p) -> Slot { return vector_slot(p.to, p.z.to); }},
    {number_key("samples", "Samples", {"", {2, 4097}}, {2, 257},
                "The number of points on a line, both ends included."),
     [](Probe& p) -> Slot { return &p.samples; }},
});

} // namespace

template <>
std::span<const Parameter<Emitter>> parameters() {
    return emitter_table;
}

template <>
std::span<const Parameter<Stroke>> parameters() {
    return stroke_table;
}

template <>
std::span<const Parameter<Obstacle>> parameters() {
    return obstacle_table;
}

template <>
std::span<const Parameter<Start>> parameters() {
    return start_table;
}

template <>
std::span<const Parameter<Probe>> parameters() {
    return probe_table;
}

template <>
std::span<const Parameter<Joint>> parameters() {
    return joint_table;
}

} // namespace whorl
