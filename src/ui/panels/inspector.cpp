#include "base/overloaded.h"
#include "geometry/image.h"
#include "scene/keys/options.h"
#include "scene/keys/parameter_tables.h"
#include "ui/panels/sections.h"
#include "ui/widgets/action_buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/scene_control.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::ui {
namespace {

/// Draws a row of controls for some keys of an object. Returns true if one has changed it.
template <class Owner>
bool row_of(Owner& owner, std::initializer_list<std::string_view> keys, Vec3 box) {
    bool changed = false;
    auto left = static_cast<int>(keys.size());
    for (const std::string_view key : keys) {
        const Parameter<Owner>& parameter = find_parameter<Owner>(key);
        changed |= slot_control(parameter, parameter.slot(owner), item_width(left), box);
        if (--left > 0) ImGui::SameLine();
    }
    return changed;
}

/// A picture or a text keeps its proportions, so it has one size.
bool artwork_controls(Obstacle& obstacle, const Artwork& artwork, Vec3 box) {
    std::string name = artwork.name;
    if (obstacle.shape == Shape::picture) name.erase(0, name.rfind('/') + 1);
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

bool controls(Obstacle& obstacle, Vec3 box) {
    /// The key that sets the size of each `Shape`, if it has one.
    static constexpr std::array sizes{"radius", "size", "thickness", "", "chord", "", "", "radius"};
    const std::string_view size = sizes.at(static_cast<std::size_t>(obstacle.shape));
    const Artwork* const artwork = artwork_of(obstacle);
    bool changed = artwork && artwork_controls(obstacle, *artwork, box);
    changed |= row_of(obstacle, {"at"}, box);
    if (!size.empty()) changed |= row_of(obstacle, {size}, box);
    if (obstacle.shape == Shape::airfoil) changed |= row_of(obstacle, {"naca"}, box);
    for (const std::string_view key : {"angle", "spin", "velocity"})
        changed |= row_of(obstacle, {key}, box);
    return changed;
}

bool controls(Emitter& emitter, Vec3 box) {
    bool changed = row_of(emitter, {"at"}, box);
    changed |= row_of(emitter, {"velocity"}, box);
    changed |= row_of(emitter, {"radius", "drive"}, box);
    changed |= row_of(emitter, {"color", "rate"}, box);
    changed |= row_of(emitter, {"heat", "swell"}, box);
    return changed;
}

bool controls(Probe& probe, Vec3 box) {
    bool changed = row_of(probe, {"at"}, box);
    if (probe.to) changed |= row_of(probe, {"to"}, box);
    if (probe.to) changed |= row_of(probe, {"samples"}, box);
    return changed;
}

bool controls(Joint& joint, Vec3 box) {
    return row_of(joint, {"kind"}, box);
}

std::string title_of(const Object& object, std::size_t index) {
    const Overloaded name{[&](const Obstacle& obstacle) {
                              return fmt::format(
                                  "Obstacle {}: {}", index + 1,
                                  shapes.at(static_cast<std::size_t>(obstacle.shape)).word);
                          },
                          [&](const Emitter&) { return fmt::format("Emitter {}", index + 1); },
                          [&](const Probe&) { return fmt::format("Probe {}", index + 1); },
                          [&](const Joint&) { return fmt::format("Joint {}", index + 1); }};
    return std::visit(name, object);
}

} // namespace

void inspector(Selection which, const live::LiveSession& live, ToolState& tools,
               ActionRunner actions) {
    Object object = tools.current_object(which);
    ImGui::AlignTextToFramePadding();
    write(title_of(object, which.index), colors::text, Font::strong);
    same_line_from_right(points(72));
    action_button("Delete", actions, points(72));
    if (tools.selected() != which) return;
    const Vec3 box = box_of(live.scene());
    if (std::visit([&](auto& one) { return controls(one, box); }, object))
        tools.replace(which.index, std::move(object));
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
    if (slider(info, airfoil.angle)) tools.replace(*index, std::move(airfoil));
}

} // namespace whorl::ui
