#pragma once

#include "io/images/text_image.h"
#include "session/timeline.h"
#include "support/flows.h"

#include <rapidcheck.h>

namespace whorl::test {

/// A budget that keeps a keyframe after every step, until its memory is full.
inline constexpr Keyframes::Budget eager{.gap = 0, .overhead = 1e9};

inline void run(Timeline& timeline, int steps) {
    for (int i = 0; i < steps; ++i) timeline.step();
}

inline void play_to_end(Timeline& timeline) {
    while (timeline.is_behind()) timeline.step();
}

inline Timeline replaying(const Recording& recording) {
    Timeline timeline(start(*recording.opening));
    timeline.replay(recording);
    return timeline;
}

/// Returns a random integer in [low, high) in a property test, whatever RapidCheck's size is.
inline int pick(int low, int high) {
    return *rc::gen::resize(100, rc::gen::inRange(low, high));
}

inline double pick_fraction() {
    return pick(0, 997) / 997.0;
}

inline Vec2 pick_point() {
    return {pick_fraction(), pick_fraction()};
}

inline Set pick_setting() {
    const std::vector<Set> settings{{"preset", "vivid"},
                                    {"preset", "accurate"},
                                    {"preset", "classic"},
                                    {"preset", "auto"},
                                    {"grid.resolution", std::int64_t{pick(8, 20)}},
                                    {"ink.scale", std::int64_t{pick(1, 3)}},
                                    {"time.step", 0.002 + 0.03 * pick_fraction()},
                                    {"fluid.viscosity", 0.01 * pick_fraction()},
                                    {"pressure.warm_start", pick(0, 2) == 0},
                                    {"pressure.solver", "cg"},
                                    {"pressure.tolerance", 1e-6},
                                    {"edges.left.kind", "periodic"},
                                    {"edges.top.kind", "outflow"},
                                    {"forces.turbulence", pick_fraction()},
                                    {"edges.bottom.kind", "no-slip"},
                                    {"edges.bottom.speed", "sin(9*t + x)"},
                                    {"edges.bottom.temperature", "cos(9*t)"},
                                    {"ink.fade", "t"},
                                    {"obstacle.0.spin", 300 * pick_fraction()}};
    return *rc::gen::elementOf(settings);
}

inline Command pick_command() {
    const Color color{static_cast<float>(pick_fraction()), 0.3F, 1};
    const Brush brush{.radius = 0.1,
                      .color = color,
                      .heat = pick(0, 4) == 0 ? 1.0 : 0.0,
                      .swell = pick(0, 4) == 0 ? 3.0 : 0.0};
    switch (pick(0, 23)) {
    case 0: return ClearInk{};
    case 1: return Put{Obstacle{.at = pick_point()}};
    case 2: return Put{Emitter{.at = pick_point(), .velocity = Vec2(0, 1), .color = color}, 0};
    case 3: return Remove{};
    case 4: return Move{0, 0.05 * pick_point(), 5, 0.05};
    case 5: return Pour{{.shape = Pattern::noise, .color = color, .swirl = 0.2}};
    case 6: return Checkpoint{};
    case 7: return Undo{};
    case 8: return pick(0, 4) == 0 ? Command(Reset{}) : Redo{};
    case 9:
    case 10:
    case 11: return pick_setting();
    case 12:
        return LoadField{Quantity::green, std::vector(144, static_cast<float>(pick_fraction()))};
    case 13: return Backdrop{{"a.png", io::render_text(pick(0, 2) == 0 ? "A" : "B")}};
    case 14:
        return Put{Obstacle{
            .shape = Shape::text, .at = pick_point(), .text = {"O", io::render_text("O")}}};
    case 15: return Place{0, pick_point(), 90 * pick_fraction()};
    case 16: return Put{Obstacle{.at = pick_point(), .density = 0.2 + 3 * pick_fraction()}};
    case 17:
        return Grab{0, {0.05, 0}, pick(0, 3) == 0 ? std::nullopt : std::optional(pick_point())};
    case 18:
        return Put{
            Joint{.kind = static_cast<JointKind>(pick(0, 3)), .bodies = {0}, .at = pick_point()}};
    default: return Stir{pick_point(), pick_point(), 0.5, brush};
    }
}

/// Makes `count` random edits, seeks, reads and steps, as a user might, also in the middle of a
/// step.
inline void edit_at_random(Timeline& timeline, int count) {
    for (int i = 0; i < count; ++i) {
        try {
            switch (pick(0, 12)) {
            case 0: timeline.advance(pick(1, 4)), timeline.advance(1), timeline.advance(2); break;
            case 1: timeline.seek(pick_fraction() * timeline.end().time); break;
            case 2:
                static_cast<void>(timeline.session().hash() + timeline.session().readouts().step);
                break;
            case 3: static_cast<void>(timeline.session().view(Quantity::residual)); break;
            case 4:
            case 5:
            case 6: run(timeline, pick(1, 4)); break;
            default: timeline.apply(pick_command());
            }
        } catch (const InputError&) {
            continue; // A command may be invalid, for example if its obstacle does not exist.
        }
    }
}

inline Timeline pick_timeline() {
    const Settings scenario = *rc::gen::elementOf(every_method() + every_scenario());
    return Timeline(start("jets", Settings{"grid.resolution=12", "ink.scale=1"} + scenario),
                    pick(0, 2) == 0 ? eager : Keyframes::Budget{.bytes = 0});
}

/// Returns a timeline on a small 3D grid with each edit that has a z component.
/// tests/fixtures/format-1-3d.whorl was saved from it.
inline Timeline edited_3d_timeline() {
    Timeline timeline(start("empty", small_volume() + Settings{"grid.resolution=8", "preset=vivid",
                                                               "edges.front.kind=outflow"}));
    const FieldView w = timeline.session().view(Quantity::w);
    const std::vector<Command> edits{
        LoadField{Quantity::w, std::vector(values_of(w).size(), 0.1F)},
        Put{Obstacle{.shape = Shape::sphere, .at = Vec2(0.8, 0.6), .radius = 0.2, .z = {0.4}}},
        Stir{{0.2, 0.8}, {0.4, 0.7}, 0.2, {.radius = 0.15, .color = {}, .heat = 1}, {0.2, 0.6}},
        Move{.by = {0.02, 0}, .seconds = 0.2, .by_z = 0.1},
        Set{"forces.wind", std::vector{0.0, 0.0, 0.5}}};
    for (const Command& edit : edits) timeline.apply(edit), timeline.step();
    return timeline;
}

} // namespace whorl::test
