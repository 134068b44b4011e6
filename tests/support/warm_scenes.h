#pragma once

#include "support/flows.h"

/// Scenes with temperatures far from zero, such as in kelvin, on which both engines are tested.
namespace whorl::test {

/// Boxes of still fluid at a uniform temperature. Their edges have that temperature or none.
inline std::vector<Settings> isothermal_rooms() {
    const Settings air{"grid.resolution=16", "heat.expansion=0.0034", "forces.gravity=[0,-9.81]",
                       "start=[{heat=293.15}]"};
    return {air,
            air + periodic_y(),
            air + Settings{"heat.fade=1"},
            air + Settings{"start=[{shape='box', size=[9,9], heat=20}]"} + periodic_y(),
            air + Settings{"edges.left={kind='outflow', temperature=293.15}",
                           "edges.top={kind='outflow', temperature=293.15}"},
            air + Settings{"edges.bottom.kind=outflow", "edges.top.kind=outflow",
                           "edges.right.kind=outflow", "forces.gravity=[3,-9]"},
            air + Settings{"obstacle=[{radius=0.2}]", "edges.left.temperature=293.15",
                           "heat.diffusion=0.01"}};
}

/// A stratified stream of speed 1, with a warm layer over a cold one, that leaves by an outflow.
inline Settings stratified_stream() {
    return tunnel_x() +
           Settings{
               "domain.size=[6,1]",
               "grid.resolution=24",
               "fluid.viscosity=0.002",
               "heat.expansion=1",
               "forces.gravity=[0,-1]",
               "start=[{velocity=[1,0]}, {shape='box', at=[0,1], size=[40,1], soft=0.2, heat=1}]",
               "probe=[{at=[5.9,0.1], to=[5.9,0.9], samples=3}]"};
}

/// Conduction between walls at 301 K and 300 K, with a probe half way.
inline Settings kelvin_conduction() {
    return {"grid.resolution=8",          "domain.size=[1,0.125]",       "heat.diffusion=0.05",
            "edges.left.temperature=301", "edges.right.temperature=300", "start=[{heat=300}]",
            "probe=[{at=[0.5,0.0625]}]"};
}

} // namespace whorl::test
