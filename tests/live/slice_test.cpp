#include "live/snapshot.h"
#include "scene/dimensions.h"
#include "support/flows.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

constexpr Vec3 sliced_box(1.5, 1, 2);

Session session_3d(const Settings& settings = {}) {
    return start("empty",
                 Settings{"domain.size=[1.5,1,2]", "grid.resolution=8", "ink.scale=1"} + settings);
}

template <class Formula>
void load_3d(Session& session, Quantity quantity, const Formula& formula) {
    const Grid grid = velocity_grid(session.scene());
    LoadField field{quantity, {}};
    for (int z = 0; z < grid.layers; ++z)
        for (int y = 0; y < grid.rows; ++y)
            for (int x = 0; x < grid.columns; ++x)
                field.values.push_back(static_cast<float>(formula((Vec3(x, y, z) + 0.5) * grid.h)));
    session.apply(field);
}

live::Snapshot sliced(Session& session, live::Slice slice, std::vector<Quantity> fields = {}) {
    live::Snapshot snapshot;
    snapshot.capture(session, {.fields = std::move(fields), .slice = slice});
    return snapshot;
}

TEST(Slices, ShowEachCellAtItsPositionInThePlane) {
    Session session = session_3d();
    const auto code = [](Vec3 at) { return at.x + 10 * at.y + 100 * at.z; };
    load_3d(session, Quantity::red, code);
    const std::array sizes{Vec2(2, 1), Vec2(1.5, 2), Vec2(1.5, 1)};
    for (int axis = 0; axis < 3; ++axis) {
        const live::Snapshot snapshot =
            sliced(session, {axis, 2.5 / 8 / sliced_box[axis]}, {Quantity::red});
        const live::SlicePlane& plane = *snapshot.plane;
        EXPECT_EQ(snapshot.box, sizes.at(axis));
        EXPECT_EQ(glm::cross(plane.vector_in_box({1, 0}), plane.vector_in_box({0, 1}))[axis], 1);
        for (const Vec2 at : {Vec2(0.5, 0.5) / 8.0, Vec2(9.5, 6.5) / 8.0})
            EXPECT_NEAR(snapshot.value_at(Quantity::red, at / snapshot.box),
                        code(plane.point_in_box(at)), 1e-4)
                << axis;
    }
}

TEST(Slices, ShowARightHandedRotationAboutTheirAxisAsAnticlockwise) {
    using enum Quantity;
    for (int axis = 0; axis < 3; ++axis) {
        Session session = session_3d();
        Vec3 rotation(0);
        rotation[axis] = 1;
        for (int part = 0; part < 3; ++part)
            load_3d(session, parts::velocity.at(part), [&](Vec3 at) {
                return (glm::cross(rotation, at - sliced_box / 2.0) + 3.0 * rotation)[part];
            });
        const live::Snapshot snapshot =
            sliced(session, {axis, 0.5}, {centred_u, centred_v, centred_w, curl});
        const Vec2 away = Vec2(2.5, 1.5) / 8.0;
        const Vec2 fraction = 0.5 + away / snapshot.box;
        EXPECT_NEAR(snapshot.value_at(centred_u, fraction), -away.y, 1e-5) << axis;
        EXPECT_NEAR(snapshot.value_at(centred_v, fraction), away.x, 1e-5) << axis;
        EXPECT_NEAR(snapshot.value_at(centred_w, fraction), 3, 1e-5) << axis;
        EXPECT_NEAR(snapshot.value_at(curl, fraction), 2, 1e-4) << axis;
    }
}

TEST(Slices, HaveTheEdgesThatTheyMeet) {
    Session session =
        session_3d(Settings{"edges.front.kind=inflow", "edges.back.kind=outflow"} + periodic_x());
    const live::Snapshot side = sliced(session, {0, 0.5});
    EXPECT_EQ(side.edges.left.kind, EdgeKind::inflow);
    EXPECT_EQ(side.periodic, glm::bvec2(false, false));
    const live::Snapshot top = sliced(session, {1, 0.5});
    EXPECT_EQ(top.edges.bottom.kind, EdgeKind::inflow);
    EXPECT_EQ(top.periodic, glm::bvec2(true, false));
}

TEST(Slices, CutFromBodiesJustWhatIsSolid) {
    for (const char* body :
         {"obstacle=[{shape='sphere', at=[0.7,0.45,0.9], radius=0.3}]",
          "obstacle=[{shape='box', at=[0.7,0.45,0.9], size=[0.7,0.3,0.5], angle=30}]"}) {
        Session session = session_3d({body});
        const Obstacle& solid = session.scene().obstacles.front();
        for (int trial = 0; trial < 9; ++trial) {
            const live::Snapshot snapshot =
                sliced(session, {trial % 3, std::array{0.05, 0.37, 0.56}.at(trial / 3)});
            int wrong = 0;
            for (int i = 0; i < 900; ++i) {
                const Vec2 at = snapshot.box * (Vec2(glm::ivec2(i % 30, i / 30)) + 0.37) / 30.0;
                const Vec3 position = snapshot.plane->point_in_box(at);
                const Vec3 local(pose_of(solid).to_local({position.x, position.y}),
                                 position.z - 0.9);
                const bool shown =
                    std::ranges::any_of(snapshot.obstacles, [&](const Obstacle& flat) {
                        return SignedDistance(flat).distance(pose_of(flat).to_local(at)) < 0;
                    });
                wrong += shown != (SignedDistance(solid).distance_3d(local) < 0) ? 1 : 0;
            }
            EXPECT_EQ(wrong, 0) << body << ' ' << trial;
        }
    }
}

TEST(Volumes, AreAveragedDownToTheirLimit) {
    Session session = session_3d();
    load_3d(session, Quantity::green, [](Vec3 at) { return at.x + 10 * at.y + 100 * at.z; });
    live::Snapshot snapshot;
    snapshot.capture(session, {.fields = {}, .max_voxels = 200});
    const FieldView green = snapshot.volume(Quantity::green);
    EXPECT_EQ(glm::ivec3(green.columns, green.rows, green.layers), glm::ivec3(6, 4, 8));
    EXPECT_NEAR(green.layer(3)(1, 2), (1.5 + 25 + 350) / 4, 1e-4);
}

} // namespace
} // namespace whorl::test
