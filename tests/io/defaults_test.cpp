// Stored scenes and documents leave out the keys that have their defaults, so those must not
// change.
#include "io/scenes/scene_reader.h"
#include "io/scenes/toml_format.h"
#include "scene/keys/options.h"

#include <gmock/gmock.h>

#include <fstream>

namespace whorl::test {
namespace {

template <class Owner>
void list_values(std::vector<std::string>& lines, const std::string& heading, const Owner& owner) {
    for (const Parameter<Owner>& parameter : parameters<Owner>())
        lines.push_back(heading + ' ' + std::string(parameter.key) + " = " +
                        io::format_toml(parameter.get(owner).value_or(std::string("none"))));
}

/// Checks the values that a file of `format` gets when it gives no key, or only a preset.
void expect_defaults_of_format(int format) {
    const std::string number = std::to_string(format);
    std::vector<std::string> lines;
    const auto list_scene = [&](const std::string& heading, const std::string& keys) {
        list_values(lines, heading, io::read_scene({"a.toml", "format = " + number + keys}).scene);
    };
    list_scene("unnamed", "");
    for (const Option& preset : presets)
        list_scene(std::string(preset.word), "\npreset = '" + std::string(preset.word) + "'");
    list_values(lines, "emitter", Emitter{}), list_values(lines, "stroke", Stroke{});
    list_values(lines, "obstacle", Obstacle{}), list_values(lines, "start", Start{});
    list_values(lines, "probe", Probe{});

    std::ifstream file(WHORL_SOURCE_DIR "/tests/fixtures/format-" + number + "-defaults.txt");
    ASSERT_TRUE(file);
    for (std::string line; std::getline(file, line);) {
        if (line.find(" format = ") != std::string::npos) continue; // Reading upgrades it.
        EXPECT_THAT(lines, testing::Contains(line));
    }
}

TEST(Defaults, EachFormatKeepsItsStoredDefaults) {
    for (int format = 1; format <= scene_format; ++format) expect_defaults_of_format(format);
}

} // namespace
} // namespace whorl::test
