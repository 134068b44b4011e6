#pragma once

#include "ui/files/errands.h"
#include "ui/workbench.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace whorl::ui {

/// What a picture or a text becomes.
enum class ImportUse { ink, obstacle, background };

/// Brings a picture or a text into the flow. Reading, setting and tracing have their own thread.
class Importer {
public:
    static constexpr int preview_width = 256;
    static constexpr int preview_height = 176;

    /// What is ready to be brought in.
    struct Offer {
        Artwork artwork;
        bool has_solid = false;
        /// By `ImportUse`: 8-bit sRGB, top row first.
        std::array<std::vector<std::uint8_t>, 3> previews{};
    };
    enum class Source { none, picture, text };

    /// Once a frame: takes the workbench's requests, and what the thread has done.
    void update(Workbench& bench);
    /// The text that is offered next.
    void type(std::string words);
    /// As one edit, as soon as the offer is up to date. Then it closes.
    void accept(ImportUse use) { accepted_ = use; }
    void close();

    [[nodiscard]] Source source() const { return source_; }
    /// The picture's path, or the text.
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::optional<Offer>& offer() const { return offer_; }
    /// Grows with each new offer.
    [[nodiscard]] std::uint64_t offers() const { return offers_; }
    /// Why the text cannot be set, if it cannot.
    [[nodiscard]] const std::string& fault() const { return fault_; }
    [[nodiscard]] bool busy() const { return stale_ || errands_.busy() || accepted_; }

    Color color{1, 106 / 255.0F, 0}; ///< Of a text's ink.
    bool clears_ink = true;          ///< Before a picture or a text is laid.

private:
    void open(Source source, std::string name);
    void start_job(Workbench& bench);
    void bring_in(ImportUse use, Workbench& bench) const;

    Source source_ = Source::none;
    std::string name_;
    std::optional<Offer> offer_;
    std::uint64_t offers_ = 0;
    std::string fault_;
    std::optional<ImportUse> accepted_;
    bool stale_ = false; ///< The job under way, if any, is for something else.
    Errands errands_;
};

} // namespace whorl::ui
