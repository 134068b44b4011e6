#pragma once

#include "gl/headless.h"
#include "live/snapshot.h"
#include "render/export/game_art.h"
#include "render/renderer.h"

#include <memory>
#include <vector>

namespace whorl::app {

/// Makes the frames of one export: pictures by the window's renderer, or flow maps.
class Studio {
public:
    /// Throws `RunError` if there is no OpenGL, or it cannot draw at that size.
    Studio(glm::ivec2 size, const render::DisplaySettings& look);
    Studio(glm::ivec2 size, const render::FlowCoding& coding) : size_(size), coding_(coding) {}

    /// Whether a frame depends on those before it.
    [[nodiscard]] bool has_trails() const;
    [[nodiscard]] live::Framing framing() const;
    /// `easels` are kept from frame to frame. `rehearse` only moves their trails on.
    [[nodiscard]] Picture picture(const render::Flow& flow, const Scene& scene,
                                  std::vector<render::RenderCache>& easels);
    void rehearse(const render::Flow& flow, const Scene& scene,
                  std::vector<render::RenderCache>& easels);

    /// Of the flow maps so far.
    [[nodiscard]] double min_flow_scale() const { return least_flow_scale_; }

private:
    struct Graphics {
        std::shared_ptr<gl::Context> context = gl::headless_context();
        gl::Context::Use use{*context};
        render::Renderer renderer;
        gl::RenderTarget canvas;
    };

    void draw(const render::Flow& flow, const Scene& scene,
              std::vector<render::RenderCache>& easels);

    glm::ivec2 size_;
    render::DisplaySettings look_;
    render::FlowCoding coding_;
    std::unique_ptr<Graphics> graphics_; ///< Null for flow maps.
    int largest_texture_ = max_picture_side;
    double least_flow_scale_ = 0;
};

} // namespace whorl::app
