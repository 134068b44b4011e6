// Any input is either refused, or is an array of the requested shape.
#include "input.h"
#include "io/fields/npy.h"
#include "whorl/error.h"

#include <array>
#include <cmath>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace whorl;
    const std::string path = test::file_with(test::bytes_of(data, size));
    const FieldView flat{nullptr, 8, 8, 8};
    const FieldView deep{nullptr, 8, 4, 8, 2, 32};
    for (const auto& [shape, channels] : {std::pair{flat, 1U}, {flat, 3U}, {deep, 3U}}) {
        const std::array like{shape, shape, shape};
        try {
            const auto read = io::read_npy(path, std::span(like).first(channels));
            if (read.size() != channels || read.back().size() != 64 || !std::isfinite(read[0][0]))
                std::abort();
        } catch (const InputError&) {
            continue;
        }
    }
    return 0;
}
