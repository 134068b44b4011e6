#include "io/shapes/shape_file.h"

#include "base/strings.h"
#include "io/files/input_file.h"
#include "io/images/picture_reader.h"
#include "io/scenes/scene_source.h"
#include "io/shapes/airfoil_reader.h"
#include "io/shapes/stl_reader.h"
#include "os/file_identity.h"
#include "whorl/error.h"

#include <fmt/format.h>

namespace whorl::io {

std::shared_ptr<Image> decode_shape(std::string bytes, const std::string& name) {
    if (bytes.empty()) throw InputError(name + ": the file is empty");
    if (is_png_or_jpeg(bytes))
        throw InputError(name +
                         R"(: it is a picture; use shape = "picture" and the key "picture")");
    auto image = std::make_shared<Image>();
    if (is_binary_stl(bytes)) {
        image->mesh = mesh_from(read_binary_stl(bytes, name), name);
    } else if (const std::string text = to_utf8(bytes, name);
               is_text_stl(text) || lower_case(name).ends_with(".stl")) {
        image->mesh = mesh_from(read_text_stl(text, name), name);
    } else {
        image->section = read_airfoil(text, name);
    }
    image->file = std::move(bytes);
    return image;
}

std::shared_ptr<const Image> read_shape(const std::filesystem::path& path) {
    std::error_code error;
    // Opening a named pipe could block for ever.
    if (const auto status = std::filesystem::status(path, error);
        exists(status) && !is_regular_file(status))
        throw InputError(fmt::format("{}: it is {}", path.string(),
                                     is_directory(status) ? "a folder" : "a pipe or a device"));
    InputFile file(path);
    const std::uintmax_t length = std::filesystem::file_size(path, error);
    if (error) file.refuse(fmt::format("cannot read it: {}", error.message()));
    if (length > max_shape_bytes)
        file.refuse(
            fmt::format("it is past the limit of {} MB for a shape", max_shape_bytes >> 20));
    const std::shared_ptr<Image> image =
        decode_shape(file.read(static_cast<std::size_t>(length)), path.string());
    image->origin = os::absolute_path(path).string();
    return image;
}

std::shared_ptr<Image> decode_embedded(std::string bytes, const std::string& name, int max_side) {
    if (is_png_or_jpeg(bytes) || has_picture_ending(name))
        return decode_picture(std::move(bytes), in_quotes(name), max_side);
    try {
        return decode_shape(std::move(bytes), in_quotes(name));
    } catch (const InputError& error) {
        if (is_shape_file(name)) throw;
        throw InputError(fmt::format("{}; it is not a PNG or JPEG picture either", error.what()));
    }
}

bool is_shape_file(const std::filesystem::path& path) {
    const std::string ending = lower_case(path.extension().string());
    return ending == ".dat" || ending == ".stl";
}

} // namespace whorl::io
