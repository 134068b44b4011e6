#pragma once

#include "live/live_session.h"

#include <array>
#include <optional>

// The edits of a wind tunnel. Each is one edit for undo.

namespace whorl::ui {

/// Whether a scene has a stream that comes from the far field.
[[nodiscard]] bool is_wind_tunnel(const Scene& scene);

struct TunnelShape {
    const char* name;
    Obstacle body; ///< For a box of height 1.
};
/// The shapes that are a click away, for a 2D or a 3D scene.
[[nodiscard]] std::vector<TunnelShape> tunnel_shapes(const Scene& scene);

/// Sets the viscosity, and the diffusivity of heat so that a heated body keeps its Prandtl number.
void set_viscosity(live::LiveSession& live, double viscosity);
/// The same, with the viscosity for a body's Reynolds number, if it can have one.
void set_reynolds_number(live::LiveSession& live, std::size_t body, double reynolds);

/// Removes the obstacles, and puts `body`, which is sized for a box of height 1, in the stream. The
/// Reynolds number and any temperature stay.
void replace_bodies(live::LiveSession& live, std::optional<Obstacle> body);

/// Makes the obstacle a degree warmer than the stream, or insulates it. Heat that does not diffuse
/// yet gets the Prandtl number of air.
void set_heated(live::LiveSession& live, std::size_t body, bool heated);

/// The edges along the stream.
void set_tunnel_walls(live::LiveSession& live, EdgeKind kind);

/// The body of an airfoil's or a mesh's file, for a box of height 1.
[[nodiscard]] Obstacle body_from_file(const Artwork& file);

/// Adds such a body in the middle of any scene that has its number of axes.
void add_body(live::LiveSession& live, const Obstacle& body);

/// A 3D wind tunnel around a mesh.
[[nodiscard]] Scene tunnel_around(const Obstacle& mesh);

} // namespace whorl::ui
