// Any input is either refused, or is a formula whose value depends only on its arguments.
#include "input.h"
#include "scene/formulas/expression.h"
#include "whorl/error.h"

#include <cmath>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace whorl;
    try {
        const Expression formula(std::string(test::bytes_of(data, size)));
        const double first = formula(0.5, {1, 2, 3});
        static_cast<void>(formula(-7, {0, 1e9, -1}));
        const double again = formula(0.5, {1, 2, 3});
        if (first != again && !(std::isnan(first) && std::isnan(again))) std::abort();
    } catch (const InputError&) {
        return 0;
    }
    return 0;
}
