#include "ui/files/importer.h"

#include "base/color.h"
#include "base/ink_optics.h"
#include "geometry/contour_distance.h"
#include "io/images/picture_reader.h"
#include "io/images/text_image.h"
#include "ui/actions.h"

#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::ui {
namespace {

/// With this much ink, the ink view shows a photograph's middle tones as they are.
constexpr double picture_ink = 1.5;
constexpr double text_ink = 2;
// The fractions of the box that a text's ink and an obstacle are fitted into.
constexpr Vec2 text_fraction{0.8, 0.5};
constexpr Vec2 obstacle_fraction{0.6, 0.6};

/// Renders a preview at `pixel` preview pixels per picture pixel. `light` gives the linear RGB at a
/// position relative to the picture's centre.
template <class Light>
std::vector<std::uint8_t> render_preview(double pixel, const Light& light) {
    const Vec2 size(Importer::preview_width, Importer::preview_height);
    std::vector<std::uint8_t> rgb;
    for (int y = Importer::preview_height; y-- > 0;) {
        for (int x = 0; x < Importer::preview_width; ++x) {
            const glm::dvec3 found = light((Vec2(x, y) + 0.5 - size / 2.0) / pixel);
            for (int k = 0; k < 3; ++k)
                rgb.push_back(
                    static_cast<std::uint8_t>(std::lrint(255 * from_linear(found[k]).red)));
        }
    }
    return rgb;
}

Picture sprite_of(const Image& image) {
    const double pixel = std::min(pixel_side(image, {640, 640}), 1.0);
    const glm::ivec2 size = glm::max(glm::round(Vec2(image.width, image.height) * pixel), 1.0);
    Picture sprite = Picture::blank(size.x, size.y, Pixel::srgb_alpha);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const Vec2 low = (Vec2(x, size.y - 1 - y) - Vec2(size) / 2.0) / pixel;
            const glm::dvec4 sum = integrate_linear_rgba(image, low, low + 1 / pixel);
            const auto code = [&](int k) {
                return sum.a > 0 ? from_linear(sum[k] / sum.a).red : 1;
            };
            sprite.set(sprite.index(x, y), {code(0), code(1), code(2), sum.a * pixel * pixel});
        }
    }
    return sprite;
}

Importer::Preview preview_for(Importer::Source source, const std::string& name) {
    const bool text = source == Importer::Source::text;
    Importer::Preview preview{{name, text ? io::render_text(name) : io::read_picture(name)}};
    const Image& image = *preview.artwork.image;
    const std::shared_ptr<const ContourDistance> solid = contours_of(image);
    preview.has_solid = !solid->loops().empty();

    const auto in_colour = [&](double pixel, bool is_ink) {
        return render_preview(pixel, [&](Vec2 at) {
            const glm::vec4 mean =
                integrate_linear_rgba(image, at - 0.5 / pixel, at + 0.5 / pixel) * pixel * pixel;
            return glm::dvec3(glm::vec3(mean) + (is_ink ? 0.025F * dark_part(mean, mean.a) : 0));
        });
    };
    const Vec2 size(Importer::preview_width, Importer::preview_height);
    const double fitted = pixel_side(image, 0.9 * size);
    preview.images[0] = in_colour(fitted, true);
    preview.sprite = sprite_of(image);
    preview.images[1] = render_preview(fitted, [&](Vec2 at) {
        return glm::dvec3(0.3, 0.33, 0.42) *
               std::clamp(0.5 - solid->distance(at) * fitted, 0.0, 1.0);
    });
    if (!text)
        preview.images[2] = in_colour(std::max(size.x / image.width, size.y / image.height), false);
    return preview;
}

/// The rectangle of an image that is fitted into `room`, with its centre at `at`.
Bounds fitted_bounds(const Image& image, Vec2 at, Vec2 room) {
    const Vec2 half = pixel_side(image, room) * Vec2(image.width, image.height) / 2.0;
    return {at - half, at + half};
}

/// Gives `object` the shape of `artwork`, in a rectangle.
template <class Object>
Object with_artwork(Object object, const Artwork& artwork, bool text, const Bounds& bounds) {
    using Kind = decltype(object.shape);
    object.shape = text ? Kind::text : Kind::picture;
    (text ? object.text : object.picture) = artwork;
    object.at = (bounds.low + bounds.high) / 2.0;
    object.size = bounds.high - bounds.low;
    return object;
}

} // namespace

void Importer::update() {
    if (const auto path = std::exchange(requests_.picture, {}))
        open(Source::picture, path->string());
    if (std::exchange(requests_.text, false) && source_ != Source::text) open(Source::text, "");
    // A picture may be dropped on a 3D scene, or such a scene opened while its preview is shown.
    if (const auto reason = why_unavailable(action_named("Import picture"), live_.scene());
        source_ != Source::none && !reason.empty()) {
        close();
        notifications_.show(std::string(reason));
    }
    tasks_.collect();
    if (stale_ && !tasks_.busy()) start_job();
    if (accepted_ && !stale_ && !tasks_.busy()) {
        const ImportUse use = *std::exchange(accepted_, std::nullopt);
        if (preview_ && (preview_->has_solid || use != ImportUse::obstacle)) {
            import_as(use);
            close();
        }
    }
    if (busy()) requests_.frames = true;
}

void Importer::type(std::string text) {
    name_ = std::move(text);
    stale_ = true;
}

void Importer::open(Source source, std::string name) {
    source_ = source;
    preview_.reset();
    error_.clear();
    accepted_.reset();
    placement = {};
    type(std::move(name));
}

// One job runs at a time, so of all that is typed meanwhile only the latest text is typeset.
void Importer::start_job() {
    stale_ = false;
    if (name_.empty()) return preview_.reset(), error_.clear();
    const auto finish = [this, source = source_, name = name_](std::optional<Preview> made,
                                                               const std::string& error) {
        if (source != source_ || (source == Source::picture && name != name_)) return;
        preview_ = std::move(made);
        ++serial_;
        error_ = error;
        if (preview_ || source == Source::text) return;
        close();
        notifications_.report(error);
    };
    tasks_.run(
        [finish, source = source_, name = name_] {
            return [finish, made = preview_for(source, name)] { finish(made, ""); };
        },
        [finish](const std::string& error) { finish(std::nullopt, error); });
}

Bounds Importer::ink_bounds(Vec2 box) const {
    return fitted_bounds(*preview_.value().artwork.image, placement.centre * box,
                         placement.zoom * box *
                             (source_ == Source::text ? text_fraction : Vec2(1)));
}

void Importer::import_as(ImportUse use) const {
    const Artwork& artwork = preview_->artwork;
    const bool text = source_ == Source::text;
    const Vec2 box = live_.snapshot().box;
    live_.end_edit();
    if (use == ImportUse::obstacle) {
        tools_.choose_tool(Tool::select);
        tools_.editor.add(live_, with_artwork(Obstacle{}, artwork, text,
                                              placement == Placement{}
                                                  ? fitted_bounds(*artwork.image, box / 2.0,
                                                                  obstacle_fraction * box)
                                                  : ink_bounds(box)));
    } else if (use == ImportUse::ink) {
        Start start = text ? Start{.color = color, .ink = text_ink} : Start{.ink = picture_ink};
        if (live_.scene().show.style == Style::dye) start.ink = 1; // Dye then has its own colours.
        if (clears_ink) remove_all_ink(live_);
        live_.submit(Pour{with_artwork(start, artwork, text, ink_bounds(box))});
        tools_.choose_tool(Tool::stir);
    } else {
        live_.submit(Backdrop{artwork});
    }
    if (use != ImportUse::obstacle) look_.view = View::ink;
    live_.end_edit();
}

} // namespace whorl::ui
