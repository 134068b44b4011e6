#pragma once

#include <cstddef>
#include <cstdio>
#include <ctime>
#include <filesystem>

/// All that depends on the operating system.
namespace whorl::os {

/// Bytes that this process can still take: the least that the machine, its control group and its
/// address-space limit allow.
[[nodiscard]] std::size_t free_memory();

/// The cores that this process may run on and that its control group gives it time for.
[[nodiscard]] int usable_cores();

inline constexpr int most_threads = 1024;

/// How many threads the solver gets if the command line does not say: as many as OMP_NUM_THREADS
/// asks for, or else the usable cores less `spare_cores`, and at least one.
[[nodiscard]] int default_threads(int spare_cores = 0);

/// Under OMP_PROC_BIND or OMP_PLACES, OpenMP binds the first thread to one core, and every thread
/// and program that it starts inherits that. This lets the calling thread run on all the places.
void unbind_thread();

/// The user's pictures folder if there is one, and else the current folder.
[[nodiscard]] std::filesystem::path pictures_folder();

/// The date and the time of day, in the user's zone.
[[nodiscard]] std::tm local_time();

[[nodiscard]] bool is_terminal(std::FILE* stream);

/// Whether a write would have to wait, as it does for a pipe that is full.
[[nodiscard]] bool would_block(std::FILE* stream);

/// If a standard stream is closed, the next file to be opened would take its descriptor and
/// receive its text. This keeps the descriptors taken.
void reserve_standard_streams();

/// If `path` is where standard output or standard error goes, a new stream that shares its
/// position; else null.
[[nodiscard]] std::FILE* reopen_standard_stream(const std::filesystem::path& path);

/// Waits until what was written to `file` is on the disk. On failure, false, with `errno` set.
[[nodiscard]] bool sync_to_disk(std::FILE* file);

/// From now on, Ctrl+C or a request to terminate only makes `interrupted` true; a second one kills.
/// A write past the file size limit fails as on a full disk.
void catch_signals();
[[nodiscard]] bool interrupted();

/// From now on, a write to a pipe that nobody reads fails, where it would kill the process.
void survive_broken_pipes();

} // namespace whorl::os
