#pragma once

#include "whorl/scene.h"

#include <string>
#include <vector>

namespace whorl {

/// A key that is set on an object which does not use it, such as a circle's "size".
struct UnusedKey {
    std::string key;    ///< Such as "obstacle.0.size".
    std::string reason; ///< Such as `on the shape "circle"`.

    [[nodiscard]] std::string warning() const;
};

[[nodiscard]] std::vector<UnusedKey> unused_keys(const Scene& scene);

/// Keeps the first few such warnings and adds their count, as a generated scene can have thousands.
[[nodiscard]] std::vector<std::string> with_few_unused_keys(std::vector<std::string> warnings);

} // namespace whorl
