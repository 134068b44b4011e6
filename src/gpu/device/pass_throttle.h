#pragma once

#include "base/stop.h"
#include "gpu/device/device.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace whorl::gpu {

/// Makes a step interruptible. While it exists, beginning a pass throws `Interrupted` once `stop`
/// is due. Queued passes cannot be cancelled, so it also keeps the GPU's queue short with fences.
class PassThrottle {
public:
    PassThrottle(Device& device, const Stop& stop) : device_(device), stop_(stop) {
        device_.before_pass = [this](std::int64_t cells) { admit(cells); };
    }
    PassThrottle(const PassThrottle&) = delete;
    PassThrottle& operator=(const PassThrottle&) = delete;
    ~PassThrottle() {
        device_.before_pass = nullptr;
        glDeleteSync(fence_);
    }

private:
    /// The cells in a batch of passes, which is some tens of milliseconds of work at most.
    static constexpr std::int64_t hardware_batch_cells = std::int64_t{1} << 26;
    static constexpr std::int64_t software_batch_cells = std::int64_t{1} << 19;
    /// A pass over fewer cells takes as long as one over this many.
    static constexpr std::int64_t min_pass_cells = std::int64_t{1} << 14;

    /// When a batch is full, this waits for the batch before it, so the GPU always has work.
    void admit(std::int64_t cells) {
        if (batch_cells_ >= (device_.is_software() ? software_batch_cells : hardware_batch_cells)) {
            constexpr GLuint64 second = 1'000'000'000;
            if (fence_) glClientWaitSync(fence_, GL_SYNC_FLUSH_COMMANDS_BIT, second);
            glDeleteSync(std::exchange(fence_, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)));
            batch_cells_ = 0;
        }
        batch_cells_ += std::max(cells, min_pass_cells);
        stop_.throw_if_due();
    }

    Device& device_;
    const Stop& stop_;
    std::int64_t batch_cells_ = 0; ///< The cells of all passes since the last fence.
    GLsync fence_ = nullptr;
};

} // namespace whorl::gpu
