#include "ui/dialogs/desktop/export_form.h"

#include "scene/checks/warnings.h"
#include "scene/dimensions.h"
#include "scene/edit.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/text.h"
#include "ui/widgets/theme.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace whorl::ui {
namespace {

constexpr double default_seconds_ahead = 10;

/// Draws a drop-down list of `values`, whose labels come from `name`.
template <class Item, class Name>
void export_list(const char* label, Item& value, const std::vector<Item>& values, float width,
                 std::string_view help, const Name& name) {
    if (!begin_list(fmt::format("##{}", label).c_str(), label, name(value), width))
        return tooltip(help);
    for (std::size_t i = 0; i < values.size(); ++i)
        if (list_item(static_cast<int>(i), name(values[i]), values[i] == value)) value = values[i];
    ImGui::EndCombo();
}

/// Draws a drop-down list of an enum's values, after an item `none` that leaves it unset.
template <class Enum>
void enum_list(const char* label, std::optional<Enum>& value, std::span<const Option> choices,
               const char* none, float width, std::string_view help) {
    std::vector<std::optional<Enum>> values(1);
    for (std::size_t i = 0; i < choices.size(); ++i) values.emplace_back(static_cast<Enum>(i));
    export_list(label, value, values, width, help, [&](std::optional<Enum> one) {
        return one ? choices[static_cast<std::size_t>(*one)].label : std::string_view(none);
    });
}

/// Draws a drop-down list with a word for each value of an enum or a flag.
template <class Enum>
void word_list(const char* label, Enum& value, const std::vector<const char*>& words, float width,
               std::string_view help) {
    auto index = static_cast<std::size_t>(value);
    std::vector<std::size_t> indices(words.size());
    std::iota(indices.begin(), indices.end(), 0);
    export_list(label, index, indices, width, help, [&](std::size_t one) { return words.at(one); });
    value = static_cast<Enum>(index);
}

void format_list(ExportOptions& options) {
    using enum ExportOptions::Container;
    if (options.kind != ExportOptions::Kind::video)
        return word_list("Format", options.format, {"PNG", "PNG, 16 bits", "OpenEXR"},
                         item_width(1),
                         "OpenEXR holds linear light, and keeps what is brighter than white.");
    if (options.transparent && options.container == mp4) options.container = webm;
    word_list("Format", options.container, {"MP4", "WebM", "ProRes 4444"}, item_width(1),
              "MP4 plays everywhere, but cannot be transparent. ProRes is for video editors.");
    if (options.container == mp4) options.transparent = false;
}

void export_frame_controls(ExportOptions& options, const Scene& scene,
                           const render::DisplaySettings& look) {
    const bool is_flipbook = options.kind == ExportOptions::Kind::flipbook;
    const std::vector<int> sides =
        is_flipbook ? std::vector{64, 128, 256, 512, 1024}
                    : std::vector{256, 480, 512, 720, 1024, 1280, 1920, 2048, 3840, 4096, 8192};
    if (options.has_look()) {
        word_list("Shape", options.shape, {"As the box", "16:9", "Square", "9:16", "1:2"},
                  item_width(2), "The shape of a frame, whatever that of the box.");
        ImGui::SameLine();
    }
    export_list("Size", options.long_side, sides, item_width(1),
                "The size of one frame, in pixels.", [&](int side) {
                    ExportOptions other = options;
                    other.long_side = side;
                    const glm::ivec2 size = other.size(scene, look);
                    return fmt::format("{} × {}", size.x, size.y);
                });
    if (!options.has_look()) return;
    const bool has_format = options.kind != ExportOptions::Kind::gif;
    enum_list("View", options.view, views, "As shown", item_width(has_format ? 2 : 1),
              "The view to export, with the window's brightness and colour ranges.");
    if (has_format) ImGui::SameLine(), format_list(options);
    if (is_flipbook)
        export_list("Frames", options.cells, {2, 4, 6, 8, 12, 16}, item_width(1),
                    "The columns and rows of frames, which are spread evenly over the duration.",
                    [&](int cells) {
                        const glm::ivec2 sheet = cells * options.size(scene, look);
                        return fmt::format("{0} × {0}, on a sheet of {1} × {2}", cells, sheet.x,
                                           sheet.y);
                    });
}

void export_time_controls(ExportOptions& options, double recorded) {
    export_list("Time", options.ahead, {false, true}, item_width(2),
                "Export a replay of the recording, or let the flow run on from the present.",
                [](bool ahead) { return ahead ? "From now on" : "Recorded"; });
    ImGui::SameLine();
    if (options.ahead && std::isinf(options.seconds)) options.seconds = default_seconds_ahead;
    const double max_seconds = options.ahead ? 60 : std::max(recorded, 0.2);
    double seconds = options.ahead ? options.seconds : std::min(options.seconds, recorded);
    if (slider({"Duration, s", "How many simulated seconds are exported: the last ones of the "
                               "recording, or the next ones."},
               seconds, {"", {0.1, options.ahead ? 1e6 : max_seconds}}, {0.1, max_seconds}))
        options.seconds = !options.ahead && seconds > 0.97 * max_seconds
                              ? std::numeric_limits<double>::infinity()
                              : seconds;
}

void export_method_controls(ExportOptions& options, bool in_3d) {
    using Cells = std::vector<std::optional<int>>;
    const Cells offered = in_3d ? Cells{std::nullopt, 32, 48, 64, 96, 128, 192}
                                : Cells{std::nullopt, 128, 256, 384, 512, 768, 1024, 2048};
    if (std::ranges::find(offered, options.resolution) == offered.end()) options.resolution.reset();
    export_list(
        "Resolution", options.resolution, offered, item_width(2),
        "The number of cells across the height. The recording is replayed on this grid; with "
        "\"From now on\", the present flow is resampled to it. Twice as many cells take about four "
        "times as long, or eight in 3D.",
        [](std::optional<int> cells) { return cells ? std::to_string(*cells) : "Unchanged"; });
    ImGui::SameLine();
    enum_list("Preset", options.preset, presets, "Unchanged", item_width(1),
              find_parameter<Scene>("preset").help);
}

/// Shows what another resolution or preset will do, before the export starts.
void export_warnings(const ExportOptions& options, Scene scene) {
    const std::vector<Set> settings = options.settings(scene);
    if (settings.empty()) return;
    if (!options.spans_time() || !options.ahead)
        write_wrapped("The flow is simulated again from time zero, so its details will differ.",
                      colors::muted);
    try {
        for (const Set& set : settings) scene = with_setting(scene, set);
        for (const SettingWarning& warning : method_warnings(scene))
            write_wrapped(warning.text, colors::warning);
    } catch (const InputError& error) {
        write_wrapped(error.what(), colors::warning);
    }
}

void export_check(const char* label, bool& value, const char* help) {
    toggle(label, value, help);
    ImGui::SameLine(0, points(14));
}

void flow_map_switches(ExportOptions& options) {
    bool is_precise = options.format != ExportOptions::Format::png;
    export_check("16 bits", is_precise,
                 "Store the velocity more precisely. Not every game engine reads 16 bits.");
    options.format = is_precise ? ExportOptions::Format::png16 : ExportOptions::Format::png;
    export_check("Green points down", options.y_down,
                 "For game engines whose v coordinate runs downward.");
    export_check("Average", options.averages,
                 "Take the mean over a time, which leaves out the passing vortices.");
    export_check("Mask", options.mask, "Put the obstacles in the blue channel.");
    ImGui::NewLine();
}

void picture_switches(ExportOptions& options, bool shows_ink) {
    export_check("Transparent", options.transparent, "Leave the background out.");
    if (options.moves())
        export_check("Loop", options.loop,
                     "Fade the end into the start. The loop is then shorter than the duration.");
    const bool may_crop = options.transparent && shows_ink;
    if (may_crop)
        export_check("Crop", options.crops,
                     "Show only the part that the ink reaches, and fade out at the border.");
    if (options.shape != ExportOptions::Shape::box && !(may_crop && options.crops))
        export_check("Fill", options.fills,
                     "Cut the box to fill the frame, where it would otherwise have bars.");
    const bool is_exr = options.writes_pictures() && options.format == ExportOptions::Format::exr;
    if (options.transparent && options.kind != ExportOptions::Kind::gif && !is_exr)
        export_check("Premultiplied", options.premultiplied,
                     "Store the colours multiplied by their alpha.");
    ImGui::NewLine();
}

void map_switches(ExportOptions& options, bool shows_smoke) {
    export_check("Normals", options.normals,
                 "Also write a normal map, so that a game can light the smoke.");
    export_check("Emission", options.emission, "Also write the light of the flames by itself.");
    export_check("Motion", options.motion,
                 "Also write motion vectors, with which a game blends between frames.");
    if (shows_smoke)
        export_check("Six-way", options.six_way,
                     "Also write the two lightmaps of six-way lighting, as Unity lays them out.");
    if (options.normals || options.motion)
        export_check("Y down", options.y_down,
                     "Green points down, as Unreal expects. Unity expects up.");
    ImGui::NewLine();
}

void vdb_controls(ExportOptions& options) {
    const bool was_for_houdini = options.for_houdini;
    word_list("For", options.for_houdini, {"Blender", "Houdini"}, item_width(3),
              "Whose names and units the grids get.");
    if (options.for_houdini != was_for_houdini) options.y_up = options.for_houdini;
    ImGui::SameLine();
    word_list("Up", options.y_up, {"Z", "Y"}, item_width(2),
              "The axis that points up. It is Z in Blender, and Y in Houdini.");
    ImGui::SameLine();
    export_list("Rate", options.fps, {24, 25, 30, 60}, item_width(1),
                "The frames for each second. Make it that of your project.",
                [](int fps) { return fmt::format("{} fps", fps); });
}

} // namespace

void export_form(ExportOptions& options, const Scene& scene, const render::DisplaySettings& look,
                 double recorded) {
    if (!options.writes_fields()) export_frame_controls(options, scene, look);
    if (options.kind == ExportOptions::Kind::vdb) vdb_controls(options);
    if (options.kind == ExportOptions::Kind::flow_map) flow_map_switches(options);
    if (options.spans_time()) export_time_controls(options, recorded);
    export_method_controls(options, is_3d(scene));
    const bool shows_ink = options.view.value_or(look.view) == View::ink;
    if (options.has_look()) picture_switches(options, shows_ink);
    if (options.writes_pictures() && shows_ink)
        map_switches(options, is_3d(scene) && look.orbits());
    if (options.loop && options.moves() && !options.ahead && options.seconds >= recorded)
        write_wrapped("A loop that goes back to time zero shows the flow starting again and again. "
                      "For a steady loop, let the flow develop first.",
                      colors::muted);
    export_warnings(options, scene);
}

} // namespace whorl::ui
