// Any input is either refused, or is an airfoil with a finite outline, or a mesh that has an
// outside.
#include "geometry/mesh.h"
#include "input.h"
#include "io/shapes/shape_file.h"
#include "whorl/error.h"

#include <cmath>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer names it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace whorl;
    std::shared_ptr<const Image> shape;
    try {
        shape = io::decode_shape(std::string(test::bytes_of(data, size)), "a");
    } catch (const InputError&) {
        return 0;
    }
    if (shape->mesh ? !(shape->mesh->distance(shape->mesh->size()) > 0) : shape->section.size() < 3)
        std::abort();
    for (const Vec2 point : shape->section)
        if (!std::isfinite(point.x + point.y)) std::abort();
    return 0;
}
