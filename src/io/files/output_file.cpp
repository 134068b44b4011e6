#include "io/files/output_file.h"

#include "os/file_identity.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

namespace whorl::io {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path)
    : path_(std::move(path)), file_(os::reopen_standard_stream(path_)) {
    if (file_) return;
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (error && status.type() != fs::file_type::not_found) fail(error.value());
    if (!path_.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
        file_ = os::open_to_write(path_);
        if (!file_) fail(errno);
        return;
    }
    target_ = os::resolved(path_);
    try {
        file_ = temporary_.emplace(target_.parent_path()).open_stream();
    } catch (const std::system_error& failure) {
        fail(failure.code().value());
    }
    if (fs::is_regular_file(status)) temporary_->set_permissions(status.permissions());
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), stream()) != bytes.size()) fail(errno);
}

void OutputFile::close() {
    if (!file_) return;
    if (std::fflush(stream()) != 0 || (temporary_ && !os::sync_to_disk(stream()))) fail(errno);
    if (std::fclose(file_.release()) != 0) fail(errno);
}

void OutputFile::commit() {
    close();
    try {
        if (temporary_) temporary_->rename_to(target_);
        temporary_.reset();
    } catch (const std::system_error& failure) {
        fail(failure.code().value());
    }
}

void OutputFile::fail(int error) const {
    if (std::error_code ignored;
        error == ENOENT && path_.has_parent_path() && !fs::exists(path_.parent_path(), ignored))
        throw RunError(fmt::format("{}: cannot write it: there is no folder {}", path_.string(),
                                   path_.parent_path().string()));
    throw RunError(fmt::format("{}: cannot write it: {}", path_.string(), std::strerror(error)));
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
