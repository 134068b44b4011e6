// The tables in the docs are made from the program's own. WHORL_WRITE_DOCS=1 rewrites them.
#include "scene/keys/parameter_tables.h"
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
        std::string key(parameter.key);
        // All the edges have the same keys, so one stands for the rest.
        if (constexpr std::string_view left = "edges.left."; key.starts_with(left))
            key.replace(0, left.size(), "edges.SIDE.");
        else if (key.starts_with("edges."))
            continue;
        const auto value = parameter.get(defaults);
        table += fmt::format("| `{}` | {} | {} | {} | {} |\n", key,
                             value ? "`" + to_text(*value) + "`" : std::string(parameter.unset),
                             describe_slot(parameter.slot(defaults), parameter), parameter.unit,
                             parameter.help);
    }
    return table;
}

TEST(Docs, ListEveryKeyOfAScene) {
    expect_table("scene-keys.md", "scene", table_of<Scene>());
    expect_table("scene-keys.md", "emitter", table_of<Emitter>());
    expect_table("scene-keys.md", "stroke", table_of<Stroke>());
    expect_table("scene-keys.md", "obstacle", table_of<Obstacle>());
    expect_table("scene-keys.md", "joint", table_of<Joint>());
    expect_table("scene-keys.md", "start", table_of<Start>());
    expect_table("scene-keys.md", "probe", table_of<Probe>());
}

TEST(Docs, ListEveryKeyOfTheWindow) {
    std::string table;
    for (const ui::ActionGroup& group : ui::action_groups()) {
        table += fmt::format("\n### {}\n\n| key | does |\n|---|---|\n", group.heading);
        for (const ui::Action& action : group.actions)
            table += fmt::format("| `{}` | {} |\n", action.shortcut.name, action.help);
    }
    expect_table("controls.md", "keys", table);
}

} // namespace
} // namespace whorl::test
