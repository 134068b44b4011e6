#include "lab/published.h"

namespace whorl::lab {

std::vector<PublishedProfile> published_profiles(const Scene& /*scene*/) {
    return {};
}

} // namespace whorl::lab
