// A recording, fitted to other settings.
#include "core/recording.h"

#include "core/edit.h"
#include "core/grid.h"
#include "core/lists.h"
#include "core/overloaded.h"
#include "core/parameter_tables.h"
#include "core/spelling.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <set>

namespace whorl {
namespace {

/// The keys that a preset sets.
std::vector<const Parameter<Scene>*> method_keys() {
    Scene accurate;
    use_preset(accurate, Preset::accurate);
    std::vector<const Parameter<Scene>*> keys;
    for (const auto& parameter : parameters<Scene>())
        if (parameter.key != "preset" && parameter.get(accurate) != parameter.get({}))
            keys.push_back(&parameter);
    return keys;
}

/// Where a field's samples are.
struct Samples {
    Samples(const Scene& scene, Quantity quantity) {
        const bool is_ink = quantity >= Quantity::red && quantity <= Quantity::blue;
        const Grid grid = is_ink ? ink_grid(scene) : velocity_grid(scene);
        if (scene.grid.layout == GridLayout::staggered)
            on_faces = {quantity == Quantity::u, quantity == Quantity::v};
        cells = {grid.columns, grid.rows};
    }

    [[nodiscard]] glm::ivec2 count() const { return cells + on_faces; }
    [[nodiscard]] Vec2 offset() const { return 0.5 * Vec2(1 - on_faces); }
    bool operator==(const Samples&) const = default;

    glm::ivec2 cells{0, 0};
    glm::ivec2 on_faces{0, 0};
};

LoadField stretched(const LoadField& load, const Samples& from, const Samples& to) {
    if (from == to || std::ssize(load.values) != std::ptrdiff_t{from.count().x} * from.count().y)
        return load;
    const glm::ivec2 last = from.count() - 1;
    const auto value = [&](int x, int y) -> double {
        return load.values[static_cast<std::size_t>(std::min(y, last.y)) * from.count().x +
                           std::min(x, last.x)];
    };
    LoadField result{load.quantity, {}};
    for (int y = 0; y < to.count().y; ++y) {
        for (int x = 0; x < to.count().x; ++x) {
            const Vec2 share = (Vec2(x, y) + to.offset()) / Vec2(to.cells);
            const Vec2 at =
                glm::clamp(share * Vec2(from.cells) - from.offset(), Vec2(0), Vec2(last));
            const glm::ivec2 low = at;
            const auto along = [&](int row) {
                return std::lerp(value(low.x, row), value(low.x + 1, row), at.x - low.x);
            };
            result.values.push_back(
                static_cast<float>(std::lerp(along(low.y), along(low.y + 1), at.y - low.y)));
        }
    }
    return result;
}

/// Follows the scene as it was and as it is to be, edit by edit.
class Restager {
public:
    Restager(Scene was, Scene is, std::span<const std::string> keys)
        : was_(std::move(was)), is_(std::move(is)) {
        for (const std::string& key : keys) pinned_.insert(lower_case(key));
        if (pinned_.contains("preset"))
            for (const auto* parameter : method_keys()) pinned_.emplace(parameter->key);
    }

    /// Other methods have other stages, so all edits fall between steps.
    [[nodiscard]] Stamp stamp(const Stamp& old) const {
        if (!pinned_.contains("time.step")) return {old.step, old.time};
        const double step = std::round(std::min(old.time / is_.time.step, 1e15));
        return {static_cast<std::int64_t>(step), step * is_.time.step};
    }

    void carry_over(const Entry& entry, Log& log) {
        was_ = with_command(std::move(was_), command_of(entry.edit));
        for (Edit& edit : counterparts(entry.edit)) {
            is_ = with_command(std::move(is_), command_of(edit));
            log.push({stamp(entry.at), std::move(edit)});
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
                return Edits{stretched(load, {was_, load.quantity}, {is_, load.quantity})};
            },
            [&](const Put& put) {
                return pinned_.contains(object_names.at(put.object.index()))
                           ? Edits{}
                           : Edits{with_pinned_keys(put)};
            },
            [&](const Remove& gone) {
                return unless(object_names.at(static_cast<std::size_t>(gone.kind)));
            },
            [&](Move move) {
                const std::string prefix = fmt::format("obstacle.{}.", move.index);
                if (pinned_.contains(prefix + "at")) move.by = {0, 0};
                if (pinned_.contains(prefix + "angle")) move.turn = 0;
                return pinned_.contains("obstacle") ? Edits{} : Edits{move};
            },
            [&](const Backdrop&) { return unless("show.background"); },
            [&](const auto&) { return Edits{edit}; }};
        return std::visit(fit, edit);
    }

    [[nodiscard]] Put with_pinned_keys(Put put) const {
        const std::string_view name = object_names.at(put.object.index());
        const auto keep = [&]<class Item>(const std::vector<Item>& list) {
            Item* const item = std::get_if<Item>(&put.object);
            if (!item || !put.index || *put.index >= list.size()) return;
            const Item& old = list[*put.index];
            for (const Parameter<Item>& parameter : parameters<Item>()) {
                if (!pinned_.contains(fmt::format("{}.{}.{}", name, *put.index, parameter.key)))
                    continue;
                parameter.set(*item, parameter.get(old).value_or(std::string(parameter.unset)));
                if (const Slot slot = parameter.slot(*item); std::holds_alternative<Artwork*>(slot))
                    *std::get<Artwork*>(slot) = *std::get<Artwork*>(parameter.peek(old));
            }
        };
        keep(is_.obstacles), keep(is_.emitters.list), keep(is_.probes);
        return put;
    }

    /// As an edge does that takes its opposite along.
    [[nodiscard]] bool moves_a_pinned_key(const Set& set) const {
        const Scene after = with_setting(is_, set);
        return std::ranges::any_of(world_parameters(), [&](const Parameter<Scene>& parameter) {
            return pinned_.contains(parameter.key) && parameter.get(after) != parameter.get(is_);
        });
    }

    [[nodiscard]] Edits settings(const Set& set) const {
        const std::string key = lower_case(set.key);
        if (pinned_.contains(key) || pinned_.contains(key.substr(0, key.find('.')))) return {};
        if (key.starts_with("edges.") && moves_a_pinned_key(set)) return {};
        if (key != "preset") return {set};
        Edits edits;
        for (const auto* parameter : method_keys())
            if (const std::string name(parameter->key); !pinned_.contains(name))
                edits.emplace_back(Set{name, parameter->get(was_).value_or(false)});
        return edits;
    }

    Scene was_;
    Scene is_;
    std::set<std::string, std::less<>> pinned_;
};

} // namespace

Recording restaged(const Recording& recording, Scene opening, std::span<const std::string> keys) {
    if (keys.empty()) return recording;
    Restager restager(*recording.opening, opening, keys);
    Recording result{std::make_shared<const Scene>(std::move(opening)), {}, {}};
    for (const Log& log : recording.log.history()) {
        try {
            restager.carry_over(log.back(), result.log);
        } catch (const InputError& error) {
            throw InputError(
                fmt::format("the edit at {:.2f} s cannot be made with these settings: {}",
                            log.back().at.time, error.what()),
                error.keys());
        }
    }
    result.end = restager.stamp(recording.end);
    return result;
}

} // namespace whorl
