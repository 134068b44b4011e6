#pragma once

#include "geometry/image.h"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace whorl::io {

/// Where the images of pictures and text come from. Each is made once, however often it is named.
class Album {
public:
    /// It has only those that are added.
    Album() = default;
    /// It reads pictures, named from `folder`, and sets text in type.
    explicit Album(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// `key` is the one that takes the name. All but "text" take a picture's.
    void add(std::string_view key, const Artwork& artwork);
    /// Throws `InputError`.
    void fill(std::string_view key, Artwork& artwork);

private:
    std::optional<std::filesystem::path> folder_;
    std::map<std::pair<bool, std::string>, std::shared_ptr<const Image>> images_;
};

} // namespace whorl::io
