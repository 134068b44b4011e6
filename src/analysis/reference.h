#pragma once

#include "whorl/objects.h"

#include <array>
#include <string_view>
#include <vector>

// Published results. docs/validation.md cites the papers in full.
namespace whorl::analysis {

inline constexpr std::string_view exact = "exact solution";
inline constexpr std::string_view botella_peyret = "Botella and Peyret 1998";
inline constexpr std::string_view ghia = "Ghia, Ghia and Shin 1982";
inline constexpr std::string_view albensoeder_kuhlmann = "Albensoeder and Kuhlmann 2005";
inline constexpr std::string_view de_vahl_davis = "de Vahl Davis 1983";
inline constexpr std::string_view chandrasekhar = "Chandrasekhar 1961";

/// A published profile of the lid-driven unit square or cube: u along the vertical centre line
/// (axis 0), or v along the horizontal one (axis 1).
struct CavityLine {
    std::string_view source;
    double reynolds;
    int axis;
    bool extremes;            ///< The points are the profile's maximum or minimum.
    std::vector<Vec2> points; ///< The position, and the velocity over the lid's.
    int axes = 2;
};
extern const std::vector<CavityLine> cavity_lines;

inline constexpr double prandtl_of_air = 0.71;

/// The differentially heated cavity, filled with air. Velocities are in units of diffusivity /
/// side.
struct HeatedCavity {
    double rayleigh;
    std::array<Vec2, 2> peaks; ///< The position and value of the centre lines' maximum u and v.
    double nusselt;
};
inline constexpr std::array<HeatedCavity, 3> heated_cavities{{
    {1e3, {{{0.813, 3.649}, {0.178, 3.697}}}, 1.118},
    {1e4, {{{0.823, 16.178}, {0.119, 19.617}}}, 2.243},
    {1e5, {{{0.855, 34.73}, {0.066, 68.59}}}, 4.519},
}};

/// The cylinder benchmark of Schäfer and Turek (1996), with the later, more precise results.
namespace cylinder {
inline constexpr std::string_view steady_source = "Schäfer and Turek 1996; Nabh 1998";
inline constexpr double steady_drag = 5.579535;
inline constexpr double steady_lift = 0.010619;
inline constexpr double steady_pressure_drop = 0.117520;
inline constexpr std::string_view shedding_source = "Schäfer and Turek 1996; FeatFlow";
inline constexpr double peak_drag = 3.2274;
inline constexpr double peak_lift = 0.9866;
inline constexpr double strouhal = 0.3018;
} // namespace cylinder

/// A fixed cylinder in an unbounded stream.
namespace open_cylinder {

struct Drag {
    double reynolds;
    double coefficient; ///< With shedding, its mean.
    std::string_view source;
};
inline constexpr auto drags = std::to_array<Drag>({{20, 2.0, "Fornberg 1980"},
                                                   {40, 1.5, "Fornberg 1980"},
                                                   {100, 1.33, "Park, Kwon and Choi 1998"}});

inline constexpr std::string_view williamson = "Williamson 1988";
inline constexpr Vec2 williamson_range{49, 180}; ///< The Reynolds numbers for which it holds.
/// The fit to experiments with parallel shedding.
[[nodiscard]] constexpr double strouhal_number(double reynolds) {
    return -3.3265 / reynolds + 0.1816 + 1.6e-4 * reynolds;
}

inline constexpr std::string_view henderson = "Henderson 1995";
inline constexpr Vec2 henderson_range{25, 200};
/// The fits to the friction and the pressure drag of 2D simulations, steady and with shedding.
[[nodiscard]] double drag_coefficient(double reynolds);

} // namespace open_cylinder

/// The Rayleigh number at which convection begins between two rigid plates.
inline constexpr double critical_rayleigh = 1707.762;

/// The top speed of a disc of 0.25 cm and density 1.25, as it settles in a channel 2 cm wide.
inline constexpr std::string_view koblitz = "Koblitz et al. 2017";
inline constexpr double settling_speed = 5.591;

/// The time, and the distance from the wall of a neutral disc that drifts across a Couette flow.
inline constexpr std::string_view feng = "Feng, Hu and Joseph 1994";
inline constexpr auto shear_drift = std::to_array<Vec2>({{10.023, 0.29631},
                                                         {20.008, 0.34854},
                                                         {30.07, 0.39159},
                                                         {40.037, 0.42335},
                                                         {49.998, 0.44735},
                                                         {60.038, 0.4643},
                                                         {69.988, 0.47596},
                                                         {80.019, 0.48233}});

/// The amplitude, in diameters, of a cylinder on a spring at Re 150, from each of two papers.
struct VibrationAmplitude {
    int reduced_velocity;
    double ahn_kallinderis;
    double borazjani;
    bool locks_in;
};
inline constexpr std::string_view vibration_sources =
    "Ahn and Kallinderis 2006; Borazjani et al. 2008";
inline constexpr auto vibration_amplitudes =
    std::to_array<VibrationAmplitude>({{3, 0.0714, 0.0714, false},
                                       {4, 0.5616, 0.5286, true},
                                       {5, 0.5234, 0.4894, true},
                                       {6, 0.451, 0.435, true},
                                       {7, 0.371, 0.381, true},
                                       {8, 0.0696, 0.0696, false}});

/// The front of a collapsing column of water, 2.25 inches wide and twice as high, from T = 2 on.
/// Each point is T = t √(2g / a), and the distance from the back wall over the width a.
inline constexpr std::string_view martin_moyce = "Martin and Moyce 1952";
inline constexpr auto dam_break_front = std::to_array<Vec2>({{1.997, 2.292},
                                                             {2.547, 2.995},
                                                             {3.345, 4.134},
                                                             {4.034, 4.944},
                                                             {4.418, 5.881},
                                                             {5.091, 6.980},
                                                             {5.685, 7.945},
                                                             {6.306, 8.966},
                                                             {6.822, 9.986},
                                                             {7.439, 10.963},
                                                             {8.031, 11.977},
                                                             {8.633, 13.005},
                                                             {9.237, 13.970}});

/// The rate at which a standing wave of length 2 decays in a tank of depth 1, at g = 1 and ν =
/// 0.005. It is fitted to the turning points of the analytical solution.
inline constexpr std::string_view wu = "Wu, Eatock Taylor and Greaves 2001";
inline constexpr double sloshing_decay_rate = 0.087;

} // namespace whorl::analysis
