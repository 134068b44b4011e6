// Any input is either refused, or is a scene that is unchanged by being written and read again.
#include "input.h"
#include "io/images/text_image.h"
#include "io/scenes/scene_reader.h"
#include "io/scenes/scene_writer.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace whorl;
    // Pictures come from memory, so that the input cannot name a file.
    io::ImageCache images;
    static const auto image = io::render_text("o");
    for (const char* key : {"picture", "text"}) images.add(key, {"a", image});
    std::string written;
    try {
        const std::string text = io::to_utf8(test::bytes_of(data, size), "a.toml");
        written = io::to_toml(io::read_scene_with({"a.toml", text}, images).scene);
    } catch (const InputError&) {
        return 0;
    }
    if (io::to_toml(io::read_scene_with({"b.toml", written}, images).scene) != written)
        std::abort();
    return 0;
}
