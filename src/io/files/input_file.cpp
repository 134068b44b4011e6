#include "io/files/input_file.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

namespace whorl::io {
namespace {

thread_local InputList* input_list = nullptr;

} // namespace

InputList::InputList() : enclosing_(std::exchange(input_list, this)) {}

InputList::~InputList() {
    input_list = enclosing_;
}

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(os::open_to_read(path_)) {
    if (!file_) refuse(fmt::format("cannot open it: {}", std::strerror(errno)));
    if (input_list) input_list->paths.push_back(path_);
}

std::string InputFile::read(std::size_t count) {
    std::string bytes(count, '\0');
    bytes.resize(std::fread(bytes.data(), 1, count, file_.get()));
    if (std::ferror(file_.get()) != 0)
        refuse(fmt::format("cannot read it: {}", std::strerror(errno)));
    return bytes;
}

void InputFile::refuse(std::string_view why) const {
    throw InputError(fmt::format("{}: {}", path_.string(), why));
}

std::string peek_file(const std::filesystem::path& path, std::size_t count) {
    if (std::error_code ignored; !is_regular_file(path, ignored)) return {};
    std::string bytes(count, '\0');
    const os::File file = os::open_to_read(path);
    bytes.resize(file ? std::fread(bytes.data(), 1, count, file.get()) : 0);
    return bytes;
}

} // namespace whorl::io
