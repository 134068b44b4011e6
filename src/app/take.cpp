#include "app/take.h"

#include "os/system.h"
#include "ui/depiction.h"

#include <algorithm>
#include <utility>

namespace whorl::app {
namespace {

/// Trails are moved as often as in a window.
constexpr double refresh_seconds = 1.0 / 60;

} // namespace

void Take::go_to(double time) {
    const Session& session = timeline_.session();
    lead_ = 0;
    while (can_step_within(time)) {
        const bool is_near = std::min(time, run_end_.time(timeline_)) - session.time() < run_up;
        if (is_near && (!drawn_at_ || session.time() - *drawn_at_ > 0.99 * refresh_seconds)) pass();
        step();
    }
    const double rest = (time - session.time()) / session.scene().time.step;
    if (rest > 1e-3 && !run_end_.is_reached(timeline_)) lead_ = time - session.time();
}

void Take::skip_to(double time) {
    while (can_step_within(time)) step();
}

bool Take::can_step_within(double time) const {
    if (os::interrupted()) throw RunError("interrupted; the export is not finished");
    const Session& session = timeline_.session();
    return !run_end_.is_reached(timeline_) &&
           session.time() + (1 - 1e-3) * session.scene().time.step <= time;
}

void Take::step() {
    run_end_.step(timeline_, progress_);
    ++serial_;
}

render::Flow Take::flow() {
    if (std::exchange(captured_, serial_) != serial_)
        snapshot_.capture(timeline_.session(), studio_.framing());
    render::Flow flow = ui::flow_of(snapshot_, serial_, lead_);
    flow.step = std::max(flow.step, refresh_seconds); // Many short steps are no leap.
    return flow;
}

/// The first frame has no past, so its trails grow in the flow as it stands.
render::Flow Take::flow_with_trails() {
    render::Flow now = flow();
    if (!std::exchange(drawn_at_, now.time + now.lead) && studio_.has_trails()) {
        render::Flow earlier = now;
        for (int frames = 16; frames > 0; --frames) {
            earlier.time = now.time - frames * refresh_seconds;
            studio_.rehearse(earlier, timeline_.session().scene(), easels_);
        }
    }
    return now;
}

Picture Take::picture() {
    return studio_.picture(flow_with_trails(), timeline_.session().scene(), easels_);
}

void Take::pass() {
    if (studio_.has_trails())
        studio_.rehearse(flow_with_trails(), timeline_.session().scene(), easels_);
}

} // namespace whorl::app
