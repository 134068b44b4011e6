#include "io/scenes/scene_source.h"

#include "base/embedded_file.h"
#include "base/strings.h"
#include "io/files/input_file.h"
#include "io/images/picture_reader.h"
#include "whorl/error.h"

#include <utf8.h>

#include <filesystem>

namespace whorl {

std::span<const EmbeddedFile> embedded_scenes();

namespace io {
namespace {

[[noreturn]] void refuse_name(const std::string& source) {
    const auto names = builtin_scene_names();
    const std::vector<std::string_view> known(names.begin(), names.end());
    throw InputError(in_quotes(source) + " is not a built-in scene, a file or a command" +
                     did_you_mean(source, known, "; see `whorl scenes` and `whorl --help`"));
}

} // namespace

std::vector<std::string> builtin_scene_names() {
    std::vector<std::string> names;
    for (const EmbeddedFile& file : embedded_scenes())
        names.push_back(std::filesystem::path(file.name).stem().string());
    return names;
}

std::string to_utf8(std::string_view bytes, const std::string& file) {
    const bool big_endian = bytes.starts_with("\xfe\xff");
    if (!big_endian && !bytes.starts_with("\xff\xfe")) return std::string(bytes);
    std::u16string units;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2) {
        const unsigned char first = bytes[i];
        const unsigned char second = bytes[i + 1];
        units += static_cast<char16_t>(big_endian ? first << 8 | second : second << 8 | first);
    }
    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        throw InputError(file + ": it is not valid UTF-16; save it as UTF-8");
    }
}

SceneText fetch_scene(const std::string& source) {
    for (const EmbeddedFile& file : embedded_scenes())
        if (file.name == lower_case(source) + ".toml")
            return {std::string(file.name), std::string(file.bytes)};
    std::error_code ignored;
    if (source.find_first_of("./") == std::string::npos &&
        !std::filesystem::exists(source, ignored))
        refuse_name(source);

    InputFile file(source);
    const std::string bytes = file.read(max_scene_bytes + 1);
    if (is_png_or_jpeg(bytes))
        file.refuse("it is a picture, not a scene; drop it on the window, or name it in a scene");
    if (bytes.size() > max_scene_bytes) file.refuse("it is past the limit of 8 MB for a scene");
    return {source, to_utf8(bytes, source)};
}

} // namespace io
} // namespace whorl
