#include "io/files/output_file.h"

#include "os/file_identity.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <cerrno>
#include <utility>

namespace whorl::io {

namespace fs = std::filesystem;

namespace {

std::error_code from_errno() {
    return {errno, std::generic_category()};
}

} // namespace

OutputFile::OutputFile(fs::path path)
    : path_(std::move(path)), file_(os::reopen_standard_stream(path_)) {
    if (file_) return;
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    const bool is_device = os::is_device(path_);
    if (error && !is_device && status.type() != fs::file_type::not_found) fail(error);
    if (is_device || !path_.has_filename() ||
        (fs::exists(status) && !fs::is_regular_file(status))) {
        file_ = os::open_to_write(path_);
        if (!file_) fail(from_errno());
        return;
    }
    target_ = os::resolved(path_);
    try {
        os::check_replaceable(target_);
        file_ = temporary_.emplace(target_.parent_path()).open_stream();
    } catch (const std::system_error& failure) {
        fail(failure.code());
    }
    if (fs::is_regular_file(status)) temporary_->set_permissions(status.permissions());
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size()) fail(from_errno());
}

void OutputFile::close() {
    if (!file_) return;
    if (std::fflush(stream()) != 0 || (temporary_ && !os::sync_to_disk(stream())))
        fail(from_errno());
    if (std::fclose(file_.release()) != 0) fail(from_errno());
}

void OutputFile::commit() {
    close();
    try {
        if (temporary_) temporary_->rename_to(target_);
        temporary_.reset();
    } catch (const std::system_error& failure) {
        fail(failure.code());
    }
}

void OutputFile::fail(std::error_code error) const {
    if (std::error_code ignored; error == std::errc::no_such_file_or_directory &&
                                 path_.has_parent_path() &&
                                 !fs::exists(path_.parent_path(), ignored))
        throw RunError(fmt::format("{}: cannot write it: there is no folder {}", path_.string(),
                                   path_.parent_path().string()));
    throw RunError(fmt::format("{}: cannot write it: {}", path_.string(), error.message()));
}

void make_folder_for(const fs::path& file) {
    std::error_code error;
    if (file.has_parent_path()) create_directories(file.parent_path(), error);
    if (error)
        throw RunError(fmt::format("{}: cannot make the folder: {}", file.parent_path().string(),
                                   error.message()));
}

void check_writable(const fs::path& file) {
    std::error_code ignored;
    // Opening and closing a named pipe would give its reader an end of file.
    if (!is_fifo(file, ignored)) const OutputFile trial(file);
}

} // namespace whorl::io
