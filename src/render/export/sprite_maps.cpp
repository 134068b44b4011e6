#include "render/export/sprite_maps.h"

#include "render/flame_light.h"

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

/// Heights on the pixels of an area, with row 0 at the bottom.
struct HeightField {
    glm::ivec2 size;
    std::vector<float> values = std::vector<float>(static_cast<std::size_t>(size.x) * size.y);

    [[nodiscard]] std::size_t index(glm::ivec2 at) const {
        at = glm::clamp(at, glm::ivec2(0), size - 1);
        return static_cast<std::size_t>(at.y) * size.x + at.x;
    }
    [[nodiscard]] float operator()(glm::ivec2 at) const { return values[index(at)]; }

    /// For each pixel.
    [[nodiscard]] glm::vec2 gradient(glm::ivec2 at) const {
        const HeightField& height = *this;
        return glm::vec2(height({at.x + 1, at.y}) - height({at.x - 1, at.y}),
                         height({at.x, at.y + 1}) - height({at.x, at.y - 1})) /
               2.0F;
    }

    /// Two box filters along each axis, which make a tent.
    [[nodiscard]] HeightField blurred(int radius) const {
        HeightField from = *this;
        HeightField to{size};
        for (const int axis : {0, 1, 0, 1}) {
            const glm::ivec2 step(1 - axis, axis);
            for (int line = 0; line < size[1 - axis]; ++line) {
                glm::ivec2 at = line * (1 - step);
                double sum = 0;
                for (int k = -radius; k <= radius; ++k) sum += from(at + k * step);
                for (; at[axis] < size[axis]; at += step) {
                    to.values[index(at)] = static_cast<float>(sum / (2 * radius + 1));
                    sum += from(at + (radius + 1) * step) - from(at - radius * step);
                }
            }
            std::swap(from, to);
        }
        return from;
    }
};

/// The amount of ink at fractions of the box. A flame counts as ink, so that it has a shape too.
class PlaneInk {
public:
    explicit PlaneInk(const Flow& flow) : appearance_(flow.appearance) {
        using enum Quantity;
        light_ = {flow.field(red), flow.field(green), flow.field(blue)};
        if (appearance_.has_dark_ink) dark_ = flow.field(dark_ink);
        if (appearance_.fire) fuel_ = flow.field(fuel), temperature_ = flow.field(temperature);
    }

    [[nodiscard]] float amount(glm::vec3 at) const {
        const float dark = appearance_.has_dark_ink ? sample_at(dark_, at) : 0;
        float sum = dark + std::max({sample_at(light_[0], at), sample_at(light_[1], at),
                                     sample_at(light_[2], at)});
        if (appearance_.fire)
            sum += 0.3F * flame_light(static_cast<float>(
                                          appearance_.fire->fraction(sample_at(temperature_, at))),
                                      sample_at(fuel_, at), dark)
                              .r;
        return std::max(sum, 0.0F);
    }

private:
    const live::Appearance& appearance_;
    std::array<FieldView, 3> light_;
    FieldView dark_;
    FieldView fuel_;
    FieldView temperature_;
};

} // namespace

float sample_at(FieldView field, glm::vec3 fractions) {
    const glm::ivec3 size = live::cell_counts(field);
    return interpolate_cells(size, fractions * glm::vec3(size) - 0.5F,
                             [&](int x, int y, int z) { return field.layer(z)(x, y); });
}

SpriteSamples sample_plane(const Flow& flow, const DisplaySettings& display, glm::ivec2 size,
                           const gl::Viewport& area, const Bounds& visible) {
    SpriteSamples samples(size);
    const PlaneInk ink(flow);
    const FieldView u = flow.field(Quantity::centred_u);
    const FieldView v = flow.field(Quantity::centred_v);
    const Vec2 per_pixel = (visible.high - visible.low) / Vec2(area.size);
    HeightField height{area.size};
    for (int y = 0; y < area.size.y; ++y) {
        for (int x = 0; x < area.size.x; ++x) {
            const glm::vec3 at(visible.low + (Vec2(x, y) + 0.5) * per_pixel, 0);
            const Vec2 drift = Vec2(sample_at(u, at), sample_at(v, at)) / flow.box;
            samples.at(area.corner.x + x, area.corner.y + y).velocity =
                drift / per_pixel / Vec2(size);
            const float amount = static_cast<float>(display.exposure) *
                                 ink.amount(at - glm::vec3(flow.lead * drift, 0));
            height.values[height.index({x, y})] = amount / (amount + 0.5F);
        }
    }
    // The blurred height rounds a cloud as a whole, and the sharp one adds its folds.
    const auto side = static_cast<float>(std::sqrt(1.0 * area.size.x * area.size.y));
    const HeightField broad = height.blurred(static_cast<int>(0.03F * side) + 1);
    for (int y = 0; y < area.size.y; ++y)
        for (int x = 0; x < area.size.x; ++x)
            samples.at(area.corner.x + x, area.corner.y + y).normal = glm::normalize(glm::vec3(
                -side * (0.02F * height.gradient({x, y}) + 0.15F * broad.gradient({x, y})), 1));
    return samples;
}

Picture encode_map(const SpriteSamples& samples, SpriteMap map, const MapCoding& coding) {
    Picture picture = Picture::blank(samples.size.x, samples.size.y, coding.pixel_of(map));
    const glm::vec3 axes(0.5F, coding.y_down ? -0.5F : 0.5F, 0.5F);
    const auto encoded = [&](const SpriteSample& sample) -> glm::vec4 {
        if (map == SpriteMap::lightmap_a) return {sample.right_top_back, sample.opacity};
        if (map == SpriteMap::lightmap_b) return {sample.left_bottom_front, sample.emission};
        if (map == SpriteMap::normal) return {0.5F + axes * sample.normal, 1};
        return {0.5F + glm::vec2(axes) * sample.velocity / static_cast<float>(coding.full_speed), 0,
                1};
    };
    auto sample = samples.pixels.begin();
    for (int y = samples.size.y; y-- > 0;)
        for (int x = 0; x < samples.size.x; ++x)
            picture.set(picture.index(x, y), encoded(*sample++));
    return picture;
}

} // namespace whorl::render
