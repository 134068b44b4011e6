#include "io/images/image_cache.h"

#include "base/strings.h"
#include "io/images/picture_reader.h"
#include "io/images/text_image.h"
#include "whorl/error.h"

#include <algorithm>

namespace whorl::io {
namespace {

/// Returns the path of a picture that a scene names. A scene from Windows may use backslashes.
std::filesystem::path picture_path(const std::filesystem::path& folder, std::string name) {
    if (name.find('\0') != std::string::npos)
        throw InputError(in_quotes(name) + " cannot be the name of a file");
    if (std::error_code ignored; !exists(folder / name, ignored))
        std::ranges::replace(name, '\\', '/');
    return folder / name;
}

} // namespace

void ImageCache::fill(std::string_view key, Artwork& artwork) {
    if (artwork.name.empty()) return;
    std::shared_ptr<const Image>& image = images_[{key == "text", artwork.name}];
    if (!image && !folder_)
        throw InputError("the picture of " + in_quotes(artwork.name) + " is missing");
    if (!image)
        image = key == "text" ? render_text(artwork.name)
                              : read_picture(picture_path(*folder_, artwork.name));
    artwork.image = image;
}

} // namespace whorl::io
