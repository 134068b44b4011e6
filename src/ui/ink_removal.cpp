#include "ui/ink_removal.h"

#include "scene/starting_ink.h"

namespace whorl::ui {

bool has_starting_ink(const Scene& scene) {
    return !removal_of_starting_ink(scene).empty();
}

void remove_all_ink(live::LiveSession& live) {
    live.submit(ClearInk{});
    for (const live::Side side : live.sides())
        for (Command& edit : removal_of_starting_ink(live.scene(side)))
            live.submit(std::move(edit), side);
}

} // namespace whorl::ui
