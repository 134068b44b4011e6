#include "os/part_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <random>
#include <set>
#include <string_view>

namespace whorl::os {
namespace {

// The name is not converted to UTF-8, which would throw on Windows for one that is not valid
// UTF-16.
bool is_part_name(const std::filesystem::path& name) {
    constexpr std::string_view pattern = ".whorl-########.part";
    return std::ranges::equal(name.native(), pattern, [](auto letter, char wanted) {
        if (wanted != '#') return letter == wanted;
        return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'f');
    });
}

} // namespace

std::string random_part_name() {
    return fmt::format(".whorl-{:08x}.part", std::random_device()());
}

// Each folder is scanned only once per process, or else writing n files would take n² steps.
void delete_abandoned_parts(const std::filesystem::path& folder) {
    static std::mutex mutex;
    static std::set<std::filesystem::path> listed;
    if (const std::scoped_lock lock(mutex); !listed.insert(folder).second) return;
    std::error_code error;
    for (std::filesystem::directory_iterator one(folder, error), end; !error && one != end;
         one.increment(error))
        if (is_part_name(one->path().filename())) delete_if_abandoned(one->path());
}

} // namespace whorl::os
