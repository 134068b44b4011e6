#include "cpu/restore_mean.h"

#include "cpu/measure.h"

#include <cmath>
#include <span>

namespace whorl::cpu {

void restore_mean(Field& channel, double mean, Scratch& scratch) {
    const double missing = mean / mean_of(channel, scratch) - 1;
    if (!(std::abs(missing) < 0.5)) return;
    scratch.team.for_rows(channel.grid(), [&, share = static_cast<float>(missing)](Row row) {
        for (float& value : std::span(channel.row(row), channel.columns())) value += share * value;
        channel.renew_ghosts(row);
    });
}

} // namespace whorl::cpu
