#include "app/export/export_run.h"

#include "os/system.h"
#include "render/flow.h"

#include <algorithm>
#include <utility>

namespace whorl::app {
namespace {

/// Trails are moved as often as in a window.
constexpr double refresh_seconds = 1.0 / 60;

} // namespace

void ExportRun::go_to(double time) {
    const Session& session = timeline_.session();
    lead_ = 0;
    while (can_step_within(time)) {
        const bool is_near =
            std::min(time, run_end_.time(timeline_)) - session.time() < warm_up_seconds;
        if (is_near && (!drawn_at_ || session.time() - *drawn_at_ > 0.99 * refresh_seconds))
            skip_frame();
        step();
    }
    const double rest = (time - session.time()) / session.scene().time.step;
    if (rest > 1e-3 && !run_end_.is_reached(timeline_)) lead_ = time - session.time();
}

void ExportRun::skip_to(double time) {
    while (can_step_within(time)) step();
}

render::Flow ExportRun::average_to_goal(render::MeanFlow& mean) {
    while (can_step_within(std::numeric_limits<double>::infinity())) {
        step();
        mean.add(flow(), timeline_.session().scene().time.step);
    }
    return flow();
}

bool ExportRun::can_step_within(double time) const {
    if (os::interrupted()) throw RunError("interrupted; the export is not finished");
    const Session& session = timeline_.session();
    return !run_end_.is_reached(timeline_) &&
           session.time() + (1 - 1e-3) * session.scene().time.step <= time;
}

void ExportRun::step() {
    run_end_.step(timeline_, progress_);
    ++serial_;
}

render::Flow ExportRun::flow() {
    if (std::exchange(captured_, serial_) != serial_)
        snapshot_.capture(timeline_.session(), renderer_.capture_request());
    render::Flow flow = render::flow_of(snapshot_, serial_, lead_);
    // Otherwise the renderer would take many short steps for a seek.
    flow.step = std::max(flow.step, refresh_seconds);
    return flow;
}

/// The first frame has no past, so its trails grow in the flow as it stands.
render::Flow ExportRun::flow_with_trails() {
    render::Flow now = flow();
    if (!std::exchange(drawn_at_, now.time + now.lead) && renderer_.has_trails()) {
        render::Flow earlier = now;
        for (int frames = 16; frames > 0; --frames) {
            earlier.time = now.time - frames * refresh_seconds;
            renderer_.advance_trails(earlier, timeline_.session().scene(), caches_);
        }
    }
    return now;
}

Frame ExportRun::frame() {
    return renderer_.frame(flow_with_trails(), timeline_.session().scene(), caches_);
}

void ExportRun::skip_frame() {
    if (renderer_.has_trails())
        renderer_.advance_trails(flow_with_trails(), timeline_.session().scene(), caches_);
}

} // namespace whorl::app
