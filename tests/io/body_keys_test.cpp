// The keys of free bodies and joints, and the commands that act on them.
#include "geometry/signed_distance.h"
#include "io/documents/document_file.h"
#include "io/scenes/scene_writer.h"
#include "scene/checks/warnings.h"
#include "scene/edit.h"
#include "session/overrides.h"
#include "session/scene_diff.h"
#include "support/faults.h"
#include "support/random_edits.h"

#include <glm/geometric.hpp>
#include <gmock/gmock.h>

namespace whorl::test {
namespace {

Settings three_joined_bodies() {
    return {"grid.resolution=16", "forces.gravity=[0,-1]",
            "obstacle=[{at=[0.2,0.5], density=2}, {at=[0.5,0.5], density=0.5, shape='ellipse', "
            "size=[0.2,0.1]}, {at=[0.8,0.5], density=3, free=['y','turn'], spring=2}]",
            "joint=[{bodies=[0,1], kind='rope'}, {bodies=[2,0], kind='spring', stiffness=3}, "
            "{bodies=[2], at=[0.8,0.6]}]"};
}

std::vector<std::vector<int>> joined_bodies(const Scene& scene) {
    std::vector<std::vector<int>> all;
    all.reserve(scene.joints.size());
    for (const Joint& joint : scene.joints) all.push_back(joint.bodies);
    return all;
}

TEST(BodyKeys, FreeTakesAWordOrAListInAnyCase) {
    for (const auto& [text, freedom] :
         std::vector<std::pair<std::string, Freedom>>{{"Y", {false, true, false}},
                                                      {"['TURN', 'x']", {true, false, true}},
                                                      {"[]", {false, false, false}}}) {
        const Scene scene =
            scene_as_given("empty", {"obstacle=[{density=1}]", "obstacle.0.free=" + text});
        EXPECT_EQ(scene.obstacles[0].free, freedom) << text;
        EXPECT_EQ(io::read_scene({"a.toml", io::to_toml(scene)}).scene.obstacles[0].free, freedom);
    }
}

TEST(BodyKeys, EachRefusalNamesItsLineAndKey) {
    const std::string body = "[[obstacle]]\n";
    for (const auto& [text, fault] : std::vector<std::pair<std::string, std::string>>{
             {body + "density = 0", R"(:2: obstacle 1: "density" must be a number from 0.001 to)"},
             {body + "free = ['z']", R"(:2: obstacle 1: "free" must be a list of any of "x", "y")"},
             {body + "[[joint]]", R"(:2: joint 1: "bodies" must name one or two obstacles)"},
             {body + "[[joint]]\nbodies = [0, 0]",
              R"(:3: joint 1: "bodies" joins obstacle.0 to itself)"},
             {body + "[[joint]]\nbodies = [0, 1]",
              R"(:3: "joint.0.bodies" names obstacle.1, and the scene has 1)"},
             {body + "[[joint]]\nbodies = [0.5]",
              R"(:3: joint 1: "bodies" must be a list of whole numbers)"},
             {body + "[[joint]]\nbodies = 0\nat = [1, 2, 3]",
              R"(:4: joint 1: "at" must be two numbers [x, y], each)"},
             {"engine = 'gpu'\n" + body + "density = 2",
              R"("obstacle.0.density" makes a free body, which cannot go with "engine")"},
             {"domain.size = [1, 1, 1]\n" + body + "shape = 'box'\ndensity = 2",
              R"(:4: "obstacle.0.density" makes a free body, which is only for 2D)"}})
        EXPECT_THAT(
            message_of([&text = text] { static_cast<void>(io::read_scene({"a.toml", text})); }),
            testing::HasSubstr(fault));
}

TEST(BodyKeys, AThousandFreeBodiesAndJointsAreTheLimit) {
    Scene scene;
    scene.obstacles.assign(1000, {.density = 1});
    scene.joints.assign(1000, {.bodies = {0}});
    scene = ready_to_run(scene);
    for (const Object& more : {Object(scene.obstacles[0]), Object(scene.joints[0])})
        EXPECT_THAT(message_of([&] { static_cast<void>(with_edit(scene, Put{more})); }),
                    testing::HasSubstr("past the limit of 1000"));
}

TEST(BodyKeys, ThoseWithNoEffectAreReported) {
    std::vector<std::string> keys;
    for (const UnusedKey& unused : unused_keys(scene_of(
             "empty", {"obstacle=[{spring=1, free='x', bounce=0.5}, {density=2, spring=1}]",
                       "joint=[{bodies=[0]}, {bodies=[0,1], length=1}]"})))
        keys.push_back(unused.key);
    EXPECT_THAT(keys, testing::UnorderedElementsAre("obstacle.0.spring", "obstacle.0.free",
                                                    "joint.0.bodies", "joint.1.length",
                                                    "pressure.solver"));
}

TEST(Joints, FollowTheirBodiesThroughRemovalInsertionAndUndo) {
    Timeline timeline(start(scene_as_given("empty", three_joined_bodies())));
    const Scene& scene = timeline.session().scene();
    const std::string before = io::to_toml(scene);
    timeline.begin_edit("the deletion");
    timeline.apply(Remove{ObjectKind::obstacle, 1});
    EXPECT_EQ(joined_bodies(scene), (std::vector<std::vector<int>>{{1, 0}, {1}}));
    timeline.step();
    timeline.apply(Undo{});
    EXPECT_EQ(timeline.session().steps(), 1);
    EXPECT_EQ(io::to_toml(scene), before);
    timeline.apply(Put{Obstacle{.at = Vec2(0.5, 0.15)}, 1, true});
    EXPECT_EQ(joined_bodies(scene), (std::vector<std::vector<int>>{{0, 2}, {3, 0}, {3}}));
}

TEST(Joints, ADifferenceOfScenesLeadsFromEachToTheOther) {
    std::vector<Scene> scenes;
    for (const Settings& change :
         {Settings{}, Settings{"joint.1.at=[0.3,0.3]"}, Settings{"joint=[]"},
          Settings{"obstacle=[{density=1}]", "joint=[{bodies=[0]}]"},
          Settings{"obstacle=[{}]", "joint=[]", "engine=gpu"}})
        scenes.push_back(scene_as_given("empty", three_joined_bodies() + change));
    for (const Scene& from : scenes) {
        for (const Scene& to : scenes) {
            Scene edited = from;
            for (const Command& edit : scene_diff(from, to)) edited = with_command(edited, edit);
            EXPECT_EQ(io::to_toml(edited), io::to_toml(to));
        }
    }
}

TEST(BodyCommands, InvalidOnesAreRefused) {
    Session session = start("empty", {"grid.resolution=8", "obstacle=[{}]"});
    for (const auto& [command, fault] : std::vector<std::pair<Command, std::string>>{
             {Grab{0, {0, 0}, Vec2(1, 1)}, R"(cannot be grabbed, since it has no "density")"},
             {Place{1}, "there is no obstacle.1"},
             {Place{.at = {NAN, 0}}, "must be within"},
             {Place{.z = 0.5}, "makes this scene 2D"},
             {Place{.spin = 1}, "only its keys set its velocity and spin"}})
        EXPECT_THAT(message_of([&, &command = command] { session.apply(command); }),
                    testing::HasSubstr(fault));
}

TEST(BodyCommands, ADocumentReplaysThemExactlyAndAlsoWithTheBodyFixed) {
    Timeline timeline(start(scene_as_given("empty", three_joined_bodies())));
    for (const Command& command : std::vector<Command>{
             Place{0, {0.25, 0.3}, 20, {}, Vec2(0.1, 0), 30}, Grab{0, {0.05, 0}, Vec2(0.3, 0.2)},
             Put{Joint{.kind = JointKind::spring, .bodies = {1}, .at = Vec2(0.5, 0.9)}},
             Set{"joint.3.stiffness", 2.0}, Grab{0}, Remove{ObjectKind::joint, 0}})
        timeline.apply(command), timeline.step();
    const ScratchFolder folder;
    io::write_document(folder.path / "a.whorl", timeline.document());
    const Recording recording = io::read_document(folder.path / "a.whorl").recording;
    const std::vector<EditLog> logs = recording.log.prefixes();
    EXPECT_EQ(std::get<Place>(logs.at(0).back().edit).spin, 30);
    EXPECT_EQ(std::get<Grab>(logs.at(1).back().edit).to, Vec2(0.3, 0.2));
    Timeline again = replaying(recording);
    play_to_end(again);
    EXPECT_EQ(again.session().hash(), timeline.session().hash());

    const std::vector<std::string> keys{"obstacle.0.density"};
    Timeline fixed = replaying(
        with_overrides(recording, with_setting(*recording.opening, {keys[0], "none"}), keys));
    EXPECT_NO_THROW(play_to_end(fixed));
}

// The fixture's ellipse hangs on a spring, is placed at step 3, and is grabbed from step 6 on.
TEST(BodyCommands, FormatFourOpensWithItsJointsFormulasAndGrab) {
    const Document document = io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/format-4.whorl");
    EXPECT_EQ(document.scene().joints.at(0).kind, JointKind::spring);
    EXPECT_EQ(document.scene().formulas.size(), 2U);
    EXPECT_EQ(std::get<Grab>(document.recording.log.back().edit).to, Vec2(0.45, 0.6));
    Timeline stored(start("empty", {"grid.resolution=8"}));
    stored.resume(document);
    Timeline again = replaying(document.recording);
    for (Timeline* timeline : {&stored, &again}) {
        while (timeline->session().steps() < 60) timeline->step();
        const std::vector<BodyReadout> bodies = timeline->session().readouts().bodies;
        const Pose pose{bodies.at(0).at, bodies.at(0).turn * pi / 180};
        EXPECT_LT(glm::distance(pose.to_world({0.1, 0}), Vec2(0.45, 0.6)), 0.03);
        EXPECT_NEAR(bodies.at(1).at.y, 0.4 + 0.1 * std::sin(5.0), 1e-9);
    }
}

// The fixture has a box at [0.3, 0.5]. At 0.1 s it got the velocity [1, 0] and the spin 100, and at
// 0.2 s the velocity [0, 0.5], while a second body came at [0.2, 0.2] with the velocity [1, 0].
TEST(BodyCommands, EditsOfFormatThreePutABodyAtItsPlacePlusVelocityTimesTime) {
    const Document old =
        io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/format-3-motion.whorl");
    const ScratchFolder folder;
    io::write_document(folder.path / "a.whorl", old);
    for (const Document& document : {old, io::read_document(folder.path / "a.whorl")}) {
        EXPECT_EQ(document.recording.log.size(), 6U);
        EXPECT_EQ(document.played, 6U);
        Timeline timeline = replaying(document.recording);
        timeline.seek(0.15);
        EXPECT_NEAR(timeline.session().readouts().bodies.at(0).at.x, 0.45, 1e-9);
        play_to_end(timeline);
        const std::vector<BodyReadout> bodies = timeline.session().readouts().bodies;
        EXPECT_NEAR(bodies.at(0).at.x, 0.3, 1e-9);
        EXPECT_NEAR(bodies.at(0).at.y, 0.65, 1e-9);
        EXPECT_NEAR(bodies.at(0).turn, 30, 1e-9);
        EXPECT_NEAR(bodies.at(1).at.x, 0.5, 1e-9);
    }
}

} // namespace
} // namespace whorl::test
