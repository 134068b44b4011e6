#pragma once

#include "io/album.h"
#include "io/container.h"
#include "io/toml_text.h"
#include "session/recording.h"

namespace whorl::io {

/// Writes the part "edits.toml", with a line for each entry, and a part for each field they load.
void write_edits(const Log& log, Namer name_of, PartWriter& parts);

/// Throws `InputError`.
[[nodiscard]] Log read_edits(const Parts& parts, Album& album);

} // namespace whorl::io
