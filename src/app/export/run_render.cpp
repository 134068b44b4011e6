#include "app/commands.h"
#include "app/console.h"
#include "app/export/survey.h"
#include "app/headless.h"
#include "app/run_end.h"
#include "io/readout_text.h"
#include "render/export/content_bounds.h"
#include "render/export/frames.h"

#include <fmt/format.h>

#include <cmath>
#include <deque>
#include <numbers>

namespace whorl::app {
namespace {

/// A writer for the colours, and one for each map.
class FrameWriters {
public:
    FrameWriters(const Destination& to, const FrameFormat& format) {
        all_.emplace_back(to, Picture{format.size.x, format.size.y, {}, format.pixel});
        for (const render::SpriteMap map : format.maps)
            all_.emplace_back(
                beside(to, map),
                Picture{format.size.x, format.size.y, {}, format.coding.pixel_of(map)});
    }

    [[nodiscard]] static Destination beside(const Destination& to, render::SpriteMap map) {
        return to.beside(render::sprite_map_names.at(static_cast<std::size_t>(map)));
    }

    void set_notes(const std::vector<io::PngText>& notes) {
        for (FrameWriter& writer : all_) writer.notes = notes;
    }
    void add(Frame frame) {
        for (std::size_t i = 0; i < all_.size(); ++i) all_[i].add(std::move(frame.at(i)));
    }
    void commit() {
        const std::size_t start = all_.front().best_start();
        for (FrameWriter& writer : all_) writer.commit(start);
    }

private:
    std::deque<FrameWriter> all_;
};

/// Writes a moving export, and returns how many frames it has.
/// The end of a loop fades into the frames just before its start. A copy of the run makes those
/// again when they are due, so that none has to be kept.
std::int64_t write_frames(const ExportContext& context, OffscreenRenderer& renderer,
                          FrameWriters& writer) {
    const auto& [timeline, run_end, progress, plan, is_still] = context;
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
        Frame pictures = run.frame();
        if (const std::int64_t into = copy ? frame - (*plan.count - plan.faded) : -1; into >= 0) {
            early.go_to(plan.time(into));
            // The eye is sensitive to a little light, so the fade begins and ends gently.
            const double fraction = static_cast<double>(into + 1) / static_cast<double>(plan.faded);
            const double weight = (1 - std::cos(std::numbers::pi * fraction)) / 2;
            const Frame earlier = early.frame();
            for (std::size_t i = 0; i < pictures.size(); ++i)
                render::cross_fade(pictures[i], earlier[i], static_cast<float>(weight));
        }
        writer.add(std::move(pictures));
    }
    run.skip_to(the_end);
    return frame - plan.faded;
}

/// What an export has made, for its notes and its summary.
struct Outcome {
    FrameFormat format;
    std::optional<render::FlowCoding> coding{};
    std::optional<double>
        motion_scale{}; ///< The fraction of a frame that the largest code moves by.
    std::int64_t frames = 1;
};

std::string decoding_of(const render::FlowCoding& coding) {
    return fmt::format("velocity = {} * (code - {}) / {}, with red to the right and green {}",
                       coding.scale, coding.middle(), coding.middle() - 1,
                       coding.y_down ? "down" : "up");
}

std::vector<io::PngText> notes_for(const Destination& to, const Schedule& plan,
                                   const Outcome& outcome) {
    std::vector<io::PngText> notes;
    if (const auto& coding = outcome.coding)
        notes = {{"Flow scale", fmt::to_string(coding->scale)},
                 {"Flow y", coding->y_down ? "down" : "up"},
                 {"Description", decoding_of(*coding)}};
    if (to.flipbook) {
        notes.push_back({"Flipbook", fmt::format("{}x{}", to.flipbook->x, to.flipbook->y)});
        notes.push_back({"Frames a second", fmt::format("{:.4g}", 1 / plan.interval)});
    }
    if (outcome.motion_scale)
        notes.push_back({"Motion scale", fmt::to_string(*outcome.motion_scale)});
    if (const std::optional<Bounds>& crop = outcome.format.look.crop)
        notes.push_back({"Crop", fmt::format("{:.4f} {:.4f} {:.4f} {:.4f}", crop->low.x,
                                             crop->low.y, crop->high.x, crop->high.y)});
    if (to.premultiplied && outcome.format.pixel.has_alpha)
        notes.push_back({"Alpha", "premultiplied"});
    return notes;
}

std::string summary_of(const Destination& to, const Schedule& plan, const Outcome& outcome) {
    const auto& [format, coding, motion_scale, frames] = outcome;
    std::string text = fmt::format("{}x{} pixels", format.size.x, format.size.y);
    if (!to.is_still())
        text = fmt::format("{} frame{} of {}, {:.4g} a second",
                           to.flipbook ? fmt::format("{}x{}", to.flipbook->x, to.flipbook->y)
                                       : fmt::to_string(frames),
                           frames == 1 ? "" : "s", text, 1 / plan.interval);
    if (coding) text += fmt::format("; scale {}: {}", coding->scale, decoding_of(*coding));
    if (motion_scale) text += fmt::format("; motion vector scale {}", *motion_scale);
    text = to.path + ": " + text;
    for (const render::SpriteMap map : format.maps)
        text += "\nand beside it " + FrameWriters::beside(to, map).path;
    return text;
}

/// Writes the frames with a renderer, which has been set up for `outcome`.
void write_all(const ExportContext& context, const Destination& to, OffscreenRenderer& renderer,
               Outcome& outcome, FrameWriters& writers) {
    writers.set_notes(notes_for(to, context.plan, outcome));
    if (to.is_still()) {
        ExportRun run = context.start_run(renderer, context.timeline);
        run.go_to(the_end);
        writers.add(run.frame());
    } else {
        outcome.frames = write_frames(context, renderer, writers);
    }
    writers.commit();
}

Outcome export_flow_maps(const ExportContext& context, const Destination& to,
                         const FrameFormat& format, const RenderOptions& options) {
    FrameWriters writers(to, format);
    Outcome outcome{format,
                    render::FlowCoding{format.pixel, 1, format.coding.y_down, options.mask}};
    render::FlowCoding& coding = *outcome.coding;
    double reached = 0;
    if (options.average) {
        OffscreenRenderer renderer(format.size, coding);
        ExportRun run = context.start_run(renderer, context.timeline);
        run.skip_to(context.plan.begin);
        render::MeanFlow mean;
        const render::Flow flow = mean.in_place_of(run.average_to_goal(mean));
        reached = render::min_flow_scale(flow);
        coding.scale = options.flow_scale.value_or(rounded_scale(reached));
        writers.set_notes(notes_for(to, context.plan, outcome));
        writers.add({render::flow_map(flow, format.size, coding)});
        writers.commit();
    } else {
        coding.scale =
            options.flow_scale ? *options.flow_scale : rounded_scale(survey_flow_scale(context));
        OffscreenRenderer renderer(format.size, coding);
        write_all(context, to, renderer, outcome, writers);
        reached = renderer.min_flow_scale();
    }
    if (reached > coding.scale * (1 + 1e-6))
        warn(fmt::format("the flow reaches {:.3g}, and is cut off at --flow-scale {}", reached,
                         coding.scale));
    return outcome;
}

Outcome export_pictures(const ExportContext& context, const Destination& to,
                        const FrameFormat& uncropped, const RenderOptions& options) {
    // This fails at once if the files cannot be written. Only cropping changes the size.
    std::optional<FrameWriters> writers(std::in_place, to, uncropped);
    Outcome outcome{uncropped};
    FrameFormat& format = outcome.format;
    const bool has_motion = options.maps.contains(render::SpriteMap::motion);
    if (options.crop || has_motion) {
        const SpriteSurvey survey = survey_sprite(context, format.look, has_motion);
        const Scene& scene = context.timeline.session().scene();
        if (options.crop) {
            if (!survey.content)
                warn("--crop has found no ink or flame, so the frames show the whole box");
            format = format_of(scene, format.look, to, options,
                               survey.content.value_or(Bounds{{0, 0}, {1, 1}}));
            writers.emplace(to, format);
        }
        const Bounds shown = format.look.crop.value_or(render::grown_to_fit(
            {{0, 0}, {1, 1}}, render::stated_shape(format.look, scene), format.size));
        const Vec2 moved = survey.max_velocity * context.plan.interval / (shown.high - shown.low);
        if (has_motion) outcome.motion_scale = rounded_scale(std::max(moved.x, moved.y));
        format.coding.full_speed = outcome.motion_scale.value_or(1) / context.plan.interval;
    }
    OffscreenRenderer renderer(format);
    write_all(context, to, renderer, outcome, *writers);
    if (options.maps.contains(render::SpriteMap::emission) &&
        !context.timeline.session().has(Quantity::fuel))
        warn("the emission map is black, since only flames emit and this scene has no fuel");
    return outcome;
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
    const FrameFormat format = format_of(session.scene(), look_of(opened, options), to, options);
    Schedule plan = schedule_of(to, span, session.time(), run_end.time(timeline));
    if (options.average && !span.from) plan.begin = (plan.begin + run_end.time(timeline)) / 2;
    // The edits that a replay has yet to make can change the time step, and so the end.
    const bool end_is_known = !timeline.is_behind() || (!span.steps && !span.until);
    const auto last =
        end_is_known ? plan.frames_until(run_end.time(timeline)) : io::FilePlan::no_end;
    io::FilePlan files = start_file_plan(inputs);
    const auto plan_file = [&](const char* option, const Destination& one) {
        one.sequence ? files.writes(option, *one.sequence, 1, last)
                     : files.writes(option, one.path);
    };
    plan_file("-o", to);
    for (const render::SpriteMap map : format.maps)
        plan_file("--maps", FrameWriters::beside(to, map));
    files.check();
    warn_before_run(session.scene());

    std::optional<Progress> progress(span.progress);
    const ExportContext context{timeline, run_end, *progress, plan, to.is_still()};
    const Outcome outcome =
        (options.flow_map ? export_flow_maps : export_pictures)(context, to, format, options);
    progress.reset();

    const std::string summary = summary_of(to, plan, outcome);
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
