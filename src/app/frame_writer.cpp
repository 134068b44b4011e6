#include "app/frame_writer.h"

#include "app/console.h"
#include "io/output_file.h"
#include "os/system.h"
#include "render/game_art.h"

#include <fmt/format.h>

#include <algorithm>

namespace whorl::app {

std::optional<Numbering> Numbering::in(const std::string& path) {
    const auto is = [&](std::size_t at, std::string_view any) {
        return at < path.size() && any.find(path[at]) != std::string_view::npos;
    };
    std::optional<Numbering> last;
    const std::size_t own_name = std::filesystem::path(path).filename().string().size();
    for (std::size_t at = path.size() - own_name; at < path.size(); ++at) {
        if (!is(at, "%")) continue;
        if (is(at + 1, "0") && is(at + 2, "123456789") && is(at + 3, "d"))
            last = {path.substr(0, at), path[at + 2] - '0', path.substr(at + 4)};
        else if (is(at + 1, "d") && is(at + 2, ".-_ "))
            last = {path.substr(0, at), 1, path.substr(at + 2)};
    }
    return last;
}

std::string Numbering::name(std::int64_t number) const {
    return fmt::format("{}{:0{}}{}", before, number, digits, after);
}

FrameWriter::FrameWriter(Destination destination, const Picture& model)
    : to_(std::move(destination)) {
    if (to_.sequence) io::make_folder_for(to_.path);
    if (to_.video)
        video_.emplace(to_.path, *to_.video, model, to_.frames_a_second);
    else
        io::check_writable(to_.sequence ? to_.sequence->name(1) : to_.path);
}

std::size_t FrameWriter::most_held(const Destination& destination) {
    if (const auto grid = destination.flipbook) return std::size_t{2} * grid->x * grid->y;
    return destination.sequence ? std::min(os::usable_cores(), 4) : 1;
}

void FrameWriter::add(Picture frame) {
    if (!to_.video && !to_.sequence) return kept_.push_back(std::move(frame));
    wait_until_pending(most_held(to_) - 1);
    auto write = [this, frame = std::move(frame), number = ++count_] {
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
        complain(fmt::format("warning: {} and any after it are left from an earlier sequence",
                             to_.sequence->name(count_ + 1)));
    if (to_.is_still()) io::write_png(to_.path, kept_.front(), notes);
    if (!to_.flipbook) return;
    if (to_.loops) {
        const auto start = static_cast<std::ptrdiff_t>(render::calmest_start(kept_));
        std::rotate(kept_.begin(), kept_.begin() + start, kept_.end());
    }
    io::write_png(to_.path, render::atlas_of(kept_, to_.flipbook->x), notes);
}

void FrameWriter::wait_until_pending(std::size_t count) {
    for (; pending_.size() > count; pending_.pop_front()) pending_.front().get();
}

} // namespace whorl::app
