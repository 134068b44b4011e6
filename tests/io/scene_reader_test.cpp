#include "base/color.h"
#include "io/scenes/scene_reader.h"
#include "scene/keys/parameter_tables.h"
#include "support/faults.h"
#include "support/flows.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace whorl::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

Scene read(const std::string& text, const std::vector<std::string>& settings = {}) {
    return io::read_scene({"a.toml", text}, settings).scene;
}

std::string refusal(const std::string& text, const std::vector<std::string>& settings = {}) {
    return message_of([&] { read(text, settings); });
}

/// Lists the values that differ from their defaults.
template <class Owner>
std::string listing(const Owner& owner) {
    std::string text;
    for (const auto& parameter : parameters<Owner>())
        if (const auto value = parameter.get(owner); value && value != parameter.get({}))
            text += to_text(*value) + ' ';
    return text;
}

TEST(SceneReader, ReadsTheBasicKeysOfFormatOne) {
    const Scene scene = scene_of(WHORL_SOURCE_DIR "/tests/fixtures/format-1.toml");
    EXPECT_EQ(listing(scene),
              R"("Format 1" "Every key, none at its default." "classic" [2, 1.5] 24 0.01 )"
              "0.001 3 0.1 false 2 0.2 0.0001 33 9 ");
    EXPECT_EQ(listing(scene.emitters.list.at(0)),
              R"([0.35, 0.1] 0.05 [0, 1.5] 30 "#ff6a00" 4 0.5 2.5 )");
    EXPECT_EQ(listing(scene.strokes.at(0)),
              R"([[0, 0.2, 0.5], [0.5, 0.8, 0.5]] 0.06 "#00a0ff" 0.5 2 )");
}

TEST(SceneReader, WarnsOfAKeyThatHasNoEffectOnItsObject) {
    using testing::ElementsAre;
    const auto unread = [](const std::string& text, const Settings& settings = {}) {
        return io::unused_key_warnings(io::read_scene({"a.toml", text}, settings));
    };
    EXPECT_THAT(unread("format = 2\npreset = 'vivid'\nliquid.enabled = true"),
                ElementsAre(R"(a.toml:2: "preset" has no effect in a "liquid")"));
    const std::string circle = "[[obstacle]]\nradius = 0.3\nsize = [0.1, 0.3]";
    EXPECT_THAT(unread(circle),
                ElementsAre(R"(a.toml:3: "obstacle.0.size" has no effect on the shape "circle")"));
    EXPECT_THAT(unread(circle, {"obstacle.0.shape=box", "obstacle.0.chord=1"}),
                ElementsAre(StartsWith(R"(a.toml:2: "obstacle.0.radius")"),
                            StartsWith(R"(--set: "obstacle.0.chord")")));
    EXPECT_THAT(unread(circle, {"obstacle=[{}]"}), ElementsAre());
    EXPECT_THAT(unread("emitter = [{drive = 5}]\nstart = [{radius = 1, ink = 2}]\n"
                       "probe = [{samples = 9}]"),
                ElementsAre(HasSubstr("drive"), HasSubstr("radius"), HasSubstr("ink"),
                            HasSubstr("samples")));
    for (const std::string& name : io::builtin_scene_names())
        EXPECT_THAT(unread(io::fetch_scene(name).text), ElementsAre()) << name;
}

TEST(SceneReader, NoKeysMakeTheDefaultStillBox) {
    std::string values;
    for (const auto& parameter : parameters<Scene>())
        values += to_text(parameter.get(read("")).value_or("-")) + ' ';
    EXPECT_EQ(values,
              R"(2 "" "" "ink" "" "" false "auto" "cpu" "auto" "float32" )"
              R"([1, 1] 128 "collocated" 0.01666666667 )"
              R"(0 0 0 true 1 0 0 "gauss-seidel" 20 0.001 1000 false false "semi-lagrangian" )"
              R"("semi-lagrangian" "implicit" "-" "slip" 0 "uniform" "-" "slip" 0 "uniform" "-" )"
              R"("slip" 0 "uniform" "-" "slip" 0 "uniform" "-" "slip" 0 "uniform" "-" )"
              R"("slip" 0 "uniform" "-" [0, 0] 0 0 0 0 0.25 4 1 0.3 0 false 0 [0, 0] [0, 0] 1 0 )"
              R"(0.25 1 )"
              R"("-" "-" "-" false 0 false false "" "glow" )");
}

TEST(SceneReader, ReadsTheMethodKeysOfFormatOne) {
    EXPECT_EQ(
        listing(scene_of(WHORL_SOURCE_DIR "/tests/fixtures/format-1-methods.toml")),
        R"("vorticity" "Turn it up." "fluid.viscosity" 0.01 "staggered" "cg" 1e-05 50 true )"
        R"("forward" "conservative" "explicit" 20 "periodic" "periodic" "periodic" "periodic" )");
}

TEST(SceneReader, ReadsTheWorldKeysOfFormatOne) {
    const Scene scene = scene_of(WHORL_SOURCE_DIR "/tests/fixtures/format-1-world.toml");
    EXPECT_EQ(
        listing(scene),
        R"("temperature" "accurate" "staggered" "multigrid" true "flux" "conservative" )"
        R"("runge-kutta" 20 "inflow" 1.5 "parabolic" 0.25 "outflow" "no-slip" -0.5 0.001 2 0.1 0.3 [0, -9.8] [1, 0] 4 0.6 0.1 7 1.25 500 true )");
    EXPECT_EQ(listing(scene.emitters.list.at(0)), "3 -4 ");
    EXPECT_EQ(listing(scene.strokes.at(0)), "-1 5 2 ");
    EXPECT_EQ(
        listing(scene.obstacles.at(0)),
        R"("airfoil" [0.3, 0.4] 0.05 [0.1, 0.3] 0.01 0.4 "2412" 8 [0.1, 0] 90 [[0, 0, 0.1, 0, 0.02]] )");
    EXPECT_EQ(listing(scene.obstacles.at(1)), R"("wall" [[0.7, 0.1], [0.8, 0.3]] )");
    EXPECT_EQ(listing(scene.starts.at(0)),
              R"("vortex" [0.2, 0.7] 0.2 [0.5, 0.1] 0.01 "#00a0ff" 2 0.5 [0, 1] -3 )");
    EXPECT_EQ(listing(scene.probes.at(0)), "[0.1, 0.2] [0.9, 0.2] 9 ");
}

TEST(SceneReader, ASettingReachesOneObjectByItsIndex) {
    const std::string file = "[[obstacle]]\n[[obstacle]]\nshape = 'airfoil'";
    EXPECT_EQ(listing(read(file, {"Obstacle.1.Angle=12", "obstacle.1.naca=0009"}).obstacles.at(1)),
              R"("airfoil" "0009" 12 )");
    EXPECT_THAT(refusal(file, {"obstacle.2.angle=1"}),
                StartsWith("--set: there is no obstacle.2: the scene has 2"));
    EXPECT_THAT(refusal(file, {"obstacle.0.radius=-1"}),
                StartsWith(R"(--set: obstacle.0: "radius" must be)"));
}

TEST(SceneReader, ReadsFormatTwo) {
    EXPECT_EQ(listing(scene_as_given(WHORL_SOURCE_DIR "/tests/fixtures/format-2.toml")),
              R"(12 "staggered" 0.02 "multigrid" true "upwind5" "runge-kutta" "inflow" 1 )"
              R"("outflow" 0.5 true )");
}

TEST(SceneReader, APresetOnlyChangesDefaults) {
    const std::string mixed = R"("staggered" "jacobi" "maccormack" "conservative" )";
    EXPECT_EQ(listing(read("preset = 'Vivid'\npressure.solver = 'jacobi'")), mixed);
    EXPECT_EQ(listing(read("pressure.solver = 'jacobi'", {"preset=vivid"})), mixed);
    EXPECT_EQ(listing(read("", {"pressure.solver=jacobi", "preset=vivid"})), mixed);
    EXPECT_EQ(listing(read("preset = 'vivid'", {"preset=classic"})), R"("classic" )");
    EXPECT_EQ(read("preset = 'vivid'\ngrid.layout = 'collocated'").grid.layout,
              GridLayout::collocated);
}

TEST(SceneReader, SettingsWinOverTheFileAndTheLastOneWins) {
    const Scene scene = read("ink.scale = 8\ngrid.resolution = 4096",
                             {"grid.resolution=32", " grid.resolution = 64.0 ", "ink.fade=.5",
                              "title=two words", "about=2026", "Emitters.Enabled=FALSE"});
    EXPECT_EQ(scene.grid.resolution, 64);
    EXPECT_EQ(scene.ink.fade, 0.5);
    EXPECT_EQ(scene.title, "two words");
    EXPECT_EQ(scene.about, "2026");
    EXPECT_FALSE(scene.emitters.enabled);
}

TEST(SceneReader, ReadsFilesAsEditorsSaveThem) {
    const ScratchFolder folder;
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char16_t unit : std::u16string(u"title = \"é€🌀\"\r\n[INK]\r\nScale = 3\r\n")) {
        little += {static_cast<char>(unit & 0xff), static_cast<char>(unit >> 8)};
        big += {static_cast<char>(unit >> 8), static_cast<char>(unit & 0xff)};
    }
    for (const std::string& bytes :
         {std::string("\xef\xbb\xbftitle = \"é€🌀\"\r\n[ink]\r\nscale = 3"), little, big}) {
        folder.write("My Scène.TOML", bytes);
        const Scene scene = scene_of((folder.path / "My Scène.TOML").string());
        EXPECT_EQ(scene.title, "é€🌀");
        EXPECT_EQ(scene.ink.scale, 3);
    }
    folder.write("lone surrogate.toml", "\xff\xfe\x3c\xd8");
    EXPECT_THAT(message_of([&] { scene_of((folder.path / "lone surrogate.toml").string()); }),
                HasSubstr("surrogate.toml: it is not valid UTF-16"));
}

TEST(SceneReader, ColoursAreSrgbInAnySpelling) {
    EXPECT_EQ(hex_code(parse_color("F60").value()), "#ff6600");
    EXPECT_NEAR(linear_rgb(parse_color("#BC0000").value())[0], 0.5029, 1e-4);
    for (const char* bad : {"", "#", "#12", "#12345g", "#-12", "red", "#ff6a0080"})
        EXPECT_FALSE(parse_color(bad)) << bad;
}

TEST(SceneReader, AnErrorNamesTheFileTheLineAndTheKey) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"[fluid]\nviscocity = 1",
         R"(a.toml:2: unknown key "fluid.viscocity"; did you mean "fluid.viscosity"?)"},
        {"[fliud]\nfade = 1", R"(a.toml:2: unknown key "fliud.fade"; did you mean "fluid.fade"?)"},
        {"viscosity = 1", R"(a.toml:1: unknown key "viscosity"; did you mean "fluid.viscosity"?)"},
        {"[[emiter]]", R"(a.toml:1: unknown key "emiter"; did you mean "emitter"?)"},
        {"[[emitters]]", R"(a.toml:1: unknown key "emitters"; did you mean "emitter"?)"},
        {"emitter.rate = 1", R"(a.toml:1: "emitter" must be a list of tables)"},
        {"banana = 1", R"(a.toml:1: unknown key "banana"; `whorl params`)"},
        {"edges.top.kind = 'inflow'",
         R"(a.toml:1: "edges.top.kind" is "inflow", but the fluid has no way out)"},
        {"edges.top.temperature = 'hot'",
         R"(a.toml:1: "edges.top.temperature" must be a number from -1e+06 to 1e+06, or "insulated")"},
        {"advection.ink = 'flux'", R"(a.toml:1: "advection.ink" must be )"},
        {"[[obstacle]]\nshape = 'polygon'\npoints = [[0,0],[1,1]]",
         R"(a.toml:3: obstacle 1: a polygon needs at least 3 "points", not 2)"},
        {"[[obstacle]]\nshape = 'wall'",
         R"(a.toml:1: obstacle 1: a wall needs at least 2 "points", not 0)"},
        {"[[obstacle]]\npoints = [[0,0],[1,1]]",
         R"(a.toml:2: obstacle 1: "points" are for a "wall")"},
        {"[[obstacle]]\n[[obstacle]]\nradius = -0.1",
         R"(a.toml:3: obstacle 2: "radius" must be a number from 1e-06)"},
        {"[[obstacle]]\nnaca = '241'", R"(a.toml:2: obstacle 1: "naca" must be four digits)"},
        {"[[obstacle]]\ncuts = [[0,0,0,0,0]]", R"(a.toml:2: obstacle 1: cut 1 of "cuts")"},
        {"[[start]]\nswirl = 1", R"(a.toml:2: start 1: "swirl" needs)"},
        {"[[probe]]\nsamples = 1", R"(a.toml:2: probe 1: "samples" must be a whole number)"},
        {"grid.layout = 1",
         R"(a.toml:1: "grid.layout" must be "collocated" or "staggered", not 1)"},
        {"advection.velocity = 'conservative'", R"(a.toml:1: "advection.velocity" must be )"},
        {"preset = 'vived'",
         R"(a.toml:1: "preset" must be "classic", "vivid", "accurate" or "auto", not "vived")"},
        {"\n[edges.top]\nkind = 'periodic'",
         R"(a.toml:3: "edges.top.kind" is "periodic", so "edges.bottom.kind" must be too)"},
        {"lesson.key = 'ink.fade'\nlesson.value = -1",
         R"(a.toml:2: in "lesson.key" and "lesson.value": "ink.fade" must be a number)"},
        {"[zzz]", R"(a.toml:1: unknown key "zzz"; `whorl params` lists the keys)"},
        {"[[emitter]]\n[[emitter]]\ncolour = 1",
         R"(a.toml:3: emitter 2: unknown key "colour"; did you mean "color"?)"},
        {"\nink.scale = 9", R"(a.toml:2: "ink.scale" must be a whole number from 1 to 8, not 9)"},
        {"ink.scale = 2.5", R"(a.toml:1: "ink.scale" must be a whole number)"},
        {"ink.scale = true", R"(a.toml:1: "ink.scale" must be a whole number)"},
        {"ink.fade = nan",
         R"(a.toml:1: "ink.fade" must be a number from 0 to 1e+06, or a formula in t, not nan)"},
        {"ink.fade = inf", R"(a.toml:1: "ink.fade" must be a number)"},
        {"ink.fade = 'a'", R"(a.toml:1: "ink.fade" must be a number)"},
        {"ink.fade = 2026-01-01", R"(a.toml:1: "ink.fade" must be a number)"},
        {"ink.fade.x = 1", R"(a.toml:1: "ink.fade" must be a number)"},
        {"emitters.enabled = 1", R"(a.toml:1: "emitters.enabled" must be true or false)"},
        {"domain.size = [1]", R"(a.toml:1: "domain.size" must be two numbers)"},
        {"domain.size = [0.001, 1]", R"(a.toml:1: "domain.size" is narrower than one cell)"},
        {"\ndomain.size = [1e6, 1e-4]", R"(a.toml:2: "domain.size" and "grid.resolution" make)"},
        {"Ink.fade = 1\nink.fade = 2", R"(a.toml:2: "ink.fade" is given twice)"},
        {"[emitter]", R"(a.toml:1: "emitter" must be a list of tables)"},
        {"[[emitter]]\nradius = -1", R"(a.toml:2: emitter 1: "radius" must be a number)"},
        {"[[emitter]]\nstart = 2\nstop = 1", R"(a.toml:3: emitter 1: "stop" (1) is before)"},
        {"[[stroke]]\npoints = [[0,0,0],[1,2]]", R"(a.toml:2: stroke 1: point 2 of "points")"},
        {"[[stroke]]\npoints = [[1,0,0],[0,1,1]]", R"(a.toml:2: stroke 1: point 2 of "points")"},
        {"a = 1\nformat = 3", R"(a.toml:2: "format" is 3)"},
        {"\n\nink.fade = = 1", R"(a.toml:3: broken TOML in "ink.fade = = 1")"},
        {R"("{}%s\n" = 1)", R"(a.toml:1: unknown key "{}%s\x0a")"}};
    for (const auto& [text, expected] : cases) EXPECT_THAT(refusal(text), StartsWith(expected));
}

TEST(SceneReader, AnErrorInASettingNamesTheSetOption) {
    EXPECT_THAT(refusal("", {"ink.scale"}), StartsWith(R"(--set: "ink.scale" must be KEY=VALUE)"));
    EXPECT_THAT(refusal("", {"ink.scale="}), StartsWith(R"(--set: "ink.scale" must be a whole)"));
    EXPECT_THAT(refusal("", {"emitter.rate=1"}), HasSubstr("--set 'emitter=[{KEY=VALUE}]'"));
    EXPECT_THAT(refusal("", {"emitter=[{color=#f00}]"}), HasSubstr("colours in quotes"));
    EXPECT_THAT(refusal("ink.scale = 4", {"grid.resolution=4096"}), StartsWith("--set: "));
}

TEST(SceneReader, RefusesInputPastItsLimits) {
    EXPECT_EQ(read("ink.scale = 2\ngrid.resolution = 4096").ink.scale, 2);
    EXPECT_THAT(refusal("ink.scale = 3\ngrid.resolution = 4096"), HasSubstr("limit of 2^26"));
    std::string deep = "\n";
    for (int i = 0; i < 500'000; ++i) deep += "a.";
    EXPECT_THAT(refusal(deep + "b = 1"), StartsWith("a.toml:2: a key has more than"));
    std::string many;
    for (int i = 0; i < 10'000; ++i) many += "[[emitter]]\n";
    EXPECT_EQ(read(many).emitters.list.size(), 10'000);
    EXPECT_THAT(refusal(many + "[[stroke]]"), HasSubstr("limit of 10000"));
    const ScratchFolder folder;
    folder.write("big.toml", std::string(io::max_scene_bytes + 1, '\n'));
    EXPECT_THAT(message_of([&] { scene_of((folder.path / "big.toml").string()); }),
                HasSubstr("limit of 8 MB"));
}

TEST(SceneReader, AnUnknownSourceSaysWhatIsWrong) {
    EXPECT_EQ(scene_of("JETS").emitters.list.size(), 2);
    EXPECT_THAT(message_of([] { scene_of("jest"); }), HasSubstr(R"(did you mean "jets"?)"));
    EXPECT_THAT(message_of([] { scene_of("fire"); }), HasSubstr(R"(did you mean "fireball"?)"));
    EXPECT_THAT(message_of([] { scene_of("no such.toml"); }),
                StartsWith("no such.toml: cannot open"));
    EXPECT_THAT(message_of([] { scene_of("."); }), HasSubstr("Is a directory"));
}

RC_GTEST_PROP(SceneReader, ADamagedSceneIsReadOrRefusedByName, ()) {
    const std::string fixture =
        *rc::gen::element<std::string>("format-1.toml", "format-1-world.toml");
    std::string text = io::fetch_scene(WHORL_SOURCE_DIR "/tests/fixtures/" + fixture).text;
    for (int i = 0; i < 3; ++i)
        text[*rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, text.size()))] =
            *rc::gen::elementOf(std::string("[]{}=.,-\"\n 019ex#"));
    const std::string message = refusal(text);
    RC_ASSERT(message.starts_with("a.toml:") || message == "(nothing was thrown)");
}

} // namespace
} // namespace whorl::test
