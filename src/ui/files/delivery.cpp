#include "ui/files/delivery.h"

#include "base/strings.h"
#include "os/browser.h"

namespace whorl::ui {

std::string deliver(std::span<const std::filesystem::path> files, std::string_view what) {
    std::string names;
    for (const std::filesystem::path& file : files) {
        os::download(file);
        const bool with_folder = names.empty() && !os::in_browser;
        names.append(names.empty() ? "" : " and ")
            .append((with_folder ? file : file.filename()).string());
    }
    return std::string(os::in_browser ? "Downloaded " : "Saved ").append(what) + one_line(names);
}

} // namespace whorl::ui
