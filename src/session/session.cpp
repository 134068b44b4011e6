#include "whorl/session.h"

#include "base/quantities.h"
#include "base/stopwatch.h"
#include "method/bodies/coefficients.h"
#include "scene/checks/validate.h"
#include "scene/checks/warnings.h"
#include "scene/dimensions.h"
#include "scene/edit.h"
#include "scene/stability.h"
#include "session/rollback.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace whorl {

Session::Session(Scene scene, std::unique_ptr<Solver> solver) : solver_(std::move(solver)) {
    scene = ready_to_run(std::move(scene));
    stable_ = made_stable(scene);
    adopt(std::move(scene));
    solver_->reset();
}

Session::Session(const Session& other, std::unique_ptr<Solver> solver)
    : scene_(other.scene_), stable_(other.stable_), solver_(std::move(solver)),
      clock_(other.clock_), past_(other.past_), future_(other.future_),
      rollback_(other.rollback_ ? other.rollback_->fork() : nullptr) {}

Session Session::fork() const {
    return {*this, solver_->clone()};
}

void Session::apply(const Command& command) {
    const Stopwatch watch;
    carry_out(command);
    if (rollback_) rollback_->follow(command, watch.seconds());
}

void Session::carry_out(const Command& command) {
    std::visit([this](const auto& alternative) { perform(alternative); }, command);
}

void Session::step() {
    run(std::nullopt);
}

void Session::advance(int iterations) {
    run(std::max(iterations, 1));
}

void Session::interrupt_when(std::function<bool()> stop) {
    rollback_ = stop ? std::make_shared<Rollback>(std::move(stop)) : nullptr;
}

void Session::run(std::optional<int> iterations) {
    if (!blown_up())
        rollback_ ? rollback_->run(*this, iterations) : run_solver(iterations, nullptr);
    if (blown_up()) throw explain_blow_up(scene_, stable_, clock_.runaway, clock_.tried);
}

void Session::run_solver(std::optional<int> iterations, const Stop* stop) {
    const Stopwatch watch;
    const Solver::Interval interval{time(), time_at(clock_.steps + 1)};
    const Solver::Outcome outcome =
        iterations ? solver_->advance(interval, *iterations, stop) : solver_->step(interval, stop);
    clock_.wall_seconds += watch.seconds();
    clock_.tried = clock_.steps + 1;
    clock_.steps += outcome.stepped ? 1 : 0;
    clock_.runaway = outcome.runaway;
}

FieldView Session::view(Quantity quantity) {
    if (is_only_3d(quantity) && !is_3d(scene_))
        throw InputError(R"(only a 3D scene has that field, and "domain.size" has two numbers)");
    return solver_->view(quantity);
}

Readouts Session::readouts() {
    Readouts readouts = completed(solver_->measure());
    if (clock_.steps > 0)
        readouts.step_ms = 1000 * clock_.wall_seconds / static_cast<double>(clock_.steps);
    add_preset_and_warnings(readouts, scene_);
    return readouts;
}

Readouts Session::object_readouts() {
    Readouts measured = solver_->measure_objects();
    return completed({.bodies = std::move(measured.bodies), .probes = std::move(measured.probes)});
}

Readouts Session::completed(Readouts readouts) const {
    for (std::size_t k = 0; k < readouts.bodies.size(); ++k)
        add_coefficients(readouts.bodies[k], scene_.obstacles[k], scene_);
    readouts.step = clock_.steps;
    readouts.time = time();
    return readouts;
}

// FNV-1a on whole floats. The rotation lets a sign bit reach the low bits of the hash.
std::uint64_t Session::hash() {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const Quantity quantity :
         {Quantity::u, Quantity::v, Quantity::pressure, Quantity::red, Quantity::green,
          Quantity::blue, Quantity::temperature, Quantity::w}) {
        if ((quantity == Quantity::temperature && !has_heat()) ||
            (quantity == Quantity::w && !is_3d(scene_)))
            continue;
        const FieldView field = view(quantity);
        for (int z = 0; z < field.layers; ++z)
            for (int y = 0; y < field.rows; ++y)
                for (const float value : field.layer(z).row(y))
                    hash =
                        (std::rotl(hash, 29) ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001b3;
    }
    return hash;
}

double Session::time_at(std::int64_t step) const {
    return clock_.epoch_time + static_cast<double>(step - clock_.epoch_step) * scene_.time.step;
}

void Session::adopt(Scene scene) {
    solver_->configure(scene);
    if (scene.time.step != scene_.time.step) {
        clock_.epoch_time = time();
        clock_.epoch_step = clock_.steps;
    }
    scene_ = std::move(scene);
    if (!can_blow_up(scene_)) stable_ = scene_;
}

void Session::perform(const Stir& stir) {
    validate(stir);
    check_axes(stir, scene_);
    solver_->stir(stir);
}

void Session::perform(const Set& set) {
    adopt(with_setting(scene_, set));
    clock_.runaway = {};
}

void Session::perform(ClearInk /*unused*/) {
    solver_->clear_ink();
}

void Session::perform(Reset /*unused*/) {
    solver_->reset();
    clock_ = {};
}

void Session::perform(const LoadScene& load) {
    adopt(ready_to_run(load.scene));
    if (can_blow_up(scene_)) stable_ = made_stable(scene_);
    perform(Reset{});
}

void Session::perform(const Put& put) {
    adopt(with_edit(scene_, put));
}

void Session::perform(const Remove& remove) {
    Scene scene = with_edit(scene_, remove);
    // `configure` drops the last body itself. That alone can change the layout, and so be refused.
    if (remove.kind == ObjectKind::obstacle && remove.index < scene.obstacles.size())
        solver_->forget(remove.index);
    adopt(std::move(scene));
}

void Session::perform(const Move& move) {
    Scene scene = with_edit(scene_, move);
    solver_->glide(move);
    adopt(std::move(scene));
}

void Session::perform(const Pour& pour) {
    adopt(with_edit(scene_, pour));
    solver_->pour();
}

void Session::perform(const Backdrop& backdrop) {
    adopt(with_edit(scene_, backdrop));
}

void Session::perform(const LoadField& load) {
    if (!is_stored(load.quantity))
        throw InputError("a field that follows from the velocity cannot be loaded");
    const FieldView present = view(load.quantity);
    const auto& values = load.values;
    if (std::ssize(values) != std::ptrdiff_t{present.columns} * present.rows * present.layers)
        throw InputError(fmt::format(
            "a field of {} × {}{} cells cannot take {} values", present.columns, present.rows,
            is_3d(scene_) ? fmt::format(" × {}", present.layers) : "", values.size()));
    const auto bad = std::find_if(values.begin(), values.end(),
                                  [](float x) { return !(std::abs(x) <= max_field_value); });
    if (bad != values.end())
        throw InputError(fmt::format("value {} of the field is {}; it must be within ±{:g}",
                                     bad - values.begin(), *bad, max_field_value));
    solver_->load(load.quantity, {values.data(), present.columns, present.rows, present.columns,
                                  present.layers, std::ptrdiff_t{present.columns} * present.rows});
}

} // namespace whorl
