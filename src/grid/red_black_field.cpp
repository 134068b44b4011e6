#include "grid/red_black_field.h"

namespace whorl {

void RedBlackField::fill_ghost_slab(Ghost ghost) {
    if (!grid_.is_3d()) return fill_ghost_row(ghost.sign, ghost.from, ghost.at);
    for (int y = -1; y <= rows(); ++y) fill_ghost_row(ghost.sign, {y, ghost.from}, {y, ghost.at});
}

void RedBlackField::fill_ghost_row(float sign, Row from, Row to) {
    for (const int parity : {0, 1}) {
        const float* const source = half(from, parity);
        float* const cells = half(to, parity);
        const int length = (columns() + parity) / 2 + 1;
        if (sign == 1)
            std::copy_n(source - parity, length, cells - parity);
        else
            std::transform(source - parity, source - parity + length, cells - parity,
                           [sign](float value) { return sign * value; });
    }
}

void RedBlackField::fill_ghost_layers(Row row, const Ghosts& ghosts) {
    for (const Ghost* ghost : {&ghosts.back, &ghosts.front})
        if (row.z == ghost->from)
            ghosts.with_ghost_rows(
                row, [&](int y) { fill_ghost_row(ghost->sign, {y, row.z}, {y, ghost->at}); });
}

} // namespace whorl
