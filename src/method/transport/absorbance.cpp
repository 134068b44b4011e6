#include "method/transport/absorbance.h"

#include "base/ink_optics.h"

#include <algorithm>

namespace whorl {

void estimate_absorbance(State& state) {
    Scalar* const absorbance = state.find_scalar(absorbance_scalar);
    if (!absorbance) return;
    const std::vector<Field>& light = state.find_scalar(ink_scalar)->channels;
    const Scalar* const dark = state.find_scalar(dark_ink_scalar);
    ScalarRecords& records = state.records_of(*absorbance);
    for (const Row row : rows_of(absorbance->grid)) {
        for (int x = 0; x < absorbance->grid.columns; ++x) {
            const glm::vec3 own = glm::max(
                glm::vec3(light[0].row(row)[x], light[1].row(row)[x], light[2].row(row)[x]), 0.0F);
            const float strongest = std::max({own.r, own.g, own.b});
            const float darkness = dark ? std::max(dark->channels[0].row(row)[x], 0.0F) : 0;
            // This inverts `dark_part` for dark colours, and takes bright ones at full strength.
            const float amount =
                strongest + darkness + std::min(darkness, strongest * (1 / dark_ink_threshold - 1));
            const glm::vec3 depths =
                amount > 0 ? amount * absorbance_of(own / amount) : glm::vec3(0);
            for (int k = 0; k < 3; ++k) absorbance->channels[k].row(row)[x] = depths[k];
            records.nonzero = records.nonzero || amount > 0;
        }
    }
    for (Field& channel : absorbance->channels) channel.fill_ghosts();
    records.has_ledger = false;
}

} // namespace whorl
