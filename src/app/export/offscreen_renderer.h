#pragma once

#include "gl/headless.h"
#include "render/export/flow_map.h"
#include "render/export/sprite_maps.h"
#include "render/renderer.h"

#include <memory>
#include <vector>

namespace whorl::app {

/// What each frame of an export consists of: its colours, and the maps that go beside them.
struct FrameFormat {
    glm::ivec2 size{1, 1};
    Pixel pixel{};
    render::DisplaySettings look{}; ///< Its `crop` also applies in 2D, as fractions of the box.
    double fade = 0;                ///< The width of the border that fades out.
    std::vector<render::SpriteMap> maps{};
    render::MapCoding coding{};
};

/// The colours or the flow map, and then each of the maps.
using Frame = std::vector<Picture>;

/// Draws the frames of one export with no window: pictures by the window's renderer, or flow maps.
class OffscreenRenderer {
public:
    /// Throws `RunError` if there is no OpenGL, or it cannot draw at that size.
    explicit OffscreenRenderer(FrameFormat format);
    OffscreenRenderer(glm::ivec2 size, const render::FlowCoding& coding)
        : format_{size}, coding_(coding) {}

    /// Whether it draws tracers, streaks or streamlines, so that a frame depends on those before.
    [[nodiscard]] bool has_trails() const;
    [[nodiscard]] live::CaptureRequest capture_request() const;

    /// `caches` are kept from frame to frame. `advance_trails` updates them without a picture.
    [[nodiscard]] Frame frame(const render::Flow& flow, const Scene& scene,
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
        std::vector<render::RenderCache> emission_caches;
    };
    /// The pixels that one picture of the box fills, and the fractions of the box that they show.
    struct Tile {
        gl::Viewport pixels;
        Bounds visible{{0, 0}, {1, 1}};
    };

    [[nodiscard]] std::vector<Tile> tiles(const render::Flow& flow, const Scene& scene) const;
    void begin_canvas() const;
    void draw(const render::Flow& flow, const Scene& scene, render::DisplaySettings look,
              std::vector<render::RenderCache>& caches);
    [[nodiscard]] Picture read(Pixel pixel, bool is_dye) const;
    [[nodiscard]] render::SpriteSamples sample(const render::Flow& flow, const Scene& scene) const;

    FrameFormat format_;
    render::FlowCoding coding_;
    std::unique_ptr<Graphics> graphics_; ///< Null for flow maps.
    int max_texture_side_ = max_picture_side;
    double min_flow_scale_ = 0;
};

} // namespace whorl::app
