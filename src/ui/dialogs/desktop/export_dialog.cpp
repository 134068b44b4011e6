#include "ui/dialogs/export_dialog.h"

#include "io/images/video_file.h"
#include "scene/checks/warnings.h"
#include "scene/dimensions.h"
#include "scene/edit.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "ui/files/export_job.h"
#include "ui/widgets/controls.h"
#include "ui/workspace.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

struct ExportChoice {
    const char* label;
    const char* extension;
    const char* tag; ///< Added to the work's name.
    int long_side;
    double seconds;
    const char* help;
};

constexpr double whole_recording = std::numeric_limits<double>::infinity();
constexpr double default_seconds_ahead = 10;

/// The tab and the defaults of each `ExportOptions::Kind`.
constexpr auto export_choices = std::to_array<ExportChoice>({
    {"Picture", ".png", "", 1920, 0, "The present moment as a PNG."},
    {"Video", ".mp4", "", 1280, whole_recording, "60 frames a second, in real time."},
    {"GIF", ".gif", "", 480, 6, "25 frames a second, in real time."},
    {"Sequence", ".png", "-frames", 1280, whole_recording,
     "A new folder of numbered PNGs, 60 for each second."},
    {"Flow map", ".png", "-flow", 512, 0,
     "The present velocity as red and green, for a game's shader. It tiles where edges are "
     "periodic."},
    {"Flipbook", ".png", "-flipbook", 256, 3, "Frames side by side in one PNG, for particles."},
    {"VTK", ".pvd", "", 0, whole_recording,
     "A new folder with every tenth step's fields, for ParaView."},
});

const ExportChoice& choice_for(const ExportOptions& options) {
    return export_choices.at(static_cast<std::size_t>(options.kind));
}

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

void export_frame_controls(ExportOptions& options, const Scene& scene,
                           const render::DisplaySettings& look) {
    const bool is_flipbook = options.kind == ExportOptions::Kind::flipbook;
    const std::vector<int> sides =
        is_flipbook ? std::vector{64, 128, 256, 512, 1024}
                    : std::vector{256, 480, 512, 720, 1024, 1280, 1920, 2048, 3840, 4096, 8192};
    export_list("Size", options.long_side, sides, item_width(options.has_look() ? 2 : 1),
                "The size of one frame, in pixels.", [&](int side) {
                    ExportOptions other = options;
                    other.long_side = side;
                    const glm::ivec2 size = other.size(scene, look);
                    return fmt::format("{} × {}", size.x, size.y);
                });
    if (!options.has_look()) return;
    ImGui::SameLine();
    enum_list("View", options.view, views, "As shown", item_width(1),
              "The view to export, with the window's brightness and colour ranges.");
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
        options.seconds =
            !options.ahead && seconds > 0.97 * max_seconds ? whole_recording : seconds;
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
    if (!options.moves() || !options.ahead)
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

void export_switches(ExportOptions& options, bool& is_webm) {
    const auto check = [](const char* label, bool& value, const char* help) {
        toggle(label, value, help);
        ImGui::SameLine(0, points(18));
    };
    if (options.kind == ExportOptions::Kind::vtk) return;
    if (options.kind == ExportOptions::Kind::flow_map) {
        check("16 bits", options.sixteen_bits,
              "Store the velocity more precisely. Not every game engine reads 16 bits.");
        check("Green points down", options.y_down,
              "For game engines whose v coordinate runs downward.");
    } else {
        check("Transparent", options.transparent, "Leave the background out.");
        if (options.moves())
            check("Loop", options.loop,
                  "Fade the end into the start. The loop is then shorter than the duration.");
    }
    if (options.kind == ExportOptions::Kind::flipbook)
        check("Square frames", options.square,
              "Pad each frame to a square, as particle systems expect.");
    if (options.kind == ExportOptions::Kind::video) {
        bool shown = is_webm || options.transparent;
        check("WebM", shown, "Write WebM instead of MP4. Only WebM can be transparent.");
        if (!options.transparent) is_webm = shown;
    }
    ImGui::NewLine();
}

/// Exports with an `ExportJob`.
class ExportJobDialog final : public ExportDialog {
public:
    explicit ExportJobDialog(Workspace& w)
        : live_(w.live), look_(w.view.look), documents_(w.documents),
          notifications_(w.notifications), requests_(w.requests), shown_(w.panels.export_shown) {}

    Rect draw(const Rect& room) override;
    void poll_job() override;
    void abandon() override;
    [[nodiscard]] bool shows() const override { return job_ || shown_; }

private:
    void draw_progress();
    void draw_question();
    void draw_form();
    void choose(ExportOptions::Kind kind);
    void start();

    const live::LiveSession& live_;
    const render::DisplaySettings& look_;
    Documents& documents_;
    Notifications& notifications_;
    Requests& requests_;
    bool& shown_;
    ExportOptions options_;
    bool was_shown_ = false;
    bool has_ffmpeg_ = false;
    bool is_webm_ = false;
    bool quitting_ = false; ///< The window closes when the export ends.
    std::optional<ExportJob> job_;
    std::optional<ExportJob::Outcome> outcome_; ///< How the last export ended.
};

Rect ExportJobDialog::draw(const Rect& room) {
    if (!std::exchange(was_shown_, shown_) && shown_) {
        has_ffmpeg_ = io::has_ffmpeg();
        if (live_.recording().end < 1) options_.ahead = true;
    }
    if (job_) return draw_card("Exporting", room, 0, points(440), [&] { draw_progress(); });
    if (!shown_) return {};
    return draw_card("Export", room, 0.12F, points(500), [&] { draw_form(); });
}

void ExportJobDialog::poll_job() {
    if (!job_) return;
    requests_.frames = true;
    if (std::exchange(requests_.quit, false)) quitting_ = true;
    outcome_ = job_->poll();
    if (!outcome_) return;
    job_.reset();
    const bool failed = outcome_->kind == ExportJob::Outcome::Kind::failed;
    // After a failure the window stays, to say why.
    requests_.quit = std::exchange(quitting_, false) && !failed;
    if (failed)
        shown_ = true;
    else
        notifications_.show(outcome_->text);
}

void ExportJobDialog::abandon() {
    if (job_ && !job_->is_cancelled()) {
        const std::string destination = job_->destination().string();
        const std::optional<ExportJob::Outcome> outcome = job_->detach();
        if (!outcome)
            notifications_.report("The export of " + destination + " goes on in the background");
        else if (outcome->kind == ExportJob::Outcome::Kind::failed)
            notifications_.report("Not exported: " + destination + ": " + outcome->text);
    }
    job_.reset();
}

void ExportJobDialog::draw_progress() {
    const char* const doing = job_->is_cancelled() ? "Cancelling" : "Exporting";
    write_wrapped(fmt::format("{} {}", doing, job_->destination().filename().string()));
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, colors::accent);
    ImGui::ProgressBar(static_cast<float>(job_->progress()), {quitting_ ? -1 : -points(88), 0});
    ImGui::PopStyleColor();
    if (quitting_) return draw_question();
    ImGui::SameLine();
    if (button("Cancel", item_width(1))) job_->cancel();
}

void ExportJobDialog::draw_question() {
    write("Quit before the export is finished?", colors::text, Font::strong);
    write_wrapped("If you do nothing, Whorl closes as soon as it is done.", colors::muted);
    const float width = item_width(2);
    if (button("Keep working", width, true)) quitting_ = false;
    tooltip("The export goes on, and the window stays open.");
    ImGui::SameLine();
    if (button("Cancel the export and quit", width)) job_->cancel();
}

void ExportJobDialog::draw_form() {
    write("Export", colors::text, Font::title);
    same_line_from_right(points(64));
    if (button("Close", item_width(1))) shown_ = false;
    choose(tab_bar(export_choices, options_.kind));

    if (options_.kind == ExportOptions::Kind::flow_map && is_3d(live_.scene()))
        return write_wrapped("A flow map needs a 2D scene. Export a 3D scene's velocity as VTK.",
                             colors::muted);
    if (options_.needs_ffmpeg() && !has_ffmpeg_) {
        write_wrapped(io::how_to_get_ffmpeg, colors::warning);
        if (button("Check again", item_width(2))) has_ffmpeg_ = io::has_ffmpeg();
        ImGui::SameLine();
        if (button("Export a PNG sequence instead", item_width(1), true))
            choose(ExportOptions::Kind::sequence);
        return;
    }
    write_wrapped(choice_for(options_).help, colors::muted);
    if (options_.kind != ExportOptions::Kind::vtk)
        export_frame_controls(options_, live_.scene(), look_);
    if (options_.moves()) export_time_controls(options_, live_.recording().end);
    export_method_controls(options_, is_3d(live_.scene()));
    export_switches(options_, is_webm_);
    if (options_.loop && options_.moves() && !options_.ahead &&
        options_.seconds >= live_.recording().end)
        write_wrapped("A loop that goes back to time zero shows the flow starting again and again. "
                      "For a steady loop, let the flow develop first.",
                      colors::muted);
    export_warnings(options_, live_.scene());
    if (button("Export…", item_width(1), true)) start();
    if (outcome_)
        write_wrapped(outcome_->text, outcome_->kind == ExportJob::Outcome::Kind::failed
                                          ? colors::warning
                                          : colors::muted);
}

void ExportJobDialog::choose(ExportOptions::Kind kind) {
    if (std::exchange(options_.kind, kind) == kind) return;
    options_.long_side = choice_for(options_).long_side;
    options_.seconds = choice_for(options_).seconds;
    options_.loop = options_.transparent = kind == ExportOptions::Kind::flipbook;
}

// The document is copied before the path is asked for, so that it has the moment that the user saw.
void ExportJobDialog::start() {
    const ExportChoice& choice = choice_for(options_);
    const bool is_webm =
        options_.kind == ExportOptions::Kind::video && (is_webm_ || options_.transparent);
    const std::string extension = is_webm ? ".webm" : choice.extension;
    PathRequest request{.saving = true,
                        .title = "Export",
                        .kinds = {{choice.label, {extension}}},
                        .suggestion = documents_.work_name() + choice.tag + extension};
    if (options_.kind == ExportOptions::Kind::video && !options_.transparent)
        request.kinds.front().extensions.emplace_back(is_webm ? ".mp4" : ".webm");
    options_.on_cpu = !live_.snapshot().readouts.gpu_fault.empty();
    documents_.with_document([this, request, options = options_](const Document* taken) mutable {
        if (!taken) return;
        request.then = [this, options, document = *taken](const std::filesystem::path& path) {
            if (job_) return notifications_.warn("Another export is still under way");
            if (!options.makes_folder() && !documents_.may_write(path, OutputKind::other)) return;
            shown_ = false;
            job_.emplace(options, document, path);
        };
        requests_.path = request;
    });
}

} // namespace

std::unique_ptr<ExportDialog> ExportDialog::make(Workspace& workspace) {
    return std::make_unique<ExportJobDialog>(workspace);
}

} // namespace whorl::ui
