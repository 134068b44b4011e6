#pragma once

#include "base/function_ref.h"
#include "whorl/error.h"

#include <atomic>

namespace whorl {

/// Tells the threads of one step whether to give it up. Once one of them has been told so, all are.
class Stop {
public:
    /// `wanted` must outlive it.
    explicit Stop(FunctionRef<bool()> wanted) : wanted_(wanted) {}

    [[nodiscard]] bool is_due() const {
        if (!due_ && wanted_()) due_ = true;
        return due_;
    }
    /// Only on the thread that called the solver.
    void throw_if_due() const {
        if (is_due()) throw Interrupted();
    }

private:
    FunctionRef<bool()> wanted_;
    mutable std::atomic<bool> due_ = false;
};

} // namespace whorl
