#include "render/thumbnails.h"

#include "base/embedded_file.h"

#include <stb_image.h>

#include <memory>
#include <string>

namespace whorl {

std::span<const EmbeddedFile> embedded_thumbnails();

std::optional<Picture> render::thumbnail_of(std::string_view scene) {
    for (const EmbeddedFile& file : embedded_thumbnails()) {
        if (file.name != std::string(scene) + ".jpg") continue;
        Picture picture;
        const std::unique_ptr<stbi_uc, void (*)(void*)> rgb(
            stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.bytes.data()),
                                  static_cast<int>(file.bytes.size()), &picture.width,
                                  &picture.height, nullptr, 3),
            stbi_image_free);
        if (!rgb) break;
        picture.rgb.assign(rgb.get(), rgb.get() + std::size_t{3} * picture.width * picture.height);
        return picture;
    }
    return std::nullopt;
}

} // namespace whorl
