#include "ui/method_watch.h"

#include "scene/checks/method_warnings.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "scene/preset.h"
#include "ui/settings.h"
#include "ui/workbench.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

bool is_plain_box(const Scene& scene) {
    return reason_for_accuracy(scene).empty();
}

/// Whether a key that is not named has another value than it had.
bool has_moved(const Scene& before, const Scene& now) {
    return std::ranges::any_of(method_keys, [&](std::string_view key) {
        const Parameter<Scene>& parameter = find_parameter<Scene>(key);
        return is_specified(now, key) == false && parameter.get(now) != parameter.get(before);
    });
}

bool has_new_name(const Scene& before, const Scene& now) {
    return std::ranges::any_of(parameters<Scene>(), [&](const Parameter<Scene>& parameter) {
        return is_specified(before, parameter.key) == false &&
               is_specified(now, parameter.key) == true;
    });
}

/// Trying the slider of the sweeps picks no method. Sweeps that the scene's file gives do.
void release_sweeps(Workbench& bench, live::Side side) {
    const Scene& scene = bench.live.scene(side);
    if (specifies_a_method_key(scene) || is_specified(scene, "pressure.sweeps") == false ||
        is_specified(bench.scenes.at(bench.chosen_scene).scene, "pressure.sweeps") == true)
        return;
    const int diffusion_sweeps = scene.diffusion.sweeps;
    bench.live.extend_edit(Set{"preset", "auto"}, side);
    if (diffusion_sweeps != automatic)
        bench.live.extend_edit(Set{"diffusion.sweeps", diffusion_sweeps}, side);
}

std::string reason_for_move(const Scene& before, bool was_plain, const Scene& now) {
    if (was_plain && !is_plain_box(now))
        return fmt::format("For {}, the method is now", reason_for_accuracy(now));
    if (is_plain_box(now)) return "For a plain box, the method is now";
    return before.engine != now.engine ? "On this engine, the method is now"
                                       : "The other schemes follow, so the method is now";
}

} // namespace

void MethodWatch::follow_edits(Workbench& bench) {
    live::LiveSession& live = bench.live;
    if (seen_.empty() || live.opening() || live.scenes().size() < seen_.size()) return;
    seen_.resize(live.scenes().size(), Seen(seen_.front()));
    follow_forces(bench);
    if (live.comparing()) keep_sides_comparable(bench);
    for (const live::Side side : live.sides()) {
        const auto& [before, was_plain] = seen_[index_of(side)];
        if (was_plain && !is_plain_box(live.scene(side))) release_sweeps(bench, side);
        const Scene& now = live.scene(side);
        if (!has_moved(before, now)) continue;
        std::string line = fmt::format("{} {}", reason_for_move(before, was_plain, now),
                                       preset_of(now) ? methods_name(now) : "mixed");
        if (const auto confinement = bench.confinement_for(now, confinement_scale(before))) {
            live.extend_edit(Set{"fluid.vorticity", *confinement}, side);
            line += *confinement == 0 ? ", with no confinement"
                                      : fmt::format(", with a confinement of {:.3g}", *confinement);
        }
        if (side == live.edited() ||
            !has_moved(seen_[index_of(live.edited())].methods, live.scene()))
            bench.notice = {line + ". Ctrl+Z takes it back.", false, 10};
    }
}

void MethodWatch::remember(const Workbench& bench) {
    seen_.clear();
    for (const Scene& scene : bench.live.scenes())
        seen_.push_back({methods_of(scene), is_plain_box(scene)});
    showed_forces_ = bench.instruments.forces;
}

/// After a rewind it leaves the method alone, as an edit would drop the rest of the recording.
void MethodWatch::follow_forces(Workbench& bench) const {
    live::LiveSession& live = bench.live;
    if (!bench.instruments.forces || showed_forces_ || live.reel().behind) return;
    const auto can_move = [](const Scene& scene) {
        return is_plain_box(scene) && !specifies_whole_method(scene);
    };
    if (std::ranges::none_of(live.scenes(), can_move)) return;
    live.end_edit();
    for (const live::Side side : live.sides()) live.submit(Set{"measure.enabled", true}, side);
    live.end_edit();
}

/// The sides should differ only in what the person has changed.
void MethodWatch::keep_sides_comparable(Workbench& bench) const {
    live::LiveSession& live = bench.live;
    const auto on_a_side = [&](auto holds) {
        return std::ranges::any_of(live.sides(), [&](live::Side side) {
            return holds(seen_[index_of(side)], live.scene(side));
        });
    };
    // To compare two methods is to pick both.
    if (on_a_side(
            [](const Seen& seen, const Scene& now) { return has_new_name(seen.methods, now); })) {
        for (const live::Side side : live.sides())
            for (const std::string_view key : method_keys)
                if (is_specified(live.scene(side), key) == false)
                    live.extend_edit(Set{std::string(key), value_of(find_parameter<Scene>(key),
                                                                    seen_[index_of(side)].methods)},
                                     side);
        return;
    }
    const bool is_uneven =
        is_plain_box(live.scenes().front()) != is_plain_box(live.scenes().back());
    if (is_uneven && on_a_side([](const Seen& seen, const Scene& now) {
            return seen.was_plain != is_plain_box(now) && !specifies_whole_method(now);
        }))
        for (const live::Side side : live.sides())
            live.extend_edit(Set{"measure.enabled", true}, side);
}

} // namespace whorl::ui
