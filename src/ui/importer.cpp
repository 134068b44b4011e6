#include "ui/importer.h"

#include "base/color.h"
#include "geometry/contour_distance.h"
#include "io/images/picture_reader.h"
#include "io/images/text_image.h"
#include "ui/actions.h"
#include "ui/ink_removal.h"

#include <glm/vec3.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::ui {
namespace {

/// With this much ink, the ink view shows a photograph's middle tones as they are.
constexpr double picture_ink = 1.5;
constexpr double text_ink = 2;
// Shares of the box.
constexpr Vec2 text_room{0.8, 0.5};
constexpr Vec2 mask_room{0.6, 0.6};

/// `light(place)` gives a preview's pixel, by the place of its middle in the picture.
template <class Light>
std::vector<std::uint8_t> preview_of(double pixel, const Light& light) {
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

Importer::Offer offer_of(Importer::Source source, const std::string& name) {
    const bool text = source == Importer::Source::text;
    Importer::Offer offer{{name, text ? io::render_text(name) : io::read_picture(name)}};
    const Image& image = *offer.artwork.image;
    const std::shared_ptr<const ContourDistance> solid = contours_of(image);
    offer.has_solid = !solid->loops().empty();

    const auto in_colour = [&](double pixel) {
        return preview_of(pixel, [&](Vec2 at) {
            return glm::dvec3(integrate_linear_rgba(image, at - 0.5 / pixel, at + 0.5 / pixel)) *
                   pixel * pixel;
        });
    };
    const Vec2 size(Importer::preview_width, Importer::preview_height);
    const double fitted = pixel_side(image, 0.9 * size);
    offer.previews[0] = in_colour(fitted);
    offer.previews[1] = preview_of(fitted, [&](Vec2 at) {
        return glm::dvec3(0.3, 0.33, 0.42) *
               std::clamp(0.5 - solid->distance(at) * fitted, 0.0, 1.0);
    });
    if (!text) offer.previews[2] = in_colour(std::max(size.x / image.width, size.y / image.height));
    return offer;
}

/// `object`, in the middle of the box, showing `artwork` as large as fits in `room`.
template <class Object>
Object showing(Object object, const Artwork& artwork, bool text, Vec2 box, Vec2 room) {
    using Kind = decltype(object.shape);
    const Image& image = *artwork.image;
    object.shape = text ? Kind::text : Kind::picture;
    (text ? object.text : object.picture) = artwork;
    object.at = box / 2.0;
    object.size = pixel_side(image, room * box) * Vec2(image.width, image.height);
    return object;
}

} // namespace

void Importer::update(Workbench& bench) {
    if (const auto path = std::exchange(bench.requests.picture, {}))
        open(Source::picture, path->string());
    if (std::exchange(bench.requests.text, false) && source_ != Source::text)
        open(Source::text, "");
    // A picture may be dropped on a 3D scene, or such a scene opened while one is on offer.
    if (const auto objection = objection_to(action_named("Import picture"), bench);
        source_ != Source::none && !objection.empty()) {
        close();
        bench.tell(std::string(objection));
    }
    errands_.collect();
    if (stale_ && !errands_.busy()) start_job(bench);
    if (accepted_ && !stale_ && !errands_.busy()) {
        const ImportUse use = *std::exchange(accepted_, std::nullopt);
        if (offer_ && (offer_->has_solid || use != ImportUse::obstacle)) {
            bring_in(use, bench);
            close();
        }
    }
    if (busy()) bench.requests.frames = true;
}

void Importer::type(std::string words) {
    name_ = std::move(words);
    stale_ = true;
}

void Importer::close() {
    open(Source::none, "");
}

void Importer::open(Source source, std::string name) {
    source_ = source;
    offer_.reset();
    fault_.clear();
    accepted_.reset();
    type(std::move(name));
}

// One job at a time, so that of all that is typed meanwhile only the latest is set.
void Importer::start_job(Workbench& bench) {
    stale_ = false;
    if (name_.empty()) return offer_.reset(), fault_.clear();
    errands_.run([this, &bench, source = source_, name = name_]() -> Errands::Then {
        std::optional<Offer> offer;
        std::string fault;
        try {
            offer = offer_of(source, name);
        } catch (const std::exception& error) {
            fault = error.what();
        }
        return [this, &bench, source, name, offer = std::move(offer), fault]() mutable {
            if (source != source_ || (source == Source::picture && name != name_)) return;
            offer_ = std::move(offer);
            ++offers_;
            fault_ = fault;
            if (offer_ || source == Source::text) return;
            close();
            bench.complain(fault);
        };
    });
}

void Importer::bring_in(ImportUse use, Workbench& bench) const {
    const Artwork& artwork = offer_->artwork;
    const bool text = source_ == Source::text;
    const Vec2 box = bench.live.snapshot().box;
    bench.live.end_edit();
    if (use == ImportUse::obstacle) {
        bench.choose_tool(Tool::select);
        bench.editor.add(bench.live, showing(Obstacle{}, artwork, text, box, mask_room));
    } else if (use == ImportUse::ink) {
        const Start start =
            text ? Start{.color = color, .ink = text_ink} : Start{.ink = picture_ink};
        if (clears_ink) remove_all_ink(bench.live);
        bench.live.submit(Pour{showing(start, artwork, text, box, text ? text_room : Vec2(1))});
        bench.choose_tool(Tool::stir);
    } else {
        bench.live.submit(Backdrop{artwork});
    }
    if (use != ImportUse::obstacle) bench.look.view = View::ink;
    bench.live.end_edit();
}

} // namespace whorl::ui
