#pragma once

#include "base/function_ref.h"
#include "whorl/error.h"

#include <atomic>

namespace whorl {

/// A cancellation token for one step. Once it has told one thread to stop, it tells all of them.
class Stop {
public:
    /// `wanted` says whether the caller wants to cancel, and must outlive the token.
    explicit Stop(FunctionRef<bool()> wanted) : wanted_(wanted) {}

    [[nodiscard]] bool is_due() const {
        if (!due_ && wanted_()) due_ = true;
        return due_;
    }
    /// May be called only on the thread that called the solver.
    void throw_if_due() const {
        if (is_due()) throw Interrupted();
    }

private:
    FunctionRef<bool()> wanted_;
    mutable std::atomic<bool> due_ = false;
};

} // namespace whorl
