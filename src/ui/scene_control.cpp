#include "ui/scene_control.h"

#include "core/advice.h"
#include "core/parameter_tables.h"
#include "ui/settings.h"
#include "ui/widgets.h"

namespace whorl::ui {
namespace {

bool choice(const Parameter<Scene>& parameter, Value& value, float width) {
    const std::string id = "##" + std::string(parameter.key);
    if (!begin_list(id.c_str(), parameter.label, spell(parameter, value),
                    width > 0 ? width : share_of_line(1))) {
        tooltip(parameter.help, parameter.key);
        return false;
    }
    const Value before = value;
    int item = 0;
    for (const Option& option : options_of(parameter)) {
        const Value word = std::string(option.word);
        if (list_item(item++, option.label, word == before)) value = word;
    }
    ImGui::EndCombo();
    return value != before;
}

bool control(const Parameter<Scene>& parameter, Value& value, float width) {
    if (auto* flag = std::get_if<bool>(&value)) return toggle(parameter, *flag);
    if (std::holds_alternative<std::string>(value)) return choice(parameter, value, width);
    const auto* whole = std::get_if<std::int64_t>(&value);
    double number = whole ? static_cast<double>(*whole) : std::get<double>(value);
    const bool changed = slider(parameter, number, whole != nullptr, width);
    value = number;
    return changed;
}

std::string_view remedy(const Advice& advice) {
    if (advice.cure == "diffusion.sweeps") return " Add some on the More page.";
    return advice.cure == "diffusion.scheme" ? " See the Method page." : "";
}

} // namespace

void scene_control(std::string_view key, Workbench& bench, float width) {
    const Parameter<Scene>& parameter = find_parameter<Scene>(key);
    const std::span<const Scene> scenes = bench.live.scenes();
    if (parameter.get(scenes.front()) != parameter.get(scenes.back())) {
        const ImVec2 at(ImGui::GetWindowPos().x + points(9),
                        ImGui::GetCursorScreenPos().y + ImGui::GetFrameHeight() / 2);
        ImGui::GetWindowDrawList()->AddCircleFilled(at, points(2.5F),
                                                    colors::sides[index_of(bench.live.edited())]);
    }
    Value value = parameter.get(bench.live.scene()).value();
    if (control(parameter, value, width)) bench.live.submit(Set{std::string(key), value});
}

void advised_control(std::string_view key, Workbench& bench) {
    scene_control(key, bench);
    for (const Advice& advice : advice_for(bench.live.scene()))
        if (advice.key == key)
            write_wrapped(advice.text + std::string(remedy(advice)), colors::warning, Font::small);
}

} // namespace whorl::ui
