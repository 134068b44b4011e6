#pragma once

#include "io/documents/container.h"
#include "io/images/image_cache.h"
#include "io/scenes/toml_format.h"
#include "session/recording.h"

namespace whorl::io {

/// Writes the part "edits.toml", with a line for each entry, and a part for each field they load.
void write_edits(const Log& log, ImageNamer name_of, PartWriter& parts);

/// Throws `InputError`.
[[nodiscard]] Log read_edits(const Parts& parts, ImageCache& image_cache);

} // namespace whorl::io
