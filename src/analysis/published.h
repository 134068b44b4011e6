#pragma once

#include "whorl/readouts.h"
#include "whorl/scene.h"

#include <cstddef>
#include <string>
#include <vector>

namespace whorl::analysis {

/// Points from one source, to be drawn over the profile of a line probe.
struct PublishedProfile {
    std::size_t probe = 0;
    double Sample::*quantity = &Sample::u;
    std::string source;
    std::vector<Vec2> points; ///< The share of the way along the line, and the value there.
};

/// What has been published for `scene`. It is known by its set-up, so a scene that has been
/// changed to another Reynolds number has that number's points, or none.
[[nodiscard]] std::vector<PublishedProfile> published_profiles(const Scene& scene);

} // namespace whorl::analysis
