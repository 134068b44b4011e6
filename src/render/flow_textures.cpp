#include "render/flow_textures.h"

#include "base/quantities.h"
#include "geometry/image.h"
#include "render/color_map.h"
#include "render/flame_light.h"
#include "scene/carried_scalars.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace whorl::render {
namespace {

/// An odd count puts the middle of the scale, a signed view's zero, on a texel.
void upload_colors(const ColorMap& map, gl::Texture& texture) {
    constexpr int count = 257;
    std::vector<std::uint8_t> texels;
    for (int i = 0; i < count; ++i) {
        const Color color = map.color(i / (count - 1.0));
        for (const float channel : {color.red, color.green, color.blue})
            texels.push_back(
                static_cast<std::uint8_t>(std::lround(255 * std::clamp(channel, 0.0F, 1.0F))));
    }
    texture.upload(texels, {count, 1}, GL_RGB, {{0, 0}, {count, 1}});
}

void upload_difference(FieldView a, FieldView b, gl::Texture& texture) {
    std::vector<float> values;
    values.reserve(static_cast<std::size_t>(a.columns) * a.rows);
    for (int y = 0; y < a.rows; ++y)
        std::transform(a.row(y).begin(), a.row(y).end(), b.row(y).begin(),
                       std::back_inserter(values), std::minus{});
    texture.upload({values.data(), a.columns, a.rows, a.columns});
}

/// Uploads a picture composited over black, top row first.
void upload_background(const Image& image, gl::Texture& texture) {
    std::vector<std::uint8_t> rgb;
    rgb.reserve(image.rgba.size() / 4 * 3);
    for (std::size_t i = 0; i < image.rgba.size(); i += 4)
        for (std::size_t k = i; k < i + 3; ++k)
            rgb.push_back(static_cast<std::uint8_t>(
                (std::uint32_t{image.rgba[k]} * image.rgba[i + 3] / 65535 + 128) / 257));
    const glm::ivec2 size(image.width, image.height);
    texture.upload(rgb, size, GL_RGB, {{0, 0}, size});
    texture.make_mipmaps();
}

/// Sets the fence of a texture that the solver owns, since draws that read it may still be queued.
void release_shared(const FieldTexture& shared) {
    glDeleteSync(static_cast<GLsync>(shared.read_fence));
    shared.read_fence = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    glFlush();
}

/// Interpolates bilinearly, with the centre of cell (0, 0) at the origin.
float sample(FieldView field, glm::vec2 at) {
    const glm::ivec2 last(field.columns - 1, field.rows - 1);
    at = glm::clamp(at, glm::vec2(0), glm::vec2(last));
    const glm::ivec2 low = at;
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::vec2 fraction = at - glm::vec2(low);
    return glm::mix(glm::mix(field(low.x, low.y), field(high.x, low.y), fraction.x),
                    glm::mix(field(low.x, high.y), field(high.x, high.y), fraction.x), fraction.y);
}

} // namespace

FieldView fill_in_bodies(FieldView field, const SignedDistanceMap& bodies,
                         std::vector<float>& values) {
    values.clear();
    for (int y = 0; y < field.rows; ++y)
        values.insert(values.end(), field.row(y).begin(), field.row(y).end());
    const auto distance = [&](int x, int y) {
        return bodies.distance(glm::clamp({x, y}, glm::ivec2(0), bodies.size() - 1));
    };
    const auto [low, high] = bodies.occupied();
    for (int y = low.y; y < high.y; ++y) {
        for (int x = low.x; x < high.x; ++x) {
            const float depth = -bodies.distance({x, y});
            if (depth < 0.4F) continue; // Some of the cell is fluid.
            const glm::vec2 out(distance(x + 1, y) - distance(x - 1, y),
                                distance(x, y + 1) - distance(x, y - 1));
            const bool deep = depth > 3 || out == glm::vec2(0);
            values[static_cast<std::size_t>(y) * field.columns + x] =
                deep ? 0 : sample(field, glm::vec2(x, y) + (depth + 1) * glm::normalize(out));
        }
    }
    return {values.data(), field.columns, field.rows, field.columns};
}

void FlowTextures::update(const Flow& flow, const DisplaySettings& display) {
    const live::Appearance& appearance = flow.appearance;
    if (std::exchange(background_image_, appearance.picture) != appearance.picture &&
        appearance.picture)
        upload_background(*appearance.picture, background_);
    if (appearance.fire && flame_colors_.size().x == 0) {
        const std::span<const glm::vec4> table = flame_table();
        flame_colors_.upload(
            {&table.front().x, static_cast<int>(table.size()), 1, std::ssize(table)}, GL_RGBA);
    }
    const std::pair view(display.view, display.part);
    if (view == view_ && flow.serial == serial_) return;
    if (view != view_) upload_colors(color_map(display), colors_);
    view_ = view;
    serial_ = flow.serial;

    for (const auto& [quantity, shared] : std::exchange(shared_, {})) release_shared(*shared);
    quantities_ = coloured_fields(display);
    if (view == std::pair(View::hodge, HodgePart::remainder)) {
        for (const int axis : {0, 1})
            upload_difference(flow.field(parts::raw[axis]), flow.field(parts::gradient[axis]),
                              fields_[quantities_[axis]]);
    } else if (display.view == View::ink) {
        if (appearance.style == Style::dye && !appearance.liquid) quantities_.clear();
        std::ranges::copy(appearance.extra_fields(), std::back_inserter(quantities_));
        for (const Quantity quantity : quantities_) upload_field(flow, quantity, true);
        for (const Quantity quantity : {Quantity::centred_u, Quantity::centred_v})
            upload_field(flow, quantity, false);
    } else {
        for (const Quantity quantity : quantities_)
            upload_field(flow, quantity,
                         display.view == View::pressure || display.view == View::temperature);
    }
    if (appearance.liquid) upload_field(flow, Quantity::liquid_density, true);
    for (const auto& [quantity, texture] : fields_) field(quantity).wrap(flow.periodic);
}

void FlowTextures::upload_field(const Flow& flow, Quantity quantity, bool fills_bodies) {
    gl::Texture& own = fields_[quantity];
    if (auto shared = flow.texture ? flow.texture(quantity) : nullptr) {
        shared_[quantity] = std::move(shared);
        return;
    }
    FieldView values = flow.field(quantity);
    if (fills_bodies && !flow.obstacles.empty()) {
        const std::optional<ChannelIndex> found = find_channel(quantity);
        SignedDistanceMap& bodies =
            bodies_.at(found && carried_scalars[found->scalar].is_on_fine_grid() ? 1 : 0);
        bodies.update(flow, {{{0, 0}, flow.box}, {values.columns, values.rows}});
        values = fill_in_bodies(values, bodies, filled_in_);
    }
    own.upload(values);
}

gl::TextureView FlowTextures::field(Quantity quantity) const {
    const auto shared = shared_.find(quantity);
    if (shared == shared_.end()) return fields_.at(quantity);
    return {shared->second->name, shared->second->size};
}

} // namespace whorl::render
