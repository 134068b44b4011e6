#include "ui/widgets/scene_control.h"

#include "base/overloaded.h"
#include "scene/checks/warnings.h"
#include "scene/dimensions.h"
#include "scene/engine.h"
#include "scene/keys/parameter_tables.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/setting_text.h"

#include <fmt/format.h>

#include <array>

namespace whorl::ui {
namespace {

/// For a scene key, `scene` is given, and the options that its engine lacks are disabled.
bool choice_list(const ParameterInfo& info, const Choice& choice, float width,
                 const Scene* scene = nullptr) {
    const std::string id = "##" + std::string(info.key);
    const std::optional<std::size_t> before = choice.read(choice.target);
    if (!begin_list(id.c_str(), info.label, before ? choice.options[*before].label : "", width)) {
        tooltip(info.help, info.key);
        return false;
    }
    for (std::size_t i = 0; i < choice.options.size(); ++i) {
        const auto [word, label] = choice.options[i];
        const std::string reason =
            scene ? engine_conflict(*scene, {std::string(info.key), std::string(word)}) : "";
        const char* const hint = reason.empty()           ? ""
                                 : info.key != "engine"   ? "CPU only"
                                 : scene && is_3d(*scene) ? "not in 3D"
                                                          : "not with these methods";
        if (list_item(static_cast<int>(i), label, i == before, hint, reason))
            choice.write(choice.target, i);
    }
    ImGui::EndCombo();
    return choice.read(choice.target) != before;
}

bool integer_slider(const ParameterInfo& info, int& value, float width) {
    double number = value;
    const bool changed = slider(info, number, true, width);
    value = static_cast<int>(number);
    return changed;
}

/// Draws the slider of a number, or of one component of a vector, which may have a formula.
bool number_slider(const ParameterInfo& info, double& value, float width,
                   const KeyFormulas* formulas, int component = 0) {
    if (!formulas) return slider(info, value, false, width);
    const auto set = [&](const std::string& text) { formulas->set(component, text); };
    const TypedFormula typed{formulas->text(component), set};
    return slider(info, value, false, width, &typed);
}

bool freedom_toggles(const ParameterInfo& info, Freedom& freedom) {
    ImGui::AlignTextToFramePadding();
    write(info.label);
    bool changed = false;
    for (const auto& [label, is_free] :
         {std::pair("move in x", &freedom.x), {"in y", &freedom.y}, {"turn", &freedom.turn}}) {
        ImGui::SameLine();
        changed |= toggle(label, *is_free, info.help, info.key);
    }
    return changed;
}

/// Draws a slider for each component. In 3D there is space for the label only on the first.
template <class Flat>
bool vector_sliders(const ParameterInfo& info, Vector<Flat> slot, float width, Vec3 box,
                    const KeyFormulas* formulas) {
    const int axes = box.z > 0 && slot.z ? 3 : 2;
    const float label_room = axes == 3 ? size_of(info.label).x : 0;
    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const float each = (width - label_room + gap) / static_cast<float>(axes) - gap;
    Vec3 value =
        vector_3d(std::optional<Vec2>(*slot.xy).value_or(Vec2(0, 0)), slot.z ? *slot.z : Third());
    bool changed = false;
    ImGui::PushID(std::string(info.label).c_str());
    for (int axis = 0; axis < axes; ++axis) {
        const std::string label = axes == 3 && axis > 0
                                      ? std::string(1, "xyz"[axis])
                                      : fmt::format("{} {}", info.label, "xyz"[axis]);
        ParameterInfo part = info;
        part.label = label;
        if (info.slider.min == info.slider.max) part.slider = {0, box[axis]};
        if (axis > 0) ImGui::SameLine();
        const double before = value[axis];
        changed |=
            number_slider(part, value[axis], each + (axis == 0 ? label_room : 0), formulas, axis);
        if (value[axis] == before) continue; // A typed formula has set the slot itself.
        *slot.xy = Vec2(value.x, value.y);
        if (axes == 3) *slot.z = value.z;
    }
    ImGui::PopID();
    return changed;
}

/// Narrows the sliders of the resolutions in 3D, where fine grids cost far more.
ParameterInfo with_range_for(const Scene& scene, ParameterInfo info) {
    if (is_3d(scene) && info.key == "grid.resolution") info.slider = {16, 128};
    if (is_3d(scene) && info.key == "ink.scale") info.slider = {1, 3};
    return info;
}

/// Draws a check box, and a slider once that is ticked. The value then starts at `first`.
bool optional_slider(const ParameterInfo& info, std::optional<double>& value, double first = 1,
                     bool integer = false) {
    const std::string label = value ? fmt::format("##{}", info.key)
                                    : fmt::format("{}: {}###{}", info.label, info.unset, info.key);
    if (bool on = value.has_value(); toggle(label, on, info.help, info.key)) {
        value = on ? std::optional(first) : std::nullopt;
        return true;
    }
    if (!value) return false;
    ImGui::SameLine();
    return slider(info, *value, integer);
}

bool automatic_slider(const ParameterInfo& info, int& count) {
    constexpr int first_count = 20;
    std::optional<double> given;
    if (count != automatic) given = count;
    if (!optional_slider(info, given, first_count, true)) return false;
    count = given ? static_cast<int>(*given) : automatic;
    return true;
}

/// Edits an airfoil's NACA section. The value changes only when all four digits are there.
bool four_digits(const ParameterInfo& info, std::string& value) {
    std::array<char, 5> typed{};
    value.copy(typed.data(), 4);
    ImGui::SetNextItemWidth(points(64));
    const bool edited =
        ImGui::InputText(std::string(info.label).c_str(), typed.data(), typed.size(),
                         ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_CallbackCharFilter,
                         [](ImGuiInputTextCallbackData* data) -> int {
                             return data->EventChar < '0' || data->EventChar > '9';
                         });
    tooltip(info.help, info.key);
    if (!edited || std::string_view(typed.data()).size() < 4) return false;
    value = typed.data();
    return true;
}

std::string_view remedy(const SettingWarning& warning) {
    if (warning.cure == "diffusion.sweeps")
        return " Raise Diffusion sweeps, under All controls and More.";
    if (warning.cure == "preset") return " Choose Vivid or Accurate.";
    if (warning.cure == "heat.diffusion") return " See Heat and gravity.";
    return warning.cure == "diffusion.scheme" ? " See Diffusion, under All controls and Method."
                                              : "";
}

} // namespace

Vec3 box_of(const Scene& scene) {
    const Grid grid = velocity_grid(scene);
    return {grid.size(), grid.layers * grid.h};
}

bool slot_control(const ParameterInfo& info, Slot slot, float width, Vec3 box,
                  const KeyFormulas* formulas) {
    if (width <= 0) width = item_width(1);
    const Overloaded control{
        [&](bool* flag) { return toggle(info.label, *flag, info.help, info.key); },
        [&](int* integer) { return integer_slider(info, *integer, width); },
        [&](AutomaticCount integer) { return automatic_slider(info, *integer.count); },
        [&](double* number) { return number_slider(info, *number, width, formulas); },
        [&]<class Flat>(Vector<Flat> vector) {
            return vector_sliders(info, vector, width, box, formulas);
        },
        [&](Freedom* freedom) { return freedom_toggles(info, *freedom); },
        [&](std::optional<double>* number) { return optional_slider(info, *number); },
        [&](Color* color) {
            const bool changed = color_swatch(*color);
            tooltip(info.help, info.key);
            return changed;
        },
        [&](std::string* text) { return four_digits(info, *text); },
        [&](const Choice& choice) { return choice_list(info, choice, width); },
        [](auto* /*a list, which is drawn and not typed*/) { return false; }};
    return std::visit(control, slot);
}

void scene_control(std::string_view key, live::LiveSession& live, float width) {
    const Parameter<Scene>& parameter = find_parameter<Scene>(key);
    const std::span<const Scene> scenes = live.scenes();
    if (parameter.get(scenes.front()) != parameter.get(scenes.back())) {
        const ImVec2 at(ImGui::GetWindowPos().x + points(9),
                        ImGui::GetCursorScreenPos().y + ImGui::GetFrameHeight() / 2);
        ImGui::GetWindowDrawList()->AddCircleFilled(at, points(2.5F),
                                                    colors::sides[index_of(live.edited())]);
    }
    Scene scratch; // A copy of the real scene would also copy its objects.
    parameter.set(scratch, value_of(parameter, live.scene()));
    const Slot slot = parameter.slot(scratch);
    const auto* const choice = std::get_if<Choice>(&slot);
    if (choice
            ? choice_list(parameter, *choice, width > 0 ? width : item_width(1), &live.scene())
            : key_control(Parameter<Scene>{with_range_for(live.scene(), parameter), parameter.slot},
                          scratch, width, box_of(live.scene())))
        live.submit(Set{std::string(key), value_of(parameter, scratch)});
}

void tolerance_control(live::LiveSession& live) {
    const std::optional<GpuReadout>& gpu = live.snapshot().readouts.gpu;
    if (!gpu || gpu->settings.precision != Precision::float16)
        return control_with_warnings("pressure.tolerance", live);
    ImGui::BeginDisabled();
    scene_control("pressure.tolerance", live);
    ImGui::EndDisabled();
    write(fmt::format("In float16 the solver always makes {} cycles.", fixed_cycles(live.scene())),
          colors::muted, Font::small);
}

void control_with_warnings(std::string_view key, live::LiveSession& live) {
    scene_control(key, live);
    for (const SettingWarning& warning : setting_warnings(live.scene()))
        if (warning.key == key)
            write_wrapped(warning.text + std::string(remedy(warning)), colors::warning,
                          Font::small);
}

} // namespace whorl::ui
