#include "ui/export_card.h"

#include "io/images/video_file.h"
#include "scene/checks/method_warnings.h"
#include "scene/edit.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "ui/card.h"
#include "ui/output_check.h"
#include "ui/widgets.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

struct ExportChoice {
    const char* label;
    const char* ending;
    const char* tag; ///< Added to the work's name.
    int long_side;
    double seconds;
    const char* about;
};

constexpr double all_of_it = std::numeric_limits<double>::infinity();
constexpr double usual_seconds_ahead = 10;

/// In the order of `ExportOrder::Kind`.
constexpr auto export_choices = std::to_array<ExportChoice>({
    {"Picture", ".png", "", 1920, 0, "The present moment as a PNG."},
    {"Video", ".mp4", "", 1280, all_of_it, "60 frames a second, at true speed."},
    {"GIF", ".gif", "", 480, 6, "25 frames a second, at true speed."},
    {"Sequence", ".png", "-frames", 1280, all_of_it,
     "A new folder of numbered PNGs, 60 for each second."},
    {"Flow map", ".png", "-flow", 512, 0,
     "The present velocity as red and green, for a game's shader. It tiles where edges are "
     "periodic."},
    {"Flipbook", ".png", "-flipbook", 256, 3, "Frames side by side in one PNG, for particles."},
    {"VTK", ".pvd", "", 0, all_of_it, "A new folder with every tenth step's fields, for ParaView."},
});

const ExportChoice& choice_for(const ExportOrder& order) {
    return export_choices.at(static_cast<std::size_t>(order.kind));
}

/// A bar that opens a list of `values`, each in the words that `name` gives it.
template <class Item, class Name>
void export_list(const char* label, Item& value, const std::vector<Item>& values, float width,
                 std::string_view help, const Name& name) {
    ImGui::PushID(label);
    if (begin_list("##list", label, name(value), width)) {
        for (std::size_t i = 0; i < values.size(); ++i)
            if (list_item(static_cast<int>(i), name(values[i]), values[i] == value))
                value = values[i];
        ImGui::EndCombo();
    } else {
        tooltip(help);
    }
    ImGui::PopID();
}

/// The same for one of an enum's options, or none of them.
template <class Enum>
void export_options(const char* label, std::optional<Enum>& value, std::span<const Option> options,
                    const char* none, float width, std::string_view help) {
    std::vector<std::optional<Enum>> values(1);
    for (std::size_t i = 0; i < options.size(); ++i) values.emplace_back(static_cast<Enum>(i));
    export_list(label, value, values, width, help, [&](std::optional<Enum> one) {
        return one ? options[static_cast<std::size_t>(*one)].label : std::string_view(none);
    });
}

void export_frame_controls(ExportOrder& order, const Workbench& bench) {
    const bool is_flipbook = order.kind == ExportOrder::Kind::flipbook;
    const std::vector<int> sides =
        is_flipbook ? std::vector{64, 128, 256, 512, 1024}
                    : std::vector{256, 480, 512, 720, 1024, 1280, 1920, 2048, 3840, 4096, 8192};
    export_list("Size", order.long_side, sides, share_of_line(order.has_look() ? 2 : 1),
                "Of one frame, in pixels.", [&](int side) {
                    ExportOrder other = order;
                    other.long_side = side;
                    const glm::ivec2 size = other.size(bench.live.scene(), bench.look);
                    return fmt::format("{} × {}", size.x, size.y);
                });
    if (!order.has_look()) return;
    ImGui::SameLine();
    export_options("View", order.view, views, "As shown", share_of_line(1),
                   "Its brightness and its colours' ranges are the window's.");
    if (is_flipbook)
        export_list("Frames", order.cells, {2, 4, 6, 8, 12, 16}, share_of_line(1),
                    "Columns and rows. They are spread evenly over the time.", [&](int cells) {
                        const glm::ivec2 sheet = cells * order.size(bench.live.scene(), bench.look);
                        return fmt::format("{0} × {0}, on a sheet of {1} × {2}", cells, sheet.x,
                                           sheet.y);
                    });
}

void export_time_controls(ExportOrder& order, double recorded) {
    export_list("Time", order.ahead, {false, true}, share_of_line(2),
                "What has happened, played again; or what would happen next if it were left alone.",
                [](bool ahead) { return ahead ? "From now on" : "Recorded"; });
    ImGui::SameLine();
    if (order.ahead && std::isinf(order.seconds)) order.seconds = usual_seconds_ahead;
    const double most = order.ahead ? 60 : std::max(recorded, 0.2);
    double seconds = order.ahead ? order.seconds : std::min(order.seconds, recorded);
    const ParameterInfo info{.key = "",
                             .label = order.ahead ? "Next seconds" : "Last seconds",
                             .limits = {0.1, order.ahead ? 1e6 : most},
                             .slider = {0.1, most},
                             .help = "How much simulated time is exported."};
    if (slider(info, seconds))
        order.seconds = !order.ahead && seconds > 0.97 * most ? all_of_it : seconds;
}

void export_method_controls(ExportOrder& order, bool in_3d) {
    using Cells = std::vector<std::optional<int>>;
    const Cells offered = in_3d ? Cells{std::nullopt, 32, 48, 64, 96, 128, 192}
                                : Cells{std::nullopt, 128, 256, 384, 512, 768, 1024, 2048};
    if (std::ranges::find(offered, order.resolution) == offered.end()) order.resolution.reset();
    export_list(
        "Resolution", order.resolution, offered, share_of_line(2),
        "Cells across the height. What you did is played again on this grid; from now on, the "
        "present flow is carried over to it. Twice as many take about four times as long, and in "
        "3D eight.",
        [](std::optional<int> cells) { return cells ? std::to_string(*cells) : "Same"; });
    ImGui::SameLine();
    export_options("Preset", order.preset, presets, "Same", share_of_line(1),
                   find_parameter<Scene>("preset").help);
}

/// What the other settings will do, while there is still time to choose again.
void export_cautions(const ExportOrder& order, Scene scene) {
    const std::vector<Set> settings = order.settings(scene);
    if (settings.empty()) return;
    if (!order.moves() || !order.ahead)
        write_wrapped("It is played again from time zero, so the swirls will differ.",
                      colors::muted);
    try {
        for (const Set& set : settings) scene = with_setting(scene, set);
        for (const SettingWarning& advice : method_warnings(scene))
            write_wrapped(advice.text, colors::warning);
    } catch (const InputError& error) {
        write_wrapped(error.what(), colors::warning);
    }
}

void export_switches(ExportOrder& order, bool& is_webm) {
    const auto check = [](const char* label, bool& value, const char* help) {
        toggle({.key = "", .label = label, .help = help}, value);
        ImGui::SameLine(0, points(18));
    };
    if (order.kind == ExportOrder::Kind::vtk) return;
    if (order.kind == ExportOrder::Kind::flow_map) {
        check("16 bits", order.sixteen_bits, "Finer steps of speed. Not every engine reads them.");
        check("Green points down", order.y_down, "For engines whose v runs from the top.");
    } else {
        check("Transparent", order.transparent, "Leave the background out.");
        if (order.moves())
            check("Loop", order.loop,
                  "Fade the end into the start, which makes the loop shorter than the time.");
    }
    if (order.kind == ExportOrder::Kind::flipbook)
        check("Square frames", order.square, "Pad each frame to a square, as a particle is.");
    if (order.kind == ExportOrder::Kind::video) {
        bool shown = is_webm || order.transparent;
        check("WebM", shown, "In place of MP4, which cannot be transparent.");
        if (!order.transparent) is_webm = shown;
    }
    ImGui::NewLine();
}

} // namespace

Rect ExportCard::draw(Workbench& bench, const Rect& room) {
    if (!std::exchange(was_shown_, bench.export_shown) && bench.export_shown) {
        has_ffmpeg_ = io::has_ffmpeg();
        if (bench.live.reel().end < 1) order_.ahead = true;
    }
    if (job_) return draw_card("Exporting", room, 0, points(440), [&] { draw_progress(); });
    if (!bench.export_shown) return {};
    return draw_card("Export", room, 0.12F, points(500), [&] { draw_form(bench); });
}

void ExportCard::follow_job(Workbench& bench) {
    if (!job_) return;
    bench.requests.frames = true;
    if (std::exchange(bench.requests.quit, false)) quitting_ = true;
    outcome_ = job_->poll();
    if (!outcome_) return;
    job_.reset();
    const bool failed = outcome_->kind == ExportJob::Outcome::Kind::failed;
    // After a failure the window stays, to say why.
    bench.requests.quit = std::exchange(quitting_, false) && !failed;
    if (failed)
        bench.export_shown = true;
    else
        bench.tell(outcome_->text);
}

void ExportCard::abandon(Workbench& bench) {
    if (job_ && !job_->is_cancelled()) {
        const std::string place = job_->place().string();
        const std::optional<ExportJob::Outcome> outcome = job_->detach();
        if (!outcome)
            bench.complain("The export of " + place + " goes on in the background");
        else if (outcome->kind == ExportJob::Outcome::Kind::failed)
            bench.complain("Not exported: " + place + ": " + outcome->text);
    }
    job_.reset();
}

void ExportCard::draw_progress() {
    const char* const doing = job_->is_cancelled() ? "Cancelling" : "Exporting";
    write_wrapped(fmt::format("{} {}", doing, job_->place().filename().string()));
    ImGui::PushStyleColor(ImGuiCol_PlotHistogram, colors::accent);
    ImGui::ProgressBar(static_cast<float>(job_->share_done()), {quitting_ ? -1 : -points(88), 0});
    ImGui::PopStyleColor();
    if (quitting_) return draw_question();
    ImGui::SameLine();
    if (button("Cancel", share_of_line(1))) job_->cancel();
}

void ExportCard::draw_question() {
    write("Quit before the export is finished?", colors::text, Font::strong);
    write_wrapped("If you do nothing, Whorl closes as soon as it is done.", colors::muted);
    const float width = share_of_line(2);
    if (button("Keep working", width, true)) quitting_ = false;
    tooltip("The export goes on, and the window stays open.");
    ImGui::SameLine();
    if (button("Cancel the export and quit", width)) job_->cancel();
}

void ExportCard::draw_form(Workbench& bench) {
    write("Export", colors::text, Font::title);
    same_line_from_right(points(64));
    if (button("Close", share_of_line(1))) bench.export_shown = false;
    std::array<std::string_view, export_choices.size()> labels;
    std::ranges::transform(export_choices, labels.begin(), &ExportChoice::label);
    const std::vector<float> widths = widths_for(labels);
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const auto kind = static_cast<ExportOrder::Kind>(i);
        if (i > 0) ImGui::SameLine();
        if (tab(export_choices[i].label, widths[i], kind == order_.kind)) choose(kind);
    }

    if (order_.kind == ExportOrder::Kind::flow_map && is_3d(bench.live.scene()))
        return write_wrapped("A flow map holds a flat flow. VTK has the velocity of a 3D scene.",
                             colors::muted);
    if (order_.needs_ffmpeg() && !has_ffmpeg_) {
        write_wrapped(io::how_to_get_ffmpeg, colors::warning);
        if (button("Look again", share_of_line(2))) has_ffmpeg_ = io::has_ffmpeg();
        ImGui::SameLine();
        if (button("Export a PNG sequence instead", share_of_line(1), true))
            choose(ExportOrder::Kind::sequence);
        return;
    }
    write_wrapped(choice_for(order_).about, colors::muted);
    if (order_.kind != ExportOrder::Kind::vtk) export_frame_controls(order_, bench);
    if (order_.moves()) export_time_controls(order_, bench.live.reel().end);
    export_method_controls(order_, is_3d(bench.live.scene()));
    export_switches(order_, is_webm_);
    if (order_.loop && order_.moves() && !order_.ahead && order_.seconds >= bench.live.reel().end)
        write_wrapped("A loop that goes back to time zero shows the flow starting again and again. "
                      "For a steady one, let it run on first.",
                      colors::muted);
    export_cautions(order_, bench.live.scene());
    if (button("Export…", share_of_line(1), true)) start(bench);
    if (outcome_)
        write_wrapped(outcome_->text, outcome_->kind == ExportJob::Outcome::Kind::failed
                                          ? colors::warning
                                          : colors::muted);
}

void ExportCard::choose(ExportOrder::Kind kind) {
    if (std::exchange(order_.kind, kind) == kind) return;
    order_.long_side = choice_for(order_).long_side;
    order_.seconds = choice_for(order_).seconds;
    order_.loop = order_.transparent = kind == ExportOrder::Kind::flipbook;
}

// The document is taken first, so that it is of the moment that the user saw.
void ExportCard::start(Workbench& bench) {
    const ExportChoice& choice = choice_for(order_);
    const bool is_webm =
        order_.kind == ExportOrder::Kind::video && (is_webm_ || order_.transparent);
    const std::string ending = is_webm ? ".webm" : choice.ending;
    PathRequest request{.saving = true,
                        .title = "Export",
                        .kinds = {{choice.label, {ending}}},
                        .suggestion = bench.work_name() + choice.tag + ending};
    if (order_.kind == ExportOrder::Kind::video && !order_.transparent)
        request.kinds.front().endings.emplace_back(is_webm ? ".mp4" : ".webm");
    order_.on_cpu = !bench.live.snapshot().readouts.gpu_fault.empty();
    bench.with_document([this, &bench, request, order = order_](const Document* taken) mutable {
        if (!taken) return;
        request.then = [this, &bench, order, document = *taken](const std::filesystem::path& path) {
            if (job_) return bench.warn("Another export is still under way");
            try {
                if (!order.makes_folder()) check_output(bench, path, OutputKind::other);
            } catch (const InputError& error) {
                return bench.complain(error.what());
            }
            bench.export_shown = false;
            job_.emplace(order, document, path);
        };
        bench.requests.path = request;
    });
}

} // namespace whorl::ui
