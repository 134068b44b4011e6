#include "scene/parameter_tables.h"

#include "base/spelling.h"
#include "scene/lists.h"
#include "scene/options.h"
#include "scene/preset.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <type_traits>

namespace whorl {
namespace {

/// `conservative` is no scheme for the velocity, so the list leaves it out.
Choice velocity_choice(Advection& member) {
    static constexpr auto gap = static_cast<std::size_t>(Advection::conservative);
    return {velocity_advections, &member,
            [](const void* target) -> std::optional<std::size_t> {
                const auto value = static_cast<std::size_t>(*static_cast<const Advection*>(target));
                if (value == gap) return velocity_advections.size(); // To be refused.
                return value > gap ? value - 1 : value;
            },
            [](void* target, std::size_t index) {
                *static_cast<Advection*>(target) =
                    static_cast<Advection>(index < gap ? index : index + 1);
            }};
}

constexpr auto scene_table = std::to_array<Parameter<Scene>>({
    {{.key = "format",
      .label = "Format",
      .limits = {1, scene_format},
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
      .help = "Sets the keys that pick the method. Classic is Stam's method of 1999. Vivid keeps "
              "its swirls and its ink. Accurate is second order, and matches published results. "
              "Auto is classic for a plain stirred box, and accurate where the physics needs it."},
     [](Scene& s) -> Slot { return preset_choice(s); }},
    {{.key = "engine",
      .label = "Engine",
      .help = "What does the work. The CPU has every method and is the reference. The GPU is for "
              "large grids. The flow carries over when this changes."},
     [](Scene& s) -> Slot { return choice_of(s.engine, engines); }},
    {{.key = "gpu.passes",
      .label = "Passes",
      .help = "How the GPU engine runs its shaders. Compute needs OpenGL 4.3, and makes several "
              "sweeps in one pass. Auto takes it where there is that."},
     [](Scene& s) -> Slot { return choice_of(s.gpu.passes, pass_kinds); }},
    {{.key = "gpu.precision",
      .label = "Store",
      .help = "What the GPU engine stores its fields in. Float16 moves half the bytes, has three "
              "digits, and promises no tolerance and no conservation."},
     [](Scene& s) -> Slot { return choice_of(s.gpu.precision, precisions); }},
    {{.key = "domain.size",
      .label = "Box size",
      .unit = "length",
      .limits = {1e-4, 1e6},
      .help = "Width and height of the box. A third number, its depth, makes the scene 3D. Width "
              "and depth snap to a whole number of cells."},
     [](Scene& s) -> Slot {
         return Vector{&s.domain.size, &s.domain.depth};
     }},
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
      .limits = limit::rate,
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
      .limits = limit::rate,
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
      .limits = limit::rate,
      .slider = {0, 5, 0.2},
      .help = "How fast ink disappears. At 1, about a third is left after a second."},
     [](Scene& s) -> Slot { return &s.ink.fade; }},
    {{.key = "ink.diffusion",
      .label = "Ink diffusion",
      .unit = "length²/s",
      .limits = limit::rate,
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
    {{.key = "pressure.incremental",
      .label = "Incremental",
      .help = "Whether flux advection feels the last pressure, which makes it second order in "
              "time. It implies a warm start."},
     [](Scene& s) -> Slot { return &s.pressure.incremental; }},
    {{.key = "advection.velocity",
      .label = "Flow advection",
      .help =
          "How the flow carries itself. Semi-Lagrangian looks back along it, and blurs. MacCormack "
          "corrects most of that blur. Forward steps ahead, and blows up past one cell a step. "
          "Central fluxes blur nothing, and need viscosity. Fifth-order upwind fluxes damp only "
          "what "
          "is too fine for the grid. Both take as many substeps as the CFL limit asks."},
     [](Scene& s) -> Slot { return velocity_choice(s.advection.velocity); }},
    {{.key = "advection.ink",
      .label = "Ink advection",
      .help =
          "How the flow carries ink and heat. Conservative hands it from cell to cell, so none is "
          "lost or made. The others are as for the flow."},
     [](Scene& s) -> Slot { return choice_of(s.advection.ink, advections); }},
    {{.key = "diffusion.scheme",
      .label = "Diffusion",
      .help = "Implicit diffusion is stable at any rate. Explicit is cheaper, and blows up once "
              "the rate × dt / h² is past 1/4, or 1/6 in 3D. Runge-Kutta takes as many stages as "
              "it needs, and is right at any rate."},
     [](Scene& s) -> Slot { return choice_of(s.diffusion.scheme, diffusion_schemes); }},
    {{.key = "diffusion.sweeps",
      .label = "Diffusion sweeps",
      .limits = {0, 20000},
      .slider = {0, 160},
      .help = "Passes over the grid that implicit diffusion makes. Left to itself, it is solved to "
              "1% at any rate. With a number, thick fluid and fine grids need more.",
      .unset = "auto"},
     [](Scene& s) -> Slot { return AutomaticCount{&s.diffusion.sweeps}; }},
});

} // namespace

template <>
std::span<const Parameter<Scene>> parameters() {
    static const auto all = [] {
        std::vector table(scene_table.begin(), scene_table.end());
        for (const Parameter<Scene>& key : world_parameters()) table.push_back(key);
        return table;
    }();
    return all;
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
        for (const std::string_view list : list_names) {
            known.push_back(list);
            if (lower.starts_with(std::string(list) + '.') && !lower.ends_with(".enabled"))
                throw InputError(
                    fmt::format("unknown key {0}; each {1} has its own keys, under [[{1}]] "
                                "or in --set '{1}=[{{KEY=VALUE}}]' or --set {1}.0.KEY=VALUE",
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
template const Parameter<Obstacle>& find_parameter(std::string_view);
template const Parameter<Start>& find_parameter(std::string_view);
template const Parameter<Probe>& find_parameter(std::string_view);

} // namespace whorl
