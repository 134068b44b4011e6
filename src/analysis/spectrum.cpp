#include "analysis/spectrum.h"

#include "analysis/fourier.h"
#include "base/quantities.h"
#include "grid/tables.h"
#include "scene/dimensions.h"
#include "scene/edges.h"

#include <glm/geometric.hpp>

#include <cmath>
#include <numbers>

namespace whorl::analysis {
namespace {

/// How a velocity component goes on past the ends of an axis. It is odd if it is normal to two
/// walls.
enum class Extension { periodic, even, odd };

Extension extension_of(const Scene& scene, int component, int axis) {
    const auto sides = all_edges(scene);
    const Edge& low = *sides.at(std::size_t{2} * axis);
    if (low.kind == EdgeKind::periodic) return Extension::periodic;
    const bool is_closed = !is_open(low) && !is_open(*sides.at(std::size_t{2} * axis + 1));
    return component == axis && is_closed ? Extension::odd : Extension::even;
}

/// The number of half waves in the box of the mode that `transform_along` leaves at an index.
int half_waves(Extension extension, int index, int count) {
    if (extension == Extension::periodic) return 2 * std::min(index, count - index);
    return extension == Extension::odd ? index + 1 : index;
}

/// Replaces each line along an axis by its modes, scaled so that the sum of the squares stays the
/// same.
void transform_along(Table<std::complex<float>>& values, glm::ivec3 counts, int axis,
                     Extension extension) {
    const int count = counts[axis];
    const bool is_mirrored = extension != Extension::periodic;
    std::vector<Complex> line(static_cast<std::size_t>(count) * (is_mirrored ? 2 : 1));
    FourierTransform fourier(line.size());
    counts[axis] = 1;
    for_cells(glm::ivec3(0), counts - 1, [&](glm::ivec3 first) {
        for (int i = 0; i < count; ++i) {
            line[i] = values[first + i * step_along(axis)];
            if (is_mirrored)
                line[2 * count - 1 - i] = extension == Extension::odd ? -line[i] : line[i];
        }
        fourier.apply(line);
        for (int i = 0; i < count; ++i) {
            const int mode = extension == Extension::odd ? i + 1 : i;
            const double shares = !is_mirrored ? 1 : mode % count == 0 ? 4 : 2;
            values[first + i * step_along(axis)] = line[mode] / std::sqrt(shares * count);
        }
    });
}

} // namespace

std::vector<Vec2> energy_spectrum(Session& session) {
    const Scene& scene = session.scene();
    const Grid grid = velocity_grid(scene);
    const glm::ivec3 counts = grid.counts();
    // The shells are as far apart as the waves that fit the height, so that none is empty.
    const double spacing = 2 * std::numbers::pi / grid.size().y;
    std::vector<Vec2> shells;
    Table<std::complex<float>> values(counts);
    for (int component = 0; component < grid.axes(); ++component) {
        const FieldView field = session.view(parts::centred.at(component));
        for_cells(glm::ivec3(0), counts - 1,
                  [&](glm::ivec3 cell) { values[cell] = field.layer(cell.z)(cell.x, cell.y); });
        std::array<Extension, 3> extensions{};
        for (int axis = 0; axis < grid.axes(); ++axis) {
            extensions.at(axis) = extension_of(scene, component, axis);
            transform_along(values, counts, axis, extensions.at(axis));
        }
        for_cells(glm::ivec3(0), counts - 1, [&](glm::ivec3 mode) {
            Vec3 wave(0);
            for (int axis = 0; axis < grid.axes(); ++axis)
                wave[axis] = half_waves(extensions.at(axis), mode[axis], counts[axis]);
            // Only the uniform flow is in the first shell.
            const double number = std::numbers::pi * glm::length(wave / grid.extent()) / spacing;
            const auto shell =
                static_cast<std::size_t>(number > 0 ? std::max(std::round(number), 1.0) : 0);
            while (shells.size() <= shell)
                shells.emplace_back(static_cast<double>(shells.size()) * spacing, 0);
            shells[shell].y += grid.integral(std::norm(values[mode])) / (2 * spacing);
        });
    }
    return shells;
}

} // namespace whorl::analysis
