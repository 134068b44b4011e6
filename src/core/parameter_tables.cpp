#include "core/parameter_tables.h"

#include "core/options.h"
#include "core/preset.h"
#include "core/spelling.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <array>
#include <limits>
#include <type_traits>

namespace whorl {
namespace {

constexpr Range coordinate{-1e6, 1e6};
constexpr Range length{1e-6, 1e6};
constexpr Range rate{0, 1e6};
constexpr Range seconds{0, std::numeric_limits<double>::infinity()};

constexpr auto scene_table = std::to_array<Parameter<Scene>>({
    {{.key = "format",
      .label = "Format",
      .limits = {1, 1},
      .help = "The version of the scene format that the file is written in."},
     [](Scene& s) -> Slot { return &s.format; }},
    {{.key = "title", .label = "Title", .help = "The name that the window shows for the scene."},
     [](Scene& s) -> Slot { return &s.title; }},
    {{.key = "about", .label = "About", .help = "A sentence or two on what the scene shows."},
     [](Scene& s) -> Slot { return &s.about; }},
    {{.key = "view", .label = "View", .help = "What the window shows when the scene opens."},
     [](Scene& s) -> Slot { return choice_of(s.view, views); }},
    {{.key = "lesson.task",
      .label = "Try this",
      .help = "One thing to try. A scene that has one is a lesson."},
     [](Scene& s) -> Slot { return &s.lesson.task; }},
    {{.key = "lesson.key",
      .label = "Lesson key",
      .help = "The key that the lesson's button sets, if it has a button."},
     [](Scene& s) -> Slot { return &s.lesson.key; }},
    {{.key = "lesson.value",
      .label = "Lesson value",
      .help = "What the lesson's button sets its key to."},
     [](Scene& s) -> Slot { return &s.lesson.value; }},
    {{.key = "preset",
      .label = "Preset",
      .help = "Sets the layout, the pressure solver and both advection schemes. Classic is Stam's "
              "method of 1999. Vivid keeps its swirls and its ink."},
     [](Scene& s) -> Slot { return preset_choice(s); }},
    {{.key = "domain.size",
      .label = "Box size",
      .unit = "length",
      .limits = {1e-4, 1e6},
      .help = "Width and height of the box. The width snaps to a whole number of square cells."},
     [](Scene& s) -> Slot { return &s.domain.size; }},
    {{.key = "grid.resolution",
      .label = "Resolution",
      .unit = "cells",
      .limits = {8, 4096},
      .slider = {16, 512, 16},
      .help = "Cells across the height of the box. More cells give finer swirls and cost more "
              "time. The flow carries over when this changes."},
     [](Scene& s) -> Slot { return &s.grid.resolution; }},
    {{.key = "grid.layout",
      .label = "Layout",
      .help = "Where the velocity is kept: at the centres of the cells, or on their faces. Only on "
              "the faces can a projection remove all of the divergence."},
     [](Scene& s) -> Slot { return choice_of(s.grid.layout, layouts); }},
    {{.key = "time.step",
      .label = "Time step",
      .unit = "s",
      .limits = {1e-6, 1},
      .slider = {0.001, 0.1, 1e-4},
      .help = "How much time one step of the solver covers."},
     [](Scene& s) -> Slot { return &s.time.step; }},
    {{.key = "fluid.viscosity",
      .label = "Viscosity",
      .unit = "length²/s",
      .limits = rate,
      .slider = {0, 0.05, 2e-5},
      .help = "How thick the fluid is. Thick fluid smooths out small swirls, as honey does."},
     [](Scene& s) -> Slot { return &s.fluid.viscosity; }},
    {{.key = "fluid.vorticity",
      .label = "Confinement",
      .unit = "1/s",
      .limits = {0, 1000},
      .slider = {0, 30},
      .help = "Spins up the small swirls that a coarse grid smears away. It looks lively, but it "
              "adds energy that a real fluid would not have."},
     [](Scene& s) -> Slot { return &s.fluid.vorticity; }},
    {{.key = "fluid.fade",
      .label = "Drag",
      .unit = "1/s",
      .limits = rate,
      .slider = {0, 5, 0.2},
      .help = "How fast all motion dies away. At 1, about a third is left after a second."},
     [](Scene& s) -> Slot { return &s.fluid.fade; }},
    {{.key = "emitters.enabled",
      .label = "Jets",
      .help = "Whether the scene's emitters pour in ink and push the fluid."},
     [](Scene& s) -> Slot { return &s.emitters.enabled; }},
    {{.key = "ink.scale",
      .label = "Ink detail",
      .unit = "×",
      .limits = {1, 8},
      .slider = {1, 8},
      .help = "How many times finer the ink's grid is than the flow's. Finer ink keeps thinner "
              "threads, and costs time with the square of this."},
     [](Scene& s) -> Slot { return &s.ink.scale; }},
    {{.key = "ink.fade",
      .label = "Ink fading",
      .unit = "1/s",
      .limits = rate,
      .slider = {0, 5, 0.2},
      .help = "How fast ink disappears. At 1, about a third is left after a second."},
     [](Scene& s) -> Slot { return &s.ink.fade; }},
    {{.key = "ink.diffusion",
      .label = "Ink diffusion",
      .unit = "length²/s",
      .limits = rate,
      .slider = {0, 0.002, 5e-6},
      .help = "How fast ink spreads by itself, even in still fluid."},
     [](Scene& s) -> Slot { return &s.ink.diffusion; }},
    {{.key = "pressure.solver",
      .label = "Pressure solver",
      .help = "How the pressure is found. Gauss-Seidel and Jacobi make a fixed number of sweeps. "
              "Conjugate gradients and multigrid go on until they reach the tolerance."},
     [](Scene& s) -> Slot { return choice_of(s.pressure.solver, pressure_solvers); }},
    {{.key = "pressure.sweeps",
      .label = "Pressure sweeps",
      .limits = {0, 20000},
      .slider = {0, 160},
      .help = "Passes over the grid that look for the pressure which stops the fluid from piling "
              "up or thinning out. With few it is squashy; with many it acts like water."},
     [](Scene& s) -> Slot { return &s.pressure.sweeps; }},
    {{.key = "pressure.tolerance",
      .label = "Tolerance",
      .limits = {0, 1},
      .slider = {1e-6, 0.5, 1e-6},
      .help = "The residual at which conjugate gradients and multigrid stop. They also stop once "
              "the divergence is down to the rounding of the velocity."},
     [](Scene& s) -> Slot { return &s.pressure.tolerance; }},
    {{.key = "pressure.max_iterations",
      .label = "Most iterations",
      .limits = {0, 20000},
      .slider = {1, 1000, 5},
      .help = "Where conjugate gradients and multigrid give up, with a warning."},
     [](Scene& s) -> Slot { return &s.pressure.max_iterations; }},
    {{.key = "pressure.warm_start",
      .label = "Warm start",
      .help = "Whether a solve starts from the last step's pressure, and not from zero."},
     [](Scene& s) -> Slot { return &s.pressure.warm_start; }},
    {{.key = "advection.velocity",
      .label = "Flow advection",
      .help =
          "How the flow carries itself. Semi-Lagrangian looks back along it, and blurs. MacCormack "
          "corrects most of that blur. Forward steps ahead, and blows up past one cell a step."},
     [](Scene& s) -> Slot {
         return choice_of(s.advection.velocity, std::span(advections).first(3));
     }},
    {{.key = "advection.ink",
      .label = "Ink advection",
      .help = "How the flow carries the ink. Conservative hands it from cell to cell, so none is "
              "lost or made. The others are as for the flow."},
     [](Scene& s) -> Slot { return choice_of(s.advection.ink, advections); }},
    {{.key = "diffusion.scheme",
      .label = "Diffusion",
      .help = "Implicit diffusion is stable at any rate. Explicit is cheaper, and blows up once "
              "the rate × dt / h² is past 1/4."},
     [](Scene& s) -> Slot { return choice_of(s.diffusion.scheme, diffusion_schemes); }},
    {{.key = "diffusion.sweeps",
      .label = "Diffusion sweeps",
      .limits = {0, 20000},
      .slider = {0, 160},
      .help = "Passes over the grid that apply viscosity and ink diffusion. Thick fluid and fine "
              "grids need more."},
     [](Scene& s) -> Slot { return &s.diffusion.sweeps; }},
    {{.key = "edges.left.kind",
      .label = "Left and right",
      .help = "A wall that the fluid slips along, or a seam: what leaves here comes back in on the "
              "right."},
     [](Scene& s) -> Slot { return choice_of(s.edges.left.kind, edge_kinds); }},
    {{.key = "edges.right.kind",
      .label = "Right",
      .help = "Periodic if and only if the left edge is."},
     [](Scene& s) -> Slot { return choice_of(s.edges.right.kind, edge_kinds); }},
    {{.key = "edges.bottom.kind",
      .label = "Bottom and top",
      .help = "A wall that the fluid slips along, or a seam: what leaves here comes back in at the "
              "top."},
     [](Scene& s) -> Slot { return choice_of(s.edges.bottom.kind, edge_kinds); }},
    {{.key = "edges.top.kind",
      .label = "Top",
      .help = "Periodic if and only if the bottom edge is."},
     [](Scene& s) -> Slot { return choice_of(s.edges.top.kind, edge_kinds); }},
});

constexpr auto emitter_table = std::to_array<Parameter<Emitter>>({
    {{.key = "at", .label = "At", .unit = "length", .limits = coordinate, .help = "Its centre."},
     [](Emitter& e) -> Slot { return &e.at; }},
    {{.key = "radius",
      .label = "Radius",
      .unit = "length",
      .limits = length,
      .help = "It acts with the weight w = exp(-2 distance² / radius²)."},
     [](Emitter& e) -> Slot { return &e.radius; }},
    {{.key = "velocity",
      .label = "Velocity",
      .unit = "length/s",
      .limits = coordinate,
      .help = "The fluid relaxes toward this. Without it, the emitter only pours ink."},
     [](Emitter& e) -> Slot { return &e.velocity; }},
    {{.key = "drive",
      .label = "Drive",
      .unit = "1/s",
      .limits = rate,
      .help = "The fluid relaxes at the rate drive × w."},
     [](Emitter& e) -> Slot { return &e.drive; }},
    {{.key = "color", .label = "Colour", .help = "The ink's colour, in sRGB."},
     [](Emitter& e) -> Slot { return &e.color; }},
    {{.key = "rate",
      .label = "Rate",
      .unit = "1/s",
      .limits = rate,
      .help = "Ink gains rate × w × color a second."},
     [](Emitter& e) -> Slot { return &e.rate; }},
    {{.key = "start", .label = "Start", .unit = "s", .limits = seconds, .help = "When it starts."},
     [](Emitter& e) -> Slot { return &e.start; }},
    {{.key = "stop", .label = "Stop", .unit = "s", .limits = seconds, .help = "When it stops."},
     [](Emitter& e) -> Slot { return &e.stop; }},
});

constexpr auto stroke_table = std::to_array<Parameter<Stroke>>({
    {{.key = "points",
      .label = "Points",
      .limits = coordinate,
      .help = "Where the pointer is at each time. One point alone is a dab of ink."},
     [](Stroke& s) -> Slot { return &s.points; }},
    {{.key = "radius",
      .label = "Size",
      .unit = "length",
      .limits = length,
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
      .limits = rate,
      .slider = {0, 8},
      .help = "How much ink a drag lays along its path, however fast it moves. At 0 it only "
              "stirs."},
     [](Stroke& s) -> Slot { return &s.brush.ink; }},
});

} // namespace

template <>
std::span<const Parameter<Scene>> parameters() {
    return scene_table;
}

template <>
std::span<const Parameter<Emitter>> parameters() {
    return emitter_table;
}

template <>
std::span<const Parameter<Stroke>> parameters() {
    return stroke_table;
}

template <class Owner>
const Parameter<Owner>& find_parameter(std::string_view key) {
    const std::string lower = lower_case(key);
    std::vector<std::string_view> known;
    for (const auto& parameter : parameters<Owner>()) {
        if (parameter.key == lower) return parameter;
        known.push_back(parameter.key);
    }
    std::string advice = fmt::format("the keys here are {}", fmt::join(known, ", "));
    if constexpr (std::is_same_v<Owner, Scene>) {
        advice = "`whorl params` lists the keys";
        for (const std::string_view list : {"emitter", "stroke"}) {
            known.push_back(list);
            if (lower.starts_with(std::string(list) + '.') && !lower.ends_with(".enabled"))
                throw InputError(
                    fmt::format("unknown key {0}; each {1} has its own keys, under [[{1}]] "
                                "or in --set '{1}=[{{KEY=VALUE}}]'",
                                in_quotes(key), list));
        }
    }
    if (const auto nearest = nearest_word(key, known); !nearest.empty())
        advice = fmt::format("did you mean \"{}\"?", nearest);
    throw InputError(fmt::format("unknown key {}; {}", in_quotes(key), advice));
}

template const Parameter<Scene>& find_parameter(std::string_view);
template const Parameter<Emitter>& find_parameter(std::string_view);
template const Parameter<Stroke>& find_parameter(std::string_view);

} // namespace whorl
