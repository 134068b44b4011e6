#pragma once

#include "geometry/image.h"

#include <filesystem>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace whorl::io {

/// Supplies the images that a scene's keys name: pictures, texts and shapes' files. Each is loaded
/// once, however often it is named.
class ImageCache {
public:
    /// A cache that holds only the images that are added to it, as for a document.
    ImageCache() = default;
    /// A cache that also renders text, and reads pictures by paths relative to `folder`.
    explicit ImageCache(std::filesystem::path folder)
        : folder_(std::move(folder)), texts_left_(std::numeric_limits<std::size_t>::max()) {}
    /// A cache that reads no file, but renders up to `count` texts, as for a link.
    [[nodiscard]] static ImageCache with_text(std::size_t count) {
        ImageCache cache;
        cache.texts_left_ = count;
        return cache;
    }

    /// `key` is the scene key that holds the artwork. Any key other than "text" means a file.
    void add(std::string_view key, const Artwork& artwork) {
        images_[{key == "text", artwork.name}] = artwork.image;
    }
    /// Sets `artwork.image` from `artwork.name`. Throws `InputError` if the image cannot be loaded.
    void fill(std::string_view key, Artwork& artwork);

private:
    std::optional<std::filesystem::path> folder_;
    std::optional<std::size_t> texts_left_; ///< How many more it may render.
    /// The images, by whether each is a text and by its name.
    std::map<std::pair<bool, std::string>, std::shared_ptr<const Image>> images_;
};

} // namespace whorl::io
