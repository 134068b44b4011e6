#pragma once

#include "gl/texture.h"
#include "ui/files/importer.h"
#include "ui/widgets/card.h"

namespace whorl::ui {

/// Previews a picture, or a text as it is typed, as ink, as an obstacle and as the background.
class ImportDialog {
public:
    explicit ImportDialog(Importer& importer) : importer_(importer) {}

    /// Draws the dialog, and returns the area that it covers, which is empty while it is closed.
    Rect draw(live::LiveSession& live, const Rect& room);
    /// Draws the ink where it will go, and lets the pointer move it and drag its corners. Returns
    /// the area that takes the pointer for that. Call it after `draw`.
    Rect draw_placement(const render::Canvas& canvas, Vec2 box);

private:
    void drag_placement(const render::Canvas& canvas, Vec2 box, std::span<const Vec2> corners);
    void heading();
    void text_box();
    void choice(ImportUse use, float width);
    void options(live::LiveSession& live);

    Importer& importer_;
    std::array<gl::Texture, 3> previews_; ///< By `ImportUse`.
    gl::Texture sprite_;
    std::uint64_t previewed_ = 0;
    bool resizing_ = false;
};

} // namespace whorl::ui
