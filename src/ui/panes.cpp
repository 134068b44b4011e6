#include "ui/panes.h"

#include "ui/captions.h"
#include "ui/navigation.h"

namespace whorl::ui {

std::vector<Pane> panes_of(const Workbench& bench) {
    std::vector<Pane> panes;
    const auto add = [&](const live::Snapshot& snapshot, std::optional<live::Side> side) {
        using enum render::HodgePart;
        render::DisplaySettings look = bench.look;
        look.view = bench.shown_view();
        for (const render::HodgePart part : {raw, gradient, remainder}) {
            look.part = part;
            if (part == raw || look.view == View::hodge) panes.push_back({&snapshot, side, look});
        }
    };
    const live::Snapshots& snapshots = bench.live.snapshots();
    add(snapshots.sides.front(), live::Side::a);
    if (snapshots.sides.size() > 1) add(snapshots.sides.back(), live::Side::b);
    if (snapshots.difference) add(*snapshots.difference, std::nullopt);
    return panes;
}

Tiling tiling_of(const Workbench& bench, Rect room, double point) {
    const std::vector<Pane> panes = panes_of(bench);
    const View view = panes.front().look.view;
    const int parts = view == View::hodge ? 3 : 1;
    Tiling tiling(room, shown_shape(bench), {parts, static_cast<int>(panes.size()) / parts},
                  panes.size() == 1 ? Margins{} : caption_margins(view, point));
    if (in_orbit(bench))
        tiling.aim(bench.look.orbit, *bench.live.snapshot().sheet);
    else
        tiling.aim(bench.camera);
    return tiling;
}

} // namespace whorl::ui
