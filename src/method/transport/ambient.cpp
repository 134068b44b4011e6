#include "method/transport/ambient.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace whorl {
namespace {

/// The range of some values, and how many of them lie below and above a given one.
struct ValueCounts {
    float min;
    float max;
    std::int64_t below = 0;
    std::int64_t above = 0;
    std::int64_t count = 0;
};

template <class Visit>
void for_values(FieldView field, const Visit& visit) {
    for (const Row row : Rows{{0, field.rows}, {0, field.layers}})
        for (const float value : field.layer(row.z).row(row.y)) visit(value);
}

ValueCounts count_around(FieldView field, float middle) {
    ValueCounts values{field(0, 0), field(0, 0)};
    for_values(field, [&](float value) {
        values = {std::min(values.min, value), std::max(values.max, value),
                  values.below + (value < middle ? 1 : 0), values.above + (value > middle ? 1 : 0),
                  values.count + 1};
    });
    return values;
}

double median_of(FieldView field, std::int64_t count) {
    std::vector<float> values;
    values.reserve(static_cast<std::size_t>(count));
    for_values(field, [&](float value) { values.push_back(value); });
    const auto middle = values.begin() + static_cast<std::ptrdiff_t>((count - 1) / 2);
    std::ranges::nth_element(values, middle);
    return count % 2 == 1 ? *middle
                          : (double{*middle} + *std::min_element(middle + 1, values.end())) / 2;
}

} // namespace

double ambient_of_starts(const Field& temperature, ScalarOffset offset) {
    const float ambient = offset.stored(offset.ambient);
    const ValueCounts values = count_around(temperature.view(), ambient);
    if (2 * std::max(values.below, values.above) <= values.count) return offset.ambient;
    // A tiny change, as from the tail of a soft edge, is not worth a new offset.
    const double change = median_of(temperature.view(), values.count) - ambient;
    return offset.ambient + (std::abs(change) > 1e-3 * (values.max - values.min) ? change : 0);
}

double ambient_of_loaded(FieldView temperatures, double ambient) {
    const ValueCounts values = count_around(temperatures, 0);
    const double width = values.max - values.min;
    const bool is_near = ambient >= values.min - width && ambient <= values.max + width;
    return is_near ? ambient : median_of(temperatures, values.count);
}

} // namespace whorl
