#include <whorl/session.h>

#if __has_include("base/grid.h") || __has_include("method/step.h") || defined(HWY_DISABLED_TARGETS)
#error "Whorl's insides have leaked"
#endif

/// The integral of an even ink of 1 after `steps` steps of fading, or -1 if `fade` is refused.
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
