#include "app/commands.h"
#include "app/console.h"
#include "app/headless.h"
#include "app/render_plan.h"
#include "app/run_end.h"
#include "app/take.h"
#include "io/readout_text.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <numbers>

namespace whorl::app {
namespace {

constexpr double the_end = std::numeric_limits<double>::infinity();

/// One run, as it is being filmed.
struct Filming {
    Timeline& timeline;
    const RunEnd& run_end;
    Progress& progress;
    const Schedule& plan;

    [[nodiscard]] Take take(Studio& studio, Timeline& which) const {
        return {studio, which, run_end, progress};
    }
    [[nodiscard]] bool has_frame(std::int64_t frame, const Timeline& which) const {
        return frame - plan.faded < plan.frames_until(run_end.time(which));
    }
};

/// The end of a loop fades into the frames just before its start. A copy of the run makes those
/// again when they are due, so that none has to be kept.
std::int64_t film(const Filming& filming, Studio& studio, FrameWriter& writer) {
    const auto& [timeline, run_end, progress, plan] = filming;
    Take take = filming.take(studio, timeline);
    take.skip_to(plan.begin - Take::run_up);
    std::optional<Timeline> copy;
    if (plan.faded > 0) copy.emplace(timeline.fork());
    Progress unseen;
    Take early(studio, copy ? *copy : timeline, run_end, unseen);

    std::int64_t frame = 0;
    for (; filming.has_frame(frame, timeline); ++frame) {
        take.go_to(plan.time(frame));
        if (frame < plan.faded) {
            take.pass();
            continue;
        }
        Picture picture = take.picture();
        if (const std::int64_t into = copy ? frame - (*plan.count - plan.faded) : -1; into >= 0) {
            early.go_to(plan.time(into));
            // A little light is much to the eye, so the fade begins and ends gently.
            const double share = static_cast<double>(into + 1) / static_cast<double>(plan.faded);
            const double weight = (1 - std::cos(std::numbers::pi * share)) / 2;
            render::cross_fade(picture, early.picture(), static_cast<float>(weight));
        }
        writer.add(std::move(picture));
    }
    take.skip_to(the_end);
    return frame - plan.faded;
}

/// The least number of three digits that cuts nothing off in any frame. For several frames, a copy
/// of the run goes ahead to find it.
double automatic_flow_scale(const Filming& filming, bool is_still) {
    Studio studio({1, 1}, render::FlowCoding{});
    Take take = filming.take(studio, filming.timeline);
    take.skip_to(is_still ? the_end : filming.plan.begin);
    double least = 0;
    if (is_still) {
        least = render::min_flow_scale(take.flow());
    } else {
        Timeline copy = filming.timeline.fork();
        Take ahead = filming.take(studio, copy);
        for (std::int64_t frame = 0; filming.has_frame(frame, copy); ++frame) {
            ahead.go_to(filming.plan.time(frame));
            least = std::max(least, render::min_flow_scale(ahead.flow()));
        }
    }
    if (least < 1e-12) return 1;
    const double unit = std::pow(10, std::floor(std::log10(least)) - 2);
    return std::stod(fmt::format("{:.3g}", std::ceil(least / unit) * unit));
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

void check_destination(io::FilePlan files, const Destination& to, std::int64_t frames) {
    if (to.sequence)
        files.writes("-o", *to.sequence, 1, frames);
    else
        files.writes("-o", to.path);
    files.check();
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
    check_destination(start_file_plan(inputs), to,
                      end_is_known ? plan.frames_until(run_end.time(timeline))
                                   : io::FilePlan::no_end);
    FrameWriter writer(to, model);
    warn_before_run(session.scene());

    std::optional<Progress> progress(span.progress);
    const Filming filming{timeline, run_end, *progress, plan};
    std::optional<render::FlowCoding> coding;
    if (options.flow_map)
        coding = {model.pixel,
                  options.flow_scale ? *options.flow_scale
                                     : automatic_flow_scale(filming, to.is_still()),
                  options.flow_y_down.value_or(false)};
    writer.notes = notes_for(to, plan, coding);
    const glm::ivec2 size(model.width, model.height);
    Studio studio = coding ? Studio(size, *coding) : Studio(size, look);
    std::int64_t frames = 1;
    if (to.is_still()) {
        Take take = filming.take(studio, timeline);
        take.go_to(the_end);
        writer.add(take.picture());
    } else {
        frames = film(filming, studio, writer);
    }
    writer.commit();
    progress.reset();

    if (coding && studio.min_flow_scale() > coding->scale * (1 + 1e-6))
        warn(fmt::format("the flow reaches {:.3g}, and is cut off at --flow-scale {}",
                         studio.min_flow_scale(), coding->scale));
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
