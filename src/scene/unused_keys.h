#pragma once

#include "whorl/scene.h"

#include <string>
#include <vector>

namespace whorl {

/// A key that is off its default in an object which has no use for it, such as a circle's "size".
struct UnusedKey {
    std::string key;    ///< Such as "obstacle.0.size".
    std::string reason; ///< Such as `on the shape "circle"`.

    [[nodiscard]] std::string warning() const;
};

[[nodiscard]] std::vector<UnusedKey> unused_keys(const Scene& scene);

/// A scene that a program has written can have thousands of such warnings. This keeps the first
/// few, and adds one that counts them all.
[[nodiscard]] std::vector<std::string> with_few_unused_keys(std::vector<std::string> warnings);

} // namespace whorl
