#include "io/png.h"

#include "io/output_file.h"
#include "whorl/error.h"

#include <stb_image_write.h>

#include <string>

namespace whorl::io {

void write_png(const std::filesystem::path& path, const Picture& picture) {
    std::string bytes;
    const auto collect = [](void* into, void* data, int size) {
        static_cast<std::string*>(into)->append(static_cast<const char*>(data),
                                                static_cast<std::size_t>(size));
    };
    if (stbi_write_png_to_func(collect, &bytes, picture.width, picture.height, 3,
                               picture.rgb.data(), 0) == 0)
        throw RunError(path.string() + ": there is not enough memory to encode it");
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

} // namespace whorl::io
