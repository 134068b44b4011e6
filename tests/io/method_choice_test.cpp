#include "io/scenes/scene_writer.h"
#include "scene/edit.h"
#include "scene/keys/parameter_tables.h"
#include "scene/method_choice.h"
#include "session/overrides.h"
#include "session/scene_diff.h"
#include "support/random_edits.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace whorl::test {
namespace {

using enum Preset;

Scene given(const Settings& settings, const std::string& text = "") {
    return io::read_scene({"a.toml", text}, settings).scene;
}

/// Lists each key that affects the method, with "!" after those that the user set.
std::string method_listing(const Scene& scene) {
    std::string text =
        std::to_string(scene.diffusion.sweeps) + ' ' + std::to_string(scene.pressure.sweeps);
    for (const std::string_view key : method_keys)
        text += ' ' + to_text(find_parameter<Scene>(key).get(scene).value_or(false)) +
                (is_specified(scene, key) == true ? "!" : "");
    return text;
}

std::vector<Settings> demanding_worlds() {
    return {tunnel_x(),
            {"edges.top.kind=outflow"},
            {"edges.top.kind=no-slip", "edges.top.speed=-1"},
            {"edges.bottom.temperature=0"},
            {"obstacle=[{}]"},
            {"forces.gravity=[0,-1]", "heat.expansion=1"},
            {"forces.gravity=[1,0]", "ink.weight=-1"},
            {"forces.wind=[1,0]"},
            {"emitter=[{swell=1}]"},
            {"measure.enabled=true"}};
}

TEST(MethodChoice, PhysicsThatNeedsASolvedPressureGetsAccurateOrOnTheGpuVivid) {
    for (Settings world : demanding_worlds()) {
        SCOPED_TRACE(world.front());
        for (int order = 0; order < 2; ++order, std::ranges::reverse(world)) {
            EXPECT_EQ(given(world).advection.velocity, Advection::upwind5);
            for (const char* name : {"jets", "empty", "paint"})
                EXPECT_EQ(preset_of(scene_as_given(name, world)), accurate);
            EXPECT_EQ(preset_of(given(world + Settings{"engine=gpu"})), vivid);
            EXPECT_EQ(preset_of(given(world, "engine = 'gpu'")), vivid);
        }
    }
    for (const char* setting : {"edges.front.kind=outflow", "edges.back.temperature=1"})
        EXPECT_EQ(preset_of(given({setting, "domain.size=[1,1,1]"})), accurate);
}

TEST(MethodChoice, APlainStirredBoxStaysClassic) {
    for (const Settings& world :
         {Settings{}, no_slip(), periodic_x() + Settings{"forces.wind=[1,0]"},
          Settings{"engine=gpu"}, Settings{"forces.gravity=[0,-1]", "emitter.0.heat=1"},
          Settings{"heat.expansion=1", "fluid.viscosity=0.1", "forces.turbulence=1", "probe=[{}]"}})
        EXPECT_EQ(preset_of(scene_as_given("jets", world)), classic);
}

TEST(MethodChoice, AnExplicitPresetIsKeptWhateverThePhysics) {
    for (const Settings& world : demanding_worlds()) {
        EXPECT_EQ(preset_of(given(world, "preset = 'classic'")), classic);
        EXPECT_EQ(preset_of(given(Settings{"preset=classic"} + world)), classic);
        EXPECT_EQ(preset_of(given(world + Settings{"preset=vivid"})), vivid);
        EXPECT_EQ(preset_of(given(world + Settings{"preset=auto"}, "preset = 'vivid'")), accurate);
    }
}

TEST(MethodChoice, AnExplicitKeyIsKeptEvenAtItsClassicDefault) {
    const Scene plain;
    for (const std::string_view key : method_keys) {
        const Parameter<Scene>& parameter = find_parameter<Scene>(key);
        const Value value = parameter.get(plain).value_or(false);
        const Settings setting{std::string(key) + '=' + to_text(value)};
        EXPECT_EQ(parameter.get(given(setting + tunnel_x())), value) << key;
        EXPECT_EQ(method_listing(with_setting(given(tunnel_x()), {std::string(key), value})),
                  method_listing(given(tunnel_x() + setting)));
    }
}

TEST(MethodChoice, ExplicitSweepsSelectASolverThatUsesThem) {
    for (const char* setting : {"pressure.sweeps=20", "pressure.solver=gauss-seidel"})
        EXPECT_EQ(preset_of(given(tunnel_x() + Settings{setting})), classic);
    EXPECT_EQ(preset_of(given(tunnel_x() + Settings{"pressure.sweeps=9", "preset=vivid"})), vivid);
    EXPECT_EQ(given(tunnel_x() + Settings{"diffusion.sweeps=20"}).diffusion.scheme,
              DiffusionScheme::implicit_euler);
}

// The fluid is incompressible, so each cross-section carries the inflow's rate of 1.
TEST(MethodChoice, AChannelPassesAllOfItsInflowWhicheverOtherSchemeItNames) {
    for (const char* setting :
         {"title=None", "advection.ink=semi-lagrangian", "advection.velocity=semi-lagrangian",
          "advection.velocity=maccormack", "advection.velocity=flux", "grid.layout=collocated",
          "pressure.solver=cg", "pressure.incremental=false", "diffusion.scheme=implicit",
          "diffusion.sweeps=40"}) {
        Session session = start(given(
            tunnel_x() + Settings{"domain.size=[6,1]", "grid.resolution=16", "fluid.viscosity=0.02",
                                  "edges.top.kind=no-slip", "edges.bottom.kind=no-slip", setting}));
        run(session, 90);
        const FieldView u = session.view(Quantity::u);
        for (const int x : {16, 48, 90}) {
            double rate = 0;
            for (int y = 0; y < u.rows; ++y) rate += double{u(x, y)} / u.rows;
            EXPECT_NEAR(rate, 1, 0.005) << setting << " at " << x;
        }
    }
}

TEST(MethodChoice, FormatOneKeepsItsOriginalMethod) {
    const Scene channel = given(tunnel_x(), "format = 1");
    EXPECT_EQ(preset_of(channel), classic);
    EXPECT_EQ(channel.diffusion.sweeps, 20);
    EXPECT_EQ(preset_of(with_edit(given({}, "format = 1"), Put{Obstacle{}})), classic);
    const std::string old_accurate = "format = 1\npreset = 'accurate'";
    EXPECT_EQ(given({}, old_accurate).advection.velocity, Advection::flux);
    EXPECT_EQ(preset_of(given({}, old_accurate)), accurate);
    EXPECT_EQ(given({"preset=accurate"}, old_accurate).advection.velocity, Advection::upwind5);
    EXPECT_EQ(method_listing(given({"preset=auto", "obstacle=[{}]"}, "format = 1")),
              method_listing(given({"obstacle=[{}]"})));
    EXPECT_EQ(given({}).diffusion.sweeps, automatic);
}

TEST(MethodChoice, ASceneBuiltInCodeGetsTheSameMethodAsAFile) {
    Scene scene;
    scene.grid.resolution = 8;
    scene.obstacles.emplace_back();
    Session session = start(scene);
    EXPECT_EQ(session.readouts().preset, accurate);

    Scene copy = session.scene();
    copy.obstacles.clear();
    session.apply(LoadScene{copy});
    EXPECT_EQ(session.readouts().preset, classic);

    scene.advection.ink = Advection::maccormack;
    session.apply(LoadScene{scene});
    EXPECT_EQ(method_listing(session.scene()),
              method_listing(given({"obstacle=[{}]", "advection.ink=maccormack"})));
    EXPECT_EQ(session.readouts().preset, std::nullopt);

    scene.pressure.sweeps = 50;
    EXPECT_EQ(start(scene).scene().pressure.solver, PressureSolver::gauss_seidel);
    use_preset(scene, classic);
    EXPECT_EQ(start(scene).readouts().preset, classic);
}

TEST(MethodChoice, AnEditChangesTheMethodAndUndoRestoresIt) {
    for (const Command& edit : {Command(Set{"edges.left.kind", "inflow"}), Command(Put{Obstacle{}}),
                                Command(Set{"emitter.0.swell", 2.0})}) {
        Session session = start(scene_as_given("jets", {"grid.resolution=12"}));
        run(session, 2);
        const std::uint64_t hash = session.hash();
        session.apply(Checkpoint{});
        session.apply(edit);
        run(session, 2);
        EXPECT_EQ(session.readouts().preset, accurate);
        session.apply(Undo{});
        EXPECT_EQ(session.readouts().preset, classic);
        EXPECT_EQ(session.hash(), hash);
        session.apply(Set{"preset", "classic"});
        session.apply(edit);
        EXPECT_EQ(session.readouts().preset, classic);
    }
    EXPECT_EQ(preset_of(with_edit(given({"obstacle=[{}]"}), Remove{})), classic);
}

Settings pick_method_settings() {
    const Settings all{"preset=classic",          "preset=vivid",
                       "preset=accurate",         "preset=auto",
                       "obstacle=[{}]",           "edges.top.kind=outflow",
                       "edges.top.kind=slip",     "grid.layout=collocated",
                       "pressure.solver=jacobi",  "pressure.solver=cg",
                       "pressure.sweeps=20",      "pressure.sweeps=3",
                       "diffusion.sweeps=20",     "diffusion.scheme=explicit",
                       "advection.velocity=flux", "advection.ink=semi-lagrangian"};
    Settings picked;
    for (int i = pick(0, 4); i > 0; --i) picked.push_back(*rc::gen::elementOf(all));
    return picked;
}

Scene pick_method_scene() {
    return given(pick_method_settings(), pick(0, 4) == 0 ? "format = 1" : "");
}

RC_GTEST_PROP(MethodChoice, ASavedSceneKeepsItsMethodBeforeAndAfterAnEdit, ()) {
    const Scene scene = pick_method_scene();
    const Scene opened = given({}, io::to_toml(scene));
    RC_ASSERT(method_listing(opened) == method_listing(scene));
    RC_ASSERT(method_listing(with_edit(opened, Put{Obstacle{}})) ==
              method_listing(with_edit(scene, Put{Obstacle{}})));
}

RC_GTEST_PROP(MethodChoice, SettingsOnADocumentGiveTheMethodThatTheyAskFor, ()) {
    Scene scene = pick_method_scene();
    const Scene wanted =
        io::with_settings({scene, io::KeyLocations("a.whorl")}, pick_method_settings()).scene;
    for (const Command& edit : scene_diff(scene, wanted)) scene = with_command(scene, edit);
    RC_ASSERT(method_listing(scene) == method_listing(wanted));
}

TEST(MethodChoice, AReplayKeepsAPinnedKeyThroughARecordedAuto) {
    const Settings small{"grid.resolution=8", "obstacle=[{}]", "preset=classic"};
    Timeline timeline(start(given(small)));
    timeline.apply(Set{"preset", "auto"});
    timeline.step();
    const Settings keys{"advection.ink"};
    Timeline again = replaying(with_overrides(
        timeline.document().recording, given(small + Settings{"advection.ink=maccormack"}), keys));
    play_to_end(again);
    EXPECT_EQ(method_listing(again.session().scene()),
              method_listing(given({"obstacle=[{}]", "advection.ink=maccormack"})));
}

} // namespace
} // namespace whorl::test
