#include "os/folders.h"

#include "os/file_identity.h"
#include "os/windows/win32.h"

#include <fmt/format.h>
#include <shlobj.h>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

/// Returns an empty path if the user has no such folder.
fs::path known_folder(const KNOWNFOLDERID& id, const wchar_t* child = nullptr) {
    wchar_t* text = nullptr;
    const HRESULT result = SHGetKnownFolderPath(id, KF_FLAG_DEFAULT, nullptr, &text);
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owner(text, CoTaskMemFree);
    if (FAILED(result)) return {};
    return child ? fs::path(text) / child : fs::path(text);
}

std::int64_t from_halves(DWORD high, DWORD low) {
    return static_cast<std::int64_t>(std::uint64_t{high} << 32 | low);
}

} // namespace

fs::path home_folder() {
    return known_folder(FOLDERID_Profile);
}

fs::path config_folder() {
    return known_folder(FOLDERID_RoamingAppData, L"Whorl");
}

fs::path state_folder() {
    return known_folder(FOLDERID_LocalAppData, L"Whorl");
}

fs::path pictures_folder() {
    const fs::path folder = known_folder(FOLDERID_Pictures);
    return folder.empty() ? absolute_path(".") : folder;
}

fs::path temporary_folder() {
    return win32::text_from([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); });
}

// A folder inherits its parent's access rights, and those of the user's own folders are private.
void make_private_folder(const fs::path& folder) {
    std::error_code ignored;
    create_directories(folder, ignored);
}

FileVersion version_of(const fs::path& file) {
    const win32::Handle handle = win32::open_to_inspect(file);
    BY_HANDLE_FILE_INFORMATION about{};
    if (!handle || !GetFileInformationByHandle(handle.get(), &about)) return {};
    return {from_halves(about.nFileIndexHigh, about.nFileIndexLow),
            from_halves(about.nFileSizeHigh, about.nFileSizeLow),
            from_halves(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime)};
}

// A folder that is held open could not be deleted by the holder. So the lock is an event that is
// named after the folder, and exists for as long as a process has a handle to it.
std::shared_ptr<const FolderLock> FolderLock::take(const fs::path& folder, bool wait) {
    const FileIdentity id = identity_of(folder);
    const std::wstring name = win32::to_utf16(fmt::format(
        R"(Global\whorl-folder-{:x}-{:x}-{:x})", id.device, id.inode, hash_value(id.rest)));
    for (std::error_code ignored; is_directory(folder, ignored); Sleep(5)) {
        win32::Handle event(CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
        // Access is denied if the holder runs as another user, or as an administrator.
        const DWORD error = GetLastError();
        if (error != ERROR_ALREADY_EXISTS && error != ERROR_ACCESS_DENIED)
            return std::make_shared<const FolderLock>(FolderLock{folder, std::move(event)});
        if (!wait) break;
    }
    return nullptr;
}

} // namespace whorl::os
