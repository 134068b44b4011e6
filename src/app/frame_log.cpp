#include "app/frame_log.h"

#include "base/strings.h"

#include <algorithm>

namespace whorl::app {

std::string series_stem(const std::string& place, std::initializer_list<std::string_view> endings) {
    const std::string name = lower_case(place);
    const bool is_file =
        std::ranges::any_of(endings, [&](auto end) { return name.ends_with(end); });
    return is_file ? place.substr(0, place.size() - 4) : place + "/flow";
}

} // namespace whorl::app
