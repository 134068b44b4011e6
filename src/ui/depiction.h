#pragma once

#include "live/snapshot.h"
#include "render/flow.h"

namespace whorl::ui {

/// Between what is copied out of a session and what the renderer draws. It needs no window.

[[nodiscard]] inline live::Slice slice_of(const render::DisplaySettings& look) {
    return {static_cast<int>(look.slice_axis), look.slice_at};
}

/// The shape of one picture of `grid`: that of the box, of its slice, or of its view from an orbit.
[[nodiscard]] Vec2 picture_shape(const render::DisplaySettings& look, const Grid& grid);
/// The same for the box as "domain.size" states it, before its sides snap to whole cells.
[[nodiscard]] Vec2 stated_shape(const render::DisplaySettings& look, const Scene& scene);

/// Valid as long as the snapshot is unchanged.
[[nodiscard]] render::Flow flow_of(const live::Snapshot& snapshot, std::uint64_t serial,
                                   double lead);

} // namespace whorl::ui
