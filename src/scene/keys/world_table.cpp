#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"

#include <array>
#include <vector>

namespace whorl {
namespace {

template <Edge Scene::Edges::* Side>
constexpr auto edge_table(std::string_view label, std::array<std::string_view, 4> keys) {
    return std::to_array<Parameter<Scene>>({
        {{.key = keys[0],
          .label = label,
          .help =
              "The boundary condition: a wall that the fluid slips along or sticks to "
              "(no-slip), a periodic boundary that joins the opposite edge, an inflow, an "
              "outflow at zero pressure, or the far field, where the fluid goes on without end."},
         [](Scene& s) -> Slot { return choice_of((s.edges.*Side).kind, edge_kinds); }},
        {of_time_and_position(number_key(
             keys[1], "Speed", as::velocity, {-3, 3},
             "The speed at which a no-slip wall slides toward +x or +y, or an inflow's peak "
             "inward speed.")),
         [](Scene& s) -> Slot { return &(s.edges.*Side).speed; }},
        {{.key = keys[2],
          .label = "Profile",
          .help = "How an inflow's speed varies along the edge."},
         [](Scene& s) -> Slot { return choice_of((s.edges.*Side).profile, profiles); }},
        {{.key = keys[3],
          .label = "Temperature",
          .limits = limit::coordinate,
          .slider = {-2, 2},
          .help = "The fixed temperature of a wall, or the temperature of the fluid outside an "
                  "open edge.",
          .unset = "insulated",
          .variables = "t"},
         [](Scene& s) -> Slot { return &(s.edges.*Side).temperature; }},
    });
}

constexpr auto world_table = std::to_array<Parameter<Scene>>({
    {number_key("edges.stream", "Stream", as::velocity, {-3, 3},
                "The velocity of the fluid far beyond the far-field edges."),
     [](Scene& s) -> Slot { return vector_slot(s.edges.stream, s.edges.z.stream); }},
    {of_time(number_key("heat.diffusion", "Thermal diffusivity", as::diffusivity, {0, 0.02, 2e-5},
                        "How fast heat spreads by itself, and passes to and from the walls.")),
     [](Scene& s) -> Slot { return &s.heat.diffusion; }},
    {of_time(
         number_key("heat.expansion", "Buoyancy", as::number, {0, 5},
                    "The thermal expansion coefficient of the Boussinesq approximation. Warm fluid "
                    "rises with the acceleration gravity × this × its excess temperature.")),
     [](Scene& s) -> Slot { return &s.heat.expansion; }},
    {of_time(number_key("heat.fade", "Cooling", as::rate, {0, 5, 0.2},
                        "The rate at which the temperature returns to zero.")),
     [](Scene& s) -> Slot { return &s.heat.fade; }},
    {of_time(number_key("ink.weight", "Ink weight", as::number, {-5, 5},
                        "Ink sinks, with the acceleration gravity × this × the mean of its "
                        "channels and any dark ink.")),
     [](Scene& s) -> Slot { return &s.ink.weight; }},
    {of_time(number_key("fire.ignition", "Ignition", as::number, {0, 2},
                        "The temperature above which fuel burns.")),
     [](Scene& s) -> Slot { return &s.fire.ignition; }},
    {of_time(number_key(
         "fire.rate", "Burning rate", as::rate, {0, 40, 1},
         "The rate at which hot fuel burns. At 1, about a third is left after a second.")),
     [](Scene& s) -> Slot { return &s.fire.rate; }},
    {of_time(number_key("fire.heat", "Heat of combustion", as::amount, {0, 5},
                        "The rise of the temperature that a unit of burnt fuel gives.")),
     [](Scene& s) -> Slot { return &s.fire.heat; }},
    {of_time(number_key("fire.soot", "Soot", as::amount, {0, 4, 0.3},
                        "The dark smoke that a unit of burnt fuel gives. It is black ink, and "
                        "fades with the ink.")),
     [](Scene& s) -> Slot { return &s.fire.soot; }},
    {of_time(number_key("fire.expansion", "Expansion", {"", {0, 100}}, {0, 5},
                        "The volume of gas that a unit of burnt fuel gives. It pushes the fluid "
                        "away, as in an explosion.")),
     [](Scene& s) -> Slot { return &s.fire.expansion; }},
    {{.key = "liquid.enabled",
      .label = "Liquid",
      .help = "Whether the box holds a liquid with a free surface, and is otherwise empty. A "
              "start, an emitter or a stroke with liquid sets this."},
     [](Scene& s) -> Slot { return &s.liquid.enabled; }},
    {of_time(number_key("liquid.surface_tension", "Surface tension", {"length³/s²", limit::rate},
                        {0, 0.02, 1e-4},
                        "The surface tension over the density. It pulls the liquid into round "
                        "drops. For water in metres it is 0.000073.")),
     [](Scene& s) -> Slot { return &s.liquid.surface_tension; }},
    {of_time(number_key("forces.gravity", "Gravity", {"length/s²", limit::coordinate}, {-10, 10},
                        "Gravity gives buoyancy to warm fluid, and weight to ink, to free bodies "
                        "and to a liquid.")),
     [](Scene& s) -> Slot { return vector_slot(s.forces.gravity, s.forces.z.gravity); }},
    {of_time(number_key(
         "forces.wind",
         "Wind", as::velocity, {-3, 3},
         "The velocity that the wind pulls the fluid toward. At zero there is no wind.")),
     [](Scene& s) -> Slot { return vector_slot(s.forces.wind, s.forces.z.wind); }},
    {of_time(number_key("forces.wind_rate", "Wind coupling", as::rate, {0, 10, 0.2},
                        "The rate at which the fluid takes on the velocity of the wind.")),
     [](Scene& s) -> Slot { return &s.forces.wind_rate; }},
    {of_time(number_key(
         "forces.turbulence", "Turbulence", {"length/s²", limit::rate}, {0, 5, 0.1},
         "The RMS of a random, divergence-free acceleration that keeps stirring the fluid.")),
     [](Scene& s) -> Slot { return &s.forces.turbulence; }},
    {number_key("forces.eddy_size", "Eddy size", as::size, {0.03, 1, 0.03},
                "The size of the eddies that the turbulence drives."),
     [](Scene& s) -> Slot { return &s.forces.eddy_size; }},
    {number_key("seed", "Seed", {"", {0, 2147483647}}, {0, 100},
                "The random seed of the turbulence, and of noise in the initial condition."),
     [](Scene& s) -> Slot { return &s.seed; }},
    {number_key("measure.speed", "Reference speed", {"length/s", limit::length}, {0.1, 5},
                "The speed in the drag and lift coefficients and the Reynolds number. By default "
                "it is the stream, the mean inflow or the wind, relative to the body."),
     [](Scene& s) -> Slot { return &s.measure.speed; }},
    {number_key(
         "measure.length", "Reference length", {"length", {1e-9, 1e6}}, {0.01, 2},
         "The length in the drag and lift coefficients and the Reynolds number. By default it is "
         "the body's width across the stream, an airfoil's chord, or a wall's length."),
     [](Scene& s) -> Slot { return &s.measure.length; }},
    {number_key("measure.from", "Average from", {"s", {0, 1e9}}, {0, 60},
                "The time from which means and RMS values are gathered. Without it, those of the "
                "forces begin once the stream has crossed the box, and those of the fields are not "
                "gathered."),
     [](Scene& s) -> Slot { return &s.measure.from; }},
    {{.key = "measure.enabled",
      .label = "Measuring",
      .help = "Whether measurements will be taken. If so, even a plain box that specifies no "
              "method gets the accurate one. The window sets this when forces are shown."},
     [](Scene& s) -> Slot { return &s.measure.enabled; }},
    {number_key("show.tracers", "Tracers", tracer_count, tracer_slider,
                "The number of tracers: particles that the window lets drift with the flow."),
     [](Scene& s) -> Slot { return &s.show.tracers; }},
    {{.key = "show.streamlines",
      .label = "Streamlines",
      .help = "Whether the window draws streamlines over the view."},
     [](Scene& s) -> Slot { return &s.show.streamlines; }},
    {{.key = "show.rays",
      .label = "Light rays",
      .help = "Whether the window draws rays of light from bright ink, outward from the centre."},
     [](Scene& s) -> Slot { return &s.show.rays; }},
    {{.key = "show.background",
      .label = "Background",
      .help = "What is behind the ink: a colour such as #f4ecd8, or a PNG or JPEG relative to the "
              "scene's folder. Without it that is black, or white for dye."},
     [](Scene& s) -> Slot { return &s.show.background; }},
    {{.key = "show.style",
      .label = "Style",
      .help = "Glow draws ink as light, so colours add up. Dye absorbs light as ink in water does, "
              "so thin red is pink, and blue and yellow make green."},
     [](Scene& s) -> Slot { return choice_of(s.show.style, styles); }},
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
