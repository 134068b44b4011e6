// Stored scenes and documents leave out the keys that have their defaults, so those must not
// change.
#include "core/options.h"
#include "io/toml_text.h"

#include <gmock/gmock.h>

#include <fstream>

namespace whorl::test {
namespace {

template <class Owner>
void list_values(std::vector<std::string>& lines, const std::string& heading, const Owner& owner) {
    for (const Parameter<Owner>& parameter : parameters<Owner>())
        lines.push_back(heading + ' ' + std::string(parameter.key) + " = " +
                        io::spell_toml(parameter.get(owner).value_or(std::string("none"))));
}

TEST(Defaults, AreStillThoseOfFormatOne) {
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < presets.size(); ++i) {
        Scene scene;
        use_preset(scene, static_cast<Preset>(i));
        list_values(lines, std::string(presets[i].word), scene);
    }
    list_values(lines, "emitter", Emitter{}), list_values(lines, "stroke", Stroke{});
    list_values(lines, "obstacle", Obstacle{}), list_values(lines, "start", Start{});
    list_values(lines, "probe", Probe{});

    std::ifstream file(WHORL_SOURCE_DIR "/tests/fixtures/format-1-defaults.txt");
    ASSERT_TRUE(file);
    for (std::string line; std::getline(file, line);) EXPECT_THAT(lines, testing::Contains(line));
}

} // namespace
} // namespace whorl::test
