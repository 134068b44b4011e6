// Runs a scene in WebAssembly under Node, and prints its readouts as `whorl run --json` does. The
// arguments are SOURCE STEPS [KEY=VALUE...]. It also counts the denormals in the fields.
#include "io/open_source.h"
#include "io/readout_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace {

std::ptrdiff_t denormals_in(whorl::Session& session) {
    using enum whorl::Quantity;
    std::ptrdiff_t count = 0;
    for (const whorl::Quantity quantity : {u, v, red, green, blue}) {
        const whorl::FieldView field = session.view(quantity);
        for (int y = 0; y < field.rows; ++y)
            count += std::ranges::count_if(
                field.row(y), [](float value) { return std::fpclassify(value) == FP_SUBNORMAL; });
    }
    return count;
}

} // namespace

int main(int count, char** arguments) try {
    if (count < 3) throw std::runtime_error("usage: whorl_steps SOURCE STEPS [KEY=VALUE...]");
    std::vector<std::string> warnings;
    whorl::Session session = whorl::io::open_scene(
        {arguments[1], {arguments + 3, arguments + count}}, [] { return whorl::make_cpu_solver(); },
        warnings);
    for (int steps = std::stoi(arguments[2]); steps > 0; --steps) session.step();
    const std::string readouts = whorl::io::to_json(session.readouts(), session.hash());
    fmt::print(R"({{"denormals": {}, "readouts": {}}})", denormals_in(session), readouts);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
