#include "render/display_keys.h"

#include "base/strings.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "whorl/error.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace whorl::render {
namespace {

template <auto member>
Slot slot_of(DisplaySettings& display) {
    return &(display.*member);
}

template <double Orbit::* member>
Slot orbit_slot(DisplaySettings& display) {
    return &(display.orbit.*member);
}

constexpr Range positive{1e-9, 1e9};

/// Describes a key that sets the range of a colour map.
constexpr ParameterInfo range_key(std::string_view key, SliderRange slider, std::string_view help) {
    return number_key(key, "Colour range", {"", positive}, slider, help);
}

constexpr auto slice_axes = std::to_array<Option>({{"x", "X"}, {"y", "Y"}, {"z", "Z"}});

constexpr auto display_table = std::to_array<Parameter<DisplaySettings>>({
    {{.key = "view", .label = "View", .help = "The quantity that is shown."},
     [](DisplaySettings& display) -> Slot { return choice_of(display.view, views); }},
    {{.key = "shading",
      .label = "Shading",
      .help = "Light the ink from the side, as if thick ink stood higher than thin. In 3D, "
              "let the smoke cast shadows."},
     slot_of<&DisplaySettings::shading>},
    {{.key = "bloom", .label = "Bloom", .help = "Let bright ink glow into the dark around it."},
     slot_of<&DisplaySettings::bloom>},
    {number_key("brightness", "Brightness", {"×", positive}, {0.1, 20, 0.01},
                "How brightly ink is shown. It changes the picture, not the ink."),
     slot_of<&DisplaySettings::exposure>},
    {range_key("range.divergence", {0.01, 100, 0.001},
               "The divergence that gets the strongest colour. Lower it to see smaller errors."),
     slot_of<&DisplaySettings::divergence_range>},
    {range_key("range.speed", {0.01, 20, 0.001},
               "The speed that gets the brightest colour and the longest arrow or streak."),
     slot_of<&DisplaySettings::speed_range>},
    {range_key("range.pressure", {0.001, 20, 0.0001},
               "The pressure that gets the strongest colour. Contours are 1/8 of it apart."),
     slot_of<&DisplaySettings::pressure_range>},
    {range_key("range.vorticity", {0.1, 500, 0.01},
               "The vorticity that gets the strongest colour."),
     slot_of<&DisplaySettings::vorticity_range>},
    {range_key("range.residual", {0.01, 100, 0.001},
               "The residual that gets the strongest colour. Lower it to see smaller errors."),
     slot_of<&DisplaySettings::residual_range>},
    {number_key("range.gradient", "Gradient", {"", positive}, {0.001, 20, 0.0001},
                "The speed that gets the brightest colour in the small gradient part."),
     slot_of<&DisplaySettings::gradient_range>},
    {range_key("range.fluctuation", {0.001, 20, 0.0001},
               "The RMS of the velocity about its mean that gets the brightest colour."),
     slot_of<&DisplaySettings::fluctuation_range>},
    {range_key("range.temperature", {0.01, 20, 0.001},
               "The difference from the middle temperature that gets the strongest colour."),
     slot_of<&DisplaySettings::temperature_range>},
    {number_key("middle.temperature", "Middle", {"", {-1e9, 1e9}}, {-50, 400},
                "The temperature that is shown as neither cold nor hot."),
     slot_of<&DisplaySettings::middle_temperature>},
    {number_key("tracers", "Tracers", tracer_count, tracer_slider,
                "The number of tracers: particles that drift with the flow."),
     slot_of<&DisplaySettings::tracers>},
    {{.key = "streamlines", .label = "Streamlines", .help = "Draw lines along the velocity."},
     slot_of<&DisplaySettings::streamlines>},
    {{.key = "rays", .label = "Light rays", .help = "Draw rays outward from bright ink."},
     slot_of<&DisplaySettings::rays>},
    {number_key("camera.turn", "Azimuth", {"degrees", {-360, 360}}, {-180, 180},
                "How far the camera has gone round the box, from the front toward the right."),
     orbit_slot<&Orbit::turn>},
    {number_key("camera.tilt", "Elevation", {"degrees", {-90, 90}}, {-90, 90},
                "The camera's angle above the horizontal."),
     orbit_slot<&Orbit::tilt>},
    {number_key("camera.zoom", "Zoom", {"×", {Orbit::min_zoom, Orbit::max_zoom}}, {},
                "The magnification. At 1, the whole box fits."),
     orbit_slot<&Orbit::zoom>},
    {{.key = "slice.axis", .label = "Axis", .help = "The axis that is normal to the slice."},
     [](DisplaySettings& display) -> Slot { return choice_of(display.slice_axis, slice_axes); }},
    {number_key("slice.at", "Slice", {"", {0, 1}}, {0, 1},
                "The slice's position, as a fraction of the box. The tools work in it, and all "
                "views but the smoke show it. Page Up and Page Down move it by a cell."),
     slot_of<&DisplaySettings::slice_at>},
    {{.key = "slice.face_on", .label = "Face on", .help = "Show only the slice, as in 2D."},
     slot_of<&DisplaySettings::face_on>},
    {{.key = "bodies",
      .label = "Bodies",
      .help = "Draw the obstacles and the joints of a 2D scene."},
     slot_of<&DisplaySettings::bodies>},
    {{.key = "box", .label = "Edges and floor", .help = "Draw the box's edges and floor."},
     slot_of<&DisplaySettings::box>},
});

const Parameter<DisplaySettings>* find_display_key(std::string_view key) {
    std::string lower = lower_case(key);
    if (lower == "range.curl") lower = "range.vorticity"; // Stored files may use this synonym.
    for (const Parameter<DisplaySettings>& parameter : display_parameters())
        if (parameter.key == lower) return &parameter;
    return nullptr;
}

} // namespace

std::span<const Parameter<DisplaySettings>> display_parameters() {
    return display_table;
}

const Parameter<DisplaySettings>& display_parameter(std::string_view key) {
    if (const Parameter<DisplaySettings>* found = find_display_key(key)) return *found;
    std::string known;
    for (const Parameter<DisplaySettings>& parameter : display_parameters())
        known.append(known.empty() ? "" : ", ").append(parameter.key);
    throw InputError("unknown key " + in_quotes(key) + "; the keys of a look are " + known);
}

const Parameter<DisplaySettings>& display_parameter(double DisplaySettings::* member) {
    DisplaySettings display;
    for (const Parameter<DisplaySettings>& parameter : display_parameters()) {
        const Slot slot = parameter.slot(display);
        const auto* const number = std::get_if<double*>(&slot);
        if (number && *number == &(display.*member)) return parameter;
    }
    throw std::logic_error("a number of the look has no key");
}

std::vector<Set> settings_of(const DisplaySettings& display) {
    std::vector<Set> settings;
    for (const Parameter<DisplaySettings>& parameter : display_parameters())
        settings.push_back({std::string(parameter.key), *parameter.get(display)});
    return settings;
}

DisplaySettings display_from(std::span<const Set> settings, DisplaySettings display) {
    for (const Set& setting : settings) {
        try {
            if (const auto* parameter = find_display_key(setting.key))
                parameter->set(display, setting.value);
        } catch (const InputError&) {
            continue; // A bad display setting must not keep a document from opening.
        }
    }
    return display;
}

} // namespace whorl::render
