#include "os/child_process.h"

#include "os/file_identity.h"
#include "os/windows/win32.h"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <sstream>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;
using win32::Handle;

constexpr DWORD pipe_bytes = 1 << 20;
constexpr DWORD poll_milliseconds = 5;

/// Throws the last error, unless the call has succeeded.
void require(bool succeeded) {
    if (!succeeded) throw std::system_error(win32::last_error());
}

/// Quotes an argument so that a program's C library reads it back unchanged. Backslashes are
/// special only just before a quotation mark, where each must be doubled.
std::string quoted_argument(std::string_view argument) {
    std::string text = "\"";
    std::size_t backslashes = 0;
    for (const char letter : argument) {
        if (letter == '"') text.append(backslashes + 1, '\\');
        backslashes = letter == '\\' ? backslashes + 1 : 0;
        text += letter;
    }
    return text.append(backslashes, '\\') + '"';
}

/// Makes a pipe from the child, and returns the child's end.
Handle pipe_from_child(Handle& ours) {
    HANDLE reading = nullptr;
    HANDLE writing = nullptr;
    require(CreatePipe(&reading, &writing, nullptr, pipe_bytes));
    ours.reset(reading);
    return Handle(writing);
}

/// Makes a pipe to the child, and returns the child's end. Only a pipe that has a name can be
/// written to in the background, while the child's output is collected.
Handle pipe_to_child(Handle& ours) {
    static std::atomic<unsigned> count = 0;
    const std::wstring name = LR"(\\.\pipe\whorl-)" + std::to_wstring(GetCurrentProcessId()) +
                              L'-' + std::to_wstring(count++);
    ours = win32::owned(CreateNamedPipeW(
        name.c_str(), PIPE_ACCESS_OUTBOUND | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, pipe_bytes, 0, 0, nullptr));
    require(ours != nullptr);
    Handle theirs = win32::open(name, GENERIC_READ, 0);
    require(theirs != nullptr);
    return theirs;
}

void read_available(HANDLE pipe, std::string& text) {
    DWORD count = 0;
    if (!PeekNamedPipe(pipe, nullptr, 0, nullptr, &count, nullptr) || count == 0) return;
    const std::size_t before = text.size();
    text.resize(before + count);
    if (!ReadFile(pipe, text.data() + before, count, &count, nullptr)) count = 0;
    text.resize(before + count);
}

/// Starts a suspended process that has no window. It inherits only `shared`, of which the first
/// three are its standard streams.
PROCESS_INFORMATION spawn(const fs::path& program, std::vector<std::string> words,
                          std::vector<HANDLE> shared) {
    words.insert(words.begin(), program.string());
    std::wstring line;
    for (const std::string& word : words) line += win32::to_utf16(quoted_argument(word)) + L' ';
    for (HANDLE handle : shared)
        require(SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT));

    SIZE_T size = 0;
    InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
    std::vector<std::byte> storage(size);
    STARTUPINFOEXW start{};
    start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(storage.data());
    require(InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size));
    const std::shared_ptr<void> attributes(start.lpAttributeList, DeleteProcThreadAttributeList);
    require(UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                      static_cast<void*>(shared.data()),
                                      shared.size() * sizeof(HANDLE), nullptr, nullptr));
    start.StartupInfo.cb = sizeof start;
    start.StartupInfo.dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK;
    start.StartupInfo.hStdInput = shared[0];
    start.StartupInfo.hStdOutput = shared[1];
    start.StartupInfo.hStdError = shared[2];

    // The child gets a console of its own, which is hidden, so our Ctrl+C does not reach it.
    PROCESS_INFORMATION child{};
    require(CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                           CREATE_NO_WINDOW | CREATE_SUSPENDED | EXTENDED_STARTUPINFO_PRESENT,
                           nullptr, nullptr, &start.StartupInfo, &child));
    return child;
}

} // namespace

// `SearchPathW` would also look in the current folder, which may hold anything that was downloaded.
std::optional<fs::path> find_program(std::string_view name) {
    std::wistringstream listed(win32::text_from(
        [](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(L"PATH", text, size); }));
    std::wstring folder = own_program().parent_path().native();
    do {
        std::erase(folder, L'"');
        fs::path path = fs::path(folder) / (win32::to_utf16(name) + L".exe");
        const DWORD attributes =
            is_absolute_path(folder) ? GetFileAttributesW(path.c_str()) : INVALID_FILE_ATTRIBUTES;
        if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0)
            return path;
    } while (std::getline(listed, folder, L';'));
    return std::nullopt;
}

fs::path own_program() {
    return win32::text_from(
        [](wchar_t* text, DWORD size) { return GetModuleFileNameW(nullptr, text, size); });
}

File open_and_delete(const fs::path& path) {
    File file(win32::stream_of(
        win32::open(path, GENERIC_READ, win32::share_all, OPEN_EXISTING, FILE_FLAG_DELETE_ON_CLOSE),
        false));
    if (!file)
        throw std::system_error(errno, std::generic_category(), "cannot open " + path.string());
    return file;
}

struct ChildProcess::Handles {
    Handle process;
    Handle job;  ///< Holds the child and the processes that it starts.
    Handle stop; ///< The event that asks the child to stop.
    Handle input;
    Handle output;
    Handle errors;
};

// The child opens the file by its name. The handle that it inherits only keeps the file alive.
std::string ChildProcess::path_in_child(std::FILE* inherited) {
    return win32::path_of(win32::handle_of(inherited)).string();
}

ChildProcess::ChildProcess(const fs::path& program, std::vector<std::string> arguments,
                           std::FILE* inherited)
    : handles_(std::make_unique<Handles>()) {
    try {
        const Handle in = pipe_to_child(handles_->input);
        const Handle out = pipe_from_child(handles_->output);
        const Handle err = pipe_from_child(handles_->errors);
        const Handle file = inherited ? win32::duplicate(win32::handle_of(inherited)) : nullptr;
        std::vector<HANDLE> shared{in.get(), out.get(), err.get()};
        if (inherited) shared.push_back(file.get());
        const PROCESS_INFORMATION child = spawn(program, std::move(arguments), std::move(shared));
        const Handle thread(child.hThread);
        handles_->process.reset(child.hProcess);
        handles_->job.reset(CreateJobObjectW(nullptr, nullptr));
        AssignProcessToJobObject(handles_->job.get(), child.hProcess);
        handles_->stop.reset(
            CreateEventW(nullptr, TRUE, FALSE, win32::stop_event_name(child.dwProcessId).c_str()));
        ResumeThread(thread.get());
    } catch (const std::system_error& error) {
        throw std::system_error(error.code(), "cannot start " + program.string());
    }
}

ChildProcess::~ChildProcess() {
    terminate();
    handles_->input.reset();
    for (const ULONGLONG deadline = GetTickCount64() + 2000;
         !poll() && GetTickCount64() < deadline;)
        WaitForSingleObject(handles_->process.get(), poll_milliseconds);
    kill();
    wait();
}

bool ChildProcess::write(std::string_view bytes) {
    HANDLE pipe = handles_->input.get();
    const Handle done(CreateEventW(nullptr, TRUE, FALSE, nullptr));
    while (!bytes.empty()) {
        OVERLAPPED writing{};
        writing.hEvent = done.get();
        auto count = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), pipe_bytes));
        if (!WriteFile(pipe, bytes.data(), count, nullptr, &writing) &&
            GetLastError() != ERROR_IO_PENDING)
            return false;
        // The child may be waiting for its output to be read, or may have left its input to a
        // child of its own.
        while (WaitForSingleObject(done.get(), poll_milliseconds) == WAIT_TIMEOUT)
            if (poll()) CancelIoEx(pipe, &writing);
        if (!GetOverlappedResult(pipe, &writing, &count, TRUE)) return false;
        bytes.remove_prefix(count);
    }
    return true;
}

std::optional<int> ChildProcess::poll() {
    if (!status_ && WaitForSingleObject(handles_->process.get(), 0) != WAIT_TIMEOUT) {
        DWORD status = 1;
        GetExitCodeProcess(handles_->process.get(), &status);
        status_ = static_cast<int>(status);
    }
    read_available(handles_->output.get(), output_);
    read_available(handles_->errors.get(), errors_);
    if (errors_.size() > max_error_bytes) errors_.erase(0, errors_.size() - max_error_bytes);
    return status_;
}

int ChildProcess::wait() {
    handles_->input.reset();
    while (!poll()) WaitForSingleObject(handles_->process.get(), poll_milliseconds);
    return *status_;
}

void ChildProcess::terminate() {
    if (!status_) SetEvent(handles_->stop.get());
}

void ChildProcess::kill() {
    if (status_) return;
    constexpr UINT killed = 128 + 9; // As after SIGKILL.
    TerminateJobObject(handles_->job.get(), killed);
    TerminateProcess(handles_->process.get(), killed); // It may not have been let into the job.
}

void ChildProcess::detach() {
    status_ = 0;
}

} // namespace whorl::os
