#pragma once

#include "ui/charts/chart_settings.h"
#include "ui/state/panel_state.h"
#include "ui/state/view_state.h"
#include "ui/tools/object_editor.h"
#include "ui/tools/tool_options.h"

namespace whorl::ui {

/// Whether the temperature moves the fluid, which takes both gravity and thermal expansion.
[[nodiscard]] bool heat_rises(const Scene& scene);
/// Switches on gravity and thermal expansion on every side, where they are off.
void enable_buoyancy(live::LiveSession& live);
/// Clears the ink on every side, and also removes it from the starts, so that Reset adds none.
void remove_all_ink(live::LiveSession& live);

/// The current tool, with its options and its selection. Using a tool also brings up the
/// page and the chart that go with it.
class ToolState {
public:
    ToolState(live::LiveSession& live, ViewState& view, PanelState& panels, ChartSettings& charts,
              Notifications& notifications)
        : live_(live), view_(view), panels_(panels), charts_(charts),
          notifications_(notifications) {}

    /// Call it once a frame, with the wall seconds since the last.
    void update(double elapsed);
    void choose_tool(Tool tool);
    void choose_shape(ObstacleShape shape);
    /// `press` and `release` handle the left button for a tool that works on objects.
    void press(const PointerPress& where);
    void release();
    void erase(const Cut& stroke);
    /// Switches on what a stroke with `brush` needs in order to act as a person expects: buoyancy
    /// for heat, and for fuel also the conduction that spreads a flame and the cooling that ends
    /// it.
    void suit_scene_to(const Brush& stroke);
    /// Replaces an object of the edited side with a changed copy of its `current_object`.
    void replace(std::size_t index, Object object);
    /// These three act on the selected obstacle.
    void choose_weight(Weight weight);
    void next_weight();
    void duplicate();

    /// Returns the brush that a stroke with `tool` has now. `reversed` cools, lights or pulls
    /// instead. `palette_shift` moves its colour on, by that fraction of the palette.
    [[nodiscard]] Brush current_brush(Tool tool = Tool::stir, bool reversed = false,
                                      double palette_shift = 0) const;
    /// Says why the current tool cannot be used in this scene. It is empty if the tool can.
    [[nodiscard]] std::string_view why_unusable() const;
    /// Says in one line how to use the current tool.
    [[nodiscard]] std::string_view hint() const;
    /// Whether the values under the pointer are shown. The first screen leaves them out.
    [[nodiscard]] bool shows_values() const {
        return panels_.all_controls || view_.look.view != View::ink || options.tool == Tool::probe;
    }
    [[nodiscard]] std::optional<Selection> selected() const {
        return editor.selected(live_.scene(), options.tool);
    }
    /// Returns an object of the edited side. An obstacle has its position set, and a joint its
    /// length.
    [[nodiscard]] Object current_object(Selection which) const;
    /// Returns the selected obstacle if it is an airfoil, or else the first that is.
    [[nodiscard]] std::optional<std::size_t> airfoil() const;

    BrushSettings brush;
    ToolOptions options;
    ObjectEditor editor;

private:
    [[nodiscard]] std::optional<std::size_t> selected_obstacle();

    live::LiveSession& live_;
    ViewState& view_;
    PanelState& panels_;
    ChartSettings& charts_;
    Notifications& notifications_;
    double seconds_ = 0; ///< The wall time, which cycles the brush's colour.
    std::optional<ObstacleShape> shape_before_3d_;
};

} // namespace whorl::ui
