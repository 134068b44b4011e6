#include "os/file_identity.h"

#include "os/windows/win32.h"

#include <optional>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

struct ExistingPart {
    win32::Handle handle; ///< The file or its nearest ancestor. It is null if there is none.
    fs::path rest;        ///< The path from there to the file.
};

ExistingPart existing_part_of(const fs::path& path) {
    fs::path rest;
    for (fs::path prefix = absolute_path(path);; prefix = prefix.parent_path()) {
        if (win32::Handle handle = win32::open_to_inspect(prefix)) return {std::move(handle), rest};
        if (!prefix.has_relative_path()) return {nullptr, absolute_path(path)};
        rest = rest.empty() ? prefix.filename() : prefix.filename() / rest;
    }
}

/// Returns nothing for a pipe or a device, and on a file system that does not number its files.
std::optional<FileIdentity> identity_on_disk(HANDLE file) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &about))
        return std::nullopt;
    const std::uint64_t index = std::uint64_t{about.nFileIndexHigh} << 32 | about.nFileIndexLow;
    if (index == 0) return std::nullopt;
    return FileIdentity{about.dwVolumeSerialNumber, index};
}

/// Names that differ only in their letters' case are the same name.
fs::path in_upper_case(const fs::path& path) {
    std::wstring text = path.native();
    CharUpperBuffW(text.data(), static_cast<DWORD>(text.size()));
    return text;
}

} // namespace

fs::path absolute_path(const fs::path& path) {
    const std::wstring whole = win32::text_from([&](wchar_t* text, DWORD size) {
        return GetFullPathNameW(path.empty() ? L"." : path.c_str(), size, text, nullptr);
    });
    return whole.empty() ? path : fs::path(whole);
}

bool is_absolute_path(const fs::path& path) {
    return path.is_absolute() || path.native().starts_with(LR"(\\)") ||
           path.native().starts_with(L"//");
}

// Windows turns NUL and CON into paths with this prefix, which named pipes have too.
bool is_device(const fs::path& path) {
    return absolute_path(path).native().starts_with(LR"(\\.\)");
}

fs::path resolved(const fs::path& path) {
    if (is_device(path)) return path;
    const auto [handle, rest] = existing_part_of(path);
    const fs::path start = handle ? win32::path_of(handle.get()) : fs::path();
    if (start.empty()) return absolute_path(path);
    return rest.empty() ? start : start / rest;
}

FileIdentity identity_of(const fs::path& path) {
    if (std::FILE* const stream = win32::standard_stream_named(path))
        return identity_on_disk(win32::handle_of(stream)).value_or(FileIdentity{.rest = path});
    // Even a look at a named pipe would count as its one connection.
    const auto [handle, rest] = is_device(path) ? ExistingPart() : existing_part_of(path);
    std::optional<FileIdentity> identity = handle ? identity_on_disk(handle.get()) : std::nullopt;
    if (!identity) return {.rest = in_upper_case(resolved(path))};
    identity->rest = in_upper_case(rest);
    return *identity;
}

} // namespace whorl::os
