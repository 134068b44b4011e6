#include "scene/keys/parameter_tables.h"

#include "base/strings.h"
#include "scene/advection_schemes.h"
#include "scene/keys/options.h"
#include "scene/method_choice.h"
#include "scene/object_lists.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <type_traits>

namespace whorl {
namespace {

/// A choice among the advection schemes whose kernel is not `Excluded`. It reads any other scheme
/// as an index past the end, which is then refused.
template <AdvectionScheme::Kernel Excluded>
Choice scheme_choice(Advection& member) {
    static std::vector<Advection> schemes;
    static const std::vector<Option> options = [] {
        std::vector<Option> list;
        for (std::size_t k = 0; k < advection_scheme_count; ++k)
            if (const auto scheme = static_cast<Advection>(k); scheme_of(scheme).kernel != Excluded)
                schemes.push_back(scheme),
                    list.push_back({scheme_of(scheme).word, scheme_of(scheme).label});
        return list;
    }();
    return {options, &member,
            [](const void* target) -> std::optional<std::size_t> {
                return std::ranges::find(schemes, *static_cast<const Advection*>(target)) -
                       schemes.begin();
            },
            [](void* target, std::size_t index) {
                *static_cast<Advection*>(target) = schemes.at(index);
            }};
}

constexpr auto scene_table = std::to_array<Parameter<Scene>>({
    {number_key("format", "Format", {"", {1, scene_format}}, {},
                "The version of the scene format that the file is written in."),
     [](Scene& s) -> Slot { return &s.format; }},
    {{.key = "title", .label = "Title", .help = "The name that the window shows for the scene."},
     [](Scene& s) -> Slot { return &s.title; }},
    {{.key = "about", .label = "About", .help = "A sentence or two on what the scene shows."},
     [](Scene& s) -> Slot { return &s.about; }},
    {{.key = "view",
      .label = "View",
      .help = "The view that the window shows when the scene opens."},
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
      .help = "The value that the lesson's button gives to its key."},
     [](Scene& s) -> Slot { return &s.lesson.value; }},
    {{.key = "preset",
      .label = "Preset",
      .help = "Sets the keys that choose the numerical method. Classic is Stam's Stable Fluids "
              "(1999). Vivid has less numerical dissipation, and conserves ink. Accurate is second "
              "order, and matches published results. Auto is classic for a plain stirred box, and "
              "accurate where the physics needs it."},
     [](Scene& s) -> Slot { return preset_choice(s); }},
    {{.key = "engine",
      .label = "Engine",
      .help = "The processor that runs the solver. The CPU has every method and is the reference. "
              "The GPU is for large grids. The flow is kept when this changes."},
     [](Scene& s) -> Slot { return choice_of(s.engine, engines); }},
    {{.key = "gpu.passes",
      .label = "Shaders",
      .help = "The kind of shader that the GPU engine runs. Compute shaders need OpenGL 4.3, and "
              "make several sweeps in one pass. Auto uses them if they are available."},
     [](Scene& s) -> Slot { return choice_of(s.gpu.passes, pass_kinds); }},
    {{.key = "gpu.precision",
      .label = "Storage",
      .help = "The number format of the GPU engine's fields. Float16 halves the memory traffic, "
              "but has only three digits, so it guarantees no tolerance and no conservation."},
     [](Scene& s) -> Slot { return choice_of(s.gpu.precision, precisions); }},
    {number_key("domain.size", "Box size", {"length", {1e-4, 1e6}}, {},
                "The width and height of the box. A third number, its depth, makes the scene 3D. "
                "Width and depth are rounded to a whole number of cells."),
     [](Scene& s) -> Slot { return vector_slot(s.domain.size, s.domain.depth); }},
    {number_key("grid.resolution", "Resolution", {"cells", {8, 4096}}, {16, 512, 16},
                "The number of cells across the height of the box. More cells resolve smaller "
                "vortices and take more time. The flow is kept when this changes."),
     [](Scene& s) -> Slot { return &s.grid.resolution; }},
    {{.key = "grid.layout",
      .label = "Grid",
      .help =
          "Where the velocity is stored: at the cell centres (collocated) or on the faces "
          "(staggered, a MAC grid). Only on the faces can the projection remove all divergence."},
     [](Scene& s) -> Slot { return choice_of(s.grid.layout, layouts); }},
    {number_key("time.step", "Time step", {"s", {1e-6, 1}}, {0.001, 0.1, 1e-4},
                "The time that one step covers. The CFL number, speed × time step / cell size, is "
                "how many cells the fluid crosses in a step."),
     [](Scene& s) -> Slot { return &s.time.step; }},
    {of_time(number_key(
         "fluid.viscosity", "Kinematic viscosity", as::diffusivity, {0, 0.05, 2e-5},
         "How thick the fluid is: its viscosity over its density, ν. Thick fluid smooths "
         "out small vortices, as honey does.")),
     [](Scene& s) -> Slot { return &s.fluid.viscosity; }},
    {of_time(number_key(
         "fluid.vorticity", "Vorticity confinement", {"1/s", {0, 1000}}, {0, 30},
         "A force that spins up the small vortices that a coarse grid smears away. It looks "
         "lively, but it adds energy that a real fluid would not have.")),
     [](Scene& s) -> Slot { return &s.fluid.vorticity; }},
    {of_time(number_key(
         "fluid.fade", "Damping", as::rate, {0, 5, 0.2},
         "The rate at which all motion dies away. At 1, about a third of the velocity is "
         "left after a second.")),
     [](Scene& s) -> Slot { return &s.fluid.fade; }},
    {{.key = "emitters.enabled",
      .label = "Emitters",
      .help = "Whether the scene's emitters add ink and push the fluid."},
     [](Scene& s) -> Slot { return &s.emitters.enabled; }},
    {number_key("ink.scale", "Ink resolution", {"×", {1, 8}}, {1, 8},
                "How many times finer the ink's grid is than the velocity's. Finer ink keeps "
                "thinner threads, and its cost grows with the square of this."),
     [](Scene& s) -> Slot { return &s.ink.scale; }},
    {of_time(number_key(
         "ink.fade", "Ink fading", as::rate, {0, 5, 0.2},
         "The rate at which ink disappears. At 1, about a third is left after a second.")),
     [](Scene& s) -> Slot { return &s.ink.fade; }},
    {of_time(number_key("ink.diffusion", "Ink diffusivity", as::diffusivity, {0, 0.002, 5e-6},
                        "How fast the ink spreads by itself, even in still fluid.")),
     [](Scene& s) -> Slot { return &s.ink.diffusion; }},
    {{.key = "pressure.solver",
      .label = "Pressure solver",
      .help = "How the Poisson equation for the pressure is solved. Gauss-Seidel and Jacobi make a "
              "fixed number of sweeps. Conjugate gradients and multigrid iterate until the "
              "residual is within the tolerance."},
     [](Scene& s) -> Slot { return choice_of(s.pressure.solver, pressure_solvers); }},
    {number_key("pressure.sweeps", "Pressure sweeps", {"", {0, 20000}}, {0, 160},
                "The number of passes over the grid that solve the Poisson equation for the "
                "pressure. With few the fluid is compressible; with many it acts like water."),
     [](Scene& s) -> Slot { return &s.pressure.sweeps; }},
    {number_key("pressure.tolerance", "Tolerance", {"", {0, 1}}, {1e-6, 0.5, 1e-6},
                "Conjugate gradients and multigrid stop when the residual, the part of the Poisson "
                "equation that is still unsolved, is this fraction of the right-hand side. They "
                "also stop once the divergence is only rounding error."),
     [](Scene& s) -> Slot { return &s.pressure.tolerance; }},
    {number_key("pressure.max_iterations", "Iteration limit", {"", {0, 20000}}, {1, 1000, 5},
                "Conjugate gradients and multigrid stop after this many iterations, with a "
                "warning, even if they have not reached the tolerance."),
     [](Scene& s) -> Slot { return &s.pressure.max_iterations; }},
    {{.key = "pressure.warm_start",
      .label = "Warm start",
      .help = "Whether each solve starts from the last step's pressure instead of zero."},
     [](Scene& s) -> Slot { return &s.pressure.warm_start; }},
    {{.key = "pressure.incremental",
      .label = "Incremental projection",
      .help = "Whether the flux schemes include the last pressure gradient (an incremental "
              "projection), which makes them second order in time. It implies a warm start."},
     [](Scene& s) -> Slot { return &s.pressure.incremental; }},
    {{.key = "advection.velocity",
      .label = "Advection",
      .help = "How the flow transports its own velocity. Semi-Lagrangian traces back along the "
              "flow, and blurs. MacCormack corrects most of that blur. Forward blows up past a CFL "
              "number of 1, which is one cell a step. Central fluxes do not blur, and need "
              "viscosity. Fifth-order upwind fluxes damp only what is too fine for the grid. Both "
              "flux schemes take as many substeps as the CFL limit requires."},
     [](Scene& s) -> Slot {
         return scheme_choice<AdvectionScheme::Kernel::remap>(s.advection.velocity);
     }},
    {{.key = "advection.ink",
      .label = "Ink advection",
      .help = "How the flow transports ink and heat. Conservative passes them from cell to cell, "
              "so none is lost or created. The other schemes work as they do for the velocity."},
     [](Scene& s) -> Slot {
         return scheme_choice<AdvectionScheme::Kernel::momentum_flux>(s.advection.ink);
     }},
    {{.key = "diffusion.scheme",
      .label = "Diffusion",
      .help = "How diffusion is stepped in time. Implicit is always stable. Explicit is cheaper, "
              "but blows up once diffusivity × dt / h² exceeds 1/4, or 1/6 in 3D. Runge-Kutta "
              "takes as many stages as it needs to be stable and accurate."},
     [](Scene& s) -> Slot { return choice_of(s.diffusion.scheme, diffusion_schemes); }},
    {{.key = "diffusion.sweeps",
      .label = "Diffusion sweeps",
      .limits = {0, 20000},
      .slider = {0, 160},
      .help = "The number of passes over the grid that implicit diffusion makes. With auto it is "
              "solved to 1%. With a fixed number, thick fluid and fine grids need more.",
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
    std::string hint = fmt::format("the keys here are {}", fmt::join(known, ", "));
    if constexpr (std::is_same_v<Owner, Scene>) {
        hint = "`whorl params` lists the keys";
        for (const std::string_view list : list_names) {
            known.push_back(list);
            if (lower.starts_with(std::string(list) + '.') && !lower.ends_with(".enabled"))
                throw InputError(
                    fmt::format("unknown key {0}; each {1} has its own keys, under [[{1}]] or in "
                                "--set '{1}=[{{KEY=VALUE}}]' or --set {1}.0.KEY=VALUE",
                                in_quotes(key), list));
        }
    }
    throw InputError("unknown key " + in_quotes(key) + did_you_mean(key, known, "; " + hint));
}

template const Parameter<Scene>& find_parameter(std::string_view);
template const Parameter<Emitter>& find_parameter(std::string_view);
template const Parameter<Stroke>& find_parameter(std::string_view);
template const Parameter<Obstacle>& find_parameter(std::string_view);
template const Parameter<Start>& find_parameter(std::string_view);
template const Parameter<Probe>& find_parameter(std::string_view);
template const Parameter<Joint>& find_parameter(std::string_view);

} // namespace whorl
