#include "session/scene_diff.h"

#include "geometry/image.h"
#include "scene/edit.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "scene/methods.h"
#include "whorl/error.h"

#include <algorithm>
#include <span>

namespace whorl {
namespace {

/// Whether two items have the same value for a key. Different pictures may share a name, so their
/// files are compared too.
template <class Item>
bool agree_on(const Parameter<Item>& parameter, const Item& a, const Item& b) {
    const auto file_of = [&](const Item& item) -> std::string_view {
        const Slot slot = parameter.peek(item);
        Artwork* const* const artwork = std::get_if<Artwork*>(&slot);
        if (!artwork || !(*artwork)->image) return {};
        return (*artwork)->image->file;
    };
    return parameter.get(a) == parameter.get(b) && file_of(a) == file_of(b);
}

template <class Item>
bool are_alike(const Item& a, const Item& b) {
    return std::ranges::all_of(parameters<Item>(), [&](const Parameter<Item>& parameter) {
        return agree_on(parameter, a, b);
    });
}

template <class Item>
void add_object_edits(std::vector<Command>& edits, ObjectKind kind, const std::vector<Item>& from,
                      const std::vector<Item>& to) {
    // If one object has been deleted, the later ones keep their identity by moving up.
    const auto [gone, rest] = std::ranges::mismatch(from, to, are_alike<Item>);
    if (gone != from.end() && std::equal(gone + 1, from.end(), rest, to.end(), are_alike<Item>)) {
        edits.emplace_back(Remove{kind, static_cast<std::size_t>(gone - from.begin())});
        return;
    }
    // The same goes for one that has been inserted, as when a deletion is undone.
    if (gone != from.end() && rest != to.end() &&
        std::equal(gone, from.end(), rest + 1, to.end(), are_alike<Item>)) {
        edits.emplace_back(Put{*rest, static_cast<std::size_t>(gone - from.begin()), true});
        return;
    }
    for (std::size_t i = from.size(); i-- > to.size();) edits.emplace_back(Remove{kind, i});
    for (std::size_t i = 0; i < to.size(); ++i) {
        if (i >= from.size())
            edits.emplace_back(Put{to[i]});
        else if (!are_alike(from[i], to[i]))
            edits.emplace_back(Put{to[i], i});
    }
}

/// A method key that is not specified needs no edit, since it follows the other keys.
bool needs_edit(const Parameter<Scene>& parameter, const Scene& scene, const Scene& to) {
    if (parameter.key == "preset") return false;
    const std::optional<bool> specified = is_specified(to, parameter.key);
    if (specified == false) return false;
    return specified != is_specified(scene, parameter.key) || !agree_on(parameter, scene, to);
}

/// A key may be refused until another has changed, so the keys are gone through several times. Only
/// `preset = "auto"` makes a key automatic, and the keys that stay specified are then set again.
void add_key_edits(std::vector<Command>& edits, Scene scene, const Scene& to) {
    const bool forgets =
        std::ranges::any_of(parameters<Scene>(), [&](const ParameterInfo& parameter) {
            return is_specified(scene, parameter.key) == true &&
                   is_specified(to, parameter.key) == false;
        });
    if (forgets) scene = with_command(std::move(scene), edits.emplace_back(Set{"preset", "auto"}));
    constexpr int max_passes = 4;
    for (int pass = 1; pass <= max_passes; ++pass) {
        for (const auto& parameter : parameters<Scene>()) {
            if (!needs_edit(parameter, scene, to)) continue;
            const Command edit =
                parameter.key == "show.background"
                    ? Command(Backdrop{to.show.background})
                    : Set{std::string(parameter.key),
                          parameter.get(to).value_or(std::string(parameter.unset))};
            try {
                scene = with_command(scene, edit);
                edits.push_back(edit);
            } catch (const InputError&) {
                if (pass == max_passes) throw;
            }
        }
    }
}

/// Removing or inserting an obstacle changes the joints, so they are compared after that.
void add_list_edits(std::vector<Command>& edits, const Scene& from, const Scene& to) {
    const std::size_t first = edits.size();
    add_object_edits(edits, ObjectKind::obstacle, from.obstacles, to.obstacles);
    std::vector<Joint> joints = from.joints;
    for (const Command& edit : std::span(edits).subspan(first)) {
        if (const auto* const gone = std::get_if<Remove>(&edit))
            remove_from_joints(joints, gone->index);
        if (const auto* const put = std::get_if<Put>(&edit); put && put->insert && put->index)
            insert_into_joints(joints, *put->index);
    }
    add_object_edits(edits, ObjectKind::joint, joints, to.joints);
    add_object_edits(edits, ObjectKind::emitter, from.emitters.list, to.emitters.list);
    add_object_edits(edits, ObjectKind::probe, from.probes, to.probes);
}

} // namespace

std::vector<Command> scene_diff(const Scene& from, const Scene& to) {
    if (!std::ranges::equal(from.strokes, to.strokes, are_alike<Stroke>) ||
        !std::ranges::equal(from.starts, to.starts, are_alike<Start>))
        throw InputError(R"("stroke" and "start" can change only from time zero; add --replay)",
                         {"stroke", "start"});
    std::vector<Command> edits;
    // The GPU engine is refused until the free bodies and the joints have gone.
    if (to.engine == Engine::gpu && (has_free_bodies(from) || !from.joints.empty())) {
        add_list_edits(edits, from, to);
        Scene edited = from;
        for (const Command& edit : edits) edited = with_command(std::move(edited), edit);
        add_key_edits(edits, std::move(edited), to);
    } else {
        add_key_edits(edits, from, to);
        add_list_edits(edits, from, to);
    }
    return edits;
}

} // namespace whorl
