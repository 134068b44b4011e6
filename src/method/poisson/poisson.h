#pragma once

#include "base/compiler_hints.h"
#include "grid/allocation_meter.h"
#include "grid/sparse_red_black_field.h"

#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace whorl {

/// The matrix A of the pressure's Poisson equation. It is the negative five-point or seven-point
/// Laplacian, times h²/4, with a weight for each face:
///
///     (A x)[cell] = Σ weight × (x[cell] − x[neighbour]).
///
/// A face weighs its aperture / 4. So at solids, walls and inflows the weight is zero, which is the
/// Neumann boundary condition ∂p/∂n = 0. At an outflow the ghost cell is −x, which is the Dirichlet
/// boundary condition p = 0. If every inner face is open, the operator is uniform: it stores no
/// weights, and the kernels are faster.
///
/// Implicit diffusion adds (shift × mass + dirichlet) × x[cell], which makes a Helmholtz operator.
class Poisson {
public:
    static constexpr float open_weight = 0.25F;
    /// The shift of the operator of a liquid, which needs the Dirichlet terms and no mass. It stays
    /// negligible on the coarse levels, each of which has four times the last one's.
    static constexpr float negligible_shift = 1e-24F;

    /// The weight of the low face of a cell along `axis`, or of the face past the last.
    using Weights = std::function<float(int axis, glm::ivec3 cell)>;

    /// The Helmholtz terms of one cell. The defaults are those of open fluid.
    struct DiagonalTerms {
        float mass = 1;
        float dirichlet = 0; ///< The weight toward a surface on which x = 0.
    };

    /// Without `weights`, the operator is uniform.
    Poisson(const Grid& grid, const Boundary& boundary, const Weights& weights = {},
            float shift = 0);

    /// The shift must be positive, and must have been so at construction.
    void set_diagonal_shift(float shift) { shift_ = shift, invert_diagonal(); }
    /// Needs stored weights and a shift. `update_weights` must follow, with the same patch.
    template <class TermsAt>
    void set_diagonal_terms(const TermsAt& terms_at, Patch patch) {
        for_cells(patch.first(), patch.last(), [&](glm::ivec3 cell) {
            const DiagonalTerms terms = terms_at(cell);
            terms_[0][cell] = terms.mass, terms_[1][cell] = terms.dirichlet;
        });
    }

    /// Sets the stored weights of the faces in `patch`. `weight` is called like `Weights`.
    template <class Weight>
    void update_weights(const Weight& weight, Patch patch) {
        WHORL_UNROLL(3)
        for (int axis = 0; axis < 3; ++axis) {
            if (axis == grid_.axes()) break;
            const Patch faces = Patch::between(patch.first(), patch.last() + 1 + step_along(axis));
            const Span open = open_columns(axis);
            const Span xs{std::max(faces.low.x, open.begin), std::min(faces.high.x, open.end)};
            for (const Row row : faces.rows()) {
                int x = xs.begin;
                if (weights_[axis].is_shared(row))
                    while (x < xs.end && weight(axis, row.cell(x)) == open_weight) ++x;
                for (int parity = 0; parity < 2 && x < xs.end; ++parity) {
                    float* const half = weights_[axis].edit_half(row, parity);
                    for (int i = (x + 1 - parity) / 2; 2 * i + parity < xs.end; ++i)
                        half[i] = weight(axis, row.cell(2 * i + parity));
                }
            }
        }
        finish_weights(patch);
    }

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] const Boundary& boundary() const { return boundary_; }
    [[nodiscard]] Ghosts ghosts() const { return {boundary_, grid_}; }
    [[nodiscard]] bool is_uniform() const { return weights_.empty(); }

    [[nodiscard]] float diagonal_shift() const { return shift_; }
    /// Whether this is the operator of a liquid, or a coarser level of that.
    [[nodiscard]] bool has_free_surface() const { return has_free_surface_; }
    void mark_free_surface() { has_free_surface_ = true; }
    [[nodiscard]] DiagonalTerms diagonal_terms(glm::ivec3 cell) const {
        return terms_.empty() ? DiagonalTerms{} : DiagonalTerms{terms_[0][cell], terms_[1][cell]};
    }

    /// The weight of the low face of a cell along `axis`, or of the face past the last.
    [[nodiscard]] float weight(int axis, glm::ivec3 cell) const {
        return is_uniform() ? weight_in_open_fluid(axis, cell[axis]) : weights_[axis][cell];
    }
    [[nodiscard]] float weight(int axis, int x, Row row) const { return weight(axis, row.cell(x)); }
    /// The sum of the weights of a cell's faces on Dirichlet edges. The diagonal has them twice.
    [[nodiscard]] float dirichlet_edge_weight(glm::ivec3 cell) const;
    [[nodiscard]] float diagonal(glm::ivec3 cell) const;
    /// Whether a row has the coefficients of open fluid, so that the uniform kernels can be used.
    [[nodiscard]] bool is_uniform(Row row) const {
        return is_uniform() || uniform_rows_[index_of(row, grid_)] != 0;
    }
    /// The rows from `first` on, and before `end`, that one call of a kernel can take. That is a
    /// run of uniform rows, or else a single row.
    [[nodiscard]] Span run_of_rows(Row first, int end) const {
        int y = is_uniform() ? end : first.y;
        while (y < end && is_uniform({y, first.z})) ++y;
        return {first.y, std::max(y, first.y + 1)};
    }

    /// The stored weights. The face past the last cell takes the position of a ghost cell.
    [[nodiscard]] const SparseRedBlackField& weights(int axis) const { return weights_[axis]; }
    /// These exist only with stored weights and a shift.
    [[nodiscard]] const RedBlackField& masses() const { return terms_[0]; }
    [[nodiscard]] const RedBlackField& dirichlet_weights() const { return terms_[1]; }
    /// For one half of a row, as in a `RedBlackField`. It is zero for a cell with no open face.
    [[nodiscard]] const float* inverse_diagonal(Row row, int parity) const {
        const auto kind = [](int index, int count) {
            return index == 0 ? 0 : index == count - 1 ? 2 : 1;
        };
        if (!is_uniform(row)) return inverse_diagonal_->half(row, parity);
        return uniform_inverse_diagonal_.half({kind(row.y, grid_.rows), kind(row.z, grid_.layers)},
                                              parity);
    }

private:
    [[nodiscard]] bool is_neumann_face(int axis, int face) const;
    [[nodiscard]] float weight_in_open_fluid(int axis, int face) const {
        return is_neumann_face(axis, face) ? 0 : open_weight;
    }
    /// The columns in which the weights along `axis` are open in open fluid. Along x they leave out
    /// a Neumann edge, and along y and z they include the ghost columns.
    [[nodiscard]] Span open_columns(int axis) const;
    void impose_edges_on_weights(Patch cells);
    void finish_weights(Patch patch);
    [[nodiscard]] bool has_uniform_weights(Row row) const;
    void invert_half(Row row, int parity);
    void invert_diagonal();
    void invert_row(Row row);

    Grid grid_;
    Boundary boundary_;
    std::vector<SparseRedBlackField> weights_;
    float shift_;
    bool has_free_surface_ = false;
    std::vector<RedBlackField> terms_;
    std::vector<char> uniform_rows_;
    /// For the uniform rows. It has only the first, one inner and the last row and layer.
    RedBlackField uniform_inverse_diagonal_;
    std::optional<SparseRedBlackField> inverse_diagonal_; ///< For the other rows.
};

/// Sums over a row or over the grid. The rows are added in order, whichever thread computed them.
struct Norms {
    double residual = 0;      ///< Σ (b − A x)²
    double sum = 0;           ///< Σ x
    double x_squares = 0;     ///< Σ x², approximately; only multigrid needs it
    double rhs = 0;           ///< Σ b², as it was first assembled
    double speed_squares = 0; ///< Σ |u|²
};

/// A x = b: the operator, the unknowns, the right-hand side, and the norms of each row.
struct Equation : LinearSystem {
    explicit Equation(Poisson matrix)
        : LinearSystem(matrix.grid()), poisson(std::move(matrix)), rows(row_count(x.grid())) {
        AllocationMeter::record(rows.size() * sizeof(Norms));
    }

    /// The sum of `rows`.
    [[nodiscard]] Norms norms() const;
    [[nodiscard]] Norms& norms_of(Row row) { return rows[index_of(row, x.grid())]; }

    Poisson poisson;
    std::vector<Norms> rows;
};

} // namespace whorl
