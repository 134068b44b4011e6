#pragma once

#include "base/stop.h"
#include "gpu/pass_factory.h"

#include <cstdint>

namespace whorl::gpu {

/// While it lives, beginning a pass of `passes` throws `Interrupted` once `stop` is due. Passes
/// that are queued cannot be called back, so it also keeps the queue short. The context must be in
/// use.
class PassThrottle {
public:
    PassThrottle(PassFactory& passes, const Stop& stop);
    PassThrottle(const PassThrottle&) = delete;
    PassThrottle& operator=(const PassThrottle&) = delete;
    ~PassThrottle();

private:
    void admit(std::int64_t cells);

    PassFactory& passes_;
    const Stop& stop_;
    std::int64_t batch_cells_ = 0; ///< Of the passes since the fence.
    GLsync fence_ = nullptr;
};

} // namespace whorl::gpu
