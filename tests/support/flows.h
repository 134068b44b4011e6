#pragma once

#include "io/scenes/scene_reader.h"
#include "scene/dimensions.h"
#include "scene/method_choice.h"
#include "whorl/session.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <numbers>
#include <string>
#include <vector>

namespace whorl::test {

inline constexpr double pi = std::numbers::pi;

#ifdef NDEBUG
inline constexpr bool is_slow_build = false;
#else
inline constexpr bool is_slow_build = true;
#endif

/// Settings of the form "key=value", as `--set` takes them.
using Settings = std::vector<std::string>;

inline Settings operator+(Settings first, const Settings& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline std::vector<Settings> operator+(std::vector<Settings> first,
                                       const std::vector<Settings>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

inline Settings periodic_x() {
    return {"edges.left.kind=periodic", "edges.right.kind=periodic"};
}

inline Settings periodic_y() {
    return {"edges.bottom.kind=periodic", "edges.top.kind=periodic"};
}

/// Together these methods use each scheme of each stage, on both layouts, with walls and with
/// periodic boundaries.
inline std::vector<Settings> every_method() {
    return {
        Settings{},
        Settings{"preset=vivid"},
        Settings{"preset=vivid", "pressure.warm_start=true"} + periodic_x() + periodic_y(),
        Settings{"pressure.solver=cg", "advection.ink=conservative", "pressure.warm_start=true"},
        Settings{"pressure.solver=cg", "grid.layout=staggered", "advection.ink=maccormack"} +
            periodic_y(),
        Settings{"pressure.solver=multigrid", "advection.velocity=maccormack"} + periodic_x(),
        Settings{"pressure.solver=jacobi", "pressure.sweeps=7", "diffusion.scheme=explicit"} +
            periodic_y(),
        Settings{"pressure.solver=gauss-seidel-rows", "advection.velocity=forward",
                 "advection.ink=forward"},
        Settings{"grid.layout=staggered", "pressure.warm_start=true"} + periodic_y()};
}

inline Settings no_slip() {
    return {"edges.left.kind=no-slip", "edges.right.kind=no-slip", "edges.bottom.kind=no-slip",
            "edges.top.kind=no-slip"};
}

inline Settings tunnel_x(const std::string& speed = "1") {
    return {"edges.left.kind=inflow", "edges.left.speed=" + speed, "edges.right.kind=outflow"};
}

/// Together these scenarios have each kind of edge, obstacle and force, and each preset.
inline std::vector<Settings> every_scenario() {
    const std::string still =
        "obstacle=[{at=[0.4,0.5]}, {shape='wall', points=[[0.6,0.1],[0.8,0.7]], thickness=0}]";
    const std::string moving =
        "obstacle=[{shape='box', size=[0.3,0.05], spin=200, velocity=[0.3,0]}]";
    const Settings warm{"forces.gravity=[0,-1]", "heat.expansion=1", "heat.diffusion=1e-4",
                        "start=[{shape='noise', heat=1, swirl=0.1}]"};
    return {Settings{still} + tunnel_x() + warm,
            Settings{"preset=vivid", moving, "forces.turbulence=1"} + periodic_x() + warm,
            Settings{"preset=accurate", still, "ink.weight=1", "edges.top.kind=outflow",
                     "edges.bottom.kind=outflow"} +
                tunnel_x() + warm,
            Settings{"preset=accurate", moving, "forces.wind=[1,0]", "emitter=[{swell=9}]",
                     "pressure.solver=cg"} +
                no_slip(),
            Settings{"preset=accurate", "grid.layout=collocated", "advection.ink=maccormack",
                     "diffusion.scheme=implicit", still} +
                periodic_y()};
}

inline Settings periodic_z() {
    return {"edges.back.kind=periodic", "edges.front.kind=periodic"};
}

/// A small 3D box with unequal sides and an oblique jet.
inline Settings small_volume() {
    return {"domain.size=[1.2,1,0.85]", "grid.resolution=13", "ink.scale=1",
            "emitter=[{at=[0.4,0.3,0.35], radius=0.15, velocity=[0.5,1,0.7], color='#ff8040'}]"};
}

/// The 3D counterpart of `every_scenario`. Each is to be added after `small_volume`.
inline std::vector<Settings> every_3d_scenario() {
    const std::string still = "obstacle=[{shape='sphere', at=[0.6,0.5,0.4], radius=0.2}, "
                              "{shape='box', at=[0.9,0.3,0.3], size=[0.01,0.5,0.6], angle=20}]";
    const std::string moving =
        "obstacle=[{shape='box', size=[0.4,0.2,0.3], spin=200, velocity=[0.1,0,0.2]}]";
    const Settings warm{
        "forces.gravity=[0,-1,0.3]", "heat.expansion=1", "heat.diffusion=1e-3",
        "start=[{shape='noise', heat=1, swirl=0.1}, {shape='sphere', color='#00ff00'}]"};
    const Settings through_z{"edges.back={kind='inflow', speed=1, profile='parabolic'}",
                             "edges.front.kind=outflow"};
    return {Settings{still, "fluid.vorticity=3", "ink.scale=2"} + through_z + warm,
            Settings{"preset=vivid", moving, "forces.turbulence=1", "fluid.vorticity=1"} +
                periodic_z() + warm,
            Settings{"preset=accurate", still, "ink.weight=1", "ink.scale=2",
                     "edges.back.kind=outflow", "edges.top.kind=outflow", "fluid.viscosity=1e-3"} +
                tunnel_x() + warm,
            Settings{"preset=accurate", moving, "forces.wind=[1,0,1]", "emitter.0.swell=9",
                     "pressure.solver=cg"} +
                no_slip(),
            Settings{"preset=vivid", "ink.scale=3", "stroke=[{points=[[0,0,0,0],[0.1,1,1,1]]}]"} +
                periodic_z() + periodic_x()};
}

/// A built-in scene with settings, as the program reads it.
inline Scene scene_as_given(const std::string& name, const Settings& settings = {}) {
    return io::read_scene(io::fetch_scene(name), settings).scene;
}

/// Like `scene_as_given`, but a scene that specifies no method gets the preset `classic`. A test of
/// one scheme then has the same other schemes whatever its edges and obstacles are.
inline Scene scene_of(const std::string& name, const Settings& settings = {}) {
    const bool is_specified = specifies_whole_method(scene_as_given(name));
    return scene_as_given(name, is_specified ? settings : Settings{"preset=classic"} + settings);
}

/// A scene that blows up: its vorticity confinement is far beyond the slider's range, and it has no
/// projection.
inline Scene unstable_scene() {
    return scene_of("jets", {"ink.scale=1", "fluid.vorticity=1000", "pressure.sweeps=0"});
}

inline Session start(const Scene& scene, int threads = 1) {
    return {scene, make_cpu_solver({threads, {}})};
}

inline Session start(const std::string& name, const Settings& settings = {}) {
    return start(scene_of(name, settings));
}

inline void run(Session& session, int steps) {
    for (int i = 0; i < steps; ++i) session.step();
}

/// Loads a field with a function of the world position.
inline void fill(Session& session, Quantity quantity,
                 const std::function<double(double, double)>& value) {
    const FieldView shape = session.view(quantity);
    const Grid flow = velocity_grid(session.scene());
    const Vec2 offset(quantity == Quantity::u && shape.columns > flow.columns ? 0 : 0.5,
                      quantity == Quantity::v && shape.rows > flow.rows ? 0 : 0.5);
    const double h = quantity < Quantity::red || quantity == Quantity::temperature
                         ? flow.h
                         : ink_grid(session.scene()).h;
    LoadField load{quantity, {}};
    for (int y = 0; y < shape.rows; ++y)
        for (int x = 0; x < shape.columns; ++x)
            load.values.push_back(
                static_cast<float>(value((x + offset.x) * h, (y + offset.y) * h)));
    session.apply(load);
}

inline void fill_taylor_green(Session& session, double amplitude) {
    fill(session, Quantity::u,
         [=](double x, double y) { return amplitude * std::sin(pi * x) * std::cos(pi * y); });
    fill(session, Quantity::v,
         [=](double x, double y) { return -amplitude * std::cos(pi * x) * std::sin(pi * y); });
}

inline Sample probe_at(Session& session, Vec2 at) {
    session.apply(Put{Probe{at}});
    return session.readouts().probes.back().at(0);
}

inline std::vector<float> values_of(FieldView field) {
    std::vector<float> values;
    for (int z = 0; z < field.layers; ++z)
        for (int y = 0; y < field.rows; ++y)
            std::ranges::copy(field.layer(z).row(y), std::back_inserter(values));
    return values;
}

/// Returns the maximum of |a − b|, or NaN if either holds a NaN.
inline double largest_difference(const std::vector<float>& a, const std::vector<float>& b) {
    double largest = 0;
    for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
        const double difference = std::abs(double{a.at(i)} - b.at(i));
        if (std::isnan(difference)) return difference;
        largest = std::max(largest, difference);
    }
    return largest;
}

/// Returns the 2-norm of a − b over that of b.
inline double relative_difference(const std::vector<float>& a, const std::vector<float>& b) {
    double differences = 0;
    double squares = 0;
    for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i)
        differences += std::pow(a.at(i) - b.at(i), 2), squares += std::pow(b[i], 2);
    return std::sqrt(differences / squares);
}

} // namespace whorl::test
