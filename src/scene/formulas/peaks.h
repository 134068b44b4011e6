#pragma once

#include "whorl/scene.h"

#include <memory>

namespace whorl {

/// A scene in which each member that has a formula holds that formula's peak: its value of largest
/// magnitude within the first minute, after averaging over an edge or the box. A peak is never
/// exactly zero, since the formula may be nonzero later or elsewhere.
///
/// Whatever is decided once for a whole run reads this scene: the method, the memory, the warnings
/// and the reference speed. The places of the obstacles stay those of time zero.
class WithPeaks {
public:
    /// A scene with no formula is not copied, so it must outlive this.
    explicit WithPeaks(const Scene& scene);

    [[nodiscard]] const Scene& operator*() const { return copy_ ? *copy_ : *scene_; }

private:
    const Scene* scene_;
    std::unique_ptr<Scene> copy_;
};

} // namespace whorl
