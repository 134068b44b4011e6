#include "scene/options.h"
#include "scene/parameter_tables.h"

#include <array>
#include <vector>

namespace whorl {
namespace {

template <Edge Scene::Edges::*Side>
constexpr auto edge_table(std::string_view label, std::array<std::string_view, 4> keys) {
    return std::to_array<Parameter<Scene>>({
        {{.key = keys[0],
          .label = label,
          .help = "A wall that the fluid slips along or sticks to, a seam with the opposite edge, "
                  "a way in, or a way out at zero pressure."},
         [](Scene& s) -> Slot { return choice_of((s.edges.*Side).kind, edge_kinds); }},
        {{.key = keys[1],
          .label = "Speed",
          .unit = "length/s",
          .limits = limit::coordinate,
          .slider = {-3, 3},
          .help =
              "How fast a no-slip wall slides, toward +x or +y; or an inflow's peak speed inward."},
         [](Scene& s) -> Slot { return &(s.edges.*Side).speed; }},
        {{.key = keys[2],
          .label = "Profile",
          .help = "How an inflow's speed varies along the edge."},
         [](Scene& s) -> Slot { return choice_of((s.edges.*Side).profile, profiles); }},
        {{.key = keys[3],
          .label = "Temperature",
          .limits = limit::coordinate,
          .slider = {-2, 2},
          .help = "What a wall is held at, or what the fluid outside an open edge has.",
          .unset = "insulated"},
         [](Scene& s) -> Slot { return &(s.edges.*Side).temperature; }},
    });
}

constexpr auto world_table = std::to_array<Parameter<Scene>>({
    {{.key = "heat.diffusion",
      .label = "Heat diffusion",
      .unit = "length²/s",
      .limits = limit::rate,
      .slider = {0, 0.02, 2e-5},
      .help = "How fast heat spreads by itself, and passes to and from the walls."},
     [](Scene& s) -> Slot { return &s.heat.diffusion; }},
    {{.key = "heat.expansion",
      .label = "Buoyancy",
      .limits = limit::coordinate,
      .slider = {0, 5},
      .help = "Warm fluid rises, with the acceleration gravity × this × its excess temperature."},
     [](Scene& s) -> Slot { return &s.heat.expansion; }},
    {{.key = "heat.fade",
      .label = "Cooling",
      .unit = "1/s",
      .limits = limit::rate,
      .slider = {0, 5, 0.2},
      .help = "How fast the temperature returns to zero."},
     [](Scene& s) -> Slot { return &s.heat.fade; }},
    {{.key = "ink.weight",
      .label = "Ink weight",
      .limits = limit::coordinate,
      .slider = {-5, 5},
      .help = "Ink sinks, with the acceleration gravity × this × the mean of its channels."},
     [](Scene& s) -> Slot { return &s.ink.weight; }},
    {{.key = "forces.gravity",
      .label = "Gravity",
      .unit = "length/s²",
      .limits = limit::coordinate,
      .slider = {-10, 10},
      .help = "It acts on heat and on heavy ink. The pressure bears the weight of the rest."},
     [](Scene& s) -> Slot {
         return Vector{&s.forces.gravity, &s.forces.z.gravity};
     }},
    {{.key = "forces.wind",
      .label = "Wind",
      .unit = "length/s",
      .limits = limit::coordinate,
      .slider = {-3, 3},
      .help = "The velocity that the wind pulls the fluid toward. At zero there is no wind."},
     [](Scene& s) -> Slot {
         return Vector{&s.forces.wind, &s.forces.z.wind};
     }},
    {{.key = "forces.wind_rate",
      .label = "Wind grip",
      .unit = "1/s",
      .limits = limit::rate,
      .slider = {0, 10, 0.2},
      .help = "How fast the fluid takes on the velocity of the wind."},
     [](Scene& s) -> Slot { return &s.forces.wind_rate; }},
    {{.key = "forces.turbulence",
      .label = "Turbulence",
      .unit = "length/s²",
      .limits = limit::rate,
      .slider = {0, 5, 0.1},
      .help = "The RMS of a random, ever-changing push that squeezes no fluid."},
     [](Scene& s) -> Slot { return &s.forces.turbulence; }},
    {{.key = "forces.eddy_size",
      .label = "Eddy size",
      .unit = "length",
      .limits = limit::length,
      .slider = {0.03, 1, 0.03},
      .help = "How large the eddies of the turbulence are."},
     [](Scene& s) -> Slot { return &s.forces.eddy_size; }},
    {{.key = "seed",
      .label = "Seed",
      .limits = {0, 2147483647},
      .slider = {0, 100},
      .help = "Picks the turbulence, and the noise in the starting fields."},
     [](Scene& s) -> Slot { return &s.seed; }},
    {{.key = "measure.speed",
      .label = "Reference speed",
      .unit = "length/s",
      .limits = limit::length,
      .slider = {0.1, 5},
      .help = "The speed that the bodies' coefficients refer to. Without it: the mean of the "
              "inflow, the wind, or the body's own."},
     [](Scene& s) -> Slot { return &s.measure.speed; }},
    {{.key = "measure.length",
      .label = "Reference length",
      .unit = "length",
      .limits = {1e-9, 1e6},
      .slider = {0.01, 2},
      .help = "The length that the bodies' coefficients refer to. Without it: the body's width "
              "across the stream, an airfoil's chord, or a wall's length."},
     [](Scene& s) -> Slot { return &s.measure.length; }},
    {{.key = "measure.enabled",
      .label = "Measuring",
      .help =
          "Whether figures are to be taken from the flow. If so, even a plain box that names no "
          "method gets the accurate one. The window sets it when forces are shown."},
     [](Scene& s) -> Slot { return &s.measure.enabled; }},
    {{.key = "show.tracers",
      .label = "Tracers",
      .limits = {0, 1000000},
      .slider = {0, 100000, 500},
      .help = "How many tracers the window lets drift over the view."},
     [](Scene& s) -> Slot { return &s.show.tracers; }},
    {{.key = "show.streamlines",
      .label = "Streamlines",
      .help = "Whether the window draws streamlines over the view."},
     [](Scene& s) -> Slot { return &s.show.streamlines; }},
    {{.key = "show.rays",
      .label = "Light rays",
      .help = "Whether the window lets bright ink throw rays outward from the middle."},
     [](Scene& s) -> Slot { return &s.show.rays; }},
    {{.key = "show.background",
      .label = "Background",
      .help = "A PNG or JPEG behind the ink, named from the scene's folder."},
     [](Scene& s) -> Slot { return &s.show.background; }},
});

} // namespace

std::span<const Parameter<Scene>> world_parameters() {
    static const auto all = [] {
        using Edges = Scene::Edges;
        std::vector<Parameter<Scene>> table;
        const auto add = [&](const auto& part) {
            table.insert(table.end(), part.begin(), part.end());
        };
        add(edge_table<&Edges::left>("Left", {"edges.left.kind", "edges.left.speed",
                                              "edges.left.profile", "edges.left.temperature"}));
        add(edge_table<&Edges::right>("Right", {"edges.right.kind", "edges.right.speed",
                                                "edges.right.profile", "edges.right.temperature"}));
        add(edge_table<&Edges::bottom>("Bottom",
                                       {"edges.bottom.kind", "edges.bottom.speed",
                                        "edges.bottom.profile", "edges.bottom.temperature"}));
        add(edge_table<&Edges::top>("Top", {"edges.top.kind", "edges.top.speed",
                                            "edges.top.profile", "edges.top.temperature"}));
        add(edge_table<&Edges::back>("Back", {"edges.back.kind", "edges.back.speed",
                                              "edges.back.profile", "edges.back.temperature"}));
        add(edge_table<&Edges::front>("Front", {"edges.front.kind", "edges.front.speed",
                                                "edges.front.profile", "edges.front.temperature"}));
        add(world_table);
        return table;
    }();
    return all;
}

} // namespace whorl
