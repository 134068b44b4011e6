#pragma once

#include "session/recording.h"

// These add edits to the recording of an older document, so that it replays as it was recorded.
namespace whorl::io {

/// In format 1 the preset "accurate" had central fluxes, so each edit that chose it is followed by
/// one that names them.
void upgrade_edits_of_format_1(Document& document);

/// Up to format 3 a body was at "at" + "velocity" × time, and likewise for its angle. Each edit
/// that adds a moving body, or changes a body's velocity or spin, is followed by a `Place` to that
/// pose.
void upgrade_edits_of_format_3(Document& document);

} // namespace whorl::io
