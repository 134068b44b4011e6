#pragma once

#include "whorl/field_view.h"
#include "whorl/scene.h"
#include "whorl/value.h"

#include <cstddef>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace whorl {

/// One straight segment of a brush stroke, or a dot of ink if `from` equals `to`.
/// Segments add up: a path has the same effect however it is divided.
struct Stir {
    Vec2 from{0, 0};           ///< Length: where the pointer was.
    Vec2 to{0, 0};             ///< Length: where it is now.
    double seconds = 1.0 / 60; ///< How long the pointer took, which gives its velocity.
    Brush brush;
    struct Z {
        Third from{};
        Third to{};
    } z{};
};

/// Changes one scene key, such as "fluid.viscosity". The flow carries over, also to a new grid.
/// When an edge becomes periodic, or stops being so, the opposite edge does too; an inflow with no
/// outflow makes the opposite edge one. "obstacle.0.angle" is a key of the first obstacle.
/// After any edit, the method keys that were never set are chosen again to suit the physics.
struct Set {
    std::string key;
    Value value;
};

/// Removes the ink and zeroes its ledger, but leaves the motion. `Reset` adds the ink of the
/// scene's starts again, unless they are removed.
struct ClearInk {};

/// Goes back to the scene's starting fields at time zero. The settings stay.
struct Reset {};

/// Starts another scene from time zero.
struct LoadScene {
    Scene scene;
};

/// Replaces one field with `values`: rows from the bottom up, with no padding, and in 3D layer
/// after layer from the back.
struct LoadField {
    Quantity quantity = Quantity::u; ///< A stored field, not a derived one.
    std::vector<float> values;       ///< In its unit, as many as its `FieldView` has samples.
};

/// Anything that can be placed while the flow runs.
using Object = std::variant<Obstacle, Emitter, Probe, Joint>;
/// Names one of the scene's lists of objects. Indices into a list count from 0.
enum class ObjectKind { obstacle, emitter, probe, start, joint };

/// Replaces the object of its kind that has `index`, or adds one. A new obstacle appears in
/// place, without pushing the fluid aside.
struct Put {
    Object object;
    std::optional<std::size_t> index{};
    bool insert = false; ///< It goes in before the object that has `index`, and replaces none.
};

/// Takes an object out of the scene. Later objects of the kind move up by one. What a start
/// has added stays in the flow until the next `Reset`.
struct Remove {
    ObjectKind kind = ObjectKind::obstacle;
    std::size_t index = 0;
};

/// Drags an obstacle, which pushes the fluid. The scene has its new position at once; the body
/// gets there in `seconds` of simulated time, or in one step if that is longer.
struct Move {
    std::size_t index = 0;
    Vec2 by{0, 0};   ///< Length.
    double turn = 0; ///< Degrees anticlockwise.
    double seconds = 1.0 / 60;
    double by_z = 0; ///< Length, in 3D.
};

/// Puts a body somewhere at once, without pushing the fluid aside. The scene stays as it is, so
/// `Reset` takes the body back to where it starts.
struct Place {
    std::size_t index = 0;
    Vec2 at{0, 0};   ///< Length.
    double turn = 0; ///< Degrees anticlockwise, as in `BodyReadout`.
    Third z{};
    /// For a free body, in length/s and degrees a second. If they are not set, it keeps its own.
    std::optional<Vec2> velocity{};
    std::optional<double> spin{};
};

/// Pulls a point of a free body toward `to` with a stiff, damped spring, until the next `Grab` of
/// that body. Without `to` it lets go, and the body keeps its velocity.
struct Grab {
    std::size_t index = 0;
    Vec2 point{0, 0};         ///< In lengths from the body's centre, before rotation.
    std::optional<Vec2> to{}; ///< Length.
};

/// Adds a start to the scene, and adds its contents to the present flow.
struct Pour {
    Start start;
};

/// Replaces the scene's `show.background`.
struct Backdrop {
    Artwork picture;
};

/// Saves the scene, the fields and the time for `Undo`, and discards whatever could be redone.
struct Checkpoint {};
/// Restores the scene, the fields and the time of the latest checkpoint, if there is one.
struct Undo {};
/// Returns to the state that the latest `Undo` left.
struct Redo {};

/// Every change to a running simulation is one of these. They are plain values: make them on any
/// thread, and hand them to the one that calls `Session::apply`.
using Command = std::variant<Stir, Set, ClearInk, Reset, LoadScene, LoadField, Put, Remove, Move,
                             Checkpoint, Undo, Redo, Pour, Backdrop, Place, Grab>;

} // namespace whorl
