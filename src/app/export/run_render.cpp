#include "app/commands.h"
#include "app/console.h"
#include "app/export/export_run.h"
#include "app/export/render_plan.h"
#include "app/headless.h"
#include "app/run_end.h"
#include "io/readout_text.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace whorl::app {
namespace {

constexpr double the_end = std::numeric_limits<double>::infinity();

/// What the functions below share of one export.
struct ExportContext {
    Timeline& timeline;
    const RunEnd& run_end;
    Progress& progress;
    const Schedule& plan;

    [[nodiscard]] ExportRun start_run(OffscreenRenderer& renderer, Timeline& which) const {
        return {renderer, which, run_end, progress};
    }
    [[nodiscard]] bool has_frame(std::int64_t frame, const Timeline& which) const {
        return frame - plan.faded < plan.frames_until(run_end.time(which));
    }
};

/// Writes a moving export, and returns how many frames it has.
/// The end of a loop fades into the frames just before its start. A copy of the run makes those
/// again when they are due, so that none has to be kept.
std::int64_t write_frames(const ExportContext& context, OffscreenRenderer& renderer,
                          FrameWriter& writer) {
    const auto& [timeline, run_end, progress, plan] = context;
    ExportRun run = context.start_run(renderer, timeline);
    run.skip_to(plan.begin - ExportRun::warm_up_seconds);
    std::optional<Timeline> copy;
    if (plan.faded > 0) copy.emplace(timeline.fork());
    Progress unseen;
    ExportRun early(renderer, copy ? *copy : timeline, run_end, unseen);

    std::int64_t frame = 0;
    for (; context.has_frame(frame, timeline); ++frame) {
        run.go_to(plan.time(frame));
        if (frame < plan.faded) {
            run.skip_frame();
            continue;
        }
        Picture picture = run.picture();
        if (const std::int64_t into = copy ? frame - (*plan.count - plan.faded) : -1; into >= 0) {
            early.go_to(plan.time(into));
            // The eye is sensitive to a little light, so the fade begins and ends gently.
            const double fraction = static_cast<double>(into + 1) / static_cast<double>(plan.faded);
            const double weight = (1 - std::cos(std::numbers::pi * fraction)) / 2;
            render::cross_fade(picture, early.picture(), static_cast<float>(weight));
        }
        writer.add(std::move(picture));
    }
    run.skip_to(the_end);
    return frame - plan.faded;
}

/// Finds the smallest scale of three digits that clips no frame of a flow map. For several frames,
/// a copy of the run goes ahead to find it.
double automatic_flow_scale(const ExportContext& context, bool is_still) {
    OffscreenRenderer renderer({1, 1}, render::FlowCoding{});
    ExportRun run = context.start_run(renderer, context.timeline);
    run.skip_to(is_still ? the_end : context.plan.begin);
    double scale = 0;
    if (is_still) {
        scale = render::min_flow_scale(run.flow());
    } else {
        Timeline copy = context.timeline.fork();
        ExportRun ahead = context.start_run(renderer, copy);
        for (std::int64_t frame = 0; context.has_frame(frame, copy); ++frame) {
            ahead.go_to(context.plan.time(frame));
            scale = std::max(scale, render::min_flow_scale(ahead.flow()));
        }
    }
    if (scale < 1e-12) return 1;
    const double unit = std::pow(10, std::floor(std::log10(scale)) - 2);
    return std::stod(fmt::format("{:.3g}", std::ceil(scale / unit) * unit));
}

std::string decoding_of(const render::FlowCoding& coding) {
    return fmt::format("velocity = {} * (code - {}) / {}, with red to the right and green {}",
                       coding.scale, coding.middle(), coding.middle() - 1,
                       coding.y_down ? "down" : "up");
}

std::vector<io::PngText> notes_for(const Destination& to, const Schedule& plan,
                                   const std::optional<render::FlowCoding>& coding) {
    std::vector<io::PngText> notes;
    if (coding)
        notes = {{"Flow scale", fmt::to_string(coding->scale)},
                 {"Flow y", coding->y_down ? "down" : "up"},
                 {"Description", decoding_of(*coding)}};
    if (to.flipbook) {
        notes.push_back({"Flipbook", fmt::format("{}x{}", to.flipbook->x, to.flipbook->y)});
        notes.push_back({"Frames a second", fmt::format("{:.4g}", 1 / plan.interval)});
    }
    return notes;
}

std::string summary_of(const Destination& to, const Picture& model, const Schedule& plan,
                       std::int64_t frames, const std::optional<render::FlowCoding>& coding) {
    std::string text = fmt::format("{}x{} pixels", model.width, model.height);
    if (!to.is_still())
        text = fmt::format("{} frame{} of {}, {:.4g} a second",
                           to.flipbook ? fmt::format("{}x{}", to.flipbook->x, to.flipbook->y)
                                       : fmt::to_string(frames),
                           frames == 1 ? "" : "s", text, 1 / plan.interval);
    if (coding) text += fmt::format("; scale {}: {}", coding->scale, decoding_of(*coding));
    return text;
}

} // namespace

void run_render(const SourceOptions& source, const SpanOptions& span,
                const RenderOptions& options) {
    const Destination to = destination_of(span, options);
    io::InputList inputs;
    OpenedSource opened = open_headless(source, span);
    Timeline& timeline = opened.timeline;
    Session& session = timeline.session();
    const RunEnd run_end(span, timeline);
    const render::DisplaySettings look = look_of(opened, options);
    const Picture model = model_frame(session.scene(), look, to, options);
    const Schedule plan = schedule_of(to, span, session.time(), run_end.time(timeline));
    // The edits that a replay has yet to make can change the time step, and so the end.
    const bool end_is_known = !timeline.is_behind() || (!span.steps && !span.until);
    const auto last =
        end_is_known ? plan.frames_until(run_end.time(timeline)) : io::FilePlan::no_end;
    io::FilePlan files = start_file_plan(inputs);
    to.sequence ? files.writes("-o", *to.sequence, 1, last) : files.writes("-o", to.path);
    files.check();
    FrameWriter writer(to, model);
    warn_before_run(session.scene());

    std::optional<Progress> progress(span.progress);
    const ExportContext context{timeline, run_end, *progress, plan};
    std::optional<render::FlowCoding> coding;
    if (options.flow_map)
        coding = {model.pixel,
                  options.flow_scale ? *options.flow_scale
                                     : automatic_flow_scale(context, to.is_still()),
                  options.flow_y_down.value_or(false)};
    writer.notes = notes_for(to, plan, coding);
    const glm::ivec2 size(model.width, model.height);
    OffscreenRenderer renderer =
        coding ? OffscreenRenderer(size, *coding) : OffscreenRenderer(size, look);
    std::int64_t frames = 1;
    if (to.is_still()) {
        ExportRun run = context.start_run(renderer, timeline);
        run.go_to(the_end);
        writer.add(run.picture());
    } else {
        frames = write_frames(context, renderer, writer);
    }
    writer.commit();
    progress.reset();

    if (coding && renderer.min_flow_scale() > coding->scale * (1 + 1e-6))
        warn(fmt::format("the flow reaches {:.3g}, and is cut off at --flow-scale {}",
                         renderer.min_flow_scale(), coding->scale));
    const std::string summary = to.path + ": " + summary_of(to, model, plan, frames, coding);
    const Readouts readouts = final_readouts(session);
    print(source.json ? io::to_json(readouts, session.hash()) : summary + '\n');
    if (source.json) print_diagnostic(summary);
    if (options.fps && std::abs(*options.fps * plan.interval - 1) > 1e-3)
        print_diagnostic(
            fmt::format("note: the frames are spread over {:.4g} s, so --fps {:g} does not hold",
                        run_end.time(timeline) - plan.begin, *options.fps));
    warn_after_run(session.scene(), readouts);
}

} // namespace whorl::app
