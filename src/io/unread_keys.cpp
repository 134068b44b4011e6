#include "io/unread_keys.h"

#include "scene/unused_keys.h"

namespace whorl::io {

std::vector<std::string> unread_keys(const ReadScene& read) {
    std::vector<std::string> warnings;
    for (const UnusedKey& unused : unused_keys(read.scene))
        if (const std::optional<std::string> place = read.places.of(unused.key))
            warnings.push_back(*place + ": " + unused.warning());
    return warnings;
}

} // namespace whorl::io
