#include "gl/dialect.h"

namespace whorl::gl {

bool filters_floats() {
    return true;
}

std::string shader_preamble() {
    return "#version 330 core\n#define FILTERS_FLOATS\n";
}

} // namespace whorl::gl
