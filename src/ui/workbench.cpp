#include "ui/workbench.h"

namespace whorl::ui {

Workbench::Workbench(Session session, std::vector<SceneChoice> choices, std::size_t first)
    : live(std::move(session)), scenes(std::move(choices)), chosen_scene(first) {}

void Workbench::update(double elapsed, glm::ivec2 finest) {
    seconds_ += elapsed;
    notice.seconds_left -= elapsed;
    live.update(elapsed, finest);
    if (std::string fault = live.take_fault(); !fault.empty()) warn(std::move(fault));
    record();
}

void Workbench::choose_scene(std::size_t index) {
    chosen_scene = index;
    live.submit(LoadScene{scenes.at(index).scene});
}

void Workbench::tell(std::string text) {
    notice = {std::move(text), false, 5};
}

void Workbench::warn(std::string text) {
    notice = {std::move(text), true, 12};
}

void Workbench::record() {
    const live::Snapshot& snapshot = live.snapshot();
    const Readouts& now = snapshot.readouts;
    if (!history.empty() && history.back().step > now.step) history.clear();
    if (!history.empty() && history.back().step == now.step) history.pop_back();
    history.push_back({now.step, now.residual, now.ink, snapshot.last_step_ms});
    while (history.size() > 2 && history[1].step <= now.step - plotted_steps) history.pop_front();
}

} // namespace whorl::ui
