#include "ui/files/dialog.h"

#include <cctype>
#include <cstdlib>
#include <system_error>

namespace whorl::ui {
namespace {

/// For any letter case, as in "*.[pP][nN][gG]".
std::string patterns_of(const FileKind& kind, bool spell_out_cases) {
    std::string all;
    for (const std::string& ending : kind.endings) {
        all += all.empty() ? "*" : " *";
        for (const char letter : ending) {
            const auto upper = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
            all += spell_out_cases && upper != letter ? std::string{'[', letter, upper, ']'}
                                                      : std::string{letter};
        }
    }
    return all;
}

std::vector<std::string> zenity_arguments(const PathRequest& request) {
    std::vector<std::string> words{"--file-selection", "--title=" + request.title,
                                   "--filename=" + request.suggestion.string()};
    if (request.saving) words.insert(words.end(), {"--save", "--confirm-overwrite"});
    for (const FileKind& kind : request.kinds)
        words.push_back("--file-filter=" + kind.name + " | " + patterns_of(kind, true));
    words.emplace_back("--file-filter=All files | *");
    return words;
}

std::vector<std::string> kdialog_arguments(const PathRequest& request) {
    std::string filters;
    for (const FileKind& kind : request.kinds)
        filters += kind.name + " (" + patterns_of(kind, false) + ")\n";
    return {"--title", request.title, request.saving ? "--getsavefilename" : "--getopenfilename",
            request.suggestion.string(), filters + "All files (*)"};
}

bool desktop_is_kde() {
    const char* const desktop = std::getenv("XDG_CURRENT_DESKTOP");
    return desktop && std::string_view(desktop).find("KDE") != std::string_view::npos;
}

} // namespace

void FileDialog::ask(PathRequest request) {
    cancel();
    request_ = std::move(request);
    const auto zenity = os::find_program("zenity");
    const auto kdialog = !zenity || desktop_is_kde() ? os::find_program("kdialog") : std::nullopt;
    try {
        if (kdialog)
            child_.emplace(*kdialog, kdialog_arguments(request_));
        else if (zenity)
            child_.emplace(*zenity, zenity_arguments(request_));
    } catch (const std::system_error&) {
        child_.reset();
    }
    if (!child_) browser_.emplace(request_);
}

bool FileDialog::update() {
    if (const std::optional<int> status = child_ ? child_->poll() : std::nullopt)
        hear_child(*status);
    if (!browser_) return false;
    browser_->update();
    checking_ = checking_ && browser_->busy();
    if (const std::optional<std::filesystem::path> path = browser_->answer()) {
        browser_.reset();
        std::exchange(request_, {}).then(*path);
    }
    return true; // Its caret blinks, and its folders come in.
}

void FileDialog::draw() {
    if (browser_ && !checking_ && !browser_->draw()) cancel();
}

void FileDialog::cancel() {
    child_.reset();
    browser_.reset();
    checking_ = false;
}

void FileDialog::hear_child(int status) {
    constexpr int cancelled = 1;
    std::string path = child_->take_output();
    child_.reset();
    if (path.ends_with('\n')) path.pop_back();
    if (status == cancelled) return;
    const bool answered = status == 0 && path.starts_with('/');
    if (answered && (!request_.saving || has_ending(path, request_.kinds)))
        return std::exchange(request_, {}).then(path);
    // It is broken; or the name needs an ending, with which it may be another file's.
    if (answered) request_.suggestion = path;
    browser_.emplace(request_);
    checking_ = answered;
    if (answered) browser_->submit();
}

} // namespace whorl::ui
