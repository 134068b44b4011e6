#pragma once

#include "support/flows.h"

namespace whorl::test {

/// A hot cloud of fuel that rises in a closed box. It gives 1.7 of heat and 0.4 of soot.
inline Settings burning_cloud() {
    return {"grid.resolution=24",
            "ink.scale=2",
            "ink.fade=0",
            "fire.heat=1.7",
            "fire.soot=0.4",
            "heat.expansion=0.5",
            "heat.diffusion=0.001",
            "forces.gravity=[0,-1]",
            "start=[{shape='circle', at=[0.4,0.4], radius=0.25, fuel=1.5, heat=0.6}]"};
}

/// A tube of still fuel, 1 long and 1/16 high, that is lit at its left end. θ is 0.25.
inline Settings flat_front(double diffusivity, double rate, int cells_across) {
    return {"domain.size=[1,0.0625]",
            "ink.scale=1",
            "fire.soot=0",
            "fire.heat=2",
            "fire.ignition=0.5",
            "grid.resolution=" + std::to_string(cells_across),
            "heat.diffusion=" + std::to_string(diffusivity),
            "fire.rate=" + std::to_string(rate),
            "start=[{fuel='x > 0.1', heat='2 * (x <= 0.1)'}]"};
}

/// The speed of a `flat_front`, from the rate at which it consumes the middle of the fuel.
inline double front_speed(Session& session) {
    const auto run_until_left = [&](double length) {
        while (16 * session.readouts().fuel > length && session.time() < 20) session.step();
        return Vec2(session.time(), 16 * session.readouts().fuel);
    };
    const Vec2 first = run_until_left(0.6);
    const Vec2 change = run_until_left(0.3) - first;
    return -change.y / change.x;
}

} // namespace whorl::test
