#include "scene/starting_ink.h"

#include "geometry/image.h"
#include "scene/dimensions.h"

#include <fmt/format.h>

namespace whorl {

std::vector<Command> removal_of_starting_ink(const Scene& scene) {
    std::vector<Command> edits;
    // Noise is seeded by its index in the list, so the starts before it must not be removed.
    bool is_before_noise = false;
    for (std::size_t index = scene.starts.size(); index-- > 0;) {
        const Start& start = scene.starts[index];
        const bool has_ink = start.ink != 0 && (start.color || artwork_of(start));
        const bool has_more = start.heat != 0 || start.swirl != 0 ||
                              vector_3d(start.velocity, start.z.velocity) != Vec3(0);
        if (has_ink && !has_more && !is_before_noise) {
            edits.emplace_back(Remove{ObjectKind::start, index});
            continue;
        }
        if (has_ink) edits.emplace_back(Set{fmt::format("start.{}.ink", index), 0.0});
        is_before_noise = is_before_noise || start.shape == Pattern::noise;
    }
    return edits;
}

} // namespace whorl
