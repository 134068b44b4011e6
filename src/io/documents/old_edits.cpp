#include "io/documents/old_edits.h"

#include "base/function_ref.h"
#include "base/strings.h"
#include "scene/dimensions.h"
#include "scene/kinematics.h"
#include "whorl/error.h"

#include <glm/trigonometric.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace whorl::io {
namespace {

/// Follows each edit of the recording by those that `followers` returns for it.
void add_after_each_edit(Document& document,
                         FunctionRef<std::vector<Edit>(const LogEntry&)> followers) {
    const std::size_t played = document.played;
    EditLog upgraded;
    for (const EditLog& so_far : document.recording.log.prefixes()) {
        const LogEntry& entry = so_far.back();
        upgraded.push(entry);
        for (Edit& edit : followers(entry)) {
            upgraded.push({{entry.at.step, entry.at.time}, std::move(edit)});
            if (so_far.size() <= played) ++document.played;
        }
    }
    document.recording.log = std::move(upgraded);
}

/// Goes through the edits of a recording of format 3, and keeps track of the scene and the time.
class OldPlacements {
public:
    explicit OldPlacements(Scene opening) : scene_(std::move(opening)) {}

    std::vector<Edit> after(const LogEntry& entry) {
        note_time(entry.at);
        const Edit& edit = entry.edit;
        if (is_broken_ || std::holds_alternative<Stir>(edit) ||
            std::holds_alternative<LoadField>(edit))
            return {};
        std::vector<std::optional<Kinematics>> before;
        before.reserve(scene_.obstacles.size() + 1);
        for (const Obstacle& obstacle : scene_.obstacles)
            before.emplace_back(kinematics_at(obstacle, 0));
        try {
            scene_ = scene_after(std::move(scene_), edit);
        } catch (const InputError&) {
            is_broken_ = true; // A replay reports it, and the present state can still be opened.
            return {};
        }
        if (time_ == 0 || std::holds_alternative<Move>(edit) ||
            std::holds_alternative<Remove>(edit))
            return {};
        if (const auto* const put = std::get_if<Put>(&edit);
            put && before.size() < scene_.obstacles.size())
            before.emplace(before.begin() +
                           static_cast<std::ptrdiff_t>(put->index.value_or(before.size())));
        std::vector<Edit> places;
        for (std::size_t k = 0; k < before.size(); ++k) {
            const Kinematics now = kinematics_at(scene_.obstacles[k], 0);
            const Kinematics old = before[k].value_or(Kinematics{now.pose});
            // A change of "at" or "angle" alone shifts a body as it always did.
            if (now.velocity != old.velocity || now.spin != old.spin)
                places.emplace_back(place(k, now));
        }
        return places;
    }

private:
    /// Once a step had begun, the bodies were already where they are at its end.
    void note_time(const RunPoint& at) {
        if (at.step != step_ || at.blown_up) is_inside_step_ = false, time_ = at.time;
        step_ = at.step;
        if (is_inside_step_ || at.blown_up || at.is_immediate()) return;
        is_inside_step_ = true;
        time_ = at.time + scene_.time.step;
    }

    [[nodiscard]] Place place(std::size_t index, const Kinematics& keys) const {
        const Vec3 at = Vec3(keys.pose.at, keys.pose.z) + keys.velocity * time_;
        return {index, Vec2(at), glm::degrees(keys.pose.angle + keys.spin * time_),
                is_3d(scene_) ? Third(at.z) : std::nullopt};
    }

    Scene scene_;
    std::int64_t step_ = 0;
    double time_ = 0;
    bool is_inside_step_ = false;
    bool is_broken_ = false;
};

} // namespace

void upgrade_edits_of_format_1(Document& document) {
    add_after_each_edit(document, [](const LogEntry& entry) -> std::vector<Edit> {
        const auto* const set = std::get_if<Set>(&entry.edit);
        const auto* const word = set ? std::get_if<std::string>(&set->value) : nullptr;
        if (!word || lower_case(set->key) != "preset" || lower_case(*word) != "accurate") return {};
        return {Set{"advection.velocity", "flux"}};
    });
}

void upgrade_edits_of_format_3(Document& document) {
    OldPlacements placements(*document.recording.opening);
    add_after_each_edit(document, [&](const LogEntry& entry) { return placements.after(entry); });
}

} // namespace whorl::io
