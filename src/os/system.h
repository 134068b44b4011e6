#pragma once

#include <cstddef>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <memory>

/// The process's memory, cores, standard streams and signals.
namespace whorl::os {

/// Returns the bytes that this process can still allocate: the minimum that the machine, its
/// control group and its address-space limit allow.
[[nodiscard]] std::size_t free_memory();

/// Counts the cores that this process may run on, capped by its control group's CPU quota.
[[nodiscard]] int usable_cores();

inline constexpr int max_threads = 1024;

/// Returns the thread count for a run without `--threads`: OMP_NUM_THREADS if that is set, or else
/// the usable cores less `spare_cores`, and at least one.
[[nodiscard]] int default_threads(int spare_cores = 0);

/// Under OMP_PROC_BIND or OMP_PLACES, OpenMP binds the first thread to one core, and every thread
/// and program that it starts inherits that. This lets the calling thread run on all the places.
void unbind_thread();

[[nodiscard]] std::tm local_time();

struct CloseFile {
    void operator()(std::FILE* stream) const { std::fclose(stream); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// These open a file in binary mode. On failure, they return null and set `errno`. A file that is
/// open for reading can still be replaced or deleted.
[[nodiscard]] File open_to_read(const std::filesystem::path& path);
[[nodiscard]] File open_to_write(const std::filesystem::path& path);

[[nodiscard]] bool is_terminal(std::FILE* stream);

/// Whether a write would have to wait, as it does for a pipe that is full.
[[nodiscard]] bool would_block(std::FILE* stream);

/// Opens the null device in place of each closed standard stream. Otherwise the next file to be
/// opened would take the stream's descriptor and receive its text. On Windows, it also makes the
/// streams carry UTF-8, with their line ends unchanged.
void prepare_standard_streams();

/// If standard output or standard error goes to `path`, returns a new stream that shares its
/// position. Otherwise returns null. On every system, "/dev/stdout" and "/dev/stderr" name them.
[[nodiscard]] File reopen_standard_stream(const std::filesystem::path& path);

/// Waits until `file` is on the disk. On failure, returns false and sets `errno`.
[[nodiscard]] bool sync_to_disk(std::FILE* file);

/// Makes the first SIGINT, SIGTERM or SIGHUP only set `interrupted`; a second one kills. It also
/// makes a write past the file size limit fail as on a full disk. Windows has Ctrl+C, Ctrl+Break,
/// the closing of the console and `ChildProcess::terminate` in place of those signals.
void catch_signals();
[[nodiscard]] bool interrupted();

/// Ignores SIGPIPE, so that a write to a pipe with no reader fails instead of killing the process.
void survive_broken_pipes();

} // namespace whorl::os
