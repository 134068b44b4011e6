#pragma once

#include "live/live_session.h"

namespace whorl::ui {

/// Whether Reset would bring ink back: a picture, a text or the scene's own.
[[nodiscard]] bool has_starting_ink(const Scene& scene);

/// Clears the ink on every side, and takes it out of the scene's starts too.
void remove_all_ink(live::LiveSession& live);

} // namespace whorl::ui
