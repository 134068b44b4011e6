#pragma once

#include "whorl/session.h"

namespace whorl {

struct Session::Moment {
    Scene scene;
    Scene stable;
    Clock clock;
    std::unique_ptr<Solver::Saved> fields;
};

} // namespace whorl
