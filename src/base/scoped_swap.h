#pragma once

#include <utility>

namespace whorl {

/// Swaps two buffers, and swaps them back at the end of its scope, even if the step is interrupted.
template <class Buffer>
class ScopedSwap {
public:
    ScopedSwap(Buffer& one, Buffer& other) : one_(one), other_(other) { std::swap(one_, other_); }
    ScopedSwap(const ScopedSwap&) = delete;
    ScopedSwap& operator=(const ScopedSwap&) = delete;
    ~ScopedSwap() { std::swap(one_, other_); }

private:
    Buffer& one_;
    Buffer& other_;
};

} // namespace whorl
