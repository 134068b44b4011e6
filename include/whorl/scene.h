#pragma once

#include "whorl/objects.h"
#include "whorl/value.h"

#include <optional>
#include <string>
#include <vector>

namespace whorl {

/// Where the velocity is sampled: at the centres of the cells, or on the faces that it crosses.
enum class GridLayout { collocated, staggered };
/// The first three make `pressure.sweeps` sweeps; the last two stop at `pressure.tolerance`.
enum class PressureSolver { gauss_seidel, gauss_seidel_rows, jacobi, cg, multigrid };
/// How the flow carries a field. `conservative` is for ink and heat only. `flux` (central fluxes)
/// and `upwind5` (fifth-order upwind-biased fluxes) are for the velocity only.
enum class Advection { semi_lagrangian, maccormack, forward, conservative, flux, upwind5 };
/// `explicit_euler` blows up once rate × dt / h² is past 1/4, or 1/6 in 3D.
enum class DiffusionScheme { implicit_euler, explicit_euler, runge_kutta };
/// A wall to slip along, a seam, a wall to stick to, a way in, or a way out at zero pressure.
enum class EdgeKind { slip, periodic, no_slip, inflow, outflow };
/// How an inflow's speed varies along its edge.
enum class Profile { uniform, parabolic };
/// What does the work. The library has only `cpu`; the program has both.
enum class Engine { cpu, gpu };
/// The kind of shader that the GPU engine runs.
enum class Passes { automatic, fragment, compute };
/// What the GPU engine stores its fields in.
enum class Precision { float32, float16 };
/// The ways in which the program shows a flow. The solver takes no notice.
enum class View {
    ink,
    divergence,
    velocity,
    pressure,
    curl,
    residual,
    streaks,
    hodge,
    temperature
};

/// One side of the box. If it is periodic, so is its opposite.
struct Edge {
    EdgeKind kind = EdgeKind::slip;
    double speed =
        0; ///< length/s: of a no-slip wall toward +x or +y; of an inflow, its peak inward.
    Profile profile = Profile::uniform;  ///< Of an inflow.
    std::optional<double> temperature{}; ///< With none, it is insulated.
};

/// As a count, it leaves the number to the solver. A scene file spells it "auto".
inline constexpr int automatic = -1;

/// The version of the scene format. A scene of format 1 names the method that its members give.
inline constexpr int scene_format = 2;

/// Everything that sets a simulation up. Members are named as the keys of a scene file, and
/// `whorl params` lists their limits. h is the side of a cell: the height over the resolution.
///
/// A session gives a scene the method that its physics needs, but for the members that are named:
/// those that `use_preset` or a `Set` has set, and those that a program has changed.
struct Scene {
    int format = scene_format;
    std::string title;
    std::string about;
    struct Domain {
        Vec2 size{1, 1}; ///< Length. The width snaps to a whole number of cells.
        Third depth{};   ///< With one, the scene is 3D.
    } domain;
    struct Grid {
        int resolution = 128; ///< Cells across the height.
        GridLayout layout = GridLayout::collocated;
    } grid;
    struct Time {
        double step = 1.0 / 60; ///< Seconds.
    } time;
    struct Fluid {
        double viscosity = 0; ///< Kinematic, length²/s.
        double vorticity = 0; ///< 1/s: the confinement force is this × h × (N × ω).
        double fade = 0;      ///< 1/s: velocity shrinks as exp(-fade × t).
    } fluid;
    struct Ink {
        int scale = 1;        ///< Ink cells per velocity cell along an axis.
        double fade = 0;      ///< 1/s.
        double diffusion = 0; ///< length²/s.
        double weight = 0;    ///< Gravity pulls with this × the mean of the channels.
    } ink;
    struct Pressure {
        int sweeps = 20; ///< Of Gauss-Seidel and Jacobi.
        PressureSolver solver = PressureSolver::gauss_seidel;
        double tolerance = 1e-3;   ///< The residual at which `cg` and `multigrid` stop.
        int max_iterations = 1000; ///< Where they give up.
        bool warm_start = false;
        bool incremental = false; ///< `flux` advection feels the last pressure.
    } pressure;
    struct Diffusion {
        int sweeps = automatic; ///< Of the implicit scheme. With `automatic`, it is solved to 1%.
        DiffusionScheme scheme = DiffusionScheme::implicit_euler;
    } diffusion;
    struct Emitters {
        bool enabled = true;
        std::vector<Emitter> list;
    } emitters;
    std::vector<Stroke> strokes;
    struct Schemes {
        Advection velocity = Advection::semi_lagrangian;
        Advection ink = Advection::semi_lagrangian;
    } advection;
    struct Edges {
        Edge left;
        Edge right;
        Edge bottom;
        Edge top;
        Edge back{}; ///< At z = 0. These two are only for 3D.
        Edge front{};
    } edges;
    View view = View::ink; ///< What a window shows first.
    struct Lesson {
        std::string task; ///< One thing to try. A scene that has one is a lesson.
        std::string key;  ///< If given, a button does the task by setting this key to `value`.
        Value value = false;
    } lesson;
    struct Heat {
        double diffusion = 0; ///< length²/s.
        double expansion = 0; ///< Gravity lifts with this × the excess temperature.
        double fade = 0;      ///< 1/s.
    } heat;
    struct Forces {
        Vec2 gravity{0, 0};      ///< length/s². It acts on heat and on heavy ink.
        Vec2 wind{0, 0};         ///< length/s. Unless it is zero, the fluid relaxes toward it.
        double wind_rate = 1;    ///< 1/s: how fast.
        double turbulence = 0;   ///< RMS acceleration, length/s².
        double eddy_size = 0.25; ///< Length, of the turbulence.
        struct Z {
            Third gravity{};
            Third wind{};
        } z{};
    } forces;
    int seed = 1; ///< Picks the turbulence, and the noise in the starts.
    std::vector<Obstacle> obstacles;
    std::vector<Start> starts;
    std::vector<Probe> probes;
    struct Measure {
        /// length/s, that the bodies' coefficients refer to. With none: the inflow's, the wind's or
        /// their own.
        std::optional<double> speed;
        /// The length that the bodies' coefficients refer to. With none, each body has its own.
        std::optional<double> length{};
        /// Figures are to be taken, so even a plain box needs an accurate method.
        bool enabled = false;
    } measure;
    struct Show {
        int tracers = 0;
        bool streamlines = false;
        Artwork background{}; ///< Behind the ink.
        bool rays = false;
    } show;                      ///< What a window first draws with the view.
    Engine engine = Engine::cpu; ///< `make_cpu_solver` refuses any other.
    struct Gpu {
        Passes passes = Passes::automatic;
        Precision precision = Precision::float32; ///< Of what is stored; arithmetic is in float32.

        bool operator==(const Gpu&) const = default;
    } gpu;
    /// Not for programs: what Whorl last put into each of the method's members by itself. A member
    /// that still has that value is Whorl's to choose again. One that differs was set by the
    /// program, and stays. An empty entry marks a member that was named, whatever its value.
    struct Unnamed {
        std::optional<GridLayout> layout = GridLayout::collocated;
        std::optional<PressureSolver> solver = PressureSolver::gauss_seidel;
        std::optional<Advection> velocity = Advection::semi_lagrangian;
        std::optional<Advection> ink = Advection::semi_lagrangian;
        std::optional<bool> incremental = false;
        std::optional<DiffusionScheme> diffusion = DiffusionScheme::implicit_euler;
        std::optional<int> pressure_sweeps = 20;
    } unnamed{};
};

/// A method. `classic` is Stam's and the quickest, `vivid` keeps its swirls and all its ink, and
/// `accurate` is second order, for figures.
enum class Preset { classic, vivid, accurate };

/// Names the method, as the key "preset" does. The scene then keeps it, whatever its physics.
void use_preset(Scene& scene, Preset preset);

} // namespace whorl
