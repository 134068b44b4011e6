// Stirs two inks past each other, and writes ink.ppm.

#include <whorl/session.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace {

/// Converts ink, which is linear RGB and may exceed 1, to a gamma-encoded byte.
char to_byte(float ink) {
    return static_cast<char>(std::lround(255 * std::pow(std::clamp(ink, 0.0F, 1.0F), 1 / 2.2F)));
}

} // namespace

int main() {
    whorl::Scene scene; // A box of 1 × 1, in 128 × 128 cells.
    scene.ink.scale = 4;
    whorl::use_preset(scene, whorl::Preset::vivid);
    whorl::Session session(scene, whorl::make_cpu_solver());

    using whorl::Stir;
    const whorl::Brush fire{.color = {1, 0.4F, 0}}, sky{.color = {0, 0.6F, 1}};
    session.apply(Stir{.from = {0.1, 0.4}, .to = {0.4, 0.4}, .seconds = 0.3, .brush = fire});
    session.apply(Stir{.from = {0.9, 0.5}, .to = {0.6, 0.5}, .seconds = 0.3, .brush = sky});
    while (session.time() < 2) session.step();

    using enum whorl::Quantity;
    const whorl::FieldView ink[] = {session.view(red), session.view(green), session.view(blue)};
    std::ofstream file("ink.ppm", std::ios::binary);
    file << "P6 " << ink[0].columns << ' ' << ink[0].rows << " 255\n";
    for (int y = ink[0].rows - 1; y >= 0; --y) // Row 0 is at the bottom.
        for (int x = 0; x < ink[0].columns; ++x)
            for (const whorl::FieldView& channel : ink) file.put(to_byte(channel(x, y)));
    return file.flush() ? 0 : 1;
}
