#include "io/input_file.h"

#include "base/spelling.h"
#include "whorl/error.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <utility>

namespace whorl::io {
namespace {

thread_local InputList* input_list = nullptr;

} // namespace

InputList::InputList() : outer_(std::exchange(input_list, this)) {}

InputList::~InputList() {
    input_list = outer_;
}

InputFile::InputFile(std::filesystem::path path)
    : path_(std::move(path)), file_(std::fopen(path_.c_str(), "rb")) {
    if (!file_) refuse(fmt::format("cannot open it: {}", std::strerror(errno)));
    if (input_list) input_list->paths.push_back(path_);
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

std::filesystem::path find_in_any_case(const std::filesystem::path& path) {
    std::error_code error;
    if (std::filesystem::exists(path, error)) return path;
    const std::string name = lower_case(path.filename().string());
    const std::filesystem::path folder = path.has_parent_path() ? path.parent_path() : ".";
    for (const auto& entry : std::filesystem::directory_iterator(folder, error))
        if (lower_case(entry.path().filename().string()) == name)
            return path.parent_path() / entry.path().filename();
    return {};
}

} // namespace whorl::io
