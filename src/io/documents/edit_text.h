#pragma once

#include "io/documents/container.h"
#include "io/images/image_cache.h"
#include "io/scenes/toml_format.h"
#include "session/recording.h"

namespace whorl::io {

/// Formats a point in a run as keys that go between the braces of an inline table.
[[nodiscard]] std::string format_run_point(const RunPoint& at);

/// Writes the part "edits.toml", with a line for each edit, and a part for each loaded field.
void write_edits(const EditLog& log, ImageNamer name_of, PartWriter& parts);

/// Reads the edits back. Throws an `InputError` that names the line at fault.
[[nodiscard]] EditLog read_edits(const Parts& parts, ImageCache& image_cache);

} // namespace whorl::io
