#pragma once

#include "support/flows.h"

namespace whorl::test {

/// Formulas in t for each kind of key, which both engines can run.
inline Settings formulas_in_time() {
    return tunnel_x("1 + 0.5*sin(20*t)") +
           Settings{"edges.left.temperature=sin(9*t)",
                    "edges.top={kind='no-slip', speed='sin(30*t)', temperature='20*t'}",
                    "fluid.viscosity=0.003*(1 + sin(40*t))",
                    "heat.diffusion=0.002*t/(t + 0.01)",
                    "heat.expansion=sin(25*t)",
                    "ink.fade=t",
                    "forces.gravity=['sin(12*t)', '-t']",
                    "forces.turbulence=t < 0.03 ? 0 : 1",
                    std::string(
                        "emitter=[{at=['0.3 + t/9', 0.5], radius=0.1, velocity=[1, 'sin(20*t)'], "
                        "rate='20*abs(sin(30*t))', heat='t'}]")};
}

/// Together these use each step, layout and diffusion solver with formulas, in 2D and 3D.
inline std::vector<Settings> every_formula_scenario() {
    const Settings flat = Settings{"grid.resolution=12"} + formulas_in_time();
    const Settings profiles{"edges.left.speed=6*y*(1 - y)*(1 + sin(20*t))",
                            "edges.top.speed=sin(pi*x)*cos(30*t)"};
    return {flat + Settings{"preset=classic", "advection.ink=conservative"},
            flat + profiles + Settings{"preset=vivid", "ink.scale=2", "fluid.viscosity=1 + t"},
            flat + profiles + Settings{"preset=accurate", "time.step=0.1", "obstacle=[{}]"},
            flat + profiles + Settings{"preset=accurate", "grid.layout=collocated"},
            small_volume() + tunnel_x("1 + y*z*sin(20*t)") +
                Settings{"grid.resolution=8", "preset=accurate", "fluid.viscosity=0.01",
                         "edges.front={kind='no-slip', speed='x*y*t', temperature='t'}",
                         "heat.diffusion=0.01", "emitter.0.at=[0.4, 0.3, '0.3 + t']"}};
}

} // namespace whorl::test
