// Any input is either refused, or is a scene that is unchanged by being written and read again.
#include "input.h"
#include "io/lettering.h"
#include "io/scene_reader.h"
#include "io/scene_writer.h"
#include "io/text_encoding.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace whorl;
    // Pictures come from memory, so that the input cannot name a file.
    io::Album images;
    static const auto image = io::letter("o");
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
