// The session's checkpoints.
#include "core/moment.h"

namespace whorl {
namespace {

constexpr std::size_t most_bytes = std::size_t{256} << 20;
constexpr std::size_t most_checkpoints = 1000;

} // namespace

std::shared_ptr<const Session::Moment> Session::present() const {
    return std::make_shared<const Moment>(Moment{scene_, stable_, clock_, solver_->save()});
}

void Session::return_to(const Moment& moment) {
    solver_->restore(moment.scene, *moment.fields);
    scene_ = moment.scene;
    stable_ = moment.stable;
    clock_ = moment.clock;
}

void Session::perform(Checkpoint /*unused*/) {
    past_.push_back(present());
    future_.clear();
    std::size_t bytes = 0;
    for (const auto& moment : past_) bytes += moment->fields->bytes();
    while (past_.size() > 1 && (bytes > most_bytes || past_.size() > most_checkpoints)) {
        bytes -= past_.front()->fields->bytes();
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
