// The tables in the docs are made from the program's own. WHORL_WRITE_DOCS=1 rewrites them.
#include "core/parameter_tables.h"
#include "ui/actions.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <iterator>

namespace whorl::test {
namespace {

void expect_table(const std::string& page, const std::string& name, const std::string& table) {
    const std::string path = WHORL_SOURCE_DIR "/docs/" + page;
    std::ifstream file(path);
    std::string text(std::istreambuf_iterator<char>(file), {});
    const std::string mark = "<!-- generated: " + name + " -->\n";
    ASSERT_NE(text.find(mark), std::string::npos) << path << " lacks " << mark;
    const std::size_t begin = text.find(mark) + mark.size();
    const std::size_t length = text.find("<!-- end -->", begin) - begin;
    if (std::getenv("WHORL_WRITE_DOCS")) std::ofstream(path) << text.replace(begin, length, table);
    EXPECT_EQ(text.substr(begin, text.find("<!-- end -->", begin) - begin), table);
}

template <class Owner>
std::string table_of() {
    std::string table = "| key | default | values | unit | meaning |\n|---|---|---|---|---|\n";
    Owner defaults;
    for (const auto& parameter : parameters<Owner>()) {
        const auto value = parameter.get(defaults);
        table += fmt::format("| `{}` | {} | {} | {} | {} |\n", parameter.key,
                             value ? "`" + to_text(*value) + "`" : std::string(parameter.unset),
                             describe_slot(parameter.slot(defaults), parameter), parameter.unit,
                             parameter.help);
    }
    return table;
}

TEST(Docs, ListEveryKeyOfAScene) {
    expect_table("scenes.md", "scene", table_of<Scene>());
    expect_table("scenes.md", "emitter", table_of<Emitter>());
    expect_table("scenes.md", "stroke", table_of<Stroke>());
    expect_table("scenes.md", "obstacle", table_of<Obstacle>());
    expect_table("scenes.md", "start", table_of<Start>());
    expect_table("scenes.md", "probe", table_of<Probe>());
}

TEST(Docs, ListEveryKeyOfTheWindow) {
    std::string table = "| key | does |\n|---|---|\n";
    for (const ui::Action& action : ui::actions())
        table += fmt::format("| `{}` | {} |\n", action.key_name, action.help);
    expect_table("controls.md", "keys", table);
}

} // namespace
} // namespace whorl::test
