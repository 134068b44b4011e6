#include "ui/widgets/icons.h"

#include <numbers>

namespace whorl::ui {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;

/// Returns an arc between two angles, given in revolutions. Its radius grows by `growth` on the
/// way.
std::vector<Vec2> arc(Vec2 centre, double radius, double from = 1, double to = 0.04,
                      double growth = 0) {
    constexpr int pieces = 28;
    std::vector<Vec2> path;
    for (int i = 0; i <= pieces; ++i) {
        const double fraction = static_cast<double>(i) / pieces;
        const double angle = two_pi * std::lerp(from, to, fraction);
        path.push_back(centre +
                       Vec2(std::cos(angle), std::sin(angle)) * (radius + growth * fraction));
    }
    return path;
}

std::vector<Vec2> drop() {
    std::vector<Vec2> path = arc({0, -0.32}, 0.64, 0.08, -0.58);
    path.emplace_back(0, 1);
    return path;
}

/// Draws three wavy lines along an axis.
void draw_waves(const IconPainter& pen, int axis) {
    for (const double across : {-0.65, 0.0, 0.65}) {
        std::vector<Vec2> wave;
        for (int i = -8; i <= 8; ++i) {
            const Vec2 point(i / 8.5, across + 0.17 * std::sin(i * 0.5));
            wave.emplace_back(point[axis], point[1 - axis]);
        }
        pen.line(wave);
    }
}

} // namespace

void draw_tool(Tool tool, const IconPainter& pen) {
    switch (tool) {
    case Tool::stir: return pen.line(arc({0, 0.08}, 0.1, 0, 1.85, 0.95));
    case Tool::ink: return pen.fill(drop());
    case Tool::heat: return draw_waves(pen, 1);
    case Tool::fuel: {
        std::vector<Vec2> flame = arc({0, -0.3}, 0.68, 0.06, -0.56);
        flame.insert(flame.end(),
                     {{-0.42, 0.42}, {-0.25, 0.18}, {-0.12, 0.65}, {0.16, 1.05}, {0.28, 0.55}});
        pen.line(flame, true);
        return pen.fill(arc({0, -0.42}, 0.27));
    }
    case Tool::push:
        for (const Vec2 direction : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)})
            pen.arrow(0.3 * direction, 1.05 * direction);
        return;
    case Tool::water: return draw_waves(pen, 0);
    case Tool::tap:
        pen.line({{-1, 0.55}, {0.2, 0.55}, {0.55, 0.4}, {0.7, 0.05}, {0.7, -0.15}});
        pen.line({{-0.2, 0.55}, {-0.2, 1}, {-0.55, 1}, {0.15, 1}});
        return pen.fill(arc({0.7, -0.72}, 0.26));
    case Tool::obstacle:
        pen.fill(arc({0.4, -0.38}, 0.6));
        return pen.line({{-0.35, -0.4}, {-0.9, -0.4}, {-0.9, 0.9}, {0.4, 0.9}, {0.4, 0.38}});
    case Tool::drop:
        pen.fill(arc({0, -0.42}, 0.6));
        for (const double x : {-0.45, 0.45}) pen.line({{x, 0.3}, {x, 0.75}});
        return pen.line({{0, 0.45}, {0, 1.05}});
    case Tool::joint:
        pen.line(arc({-0.7, 0.7}, 0.28), true);
        pen.fill(arc({0.58, -0.58}, 0.44));
        return pen.line(
            {{-0.5, 0.5}, {-0.55, 0.05}, {0.15, 0.35}, {-0.25, -0.35}, {0.35, -0.05}, {0.4, -0.4}});
    case Tool::select:
        pen.line({{0, -0.1}, {0.4, -1}});
        return pen.line({{-0.55, 0.95}, {0.75, -0.15}, {0, -0.15}, {-0.55, -0.7}}, true);
    case Tool::emitter:
        pen.fill(arc({-0.55, -0.55}, 0.42));
        pen.line({{-0.55, 0.15}, {-0.4, 0.75}});
        pen.line({{0.15, -0.55}, {0.75, -0.4}});
        return pen.arrow({-0.1, -0.1}, {0.85, 0.85});
    case Tool::eraser:
        pen.fill({{-0.4, 0.25}, {0.25, 0.9}, {1, 0.15}, {0.35, -0.5}});
        return pen.line({{-0.35, 0.25},
                         {-0.95, -0.35},
                         {-0.45, -0.85},
                         {0.9, -0.85},
                         {0, -0.85},
                         {0.35, -0.45}});
    case Tool::probe:
        pen.line(arc({0, 0}, 0.62), true);
        for (const Vec2 direction : {Vec2(1, 0), Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1)})
            pen.line({0.3 * direction, 1.05 * direction});
    }
}

void draw_undo(const IconPainter& pen) {
    std::vector<Vec2> hook = arc({0.25, -0.2}, 0.65, 0.25, -0.25);
    hook.emplace_back(-0.4, -0.85);
    pen.line(hook);
    pen.arrow({0.25, 0.45}, {-0.85, 0.45});
}

void draw_magnifier(const IconPainter& pen, bool plus) {
    pen.line(arc({-0.2, 0.2}, 0.8), true);
    pen.line({{0.4, -0.4}, {1, -1}});
    pen.line({{-0.6, 0.2}, {0.2, 0.2}});
    if (plus) pen.line({{-0.2, -0.2}, {-0.2, 0.6}});
}

void draw_skip(const IconPainter& pen, double direction) {
    pen.fill({{-0.6 * direction, 0.75 * direction},
              {0.45 * direction, 0},
              {-0.6 * direction, -0.75 * direction}});
    pen.line({{0.6 * direction, 0.75}, {0.6 * direction, -0.75}});
}

void draw_playback(const IconPainter& pen, bool paused) {
    if (paused) return pen.fill({{-0.6, 0.9}, {0.9, 0}, {-0.6, -0.9}});
    for (const double x : {-0.65, 0.2})
        pen.fill({{x, 0.85}, {x + 0.45, 0.85}, {x + 0.45, -0.85}, {x, -0.85}});
}

void draw_clear(const IconPainter& pen) {
    pen.line(drop(), true);
    pen.line({{-0.9, 0.8}, {0.9, -0.9}});
}

void draw_reset(const IconPainter& pen) {
    const std::vector<Vec2> round = arc({0, 0}, 0.85, 0.56, 1.4);
    const Vec2 tip = round.back();
    pen.line(round);
    pen.line({tip + Vec2(-0.1, 0.6), tip, tip + Vec2(0.65, -0.15)});
}

void draw_gallery(const IconPainter& pen) {
    for (const double x : {-0.9, 0.15})
        for (const double y : {-0.9, 0.15})
            pen.line({{x, y}, {x, y + 0.75}, {x + 0.75, y + 0.75}, {x + 0.75, y}}, true);
}

void draw_sliders(const IconPainter& pen) {
    for (const Vec2 knob : {Vec2(0.4, 0.68), Vec2(-0.45, 0), Vec2(0.15, -0.68)}) {
        pen.line({{-1, knob.y}, {1, knob.y}});
        pen.fill(arc(knob, 0.27));
    }
}

} // namespace whorl::ui
