#include "ui/dialogs/file_dialog.h"

#include <utility>

namespace whorl::ui {

void FileDialog::ask(PathRequest request) {
    cancel();
    request_ = std::move(request);
    chooser_ = os::FileChooser::open(
        {request_.saving, request_.title, request_.kinds, request_.suggestion});
    if (!chooser_) browser_.emplace(request_);
}

bool FileDialog::update() {
    if (const auto answer = chooser_ ? chooser_->poll() : std::nullopt) take_answer(*answer);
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
    chooser_.reset();
    browser_.reset();
    checking_ = false;
}

void FileDialog::take_answer(const os::FileChooser::Answer& answer) {
    chooser_.reset();
    if (answer.kind == os::FileChooser::Answer::Kind::cancelled) return;
    const bool answered = answer.kind == os::FileChooser::Answer::Kind::chosen;
    const std::filesystem::path& path = answer.path;
    if (answered && (!request_.saving || has_extension(path, request_.kinds)))
        return std::exchange(request_, {}).then(path);
    // Either the system's dialog has failed, or the name needs an extension and may then clash.
    if (answered) request_.suggestion = path;
    browser_.emplace(request_);
    checking_ = answered;
    if (answered) browser_->submit();
}

} // namespace whorl::ui
