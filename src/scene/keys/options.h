#pragma once

#include "scene/keys/parameter.h"

#include <array>

namespace whorl {

// The word and the label of each value of each enum, in the order of the values.

inline constexpr auto presets =
    std::to_array<Option>({{"classic", "Classic"}, {"vivid", "Vivid"}, {"accurate", "Accurate"}});

inline constexpr auto engines = std::to_array<Option>({{"cpu", "CPU"}, {"gpu", "GPU"}});

inline constexpr auto pass_kinds =
    std::to_array<Option>({{"auto", "Auto"}, {"fragment", "Fragment"}, {"compute", "Compute"}});

inline constexpr auto precisions =
    std::to_array<Option>({{"float32", "Float32"}, {"float16", "Float16"}});

inline constexpr auto layouts =
    std::to_array<Option>({{"collocated", "Collocated"}, {"staggered", "Staggered"}});

inline constexpr auto pressure_solvers = std::to_array<Option>({
    {"gauss-seidel", "Red-black Gauss-Seidel"},
    {"gauss-seidel-rows", "Row-order Gauss-Seidel"},
    {"jacobi", "Jacobi"},
    {"cg", "Conjugate gradients"},
    {"multigrid", "Multigrid"},
});

inline constexpr auto diffusion_schemes = std::to_array<Option>(
    {{"implicit", "Implicit"}, {"explicit", "Explicit"}, {"runge-kutta", "Runge-Kutta"}});

inline constexpr auto edge_kinds = std::to_array<Option>({{"slip", "Slip wall"},
                                                          {"periodic", "Periodic"},
                                                          {"no-slip", "No-slip wall"},
                                                          {"inflow", "Inflow"},
                                                          {"outflow", "Outflow"},
                                                          {"far-field", "Far field"}});

inline constexpr auto profiles =
    std::to_array<Option>({{"uniform", "Uniform"}, {"parabolic", "Parabolic"}});

inline constexpr auto shapes = std::to_array<Option>({{"circle", "Circle"},
                                                      {"box", "Box"},
                                                      {"wall", "Wall"},
                                                      {"polygon", "Polygon"},
                                                      {"airfoil", "Airfoil"},
                                                      {"picture", "Picture"},
                                                      {"text", "Text"},
                                                      {"sphere", "Sphere"},
                                                      {"ellipse", "Ellipse"},
                                                      {"mesh", "Mesh"}});

inline constexpr auto joint_kinds =
    std::to_array<Option>({{"hinge", "Hinge"}, {"spring", "Spring"}, {"rope", "Rope"}});

inline constexpr auto patterns = std::to_array<Option>({{"everywhere", "Everywhere"},
                                                        {"circle", "Circle"},
                                                        {"box", "Box"},
                                                        {"vortex", "Vortex"},
                                                        {"lattice", "Lattice"},
                                                        {"noise", "Noise"},
                                                        {"picture", "Picture"},
                                                        {"text", "Text"},
                                                        {"sphere", "Sphere"}});

inline constexpr auto styles = std::to_array<Option>({{"glow", "Glow"}, {"dye", "Dye"}});

inline constexpr auto views = std::to_array<Option>({
    {"ink", "Ink"},
    {"divergence", "Divergence"},
    {"velocity", "Velocity"},
    {"pressure", "Pressure"},
    {"vorticity", "Vorticity"},
    {"residual", "Residual"},
    {"streaks", "Streaks"},
    {"hodge", "Hodge"},
    {"temperature", "Temperature"},
    {"mean", "Mean flow"},
    {"rms", "Fluctuations"},
    {"particles", "Particles"},
});

} // namespace whorl
