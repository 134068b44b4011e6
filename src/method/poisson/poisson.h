#pragma once

#include "grid/allocation_meter.h"
#include "grid/red_black_field.h"

#include <functional>
#include <utility>
#include <vector>

namespace whorl {

/// The operator of the pressure equation, Σ weight × (x − x's neighbour) = b, summed over the four
/// or six faces of a cell. An open face weighs 1/4 and a wall nothing; past an outflow, the
/// neighbour is −x. While every inner face is open, no weights are stored, and the kernels take a
/// faster path.
///
/// For implicit diffusion it also has (leak × mass + wall) × x on its left side, which makes it the
/// Helmholtz operator. An open cell has a mass of 1 and no wall.
class Poisson {
public:
    static constexpr float open_weight = 0.25F;

    /// The weight of the low face of a cell along `axis`, or of the face past the last.
    using Weights = std::function<float(int axis, glm::ivec3 cell)>;

    /// The terms that pull a cell toward zero.
    struct Sink {
        float mass = 1;
        float wall = 0;
    };

    /// Without `weights`, all is open.
    Poisson(const Grid& grid, const Boundary& boundary, const Weights& weights = {},
            float leak = 0);

    /// For one that was made with a leak, and must keep one.
    void set_leak(float leak) { leak_ = leak, invert_diagonal(); }
    /// For one that has a leak and is not open. `reweigh` must follow, with the same patch.
    template <class SinkAt>
    void set_sinks(const SinkAt& sink_at, Patch patch) {
        for_cells(patch.first(), patch.last(), [&](glm::ivec3 cell) {
            const Sink sink = sink_at(cell);
            sinks_[0][cell] = sink.mass, sinks_[1][cell] = sink.wall;
        });
    }

    /// For one that is not open: sets the faces of the cells in `patch` anew. `weight` is as
    /// `Weights`.
    template <class Weight>
    void reweigh(const Weight& weight, Patch patch) {
        for (int axis = 0; axis < grid_.axes(); ++axis)
            for_cells(patch.first(), patch.last() + step_along(axis),
                      [&](glm::ivec3 face) { weights_[axis][face] = weight(axis, face); });
        settle_weights();
        for (const Row row : patch.rows())
            open_rows_[index_of(row, grid_)] = has_open_weights(row) ? 1 : 0;
    }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }
    [[nodiscard]] Ghosts ghosts() const { return {boundary_, grid_}; }
    [[nodiscard]] bool is_open() const { return weights_.empty(); }

    [[nodiscard]] float leak() const { return leak_; }
    [[nodiscard]] Sink sink(glm::ivec3 cell) const {
        return sinks_.empty() ? Sink{} : Sink{sinks_[0][cell], sinks_[1][cell]};
    }

    /// As `Weights`. The face past the last cell is there too.
    [[nodiscard]] float weight(int axis, glm::ivec3 cell) const {
        if (!is_open()) return weights_[axis][cell];
        return is_wall(axis, cell[axis]) ? 0 : open_weight;
    }
    [[nodiscard]] float weight(int axis, int x, Row row) const { return weight(axis, row.cell(x)); }
    /// What the faces of a cell that are on an outflow add to its diagonal, beyond their weights.
    [[nodiscard]] float grounding(glm::ivec3 cell) const;
    [[nodiscard]] float diagonal(glm::ivec3 cell) const;
    /// Whether the weights of a row are just those of open fluid, so that the faster kernels serve.
    [[nodiscard]] bool is_open(Row row) const {
        return is_open() || open_rows_[index_of(row, grid_)] != 0;
    }
    /// The rows of a layer from `first` on, and before `end`, that are all open or all not.
    [[nodiscard]] Span rows_like(Row first, int end) const {
        int y = is_open() ? end : first.y;
        while (y < end && is_open({y, first.z}) == is_open(first)) ++y;
        return {first.y, y};
    }

    /// Only if not open. The face past the last cell is in the place of a ghost.
    [[nodiscard]] const RedBlackField& weights(int axis) const { return weights_[axis]; }
    /// Only if not open, and with a leak.
    [[nodiscard]] const RedBlackField& masses() const { return sinks_[0]; }
    [[nodiscard]] const RedBlackField& walls() const { return sinks_[1]; }
    /// One half of a row, laid out as in a `RedBlackField`. Zero for a cell with no open face.
    [[nodiscard]] const float* inverse_diagonal(Row row, int parity) const {
        const auto kind = [](int index, int count) {
            return index == 0 ? 0 : index == count - 1 ? 2 : 1;
        };
        if (is_open()) row = {kind(row.y, grid_.rows), kind(row.z, grid_.layers)};
        return inverse_diagonal_.half(row, parity);
    }

private:
    [[nodiscard]] bool is_wall(int axis, int face) const;
    void settle_weights();
    [[nodiscard]] bool has_open_weights(Row row) const;
    void invert_half(Row row, int parity);
    void invert_diagonal();

    Grid grid_;
    Boundary boundary_;
    std::vector<RedBlackField> weights_;
    float leak_;
    std::vector<RedBlackField> sinks_;
    std::vector<char> open_rows_;
    RedBlackField
        inverse_diagonal_; ///< If open, of the first, any inner and the last row and layer.
};

/// Sums over a row or over the grid. Rows are added up in order, whichever thread made them.
struct Norms {
    double residual = 0; ///< Σ (b − A x)²
    double sum = 0;      ///< Σ x
    double size = 0;     ///< Σ x², roughly; only multigrid needs it
    double rhs = 0;      ///< Σ b², as first posed
    double speed = 0;    ///< Σ speed²
};

/// A Poisson equation, with its unknowns.
struct Equation : LinearSystem {
    explicit Equation(Poisson operation)
        : LinearSystem(operation.grid()), poisson(std::move(operation)), rows(row_count(x.grid())) {
        AllocationMeter::record(rows.size() * sizeof(Norms));
    }

    /// The sum of `rows`.
    [[nodiscard]] Norms norms() const;
    [[nodiscard]] Norms& norms_of(Row row) { return rows[index_of(row, x.grid())]; }

    Poisson poisson;
    std::vector<Norms> rows;
};

} // namespace whorl
