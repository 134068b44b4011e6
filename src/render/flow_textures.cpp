#include "render/flow_textures.h"

#include "render/color_map.h"

#include <algorithm>
#include <iterator>

namespace whorl::render {
namespace {

/// An odd count puts the middle of the scale, a signed view's zero, on a texel.
void upload_colors(const ColorMap& map, gl::Texture& texture) {
    constexpr int count = 257;
    std::vector<float> texels;
    for (int i = 0; i < count; ++i) {
        const Color color = map.color(i / (count - 1.0));
        texels.insert(texels.end(), {color.red, color.green, color.blue});
    }
    texture.upload({texels.data(), count, 1, count}, GL_RGB);
}

void upload_difference(FieldView a, FieldView b, gl::Texture& texture) {
    std::vector<float> values;
    values.reserve(static_cast<std::size_t>(a.columns) * a.rows);
    for (int y = 0; y < a.rows; ++y)
        std::transform(a.row(y).begin(), a.row(y).end(), b.row(y).begin(),
                       std::back_inserter(values), std::minus{});
    texture.upload({values.data(), a.columns, a.rows, a.columns});
}

} // namespace

void FlowTextures::update(const Flow& flow, const Look& look) {
    const std::pair picture(look.view, look.part);
    if (picture == picture_ && flow.serial == serial_) return;
    if (picture != picture_) upload_colors(color_map(look), colors_);
    picture_ = picture;
    serial_ = flow.serial;
    for (gl::Texture& texture : fields_) texture.wrap(flow.periodic);
    if (picture == std::pair(View::hodge, Part::remainder)) return upload_remainder(flow);
    const auto quantities = look.view == View::ink ? fields_of(look.view) : coloured_fields(look);
    for (std::size_t i = 0; i < quantities.size(); ++i)
        fields_.at(i).upload(flow.field(quantities[i]));
}

void FlowTextures::upload_remainder(const Flow& flow) {
    upload_difference(flow.field(Quantity::raw_u), flow.field(Quantity::gradient_u), fields_[0]);
    upload_difference(flow.field(Quantity::raw_v), flow.field(Quantity::gradient_v), fields_[1]);
}

} // namespace whorl::render
