#pragma once

#include "whorl/session.h"

namespace whorl {

/// It never changes, so any thread may hold it.
struct Session::Moment {
    /// Without the pictures, which it shares.
    [[nodiscard]] std::size_t bytes() const;

    Scene scene;
    Scene stable;
    Clock clock;
    std::unique_ptr<Solver::Saved> fields;
};

} // namespace whorl
