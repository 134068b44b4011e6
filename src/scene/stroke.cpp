#include "scene/stroke.h"

#include <algorithm>

namespace whorl {

void play_stroke(const Stroke& stroke, double begin, double end,
                 FunctionRef<void(const Stir&)> stir) {
    const auto& points = stroke.points;
    const auto due = [&](const StrokePoint& p) { return p.time >= begin && p.time < end; };
    if (points.size() == 1 && due(points[0]))
        stir({points[0].at, points[0].at, end - begin, stroke.brush, {points[0].z, points[0].z}});
    if (points.size() < 2) return;

    auto next = std::partition_point(points.begin() + 1, points.end(),
                                     [&](const StrokePoint& p) { return p.time < begin; });
    for (; next != points.end() && next[-1].time < end; ++next) {
        const StrokePoint& a = next[-1];
        const StrokePoint& b = *next;
        const auto at = [&](double t) {
            return a.at + (b.at - a.at) * ((t - a.time) / (b.time - a.time));
        };
        const auto z_at = [&](double t) -> Third {
            if (!a.z) return std::nullopt;
            return *a.z + (*b.z - *a.z) * ((t - a.time) / (b.time - a.time));
        };
        const double first = std::max(a.time, begin);
        const double last = std::min(b.time, end);
        // Two points at one time are a jump, taken to last the whole step.
        const Stir piece =
            a.time == b.time
                ? Stir{a.at, b.at, end - begin, stroke.brush, {a.z, b.z}}
                : Stir{at(first), at(last), last - first, stroke.brush, {z_at(first), z_at(last)}};
        if (piece.from != piece.to || piece.z.from != piece.z.to) {
            stir(piece);
        } else if (stroke.brush.swell != 0 && piece.seconds > 0) {
            // A pointer at rest adds no ink, but it is still a source of fluid.
            const Brush source{
                .radius = stroke.brush.radius, .color = {}, .ink = 0, .swell = stroke.brush.swell};
            stir({piece.to, piece.to, piece.seconds, source, piece.z});
        }
    }
}

} // namespace whorl
