#include "os/system.h"

#include "os/file_identity.h"
#include "os/windows/win32.h"

#include <algorithm>
#include <bit>
#include <cerrno>
#include <limits>

namespace whorl::os {

// An allocation also fails when the system has promised all of its memory and its paging file.
std::size_t free_memory() {
    MEMORYSTATUSEX memory{};
    memory.dwLength = sizeof memory;
    if (!GlobalMemoryStatusEx(&memory)) return std::numeric_limits<std::size_t>::max();
    return static_cast<std::size_t>(
        std::min({memory.ullAvailPhys, memory.ullAvailPageFile, memory.ullAvailVirtual}));
}

int usable_cores() {
    DWORD_PTR allowed = 0;
    DWORD_PTR all = 0;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all);
    // There is no mask if the process spans several groups of 64 cores.
    if (allowed != 0) return std::popcount(allowed);
    return std::max(1, static_cast<int>(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS)));
}

void unbind_thread() {} // On Windows, a new thread does not inherit its creator's binding.

std::tm local_time() {
    const std::time_t now = std::time(nullptr);
    std::tm parts{};
    localtime_s(&parts, &now);
    return parts;
}

// `_wfopen` would keep other processes from deleting or renaming the file.
File open_to_read(const std::filesystem::path& path) {
    File file(win32::stream_of(win32::open(path, GENERIC_READ, win32::share_all), false));
    // Windows says of a folder only that access is denied.
    if (std::error_code ignored; !file && errno == EACCES && is_directory(path, ignored))
        errno = EISDIR;
    return file;
}

File open_to_write(const std::filesystem::path& path) {
    const DWORD creation = is_device(path) ? OPEN_EXISTING : CREATE_ALWAYS;
    File file(win32::stream_of(win32::open(path, GENERIC_WRITE, win32::share_all, creation), true));
    if (std::error_code ignored; !file && errno == EACCES && is_directory(path, ignored))
        errno = EISDIR;
    return file;
}

// The writer of a pipe cannot ask whether it is full. A `ChildProcess` has pipes that hold hours of
// progress lines.
bool would_block(std::FILE* /*stream*/) {
    return false;
}

File reopen_standard_stream(const std::filesystem::path& path) {
    const FileIdentity named = identity_of(path);
    for (const char* const name : {"/dev/stdout", "/dev/stderr"}) {
        if (named != identity_of(name)) continue;
        HANDLE handle = win32::handle_of(win32::standard_stream_named(name));
        return File(win32::stream_of(win32::duplicate(handle), true));
    }
    return nullptr;
}

bool sync_to_disk(std::FILE* file) {
    if (FlushFileBuffers(win32::handle_of(file))) return true;
    errno = GetLastError() == ERROR_DISK_FULL ? ENOSPC : EIO;
    return false;
}

} // namespace whorl::os
