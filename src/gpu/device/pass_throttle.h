#pragma once

#include "base/stop.h"
#include "gpu/device/pass_factory.h"

#include <cstdint>

namespace whorl::gpu {

/// Makes a step interruptible. While it exists, beginning a pass throws `Interrupted` once `stop`
/// is due. Queued passes cannot be cancelled, so it also keeps the GPU's queue short with fences.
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
    std::int64_t batch_cells_ = 0; ///< The cells of all passes since the last fence.
    GLsync fence_ = nullptr;
};

} // namespace whorl::gpu
