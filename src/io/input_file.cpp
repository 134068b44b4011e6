#include "io/input_file.h"

#include "whorl/error.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

namespace whorl::io {

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rb")) {
    if (!file_) refuse(fmt::format("cannot open it: {}", std::strerror(errno)));
}

std::string InputFile::read(std::size_t most) {
    std::string bytes(most, '\0');
    bytes.resize(std::fread(bytes.data(), 1, most, file_.get()));
    if (std::ferror(file_.get()) != 0)
        refuse(fmt::format("cannot read it: {}", std::strerror(errno)));
    return bytes;
}

void InputFile::refuse(std::string_view why) const {
    throw InputError(fmt::format("{}: {}", path_.string(), why));
}

} // namespace whorl::io
