#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <cstdint>

namespace whorl::os::win32 {

Handle owned(HANDLE handle) {
    return Handle(handle == INVALID_HANDLE_VALUE ? nullptr : handle);
}

Handle open(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD creation,
            DWORD flags) {
    return owned(CreateFileW(path.c_str(), access, sharing, nullptr, creation, flags, nullptr));
}

Handle open_to_inspect(const std::filesystem::path& path) {
    return open(path, 0, share_all, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
}

std::FILE* stream_of(Handle handle, bool writing) {
    if (!handle) {
        const std::error_condition cause = last_error().default_error_condition();
        errno = cause.category() == std::generic_category() ? cause.value() : EIO;
        return nullptr;
    }
    const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()),
                                           (writing ? _O_WRONLY : _O_RDONLY) | _O_NOINHERIT);
    return descriptor < 0 ? nullptr : _fdopen(descriptor, writing ? "wb" : "rb");
}

HANDLE handle_of(std::FILE* stream) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the C library returns the handle as a number.
    return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

Handle duplicate(HANDLE handle, bool inheritable) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, inheritable,
                    DUPLICATE_SAME_ACCESS);
    return Handle(copy);
}

std::FILE* standard_stream_named(const std::filesystem::path& path) {
    if (path == "/dev/stdout") return stdout;
    return path == "/dev/stderr" ? stderr : nullptr;
}

std::filesystem::path path_of(HANDLE file) {
    const std::wstring path = text_from(
        [&](wchar_t* text, DWORD size) { return GetFinalPathNameByHandleW(file, text, size, 0); });
    // The prefix lifts the limit on a path's length. People and other programs do not expect it.
    constexpr std::wstring_view network = LR"(\\?\UNC\)";
    constexpr std::wstring_view local = LR"(\\?\)";
    if (path.starts_with(network)) return LR"(\\)" + path.substr(network.size());
    const bool has_drive = path.starts_with(local) && path.find(L':') == local.size() + 1;
    return has_drive ? path.substr(local.size()) : path;
}

std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

std::wstring to_utf16(std::string_view text) {
    const auto size = static_cast<int>(text.size());
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
    return wide;
}

std::string to_utf8(std::wstring_view text) {
    const auto size = static_cast<int>(text.size());
    std::string bytes(3 * text.size(), '\0');
    bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, bytes.data(), 3 * size, nullptr,
                                     nullptr));
    return bytes;
}

std::wstring stop_event_name(DWORD process) {
    return L"Local\\whorl-stop-" + std::to_wstring(process);
}

} // namespace whorl::os::win32
