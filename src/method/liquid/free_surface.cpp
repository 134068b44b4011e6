#include "method/liquid/free_surface.h"

#include <algorithm>

namespace whorl::liquid {

FreeSurface::FreeSurface(const Discretization& setup)
    : wet(setup.flow, setup.neumann_boundary()), inverse_spacings{wet, wet},
      dirichlet_weights(wet) {}

// The density's weights add up to 1 along a row of cells. So the densities of the two cells at a
// flat surface add up to θ + ½ exactly, however the particles below it are arranged.
void FreeSurface::update(const LiquidState& liquid, const Container& container,
                         const FluidRegions& regions, float min_fraction, int level_axis) {
    ++revision;
    const float* const density = liquid.density.row(0);
    const float* const separated = liquid.separated.row(0);
    float* const is_wet = wet.row(0);
    for_indices(wet,
                [=](Index i) { is_wet[i] = density[i] > surface_density ? 1 - separated[i] : 0; });
    wrap_ghosts(wet);
    for (const int axis : {0, 1}) {
        Field& spacings = inverse_spacings.at(axis);
        const float* const aperture = container.apertures.at(axis).row(0);
        float* const inverse = spacings.row(0);
        const Index pitch = wet.pitch(axis);
        for_indices(wet, [=](Index i) {
            const float low = is_wet[i - pitch];
            const float high = is_wet[i];
            const float sum = std::min(density[i - pitch], 1.0F) + std::min(density[i], 1.0F);
            const float fraction =
                std::min(std::max(sum - 0.5F, min_fraction), 0.5F + surface_density);
            const float open = aperture[i] > 0 ? 1 : 0;
            inverse[i] = open * (low * high + (low - high) * (low - high) / fraction);
        });
        for (int side = 2 * axis; side < 2 * axis + 2 && !wet.boundary()[axis].periodic; ++side)
            for_faces_on(side, wet.grid(), [&](glm::ivec3 face) {
                const bool is_open = container.apertures.at(axis)[face] > 0;
                spacings[face] = is_open ? 2 * wet[cell_with_face(face, side)] : 0;
            });
        wrap_ghosts(spacings);
    }
    list_cells(liquid, container);
    close_shores(container, level_axis);
    sum_dirichlet_weights(container);
    find_full_regions(regions);
}

void FreeSurface::add_face(const Container& container, int axis, glm::ivec3 cell) {
    const glm::ivec3 before = wet.boundary().wrap_or_clamp(cell - step_along(axis), wet.grid());
    if (before == cell || container.apertures.at(axis)[cell] == 0) return;
    const Index own = index_at(wet, cell.x, cell.y);
    const Index other = index_at(wet, before.x, before.y);
    faces.push_back(wet[cell] > 0 ? Face{axis, own, own, other} : Face{axis, own, other, own});
}

// Most runs of cells are far from the surface and the spray, and are passed over as a whole.
void FreeSurface::list_cells(const LiquidState& liquid, const Container& container) {
    constexpr int run = 8;
    faces.clear(), fringe.clear();
    glm::ivec2 low(wet.columns(), wet.rows());
    glm::ivec2 high(0);
    for (int y = 0; y < wet.rows(); ++y) {
        const float* const is_wet = wet.row(y);
        const float* const density = liquid.density.row(y);
        const float* const below = wet.row(y - 1);
        for (int first = 0; first < wet.columns(); first += run) {
            float unlike = 0;
            WHORL_VECTORISE_SUM(unlike)
            for (int x = first; x < first + run; ++x)
                unlike += std::abs(is_wet[x] - is_wet[x - 1]) + std::abs(is_wet[x] - below[x]) +
                          (1 - is_wet[x]) * density[x];
            const int end = std::min(first + run, wet.columns());
            if (is_wet[first] > 0 || unlike != 0)
                low = glm::min(low, {first, y}), high = glm::max(high, {end, y + 1});
            for (int x = first; x < end && unlike != 0; ++x) {
                if (is_wet[x] != is_wet[x - 1]) add_face(container, 0, {x, y, 0});
                if (is_wet[x] != below[x]) add_face(container, 1, {x, y, 0});
                if (is_wet[x] == 0 && density[x] > 0) fringe.emplace_back(x, y);
            }
        }
    }
    wet_patch = {glm::min(low, high), high};
}

/// Whether a face with a Dirichlet condition is among the nearest wet cells that are connected to
/// `first`.
bool FreeSurface::reaches_surface(Index first) const {
    constexpr std::size_t max_searched = 64;
    const auto stride = static_cast<int>(wet.stride());
    std::vector<glm::ivec3> cells{{first % stride, first / stride, 0}};
    for (std::size_t k = 0; k < cells.size(); ++k) {
        for (int side = 0; side < 4; ++side) {
            const int axis = side / 2;
            if (inverse_spacings.at(axis)[face_of(cells[k], side)] == 0) continue;
            const glm::ivec3 next =
                wet.boundary().wrap_or_clamp(cells[k] + toward_side(side), wet.grid());

            if (next == cells[k] || wet[next] == 0) return true;
            if (cells.size() < max_searched && std::ranges::find(cells, next) == cells.end())
                cells.push_back(next);
        }
    }
    return false;
}

// On a shore, the small open part of a face may be above the level although its centre is below. A
// Dirichlet condition there would let a pool run uphill. The last one of a pocket of liquid must
// stay, or the Poisson equation would be singular there.
void FreeSurface::close_shores(const Container& container, int level_axis) {
    Field& spacings = inverse_spacings.at(level_axis);
    std::erase_if(faces, [&](const Face& face) {
        if (face.axis != level_axis || container.open.row(0)[face.empty_cell] >= 0.5F ||
            container.apertures.at(level_axis).row(0)[face.index] >= 0.5F)
            return false;
        const float spacing = std::exchange(spacings.row(0)[face.index], 0.0F);
        wrap_ghosts(spacings);
        if (reaches_surface(face.wet_cell)) return true;
        spacings.row(0)[face.index] = spacing;
        return false;
    });
    wrap_ghosts(spacings);
}

void FreeSurface::find_full_regions(const FluidRegions& regions) {
    full_regions_.clear();
    for (int region = 0; region < regions.count(); ++region)
        if (regions.region(region).sealed && regions.region(region).cells > 0)
            full_regions_.push_back(region);
    for (int y = wet.rows(); y-- > 0 && !full_regions_.empty();)
        for (const auto& [begin, end, region] : regions.runs(y))
            if (std::find(wet.row(y) + begin, wet.row(y) + end, 0.0F) != wet.row(y) + end)
                std::erase(full_regions_, region);
}

void FreeSurface::release_pistons(const Solids& solids, const Scene& scene,
                                  const FluidRegions& regions) {
    constexpr float min_piston_width = 1.5F; // In cells.
    constexpr float leak = 1e-4F * Poisson::open_weight;
    std::erase_if(full_regions_, [&](int region) {
        std::vector<glm::vec3> areas(scene.obstacles.size(), glm::vec3(0));
        const auto is_inside = [&](const SurfacePiece& piece) {
            return scene.obstacles[piece.body].density && regions.region_at(piece.cell) == region;
        };
        for (const SurfacePiece& piece : solids.surface.pieces)
            if (is_inside(piece)) areas[piece.body] += piece.area;
        bool has_piston = false;
        for (const SurfacePiece& piece : solids.surface.pieces)
            if (is_inside(piece) && glm::length(areas[piece.body]) > min_piston_width)
                dirichlet_weights[piece.cell] += leak, has_piston = true;
        return has_piston;
    });
}

void FreeSurface::sum_dirichlet_weights(const Container& container) {
    dirichlet_weights.clear();
    const auto weight_of = [&](int axis, Index face) {
        return Poisson::open_weight * container.apertures.at(axis).row(0)[face] *
               inverse_spacings.at(axis).row(0)[face];
    };
    for (const Face& face : faces)
        dirichlet_weights.row(0)[face.wet_cell] += weight_of(face.axis, face.index);
    for (int side = 0; side < 4; ++side)
        if (const int axis = side / 2; !wet.boundary()[axis].periodic)
            for_faces_on(side, wet.grid(), [&](glm::ivec3 face) {
                dirichlet_weights[cell_with_face(face, side)] +=
                    weight_of(axis, index_at(wet, face.x, face.y));
            });
}

// The mass term is negligible. A mass is 1 only so that its row counts as uniform, and takes the
// faster kernels. In a full region that would make a coarse cell's diagonal tiny, and not zero. The
// outflows are among the Dirichlet terms, so their faces weigh nothing.
void FreeSurface::assemble(Poisson& poisson, const Container& container, Patch patch) const {
    const float mass = fills_a_region() ? 0 : 1;
    poisson.set_diagonal_terms(
        [=, is_wet = wet.row(0), terms = dirichlet_weights.row(0),
         stride = wet.stride()](glm::ivec3 cell) {
            const Index i = cell.y * stride + cell.x;
            return Poisson::DiagonalTerms{mass * is_wet[i], terms[i]};
        },
        patch);
    const std::array apertures{container.apertures[0].row(0), container.apertures[1].row(0)};
    const float* const is_wet = wet.row(0);
    poisson.update_weights(
        [=, stride = wet.stride()](int axis, glm::ivec3 face) {
            const Index i = face.y * stride + face.x;
            return Poisson::open_weight * apertures[axis & 1][i] * is_wet[i] *
                   is_wet[i - (axis == 0 ? 1 : stride)];
        },
        patch);
}

void FreeSurface::constrain(RedBlackField& rhs, const FluidRegions& regions) const {
    for (int y = 0; y < wet.rows(); ++y) {
        for (const int parity : {0, 1}) {
            float* const half = rhs.half(y, parity);
            const float* const is_wet = wet.row(y) + parity;
            for (Index i = 0, count = rhs.count(parity); i < count; ++i) half[i] *= is_wet[2 * i];
        }
    }
    for (const int full : full_regions_) {
        const auto for_its_cells = [&](const auto& work) {
            for (int y = 0; y < wet.rows(); ++y)
                for (const auto& [begin, end, region] : regions.runs(y))
                    for (int x = begin; x < end && region == full; ++x) work(rhs(x, y));
        };
        double sum = 0;
        for_its_cells([&](float value) { sum += value; });
        const auto mean = static_cast<float>(sum / regions.region(full).cells);
        for_its_cells([&](float& value) { value -= mean; });
    }
}

void FreeSurface::subtract_gradient(Field& potential, Field& u, Field& v) const {
    float* const x = potential.row(0);
    const float* const is_wet = wet.row(0);
    for_indices(wet, {{-1, -1}, {wet.columns() + 1, wet.rows() + 1}},
                [=](Index i) { x[i] = is_wet[i] > 0 ? x[i] : 0; });
    wrap_ghosts(potential);
    for (const int axis : {0, 1}) {
        float* const speed = (axis == 0 ? u : v).row(0);
        const float* const inverse = inverse_spacings.at(axis).row(0);
        const Index pitch = wet.pitch(axis);
        for_indices(wet, {{0, 0}, glm::ivec2(wet.grid().counts() + step_along(axis))},
                    [=](Index i) { speed[i] -= inverse[i] * (x[i] - x[i - pitch]); });
    }
}

} // namespace whorl::liquid
