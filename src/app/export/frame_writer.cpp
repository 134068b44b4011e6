#include "app/export/frame_writer.h"

#include "app/console.h"
#include "io/files/output_file.h"
#include "os/system.h"
#include "render/export/game_art.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::app {

FrameWriter::FrameWriter(Destination destination, const Picture& model)
    : to_(std::move(destination)) {
    if (to_.sequence) io::make_folder_for(to_.path);
    if (to_.video)
        video_.emplace(to_.path, *to_.video, model, to_.frames_a_second);
    else
        io::check_writable(to_.sequence ? to_.sequence->name(1) : to_.path);
}

std::size_t FrameWriter::max_held(const Destination& destination) {
    if (const auto grid = destination.flipbook) return std::size_t{2} * grid->x * grid->y;
    return destination.sequence ? std::min(os::usable_cores(), 4) : 1;
}

void FrameWriter::add(Picture frame) {
    if (!to_.video && !to_.sequence) return kept_.push_back(std::move(frame));
    wait_until_pending(max_held(to_) - 1);
    auto write = [this, frame = std::move(frame), number = ++count_]() mutable {
        // A GIF has one transparent colour, and bled colours would only crowd its palette.
        if (to_.video != io::VideoFormat::gif) render::bleed_colors(frame);
        if (video_) return video_->write(frame);
        io::write_png(to_.sequence->name(number), frame, notes);
    };
    pending_.push_back(std::async(std::launch::async, std::move(write)));
}

void FrameWriter::commit() {
    wait_until_pending(0);
    if (video_) video_->commit();
    std::error_code ignored;
    if (to_.sequence && std::filesystem::exists(to_.sequence->name(count_ + 1), ignored))
        warn(fmt::format("{} and any after it are left from an earlier sequence",
                         to_.sequence->name(count_ + 1)));
    if (to_.is_still()) write_whole(std::move(kept_.front()));
    if (!to_.flipbook) return;
    if (to_.loops) {
        const auto start = static_cast<std::ptrdiff_t>(render::best_loop_start(kept_));
        std::rotate(kept_.begin(), kept_.begin() + start, kept_.end());
    }
    Picture atlas = render::atlas_of(kept_, to_.flipbook->x);
    kept_.clear(); // Their memory is needed for the bleeding.
    write_whole(std::move(atlas));
}

// An engine makes the mipmaps of a flipbook from the whole picture, so its colours bleed as one.
void FrameWriter::write_whole(Picture picture) const {
    render::bleed_colors(picture);
    io::write_png(to_.path, picture, notes);
}

void FrameWriter::wait_until_pending(std::size_t count) {
    for (; pending_.size() > count; pending_.pop_front()) pending_.front().get();
}

} // namespace whorl::app
