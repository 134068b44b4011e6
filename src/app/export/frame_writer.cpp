#include "app/export/frame_writer.h"

#include "app/console.h"
#include "app/export/exr.h"
#include "io/files/output_file.h"
#include "os/system.h"
#include "render/export/frames.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::app {

Destination Destination::beside(std::string_view word) const {
    Destination other = *this;
    other.path.insert(path.rfind('.'), fmt::format("-{}", word));
    if (sequence) other.sequence = io::Numbering::parse(other.path);
    return other;
}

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
    auto task = [this, frame = std::move(frame), number = ++count_]() mutable {
        if (!video_) return write(to_.sequence->name(number), std::move(frame));
        prepare(frame);
        video_->write(frame);
    };
    pending_.push_back(std::async(std::launch::async, std::move(task)));
}

std::size_t FrameWriter::best_start() const {
    return to_.flipbook && to_.loops ? render::best_loop_start(kept_) : 0;
}

void FrameWriter::commit(std::size_t start) {
    wait_until_pending(0);
    if (video_) video_->commit();
    std::error_code ignored;
    if (to_.sequence && std::filesystem::exists(to_.sequence->name(count_ + 1), ignored))
        warn(fmt::format("{} and any after it are left from an earlier sequence",
                         to_.sequence->name(count_ + 1)));
    if (to_.is_still()) write(to_.path, std::move(kept_.front()));
    if (!to_.flipbook) return;
    std::rotate(kept_.begin(), kept_.begin() + static_cast<std::ptrdiff_t>(start), kept_.end());
    Picture atlas = render::atlas_of(kept_, to_.flipbook->x);
    kept_.clear(); // Their memory is needed for the bleeding.
    // An engine makes the mipmaps of a flipbook from the whole picture, so its colours bleed as
    // one.
    write(to_.path, std::move(atlas));
}

// A GIF has one transparent colour, and bled colours would only crowd its palette.
void FrameWriter::prepare(Picture& picture) const {
    if (picture.pixel.is_data || to_.video == io::VideoFormat::gif) return;
    to_.premultiplied ? render::premultiply(picture) : render::bleed_colors(picture);
}

void FrameWriter::write(const std::string& path, Picture picture) const {
    prepare(picture);
    to_.is_exr ? write_exr(path, picture, notes) : io::write_png(path, picture, notes);
}

void FrameWriter::wait_until_pending(std::size_t count) {
    for (; pending_.size() > count; pending_.pop_front()) pending_.front().get();
}

} // namespace whorl::app
