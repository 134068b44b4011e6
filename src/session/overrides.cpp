#include "session/overrides.h"

#include "base/overloaded.h"
#include "base/quantities.h"
#include "base/strings.h"
#include "scene/carried_scalars.h"
#include "scene/dimensions.h"
#include "scene/edit.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "scene/methods.h"
#include "scene/object_lists.h"
#include "whorl/error.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace whorl {
namespace {

Grid grid_of(Quantity quantity, const Scene& scene) {
    const std::optional<ChannelIndex> found = find_channel(quantity);
    return found ? carried_scalars[found->scalar].grid(scene) : velocity_grid(scene);
}

/// The number and the positions of a field's samples.
struct Samples {
    Samples(const Scene& scene, Quantity quantity) : cells(grid_of(quantity, scene).counts()) {
        if (const int axis = axis_in(parts::velocity, quantity);
            axis >= 0 && scene.grid.layout == GridLayout::staggered)
            on_faces[axis] = 1;
    }
    [[nodiscard]] glm::ivec3 count() const { return cells + on_faces; }
    [[nodiscard]] Vec3 offset() const { return 0.5 * Vec3(1 - on_faces); }
    bool operator==(const Samples&) const = default;

    glm::ivec3 cells;
    glm::ivec3 on_faces{0};
};

/// Interpolates a loaded field linearly onto another grid.
LoadField resampled(const LoadField& load, const Samples& from, const Samples& to) {
    const glm::ivec3 count = from.count();
    if (from == to || std::ssize(load.values) != std::ptrdiff_t{count.x} * count.y * count.z)
        return load;
    const auto value = [&](glm::ivec3 at) -> double {
        at = glm::min(at, count - 1);
        return load.values[(static_cast<std::size_t>(at.z) * count.y + at.y) * count.x + at.x];
    };
    const auto sample = [&](Vec3 at) {
        const glm::ivec3 low = at;
        const auto along = [&](int y, int z) {
            return std::lerp(value({low.x, y, z}), value({low.x + 1, y, z}), at.x - low.x);
        };
        const auto across = [&](int z) {
            return std::lerp(along(low.y, z), along(low.y + 1, z), at.y - low.y);
        };
        return static_cast<float>(std::lerp(across(low.z), across(low.z + 1), at.z - low.z));
    };
    LoadField result{load.quantity, {}};
    for (int z = 0; z < to.count().z; ++z) {
        for (int y = 0; y < to.count().y; ++y) {
            for (int x = 0; x < to.count().x; ++x) {
                const Vec3 fraction = (Vec3(x, y, z) + to.offset()) / Vec3(to.cells);
                result.values.push_back(sample(glm::clamp(
                    fraction * Vec3(from.cells) - from.offset(), Vec3(0), Vec3(count - 1))));
            }
        }
    }
    return result;
}

/// Rewrites a log edit by edit, keeping track of both the recorded scene and the new one.
class LogRewriter {
public:
    LogRewriter(Scene old_scene, Scene new_scene, std::span<const std::string> keys)
        : old_scene_(std::move(old_scene)), new_scene_(std::move(new_scene)) {
        for (const std::string& key : keys) pinned_.insert(lower_case(key));
        if (pinned_.contains("preset"))
            for (const std::string_view name : method_keys) pinned_.emplace(name);
    }

    /// Moves a point to the start of its step, because another method has other stages.
    [[nodiscard]] RunPoint new_point(const RunPoint& old) const {
        if (!pinned_.contains("time.step")) return {old.step, old.time};
        const double step = std::round(std::min(old.time / new_scene_.time.step, 1e15));
        return {static_cast<std::int64_t>(step), step * new_scene_.time.step};
    }

    void rewrite(const LogEntry& entry, EditLog& log) {
        if (const auto* const all = std::get_if<SetAll>(&entry.edit)) {
            for (const Set& set : all->settings) rewrite({entry.at, set}, log);
            return;
        }
        old_scene_ = scene_after(std::move(old_scene_), entry.edit);
        for (Edit& edit : counterparts(entry.edit)) {
            new_scene_ = scene_after(std::move(new_scene_), edit);
            log.push({new_point(entry.at), std::move(edit)});
        }
    }

private:
    using Edits = std::vector<Edit>;

    [[nodiscard]] Edits counterparts(const Edit& edit) const {
        const auto unless = [&](std::string_view key) {
            return pinned_.contains(key) ? Edits{} : Edits{edit};
        };
        const Overloaded fit{
            [&](const Set& set) { return settings(set); },
            [&](const LoadField& load) {
                return Edits{
                    resampled(load, {old_scene_, load.quantity}, {new_scene_, load.quantity})};
            },
            [&](const Put& put) {
                return is_pinned(kind_of(put.object)) ? Edits{} : Edits{with_pinned_keys(put)};
            },
            [&](const Remove& gone) { return is_pinned(gone.kind) ? Edits{} : Edits{edit}; },
            [&](Move move) {
                const std::string prefix = fmt::format("obstacle.{}.", move.index);
                if (pinned_.contains(prefix + "at")) move.by = {0, 0}, move.by_z = 0;
                if (pinned_.contains(prefix + "angle")) move.turn = 0;
                return pinned_.contains("obstacle") ? Edits{} : Edits{move};
            },
            [&](const Place& place) { return placements(place); },
            [&](const Grab& grab) { return is_still_free(grab.index) ? Edits{edit} : Edits{}; },
            [&](const Backdrop&) { return unless("show.background"); },
            [](RestartSolve) { return Edits{}; },
            [&](const auto&) { return Edits{edit}; }};
        return std::visit(fit, edit);
    }

    /// Joints name their obstacles by index, so edits of them do not fit another list of obstacles.
    [[nodiscard]] bool is_pinned(ObjectKind kind) const {
        return pinned_.contains(name_of_kind(kind)) ||
               (kind == ObjectKind::joint && pinned_.contains("obstacle"));
    }

    [[nodiscard]] bool is_still_free(std::size_t index) const {
        return !is_pinned(ObjectKind::obstacle) && index < new_scene_.obstacles.size() &&
               is_free(new_scene_.obstacles[index]);
    }

    /// A body whose place or motion is pinned stays where those keys take it.
    [[nodiscard]] Edits placements(Place place) const {
        for (const char* const key : {"at", "angle", "velocity", "spin"})
            if (pinned_.contains(fmt::format("obstacle.{}.{}", place.index, key))) return {};
        if (!is_still_free(place.index)) place.velocity.reset(), place.spin.reset();
        return is_pinned(ObjectKind::obstacle) ? Edits{} : Edits{place};
    }

    [[nodiscard]] Put with_pinned_keys(Put put) const {
        const std::string_view name = name_of_kind(kind_of(put.object));
        const auto keep = [&]<class Item>(const std::vector<Item>& list) {
            Item* const item = std::get_if<Item>(&put.object);
            if (!item || put.insert || !put.index || *put.index >= list.size()) return;
            const Item& old = list[*put.index];
            for (const Parameter<Item>& parameter : parameters<Item>()) {
                if (!pinned_.contains(fmt::format("{}.{}.{}", name, *put.index, parameter.key)))
                    continue;
                parameter.set(*item, parameter.get(old).value_or(std::string(parameter.unset)));
                if (const Slot slot = parameter.slot(*item); std::holds_alternative<Artwork*>(slot))
                    *std::get<Artwork*>(slot) = *std::get<Artwork*>(parameter.peek(old));
            }
        };
        keep(new_scene_.obstacles), keep(new_scene_.emitters.list), keep(new_scene_.probes),
            keep(new_scene_.joints);
        return put;
    }

    /// Whether a change of one edge would also change a pinned key of the opposite edge.
    [[nodiscard]] bool moves_a_pinned_key(const Set& set) const {
        const Scene after = with_setting(new_scene_, set);
        return std::ranges::any_of(world_parameters(), [&](const Parameter<Scene>& parameter) {
            return pinned_.contains(parameter.key) &&
                   parameter.get(after) != parameter.get(new_scene_);
        });
    }

    [[nodiscard]] Edits settings(const Set& set) const {
        const std::string key = lower_case(set.key);
        if (pinned_.contains(key) || pinned_.contains(key.substr(0, key.find('.')))) return {};
        if (key.starts_with("joint.") && is_pinned(ObjectKind::joint)) return {};
        if (key.starts_with("edges.") && moves_a_pinned_key(set)) return {};
        return key == "preset" ? preset_settings(set) : Edits{set};
    }

    /// A preset changes only the keys that are not pinned.
    [[nodiscard]] Edits preset_settings(const Set& set) const {
        const auto as_in = [](const Scene& scene, std::string_view key) {
            const Parameter<Scene>& parameter = find_parameter<Scene>(key);
            return Set{std::string(key),
                       parameter.get(scene).value_or(std::string(parameter.unset))};
        };
        Edits edits;
        if (specifies_whole_method(old_scene_)) {
            for (const std::string_view key : method_keys)
                if (!pinned_.contains(key)) edits.emplace_back(as_in(old_scene_, key));
            return edits;
        }
        // The preset "auto" makes every key automatic, so the pinned keys are set again.
        edits.emplace_back(set);
        for (const std::string& key : pinned_)
            if (is_specified(new_scene_, key) == true || key == "diffusion.sweeps")
                edits.emplace_back(as_in(new_scene_, key));
        return edits;
    }

    Scene old_scene_;
    Scene new_scene_;
    std::set<std::string, std::less<>> pinned_;
};

} // namespace

Recording with_overrides(const Recording& recording, Scene opening,
                         std::span<const std::string> keys) {
    if (keys.empty()) return recording;
    LogRewriter rewriter(*recording.opening, opening, keys);
    Recording result{std::make_shared<const Scene>(std::move(opening)), {}, {}};
    for (const EditLog& log : recording.log.prefixes()) {
        try {
            rewriter.rewrite(log.back(), result.log);
        } catch (const InputError& error) {
            throw InputError(
                fmt::format("the edit at {:.2f} s cannot be made with these settings: {}",
                            log.back().at.time, error.what()),
                error.keys());
        }
    }
    result.end = rewriter.new_point(recording.end);
    return result;
}

} // namespace whorl
