#pragma once

#include "gl/texture.h"
#include "render/flow.h"

#include <array>
#include <optional>
#include <utility>

namespace whorl::render {

/// What the shaders read for one picture.
class FlowTextures {
public:
    /// Uploads what has changed since the last call.
    void update(const Flow& flow, const Look& look);

    /// The picture's `coloured_fields`. The ink's three are followed by the velocity's two.
    [[nodiscard]] const gl::Texture& field(std::size_t index) const { return fields_.at(index); }
    [[nodiscard]] const gl::Texture& colors() const { return colors_; }

private:
    void upload_remainder(const Flow& flow);

    std::array<gl::Texture, 5> fields_;
    gl::Texture colors_;
    std::optional<std::pair<View, Part>> picture_;
    std::uint64_t serial_ = 0;
};

} // namespace whorl::render
