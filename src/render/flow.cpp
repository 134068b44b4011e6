#include "render/flow.h"

namespace whorl::render {

std::vector<Quantity> coloured_fields(const Look& look) {
    using enum Quantity;
    switch (look.view) {
    case View::ink: return {red, green, blue};
    case View::divergence: return {divergence};
    case View::pressure: return {pressure};
    case View::temperature: return {temperature};
    case View::curl: return {curl};
    case View::residual: return {residual};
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

} // namespace whorl::render
