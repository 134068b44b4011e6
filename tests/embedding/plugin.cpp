#include <whorl/session.h>

#if __has_include("base/grid.h") || __has_include("method/step.h") || defined(HWY_DISABLED_TARGETS)
#error "Whorl's private headers or definitions are visible to a program that links it"
#endif

/// Returns the integral of a uniform ink of 1 after `steps` steps, or -1 if `fade` is invalid.
extern "C" double ink_after(int steps, double fade) {
    whorl::Scene scene;
    scene.ink.fade = fade;
    scene.starts.push_back({.color = whorl::Color{}});
    try {
        whorl::Session session(scene, whorl::make_cpu_solver());
        while (session.steps() < steps) session.step();
        return session.readouts().ink;
    } catch (const whorl::InputError&) {
        return -1;
    }
}
