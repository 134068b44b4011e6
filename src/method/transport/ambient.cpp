#include "method/transport/ambient.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace whorl {
namespace {

/// How some values lie around a given one.
struct Spread {
    float least;
    float most;
    std::int64_t below = 0;
    std::int64_t above = 0;
    std::int64_t count = 0;
};

template <class Visit>
void for_values(FieldView field, const Visit& visit) {
    for (const Row row : Rows{{0, field.rows}, {0, field.layers}})
        for (const float value : field.layer(row.z).row(row.y)) visit(value);
}

Spread spread_around(FieldView field, float middle) {
    Spread spread{field(0, 0), field(0, 0)};
    for_values(field, [&](float value) {
        spread = {std::min(spread.least, value), std::max(spread.most, value),
                  spread.below + (value < middle ? 1 : 0), spread.above + (value > middle ? 1 : 0),
                  spread.count + 1};
    });
    return spread;
}

double median_of(FieldView field, std::int64_t count) {
    std::vector<float> values;
    values.reserve(count);
    for_values(field, [&](float value) { values.push_back(value); });
    const auto middle = values.begin() + (count - 1) / 2;
    std::ranges::nth_element(values, middle);
    return count % 2 == 1 ? *middle
                          : (double{*middle} + *std::min_element(middle + 1, values.end())) / 2;
}

} // namespace

double ambient_of_starts(const Field& temperature, ScalarOffset scale) {
    const float ambient = scale.stored(scale.ambient);
    const Spread spread = spread_around(temperature.view(), ambient);
    if (2 * std::max(spread.below, spread.above) <= spread.count) return scale.ambient;
    // The tail of a soft edge is no reason for a new scale.
    const double shift = median_of(temperature.view(), spread.count) - ambient;
    return scale.ambient + (std::abs(shift) > 1e-3 * (spread.most - spread.least) ? shift : 0);
}

double ambient_of_loaded(FieldView temperatures, double ambient) {
    const Spread spread = spread_around(temperatures, 0);
    const double width = spread.most - spread.least;
    const bool near = ambient >= spread.least - width && ambient <= spread.most + width;
    return near ? ambient : median_of(temperatures, spread.count);
}

} // namespace whorl
