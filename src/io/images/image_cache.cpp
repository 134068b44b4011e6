#include "io/images/image_cache.h"

#include "base/color.h"
#include "base/strings.h"
#include "io/images/picture_reader.h"
#include "io/images/text_image.h"
#include "io/shapes/shape_file.h"
#include "os/browser.h"
#include "os/file_identity.h"
#include "whorl/error.h"

#include <algorithm>

namespace whorl::io {
namespace {

/// Returns the path of a picture that a scene names. A scene from Windows may use backslashes.
std::filesystem::path picture_path(const std::filesystem::path& folder, std::string name) {
    if (name.find('\0') != std::string::npos)
        throw InputError(in_quotes(name) + " cannot be the name of a file");
    if (std::error_code ignored; !exists(os::path_from(folder, name), ignored))
        std::ranges::replace(name, '\\', '/');
    std::filesystem::path path = os::path_from(folder, name);
    if (std::error_code ignored; !os::in_browser || exists(path, ignored)) return path;
    // A page is handed files without their folders.
    std::filesystem::path file = std::filesystem::path(name).filename();
    if (std::error_code ignored; !exists(file, ignored))
        throw InputError((is_shape_file(file) ? "the file " : "the picture ") +
                         in_quotes(file.string()) +
                         " is missing; open or drop it together with the scene");
    return file;
}

} // namespace

void ImageCache::fill(std::string_view key, Artwork& artwork) {
    if (artwork.name.empty() || (key != "text" && key != "file" && color_named(artwork.name)))
        return;
    std::shared_ptr<const Image>& image = images_[{key == "text", artwork.name}];
    if (!image && (key == "text" ? !texts_left_ : !folder_))
        throw InputError((key == "file" ? "the file " : "the picture of ") +
                         in_quotes(artwork.name) + " is missing");
    if (!image && key == "text" && (*texts_left_)-- == 0)
        throw InputError("there are too many pictures and texts for a link");
    if (!image)
        image = key == "text"   ? render_text(artwork.name)
                : key == "file" ? read_shape(picture_path(*folder_, artwork.name))
                                : read_picture(picture_path(*folder_, artwork.name));
    artwork.image = image;
}

} // namespace whorl::io
