#pragma once

#include "live/live_session.h"
#include "ui/state/notifications.h"

#include <optional>
#include <vector>

namespace whorl::ui {

/// Changes the numerical method, and scales vorticity confinement to match: confinement makes up
/// for the vorticity that advection dissipates, so `accurate` needs none. It also notices when an
/// edit changes an automatically chosen method. It then notifies the user, and adds the related
/// settings to the same edit, so that one undo takes all of it back.
class MethodController {
public:
    MethodController(live::LiveSession& live, Notifications& notifications)
        : live_(live), notifications_(notifications) {}

    void choose_preset(Preset preset);
    /// Submits a setting, or returns false and says why the engine cannot run with it.
    bool set(const Set& setting);
    /// Call it once a frame, before the edits since `remember` go to the solver. `opening` is the
    /// scene as it was chosen.
    void adapt_to_edits(const Scene& opening, bool forces_shown);
    /// Call it after the solver's answers, so that an undo or a replay does not pass for an edit.
    void remember(bool forces_shown);
    void forget_confinement() { classic_confinement_ = 0; }

private:
    /// One side's method as it was at the last `remember`.
    struct SideMethod {
        Scene methods; ///< Only the engine and the method keys are filled in.
        bool was_plain = true;
    };

    [[nodiscard]] std::optional<double> confinement_for(const Scene& scene, double scale_before);
    void enable_measuring();
    void keep_sides_comparable();

    live::LiveSession& live_;
    Notifications& notifications_;
    std::vector<SideMethod> previous_;
    bool showed_forces_ = false;
    double classic_confinement_ = 0; ///< The confinement, scaled to the preset `classic`.
};

} // namespace whorl::ui
