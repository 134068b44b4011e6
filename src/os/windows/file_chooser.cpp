#include "os/file_chooser.h"

#include "os/file_identity.h"
#include "os/windows/win32.h"

#include <shlobj.h>
#include <wrl/client.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <thread>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;
using Answer = FileChooser::Answer;
using Microsoft::WRL::ComPtr;

/// Lists the filters, and selects the first that fits the suggestion.
void set_filters(IFileDialog& dialog, const FileDialogRequest& request) {
    std::vector<std::pair<std::wstring, std::wstring>> filters;
    for (const FileFilter& filter : request.filters) {
        std::string patterns;
        for (const std::string& ending : filter.extensions)
            patterns += (patterns.empty() ? "*" : ";*") + ending;
        filters.emplace_back(win32::to_utf16(filter.name), win32::to_utf16(patterns));
    }
    filters.emplace_back(L"All files", L"*.*");
    std::vector<COMDLG_FILTERSPEC> list;
    list.reserve(filters.size());
    for (const auto& [name, patterns] : filters) list.push_back({name.c_str(), patterns.c_str()});
    dialog.SetFileTypes(static_cast<UINT>(list.size()), list.data());
    if (!request.saving || request.filters.empty()) return;

    auto chosen = std::ranges::find_if(request.filters, [&](const FileFilter& filter) {
        return std::ranges::count(filter.extensions, request.suggestion.extension().string()) > 0;
    });
    if (chosen == request.filters.end()) chosen = request.filters.begin();
    dialog.SetFileTypeIndex(static_cast<UINT>(chosen - request.filters.begin()) + 1);
    // With this, the dialog adds the selected filter's extension to a name that has none.
    dialog.SetDefaultExtension(win32::to_utf16(chosen->extensions.front().substr(1)).c_str());
}

void set_suggestion(IFileDialog& dialog, const fs::path& suggestion) {
    const fs::path path = absolute_path(suggestion); // The shell takes no forward slashes.
    ComPtr<IShellItem> folder;
    if (SUCCEEDED(SHCreateItemFromParsingName(path.parent_path().c_str(), nullptr,
                                              IID_PPV_ARGS(folder.GetAddressOf()))))
        dialog.SetFolder(folder.Get());
    if (path.has_filename()) dialog.SetFileName(path.filename().c_str());
}

/// Shows the dialog until it is answered, or until `unwanted` becomes true.
HRESULT show(IFileDialog& dialog, HWND owner, const std::atomic<bool>& unwanted) {
    // Only its own thread may close it, and that is inside `Show`. So a timer keeps looking.
    thread_local IFileDialog* shown = nullptr;
    thread_local const std::atomic<bool>* is_unwanted = nullptr;
    shown = &dialog;
    is_unwanted = &unwanted;
    const UINT_PTR timer = SetTimer(nullptr, 0, 50, [](HWND, UINT, UINT_PTR, DWORD) {
        if (*is_unwanted) shown->Close(HRESULT_FROM_WIN32(ERROR_CANCELLED));
    });
    const HRESULT result = dialog.Show(owner);
    KillTimer(nullptr, timer);
    shown = nullptr;
    is_unwanted = nullptr;
    return result;
}

Answer ask(const FileDialogRequest& request, HWND owner, const std::atomic<bool>& unwanted) {
    ComPtr<IFileDialog> dialog;
    if (FAILED(CoCreateInstance(request.saving ? CLSID_FileSaveDialog : CLSID_FileOpenDialog,
                                nullptr, CLSCTX_INPROC_SERVER,
                                IID_PPV_ARGS(dialog.GetAddressOf()))))
        return {Answer::Kind::failed};
    FILEOPENDIALOGOPTIONS options = 0;
    dialog->GetOptions(&options);
    dialog->SetOptions(options | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR);
    dialog->SetTitle(win32::to_utf16(request.title).c_str());
    set_filters(*dialog.Get(), request);
    set_suggestion(*dialog.Get(), request.suggestion);

    const HRESULT result = show(*dialog.Get(), owner, unwanted);
    if (result == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return {Answer::Kind::cancelled};
    ComPtr<IShellItem> item;
    wchar_t* path = nullptr;
    if (FAILED(result) || FAILED(dialog->GetResult(item.GetAddressOf())) ||
        FAILED(item->GetDisplayName(SIGDN_FILESYSPATH, &path)))
        return {Answer::Kind::failed};
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> text(path, CoTaskMemFree);
    return {Answer::Kind::chosen, path};
}

/// Runs the dialog on a thread of its own, so that the window goes on drawing. The thread is never
/// joined: as the dialog closes, it waits for the window's thread to take a message.
class ShellDialog final : public FileChooser {
public:
    explicit ShellDialog(const FileDialogRequest& request) {
        std::packaged_task<Answer()> task([request, owner = GetActiveWindow(),
                                           unwanted = unwanted_] {
            if (FAILED(CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE)))
                return Answer{Answer::Kind::failed};
            const std::shared_ptr<void> com(nullptr, [](void*) { CoUninitialize(); });
            return ask(request, owner, *unwanted);
        });
        answer_ = task.get_future();
        std::thread(std::move(task)).detach();
    }
    ShellDialog(const ShellDialog&) = delete;
    ShellDialog& operator=(const ShellDialog&) = delete;
    ~ShellDialog() override { *unwanted_ = true; }

    std::optional<Answer> poll() override {
        if (answer_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return std::nullopt;
        return answer_.get();
    }

private:
    std::shared_ptr<std::atomic<bool>> unwanted_ = std::make_shared<std::atomic<bool>>(false);
    std::shared_future<Answer> answer_;
};

} // namespace

std::unique_ptr<FileChooser> FileChooser::open(const FileDialogRequest& request) {
    return std::make_unique<ShellDialog>(request);
}

} // namespace whorl::os
