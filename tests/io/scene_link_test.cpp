#include "io/images/png.h"
#include "io/scenes/scene_link.h"
#include "io/scenes/scene_writer.h"
#include "support/faults.h"

#include <gmock/gmock.h>

namespace whorl::test {
namespace {

using testing::HasSubstr;

/// Writes a PNG of one grey pixel.
void write_grey_dot(const std::filesystem::path& path, std::uint8_t grey) {
    io::write_png(path, {.width = 1, .height = 1, .rgb = {grey, grey, grey}});
}

TEST(SceneLink, CarriesEveryBuiltInSceneWithinItsLimits) {
    for (const std::string& name : io::builtin_scene_names()) {
        const Scene scene = io::read_scene(io::fetch_scene(name)).scene;
        EXPECT_EQ(io::to_toml(io::read_link(io::link_to(scene, {})).parsed.scene),
                  io::to_toml(scene));
        EXPECT_EQ(io::link_to(scene, {}, name).name, name);
    }
}

TEST(SceneLink, NamesABuiltInSceneOnlyIfItIsUnchanged) {
    const Scene scene =
        io::read_link({.name = "tunnel", .settings = {"fluid.viscosity=0.01"}}).parsed.scene;
    const io::SceneLink link = io::link_to(scene, {}, "tunnel");
    EXPECT_EQ(link.name, "");
    EXPECT_EQ(io::read_link(link).parsed.scene.fluid.viscosity, 0.01);
}

TEST(SceneLink, CarriesTheLook) {
    const std::vector<Set> look{{"view", "pressure"}, {"bloom", false}, {"brightness", 0.1}};
    const std::vector<Set> read = io::read_link(io::link_to({}, look)).look;
    ASSERT_EQ(read.size(), look.size());
    for (std::size_t i = 0; i < look.size(); ++i)
        EXPECT_TRUE(read[i].key == look[i].key && read[i].value == look[i].value) << look[i].key;
}

TEST(SceneLink, KeepsTwoPicturesOfOneNameApartAndLeavesOutTheirFolders) {
    const ScratchFolder folder;
    std::filesystem::create_directory(folder.path / "private");
    write_grey_dot(folder.path / "a.png", 10);
    write_grey_dot(folder.path / "private/a.png", 20);
    folder.write("s.toml", "format = 2\nshow.background = 'a.png'\n"
                           "[[start]]\nshape = 'picture'\npicture = 'private/a.png'\n");
    const io::SceneLink link =
        io::link_to(io::read_scene(io::fetch_scene((folder.path / "s.toml").string())).scene, {});
    EXPECT_THAT(link.toml, testing::Not(HasSubstr("private")));
    const Scene scene = io::read_link(link).parsed.scene;
    EXPECT_EQ(scene.show.background.image->file, folder.read("a.png"));
    EXPECT_EQ(scene.starts.at(0).picture.image->file, folder.read("private/a.png"));
}

TEST(SceneLink, ReadsNoFile) {
    const ScratchFolder folder;
    write_grey_dot(folder.path / "a.png", 10);
    folder.write("s.toml", "format = 2\n");
    const std::string picture = (folder.path / "a.png").string();
    const auto refusal = [](const io::SceneLink& link) {
        return message_of([&] { return io::read_link(link); });
    };
    EXPECT_THAT(refusal({.toml = "show.background = '" + picture + "'"}), HasSubstr("is missing"));
    EXPECT_THAT(refusal({.name = "empty", .settings = {"show.background=" + picture}}),
                HasSubstr("is missing"));
    EXPECT_THAT(refusal({.name = (folder.path / "s.toml").string()}),
                HasSubstr("is not a scene of the gallery"));
}

TEST(SceneLink, CannotChooseTheKindOfFileThatItsPictureIsSavedAs) {
    const ScratchFolder folder;
    write_grey_dot(folder.path / "a.png", 10);
    const io::SceneLink link{.toml = "show.background = 'run.bat'",
                             .pictures = {{"run.bat", folder.read("a.png")}}};
    std::ignore = io::write_scene(folder.path / "s.toml", io::read_link(link).parsed.scene);
    EXPECT_EQ(folder.read("run.png"), folder.read("a.png"));
    EXPECT_FALSE(std::filesystem::exists(folder.path / "run.bat"));
}

TEST(SceneLink, IsRefusedPastItsLimitOfFreeBodies) {
    io::SceneLink link;
    for (int k = 0; k < 121; ++k) link.toml += "[[obstacle]]\ndensity = 2\n";
    EXPECT_THAT(message_of([&] { return io::read_link(link); }), HasSubstr("121 free bodies"));
}

TEST(SceneLink, IsNeitherMadeNorReadPastItsLimitOfCells) {
    Scene scene =
        io::read_link({.name = "empty", .settings = {"grid.resolution=1024"}}).parsed.scene;
    scene.grid.resolution = 1025;
    EXPECT_THAT(message_of([&] { return io::link_to(scene, {}); }), HasSubstr("1050625 cells"));
    EXPECT_THAT(message_of([&] { return io::read_link({.toml = io::to_toml(scene)}); }),
                HasSubstr("1050625 cells"));
}

TEST(SceneLink, LimitsThePointsOfItsWallsByTheCellsThatTheyCut) {
    const auto with_wall = [](int resolution, int points) {
        Scene scene;
        scene.grid.resolution = resolution;
        Obstacle& wall = scene.obstacles.emplace_back();
        wall.shape = decltype(wall.shape)::wall;
        for (int i = 0; i < points; ++i) wall.points.emplace_back(1.0 * i / points, 0.5);
        return message_of([&] { return io::link_to(scene, {}); });
    };
    EXPECT_THAT(with_wall(256, 4000), HasSubstr("nothing was thrown"));
    EXPECT_THAT(with_wall(512, 4000), HasSubstr("too many obstacles and starts"));
    EXPECT_THAT(with_wall(16, 5001), HasSubstr("5001 points"));
}

} // namespace
} // namespace whorl::test
