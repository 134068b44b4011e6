// The session's checkpoints.
#include "scene/object_lists.h"
#include "session/rollback.h"

#include <span>

namespace whorl {
namespace {

constexpr std::size_t most_bytes = std::size_t{256} << 20;
constexpr std::size_t most_checkpoints = 1000;

std::size_t bytes_of(const Scene& scene) {
    std::size_t sum = sizeof scene;
    const auto count = [&](const auto& list) { sum += std::span(list).size_bytes(); };
    for_each_list(scene, [&](std::string_view, const auto& list) { count(list); });
    for (const Stroke& stroke : scene.strokes) count(stroke.points);
    for (const Obstacle& obstacle : scene.obstacles) count(obstacle.points), count(obstacle.cuts);
    return sum;
}

} // namespace

std::size_t Session::Moment::bytes() const {
    return fields->bytes() + bytes_of(scene) + bytes_of(stable);
}

std::shared_ptr<const Session::Moment> Session::present() const {
    return rollback_ ? rollback_->share_copy(*this) : copy_into(nullptr);
}

void Session::return_to(const Moment& moment) {
    restore(moment);
    if (rollback_) rollback_->forget();
}

std::shared_ptr<Session::Moment> Session::copy_into(std::shared_ptr<Moment> spare) const {
    if (!spare) spare = std::make_shared<Moment>();
    *spare = {scene_, stable_, clock_, solver_->save(std::move(spare->fields))};
    return spare;
}

void Session::restore(const Moment& moment) {
    solver_->restore(moment.scene, *moment.fields);
    scene_ = moment.scene;
    stable_ = moment.stable;
    clock_ = moment.clock;
}

void Session::perform(Checkpoint /*unused*/) {
    past_.push_back(present());
    future_.clear();
    std::size_t bytes = 0;
    for (const auto& moment : past_) bytes += moment->bytes();
    while (past_.size() > 1 && (bytes > most_bytes || past_.size() > most_checkpoints)) {
        bytes -= past_.front()->bytes();
        past_.erase(past_.begin());
    }
}

void Session::perform(Undo /*unused*/) {
    travel(past_, future_);
}

void Session::perform(Redo /*unused*/) {
    travel(future_, past_);
}

void Session::travel(Moments& from, Moments& to) {
    if (from.empty()) return;
    auto left = present();
    return_to(*from.back());
    to.push_back(std::move(left));
    from.pop_back();
}

} // namespace whorl
