#pragma once

#include "io/open_source.h"
#include "ui/files/file_controller.h"
#include "ui/workspace.h"

namespace whorl::ui {

/// All of the sandbox that does not depend on a window: the user's work, and its files. In the
/// browser it outlives a lost GL context.
struct Sandbox {
    /// Offers the built-in scenes. The one that was opened, with its settings, takes the place of
    /// its namesake or comes last. A document opens paused.
    Sandbox(io::OpenedSource opened, const io::SourceRequest& request);

    Workspace workspace;
    FileController files;
};

} // namespace whorl::ui
