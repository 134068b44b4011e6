#pragma once

#include "live/snapshot.h"
#include "render/flow.h"

/// The link between a snapshot of a session and the renderer, which the window and exports share.
namespace whorl::render {

[[nodiscard]] inline live::Slice slice_of(const DisplaySettings& look) {
    return {static_cast<int>(look.slice_axis), look.slice_at};
}

/// Returns the width and height of one picture of a scene: of its box, its slice or its view from
/// the orbit. It goes by "domain.size" as stated, before the sides snap to whole cells.
[[nodiscard]] Vec2 stated_shape(const DisplaySettings& look, const Scene& scene);

/// Describes a snapshot to the renderer. The result is valid as long as the snapshot is unchanged.
[[nodiscard]] Flow flow_of(const live::Snapshot& snapshot, std::uint64_t serial, double lead);

} // namespace whorl::render
