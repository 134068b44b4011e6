// Any bytes are refused, or are a scene that survives being written and read again.
#include "input.h"
#include "io/lettering.h"
#include "io/scene_reader.h"
#include "io/scene_writer.h"
#include "io/text_encoding.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace whorl;
    // Pictures come from memory, so that no name leads to a file.
    io::Album album;
    static const auto image = io::letter("o");
    for (const char* key : {"picture", "text"}) album.add(key, {"a", image});
    std::string written;
    try {
        written = io::to_toml(
            io::read_scene_with({"a.toml", io::to_utf8(test::bytes_of(data, size))}, album).scene);
    } catch (const InputError&) {
        return 0;
    }
    if (io::to_toml(io::read_scene_with({"b.toml", written}, album).scene) != written) std::abort();
    return 0;
}
