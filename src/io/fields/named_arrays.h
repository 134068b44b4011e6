#pragma once

#include "grid/field.h"
#include "whorl/session.h"

#include <string>
#include <vector>

namespace whorl::io {

/// A field as users get it in one array, and the quantities along that array's last axis.
struct NamedArray {
    std::string name;
    std::vector<Quantity> channels;

    [[nodiscard]] std::vector<FieldView> views(Session& session) const;
};

/// Lists the arrays of all the stored fields that `scene` can have.
[[nodiscard]] std::vector<NamedArray> stored_arrays(const Scene& scene);

/// Lists the means and the RMS values, such as "mean_u", which a scene with "measure.from" has.
[[nodiscard]] std::vector<NamedArray> statistics_arrays(const Scene& scene);

/// The share of each cell that the bodies fill, where they now are.
[[nodiscard]] Field solid_fractions_of(Session& session);

} // namespace whorl::io
