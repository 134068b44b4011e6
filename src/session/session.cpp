#include "whorl/session.h"

#include "base/overloaded.h"
#include "base/quantities.h"
#include "method/bodies/coefficients.h"
#include "scene/checks/warnings.h"
#include "scene/dimensions.h"
#include "scene/formulas/peaks.h"
#include "scene/stability.h"
#include "session/session_core.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace whorl {
namespace {

/// Runs the solver as `SolverDriver::run` does, and throws `BlowUp` if the flow has blown up.
void run_checked(const Session& session, std::optional<int> iterations) {
    auto& [driver, history, rollback] = SessionCore::of(session);
    if (!session.blown_up()) rollback ? rollback->run(driver, iterations) : driver.run(iterations);
    if (session.blown_up())
        throw explain_blow_up(driver.scene, driver.stable, driver.clock.blow_up,
                              driver.clock.tried);
}

/// Adds what the solver does not know: the step, the time and the bodies' coefficients.
Readouts completed(Readouts readouts, const Session& session) {
    const WithPeaks peaks(session.scene());
    for (std::size_t k = 0; k < readouts.bodies.size(); ++k)
        add_coefficients(readouts.bodies[k], session.scene().obstacles[k], *peaks);
    readouts.step = session.steps();
    readouts.time = session.time();
    return readouts;
}

} // namespace

std::shared_ptr<const SessionState> SessionCore::save() {
    return rollback ? rollback->share_copy(driver) : driver.save();
}

void SessionCore::restore(const SessionState& state) {
    driver.restore(state);
    if (rollback) rollback->forget();
}

RunPoint SessionCore::now() const {
    const SimulationClock& clock = driver.clock;
    return {clock.steps, driver.time_at(clock.steps), history.cursor.stages,
            history.cursor.iterations, clock.blow_up != BlowUpField::none};
}

UndoPoint SessionCore::undo_point(std::string label, EditScope scope) {
    UndoPoint point{save(), history.cursor, history.branch, std::move(label), scope};
    if (!point.cursor.behind) point.cursor.recording.end = now();
    return point;
}

void SessionCore::restore_next(Direction direction) {
    const UndoPoint* const target = history.next(direction);
    if (!target) return;
    UndoPoint left = undo_point();
    restore(*target->state);
    history.move_to(target->cursor);
    history.branch = target->branch;
    history.pop(direction, std::move(left));
}

std::shared_ptr<const FieldTexture> field_texture(Session& session, Quantity quantity,
                                                  glm::ivec2 max_size, bool with_values) {
    return SessionCore::of(session).driver.solver->texture(quantity, max_size, with_values);
}

Session::Session(Scene scene, std::unique_ptr<Solver> solver)
    : core_(new SessionCore{{std::move(scene), std::move(solver)}}) {}
Session::Session(std::unique_ptr<SessionCore> core) : core_(std::move(core)) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

Session Session::fork() const {
    return Session(std::make_unique<SessionCore>(*core_));
}

void Session::apply(const Command& command) {
    const auto restart = [&](const auto& one) {
        core_->driver.apply(one);
        if (core_->rollback) core_->rollback->forget();
    };
    std::visit(Overloaded{[&](Checkpoint) { core_->history.push(core_->undo_point()); },
                          [&](Undo) { core_->restore_next(Direction::undo); },
                          [&](Redo) { core_->restore_next(Direction::redo); },
                          [&](Reset reset) { restart(reset); },
                          [&](const LoadScene& load) { restart(load); },
                          [&](const auto& edit) { core_->edit(edit); }},
               command);
}

void Session::step() {
    run_checked(*this, std::nullopt);
}

void Session::advance(int iterations) {
    run_checked(*this, std::max(iterations, 1));
}

void Session::interrupt_when(std::function<bool()> stop) {
    core_->rollback.reset();
    if (stop) core_->rollback.emplace(std::move(stop));
}

Stage Session::next_stage() const {
    return core_->driver.solver->next_stage();
}

const Scene& Session::scene() const {
    return core_->driver.scene;
}

std::int64_t Session::steps() const {
    return core_->now().step;
}

double Session::time() const {
    return core_->now().time;
}

bool Session::blown_up() const {
    return core_->now().blown_up;
}

std::size_t Session::undo_depth() const {
    return core_->history.depth(Direction::undo);
}

std::size_t Session::redo_depth() const {
    return core_->history.depth(Direction::redo);
}

bool Session::has(Quantity quantity) const {
    if (const Statistic* const row = find_statistic(quantity))
        return scene().measure.from && has(row->of);
    if (is_of_liquid(quantity)) return scene().liquid.enabled;
    if (const auto found = find_channel(quantity))
        return core_->driver.solver->has_scalar(found->scalar);
    return !is_only_3d(quantity) || is_3d(scene());
}

FieldView Session::view(Quantity quantity) {
    return core_->driver.view(quantity);
}

Vec3 Session::velocity_at(Vec3 point) {
    velocity_at({&point, 1}, {&point, 1});
    return point;
}

Vec2 Session::velocity_at(Vec2 point) {
    if (is_3d(scene())) throw InputError("the scene is 3D, so a point needs three coordinates");
    return velocity_at(Vec3(point, 0));
}

void Session::velocity_at(std::span<const Vec3> points, std::span<Vec3> velocities) {
    if (points.size() != velocities.size())
        throw InputError(fmt::format("there are {} points, and room for {} velocities",
                                     points.size(), velocities.size()));
    core_->driver.solver->velocity_at(points, velocities);
}

Readouts Session::readouts() {
    Readouts readouts = completed(core_->driver.solver->measure(), *this);
    if (steps() > 0)
        readouts.step_ms = 1000 * core_->driver.clock.wall_seconds / static_cast<double>(steps());
    add_preset_and_warnings(readouts, scene());
    return readouts;
}

Readouts Session::object_readouts() {
    Readouts all = core_->driver.solver->measure_objects();
    return completed({.bodies = std::move(all.bodies), .probes = std::move(all.probes)}, *this);
}

std::vector<SurfacePoint> Session::surface(std::size_t obstacle) {
    const std::vector<BodyReadout> bodies = object_readouts().bodies;
    if (obstacle >= bodies.size())
        throw InputError(fmt::format("there is no obstacle.{}: the scene has {}, counted from 0",
                                     obstacle, bodies.size()));
    std::vector<SurfacePoint> points = core_->driver.solver->surface(obstacle);
    if (const double dynamic = std::pow(bodies[obstacle].reference_speed, 2) / 2; dynamic > 0)
        for (SurfacePoint& point : points)
            point.cp = point.pressure / dynamic, point.cf = point.shear / dynamic;
    return points;
}

std::vector<Particle> Session::particles(double max_density) {
    return core_->driver.solver->particles(max_density);
}

// This is FNV-1a on whole floats. The rotation lets a sign bit reach the low bits of the hash.
std::uint64_t Session::hash() {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const auto& [quantity, name] : stored_fields()) {
        const std::optional<ChannelIndex> found = find_channel(quantity);
        if (!has(quantity) || (found && carried_scalars[found->scalar].supplements_ink())) continue;
        const FieldView field = view(quantity);
        for (int z = 0; z < field.layers; ++z)
            for (int y = 0; y < field.rows; ++y)
                for (const float value : field.layer(z).row(y))
                    hash =
                        (std::rotl(hash, 29) ^ std::bit_cast<std::uint32_t>(value)) * 0x100000001b3;
    }
    return hash;
}

} // namespace whorl
