#include "render/flow.h"

#include <glm/common.hpp>

namespace whorl::render {

Vec2 Flow::wrapped(Vec2 place) const {
    return place - Vec2(periodic) * glm::floor(place / box) * box;
}

std::vector<Quantity> coloured_fields(const Look& look) {
    using enum Quantity;
    switch (look.view) {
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
    if (look.part == Part::gradient) return {gradient_u, gradient_v};
    return {raw_u, raw_v};
}

std::vector<Quantity> fields_of(View view) {
    using enum Quantity;
    if (view == View::ink) return {red, green, blue, centred_u, centred_v};
    if (view == View::hodge) return {raw_u, raw_v, gradient_u, gradient_v};
    return coloured_fields({.view = view});
}

std::vector<Quantity> fields_of(const Look& look) {
    std::vector<Quantity> fields = fields_of(look.view);
    if (look.tracers > 0 || look.streamlines)
        fields.insert(fields.end(), {Quantity::centred_u, Quantity::centred_v});
    return fields;
}

std::vector<Quantity> values_of(const Look& look) {
    std::vector<Quantity> fields;
    if (look.view == View::hodge) fields = fields_of(look.view);
    if (look.tracers > 0 || look.streamlines || look.view == View::streaks)
        fields.insert(fields.end(), {Quantity::centred_u, Quantity::centred_v});
    return fields;
}

} // namespace whorl::render
