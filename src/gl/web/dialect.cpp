#include "gl/dialect.h"

#include "whorl/error.h"

#include <emscripten/html5.h>

namespace whorl::gl {
namespace {

bool has_extension(const char* name) {
    return emscripten_webgl_enable_extension(emscripten_webgl_get_current_context(), name);
}

} // namespace

bool filters_floats() {
    return has_extension("OES_texture_float_linear");
}

std::string shader_preamble() {
    if (!has_extension("EXT_color_buffer_float") && !has_extension("EXT_color_buffer_half_float"))
        throw RunError("this device's WebGL 2 cannot draw into floating-point textures");
    return std::string("#version 300 es\n"
                       "precision highp float;\nprecision highp int;\n"
                       "precision highp sampler2D;\nprecision highp sampler3D;\n") +
           (filters_floats() ? "#define FILTERS_FLOATS\n" : "");
}

} // namespace whorl::gl
