#pragma once

#include "base/quantities.h"
#include "cpu/field.h"
#include "cpu/team.h"

#include <array>
#include <optional>

namespace whorl::cpu {

/// Storage for the views of derived quantities, so that one view does not overwrite another. A
/// quantity gets its own field when it is first asked for, and keeps it.
class KeptViews {
public:
    /// Returns a view of a copy of `values`, which has a sample for each cell of `grid`. Rows that
    /// are unchanged are not written, because other threads may be reading an earlier view.
    [[nodiscard]] FieldView keep(Quantity quantity, FieldView values, const Grid& grid,
                                 const Team& team);

private:
    std::array<std::optional<Field>, quantity_count> fields_;
};

} // namespace whorl::cpu
