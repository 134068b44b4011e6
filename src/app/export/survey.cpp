#include "app/export/survey.h"

#include "base/function_ref.h"
#include "render/export/content_bounds.h"

#include <fmt/format.h>

#include <cmath>

namespace whorl::app {
namespace {

void visit_frames(const ExportContext& context, OffscreenRenderer& renderer,
                  FunctionRef<void(ExportRun&)> visit) {
    ExportRun run = context.start_run(renderer, context.timeline);
    // The real run needs the time before its first frame for its trails.
    run.skip_to(context.is_still ? the_end : context.plan.begin - ExportRun::warm_up_seconds);
    if (context.is_still) return visit(run);
    Timeline copy = context.timeline.fork();
    ExportRun ahead = context.start_run(renderer, copy);
    for (std::int64_t frame = 0; context.has_frame(frame, copy); ++frame) {
        ahead.go_to(context.plan.time(frame));
        visit(ahead);
    }
}

} // namespace

double rounded_scale(double scale) {
    if (scale < 1e-12) return 1;
    const double unit = std::pow(10, std::floor(std::log10(scale)) - 2);
    return std::stod(fmt::format("{:.3g}", std::ceil(scale / unit) * unit));
}

double survey_flow_scale(const ExportContext& context) {
    OffscreenRenderer renderer({1, 1}, render::FlowCoding{});
    double scale = 0;
    visit_frames(context, renderer, [&](ExportRun& run) {
        scale = std::max(scale, render::min_flow_scale(run.flow()));
    });
    return scale;
}

SpriteSurvey survey_sprite(const ExportContext& context, render::DisplaySettings look,
                           bool with_motion) {
    constexpr double side = 160;
    const Vec2 shape = render::stated_shape(look, context.timeline.session().scene());
    look.transparent = true;
    look.bloom = look.rays = look.box = look.streamlines = false;
    look.tracers = 0;
    look.crop = {{0, 0}, {1, 1}};
    FrameFormat format{glm::max(glm::round(shape * side / std::max(shape.x, shape.y)), 8.0),
                       Pixel::srgb_alpha, look};
    if (with_motion) format.maps = {render::SpriteMap::motion};
    format.coding.depth = Pixel::Depth::real;
    OffscreenRenderer renderer(format);
    render::ContentBounds content;
    glm::vec2 velocity(0);
    visit_frames(context, renderer, [&](ExportRun& run) {
        const Frame frame = run.frame();
        content.add(frame.front());
        for (std::size_t i = 0; with_motion && i < frame.front().count(); ++i)
            if (frame.front().at(i).a > 0.02F)
                velocity =
                    glm::max(velocity, glm::abs(2.0F * glm::vec2(frame.back().at(i)) - 1.0F));
    });
    constexpr double unseen_peaks = 1.05; // The survey's pixels are coarse.
    return {content.bounds(), unseen_peaks * Vec2(velocity)};
}

} // namespace whorl::app
