#include "gpu/device/pass_throttle.h"

#include <algorithm>
#include <utility>

namespace whorl::gpu {
namespace {

/// The cells in a batch of passes, which is some tens of milliseconds of work at most.
constexpr std::int64_t hardware_batch_cells = std::int64_t{1} << 26;
constexpr std::int64_t software_batch_cells = std::int64_t{1} << 19;
/// A pass over fewer cells takes as long as one over this many.
constexpr std::int64_t min_pass_cells = std::int64_t{1} << 14;

} // namespace

PassThrottle::PassThrottle(PassFactory& passes, const Stop& stop) : passes_(passes), stop_(stop) {
    passes_.before_pass = [this](const FieldSpec& spec) { admit(spec.grid.cells()); };
}

PassThrottle::~PassThrottle() {
    passes_.before_pass = nullptr;
    glDeleteSync(fence_);
}

// It waits for the batch before the latest, so the GPU always has work.
void PassThrottle::admit(std::int64_t cells) {
    if (batch_cells_ >=
        (passes_.device.is_software() ? software_batch_cells : hardware_batch_cells)) {
        constexpr GLuint64 second = 1'000'000'000;
        if (fence_) glClientWaitSync(fence_, GL_SYNC_FLUSH_COMMANDS_BIT, second);
        glDeleteSync(std::exchange(fence_, glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0)));
        batch_cells_ = 0;
    }
    batch_cells_ += std::max(cells, min_pass_cells);
    stop_.throw_if_due();
}

} // namespace whorl::gpu
