#include "ui/state/method_controller.h"

#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "scene/methods.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

bool is_plain_box(const Scene& scene) {
    return reason_for_accuracy(scene).empty();
}

/// Whether the automatic choice of a method key has changed.
bool auto_method_changed(const Scene& before, const Scene& now) {
    return std::ranges::any_of(method_keys, [&](std::string_view key) {
        const Parameter<Scene>& parameter = find_parameter<Scene>(key);
        return is_specified(now, key) == false && parameter.get(now) != parameter.get(before);
    });
}

bool specifies_new_key(const Scene& before, const Scene& now) {
    return std::ranges::any_of(parameters<Scene>(), [&](const Parameter<Scene>& parameter) {
        return is_specified(before, parameter.key) == false &&
               is_specified(now, parameter.key) == true;
    });
}

/// Makes "pressure.sweeps" automatic again if only its slider has specified it, since trying the
/// slider does not pick a method. Sweeps that the scene's file specifies do pick one.
void make_sweeps_automatic(live::LiveSession& live, const Scene& opening, live::Side side) {
    const Scene& scene = live.scene(side);
    if (specifies_a_method_key(scene) || is_specified(scene, "pressure.sweeps") == false ||
        is_specified(opening, "pressure.sweeps") == true)
        return;
    const int diffusion_sweeps = scene.diffusion.sweeps;
    live.extend_edit(Set{"preset", "auto"}, side);
    if (diffusion_sweeps != automatic)
        live.extend_edit(Set{"diffusion.sweeps", diffusion_sweeps}, side);
}

std::string reason_for_change(const Scene& before, bool was_plain, const Scene& now) {
    if (was_plain && !is_plain_box(now))
        return fmt::format("For {}, the method is now", reason_for_accuracy(now));
    if (is_plain_box(now)) return "For a plain stirred box, the method is now";
    return before.engine != now.engine ? "On this engine, the method is now"
                                       : "To suit that scheme, the method is now";
}

} // namespace

void MethodController::choose_preset(Preset preset) {
    const double scale_before = confinement_scale(live_.scene());
    const double before = live_.scene().fluid.vorticity;
    const Set choice{"preset", std::string(presets.at(static_cast<std::size_t>(preset)).word)};
    if (!set(choice)) return;
    const std::optional<double> after = confinement_for(live_.scene(), scale_before);
    if (!after) return;
    live_.submit(Set{"fluid.vorticity", *after});
    if (after == 0)
        return notifications_.show(
            "This method keeps its vortices, so vorticity confinement is off");
    notifications_.show(
        fmt::format("This method dissipates {}, so vorticity confinement is now {:.3g}",
                    after < before ? "less" : "more", *after));
}

bool MethodController::set(const Set& setting) {
    const std::string reason = engine_conflict(live_.scene(), setting);
    reason.empty() ? live_.submit(setting) : notifications_.warn(reason);
    return reason.empty();
}

void MethodController::adapt_to_edits(const Scene& opening, bool forces_shown) {
    if (previous_.empty() || live_.opening() || live_.scenes().size() < previous_.size()) return;
    previous_.resize(live_.scenes().size(), SideMethod(previous_.front()));
    // After a rewind the method is left alone, as an edit would drop the rest of the recording.
    if (forces_shown && !showed_forces_ && !live_.recording().behind) enable_measuring();
    if (live_.comparing()) keep_sides_comparable();
    for (const live::Side side : live_.sides()) {
        const auto& [before, was_plain] = previous_[index_of(side)];
        if (was_plain && !is_plain_box(live_.scene(side)))
            make_sweeps_automatic(live_, opening, side);
        const Scene& now = live_.scene(side);
        if (!auto_method_changed(before, now)) continue;
        if (now.liquid.enabled) {
            notifications_.show("The box is now a tank, with gravity. Ctrl+Z takes it back.", 10);
            continue;
        }
        std::string line = fmt::format("{} {}", reason_for_change(before, was_plain, now),
                                       preset_of(now) ? methods_name(now) : "mixed");
        if (const auto confinement = confinement_for(now, confinement_scale(before))) {
            live_.extend_edit(Set{"fluid.vorticity", *confinement}, side);
            line += *confinement == 0
                        ? ", with no vorticity confinement"
                        : fmt::format(", with vorticity confinement {:.3g}", *confinement);
        }
        if (side == live_.edited() ||
            !auto_method_changed(previous_[index_of(live_.edited())].methods, live_.scene()))
            notifications_.show(line + ". Ctrl+Z takes it back.", 10);
    }
}

void MethodController::remember(bool forces_shown) {
    previous_.clear();
    for (const Scene& scene : live_.scenes())
        previous_.push_back({methods_of(scene), is_plain_box(scene)});
    showed_forces_ = forces_shown;
}

/// Returns the confinement that suits `scene`, whose advection had a `confinement_scale` of
/// `scale_before`. It is empty if the confinement stays as it is.
std::optional<double> MethodController::confinement_for(const Scene& scene, double scale_before) {
    const double scale = confinement_scale(scene);
    const double before = scene.fluid.vorticity;
    if (scale > 0 && scale == scale_before) return std::nullopt;
    if (scale_before > 0) classic_confinement_ = before / scale_before;
    // Confinement that the user set under `accurate` stays, unless that preset is chosen again.
    if (scale_before == 0 && scale > 0 && before > 0) return std::nullopt;
    const double limit = std::max(before, find_parameter<Scene>("fluid.vorticity").slider.max);
    const double after = std::min(classic_confinement_ * scale, limit);
    return after == before ? std::nullopt : std::optional(after);
}

/// Forces need an accurate method, so showing them marks a plain box as being measured.
void MethodController::enable_measuring() {
    const auto is_automatic = [](const Scene& scene) {
        return is_plain_box(scene) && !specifies_whole_method(scene);
    };
    if (std::ranges::none_of(live_.scenes(), is_automatic)) return;
    live_.end_edit();
    for (const live::Side side : live_.sides()) live_.submit(Set{"measure.enabled", true}, side);
    live_.end_edit();
}

/// Makes sure that the two sides differ only in what the user has changed.
void MethodController::keep_sides_comparable() {
    const auto on_any_side = [&](auto predicate) {
        return std::ranges::any_of(live_.sides(), [&](live::Side side) {
            return predicate(previous_[index_of(side)], live_.scene(side));
        });
    };
    // Picking a method on one side fixes the other side's method too.
    if (on_any_side([](const SideMethod& previous, const Scene& now) {
            return specifies_new_key(previous.methods, now);
        })) {
        for (const live::Side side : live_.sides())
            for (const std::string_view key : method_keys)
                if (is_specified(live_.scene(side), key) == false)
                    live_.extend_edit(
                        Set{std::string(key), value_of(find_parameter<Scene>(key),
                                                       previous_[index_of(side)].methods)},
                        side);
        return;
    }
    const bool is_uneven =
        is_plain_box(live_.scenes().front()) != is_plain_box(live_.scenes().back());
    if (is_uneven && on_any_side([](const SideMethod& previous, const Scene& now) {
            return previous.was_plain != is_plain_box(now) && !specifies_whole_method(now);
        }))
        for (const live::Side side : live_.sides())
            live_.extend_edit(Set{"measure.enabled", true}, side);
}

} // namespace whorl::ui
