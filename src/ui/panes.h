#pragma once

#include "ui/tiling.h"
#include "ui/workbench.h"

#include <optional>
#include <vector>

namespace whorl::ui {

/// One of the pictures beside the panel.
struct Pane {
    const live::Snapshot* snapshot; ///< Valid until the next `Workbench::update`.
    std::optional<live::Side> side; ///< None for the difference of the two.
    render::DisplaySettings look;
};

/// Each side and perhaps their difference; in the Hodge view, three parts of each.
[[nodiscard]] std::vector<Pane> panes_of(const Workbench& bench);

/// A tile for each pane. `point` is window coordinates for each point of the interface.
[[nodiscard]] Tiling tiling_of(const Workbench& bench, Rect room, double point);

} // namespace whorl::ui
