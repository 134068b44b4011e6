#include "cpu/fields/face_flux.h"

#include "cpu/fields/combine.h"

#include <cassert>

namespace whorl::cpu {
namespace {

void average_to_faces(const Velocity& centred, Velocity& faces, Row row) {
    const Grid& grid = faces[0].grid();
    const auto average = [&](int axis, Row of) {
        const float* const cells = centred[axis].row(of);
        combine_row(faces[axis].row(of),
                    std::array{Term{cells - centred[axis].pitch(axis), 0.5F}, Term{cells, 0.5F}}, 0,
                    grid.columns);
    };
    average(0, row);
    const float* const last = centred[0].row(row) + grid.columns;
    faces[0].row(row)[grid.columns] = 0.5F * (last[-1] + last[0]);
    for (int axis = 1; axis < grid.axes(); ++axis) {
        average(axis, row);
        if (row.cell(0)[axis] == grid.counts()[axis] - 1 &&
            faces[axis].boundary()[axis].has_outflow_face(1))
            average(axis, row.moved(axis, 1));
    }
    for (Field& component : faces) component.fill_ghosts_except_outflow(Rows::only(row));
}

/// On a periodic axis, what leaves through the last face must be just what enters the first.
void copy_periodic_faces(Field& faces, int axis) {
    const glm::ivec3 across = step_along(axis) * faces.grid().counts();
    for_faces_on(2 * axis, faces.grid(),
                 [&](glm::ivec3 face) { faces[face + across] = faces[face]; });
}

} // namespace

void compute_face_flux(const Velocity& velocity, const Solids* solids, Velocity& faces,
                       const Team& team, bool with_solids) {
    assert(faces[0].has_samples());
    if (is_staggered(velocity))
        faces = velocity;
    else
        team.for_rows(faces[0].grid(), [&](Row row) { average_to_faces(velocity, faces, row); });
    for (int axis = 0; axis < std::ssize(faces) && solids; ++axis) {
        for (const Row row : face_rows(faces[axis].grid(), axis)) {
            float* const speeds = faces[axis].row(row);
            for (const CutFace& face : solids->faces[axis].row(row))
                speeds[face.x] =
                    face.aperture * speeds[face.x] + (with_solids ? face.solid_flux : 0);
        }
        if (faces[axis].boundary()[axis].periodic) copy_periodic_faces(faces[axis], axis);
    }
}

} // namespace whorl::cpu
