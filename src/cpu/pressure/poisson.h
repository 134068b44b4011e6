#pragma once

#include "cpu/checker_field.h"

#include <functional>
#include <utility>
#include <vector>

namespace whorl::cpu {

/// The operator of the pressure equation, Σ weight × (x − x's neighbour) = b, summed over the four
/// faces of a cell. An open face weighs 1/4 and a wall nothing; past an outflow, the neighbour is
/// −x. While every inner face is open, no weights are stored, and the kernels take a faster path.
class Poisson {
public:
    static constexpr float open_weight = 0.25F;

    /// The weight of the low face of cell (x, y) along `axis`, or of the face past the last: 0 is
    /// x, 1 is y.
    using Weights = std::function<float(int axis, int x, int y)>;

    /// Without `weights`, all is open.
    Poisson(const Grid& grid, const Boundary& boundary, const Weights& weights = {});

    /// For one that is not open: sets the faces of the cells in `patch` anew. `weight` is as
    /// `Weights`.
    template <class Weight>
    void reweigh(const Weight& weight, Patch patch) {
        for (const int axis : {0, 1})
            for (int y = patch.low.y; y < patch.high.y + axis; ++y)
                for (int x = patch.low.x; x < patch.high.x + 1 - axis; ++x)
                    weights_[axis](x, y) = weight(axis, x, y);
        settle_weights();
        for (int y = patch.low.y; y < patch.high.y; ++y)
            open_rows_[y] = has_open_weights(y) ? 1 : 0;
    }

    [[nodiscard]] static std::size_t bytes(const Grid& grid, bool open);

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }
    [[nodiscard]] Ghosts ghosts() const { return {boundary_, grid_.columns, grid_.rows}; }
    [[nodiscard]] bool is_open() const { return weights_.empty(); }

    /// As `Weights`. The face past the last cell is there too.
    [[nodiscard]] float weight(int axis, int x, int y) const {
        if (!is_open()) return weights_[axis](x, y);
        return is_wall(axis, x, y) ? 0 : open_weight;
    }
    /// What the faces of a cell that are on an outflow add to its diagonal, beyond their weights.
    [[nodiscard]] float grounding(int x, int y) const;
    [[nodiscard]] float diagonal(int x, int y) const;

    /// Whether the weights of a row are just those of open fluid, so that the faster kernels serve.
    [[nodiscard]] bool is_open(int y) const { return is_open() || open_rows_[y] != 0; }

    /// Only if not open. The face past the last cell is in the place of a ghost.
    [[nodiscard]] const CheckerField& weights(int axis) const { return weights_[axis]; }
    /// One half of a row, laid out as in a `CheckerField`. Zero for a cell with no open face.
    [[nodiscard]] const float* inverse_diagonal(int y, int parity) const {
        if (is_open()) y = y == 0 ? 0 : y == grid_.rows - 1 ? 2 : 1;
        return inverse_diagonal_.half(y, parity);
    }

private:
    [[nodiscard]] bool is_wall(int axis, int x, int y) const;
    void settle_weights();
    [[nodiscard]] bool has_open_weights(int y) const;
    void invert_half(int y, int parity);
    void invert_diagonal();

    Grid grid_;
    Boundary boundary_;
    std::vector<CheckerField> weights_;
    std::vector<char> open_rows_;
    CheckerField inverse_diagonal_; ///< If open, of the first, any inner and the last row.
};

/// Sums over a row or over the grid. Rows are added up in order, whichever thread made them.
struct Norms {
    double residual = 0;   ///< Σ (b − A x)²
    double level = 0;      ///< Σ x
    double size = 0;       ///< Σ x², roughly; only multigrid needs it
    double right_side = 0; ///< Σ b², as first posed
    double speed = 0;      ///< Σ (u² + v²)
};

/// A Poisson equation, with its unknowns.
struct Equation : LinearSystem {
    explicit Equation(Poisson operation)
        : LinearSystem(operation.grid()), poisson(std::move(operation)),
          rows(static_cast<std::size_t>(x.rows())) {}

    [[nodiscard]] static std::size_t bytes(const Grid& grid, bool open);
    /// The sum of `rows`.
    [[nodiscard]] Norms norms() const;

    Poisson poisson;
    std::vector<Norms> rows;
};

} // namespace whorl::cpu
