#pragma once

#include "method/flow_solver.h"

#include <map>
#include <string>
#include <vector>

namespace whorl {

/// A saved state as named numbers: the form that files hold, and that engines share.
struct Archive final : SavedFlow {
    /// Rows from the bottom up, with no padding.
    struct Array {
        int columns = 0;
        int rows = 0;
        std::vector<float> values;
    };

    [[nodiscard]] std::size_t bytes() const override {
        std::size_t sum = 0;
        for (const auto& [name, array] : arrays) sum += array.values.size() * sizeof(float);
        return sum;
    }
    [[nodiscard]] Archive archive() const override { return *this; }

    std::map<std::string, std::vector<double>> numbers;
    std::map<std::string, Array> arrays;
};

} // namespace whorl
