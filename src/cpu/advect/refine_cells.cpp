#include "cpu/advect/refine_cells.h"

#include "cpu/combine.h"

#include <algorithm>

namespace whorl::cpu {
namespace {

/// The change along a face, from its neighbours `pitch` apart. It never reverses the flow.
float slope_at(const float* face, std::ptrdiff_t pitch) {
    const float back = face[0] - face[-pitch];
    const float ahead = face[pitch] - face[0];
    const float most = 2 * std::abs(*face);
    const float low = std::max(std::min(2 * std::max(back, ahead), 0.0F), -most);
    const float high = std::min(std::max(2 * std::min(back, ahead), 0.0F), most);
    return std::min(std::max((back + ahead) / 2, low), high);
}

/// One coarse row on the fine columns. With t the share of the way up it,
/// u = middle + (t − 1/2) × tilt, and v = (1 − t) × bottom + t × top + t (1 − t) × bulge.
struct Widened {
    float* middle;
    float* tilt;
    float* bottom;
    float* top;
    float* bulge;
};

void widen(const Velocity& coarse, int y, int scale, Widened wide) {
    const float* const u = coarse[0].row(y);
    const float* const below = coarse[1].row(y);
    const float* const above = coarse[1].row(y + 1);
    const std::ptrdiff_t stride = coarse[0].stride();
    const float side = 1 / static_cast<float>(scale);
    float left = slope_at(u, stride);
    int at = 0;
    for (int x = 0; x < coarse[0].columns(); ++x) {
        const float right = slope_at(u + x + 1, stride);
        const float low = slope_at(below + x, 1);
        const float high = slope_at(above + x, 1);
        for (float s = 0; s < 1 - side / 2; s += side, ++at) {
            wide.middle[at] = u[x] + s * (u[x + 1] - u[x] + (1 - s) * (high - low) / 2);
            wide.tilt[at] = left + s * (right - left);
            wide.bottom[at] = below[x] + low * (s + (side - 1) / 2);
            wide.top[at] = above[x] + high * (s + (side - 1) / 2);
            wide.bulge[at] = (right - left) / 2;
        }
        left = right;
    }
    wide.middle[at] = u[coarse[0].columns()];
    wide.tilt[at] = left;
}

} // namespace

void refine_cells(const Velocity& coarse, Velocity& fine, Scratch& scratch) {
    const int scale = fine[0].rows() / coarse[0].rows();
    const int columns = fine[0].columns();
    scratch.team.for_strips(columns * scale, coarse[0].rows(), [&](Strip strip) {
        const auto spare = [&](int which) { return scratch.spare_row(strip, which); };
        const Widened wide{spare(0), spare(1), spare(2), spare(3), spare(4)};
        for (int y = strip.begin; y < strip.end; ++y) {
            widen(coarse, y, scale, wide);
            for (int j = 0; j < scale + (y == coarse[0].rows() - 1 ? 1 : 0); ++j) {
                const float t = static_cast<float>(j) / static_cast<float>(scale);
                float* const v = fine[1].row(y * scale + j);
                combine_row(v,
                            std::array{Term{wide.bottom, 1 - t}, Term{wide.top, t},
                                       Term{wide.bulge, t * (1 - t)}},
                            0, columns);
                v[columns] = v[0]; // The neighbour across a seam.
                if (j == scale) break;
                const float aside = t + (1 / static_cast<float>(scale) - 1) / 2;
                float* const u = fine[0].row(y * scale + j);
                combine_row(u, std::array{Term{wide.middle, 1}, Term{wide.tilt, aside}}, 0,
                            columns);
                u[columns] = fine[0].boundary().x.wraps
                                 ? u[0]
                                 : wide.middle[columns] + aside * wide.tilt[columns];
            }
        }
    });
}

} // namespace whorl::cpu
