#pragma once

#include "whorl/scene.h"

#include <string>
#include <vector>

namespace whorl::ui {

class Workbench;

/// Notices when an edit moves a method that nobody has picked. It says so, and adds what goes with
/// the move to the same edit, so that one undo takes all of it back.
class MethodWatch {
public:
    /// Once a frame, before the edits that were made since `remember` go to the solver.
    void follow_edits(Workbench& bench);
    /// After the solver's news, so that an undo or a replay does not pass for an edit.
    void remember(const Workbench& bench);

private:
    /// One side as it was last seen.
    struct Seen {
        Scene methods; ///< Only the engine and the keys of the method are filled in.
        bool was_plain = true;
    };

    void follow_forces(Workbench& bench) const;
    void keep_sides_comparable(Workbench& bench) const;

    std::vector<Seen> seen_;
    bool showed_forces_ = false;
};

} // namespace whorl::ui
