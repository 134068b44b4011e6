#pragma once

#include "live/live_session.h"
#include "ui/state/notifications.h"

#include <optional>
#include <vector>

namespace whorl::ui {

/// Changes the numerical method, and keeps vorticity confinement in step with it: confinement makes
/// up for the vorticity that advection loses, and `accurate` loses none. It also notices when an
/// edit moves a method that the user has not picked. It then says so, and adds what goes with the
/// move to the same edit, so that one undo takes all of it back.
class MethodController {
public:
    MethodController(live::LiveSession& live, Notifications& notifications)
        : live_(live), notifications_(notifications) {}

    void choose_preset(Preset preset);
    /// Submits a setting, or returns false and says why the engine cannot run with it.
    bool set(const Set& setting);
    /// Call it once a frame, before the edits since `remember` go to the solver. `opening` is the
    /// scene as it was chosen.
    void follow_edits(const Scene& opening, bool forces_shown);
    /// Call it after the solver's answers, so that an undo or a replay does not pass for an edit.
    void remember(bool forces_shown);
    void forget_confinement() { classic_confinement_ = 0; }

private:
    /// One side as it was last seen.
    struct Seen {
        Scene methods; ///< Only the engine and the keys of the method are filled in.
        bool was_plain = true;
    };

    [[nodiscard]] std::optional<double> confinement_for(const Scene& scene, double need_before);
    void enable_measuring();
    void keep_sides_comparable();

    live::LiveSession& live_;
    Notifications& notifications_;
    std::vector<Seen> seen_;
    bool showed_forces_ = false;
    double classic_confinement_ = 0; ///< The confinement as `classic` would need it.
};

} // namespace whorl::ui
