#pragma once

#include "gl/texture.h"
#include "ui/importer.h"

namespace whorl::ui {

/// Shows a picture that was dropped or chosen, or a text as it is typed, as each thing that it can
/// become.
class ImportCard {
public:
    /// Once a frame. Returns what it covers, which is nothing while it is not shown.
    Rect draw(Workbench& bench, const Rect& room);

private:
    void heading();
    void text_box();
    void choice(ImportUse use, float width);
    void options(Workbench& bench);

    Importer importer_;
    std::array<gl::Texture, 3> previews_; ///< By `ImportUse`.
    std::uint64_t previewed_ = 0;
};

} // namespace whorl::ui
