#include "io/output_file.h"

#include "os/system.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <random>
#include <utility>

namespace whorl::io {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path)
    : path_(std::move(path)), file_(os::reopen_standard_stream(path_)) {
    if (file_) return;
    std::error_code error;
    const fs::file_status status = fs::status(path_, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {
        file_ = std::fopen(path_.c_str(), "wb");
    } else {
        target_ = fs::weakly_canonical(path_, error);
        if (error) fail(error.value());
        draft_ = target_.parent_path() / fmt::format(".whorl-{:08x}.part", std::random_device{}());
        file_ = std::fopen(draft_.c_str(), "wbx");
    }
    if (!file_) fail(errno);
    if (fs::is_regular_file(status)) fs::permissions(draft_, status.permissions(), error);
}

OutputFile::~OutputFile() {
    if (file_) std::fclose(file_);
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail(errno);
}

void OutputFile::close() {
    if (!file_) return;
    if (std::fflush(file_) != 0 || (!draft_.empty() && !os::sync_to_disk(file_))) fail(errno);
    if (std::fclose(std::exchange(file_, nullptr)) != 0) fail(errno);
}

void OutputFile::commit() {
    close();
    if (draft_.empty()) return;
    std::error_code error;
    fs::rename(draft_, target_, error);
    if (error) fail(error.value());
    draft_.clear();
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
    if (!is_fifo(file, ignored)) const OutputFile trial(file); // A pipe's reader would give up.
}

} // namespace whorl::io
