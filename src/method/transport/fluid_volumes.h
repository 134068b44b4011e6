#pragma once

#include "base/disjoint_sets.h"
#include "geometry/cut_cells/cut_samples.h"
#include "geometry/cut_cells/fluid_regions.h"
#include "method/transport/body_images.h"

#include <span>
#include <vector>

namespace whorl {

/// The cells of a scalar's grid that lie near the surfaces of the bodies.
class SurfaceCells {
public:
    struct Cell {
        glm::ivec3 at;
        float distance; ///< To the nearest surface, in cells.
        int image;      ///< The image that has this surface.
        bool is_cut = false;
        bool in_band = false; ///< A kernel that ignores the bodies may give it a wrong value.
    };

    explicit SurfaceCells(const Grid& grid) : indices_(grid.counts(), 0) {}

    void clear();
    void add(const Cell& cell);

    [[nodiscard]] std::span<const Cell> all() const { return cells_; }
    /// The indices in `all` of the cells that a surface may pass through.
    [[nodiscard]] std::span<const int> cut() const { return cut_; }
    /// It is null if the cell is far from all surfaces.
    [[nodiscard]] const Cell* find(glm::ivec3 at) const {
        return indices_[at] > 0 ? &cells_[indices_[at] - 1] : nullptr;
    }

private:
    SparseTable<int> indices_; ///< They count from 1.
    std::vector<Cell> cells_;
    std::vector<int> cut_;
};

/// The control volumes of a scalar among bodies. A cell's capacity is the volume of fluid, in
/// cells, that its value stands for, so the scalar's integral is Σ capacity × value.
///
/// A cell that a thin wall cuts may hold fluid from both sides. Such a cell has no capacity, and
/// each part of its fluid is merged with a cell on that part's own side. Cells with a capacity are
/// therefore connected if they touch, and nothing that passes between them can cross a wall.
class FluidVolumes {
public:
    using Run = FluidRegions::Run;
    /// A cell whose capacity is neither 0 nor 1.
    struct PartialCell {
        int x;
        float capacity;
        int region;
    };
    struct Region {
        double volume = 0;
        unsigned sides = 0; ///< Bit k is set if it touches side k of the box.
    };

    FluidVolumes(const Grid& grid, const Boundary& boundary);

    /// It also fills `surface`. The volumes depend only on the poses of the images.
    void find(const BodyImages& images, SurfaceCells& surface);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] float capacity(glm::ivec3 cell) const { return capacities_[cell]; }
    /// The runs cover the row. Those of cells with no capacity are `FluidRegions::solid`.
    [[nodiscard]] std::span<const Run> runs(Row row) const { return runs_.row(row); }
    [[nodiscard]] std::span<const PartialCell> partial_cells(Row row) const {
        return partial_.row(row);
    }
    /// The connected components of the fluid.
    [[nodiscard]] std::span<const Region> regions() const { return regions_; }
    /// For a cell that has a capacity.
    [[nodiscard]] int region_at(glm::ivec3 cell) const {
        return regions_.size() == 1 ? 0 : search_region(cell);
    }
    [[nodiscard]] double volume() const;

    /// Calls `visit(x, capacity)` for the cells of a row whose capacity is not 1.
    template <class Visit>
    void for_cut_and_solid_cells(Row row, const Visit& visit) const {
        for (const PartialCell& cell : partial_cells(row)) visit(cell.x, cell.capacity);
        for (const Run& run : runs(row))
            for (int x = run.begin; x < run.end && run.region == FluidRegions::solid; ++x)
                visit(x, 0.0F);
    }

    /// Gives each merged cell the mean of its fluid, and the first layer of solid cells the value
    /// beside them. It fills the ghost cells.
    void extrapolate(std::span<Field> fields) const;
    /// The stencils of diffusion that conserves the integral, with no flux through the surfaces.
    [[nodiscard]] const CutSamples& diffusion_stencils();
    /// The fraction of each cell that is solid. After `extrapolate`, the integral is also
    /// Σ (1 − fraction) × value.
    [[nodiscard]] Field solid_fractions() const;

private:
    /// Some fluid of a cell that has no capacity. Those of one cell are consecutive.
    struct MergedPart {
        glm::ivec3 cell;
        glm::ivec3 owner;
        Vec3 point;
        int image;
        float volume;
        float weight = 1; ///< Its volume over that of the cell's parts so far.
    };

    void mark(const BodyImage& image, int index, SurfaceCells& surface);
    void mark_row(const BodyImage& image, int index, Row row, Span columns, SurfaceCells& surface);
    void widen(Row row, int begin, int end);
    void measure_cut_cells(const BodyImages& images, const SurfaceCells& surface);
    void merge_parts(const BodyImages& images);
    [[nodiscard]] bool find_owner(MergedPart& part, const BodyImages& images) const;
    void list_solid_layer(const SurfaceCells& surface);
    void find_runs();
    void join_runs();
    void number_regions();
    [[nodiscard]] int search_region(glm::ivec3 cell) const;

    Grid grid_;
    Boundary boundary_;
    SparseTable<float> capacities_;
    Table<Span> spans_; ///< Outside its span, a row's cells and their neighbours are all fluid.
    std::vector<MergedPart> parts_;
    ByRow<Run> runs_;
    ByRow<PartialCell> partial_;
    std::vector<Region> regions_;
    DisjointSets connected_;
    std::vector<int> numbers_;
    CutSamples stencils_;
    bool has_stencils_ = false;
};

} // namespace whorl
