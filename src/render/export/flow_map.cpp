#include "render/export/flow_map.h"

#include "base/quantities.h"
#include "render/signed_distance_map.h"

#include <algorithm>
#include <cmath>

namespace whorl::render {
namespace {

struct Tap {
    int cell;
    float weight;
};

/// The taps of a tent filter for each pixel along an axis, with the radius of a cell or a pixel,
/// whichever is larger.
std::vector<std::vector<Tap>> tent_filters(int cells, int pixels, bool periodic) {
    const double ratio = 1.0 * cells / pixels;
    const double radius = std::max(ratio, 1.0);
    std::vector<std::vector<Tap>> all(pixels);
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const double centre = (pixel + 0.5) * ratio - 0.5;
        float sum = 0;
        for (auto i = static_cast<int>(std::floor(centre - radius)) + 1; i < centre + radius; ++i) {
            const auto weight = static_cast<float>(radius - std::abs(i - centre));
            all[pixel].push_back(
                {periodic ? (i % cells + cells) % cells : std::clamp(i, 0, cells - 1), weight});
            sum += weight;
        }
        for (Tap& tap : all[pixel]) tap.weight /= sum;
    }
    return all;
}

/// Calls `take(x, y, value)` for the field resampled to `size`, with row 0 at the bottom.
template <class Take>
void resample(FieldView field, glm::ivec2 size, glm::bvec2 periodic, const Take& take) {
    const auto across = tent_filters(field.columns, size.x, periodic.x);
    const auto upward = tent_filters(field.rows, size.y, periodic.y);
    std::vector<float> line;
    for (int y = 0; y < size.y; ++y) {
        line.assign(field.columns, 0);
        for (const auto [row, weight] : upward[y])
            for (int x = 0; x < field.columns; ++x) line[x] += weight * field(x, row);
        for (int x = 0; x < size.x; ++x) {
            float value = 0;
            for (const auto [column, weight] : across[x]) value += weight * line[column];
            take(x, y, value);
        }
    }
}

} // namespace

double min_flow_scale(const Flow& flow) {
    float largest = 0;
    for (const Quantity part : {Quantity::centred_u, Quantity::centred_v}) {
        const FieldView field = flow.field(part);
        for (int y = 0; y < field.rows; ++y)
            for (const float value : field.row(y)) largest = std::max(largest, std::abs(value));
    }
    return largest;
}

Picture flow_map(const Flow& flow, glm::ivec2 size, const FlowCoding& coding) {
    Picture map = Picture::blank(size.x, size.y, coding.pixel);
    const auto put = [&](int x, int y, int channel, float value) {
        const std::size_t index = map.index(x, size.y - 1 - y);
        glm::vec4 pixel = map.at(index);
        pixel[channel] = value;
        map.set(index, pixel);
    };
    for (const int axis : {0, 1}) {
        const double gain = (axis == 1 && coding.y_down ? -1 : 1) / coding.scale;
        resample(flow.field(parts::centred.at(axis)), size, flow.periodic,
                 [&](int x, int y, float speed) {
                     const long code =
                         coding.middle() +
                         std::lround((coding.middle() - 1) * std::clamp(gain * speed, -1.0, 1.0));
                     put(x, y, axis, static_cast<float>(code) / coding.pixel.max_code());
                 });
    }
    if (!coding.has_mask || flow.obstacles.empty()) return map;
    SignedDistanceMap bodies;
    bodies.update(flow, {{{0, 0}, flow.box}, size});
    for (int y = 0; y < size.y; ++y)
        for (int x = 0; x < size.x; ++x) put(x, y, 2, 0.5F - bodies.distance({x, y}));
    return map;
}

void MeanFlow::add(const Flow& flow, double seconds) {
    for (const int axis : {0, 1}) {
        const FieldView field = flow.field(parts::centred.at(axis));
        if (size_.x == 0) size_ = {field.columns, field.rows};
        std::vector<double>& sums = sums_.at(axis);
        sums.resize(static_cast<std::size_t>(size_.x) * size_.y);
        resample(field, size_, flow.periodic, [&](int x, int y, float speed) {
            sums[static_cast<std::size_t>(y) * size_.x + x] += seconds * speed;
        });
    }
    seconds_ += seconds;
}

Flow MeanFlow::in_place_of(Flow last) {
    if (!(seconds_ > 0)) return last;
    for (const int axis : {0, 1}) {
        means_.at(axis).resize(sums_.at(axis).size());
        std::ranges::transform(sums_.at(axis), means_.at(axis).begin(),
                               [&](double sum) { return static_cast<float>(sum / seconds_); });
    }
    last.field = [this](Quantity quantity) {
        return FieldView{means_.at(axis_in(parts::centred, quantity)).data(), size_.x, size_.y,
                         size_.x};
    };
    return last;
}

} // namespace whorl::render
