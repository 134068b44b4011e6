#pragma once

#include "gl/texture.h"
#include "render/distance_map.h"
#include "render/flow.h"

#include <array>
#include <optional>
#include <utility>
#include <vector>

namespace whorl::render {

/// A copy of `field`, kept in `values`, whose cells inside a body hold what the fluid next to them
/// does, or zero if they are deep. Their own values mean nothing, and would bleed out through the
/// filters and the glow. `bodies` is on the field's grid.
[[nodiscard]] FieldView fill_in_bodies(FieldView field, const DistanceMap& bodies,
                                       std::vector<float>& values);

/// What the shaders read for one picture.
class FlowTextures {
public:
    /// Uploads what has changed since the last call.
    void update(const Flow& flow, const Look& look);

    /// The picture's `coloured_fields`. The ink's three are followed by the velocity's two.
    [[nodiscard]] gl::TextureView field(std::size_t index) const;
    [[nodiscard]] const gl::Texture& colors() const { return colors_; }
    [[nodiscard]] const gl::Texture& background() const { return background_; }

private:
    void upload_remainder(const Flow& flow);

    std::array<gl::Texture, 5> fields_;
    std::array<std::shared_ptr<const FieldTexture>, 5> lent_; ///< These stand in for them.
    gl::Texture colors_;
    gl::Texture background_;
    std::shared_ptr<const Image> background_image_;
    DistanceMap bodies_; ///< On the grid of the first field.
    std::vector<float> filled_in_;
    std::optional<std::pair<View, Part>> picture_;
    std::uint64_t serial_ = 0;
};

} // namespace whorl::render
