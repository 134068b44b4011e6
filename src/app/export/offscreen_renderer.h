#pragma once

#include "gl/headless.h"
#include "live/snapshot.h"
#include "render/export/game_art.h"
#include "render/renderer.h"

#include <memory>
#include <vector>

namespace whorl::app {

/// Draws the frames of one export with no window: pictures by the window's renderer, or flow maps.
class OffscreenRenderer {
public:
    /// Throws `RunError` if there is no OpenGL, or it cannot draw at that size.
    OffscreenRenderer(glm::ivec2 size, const render::DisplaySettings& look);
    OffscreenRenderer(glm::ivec2 size, const render::FlowCoding& coding)
        : size_(size), coding_(coding) {}

    /// Whether it draws tracers, streaks or streamlines, so that a frame depends on those before.
    [[nodiscard]] bool has_trails() const;
    [[nodiscard]] live::CaptureRequest capture_request() const;
    /// `caches` are kept from frame to frame. `advance_trails` updates them without a picture.
    [[nodiscard]] Picture picture(const render::Flow& flow, const Scene& scene,
                                  std::vector<render::RenderCache>& caches);
    void advance_trails(const render::Flow& flow, const Scene& scene,
                        std::vector<render::RenderCache>& caches);

    /// Returns the smallest scale at which no flow map so far would have been clipped.
    [[nodiscard]] double min_flow_scale() const { return min_flow_scale_; }

private:
    struct Graphics {
        std::shared_ptr<gl::Context> context = gl::headless_context();
        gl::Context::Use use{*context};
        render::Renderer renderer;
        gl::RenderTarget canvas;
    };

    void draw(const render::Flow& flow, const Scene& scene,
              std::vector<render::RenderCache>& caches);

    glm::ivec2 size_;
    render::DisplaySettings look_;
    render::FlowCoding coding_;
    std::unique_ptr<Graphics> graphics_; ///< Null for flow maps.
    int max_texture_side_ = max_picture_side;
    double min_flow_scale_ = 0;
};

} // namespace whorl::app
