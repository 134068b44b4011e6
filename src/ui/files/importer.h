#pragma once

#include "base/picture.h"
#include "live/task_queue.h"
#include "ui/state/requests.h"
#include "ui/state/tool_state.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// What a picture or a text becomes.
enum class ImportUse { ink, obstacle, background };

/// Imports a picture or a text into the flow. Decoding, typesetting and tracing run on a thread.
class Importer {
public:
    static constexpr int preview_width = 256;
    static constexpr int preview_height = 176;

    /// A picture or a text that is ready to be imported, with how it would look in each use.
    struct Preview {
        Artwork artwork;
        bool has_solid = false;
        /// One for each `ImportUse`, in 8-bit sRGB with the top row first.
        std::array<std::vector<std::uint8_t>, 3> images{};
        /// The ink by itself, for placing it on the canvas: in 8-bit sRGB with straight alpha.
        Picture sprite{};
    };
    enum class Source { none, picture, text };

    Importer(live::LiveSession& live, ToolState& tools, render::DisplaySettings& look,
             Notifications& notifications, Requests& requests)
        : live_(live), tools_(tools), look_(look), notifications_(notifications),
          requests_(requests) {}

    /// Serves the requests to import, and collects the thread's results. Call it once a frame.
    void update();
    /// Sets the text, and has its preview made.
    void type(std::string text);
    /// Imports the picture or text as one edit, as soon as its preview is ready, and then closes.
    void accept(ImportUse use) { accepted_ = use; }
    void close() { open(Source::none, ""); }

    [[nodiscard]] Source source() const { return source_; }
    /// Returns the picture's path, or the text.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::optional<Preview>& preview() const { return preview_; }
    /// Grows with each new preview.
    [[nodiscard]] std::uint64_t serial() const { return serial_; }
    /// Says why the text cannot be typeset, if it cannot.
    [[nodiscard]] const std::string& error() const { return error_; }
    [[nodiscard]] bool busy() const { return stale_ || tasks_.busy() || accepted_; }

    /// Returns the rectangle that the ink will fill, in a box of this size.
    [[nodiscard]] Bounds ink_bounds(Vec2 box) const;

    /// Where the ink goes. Once it has been changed, an obstacle goes there too.
    struct Placement {
        Vec2 centre{0.5, 0.5}; ///< As fractions of the box.
        double zoom = 1;       ///< At 1 a picture fills the box, and a text most of its width.

        bool operator==(const Placement&) const = default;
    } placement;
    Color color{1, 106 / 255.0F, 0}; ///< The colour of a text's ink.
    bool clears_ink = true;          ///< Whether the new ink replaces the old.

private:
    void open(Source source, std::string name);
    void start_job();
    void import_as(ImportUse use) const;

    live::LiveSession& live_;
    ToolState& tools_;
    render::DisplaySettings& look_;
    Notifications& notifications_;
    Requests& requests_;
    Source source_ = Source::none;
    std::string name_;
    std::optional<Preview> preview_;
    std::uint64_t serial_ = 0;
    std::string error_;
    std::optional<ImportUse> accepted_;
    bool stale_ = false; ///< The preview has yet to be started for the latest `name_`.
    live::TaskQueue tasks_;
};

} // namespace whorl::ui
