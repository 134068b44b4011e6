// The browser's picker and downloads, and the folders of the in-memory file system.
#include "os/browser.h"
#include "os/file_chooser.h"
#include "os/folders.h"
#include "os/web/host.h"

#include <set>
#include <utility>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

/// A page cannot ask where to save, and what its picker returns arrives as dropped files do. So
/// there is never anything to wait for.
class AnsweredChooser final : public FileChooser {
public:
    explicit AnsweredChooser(Answer answer) : answer_(std::move(answer)) {}

    std::optional<Answer> poll() override { return answer_; }

private:
    Answer answer_;
};

/// Returns a folder that the page keeps between visits. An embedded page keeps none.
fs::path kept_folder(const char* name) {
    return host()["folders"][name].as<std::string>();
}

} // namespace

std::unique_ptr<FileChooser> FileChooser::open(const FileDialogRequest& request) {
    if (request.saving)
        return std::make_unique<AnsweredChooser>(
            Answer{Answer::Kind::chosen, request.suggestion.filename()});
    std::string extensions;
    for (const FileFilter& filter : request.filters)
        for (const std::string& extension : filter.extensions)
            extensions.append(extensions.empty() ? "" : ",").append(extension);
    host().call<void>("chooseFiles", extensions);
    return std::make_unique<AnsweredChooser>(Answer{Answer::Kind::cancelled});
}

void download(const fs::path& file) {
    host().call<void>("download", file.string());
}

fs::path home_folder() {
    return fs::current_path();
}

fs::path config_folder() {
    return kept_folder("config");
}

fs::path state_folder() {
    return kept_folder("state");
}

fs::path pictures_folder() {
    return home_folder();
}

// Each tab has a file system of its own, so only this program can hold a lock.
std::shared_ptr<const FolderLock> FolderLock::take(const fs::path& folder, bool) {
    static std::set<fs::path> locked;
    if (std::error_code ignored; !is_directory(folder, ignored) || !locked.insert(folder).second)
        return nullptr;
    const auto unlock = [folder](void*) { locked.erase(folder); };
    return std::make_shared<const FolderLock>(FolderLock{folder, {nullptr, unlock}});
}

} // namespace whorl::os
