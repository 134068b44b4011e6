#include "ui/dialogs/export_dialog.h"

#include "io/fields/vdb.h"
#include "io/images/video_file.h"
#include "scene/dimensions.h"
#include "ui/dialogs/desktop/export_form.h"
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
    const char* tag; ///< Added to the work's name.
    int long_side;
    double seconds;
    const char* help;
};

constexpr double whole_recording = std::numeric_limits<double>::infinity();

/// The tab and the defaults of each `ExportOptions::Kind`.
constexpr auto export_choices = std::to_array<ExportChoice>({
    {"Picture", "", 1920, 0, "The present moment as one picture."},
    {"Video", "", 1280, whole_recording, "60 frames a second, in real time."},
    {"GIF", "", 480, 6, "25 frames a second, in real time."},
    {"Sequence", "-frames", 1280, whole_recording,
     "A new folder of numbered pictures, 60 for each second."},
    {"Flow map", "-flow", 512, 10,
     "The velocity as red and green, for a game's shader. It tiles where edges are "
     "periodic."},
    {"Flipbook", "-flipbook", 256, 3, "Frames side by side in one picture, for particles."},
    {"VTK", "", 0, whole_recording, "A new folder with every tenth step's fields, for ParaView."},
    {"VDB", "", 0, whole_recording,
     "A new folder with an OpenVDB volume for each frame, for Blender or Houdini."},
});

const ExportChoice& choice_for(const ExportOptions& options) {
    return export_choices.at(static_cast<std::size_t>(options.kind));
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
    return draw_card("Export", room, 0, points(540), [&] { draw_form(); });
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
    if (options_.kind == ExportOptions::Kind::vdb && (!io::has_vdb() || !is_3d(live_.scene())))
        return write_wrapped(
            io::has_vdb() ? "OpenVDB files hold volumes, so they need a 3D scene."
                          : "This Whorl was built without OpenVDB. Export the fields as VTK.",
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
    export_form(options_, live_.scene(), look_, live_.recording().end);
    if (button("Export…", item_width(1), true)) start();
    if (outcome_)
        write_wrapped(outcome_->text, outcome_->kind == ExportJob::Outcome::Kind::failed
                                          ? colors::warning
                                          : colors::muted);
}

void ExportJobDialog::choose(ExportOptions::Kind kind) {
    const ExportOptions::Kind before = std::exchange(options_.kind, kind);
    if (before == kind) return;
    options_.long_side = choice_for(options_).long_side;
    options_.seconds = choice_for(options_).seconds;
    options_.loop = options_.transparent = options_.crops = kind == ExportOptions::Kind::flipbook;
    if (options_.crops) options_.shape = ExportOptions::Shape::square;
    if (before == ExportOptions::Kind::flipbook) options_.shape = ExportOptions::Shape::box;
}

// The document is copied before the path is asked for, so that it has the moment that the user saw.
void ExportJobDialog::start() {
    const ExportChoice& choice = choice_for(options_);
    const std::string extension = options_.extension();
    PathRequest request{.saving = true,
                        .title = "Export",
                        .kinds = {{choice.label, {extension}}},
                        .suggestion = documents_.work_name() + choice.tag + extension};
    for (const char* const other : {".mp4", ".webm", ".mov"})
        if (options_.kind == ExportOptions::Kind::video && !options_.transparent &&
            other != extension)
            request.kinds.front().extensions.emplace_back(other);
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
