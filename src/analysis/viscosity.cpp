#include "analysis/viscosity.h"

#include "base/stopwatch.h"
#include "scene/dimensions.h"
#include "scene/edges.h"
#include "scene/method_choice.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace whorl::analysis {
namespace {

/// The domain, fluid and method of `scene`, with nothing else that adds or removes energy. The
/// vortex is an exact solution only between slip walls and periodic boundaries.
Scene bare_box(const Scene& scene) {
    Scene bare;
    bare.domain = scene.domain;
    bare.grid = scene.grid;
    bare.time = scene.time;
    bare.fluid = scene.fluid;
    bare.fluid.fade = 0;
    bare.pressure = scene.pressure;
    bare.diffusion = scene.diffusion;
    bare.advection.velocity = scene.advection.velocity;
    bare.engine = scene.engine;
    bare.gpu = scene.gpu;
    freeze_method(bare);
    for (std::size_t k = 0; k < side_names.size(); ++k)
        if (all_edges(scene)[k]->kind == EdgeKind::periodic)
            all_edges(bare)[k]->kind = EdgeKind::periodic;
    return bare;
}

/// The lowest mode of the box: half a wave between walls, a whole one around a periodic axis.
Vec2 wave_numbers(const Scene& scene) {
    const auto half_waves = [](Edge edge) { return edge.kind == EdgeKind::periodic ? 2.0 : 1.0; };
    return std::numbers::pi * Vec2(half_waves(scene.edges.left), half_waves(scene.edges.bottom)) /
           velocity_grid(scene).size();
}

/// The stream function is sin(kx x) sin(ky y), whatever z is.
void load_vortex(Session& session, Vec2 k, double speed) {
    const Grid grid = velocity_grid(session.scene());
    const double amplitude = speed / std::max(k.x, k.y);
    for (const Quantity quantity : {Quantity::u, Quantity::v}) {
        const FieldView shape = session.view(quantity);
        const Vec2 offset(shape.columns > grid.columns ? 0 : 0.5, shape.rows > grid.rows ? 0 : 0.5);
        LoadField load{quantity, {}};
        for (int y = 0; y < shape.rows; ++y) {
            for (int x = 0; x < shape.columns; ++x) {
                const Vec2 phase = k * (Vec2(x, y) + offset) * grid.h;
                load.values.push_back(static_cast<float>(
                    amplitude * (quantity == Quantity::u
                                     ? k.y * std::sin(phase.x) * std::cos(phase.y)
                                     : -k.x * std::cos(phase.x) * std::sin(phase.y))));
            }
        }
        const auto layer = std::ssize(load.values);
        load.values.resize(layer * shape.layers);
        for (int z = 1; z < shape.layers; ++z)
            std::copy_n(load.values.begin(), layer, load.values.begin() + z * layer);
        session.apply(load);
    }
}

} // namespace

ViscosityMeasurement measure_viscosity(const Session& session, double seconds) {
    const Scene scene = bare_box(session.scene());
    Session trial = session.fork();
    trial.apply(LoadScene{scene});

    // The vortex moves at one box height a second. It runs for a second, or to 10% of its energy.
    const double speed = scene.domain.size.y;
    const Vec2 k = wave_numbers(scene);
    load_vortex(trial, k, speed);
    const double initial_energy = trial.readouts().energy;
    const Stopwatch watch;
    double energy_ratio = 1;
    do {
        trial.step();
        energy_ratio = std::max(trial.readouts().energy / initial_energy, 1e-30);
    } while (trial.time() < 1 - 1e-9 && energy_ratio > 0.1 && watch.seconds() < seconds);
    return {scene.fluid.viscosity,
            -std::log(energy_ratio) / (2 * (k.x * k.x + k.y * k.y) * trial.time()), speed};
}

} // namespace whorl::analysis
