#pragma once

#include "whorl/readouts.h"
#include "whorl/scene.h"

#include <cstddef>
#include <string>
#include <vector>

namespace whorl::analysis {

/// Published points from one source, to be plotted over the profile of a line probe.
struct PublishedProfile {
    std::size_t probe = 0;
    double Sample::* quantity = &Sample::u;
    std::string source;
    std::vector<Vec2> points; ///< The fraction of the way along the line, and the value there.
};

/// The published profiles that apply to `scene`. A benchmark is recognised by its set-up and not by
/// its name, so a scene changed to another Reynolds number gets that number's points, or none.
[[nodiscard]] std::vector<PublishedProfile> published_profiles(const Scene& scene);

} // namespace whorl::analysis
