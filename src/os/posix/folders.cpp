#include "os/folders.h"

#include <sys/stat.h>

namespace whorl::os {

namespace fs = std::filesystem;

fs::path temporary_folder() {
    std::error_code error;
    const fs::path chosen = fs::temp_directory_path(error);
    return error ? "/tmp" : chosen;
}

void make_private_folder(const fs::path& folder) {
    fs::path prefix;
    for (const fs::path& part : folder) mkdir((prefix /= part).c_str(), S_IRWXU);
}

FileVersion version_of(const fs::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0) return {};
    std::error_code ignored;
    const auto written = fs::last_write_time(file, ignored).time_since_epoch();
    return {static_cast<std::int64_t>(status.st_ino), status.st_size,
            static_cast<std::int64_t>(written.count())};
}

} // namespace whorl::os
