#pragma once

#include <array>
#include <cstdint>

namespace whorl {

/// Where the ink came from and went: start + added − faded − outflow − numerical = `Readouts::ink`.
struct Ledger {
    double start = 0; ///< What was loaded.
    double added = 0; ///< By emitters and strokes.
    double faded = 0;
    double outflow = 0;
    double numerical = 0; ///< Lost by the numerics; negative if they made ink.
};

/// What a simulation reports about itself, its own errors included.
struct Readouts {
    std::int64_t step = 0;     ///< Steps done.
    double time = 0;           ///< Simulated seconds.
    std::array<int, 2> grid{}; ///< Velocity cells along x and y.
    double residual = 0;       ///< RMS residual of the pressure equation over its RMS right side.
    int iterations = 0;        ///< Sweeps, iterations or cycles of the last projection.
    int substeps = 0;          ///< How many the last step took.
    double divergence = 0;     ///< RMS of the discrete divergence, 1/s.
    double ink = 0;            ///< Integral of the mean of the three channels.
    double energy = 0;         ///< Half the integral of speed squared.
    double max_speed = 0;
    double step_ms = 0; ///< Mean wall time of a step since time zero.
    Ledger ledger{};
    bool converged = true;        ///< False if the last solve gave up short of its tolerance.
    std::int64_t unconverged = 0; ///< How many have, since time zero.
};

} // namespace whorl
