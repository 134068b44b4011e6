#include "app/export/render_plan.h"

#include "app/console.h"
#include "base/from_chars.h"
#include "base/strings.h"
#include "os/system.h"
#include "render/display_keys.h"
#include "render/export/content_bounds.h"
#include "render/flow.h"
#include "scene/dimensions.h"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace whorl::app {
namespace {

void refuse_if(bool is_wrong, const std::string& message) {
    if (is_wrong) throw InputError(message);
}

void check_flow_options(const RenderOptions& options, const Destination& to) {
    if (!options.flow_map) {
        refuse_if(options.flow_scale || options.average || options.mask,
                  "--flow-scale, --average and --mask need --flow-map");
        return refuse_if(options.flow_y_down && options.maps.empty(),
                         "--flow-y needs --flow-map or --maps");
    }
    refuse_if(to.video.has_value(), "a flow map is data, which a video would spoil; use a .png");
    refuse_if(to.is_exr, "a flow map is a .png; for more precision, add --bits 16");
    refuse_if(options.transparent || options.view || !options.look.empty(),
              "a flow map has no look, so --view, --look and --transparent do not go with it");
    refuse_if(options.crop || options.fill || options.fade || !options.maps.empty(),
              "a flow map covers the box, so --crop, --fill, --fade and --maps do not go with it");
    refuse_if(options.average && !to.is_still(),
              "--average makes one picture, not a sequence or a flipbook");
}

void check_pixel_options(const RenderOptions& options, const Destination& to) {
    refuse_if(options.transparent && to.video == io::VideoFormat::mp4,
              "an .mp4 cannot be transparent; use .webm, .mov, .gif or a PNG sequence");
    refuse_if(options.bits && (to.video || to.is_exr),
              "--bits is for a .png; an .exr has half floats, and a .mov has 10 bits");
    refuse_if(options.premultiplied && !options.transparent, "--alpha needs --transparent");
    refuse_if(to.premultiplied && to.video == io::VideoFormat::gif,
              "a GIF's pixels are clear or opaque, so it has no premultiplied alpha");
    refuse_if(to.video && !options.maps.empty(),
              "--maps are data, which a video would spoil; use a .png or an .exr");
    refuse_if(options.crop && options.fill, "give only one of --crop and --fill");
}

void check_scene_options(const Scene& scene, const render::DisplaySettings& look,
                         const RenderOptions& options) {
    refuse_if(
        options.flow_map && scene.domain.depth,
        R"(--flow-map holds a flat flow, and "domain.size" makes this scene 3D; use `whorl run --dump` or --vtk)");
    refuse_if((options.crop || !options.maps.empty()) && look.view != View::ink,
              "--crop and --maps are for the ink view; add --view ink");
    refuse_if((look.view == View::mean || look.view == View::rms) && !scene.measure.from,
              "this view shows statistics; add --set measure.from=SECONDS");
    refuse_if(look.view == View::particles && !scene.liquid.enabled,
              "this view shows the particles of a liquid, and the scene has none");
    refuse_if(!options.maps.empty() && scene.liquid.enabled,
              "--maps are for smoke and fire, and not for a liquid");
    refuse_if(options.fill && look.view == View::hodge,
              "--fill does not go with the three pictures of the Hodge view");
    refuse_if(options.maps.contains(render::SpriteMap::lightmap_a) &&
                  !(scene.domain.depth && look.orbits()),
              "six-way lighting needs the smoke of a 3D scene; a flat one has --maps normal");
}

Pixel pixel_of(const Destination& to, const RenderOptions& options) {
    using enum Pixel::Depth;
    return {to.is_exr                                                ? real
            : options.bits == 16 || to.video == io::VideoFormat::mov ? word
                                                                     : byte,
            options.transparent, options.flow_map};
}

void check_memory(const FrameFormat& format, const Destination& to) {
    // Memory is needed for the frames being written, the canvas, the outlines and a new frame.
    const auto frames = static_cast<double>(FrameWriter::max_held(to)) + (to.is_still() ? 0 : 2);
    // Bleeding a transparent frame's colours takes 4/3 of its size again. A flipbook's count holds
    // each frame twice already.
    const double bleeding = !format.pixel.has_alpha ? 1 : to.flipbook ? 7.0 / 6 : 7.0 / 3;
    double bytes = bytes_in(format.pixel) * bleeding;
    for (const render::SpriteMap map : format.maps) bytes += bytes_in(format.coding.pixel_of(map));
    const bool has_floats = format.pixel.depth != Pixel::Depth::byte && !format.pixel.is_data;
    const double working = 6 + (has_floats ? 12 : 0) + (to.is_exr ? 24 : 0) +
                           (format.maps.empty() ? 0.0 : sizeof(render::SpriteSample) + 16);
    const double needed =
        1.0 * format.size.x * format.size.y * (frames * bytes + working) / (1 << 20);
    const auto free = static_cast<double>(os::free_memory() >> 20);
    refuse_if(needed > free,
              fmt::format("--size {}x{} needs {:.0f} MB, and the free memory is {:.0f} MB",
                          format.size.x, format.size.y, needed, free));
}

void apply_to_look(render::DisplaySettings& look, std::string_view option, std::string_view key,
                   const std::string& text) {
    double number = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = read_chars(text.data(), end, number);
    try {
        render::display_parameter(key).set(look, error == std::errc() && stop == end ? Value(number)
                                                                                     : Value(text));
    } catch (const InputError& fault) {
        throw InputError(fmt::format("{}: {}", option, fault.what()));
    }
}

/// Returns the size of a frame in pixels. A side that is not given follows `shape`.
Vec2 asked_size(const Scene& scene, Vec2 shape, const Destination& to,
                const RenderOptions& options) {
    const Grid grid = velocity_grid(scene);
    if (options.size) {
        const Vec2 given = *options.size;
        if (given.x > 0 && given.y > 0) return given;
        return glm::max(glm::round(shape * std::max(given.x / shape.x, given.y / shape.y)), 1.0);
    }
    if (options.flow_map) return {grid.columns, grid.rows};
    const Vec2 room = to.flipbook                        ? Vec2(256, 256)
                      : to.video == io::VideoFormat::gif ? Vec2(800, 480)
                                                         : Vec2(1920, 1080);
    const double zoom = std::min(room.x / shape.x, room.y / shape.y);
    // Game engines prefer sides that are powers of two.
    if (to.flipbook && options.crop)
        return glm::max(glm::exp2(glm::round(glm::log2(shape * zoom))), 32.0);
    return glm::max(2.0 * glm::round(shape * zoom / 2.0), 2.0);
}

} // namespace

Destination destination_of(const SpanOptions& span, const RenderOptions& options) {
    refuse_if(!options.output, "`whorl render` needs -o FILE, as in -o jets.png or -o jets.mp4");
    Destination to{.path = *options.output,
                   .video = io::video_format_of(*options.output),
                   .flipbook = options.flipbook};
    to.is_exr = lower_case(to.path).ends_with(".exr");
    to.premultiplied = options.premultiplied.value_or(to.is_exr);
    refuse_if(!to.video && !to.is_exr && !lower_case(to.path).ends_with(".png"),
              to.path + ": the name must end in .png, .exr, .mp4, .webm, .mov or .gif");
    refuse_if(to.video && to.flipbook,
              "a flipbook is one picture; its name must end in .png or .exr");
    refuse_if(options.still && (to.video || to.flipbook), "--still is for one plain .png or .exr");
    if (!to.video && !to.flipbook && !options.still) to.sequence = io::Numbering::parse(to.path);
    const bool is_gif = to.video == io::VideoFormat::gif;
    to.frames_a_second = options.fps.value_or(is_gif ? 25 : to.flipbook ? 30 : 60);
    to.loops = options.loop.value_or(to.flipbook.has_value());

    check_flow_options(options, to);
    refuse_if(is_gif && to.frames_a_second > 50,
              "--fps must be at most 50 for a GIF; browsers slow a faster one down");
    check_pixel_options(options, to);
    refuse_if(to.is_still() && (to.loops || (options.fps && options.maps.empty()) ||
                                (span.from && !options.average)),
              to.path + " is one picture, so --loop, --fps and --from do not go with it; a "
                        "sequence has a name such as frame-%04d.png");
    return to;
}

render::DisplaySettings look_of(const OpenedSource& opened, const RenderOptions& options) {
    const Scene& scene = opened.timeline.session().scene();
    const render::DisplaySettings plain = render::display_for(scene, {.view = scene.view});
    render::DisplaySettings look = render::display_from(opened.look, plain);
    // The haze of the bloom would show the picture's edges.
    if (options.transparent) look.bloom = look.box = false;
    for (const std::string& setting : options.look) {
        const std::size_t split = setting.find('=');
        refuse_if(split == std::string::npos, "--look takes KEY=VALUE, not " + in_quotes(setting));
        const std::string typed(trimmed(setting.substr(0, split)));
        apply_to_look(look, "--look", typed, std::string(trimmed(setting.substr(split + 1))));
        const std::string_view key = render::display_parameter(typed).key;
        refuse_if(
            !scene.domain.depth &&
                (key == "box" || key.starts_with("camera.") || key.starts_with("slice.")),
            fmt::format(R"(--look: "{}" is for 3D, and "domain.size" makes this scene 2D)", key));
    }
    if (options.view) apply_to_look(look, "--view", "view", *options.view);
    look.transparent = options.transparent;
    return look;
}

FrameFormat format_of(const Scene& scene, const render::DisplaySettings& look,
                      const Destination& to, const RenderOptions& options,
                      const std::optional<Bounds>& content) {
    check_scene_options(scene, look, options);
    FrameFormat format{.pixel = pixel_of(to, options),
                       .look = look,
                       .fade =
                           options.fade.value_or(options.crop && options.transparent ? 0.08 : 0),
                       .maps = {options.maps.begin(), options.maps.end()}};
    format.coding = {.depth = format.pixel.depth, .y_down = options.flow_y_down.value_or(false)};
    const Vec2 shape = options.flow_map
                           ? scene.domain.size
                           : render::shape_of_view(look.view, render::stated_shape(look, scene));
    Bounds part = content.value_or(Bounds{{0, 0}, {1, 1}});
    // The content ends halfway into the border that fades.
    const Vec2 margin =
        (part.high - part.low) * (content ? format.fade / (2 - 2 * format.fade) : 0);
    part = {part.low - margin, part.high + margin};
    Vec2 size = asked_size(scene, shape * (part.high - part.low), to, options);
    const Vec2 whole = size * Vec2(to.flipbook.value_or(glm::ivec2(1, 1)));
    refuse_if(std::max(whole.x, whole.y) > max_picture_side,
              fmt::format("the picture would be {:.0f}x{:.0f} pixels, and the limit is {} a side; "
                          "give a smaller --size",
                          whole.x, whole.y, max_picture_side));
    if (const Vec2 even = 2.0 * glm::ceil(size / 2.0);
        to.video == io::VideoFormat::mp4 && even != size) {
        size = even;
        print_diagnostic(fmt::format(
            "note: players need an .mp4 with even sides, so it is {:.0f}x{:.0f}", size.x, size.y));
    }
    format.size = size;
    if (content) format.look.crop = render::grown_to_fit(part, shape, size);
    if (options.fill && !(scene.domain.depth && look.orbits())) {
        const Vec2 half = size * std::min(shape.x / size.x, shape.y / size.y) / shape / 2.0;
        format.look.crop = {0.5 - half, 0.5 + half};
    }
    check_memory(format, to);
    return format;
}

std::int64_t Schedule::frames_until(double end) const {
    if (count) return *count - faded;
    // The last frame is less than half an interval past the end.
    return static_cast<std::int64_t>(
        std::clamp(std::ceil((end - begin) / interval - 0.5), 1.0, 1e18));
}

Schedule schedule_of(const Destination& to, const SpanOptions& span, double now, double end) {
    Schedule plan{std::clamp(span.from.value_or(now), now, std::max(now, end)),
                  1 / to.frames_a_second};
    if (to.flipbook) {
        const int cells = to.flipbook->x * to.flipbook->y;
        plan.faded = to.loops && cells > 1 ? (cells + 1) / 2 : 0;
        plan.count = cells + plan.faded;
        const auto count = static_cast<double>(*plan.count);
        if (!span.from) plan.begin = std::max(now, end - count * plan.interval);
        plan.interval = (end - plan.begin) / count;
        refuse_if(!(plan.interval > 0), "a flipbook needs time to pass; give more --steps");
    } else if (to.loops) {
        plan.count = static_cast<std::int64_t>((end - plan.begin) / plan.interval + 1e-6);
        plan.faded = *plan.count / 4;
        refuse_if(plan.faded == 0, "a loop needs at least four frames; give a longer time");
    }
    return plan;
}

} // namespace whorl::app
