// The standard streams, the console and its Ctrl+C.
#include "os/console.h"

#include "os/system.h"
#include "os/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <mmsystem.h>
#include <shellapi.h>

#include <array>
#include <atomic>
#include <cerrno>

namespace whorl::os {
namespace {

std::atomic<bool> interrupt_seen{false};
bool errors_go_unread = false;

/// Whether the console was opened for this process, and so disappears when it ends. A prompt's
/// console also has the shell attached to it.
bool has_own_console() {
    std::array<DWORD, 2> processes{};
    return GetConsoleProcessList(processes.data(), static_cast<DWORD>(processes.size())) == 1;
}

bool is_missing(DWORD standard_handle) {
    return GetFileType(GetStdHandle(standard_handle)) == FILE_TYPE_UNKNOWN;
}

void connect_to_nothing(std::FILE* stream) {
    _wfreopen(L"NUL", stream == stdin ? L"rb" : L"wb", stream);
}

/// Windows calls this on a thread of its own, and ends the process if it returns false.
BOOL WINAPI on_console_event(DWORD event) {
    const bool is_first = !interrupt_seen.exchange(true);
    // Once the console is closed, the process lives only while this call lasts, and at most 5 s.
    if (event == CTRL_CLOSE_EVENT) Sleep(INFINITE);
    return is_first;
}

void CALLBACK on_stop_event(void* /*context*/, BOOLEAN /*timed_out*/) {
    interrupt_seen = true;
}

} // namespace

std::vector<std::string> utf8_arguments(int /*count*/, const char* const* /*arguments*/) {
    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> words(
        CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
    if (!words) throw std::bad_alloc();
    std::vector<std::string> arguments(count);
    for (int i = 0; i < count; ++i) arguments[i] = win32::to_utf8(words.get()[i]);
    return arguments;
}

void prepare_standard_streams() {
    errors_go_unread = is_missing(STD_ERROR_HANDLE) || (has_own_console() && is_terminal(stderr));
    if (is_missing(STD_INPUT_HANDLE)) connect_to_nothing(stdin);
    if (is_missing(STD_OUTPUT_HANDLE)) connect_to_nothing(stdout);
    if (is_missing(STD_ERROR_HANDLE)) connect_to_nothing(stderr);
    for (std::FILE* const stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

// `_isatty` is true for NUL too.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(win32::handle_of(stream), &mode) != 0;
}

// A console would read bytes in its own code page. That belongs to the shell, and is left alone.
bool write_text(std::FILE* stream, std::string_view text) {
    if (!is_terminal(stream))
        return std::fwrite(text.data(), 1, text.size(), stream) == text.size() &&
               std::fflush(stream) == 0;
    const std::wstring wide = win32::to_utf16(text);
    DWORD written = 0;
    errno = EIO;
    return WriteConsoleW(win32::handle_of(stream), wide.data(), static_cast<DWORD>(wide.size()),
                         &written, nullptr) != 0;
}

void prepare_for_window() {
    timeBeginPeriod(1); // Otherwise every sleep is rounded up to 15.6 ms, which is a whole frame.
    if (!has_own_console()) return;
    for (std::FILE* const stream : {stdin, stdout, stderr})
        if (is_terminal(stream)) connect_to_nothing(stream);
    FreeConsole();
}

void show_unread_error(std::string_view message) {
    if (!errors_go_unread) return;
    prepare_for_window();
    MessageBoxW(nullptr, win32::to_utf16(message).c_str(), L"Whorl",
                MB_OK | MB_ICONERROR | MB_SETFOREGROUND);
}

void catch_signals() {
    SetConsoleCtrlHandler(on_console_event, TRUE);
    // The event exists if a `ChildProcess` started this process. It stays open until the end.
    const std::wstring name = win32::stop_event_name(GetCurrentProcessId());
    HANDLE wait = nullptr;
    if (HANDLE stop = OpenEventW(SYNCHRONIZE, FALSE, name.c_str()))
        RegisterWaitForSingleObject(&wait, stop, on_stop_event, nullptr, INFINITE,
                                    WT_EXECUTEONLYONCE);
}

bool interrupted() {
    return interrupt_seen;
}

void survive_broken_pipes() {} // On Windows, such a write always just fails.

} // namespace whorl::os
