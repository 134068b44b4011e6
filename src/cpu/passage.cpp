#include "cpu/passage.h"

#include "cpu/combine.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

void average_to_faces(const Velocity& centred, Velocity& faces, int y) {
    const int columns = faces[0].columns();
    const auto average = [&](int axis, int row) {
        const float* const cells = centred[axis].row(row);
        combine_row(
            faces[axis].row(row),
            std::array{Term{cells - pitch_of(centred[axis], axis), 0.5F}, Term{cells, 0.5F}}, 0,
            columns);
    };
    average(0, y);
    faces[0].row(y)[columns] = 0.5F * (centred[0].row(y)[columns - 1] + centred[0].row(y)[columns]);
    average(1, y);
    if (y == faces[1].rows() - 1 && faces[1].boundary().y.has_free_face(1)) average(1, y + 1);
    for (Field& component : faces) component.renew_ghosts_but_outflow(y);
}

/// What leaves through the last face must be just what enters through the first.
void join_seam(Field& faces, int axis) {
    if (axis == 1) std::copy_n(faces.row(0), faces.columns(), faces.row(faces.rows()));
    for (int y = 0; y < faces.rows() && axis == 0; ++y)
        faces.row(y)[faces.columns()] = faces.row(y)[0];
}

} // namespace

const Velocity& passage_of(const State& state, Scratch& scratch) {
    const Velocity& velocity = state.velocity;
    if (is_staggered(velocity) && !scratch.solids) return velocity;
    Velocity& faces = *scratch.passage;
    if (is_staggered(velocity))
        faces = velocity;
    else
        scratch.team.for_rows(faces[0].grid(),
                              [&](int y) { average_to_faces(velocity, faces, y); });
    for (int axis = 0; axis < 2 && scratch.solids; ++axis) {
        for (int y = 0; y < faces[axis].rows() + axis; ++y) {
            float* const speeds = faces[axis].row(y);
            for (const auto& [x, aperture, drift] : scratch.solids->faces[axis].row(y))
                speeds[x] = aperture * speeds[x] + drift;
        }
        if (faces[axis].boundary()[axis].wraps) join_seam(faces[axis], axis);
    }
    return faces;
}

} // namespace whorl::cpu
