#include "io/album.h"

#include "base/spelling.h"
#include "io/input_file.h"
#include "io/lettering.h"
#include "io/picture_reader.h"
#include "whorl/error.h"

#include <algorithm>

namespace whorl::io {
namespace {

/// A name that was typed on Windows may have backslashes, and any letter case.
std::filesystem::path find_picture(const std::filesystem::path& folder, std::string name) {
    if (name.find('\0') != std::string::npos)
        throw InputError(in_quotes(name) + " cannot be the name of a file");
    std::filesystem::path typed = folder / name;
    std::error_code ignored;
    if (std::filesystem::exists(typed, ignored)) return typed;
    std::ranges::replace(name, '\\', '/');
    std::filesystem::path path = folder;
    for (const std::filesystem::path& part : std::filesystem::path(name)) {
        path = find_in_any_case(path / part);
        if (path.empty()) return typed;
    }
    return path;
}

} // namespace

void Album::add(std::string_view key, const Artwork& artwork) {
    images_[{key == "text", artwork.name}] = artwork.image;
}

void Album::fill(std::string_view key, Artwork& artwork) {
    if (artwork.name.empty()) return;
    std::shared_ptr<const Image>& image = images_[{key == "text", artwork.name}];
    if (!image && !folder_)
        throw InputError("the picture of " + in_quotes(artwork.name) + " is missing");
    if (!image)
        image = key == "text" ? letter(artwork.name)
                              : read_picture(find_picture(*folder_, artwork.name));
    artwork.image = image;
}

} // namespace whorl::io
