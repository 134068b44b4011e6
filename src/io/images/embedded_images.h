#pragma once

#include "geometry/image.h"

#include <map>
#include <string>
#include <string_view>

namespace whorl::io {

/// Collects the images that a document or a link embeds, and gives each a unique name. A picture
/// keeps the name of its file, without the folder.
class EmbeddedImages {
public:
    /// Adds an image, and returns its name. `key` is as for `ImageCache::add`.
    [[nodiscard]] std::string name_of(std::string_view key, const Artwork& artwork);
    /// Returns the images, by whether each is a text and by its name.
    [[nodiscard]] const auto& all() const { return images_; }

private:
    std::map<std::pair<bool, std::string>, std::shared_ptr<const Image>> images_;
};

} // namespace whorl::io
