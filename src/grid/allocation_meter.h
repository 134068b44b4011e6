#pragma once

#include <cstddef>
#include <utility>

namespace whorl {

/// Adds up the bytes of the fields and tables that this thread allocates during the meter's
/// lifetime. Estimates of memory use it, so sizes are stated only once, in the constructors.
class AllocationMeter {
public:
    AllocationMeter() : outer_(std::exchange(active_, this)) {}
    AllocationMeter(const AllocationMeter&) = delete;
    AllocationMeter& operator=(const AllocationMeter&) = delete;
    ~AllocationMeter() { active_ = outer_; }

    static void record(std::size_t bytes) {
        if (active_) active_->bytes_ += bytes;
    }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    static inline thread_local AllocationMeter* active_ = nullptr;

    AllocationMeter* outer_;
    std::size_t bytes_ = 0;
};

} // namespace whorl
