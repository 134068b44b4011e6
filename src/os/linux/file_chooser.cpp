#include "os/file_chooser.h"

#include "os/child_process.h"

#include <cctype>
#include <cstdlib>
#include <system_error>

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

/// A program that shows a dialog. It prints the chosen path on a line, or exits with status 1.
class ChooserProgram final : public FileChooser {
public:
    ChooserProgram(const std::filesystem::path& program, std::vector<std::string> arguments)
        : child_(program, std::move(arguments)) {}

    std::optional<Answer> poll() override {
        const std::optional<int> status = child_.poll();
        if (!status) return std::nullopt;
        if (*status == 1) return Answer{Answer::Kind::cancelled};
        std::string path = child_.take_output();
        if (path.ends_with('\n')) path.pop_back();
        if (*status != 0 || !path.starts_with('/')) return Answer{Answer::Kind::failed};
        return Answer{Answer::Kind::chosen, path};
    }

private:
    ChildProcess child_;
};

} // namespace

std::unique_ptr<FileChooser> FileChooser::open(const FileDialogRequest& request) {
    const auto zenity = find_program("zenity");
    const auto kdialog = !zenity || desktop_is_kde() ? find_program("kdialog") : std::nullopt;
    if (!zenity && !kdialog) return nullptr;
    try {
        return kdialog ? std::make_unique<ChooserProgram>(*kdialog, kdialog_arguments(request))
                       : std::make_unique<ChooserProgram>(*zenity, zenity_arguments(request));
    } catch (const std::system_error&) {
        return nullptr;
    }
}

} // namespace whorl::os
