// The kernels of the Poisson solvers in 2D. Most tests run both without solids, where all face
// weights are equal, and with face weights that vary.
#include "cpu/poisson/red_black_rows.h"
#include "cpu/poisson/residual.h"
#include "cpu/poisson/sweeps.h"
#include "cpu/poisson/transfer.h"
#include "kernels/kernel_test.h"

namespace whorl::test {
namespace {

/// A Poisson equation A x = b with noise in x and b, and a reference copy in double precision.
struct PoissonCase {
    PoissonCase(const Discretization& of, bool weighted, std::mt19937& random)
        : equation(Poisson(of.flow, of.pressure_boundary,
                           weighted ? Poisson::Weights([](int axis, glm::ivec3 at) {
                               return varied_weight(axis, at.x, at.y);
                           })
                                    : nullptr)),
          field(of.flow, of.pressure_boundary), x(field), b(field), is_weighted(weighted) {
        const auto noise = [&](int, int) {
            return std::uniform_real_distribution(-1.0F, 1.0F)(random);
        };
        x = x.map(noise);
        b = b.map(noise);
        b = b.map([this, mean = b.mean()](int i, int j) { return b(i, j) - mean; });
        for (int j = 0; j < x.rows; ++j) {
            for (int i = 0; i < x.columns; ++i) {
                equation.x(i, j) = static_cast<float>(x(i, j));
                equation.b(i, j) = static_cast<float>(b(i, j));
            }
            equation.x.fill_ghosts(j, equation.poisson.ghosts());
        }
    }

    static float varied_weight(int axis, int i, int j) {
        return 0.1F + 0.015F * static_cast<float>((7 * i + 3 * j * j + 5 * axis) % 11);
    }

    /// The weight of a cell's low face along `axis`. It is zero at a Neumann boundary.
    [[nodiscard]] double weight(int axis, int i, int j) const {
        const int cells = axis == 0 ? x.columns : x.rows;
        const bool periodic = (axis == 0 ? field.boundary().x : field.boundary().y).periodic;
        if (!periodic && (axis == 0 ? i : j) % cells == 0) return 0;
        return is_weighted ? varied_weight(axis, i % x.columns, j % x.rows) : 0.25;
    }
    [[nodiscard]] double diagonal(int i, int j) const {
        return weight(0, i, j) + weight(0, i + 1, j) + weight(1, i, j) + weight(1, i, j + 1);
    }
    /// The value of A f in one cell.
    [[nodiscard]] double apply(const ReferenceField& f, int i, int j) const {
        return diagonal(i, j) * f(i, j) - weight(0, i, j) * f(i - 1, j) -
               weight(0, i + 1, j) * f(i + 1, j) - weight(1, i, j) * f(i, j - 1) -
               weight(1, i, j + 1) * f(i, j + 1);
    }
    [[nodiscard]] double relaxed(double omega, int i, int j) const {
        return x(i, j) + omega * (b(i, j) - apply(x, i, j)) / diagonal(i, j);
    }
    [[nodiscard]] ReferenceField residual() const {
        return x.map([&](int i, int j) { return b(i, j) - apply(x, i, j); });
    }
    /// Returns the kernel's x as a field, with the kernel's own ghost cells except in the corners.
    const Field& solved() {
        for (int j = 0; j < x.rows; ++j)
            for (int i = 0; i < x.columns; ++i) field.row(j)[i] = equation.x(i, j);
        field.fill_ghosts();
        for (int j = 0; j < x.rows; ++j)
            for (const int i : {-1, x.columns}) field.row(j)[i] = equation.x(i, j);
        for (int i = 0; i < x.columns; ++i)
            for (const int j : {-1, x.rows}) field.row(j)[i] = equation.x(i, j);
        return field;
    }
    /// Copies the kernel's x to the reference, and checks the residual norm and the sum that the
    /// kernel has reported for it.
    testing::AssertionResult norms_match() {
        x = ReferenceField(solved());
        const Norms norms = equation.norms();
        const auto cells = static_cast<double>(field.grid().cells());
        const double rms = std::sqrt(residual().mean(2));
        if (std::abs(std::sqrt(norms.residual / cells) - rms) < 1e-5 &&
            std::abs(norms.sum / cells - x.mean()) < 1e-4)
            return testing::AssertionSuccess();
        return testing::AssertionFailure()
               << std::sqrt(norms.residual / cells) << " is not " << rms;
    }

    Equation equation;
    Field field;
    ReferenceField x;
    ReferenceField b;
    bool is_weighted;
};

TEST_P(Kernel, DampedJacobiUpdatesAllCellsFromTheOldIterate) {
    for (const bool weighted : {false, true}) {
        PoissonCase problem(setup, weighted, random);
        RedBlackField spare(setup.flow);
        for (const int sweeps : {1, 4}) {
            cpu::sweep_jacobi(problem.equation, sweeps, spare, workers.team);
            for (int n = 0; n < sweeps; ++n)
                problem.x = problem.x.map([&](int i, int j) { return problem.relaxed(0.8, i, j); });
            EXPECT_TRUE(agree(problem.solved(), problem.x, 1e-5));
            EXPECT_TRUE(problem.norms_match());
        }
    }
}

TEST_P(Kernel, RowOrderGaussSeidelSolvesForEachCellInTurn) {
    for (const bool weighted : {false, true}) {
        PoissonCase problem(setup, weighted, random);
        RedBlackField spare(setup.flow);
        cpu::sweep_in_row_order(problem.equation, 2, spare, workers.team);
        for (int n = 0; n < 2 * shape.rows; ++n) {
            const int j = n % shape.rows;
            // Across a periodic boundary, the last cell of a row reads the first one's old value.
            const double old_first = problem.x(0, j);
            for (int i = 0; i < shape.columns; ++i) {
                const double stale = i < shape.columns - 1 ? 0
                                                           : problem.weight(0, i + 1, j) *
                                                                 (old_first - problem.x(0, j));
                problem.x.set(i, j, problem.relaxed(1, i, j) + stale / problem.diagonal(i, j));
            }
        }
        EXPECT_TRUE(agree(problem.solved(), problem.x, 1e-5));
        EXPECT_TRUE(problem.norms_match());
    }
}

TEST_P(Kernel, RedBlackSweepsUseTheTrueDiagonalOfThePoissonOperator) {
    for (const bool weighted : {false, true}) {
        PoissonCase problem(setup, weighted, random);
        cpu::relax(
            problem.equation, {0.25F, setup.pressure_boundary, &problem.equation.poisson}, 2, true,
            [](Rows) {}, [&](Rows rows) { cpu::residual_norm_rows(problem.equation, rows); },
            workers.team);
        for (int half = 0; half < 4; ++half)
            problem.x = problem.x.map([&](int i, int j) {
                return (i + j + half) % 2 != 0 ? problem.x(i, j)
                                               : problem.relaxed(half == 3 ? 0.5 : 1, i, j);
            });
        EXPECT_TRUE(agree(problem.solved(), problem.x, 1e-5));
        EXPECT_TRUE(problem.norms_match());
    }
}

TEST_P(Kernel, RestrictionSumsOverTheFineCells) {
    for (const bool weighted : {false, true}) {
        PoissonCase problem(setup, weighted, random);
        CoarseLevel coarse(problem.equation.poisson, Vec3(1));
        const auto check = [&](const ReferenceField& fine) {
            RedBlackField& difference = coarse.equation.b;
            for (int j = 0; j < shape.rows; ++j)
                for (int i = 0; i < shape.columns; ++i)
                    difference(i / 2, j / 2) -= static_cast<float>(fine(i, j));
            for (int j = 0; j < difference.rows(); ++j)
                for (int i = 0; i < difference.columns(); ++i)
                    ASSERT_NEAR(difference(i, j), 0, 1e-5) << i << ' ' << j;
        };
        cpu::restrict_rhs(problem.equation, coarse, rows_of(setup.flow));
        check(problem.b);
        cpu::restrict_residual(problem.equation, coarse, rows_of(setup.flow));
        check(problem.residual());
        EXPECT_TRUE(problem.norms_match());
    }
}

/// Returns the two coarse cells whose centres enclose that of a fine cell, and the interpolation
/// weight of the second.
std::tuple<int, int, double> prolongation_stencil(int fine, int cells, AxisBoundary axis) {
    const int count = (cells + 1) / 2;
    const auto width = [&](int i) { return std::min(2, cells - 2 * ((i + count) % count)); };
    const int own = fine / 2;
    const int next = own + (fine % 2 == 0 ? -1 : 1);
    const double offset = std::abs(fine + 0.5 - (2 * own + width(own) / 2.0));
    return {own, axis.wrap_or_clamp(next, count), offset / ((width(own) + width(next)) / 2.0)};
}

TEST_P(Kernel, ProlongationIsBilinearBetweenTheCoarseCentres) {
    PoissonCase problem(setup, false, random);
    CoarseLevel coarse(problem.equation.poisson, Vec3(1));
    RedBlackField& c = coarse.equation.x;
    for (int j = 0; j < c.rows(); ++j) {
        for (int i = 0; i < c.columns(); ++i) c(i, j) = static_cast<float>(problem.b(i, j));
        c.fill_ghosts(j, coarse.equation.poisson.ghosts());
    }
    for (const bool add : {true, false}) {
        cpu::prolong(coarse, problem.equation, add, rows_of(setup.flow));
        EXPECT_TRUE(agree(problem.solved(), problem.x.map([&](int i, int j) {
            const auto [left, right, across] =
                prolongation_stencil(i, shape.columns, setup.pressure_boundary.x);
            const auto [low, high, up] =
                prolongation_stencil(j, shape.rows, setup.pressure_boundary.y);
            const ReferenceField& b = problem.b;
            return (add ? problem.x(i, j) : 0) +
                   std::lerp(std::lerp(b(left, low), b(right, low), across),
                             std::lerp(b(left, high), b(right, high), across), up);
        }),
                          1e-6));
    }
}

TEST_P(Kernel, AMultigridCycleReducesTheResidualAtLeastFivefold) {
    for (const bool weighted : {false, true}) {
        PoissonCase problem(setup, weighted, random);
        const double initial_residual = std::sqrt(problem.residual().mean(2));
        cpu::WavefrontMultigrid multigrid(problem.equation.poisson);
        multigrid.begin(problem.equation, false, [](Rows) {}, workers.team);
        for (int cycle = 0; cycle < 4; ++cycle) multigrid.cycle(problem.equation, workers.team);
        EXPECT_TRUE(problem.norms_match());
        EXPECT_LT(std::sqrt(problem.residual().mean(2)) / initial_residual, std::pow(0.2, 4))
            << weighted;
    }
}

/// Returns M⁻¹ r, where M is the modified incomplete Cholesky factorisation MIC(0). It leaves out
/// the couplings across periodic boundaries.
ReferenceField precondition(const PoissonCase& problem, const ReferenceField& r) {
    const auto coupling = [&](int axis, int i, int j) {
        return (axis == 0 ? i % r.columns : j % r.rows) == 0 || i < 0 || j < 0
                   ? 0
                   : problem.weight(axis, i, j);
    };
    ReferenceField inverse = r;
    ReferenceField z = r;
    for (int j = 0; j < r.rows; ++j) {
        for (int i = 0; i < r.columns; ++i) {
            const double left = coupling(0, i, j);
            const double below = coupling(1, i, j);
            const double pivot =
                problem.diagonal(i, j) -
                left * (left + 0.995 * coupling(1, i - 1, j + 1)) * inverse(i - 1, j) -
                below * (below + 0.995 * coupling(0, i + 1, j - 1)) * inverse(i, j - 1);
            inverse.set(i, j,
                        1 / (pivot < problem.diagonal(i, j) / 4 ? problem.diagonal(i, j) : pivot));
            z.set(i, j, inverse(i, j) * (r(i, j) + left * z(i - 1, j) + below * z(i, j - 1)));
        }
    }
    for (int j = r.rows - 1; j >= 0; --j)
        for (int i = r.columns - 1; i >= 0; --i)
            z.set(i, j,
                  z(i, j) + inverse(i, j) * (coupling(0, i + 1, j) * z(i + 1, j) +
                                             coupling(1, i, j + 1) * z(i, j + 1)));
    return z;
}

TEST_P(Kernel, ConjugateGradientsMatchTheTextbookIterationWithMic0) {
    const auto dot = [](const ReferenceField& a, const ReferenceField& b) {
        return a.map([&](int i, int j) { return a(i, j) * b(i, j); }).mean();
    };
    for (const bool weighted : {false, true}) {
        PoissonCase problem(setup, weighted, random);
        cpu::ConjugateGradients method(problem.equation.poisson);
        method.begin(problem.equation, workers.team);
        ReferenceField d = problem.x;
        double previous_rho = 0;
        // On one column the factor is exact, and a second iteration has only rounding to work on.
        for (int n = 0; n < (shape.columns > 1 ? 2 : 1); ++n) {
            const ReferenceField r = problem.residual();
            const ReferenceField z = precondition(problem, r);
            const double rho = dot(r, z);
            d = d.map(
                [&](int i, int j) { return z(i, j) + (n > 0 ? rho / previous_rho * d(i, j) : 0); });
            const double alpha =
                rho / dot(d, d.map([&](int i, int j) { return problem.apply(d, i, j); }));
            problem.x = d.map([&](int i, int j) { return problem.x(i, j) + alpha * d(i, j); });
            previous_rho = rho;
            const double squares = method.iterate(problem.equation, workers.team);
            EXPECT_NEAR(squares / static_cast<double>(setup.flow.cells()),
                        problem.residual().mean(2), 1e-4);
        }
        EXPECT_TRUE(agree(problem.solved(), problem.x, 1e-3));
    }
}

TEST_P(Kernel, TheNormOfTheRightHandSideSumsItsSquaresOverARow) {
    // The right-hand side is b = −h ∇·u / 4.
    const ReferenceField divergence =
        divergence_of(ReferenceField(state.velocity[0]), ReferenceField(state.velocity[1]));
    double squares = 0;
    for (int x = 0; x < shape.columns; ++x) squares += std::pow(h * divergence(x, 2) / 4, 2);
    cpu::assemble_rhs_rows(state.velocity, pressure_equation, false, Rows::only(2));
    const double assembled = std::exchange(pressure_equation.rows[2].rhs, 0);
    EXPECT_NEAR(assembled, squares, 1e-5 * squares);
    cpu::rhs_norm_rows(pressure_equation, Rows::only(2));
    EXPECT_NEAR(pressure_equation.rows[2].rhs, assembled, 1e-5 * assembled);
}

} // namespace
} // namespace whorl::test
