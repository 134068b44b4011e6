#include "os/file_chooser.h"

#include "os/child_process.h"

#include <cctype>
#include <cstdlib>

namespace whorl::os {
namespace {

/// Returns the glob patterns of a filter. `any_case` makes them like "*.[pP][nN][gG]".
std::string patterns_of(const FileFilter& filter, bool any_case) {
    std::string all;
    for (const std::string& ending : filter.extensions) {
        all += all.empty() ? "*" : " *";
        for (const char letter : ending) {
            const auto upper = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
            all += any_case && upper != letter ? std::string{'[', letter, upper, ']'}
                                               : std::string{letter};
        }
    }
    return all;
}

std::vector<std::string> zenity_arguments(const FileDialogRequest& request) {
    std::vector<std::string> words{"--file-selection", "--title=" + request.title,
                                   "--filename=" + request.suggestion.string()};
    if (request.saving) words.insert(words.end(), {"--save", "--confirm-overwrite"});
    for (const FileFilter& filter : request.filters)
        words.push_back("--file-filter=" + filter.name + " | " + patterns_of(filter, true));
    words.emplace_back("--file-filter=All files | *");
    return words;
}

std::vector<std::string> kdialog_arguments(const FileDialogRequest& request) {
    std::string list;
    for (const FileFilter& filter : request.filters)
        list += filter.name + " (" + patterns_of(filter, false) + ")\n";
    return {"--title", request.title, request.saving ? "--getsavefilename" : "--getopenfilename",
            request.suggestion.string(), list + "All files (*)"};
}

bool desktop_is_kde() {
    const char* const desktop = std::getenv("XDG_CURRENT_DESKTOP");
    return desktop && std::string_view(desktop).find("KDE") != std::string_view::npos;
}

} // namespace

std::optional<FileChooser> file_chooser(const FileDialogRequest& request) {
    const auto zenity = find_program("zenity");
    const auto kdialog = !zenity || desktop_is_kde() ? find_program("kdialog") : std::nullopt;
    if (kdialog) return FileChooser{*kdialog, kdialog_arguments(request)};
    if (zenity) return FileChooser{*zenity, zenity_arguments(request)};
    return std::nullopt;
}

} // namespace whorl::os
