#pragma once

#include "geometry/image.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace whorl::io {

/// Supplies the images that a scene's picture and text keys name. Each is loaded once, however
/// often it is named.
class ImageCache {
public:
    /// A cache that holds only the images that are added to it, as for a document.
    ImageCache() = default;
    /// A cache that also renders text, and reads pictures by paths relative to `folder`.
    explicit ImageCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// `key` is the scene key that holds the artwork. Any key other than "text" means a picture.
    void add(std::string_view key, const Artwork& artwork) {
        images_[{key == "text", artwork.name}] = artwork.image;
    }
    /// Sets `artwork.image` from `artwork.name`. Throws `InputError` if the image cannot be loaded.
    void fill(std::string_view key, Artwork& artwork);

private:
    std::optional<std::filesystem::path> folder_;
    /// The images, by whether each is a text and by its name.
    std::map<std::pair<bool, std::string>, std::shared_ptr<const Image>> images_;
};

} // namespace whorl::io
