#pragma once

#include "app/headless.h"
#include "gl/headless.h"
#include "live/snapshot.h"
#include "render/game_art.h"
#include "render/renderer.h"

#include <optional>

namespace whorl::app {

/// Makes the frames of one export: pictures by the window's renderer, or flow maps.
class Studio {
public:
    /// Throws `RunError` if there is no OpenGL, or it cannot draw at that size.
    Studio(glm::ivec2 size, const render::Look& look);
    Studio(glm::ivec2 size, const render::FlowCoding& coding) : size_(size), coding_(coding) {}

    /// Whether a frame depends on those before it.
    [[nodiscard]] bool has_trails() const;
    [[nodiscard]] live::Framing framing() const;
    /// `easels` are kept from frame to frame. `rehearse` only moves their trails on.
    [[nodiscard]] Picture picture(const render::Flow& flow, std::vector<render::Easel>& easels);
    void rehearse(const render::Flow& flow, std::vector<render::Easel>& easels);

    /// Of the flow maps so far.
    [[nodiscard]] double least_flow_scale() const { return least_flow_scale_; }

private:
    struct Graphics {
        std::shared_ptr<gl::Context> context = gl::headless_context();
        gl::Context::Use use{*context};
        render::Renderer renderer;
        gl::Target canvas;
    };

    void draw(const render::Flow& flow, std::vector<render::Easel>& easels);

    glm::ivec2 size_;
    render::Look look_;
    render::FlowCoding coding_;
    std::unique_ptr<Graphics> graphics_; ///< Null for flow maps.
    int largest_texture_ = largest_picture_side;
    double least_flow_scale_ = 0;
};

/// Follows one timeline through a studio. Ctrl+C makes it throw `RunError`.
class Take {
public:
    /// Simulated seconds before a frame in which tracers and streaks are kept moving.
    static constexpr double run_up = 0.5;

    Take(Studio& studio, Timeline& timeline, const Goal& goal, Progress& progress)
        : studio_(studio), timeline_(timeline), goal_(goal), progress_(progress) {}

    /// To the last step at or before `time`, but not past the goal. The frame is carried on for the
    /// rest, as in the window.
    void go_to(double time);
    /// The same, where no frame will be made.
    void skip_to(double time);

    /// Valid until the next call.
    [[nodiscard]] render::Flow flow();
    [[nodiscard]] Picture picture();
    /// Leaves the frame out, but keeps the trails as if it had been made.
    void pass();

private:
    [[nodiscard]] bool can_step_within(double time) const;
    void step();
    [[nodiscard]] render::Flow flow_with_trails();

    Studio& studio_;
    Timeline& timeline_;
    const Goal& goal_;
    Progress& progress_;
    live::Snapshot snapshot_;
    std::vector<render::Easel> easels_;
    std::uint64_t serial_ = 1;
    std::uint64_t captured_ = 0;
    double lead_ = 0;
    std::optional<double> drawn_at_;
};

} // namespace whorl::app
