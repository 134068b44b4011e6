#include "gpu/device/pass_factory.h"
#include "gpu/rig.h"

namespace whorl::test {
namespace {

/// Makes one Lagrangian sweep of a single channel that is 1 everywhere. Only the face between the
/// first two cells of the first row moves, by a quarter of a cell. Returns those two cells.
glm::vec2 cells_beside_moved_face(bool intensive) {
    const Scene scene = scene_of("empty", {"grid.resolution=8", "preset=vivid", "ink.scale=1"});
    const Discretization setup(scene);
    gpu::Device device(both_engines());
    const gl::Context::Use use(*device.context);
    gpu::PassFactory passes(device, setup, scene.gpu);
    const auto uploaded = [&](const Field& values) {
        gpu::DeviceField field = passes.field({values.grid(), values.boundary()});
        gpu::upload({&values, 1}, field);
        return field;
    };
    Field scalar(setup.flow);
    scalar.add(1);
    Velocity flux = setup.make_face_velocity(setup.flow);
    flux[0].row(0)[1] = 0.25F;
    const gpu::DeviceField field = uploaded(scalar);
    const gpu::DeviceField along = uploaded(flux[0]);
    const gpu::DeviceField across = uploaded(flux[1]);
    gl::RenderTarget result = passes.field_target(setup.flow);
    passes.pass("remap:LAGRANGIAN", field.spec)
        .read("field", field)
        .read("along", along)
        .read("across", across)
        .set("axis", gpu::unit_along(0))
        .set("intensive", intensive)
        .set("dt_over_h", 1.0)
        .set("max_shift", 1.0)
        .set("retained", 1.0)
        .write(result);
    gpu::download(result, {&scalar, 1});
    return {scalar.row(0)[0], scalar.row(0)[1]};
}

// The first cell is stretched to a width of 1.25, so a fifth of its content ends up in the second.
TEST(GpuRemap, AnExtensiveScalarOfOneChannelIsDilutedWhereTheFlowDiverges) {
    const glm::vec2 cells = cells_beside_moved_face(false);
    EXPECT_NEAR(cells[0], 0.8, 1e-6);
    EXPECT_NEAR(cells[1], 1.2, 1e-6);
}

TEST(GpuRemap, AnIntensiveScalarStaysUniformWhereTheFlowDiverges) {
    const glm::vec2 cells = cells_beside_moved_face(true);
    EXPECT_NEAR(cells[0], 1, 1e-6);
    EXPECT_NEAR(cells[1], 1, 1e-6);
}

} // namespace
} // namespace whorl::test
