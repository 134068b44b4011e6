#include "render/look_table.h"

#include "base/spelling.h"
#include "scene/options.h"
#include "scene/parameter_tables.h"
#include "whorl/error.h"

#include <algorithm>
#include <stdexcept>

namespace whorl::render {
namespace {

template <auto member>
Slot slot_of(Look& look) {
    return &(look.*member);
}

template <double Look::*member>
Parameter<Look> range_key(std::string_view key, SliderRange slider, std::string_view help,
                          std::string_view label = "Full colour at", std::string_view unit = "") {
    return {{key, label, unit, {1e-9, 1e9}, slider, help}, slot_of<member>};
}

/// One that a scene has too, as what it is first shown with.
Parameter<Look> scene_key(std::string_view key, std::string_view in_scene, Slot (*slot)(Look&)) {
    ParameterInfo info = find_parameter<Scene>(in_scene);
    info.key = key;
    return {info, slot};
}

template <double Orbit::*member>
Slot orbit_slot(Look& look) {
    return &(look.orbit.*member);
}

/// `table`, and the keys for 3D scenes.
std::vector<Parameter<Look>> with_space_keys(std::vector<Parameter<Look>> table) {
    static constexpr auto axes = std::to_array<Option>({{"x", "X"}, {"y", "Y"}, {"z", "Z"}});
    table.insert(
        table.end(),
        {{{"camera.turn",
           "Turn",
           "degrees",
           {-360, 360},
           {-180, 180},
           "How far the camera has gone round the box, from the front toward the right."},
          orbit_slot<&Orbit::turn>},
         {{"camera.tilt",
           "Tilt",
           "degrees",
           {-90, 90},
           {-90, 90},
           "How far above the level the camera is."},
          orbit_slot<&Orbit::tilt>},
         {{"camera.zoom",
           "Zoom",
           "×",
           {Orbit::furthest, Orbit::closest},
           {},
           "At 1, the whole box fits."},
          orbit_slot<&Orbit::zoom>},
         {{.key = "slice.axis", .label = "Axis", .help = "The axis that the slice lies across."},
          [](Look& look) -> Slot { return choice_of(look.slice_axis, axes); }},
         {{"slice.at",
           "Slice",
           "",
           {0, 1},
           {0, 1},
           "Where the slice lies, as a share of the box. The tools work in it, and all views but "
           "the smoke show it. Page Up and Page Down move it by a cell."},
          slot_of<&Look::slice_at>},
         {{.key = "slice.face_on", .label = "Face on", .help = "Show the slice alone."},
          slot_of<&Look::face_on>},
         {{.key = "box",
           .label = "Edges and floor",
           .help = "Draw the edges and the floor of the box."},
          slot_of<&Look::box>}});
    return table;
}

const Parameter<Look>* look_key(std::string_view key) {
    const std::string lower = lower_case(key);
    for (const Parameter<Look>& parameter : look_parameters())
        if (parameter.key == lower) return &parameter;
    return nullptr;
}

} // namespace

std::span<const Parameter<Look>> look_parameters() {
    constexpr const char* error =
        "The error that gets the strongest colour. Lower it to see smaller ones.";
    static const std::vector<Parameter<Look>> table = with_space_keys({
        {{.key = "view", .label = "View", .help = "What is shown."},
         [](Look& look) -> Slot { return choice_of(look.view, views); }},
        {{.key = "shading",
          .label = "Shading",
          .help = "Light the ink from the side, as if thick ink stood higher than thin. In 3D, "
                  "let the smoke cast shadows."},
         slot_of<&Look::shading>},
        {{.key = "bloom", .label = "Bloom", .help = "Let bright ink glow into the dark around it."},
         slot_of<&Look::bloom>},
        range_key<&Look::exposure>(
            "brightness", {0.1, 20, 0.01},
            "How brightly ink is shown. It changes the picture, not the ink.", "Brightness", "×"),
        range_key<&Look::divergence_range>("range.divergence", {0.01, 100, 0.001}, error),
        range_key<&Look::speed_range>(
            "range.speed", {0.01, 20, 0.001},
            "The speed that gets the brightest colour and the longest mark."),
        range_key<&Look::pressure_range>(
            "range.pressure", {0.001, 20, 0.0001},
            "The pressure that gets the strongest colour. Contours are an eighth of it apart."),
        range_key<&Look::curl_range>("range.curl", {0.1, 500, 0.01},
                                     "The curl that gets the strongest colour."),
        range_key<&Look::residual_range>("range.residual", {0.01, 100, 0.001}, error),
        range_key<&Look::gradient_range>(
            "range.gradient", {0.001, 20, 0.0001},
            "The speed of the gradient part that gets the brightest colour. That part is small.",
            "Gradient"),
        range_key<&Look::temperature_range>(
            "range.temperature", {0.01, 20, 0.001},
            "How far from the middle temperature the strongest colour is."),
        {{"middle.temperature",
          "Middle",
          "",
          {-1e9, 1e9},
          {-50, 400},
          "The temperature that is shown as neither cold nor hot."},
         slot_of<&Look::middle_temperature>},
        scene_key("tracers", "show.tracers", slot_of<&Look::tracers>),
        scene_key("streamlines", "show.streamlines", slot_of<&Look::streamlines>),
        scene_key("rays", "show.rays", slot_of<&Look::rays>),
    });
    return table;
}

const Parameter<Look>& look_parameter(std::string_view key) {
    if (const Parameter<Look>* found = look_key(key)) return *found;
    std::string known;
    for (const Parameter<Look>& parameter : look_parameters())
        known.append(known.empty() ? "" : ", ").append(parameter.key);
    throw InputError("unknown key " + in_quotes(key) + "; the keys of a look are " + known);
}

const Parameter<Look>& look_parameter(double Look::*member) {
    Look look;
    for (const Parameter<Look>& parameter : look_parameters()) {
        const Slot slot = parameter.slot(look);
        const auto* const number = std::get_if<double*>(&slot);
        if (number && *number == &(look.*member)) return parameter;
    }
    throw std::logic_error("a number of the look has no key");
}

std::vector<Set> settings_of(const Look& look) {
    std::vector<Set> settings;
    for (const Parameter<Look>& parameter : look_parameters())
        settings.push_back({std::string(parameter.key), *parameter.get(look)});
    return settings;
}

Look look_from(std::span<const Set> settings, Look look) {
    for (const Set& setting : settings) {
        try {
            if (const auto* parameter = look_key(setting.key)) parameter->set(look, setting.value);
        } catch (const InputError&) {
            continue; // A look is no reason to refuse someone's work.
        }
    }
    return look;
}

} // namespace whorl::render
