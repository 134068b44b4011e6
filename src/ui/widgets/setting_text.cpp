#include "ui/widgets/setting_text.h"

#include "base/strings.h"
#include "scene/dimensions.h"
#include "scene/engine.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "scene/object_lists.h"
#include "ui/widgets/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <tuple>

namespace whorl::ui {
namespace {

template <class Item>
void add_changes(std::vector<Set>& changes, std::string_view name, const std::vector<Item>& from,
                 const std::vector<Item>& to) {
    for (std::size_t i = 0; i < std::min(from.size(), to.size()); ++i)
        for (const Parameter<Item>& parameter : parameters<Item>())
            if (Value value = value_of(parameter, to[i]); value != value_of(parameter, from[i]))
                changes.push_back(
                    {fmt::format("{}.{}.{}", name, i, parameter.key), std::move(value)});
}

std::vector<Set> object_changes(const Scene& from, const Scene& to) {
    std::vector<Set> changes;
    add_changes(changes, "obstacle", from.obstacles, to.obstacles);
    add_changes(changes, "emitter", from.emitters.list, to.emitters.list);
    add_changes(changes, "probe", from.probes, to.probes);
    add_changes(changes, "joint", from.joints, to.joints);
    return changes;
}

std::string format_value(const Value& value) {
    if (const auto* on = std::get_if<bool>(&value)) return *on ? "on" : "off";
    if (const auto* number = std::get_if<double>(&value)) return short_number(*number);
    if (const auto* word = std::get_if<std::string>(&value)) return *word;
    if (const auto* parts = std::get_if<std::vector<double>>(&value)) {
        std::string text;
        for (const double part : *parts)
            text.append(text.empty() ? "" : ", ").append(short_number(part));
        return text;
    }
    if (const auto* rows = std::get_if<std::vector<std::vector<double>>>(&value))
        return std::to_string(rows->size());
    return to_text(value);
}

/// Returns the label of an object key such as "obstacle.0.angle". Any other key gives "".
std::string object_label(std::string_view key) {
    const std::size_t dot = key.find('.');
    if (dot == std::string_view::npos || std::ranges::count(object_names, key.substr(0, dot)) == 0)
        return "";
    std::size_t index = 0;
    const char* const end = key.data() + key.size();
    const auto [rest, error] = std::from_chars(key.data() + dot + 1, end, index);
    if (error != std::errc() || rest == end) return "";
    return fmt::format("{}{} {} {}",
                       static_cast<char>(std::toupper(static_cast<unsigned char>(key.front()))),
                       key.substr(1, dot - 1), index + 1, std::string_view(rest + 1, end));
}

/// Returns null if there is no such scene key.
const Parameter<Scene>* scene_key(std::string_view key) {
    const auto all = parameters<Scene>();
    const auto found = std::ranges::find(all, lower_case(key), &Parameter<Scene>::key);
    return found == all.end() ? nullptr : &*found;
}

/// Returns the panel's label for a key. Any other text is returned unchanged.
std::string label_of(std::string_view key) {
    const Parameter<Scene>* const parameter = scene_key(key);
    if (!parameter) {
        const std::string label = object_label(key);
        return label.empty() ? std::string(key) : label;
    }
    key = parameter->key;
    if (!key.starts_with("edges.")) return std::string(parameter->label);
    // Each edge has a "Speed", and its kind is labelled by its side alone.
    const std::string edge(key.substr(0, key.rfind('.')));
    return fmt::format("{} {}", find_parameter<Scene>(edge + ".kind").label,
                       key.ends_with(".kind") ? "edge" : key.substr(edge.size() + 1));
}

} // namespace

std::vector<const Parameter<Scene>*> differences(const Scene& a, const Scene& b) {
    // Periodic edges come in pairs, so only the first of a pair is listed.
    const auto is_periodic_pair = [](const Edge& one, const Edge& low, const Edge& high) {
        return one.kind == EdgeKind::periodic && low.kind == high.kind;
    };
    const auto& [ea, eb] = std::tie(a.edges, b.edges);
    const bool periodic_x = is_periodic_pair(ea.left, eb.left, eb.right) ||
                            is_periodic_pair(eb.left, ea.left, ea.right);
    const bool periodic_y =
        is_periodic_pair(ea.top, eb.bottom, eb.top) || is_periodic_pair(eb.top, ea.bottom, ea.top);
    const bool periodic_z = is_periodic_pair(ea.back, eb.back, eb.front) ||
                            is_periodic_pair(eb.back, ea.back, ea.front);
    std::vector<const Parameter<Scene>*> found;
    for (const Parameter<Scene>& parameter : parameters<Scene>()) {
        const std::string_view key = parameter.key;
        if (key == "preset" || (periodic_x && key == "edges.right.kind") ||
            (periodic_y && key == "edges.top.kind") || (periodic_z && key == "edges.front.kind"))
            continue;
        if (parameter.get(a) != parameter.get(b)) found.push_back(&parameter);
    }
    return found;
}

std::vector<std::string> object_differences(const Scene& mine, const Scene& other) {
    std::vector<std::string> descriptions;
    for (const Set& set : object_changes(other, mine)) descriptions.push_back(describe(set));
    return descriptions;
}

std::vector<Set> changes_between(const Scene& from, const Scene& to) {
    std::vector<const Parameter<Scene>*> keys = differences(from, to);
    // A method key that neither scene specifies follows the other keys by itself.
    std::erase_if(keys, [&](const Parameter<Scene>* parameter) {
        return is_specified(from, parameter->key) == false &&
               is_specified(to, parameter->key) == false;
    });
    // An inflow must be closed before its outflow is, and the GPU left before a method that it
    // lacks.
    std::stable_partition(keys.begin(), keys.end(), [&](const Parameter<Scene>* parameter) {
        return parameter->get(from) == Value("inflow") || parameter->get(from) == Value("gpu");
    });
    std::vector<Set> changes = object_changes(from, to);
    for (const Parameter<Scene>* parameter : keys)
        changes.push_back({std::string(parameter->key), value_of(*parameter, to)});
    return changes;
}

std::span<const Option> options_of(const Parameter<Scene>& parameter) {
    Scene any;
    const Slot slot = parameter.slot(any);
    const auto* choice = std::get_if<Choice>(&slot);
    return choice ? choice->options : std::span<const Option>{};
}

std::string format_value(const Parameter<Scene>& parameter, const Value& value) {
    if (const auto* word = std::get_if<std::string>(&value))
        for (const Option& option : options_of(parameter))
            if (option.word == *word) return std::string(option.label);
    return format_value(value);
}

std::string describe(const Set& set) {
    const Parameter<Scene>* const parameter = scene_key(set.key);
    return fmt::format("{}: {}", label_of(set.key),
                       parameter ? format_value(*parameter, set.value) : format_value(set.value));
}

std::string describe(const Parameter<Scene>& parameter, const Scene& scene) {
    return describe({std::string(parameter.key), value_of(parameter, scene)});
}

std::string with_panel_labels(std::string_view message) {
    std::string result;
    for (bool quoted = false;; quoted = !quoted) {
        const std::size_t end = message.find('"');
        if (end == std::string_view::npos) return result.append(message);
        result +=
            (quoted ? label_of(message.substr(0, end)) : std::string(message.substr(0, end))) + '"';
        message.remove_prefix(end + 1);
    }
}

Scene methods_of(const Scene& scene) {
    Scene methods;
    methods.domain = scene.domain;
    methods.grid = scene.grid;
    methods.engine = scene.engine;
    methods.pressure = scene.pressure;
    methods.advection = scene.advection;
    methods.diffusion = scene.diffusion;
    methods.auto_method = scene.auto_method;
    return methods;
}

std::string_view methods_name(const Scene& scene) {
    const auto preset = preset_of(scene);
    return preset ? presets.at(static_cast<std::size_t>(*preset)).label : "Mixed methods";
}

std::string engine_conflict(const Scene& scene, const Set& set) {
    if (set.key == "engine" && set.value == Value("gpu") && !is_3d(scene)) {
        Scene contents = scene;
        use_preset(contents, Preset::vivid);
        if (const auto unsupported = unsupported_on_gpu(contents))
            return std::string(unsupported->reason) + " This scene runs on the CPU.";
    }
    Scene methods = methods_of(scene);
    find_parameter<Scene>(set.key).set(methods, set.value);
    mark_specified(methods, set.key);
    fit_method(methods);
    const std::optional<UnsupportedSetting> unsupported = unsupported_on_gpu(methods);
    if (!unsupported || methods.engine != Engine::gpu) return "";
    if (is_3d(scene)) return std::string(unsupported->reason) + " A 3D scene runs on the CPU.";
    return std::string(unsupported->reason) +
           (set.key == "engine" ? " Choose Classic or Vivid first." : " It runs on the CPU.");
}

} // namespace whorl::ui
