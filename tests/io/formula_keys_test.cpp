// Formulas as the values of keys.
#include "io/scenes/scene_writer.h"
#include "scene/edit.h"
#include "scene/formulas/formulas.h"
#include "scene/kinematics.h"
#include "support/faults.h"
#include "support/formula_scenes.h"
#include "support/random_edits.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <locale>

namespace whorl::test {
namespace {

Scene scene_in_text(const std::string& text) {
    return io::read_scene({"a.toml", text}).scene;
}

std::string fault_in_text(const std::string& text) {
    return message_of([&] { scene_in_text(text); });
}

TEST(FormulaKeys, OperatorsAndFunctionsHaveTheirUsualMeanings) {
    for (const auto& [text, value] :
         std::vector<std::pair<std::string, double>>{{"pi", pi},
                                                     {"E", std::numbers::e},
                                                     {"-2^2", -4},
                                                     {"2^3^2", 512},
                                                     {"2^-1", 0.5},
                                                     {"1 - -t", 3},
                                                     {".5e1 + 1.", 6},
                                                     {"1/2*t", 1},
                                                     {"t < 2 ? 1 : t == 2 ? 7 : 3", 7},
                                                     {"0.5 && t", 1},
                                                     {"0 || t != 2", 0},
                                                     {"Sin (pi/2)\n+ 1", 2},
                                                     {"log(e^t)", 2},
                                                     {"log10(1000)", 3},
                                                     {"mod(-1, 3)", 2},
                                                     {"floor(-0.5)", -1},
                                                     {"clamp(t, 0, 1)", 1},
                                                     {"smoothstep(1, 5, t)", 5.0 / 32},
                                                     {"max(1, t, -3) + min(t, 5)", 4},
                                                     {"atan2(1, -1)", 0.75 * pi},
                                                     {"sign(-t)", -1},
                                                     {"x + 10*y + 100*z", 543}})
        EXPECT_DOUBLE_EQ(Expression(text)(2, {3, 4, 5}), value) << text;
}

TEST(FormulaKeys, EachFaultIsGivenWithItsPlace) {
    for (
        const auto& [text, fault] : std::vector<std::pair<std::string, std::string>>{
            {"1 + sinn(t)",
             R"(at character 5, "sinn" is no variable, constant or function; did you mean "sin"?)"},
            {"2*(1 + sin(t)", R"(at character 3, "(" is never closed)"},
            {"t)", R"*(at character 2, ")" closes no bracket)*"},
            {"1 + ", "at character 3, it ends too early"},
            {"1 + * t", R"(at character 5, "*" is out of place)"},
            {"1 + 2t", R"(at character 6, an operator such as "*" is missing)"},
            {"t 25", R"(at character 3, an operator such as "*" is missing)"},
            {"1 + 2 pi", R"(at character 7, an operator such as "*" is missing)"},
            {"2 sin(t) + 1", R"(at character 3, an operator such as "*" is missing)"},
            {"2(t) + 1", R"(at character 2, "(" is out of place)"},
            {"(1 + ) * 2", R"*(at character 6, ")" is out of place)*"},
            {"sin(1, 2) + 1", R"(at character 9, "sin" has too many arguments)"},
            {"t ? 1", R"(at character 3, "?" has no ":")"},
            {"t = 1", R"(at character 3, "=" is no operator; a comparison is "==")"},
            {"0,5",
             R"(at character 2, "," is outside a function's brackets; a decimal point is ".")"},
            {"t**2", R"(at character 2, "**" is no operator; a power is "^")"},
            {"2*π", "at character 3, there is a character that formulas do not use"},
            {"1e999", "at character 1, the number is incomplete or out of range"},
            {"rnd()", R"(at character 1, "rnd" is no variable)"},
            {" ", "it is empty"},
            {std::string(1001, '1'), "it has 1001 characters, past the limit of 1000"}})
        EXPECT_THAT(message_of([&text = text] { static_cast<void>(Expression(text)); }),
                    testing::StartsWith(fault))
            << text;
}

RC_GTEST_PROP(FormulaKeys, AnyTextIsParsedOrRefusedWithAPlaceInsideIt, ()) {
    const std::vector<std::string> pieces{"1", "2.5", "t", "x",    "pi",   "+",     "-",
                                          "*", "^",   "<", "&&",   "?",    ":",     ",",
                                          "(", ")",   ")", "sin(", "min(", "clamp("};
    for (int trial = 0; trial < 50; ++trial) {
        std::string text;
        for (int i = pick(1, 10); i > 0; --i) text += *rc::gen::elementOf(pieces);
        try {
            const Expression first(text);
            const Expression second(text);
            static_cast<void>(first(1));
            RC_ASSERT(first(2) == second(2) || std::isnan(second(2)));
        } catch (const InputError& error) {
            const std::size_t place = std::stoul(error.what() + std::size("at character"));
            RC_ASSERT(place >= 1 && place <= text.size());
        }
    }
}

TEST(FormulaKeys, TheLocaleDoesNotMatter) {
    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global({std::locale(), new DecimalComma});
    EXPECT_EQ(Expression("max(0.5,1.25)")(0), 1.25);
    std::locale::global(before);
}

TEST(FormulaKeys, OneWithNoVariableIsANumberForAnyKey) {
    const Scene scene = scene_in_text("time.step = '1/50'\ngrid.resolution = '2^5'\n"
                                      "domain.size = ['2*pi', 1]\nfluid.viscosity = '1/400'");
    EXPECT_EQ(scene.time.step, 0.02);
    EXPECT_EQ(scene.grid.resolution, 32);
    EXPECT_EQ(scene.domain.size, Vec2(2 * pi, 1));
    EXPECT_EQ(scene.fluid.viscosity, 0.0025);
    EXPECT_TRUE(scene.formulas.empty());
}

TEST(FormulaKeys, ARefusalNamesTheLineAndTheKey) {
    using testing::AllOf, testing::HasSubstr, testing::StartsWith;
    for (const auto& [text, fault] : std::vector<std::pair<std::string, std::string>>{
             {"[[obstacle]]\nat = [2, '1 + sin(t']", R"*(not "1 + sin(t": at character 8, "(")*"},
             {"\ntime.step = '0.01*t'",
              "it uses t, and the keys that can vary are fluid.viscosity"},
             {"\nforces.wind = ['x', 0]", "it uses x, which only an edge's speed"},
             {"\nedges.top.speed = '1/t'", "it is infinite at t = 0"},
             {"\nfluid.fade = 't - 1'", "it is -1 at t = 0"},
             {"\nedges.top.speed = 'z'", R"("edges.top.speed" has a formula that uses z)"},
             {"[[start]]\nheat = 'z'", R"("start.0.heat" has a formula that uses z)"},
             {"domain.size = [1, 1, 1]\nforces.wind = ['t', 0]", "has two numbers"},
             {"edges.top.speed = 'x'\nengine = 'gpu'",
              R"("edges.top.speed" = "x" cannot go with)"}})
        EXPECT_THAT(fault_in_text(text), AllOf(StartsWith("a.toml:2: "), HasSubstr(fault)));
}

TEST(FormulaKeys, WritingKeepsTheText) {
    const std::string text = "format = 2\n\n[edges.top]\ntemperature = \"SIN( t )\"\n\n"
                             "[[obstacle]]\nat = [0.25, \"0.5 + 0.2*sin(2*pi*t)\"]\n";
    EXPECT_EQ(io::to_toml(scene_in_text(text)), text);
    for (const Settings& settings : every_formula_scenario()) {
        const Scene scene = scene_as_given("empty", settings);
        const Scene back = scene_in_text(io::to_toml(scene));
        EXPECT_EQ(io::to_toml(back), io::to_toml(scene));
        EXPECT_EQ(back.formulas.size(), scene.formulas.size());
    }
}

TEST(FormulaKeys, ANumberReplacesAFormulaAndUndoBringsItBack) {
    Timeline timeline(
        start("empty", {"grid.resolution=8", "ink.fade=t", "emitter=[{rate='1+t'}]"}));
    const std::string before = io::to_toml(timeline.session().scene());
    timeline.begin_edit("the change");
    timeline.apply(Set{"ink.fade", 0.0}), timeline.apply(Set{"emitter.0.rate", 1.0});
    const Scene& scene = timeline.session().scene();
    EXPECT_TRUE(scene.formulas.empty() && scene.emitters.list[0].formulas.empty());
    run(timeline, 2);
    timeline.apply(Undo{});
    EXPECT_EQ(timeline.session().steps(), 2);
    EXPECT_EQ(io::to_toml(scene), before);
}

TEST(FormulaKeys, AProgramListsThemAsText) {
    Scene scene;
    scene.formulas = {{"forces.gravity", 1, "t - 2"}};
    scene.obstacles = {{.formulas = {{"spin", 0, "2*90"}}}};
    const Scene ready = ready_to_run(scene);
    EXPECT_EQ(ready.forces.gravity, Vec2(0, -2));
    EXPECT_TRUE(ready.obstacles[0].spin == 180 && ready.obstacles[0].formulas.empty());
    for (const Formula& bad : std::vector<Formula>{{"at", 0, "t"},
                                                   {"velocity", 2, "t"},
                                                   {"radius", 0, "t"},
                                                   {"spin", 1, "t"},
                                                   {"Spin", 0, "t"},
                                                   {"spun", 0, "t"},
                                                   {"spin", 0, "t+"}}) {
        scene.obstacles[0].formulas = {bad};
        EXPECT_THAT(message_of([&] { static_cast<void>(ready_to_run(scene)); }),
                    testing::StartsWith("obstacle 1: "))
            << bad.key;
    }
}

TEST(FormulaKeys, AnAirfoilPitchesNoseUpAndAMoveShiftsItsFormulas) {
    Scene scene = scene_in_text("[[obstacle]]\nshape = 'airfoil'\nat = [1, 't < 1 ? 0.5 : "
                                "2']\nangle = '10*t'\nspin = '90*t'");
    const Kinematics keys = kinematics_at(scene.obstacles[0], 2);
    EXPECT_EQ(keys.pose.at, Vec2(1, 2));
    EXPECT_DOUBLE_EQ(keys.pose.angle, -pi / 9);
    EXPECT_DOUBLE_EQ(keys.spin, pi);
    for (int i = 0; i < 200; ++i) scene = with_edit(scene, Move{0, {0.25, -0.25}, 0.5, 0.1});
    EXPECT_EQ(formula_text(scene.obstacles[0], "at", 1), "(t < 1 ? 0.5 : 2) - 50");
    EXPECT_EQ(kinematics_at(scene.obstacles[0], 2).pose.at, Vec2(51, -48));
    EXPECT_DOUBLE_EQ(kinematics_at(scene.obstacles[0], 2).pose.angle, 4 * pi / 9);
    scene = with_edit(scene, Move{0, {0, 50}, 0, 0.1});
    EXPECT_EQ(formula_text(scene.obstacles[0], "at", 1), "t < 1 ? 0.5 : 2");
}

TEST(FormulaKeys, BetweenTheChecksABadValueGivesWayToAnEarlierOne) {
    const Formula formula{"spin", 0, "t < 1 ? t : 1/0"};
    EXPECT_THAT(value_within(formula, limit::coordinate, 1.001), testing::DoubleNear(0.999, 0.001));
}

} // namespace
} // namespace whorl::test
