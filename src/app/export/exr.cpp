#include "app/export/exr.h"

#include "io/files/output_file.h"
#include "whorl/error.h"

#include <tinyexr.h>

#include <cstdlib>
#include <memory>

namespace whorl::app {

void write_exr(const std::filesystem::path& path, const Picture& picture,
               std::vector<io::PngText> notes) {
    constexpr float max_half = 65504;
    io::OutputFile file(path);
    // The format lists the channels in alphabetical order, which is the reverse of RGBA.
    const int count = picture.pixel.channels();
    std::vector<float> planes(picture.count() * count);
    for (std::size_t i = 0; i < picture.count(); ++i) {
        const glm::vec4 pixel = picture.at(i);
        for (int k = 0; k < count; ++k)
            planes[k * picture.count() + i] = std::min(pixel[count - 1 - k], max_half);
    }
    std::vector<unsigned char*> starts(count);
    std::vector<EXRChannelInfo> channels(count);
    for (int k = 0; k < count; ++k) {
        starts[k] = reinterpret_cast<unsigned char*>(&planes[k * picture.count()]);
        channels[k].name[0] = "RGBA"[count - 1 - k];
    }
    std::vector<EXRAttribute> attributes(notes.size());
    for (std::size_t i = 0; i < notes.size(); ++i) {
        notes[i].keyword.copy(attributes[i].name, sizeof attributes[i].name - 1);
        std::string_view("string").copy(attributes[i].type, sizeof attributes[i].type - 1);
        attributes[i].value = reinterpret_cast<unsigned char*>(notes[i].text.data());
        attributes[i].size = static_cast<int>(notes[i].text.size());
    }
    std::vector<int> given(count, TINYEXR_PIXELTYPE_FLOAT);
    std::vector<int> stored(count, TINYEXR_PIXELTYPE_HALF);

    EXRImage image;
    InitEXRImage(&image);
    image.images = starts.data();
    image.width = picture.width, image.height = picture.height, image.num_channels = count;
    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = count;
    header.channels = channels.data();
    header.pixel_types = given.data();
    header.requested_pixel_types = stored.data();
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
    header.num_custom_attributes = static_cast<int>(attributes.size());
    header.custom_attributes = attributes.data();

    unsigned char* bytes = nullptr;
    const char* error = nullptr;
    const std::size_t size = SaveEXRImageToMemory(&image, &header, &bytes, &error);
    const std::unique_ptr<void, void (*)(void*)> owner(bytes,
                                                       [](void* block) { std::free(block); });
    if (size == 0 || !bytes) {
        const std::string reason = error ? error : "there is no memory";
        FreeEXRErrorMessage(error);
        throw RunError(path.string() + ": cannot encode it: " + reason);
    }
    file.write({reinterpret_cast<const char*>(bytes), size});
    file.commit();
}

} // namespace whorl::app
