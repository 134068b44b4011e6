#include "render/flow.h"

#include <glm/common.hpp>

namespace whorl::render {

Vec2 Flow::wrapped(Vec2 position) const {
    return position - Vec2(periodic) * glm::floor(position / box) * box;
}

std::vector<Quantity> coloured_fields(const DisplaySettings& display) {
    using enum Quantity;
    switch (display.view) {
    case View::ink: return {red, green, blue};
    case View::divergence: return {divergence};
    case View::pressure: return {pressure};
    case View::curl: return {curl};
    case View::residual: return {residual};
    case View::temperature: return {temperature};
    case View::velocity:
    case View::streaks: return {centred_u, centred_v};
    case View::hodge: break;
    }
    if (display.part == HodgePart::gradient) return {gradient_u, gradient_v};
    return {raw_u, raw_v};
}

std::vector<Quantity> fields_of(View view) {
    using enum Quantity;
    if (view == View::ink) return {red, green, blue, centred_u, centred_v};
    if (view == View::hodge) return {raw_u, raw_v, gradient_u, gradient_v};
    return coloured_fields({.view = view});
}

std::vector<Quantity> fields_of(const DisplaySettings& display) {
    std::vector<Quantity> fields = fields_of(display.view);
    if (display.tracers > 0 || display.streamlines)
        fields.insert(fields.end(), {Quantity::centred_u, Quantity::centred_v});
    return fields;
}

std::vector<Quantity> cpu_fields_of(const DisplaySettings& display) {
    std::vector<Quantity> fields;
    if (display.view == View::hodge) fields = fields_of(display.view);
    if (display.tracers > 0 || display.streamlines || display.view == View::streaks)
        fields.insert(fields.end(), {Quantity::centred_u, Quantity::centred_v});
    return fields;
}

} // namespace whorl::render
