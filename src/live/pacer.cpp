#include "live/pacer.h"

#include <algorithm>
#include <cmath>

namespace whorl::live {

void Pacer::run(double elapsed, double speed, double step) {
    const double frame = std::min(elapsed, longest_frame);
    owed_ = std::min(owed_ + frame * speed, step + std::max(frame, longest_wait) * speed);
}

int Pacer::take(double step) {
    const double due = std::floor(owed_ / step);
    owed_ = std::max(owed_ - due * step, 0.0);
    return static_cast<int>(due);
}

} // namespace whorl::live
