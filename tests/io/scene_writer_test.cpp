#include "base/overloaded.h"
#include "io/images/text_image.h"
#include "io/scenes/scene_writer.h"
#include "scene/checks/validate.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/engine.h"
#include "scene/object_lists.h"
#include "support/faults.h"
#include "support/random_edits.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace whorl::test {
namespace {

std::vector<std::optional<Value>> all_values(const Scene& scene) {
    std::vector<std::optional<Value>> values;
    const auto add = [&]<class Owner>(const Owner& owner) {
        for (const auto& parameter : parameters<Owner>()) values.push_back(parameter.get(owner));
    };
    add(scene);
    for_each_list(scene, [&](std::string_view name, const auto& list) {
        values.emplace_back(std::string(name));
        for (const auto& object : list) add(object);
    });
    return values;
}

Scene rewritten(const Scene& scene) {
    return io::read_scene({"a.toml", io::to_toml(scene)}).scene;
}

double any_number(Range limits) {
    const double wild = std::pow(10, 600 * pick_fraction() - 300) * (pick(0, 2) == 0 ? 1 : -1);
    const double number =
        *rc::gen::element(pick_fraction(), 100 * pick_fraction(), wild, 3.0, limits.max);
    return std::clamp(number, limits.min, limits.max);
}

std::string any_text() {
    const std::vector<std::string> pieces{
        "a",  " ",  "\"",   "\\", "\n", "\r", "\t",   "'",      "#",      "é",
        "渦", "🌀", "\x7f", "{}", "%s", "[[", {'\0'}, "\ufeff", "\u2028", std::string(700, '.')};
    std::string text;
    for (int i = pick(0, 6); i > 0; --i) text += *rc::gen::elementOf(pieces);
    return text;
}

/// Returns a random value of the slot's type. It may be invalid for the key.
Value any_value(Slot slot, Range limits, int axes) {
    if (const auto* choice = std::get_if<Choice>(&slot))
        return std::string(choice->options[pick(0, static_cast<int>(choice->options.size()))].word);
    const auto row = [&](int width) {
        std::vector<double> numbers(static_cast<std::size_t>(width));
        for (double& number : numbers) number = any_number(limits);
        return numbers;
    };
    const auto rows = [&](int width) {
        std::vector<std::vector<double>> list(static_cast<std::size_t>(pick(1, 6)));
        for (auto& one : list) one = row(width);
        std::ranges::sort(list);
        return list;
    };
    const Overloaded make{
        [](bool*) -> Value { return pick(0, 2) == 0; },
        [&](int*) -> Value { return std::round(any_number(limits)); },
        [&]<class Flat>(Vector<Flat>) -> Value { return row(axes); },
        [](std::string*) -> Value { return any_text(); },
        [](Color*) -> Value { return std::vector{pick_fraction(), pick_fraction(), 1.0}; },
        [](std::optional<Color>*) -> Value { return "#1e82ff"; },
        [&](std::vector<StrokePoint>*) -> Value { return rows(1 + axes); },
        [&](std::vector<Vec2>*) -> Value { return rows(2); },
        [](Freedom*) -> Value { return std::vector<std::string>{"turn", "x"}; },
        [&](std::vector<Cut>*) -> Value { return rows(5); },
        [&](const auto&) -> Value { return any_number(limits); }};
    return std::visit(make, slot);
}

/// Sets random keys of `owner`, which is `scene` or one of its objects, to random valid values.
template <class Owner>
void scramble(Owner& owner, const Scene& scene) {
    for (const Parameter<Owner>& parameter : parameters<Owner>()) {
        if (pick(0, 3) == 0) continue;
        Owner before = owner;
        try {
            parameter.set(owner,
                          any_value(parameter.slot(owner), parameter.limits, axes_of(scene)));
            validate(owner), check_axes(scene), check_bodies(scene);
        } catch (const InputError&) {
            owner = std::move(before);
        }
    }
}

RC_GTEST_PROP(SceneWriter, AnyValidSceneReadsBackExactly, ()) {
    Scene scene;
    if (pick(0, 2) == 0) scene.domain.depth = 1;
    scramble(scene, scene);
    for (int i = pick(0, 3); i > 0; --i)
        scene.obstacles.push_back(
            is_3d(scene) ? Obstacle{.shape = Shape::sphere}
                         : Obstacle{.shape = Shape::polygon, .points = {{0, 0}, {1, 0}, {0, 1}}});
    for_each_list(scene, [&](std::string_view name, auto& list) {
        if (name == "joint") return; // Random ones would seldom have their bodies.
        if (name != "obstacle" || !is_3d(scene)) list.resize(static_cast<std::size_t>(pick(0, 3)));
        for (auto& object : list) scramble(object, scene);
    });
    if (is_3d(scene) || has_edge(scene, EdgeKind::far_field)) {
        scene.liquid.enabled = false;
        for (Start& start : scene.starts) start.liquid = false;
        for (Emitter& emitter : scene.emitters.list) emitter.liquid = false;
        for (Stroke& stroke : scene.strokes) stroke.brush.liquid = false;
    }
    fit_method(scene);
    if (unsupported_on_gpu(scene)) scene.engine = Engine::cpu;
    fit_method(scene);
    RC_ASSERT(all_values(rewritten(scene)) == all_values(scene));
}

TEST(SceneWriter, EachBuiltInSceneReadsBackExactlyWithNoExtraKeys) {
    for (const std::string& name : io::builtin_scene_names()) {
        const Scene scene = scene_as_given(name);
        EXPECT_TRUE(all_values(rewritten(scene)) == all_values(scene)) << name;
        const auto keys = [](const std::string& text) { return std::ranges::count(text, '='); };
        EXPECT_LE(keys(io::to_toml(scene)), keys(io::fetch_scene(name).text) + 1) << name;
    }
}

TEST(SceneWriter, WritesOnlyKeysThatDifferFromTheirDefaults) {
    EXPECT_EQ(io::to_toml(
                  scene_of("empty", {"title=", "about=", "preset=accurate", "pressure.solver=cg",
                                     "edges.top.speed=2", "emitter=[{color='F60', radius=0.1}]"})),
              R"(format = 2
preset = "accurate"

[pressure]
solver = "cg"

[edges.top]
speed = 2.0

[[emitter]]
radius = 0.1
color = "#ff6600"
)");
}

TEST(SceneWriter, InvalidUtf8AndAStaleLessonKeyStillReadBack) {
    Scene scene;
    scene.title = "caf\xe9 \xed\xa0\x80";
    scene.lesson = {"Tilt it.", "obstacle.0.angle", 9.0};
    EXPECT_EQ(rewritten(scene).title, "caf\ufffd \ufffd"); // One mark for each bad sequence.
    EXPECT_EQ(rewritten(scene).lesson.task, "Tilt it.");
}

TEST(SceneWriter, WritesRelativePicturePathsAndCopiesAPictureWhoseFileChanged) {
    const ScratchFolder folder;
    const auto png = [](const std::string& text) { return io::render_text(text)->file; };
    std::filesystem::create_directories(folder.path / "Art");
    std::filesystem::create_directories(folder.path / "out");
    folder.write("Art/Logo.png", png("A"));
    folder.write("a.toml", R"(show.background = 'Art\Logo.png')");
    const Scene scene = scene_of((folder.path / "a.toml").string());
    io::write_scene(folder.path / "out/b.toml", scene);
    EXPECT_THAT(folder.read("out/b.toml"), testing::HasSubstr(R"(background = "../Art/Logo.png")"));

    folder.write("Art/Logo.png", png("B"));
    io::write_scene(folder.path / "Art/c.toml", scene);
    EXPECT_EQ(folder.read("Art/Logo.png"), png("B"));
    EXPECT_EQ(scene_of((folder.path / "Art/c.toml").string()).show.background.image->file,
              png("A"));
}

} // namespace
} // namespace whorl::test
