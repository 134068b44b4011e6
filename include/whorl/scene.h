#pragma once

#include "whorl/advection.h"
#include "whorl/objects.h"
#include "whorl/value.h"

#include <optional>
#include <string>
#include <vector>

namespace whorl {

/// Where the velocity is sampled: at the cell centres, or on the faces (a MAC grid).
enum class GridLayout { collocated, staggered };
/// The solver of the pressure's Poisson equation. The first three make `pressure.sweeps` sweeps;
/// conjugate gradients and multigrid stop when the residual reaches `pressure.tolerance`.
enum class PressureSolver { gauss_seidel, gauss_seidel_rows, jacobi, cg, multigrid };
/// The time scheme of diffusion. `explicit_euler` is unstable once diffusivity × dt / h² exceeds
/// 1/4, or 1/6 in 3D.
enum class DiffusionScheme { implicit_euler, explicit_euler, runge_kutta };
/// The boundary condition on a side of the box. Walls (`slip`, `no_slip`) and an `inflow` fix the
/// normal velocity, so the pressure has a Neumann condition there. An `outflow` fixes the pressure
/// (a Dirichlet condition): zero, or hydrostatic under gravity. `periodic` joins opposite sides.
/// Beyond a `far_field` edge the fluid goes on without end, and far away it moves at
/// `Edges::stream`.
enum class EdgeKind { slip, periodic, no_slip, inflow, outflow, far_field };
/// How an inflow's speed varies along its edge.
enum class Profile { uniform, parabolic };
/// The back end that runs the solver. The library has only `cpu`; the program has both.
enum class Engine { cpu, gpu };
/// The kind of shader that the GPU engine runs.
enum class Passes { automatic, fragment, compute };
/// The floating-point format of the GPU engine's fields.
enum class Precision { float32, float16 };
/// What the program displays; the solver ignores it. `curl` is the view named "vorticity".
enum class View {
    ink,
    divergence,
    velocity,
    pressure,
    curl,
    residual,
    streaks,
    hodge,
    temperature,
    mean,
    rms,
    particles
};

/// How ink is drawn: as light that adds up, or as dye that absorbs the light of the background.
enum class Style { glow, dye };

/// The boundary condition on one side of the box. If it is periodic, the opposite side must be too.
struct Edge {
    EdgeKind kind = EdgeKind::slip;
    /// length/s: how fast a no-slip wall slides toward +x or +y, or an inflow's peak inward speed.
    double speed = 0;
    Profile profile = Profile::uniform;  ///< Only an inflow uses it.
    std::optional<double> temperature{}; ///< Fixed (Dirichlet) if set, else insulated (Neumann).
};

/// The value of a count that the solver should choose. A scene file spells it "auto".
inline constexpr int automatic = -1;

/// The version of the scene format. A scene of format 1 never has its method chosen automatically.
inline constexpr int scene_format = 2;

/// The complete set-up of a simulation. Members have the names of a scene file's keys, and `whorl
/// params` lists their limits. h is the side of a cell: the height over the resolution.
///
/// A session chooses the numerical method that the scene's physics needs, but keeps every member
/// that was specified: by `use_preset`, by a `Set`, or by assigning it a new value.
struct Scene {
    int format = scene_format;
    std::string title;
    std::string about;
    struct Domain {
        Vec2 size{1, 1}; ///< Length. The width snaps to a whole number of cells.
        Third depth{};   ///< If it is set, the scene is 3D.
    } domain;
    struct Grid {
        int resolution = 128; ///< Cells across the height.
        GridLayout layout = GridLayout::collocated;
    } grid;
    struct Time {
        double step = 1.0 / 60; ///< Seconds.
    } time;
    struct Fluid {
        double viscosity = 0; ///< Kinematic viscosity, length²/s.
        double vorticity = 0; ///< 1/s: vorticity confinement, with the force this × h × (N × ω).
        double fade = 0;      ///< 1/s: linear damping. The velocity decays as exp(-fade × t).
    } fluid;
    struct Ink {
        int scale = 1;        ///< Ink cells per velocity cell along an axis.
        double fade = 0;      ///< 1/s.
        double diffusion = 0; ///< length²/s.
        /// The ink's buoyancy: the force is gravity × this × the channels' mean.
        double weight = 0;
    } ink;
    struct Pressure {
        int sweeps = 20; ///< The number of Gauss-Seidel or Jacobi sweeps.
        PressureSolver solver = PressureSolver::gauss_seidel;
        double tolerance = 1e-3;   ///< The relative residual at which `cg` and `multigrid` stop.
        int max_iterations = 1000; ///< They stop here even if they have not converged.
        bool warm_start = false;   ///< Start each solve from the last pressure, and not from zero.
        bool incremental = false;  ///< Flux schemes include the last pressure gradient.
    } pressure;
    struct Diffusion {
        int sweeps = automatic; ///< Sweeps of the implicit scheme; `automatic` solves it to 1%.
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
        Edge back{}; ///< At z = 0. `back` and `front` are only for 3D.
        Edge front{};
        Vec2 stream{0, 0}; ///< length/s: the velocity of the fluid far beyond a far-field edge.
        struct Z {
            Third stream{};
        } z{};
    } edges;
    View view = View::ink; ///< What a window shows first.
    struct Lesson {
        std::string task; ///< One thing to try. A scene that has one is a lesson.
        std::string key;  ///< If given, a button does the task by setting this key to `value`.
        Value value = false;
    } lesson;
    struct Heat {
        double diffusion = 0; ///< length²/s.
        double expansion = 0; ///< Boussinesq buoyancy: −gravity × this × the excess temperature.
        double fade = 0;      ///< 1/s.
    } heat;
    struct Forces {
        Vec2 gravity{0, 0};      ///< length/s². It acts on free bodies, heat and heavy ink.
        Vec2 wind{0, 0};         ///< length/s. Unless it is zero, the fluid relaxes toward it.
        double wind_rate = 1;    ///< 1/s: the rate of that relaxation.
        double turbulence = 0;   ///< RMS acceleration, length/s².
        double eddy_size = 0.25; ///< Length: the size of the turbulence's eddies.
        struct Z {
            Third gravity{};
            Third wind{};
        } z{};
    } forces;
    int seed = 1; ///< The random seed of the turbulence and of noise in the starts.
    std::vector<Obstacle> obstacles;
    std::vector<Start> starts;
    std::vector<Probe> probes;
    struct Measure {
        /// The reference speed of the force coefficients, in length/s. If it is not set, it is the
        /// speed of the inflow or the wind relative to each body.
        std::optional<double> speed;
        /// The reference length of the force coefficients. If it is not set, each body has its own.
        std::optional<double> length{};
        /// Measurements will be taken, so even a plain box gets an accurate method.
        bool enabled = false;
        /// The time from which statistics are gathered. If it is not set, those of the forces begin
        /// once the stream has crossed the box, and those of the fields are not gathered.
        std::optional<double> from{};
    } measure;
    /// What a window first draws together with the view.
    struct Show {
        int tracers = 0;
        bool streamlines = false;
        /// A picture behind the ink, or a colour: a name such as "#f4ecd8", with no image.
        Artwork background{};
        bool rays = false;
        Style style = Style::glow; ///< For `dye`, the solver carries the ink's absorbance too.
    } show;
    Engine engine = Engine::cpu; ///< `make_cpu_solver` refuses any other.
    struct Gpu {
        Passes passes = Passes::automatic;
        Precision precision = Precision::float32; ///< For storage; arithmetic is always in float32.

        bool operator==(const Gpu&) const = default;
    } gpu;
    /// The value that Whorl last chose for each member that makes up the method. While a member
    /// equals its entry here, Whorl may choose it again; once it differs, it counts as specified.
    /// Reset an entry to keep a member at the value that it already has: after
    /// `scene.auto_method.layout.reset()`, the layout stays collocated even if an obstacle is
    /// added.
    struct AutoMethod {
        std::optional<GridLayout> layout = GridLayout::collocated;
        std::optional<PressureSolver> solver = PressureSolver::gauss_seidel;
        std::optional<Advection> velocity = Advection::semi_lagrangian;
        std::optional<Advection> ink = Advection::semi_lagrangian;
        std::optional<bool> incremental = false;
        std::optional<DiffusionScheme> diffusion = DiffusionScheme::implicit_euler;
        std::optional<int> pressure_sweeps = 20;
    } auto_method{};
    std::vector<Joint> joints{};
    std::vector<Formula> formulas{}; ///< For the keys of the edges and the forces.
    /// Above the ignition temperature, fuel burns as d(fuel)/dt = −rate × fuel.
    struct Fire {
        double ignition = 0.25;
        double rate = 4; ///< 1/s.
        // The temperature, the dark ink and the volume that a unit of burnt fuel gives.
        double heat = 1;
        double soot = 0.3;
        double expansion = 0;
    } fire{};
    /// A liquid with a free surface, in 2D. The rest of the box is empty, at zero pressure, and
    /// gravity pulls on all of the liquid. It has one method, so the method's keys do not apply.
    struct Liquid {
        bool enabled =
            false; ///< A session sets this if a start, an emitter or a stroke has liquid.
        double surface_tension = 0; ///< Over the density, in length³/s².
    } liquid{};
};

/// A named method. `classic` is Stam's Stable Fluids and the fastest, `vivid` has less numerical
/// dissipation and conserves ink, and `accurate` is second order, for measurements.
enum class Preset { classic, vivid, accurate };

/// Specifies the whole method, as the key "preset" does. The scene keeps it whatever its physics.
void use_preset(Scene& scene, Preset preset);

} // namespace whorl
