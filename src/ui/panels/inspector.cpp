#include "base/overloaded.h"
#include "geometry/image.h"
#include "scene/dimensions.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "scene/methods.h"
#include "ui/panels/sections.h"
#include "ui/tools/body_edits.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace whorl::ui {
namespace {

/// Draws a row of controls for some keys of an object. Returns true if one has changed it.
template <class Owner>
bool row_of(Owner& owner, std::initializer_list<std::string_view> keys, Vec3 box) {
    bool changed = false;
    auto left = static_cast<int>(keys.size());
    for (const std::string_view key : keys) {
        const Parameter<Owner>& parameter = find_parameter<Owner>(key);
        changed |= key_control(parameter, owner, item_width(left), box);
        if (--left > 0) ImGui::SameLine();
    }
    return changed;
}

/// A picture or a text keeps its proportions, so it has one size.
bool artwork_controls(Obstacle& obstacle, const Artwork& artwork, Vec3 box) {
    std::string name = artwork.name;
    if (obstacle.shape == Shape::picture) name.erase(0, name.find_last_of("/\\") + 1);
    std::ranges::replace(name, '\n', ' ');
    write(name, colors::muted, Font::small);
    const double before = artwork.image->width * pixel_side(*artwork.image, obstacle.size);
    double width = before;
    ParameterInfo info = find_parameter<Obstacle>("size");
    info.label = "Width";
    info.slider = {0.02 * box.x, box.x};
    info.help = "The width of the picture or text. Its proportions are kept.";
    if (!slider(info, width)) return false;
    obstacle = scaled(obstacle, Vec2(width / before));
    return true;
}

bool free_body_controls(Obstacle& obstacle, Vec3 box) {
    bool changed = slider(find_parameter<Obstacle>("density"), *obstacle.density);
    changed |= row_of(obstacle, {"free"}, box);
    changed |= row_of(obstacle, {"spring", "damping"}, box);
    return changed;
}

bool controls(Obstacle& obstacle, Vec3 box) {
    /// The key that sets the size of each `Shape`, if it has one.
    static constexpr std::array sizes{"radius", "size", "thickness", "",     "chord",
                                      "",       "",     "radius",    "size", "size"};
    const std::string_view size = sizes.at(static_cast<std::size_t>(obstacle.shape));
    const Artwork* const artwork = artwork_of(obstacle);
    bool changed = artwork && artwork_controls(obstacle, *artwork, box);
    if (obstacle.density) changed |= free_body_controls(obstacle, box);
    changed |= row_of(obstacle, {"at"}, box);
    if (!size.empty()) changed |= row_of(obstacle, {size}, box);
    if (obstacle.shape == Shape::airfoil && !obstacle.file.image)
        changed |= row_of(obstacle, {"naca"}, box);
    changed |= row_of(obstacle, {"angle", "spin"}, box);
    changed |= row_of(obstacle, {"velocity"}, box);
    changed |= row_of(obstacle, {"temperature"}, box);
    return changed;
}

bool controls(Emitter& emitter, Vec3 box) {
    bool changed = row_of(emitter, {"at"}, box);
    if (emitter.drain) return row_of(emitter, {"radius"}, box) || changed;
    changed |= row_of(emitter, {"velocity"}, box);
    if (emitter.liquid) {
        changed |= row_of(emitter, {"radius", "heat"}, box);
        return row_of(emitter, {"color"}, box) || changed;
    }
    changed |= row_of(emitter, {"radius", "drive"}, box);
    changed |= row_of(emitter, {"color", "rate"}, box);
    changed |= row_of(emitter, {"heat", "fuel"}, box);
    changed |= row_of(emitter, {"swell"}, box);
    return changed;
}

bool controls(Probe& probe, Vec3 box) {
    bool changed = row_of(probe, {"at"}, box);
    if (probe.to) changed |= row_of(probe, {"to"}, box);
    if (probe.to) changed |= row_of(probe, {"samples"}, box);
    return changed;
}

bool controls(Joint& joint, Vec3 box) {
    const auto number = [](const char* key, std::optional<double>& value, double unset) {
        double shown = value.value_or(unset);
        const bool changed = slider(find_parameter<Joint>(key), shown);
        if (changed) value = shown;
        return changed;
    };
    bool changed = joint.kind != JointKind::hinge && number("length", joint.length, 0);
    if (joint.kind == JointKind::rope) return changed;
    changed |= number("stiffness", joint.stiffness, joint.kind == JointKind::spring ? 1 : 0);
    changed |= row_of(joint, {"damping"}, box);
    return changed;
}

void motion_lines(const BodyReadout& body) {
    const auto number = [](double x) { return short_number(std::abs(x) < 1e-9 ? 0 : x); };
    const std::array<std::array<std::string, 2>, 2> lines{
        {{fmt::format("at {}, {}", number(body.at.x), number(body.at.y)),
          fmt::format("velocity {}, {}", number(body.u), number(body.v))},
         {fmt::format("spin {}°/s", number(body.spin)), "torque " + number(body.torque)}}};
    ImGui::BeginGroup();
    for (const auto& [left, right] : lines) {
        write(left, colors::muted, Font::small);
        ImGui::SameLine(points(120));
        write(right, colors::muted, Font::small);
    }
    ImGui::EndGroup();
    tooltip("The body's present position and motion, and the fluid's anticlockwise torque about "
            "its centre. The sliders give its start.",
            "K draws and charts them.");
}

/// Draws what comes before an obstacle's keys: its weight, and its motion.
void body_header(std::size_t index, live::LiveSession& live, ToolState& tools) {
    const Scene& scene = live.scene();
    const Weight weight = live::weight_of(scene.obstacles[index]);
    if (const Weight chosen = weight_buttons(weight, scene); chosen != weight)
        tools.choose_weight(chosen);
    if (scene.obstacles[index].density && !has_gravity(scene)) {
        if (button("Switch on gravity", item_width(1))) enable_gravity(live);
        tooltip("This scene has no gravity, so nothing floats or sinks.");
    }
    const BodyReadout* const body = readout_of(live, live.edited(), index);
    if (!is_3d(scene)) motion_lines(body ? *body : BodyReadout{});
}

std::string title_of(const Object& object, std::size_t index) {
    const Overloaded name{
        [&](const Obstacle& obstacle) {
            return fmt::format("Obstacle {}: {}", index + 1,
                               shapes.at(static_cast<std::size_t>(obstacle.shape)).word);
        },
        [&](const Emitter&) { return fmt::format("Emitter {}", index + 1); },
        [&](const Probe&) { return fmt::format("Probe {}", index + 1); },
        [&](const Joint& joint) {
            return fmt::format("Joint {}: {}", index + 1,
                               joint_kinds.at(static_cast<std::size_t>(joint.kind)).word);
        }};
    return std::visit(name, object);
}

} // namespace

void inspector(Selection which, live::LiveSession& live, ToolState& tools, ActionRunner actions) {
    const bool is_body = which.kind == ObjectKind::obstacle;
    ImGui::AlignTextToFramePadding();
    write(title_of(tools.current_object(which), which.index), colors::text, Font::strong);
    const float width = points(56);
    same_line_from_right(is_body ? 2 * width + ImGui::GetStyle().ItemSpacing.x : width);
    if (is_body) {
        action_button("Duplicate", actions, width, false, "Copy");
        ImGui::SameLine();
    }
    action_button("Delete", actions, width);
    if (tools.selected() != which) return;
    if (is_body) body_header(which.index, live, tools);
    Object object = tools.current_object(which);
    const Vec3 box = box_of(live.scene());
    bool changed = std::visit([&](auto& one) { return controls(one, box); }, object);
    if (is_body && has_free_bodies(live.scene()))
        changed |= row_of(std::get<Obstacle>(object), {"friction", "bounce"}, box);
    if (changed) tools.replace(which.index, std::move(object));
}

void angle_of_attack(ToolState& tools) {
    const std::optional<std::size_t> index = tools.airfoil();
    if (!index) return;
    auto airfoil = std::get<Obstacle>(tools.current_object({ObjectKind::obstacle, *index}));
    const std::string key = fmt::format("obstacle.{}.angle", *index);
    ParameterInfo info = find_parameter<Obstacle>("angle");
    info.key = key;
    info.label = "Angle of attack";
    info.slider = {-30, 30};
    if (std::ranges::count(airfoil.formulas, "angle", &Formula::key) > 0 || airfoil.density) return;
    if (slider(info, airfoil.angle)) tools.replace(*index, std::move(airfoil));
}

} // namespace whorl::ui
