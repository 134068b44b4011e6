#pragma once

#include <windows.h>

#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

/// What the sources for Windows share. They call only the wide (UTF-16) functions of Windows.
namespace whorl::os::win32 {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Takes ownership of a handle. The result is null for both of Windows' ways to say "none".
[[nodiscard]] Handle owned(HANDLE handle);

inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

/// Calls `CreateFileW`. On failure, the result is null and `last_error` gives the cause.
[[nodiscard]] Handle open(const std::filesystem::path& path, DWORD access, DWORD sharing,
                          DWORD creation = OPEN_EXISTING, DWORD flags = FILE_ATTRIBUTE_NORMAL);
/// Opens a file or a folder only to ask about it, which hinders no other process.
[[nodiscard]] Handle open_to_inspect(const std::filesystem::path& path);

/// Returns a binary stream that owns the handle. If that is null, so is the result, and `errno` is
/// set from the last error.
[[nodiscard]] std::FILE* stream_of(Handle handle, bool writing);
[[nodiscard]] HANDLE handle_of(std::FILE* stream);
/// Returns a second handle to the same open file, or null.
[[nodiscard]] Handle duplicate(HANDLE handle, bool inheritable = false);

/// Returns the standard stream that "/dev/stdout" or "/dev/stderr" stands for, or else null.
[[nodiscard]] std::FILE* standard_stream_named(const std::filesystem::path& path);
/// Returns the path of an open file with every link followed, or an empty one if it has none.
[[nodiscard]] std::filesystem::path path_of(HANDLE file);

[[nodiscard]] std::error_code last_error();

[[nodiscard]] std::wstring to_utf16(std::string_view text);
[[nodiscard]] std::string to_utf8(std::wstring_view text);

/// Calls `fill(buffer, size)`, a function of Windows that returns the length of its text. If that
/// is not less than `size`, the buffer was too small.
template <class Fill>
[[nodiscard]] std::wstring text_from(const Fill& fill) {
    for (std::wstring text(MAX_PATH, L'\0');; text.resize(2 * text.size())) {
        const DWORD length = fill(text.data(), static_cast<DWORD>(text.size()));
        if (length < text.size()) return text.substr(0, length);
    }
}

/// The name of the event that asks a process to stop. It takes the place of SIGTERM.
[[nodiscard]] std::wstring stop_event_name(DWORD process);

} // namespace whorl::os::win32
