// What macOS does differently from the other POSIX systems. It has not been compiled there.
#include "os/system.h"

#include "os/child_process.h"
#include "os/display_loss.h"
#include "os/file_chooser.h"
#include "os/folders.h"

#include <mach-o/dyld.h>
#include <mach/mach.h>

#include <algorithm>
#include <limits>
#include <thread>

namespace whorl::os {

namespace fs = std::filesystem;

namespace {

fs::path in_home_folder(const char* name) {
    const fs::path home = home_folder();
    return home.empty() ? home : home / name;
}

} // namespace

fs::path config_folder() {
    return in_home_folder("Library/Application Support/Whorl");
}

fs::path state_folder() {
    return in_home_folder("Library/Application Support/Whorl/Autosave");
}

fs::path pictures_folder() {
    const fs::path folder = in_home_folder("Pictures");
    std::error_code ignored;
    return fs::is_directory(folder, ignored) ? folder : fs::current_path(ignored);
}

fs::path own_program() {
    std::uint32_t size = 0;
    _NSGetExecutablePath(nullptr, &size);
    std::vector<char> path(size);
    _NSGetExecutablePath(path.data(), &size);
    return fs::absolute(path.data());
}

// Inactive pages count as free, because the kernel reclaims them when it must.
std::size_t free_memory() {
    static const host_t host = mach_host_self();
    vm_statistics64_data_t pages{};
    mach_msg_type_number_t count = HOST_VM_INFO64_COUNT;
    if (host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &count) !=
        KERN_SUCCESS)
        return std::numeric_limits<std::size_t>::max();
    return (std::size_t{pages.free_count} + pages.inactive_count) * vm_kernel_page_size;
}

int usable_cores() {
    return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void unbind_thread() {} // macOS does not bind threads to cores.

// The window's built-in dialog is used.
std::unique_ptr<FileChooser> FileChooser::open(const FileDialogRequest& /*request*/) {
    return nullptr;
}

// At a logout, macOS asks the window to close.
DisplayLossHandler::DisplayLossHandler(std::function<void()> /*before_exit*/) {}
DisplayLossHandler::~DisplayLossHandler() = default;

} // namespace whorl::os
