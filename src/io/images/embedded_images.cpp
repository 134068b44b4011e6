#include "io/images/embedded_images.h"

#include <fmt/format.h>
#include <utf8.h>

#include <filesystem>

namespace whorl::io {

std::string EmbeddedImages::name_of(std::string_view key, const Artwork& artwork) {
    const bool is_text = key == "text";
    const std::filesystem::path file =
        std::filesystem::path(utf8::replace_invalid(artwork.name)).filename();
    std::string name = is_text ? utf8::replace_invalid(artwork.name) : file.string();
    for (int number = 2;; ++number) {
        const Image* const image =
            images_.try_emplace({is_text, name}, artwork.image).first->second.get();
        if (is_text || image == artwork.image.get() || image->file == artwork.image->file)
            return name;
        name = fmt::format("{}-{}{}", file.stem().string(), number, file.extension().string());
    }
}

} // namespace whorl::io
