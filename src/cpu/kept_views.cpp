#include "cpu/kept_views.h"

#include <algorithm>
#include <cstring>

namespace whorl::cpu {

FieldView KeptViews::keep(Quantity quantity, FieldView values, const Grid& grid, const Team& team) {
    std::optional<Field>& field = fields_.at(static_cast<std::size_t>(quantity));
    if (!field) field.emplace(grid);
    team.for_rows(grid, [&](Row row) {
        const std::span<const float> from = values.layer(row.z).row(row.y);
        if (std::memcmp(field->row(row), from.data(), from.size_bytes()) != 0)
            std::ranges::copy(from, field->row(row));
    });
    return field->view();
}

} // namespace whorl::cpu
