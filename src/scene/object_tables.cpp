#include "scene/options.h"
#include "scene/parameter_tables.h"

#include <array>

namespace whorl {
namespace {

constexpr auto emitter_table = std::to_array<Parameter<Emitter>>({
    {{.key = "at",
      .label = "At",
      .unit = "length",
      .limits = limit::coordinate,
      .help = "Its centre."},
     [](Emitter& e) -> Slot {
         return Vector{&e.at, &e.z.at};
     }},
    {{.key = "radius",
      .label = "Radius",
      .unit = "length",
      .limits = limit::length,
      .slider = {0.005, 0.2, 0.01},
      .help = "It acts with the weight w = exp(-2 distance² / radius²)."},
     [](Emitter& e) -> Slot { return &e.radius; }},
    {{.key = "velocity",
      .label = "Velocity",
      .unit = "length/s",
      .limits = limit::coordinate,
      .slider = {-4, 4},
      .help = "The fluid relaxes toward this. Without it, the emitter only pours ink."},
     [](Emitter& e) -> Slot {
         return Vector{&e.velocity, &e.z.velocity};
     }},
    {{.key = "drive",
      .label = "Drive",
      .unit = "1/s",
      .limits = limit::rate,
      .slider = {0, 200, 5},
      .help = "The fluid relaxes at the rate drive × w."},
     [](Emitter& e) -> Slot { return &e.drive; }},
    {{.key = "color", .label = "Colour", .help = "The ink's colour, in sRGB."},
     [](Emitter& e) -> Slot { return &e.color; }},
    {{.key = "rate",
      .label = "Rate",
      .unit = "1/s",
      .limits = limit::rate,
      .slider = {0, 60, 2},
      .help = "Ink gains rate × w × color a second."},
     [](Emitter& e) -> Slot { return &e.rate; }},
    {{.key = "start",
      .label = "Start",
      .unit = "s",
      .limits = limit::seconds,
      .help = "When it starts."},
     [](Emitter& e) -> Slot { return &e.start; }},
    {{.key = "stop",
      .label = "Stop",
      .unit = "s",
      .limits = limit::seconds,
      .help = "When it stops."},
     [](Emitter& e) -> Slot { return &e.stop; }},
    {{.key = "heat",
      .label = "Heat",
      .unit = "1/s",
      .limits = limit::coordinate,
      .slider = {-30, 30},
      .help = "The temperature gains heat × w a second."},
     [](Emitter& e) -> Slot { return &e.heat; }},
    {{.key = "swell",
      .label = "Swell",
      .unit = "1/s",
      .limits = limit::coordinate,
      .slider = {-100, 100},
      .help = "Fluid wells up with the divergence swell × w. Below zero it drains away."},
     [](Emitter& e) -> Slot { return &e.swell; }},
    {{.key = "cycle",
      .label = "Hue cycle",
      .unit = "1/s",
      .limits = limit::coordinate,
      .slider = {0, 1, 0.02},
      .help = "How often a second the colour goes round the hues."},
     [](Emitter& e) -> Slot { return &e.cycle; }},
});

constexpr auto stroke_table = std::to_array<Parameter<Stroke>>({
    {{.key = "points",
      .label = "Points",
      .limits = limit::coordinate,
      .help = "Where the pointer is at each time. One point alone is a dab of ink."},
     [](Stroke& s) -> Slot { return &s.points; }},
    {{.key = "radius",
      .label = "Size",
      .unit = "length",
      .limits = limit::length,
      .help = "How far from its path the stroke reaches."},
     [](Stroke& s) -> Slot { return &s.brush.radius; }},
    {{.key = "color", .label = "Colour", .help = "The ink's colour, in sRGB."},
     [](Stroke& s) -> Slot { return &s.brush.color; }},
    {{.key = "strength",
      .label = "Strength",
      .limits = {0, 100},
      .slider = {0, 3},
      .help = "How hard a drag pushes. At 1 the fluid takes on the pointer's velocity; at 0 it is "
              "left alone."},
     [](Stroke& s) -> Slot { return &s.brush.strength; }},
    {{.key = "ink",
      .label = "Ink amount",
      .limits = limit::rate,
      .slider = {0, 8},
      .help = "How much ink a drag lays along its path, however fast it moves. At 0 it only "
              "stirs."},
     [](Stroke& s) -> Slot { return &s.brush.ink; }},
    {{.key = "heat",
      .label = "Heat",
      .limits = limit::coordinate,
      .slider = {-4, 4},
      .help = "The temperature that a drag adds along its path. Below zero it cools."},
     [](Stroke& s) -> Slot { return &s.brush.heat; }},
    {{.key = "swell",
      .label = "Swell",
      .unit = "1/s",
      .limits = limit::coordinate,
      .slider = {-100, 100},
      .help = "Fluid wells up under the pointer with this divergence, and pushes the rest away. "
              "Below zero it pulls."},
     [](Stroke& s) -> Slot { return &s.brush.swell; }},
    {{.key = "erase",
      .label = "Erase",
      .limits = limit::rate,
      .slider = {0, 20},
      .help = "Ink along the path shrinks by exp(-erase), and so does the temperature's difference "
              "from the ambient."},
     [](Stroke& s) -> Slot { return &s.brush.erase; }},
});

constexpr auto obstacle_table = std::to_array<Parameter<Obstacle>>({
    {{.key = "shape",
      .label = "Shape",
      .help = "Each shape reads only its own sizes. A 3D scene takes a sphere or a box."},
     [](Obstacle& o) -> Slot { return choice_of(o.shape, shapes); }},
    {{.key = "at",
      .label = "At",
      .unit = "length",
      .limits = limit::coordinate,
      .help = "Its centre. Without it, a wall or a polygon stands where its points are, and the "
              "others at [0.5, 0.5]."},
     [](Obstacle& o) -> Slot {
         return Vector{&o.at, &o.z.at};
     }},
    {{.key = "radius",
      .label = "Radius",
      .unit = "length",
      .limits = limit::length,
      .slider = {0.005, 0.5, 0.02},
      .help = "Of a circle or a sphere."},
     [](Obstacle& o) -> Slot { return &o.radius; }},
    {{.key = "size",
      .label = "Size",
      .unit = "length",
      .limits = limit::length,
      .slider = {0.005, 1, 0.02},
      .help = "The sides of a box, or what a picture or a text is fitted into."},
     [](Obstacle& o) -> Slot {
         return Vector{&o.size, &o.z.size};
     }},
    {{.key = "points",
      .label = "Points",
      .unit = "length",
      .limits = limit::coordinate,
      .help = "The path of a wall, or the corners of a polygon."},
     [](Obstacle& o) -> Slot { return &o.points; }},
    {{.key = "thickness",
      .label = "Thickness",
      .unit = "length",
      .limits = limit::rate,
      .slider = {0, 0.2, 0.01},
      .help = "Of a wall. However thin, it lets nothing through."},
     [](Obstacle& o) -> Slot { return &o.thickness; }},
    {{.key = "chord",
      .label = "Chord",
      .unit = "length",
      .limits = limit::length,
      .slider = {0.05, 1.5},
      .help = "The length of an airfoil. Its nose points left."},
     [](Obstacle& o) -> Slot { return &o.chord; }},
    {{.key = "naca",
      .label = "NACA section",
      .help = "An airfoil's four digits: camber in percent, its place in tenths, and thickness in "
              "percent."},
     [](Obstacle& o) -> Slot { return &o.naca; }},
    {{.key = "angle",
      .label = "Angle",
      .unit = "degrees",
      .limits = limit::coordinate,
      .slider = {-180, 180},
      .help = "Anticlockwise, about z. For an airfoil it is the angle of attack, nose up."},
     [](Obstacle& o) -> Slot { return &o.angle; }},
    {{.key = "velocity",
      .label = "Velocity",
      .unit = "length/s",
      .limits = limit::coordinate,
      .slider = {-1, 1},
      .help = "How it moves by itself."},
     [](Obstacle& o) -> Slot {
         return Vector{&o.velocity, &o.z.velocity};
     }},
    {{.key = "spin",
      .label = "Spin",
      .unit = "degrees/s",
      .limits = limit::coordinate,
      .slider = {-1440, 1440},
      .help = "How fast it turns by itself, anticlockwise."},
     [](Obstacle& o) -> Slot { return &o.spin; }},
    {{.key = "cuts",
      .label = "Cuts",
      .unit = "length",
      .limits = limit::coordinate,
      .help = "Grooves that are erased from it, measured from its centre before it is turned."},
     [](Obstacle& o) -> Slot { return &o.cuts; }},
    {{.key = "picture",
      .label = "Picture",
      .help = "A PNG or JPEG, named from the scene's folder. Dark or opaque is solid."},
     [](Obstacle& o) -> Slot { return &o.picture; }},
    {{.key = "text", .label = "Text", .help = "The words that are solid."},
     [](Obstacle& o) -> Slot { return &o.text; }},
});

constexpr auto start_table = std::to_array<Parameter<Start>>({
    {{.key = "shape",
      .label = "Shape",
      .help = "Where its ink, heat and velocity go. A vortex, a lattice and noise also swirl."},
     [](Start& s) -> Slot { return choice_of(s.shape, patterns); }},
    {{.key = "at",
      .label = "At",
      .unit = "length",
      .limits = limit::coordinate,
      .help = "Its centre; for a lattice, a corner of a cell."},
     [](Start& s) -> Slot {
         return Vector{&s.at, &s.z.at};
     }},
    {{.key = "radius",
      .label = "Radius",
      .unit = "length",
      .limits = limit::length,
      .help = "Of a circle or a sphere, or where a vortex is fastest."},
     [](Start& s) -> Slot { return &s.radius; }},
    {{.key = "size",
      .label = "Size",
      .unit = "length",
      .limits = limit::length,
      .help = "Of a box, of a cell of a lattice, or of an eddy of noise; or what a picture or a "
              "text is fitted into."},
     [](Start& s) -> Slot {
         return Vector{&s.size, &s.z.size};
     }},
    {{.key = "soft",
      .label = "Softness",
      .unit = "length",
      .limits = limit::rate,
      .help = "The width of the edge of a circle, a sphere or a box."},
     [](Start& s) -> Slot { return &s.soft; }},
    {{.key = "color",
      .label = "Colour",
      .help = "The ink's colour, in sRGB. Without it there is no ink, but that a picture has its "
              "own colours and a text is white."},
     [](Start& s) -> Slot { return &s.color; }},
    {{.key = "ink",
      .label = "Ink amount",
      .limits = limit::rate,
      .help = "How much of the colour it adds."},
     [](Start& s) -> Slot { return &s.ink; }},
    {{.key = "heat",
      .label = "Heat",
      .limits = limit::coordinate,
      .help = "The temperature that it adds."},
     [](Start& s) -> Slot { return &s.heat; }},
    {{.key = "velocity",
      .label = "Velocity",
      .unit = "length/s",
      .limits = limit::coordinate,
      .help = "The velocity that it adds."},
     [](Start& s) -> Slot {
         return Vector{&s.velocity, &s.z.velocity};
     }},
    {{.key = "swirl",
      .label = "Swirl",
      .unit = "length/s",
      .limits = limit::coordinate,
      .help =
          "The peak speed of a vortex (anticlockwise) or of a lattice; the RMS speed of noise."},
     [](Start& s) -> Slot { return &s.swirl; }},
    {{.key = "picture",
      .label = "Picture",
      .help = "A PNG or JPEG, named from the scene's folder."},
     [](Start& s) -> Slot { return &s.picture; }},
    {{.key = "text", .label = "Text", .help = "The words that are laid in ink."},
     [](Start& s) -> Slot { return &s.text; }},
});

constexpr auto probe_table = std::to_array<Parameter<Probe>>({
    {{.key = "at",
      .label = "At",
      .unit = "length",
      .limits = limit::coordinate,
      .help = "The point, or one end of the line."},
     [](Probe& p) -> Slot {
         return Vector{&p.at, &p.z.at};
     }},
    {{.key = "to",
      .label = "To",
      .unit = "length",
      .limits = limit::coordinate,
      .help = "The other end, if it is a line."},
     [](Probe& p) -> Slot {
         return Vector{&p.to, &p.z.to};
     }},
    {{.key = "samples",
      .label = "Samples",
      .limits = {2, 4097},
      .slider = {2, 257},
      .help = "How many a line takes, both ends included."},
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

} // namespace whorl
