// Any input is either refused, or is a scene within a link's limits. Null bytes divide the input
// into the link's name, its scene, its settings, its look, and the file that it calls "a".
#include "input.h"
#include "io/scenes/scene_link.h"
#include "scene/dimensions.h"

#include <algorithm>
#include <sstream>

namespace {

std::string take_part(std::string_view& rest) {
    const std::string_view part = rest.substr(0, rest.find('\0'));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return std::string(part);
}

std::vector<std::string> lines_of(const std::string& text) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace whorl;
    std::string_view rest = test::bytes_of(data, size);
    io::SceneLink link{take_part(rest), take_part(rest), lines_of(take_part(rest)),
                       lines_of(take_part(rest))};
    if (!rest.empty()) link.pictures["a"] = rest;
    try {
        const Scene scene = io::read_link(link).parsed.scene;
        if (static_cast<double>(velocity_grid(scene).cells()) > io::max_link_cells) std::abort();
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
