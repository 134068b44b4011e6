#include "ui/dialogs/file_dialog.h"

#include <system_error>

namespace whorl::ui {

void FileDialog::ask(PathRequest request) {
    cancel();
    request_ = std::move(request);
    const auto chooser =
        os::file_chooser({request_.saving, request_.title, request_.kinds, request_.suggestion});
    try {
        if (chooser) child_.emplace(chooser->program, chooser->arguments);
    } catch (const std::system_error&) {
        child_.reset();
    }
    if (!child_) browser_.emplace(request_);
}

bool FileDialog::update() {
    if (const std::optional<int> status = child_ ? child_->poll() : std::nullopt)
        read_child_answer(*status);
    if (!browser_) return false;
    browser_->update();
    checking_ = checking_ && browser_->busy();
    if (const std::optional<std::filesystem::path> path = browser_->answer()) {
        browser_.reset();
        std::exchange(request_, {}).then(*path);
    }
    return true; // The caret blinks, and folders arrive from the thread.
}

void FileDialog::draw() {
    if (browser_ && !checking_ && !browser_->draw()) cancel();
}

void FileDialog::cancel() {
    child_.reset();
    browser_.reset();
    checking_ = false;
}

void FileDialog::read_child_answer(int status) {
    std::string path = child_->take_output();
    child_.reset();
    if (path.ends_with('\n')) path.pop_back();
    if (status == os::FileChooser::cancelled) return;
    const bool answered = status == 0 && std::filesystem::path(path).is_absolute();
    if (answered && (!request_.saving || has_extension(path, request_.kinds)))
        return std::exchange(request_, {}).then(path);
    // Either the system's dialog has failed, or the name needs an extension and may then clash.
    if (answered) request_.suggestion = path;
    browser_.emplace(request_);
    checking_ = answered;
    if (answered) browser_->submit();
}

} // namespace whorl::ui
