#include "ui/charts/plot_svg.h"

#include "base/strings.h"
#include "io/files/output_file.h"
#include "ui/charts/ticks.h"

#include <fmt/format.h>
#include <glm/common.hpp>

namespace whorl::ui {
namespace {

constexpr Vec2 svg_low{84, 400}; ///< The bottom left corner of the axes, in pixels.
constexpr Vec2 svg_high{700, 70};

std::string svg_text(Vec2 at, std::string_view anchor, std::string_view text,
                     std::string_view more = "") {
    std::string escaped;
    for (const char letter : one_line(text))
        escaped += letter == '<'   ? "&lt;"
                   : letter == '>' ? "&gt;"
                   : letter == '&' ? "&amp;"
                                   : std::string(1, letter);
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}' {}>{}</text>\n", at.x, at.y,
                       anchor, more, escaped);
}

std::string svg_line(Vec2 from, Vec2 to, std::string_view color, double width) {
    return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' stroke='{}' stroke-width='{}'/>\n",
                       from.x, from.y, to.x, to.y, color, width);
}

/// The window's colours are light, for its dark background.
std::string darkened(colors::Rgba color) {
    const auto channel = [&](int index) { return (color >> (8 * index) & 255) * 2 / 3; };
    return fmt::format("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2));
}

} // namespace

void write_svg(const std::filesystem::path& path, const Plot& plot) {
    const double margin = 0.06 * (plot.y.max - plot.y.min);
    const SliderRange ys{plot.y.min - margin, plot.y.max + margin};
    const auto place = [&](Vec2 value) {
        return glm::mix(svg_low, svg_high,
                        (value - Vec2(plot.x.min, ys.min)) /
                            Vec2(plot.x.max - plot.x.min, ys.max - ys.min));
    };
    std::string svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='450' font-family='sans-serif' "
        "font-size='13'>\n<rect width='720' height='450' fill='white'/>\n";
    for_ticks({plot.x.min, plot.x.max}, round_step(plot.x.max - plot.x.min, 9),
              [&](double value, std::string_view label) {
                  const Vec2 at = place({value, ys.min});
                  svg += svg_line(at, {at.x, svg_high.y}, "#ddd", 1) +
                         svg_text(at + Vec2(0, 18), "middle", label);
              });
    for_ticks(ys, round_step(ys.max - ys.min, 8), [&](double value, std::string_view label) {
        const Vec2 at = place({plot.x.min, value});
        svg +=
            svg_line(at, {svg_high.x, at.y}, "#ddd", 1) + svg_text(at + Vec2(-8, 4), "end", label);
    });
    const Vec2 middle = (svg_low + svg_high) / 2.0;
    std::string numbers;
    for (const PlotNumber& number : plot.numbers)
        numbers += fmt::format("{}{} {}", numbers.empty() ? "" : ", ", number.name, number.text);
    svg += svg_line(svg_low, {svg_high.x, svg_low.y}, "black", 1) +
           svg_line(svg_low, {svg_low.x, svg_high.y}, "black", 1) +
           svg_text({svg_low.x, 28}, "start", plot.title, "font-size='17'") +
           svg_text({svg_low.x, 52}, "start", numbers) +
           svg_text({middle.x, 440}, "middle", plot.x_label) +
           svg_text({-middle.y, 18}, "middle", plot.y_label, "transform='rotate(-90)'");
    for (const Series& series : plot.series) {
        const std::string color = darkened(series.color);
        for (std::size_t k = 0; k < series.values.size(); ++k) {
            const Vec2 at = place(series.values[k]);
            const bool is_bar = series.style == Series::Style::bars;
            if (series.style == Series::Style::rings || series.style == Series::Style::crosses)
                svg += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='4.5' fill='{}'/>\n", at.x,
                                   at.y, color);
            else if (is_bar ? k % 2 == 1 : k > 0)
                svg += svg_line(place(series.values[k - 1]), at, color,
                                series.style == Series::Style::faint ? 0.8 : 2);
            if (is_bar) svg += svg_line(at - Vec2(6, 0), at + Vec2(6, 0), color, 2);
        }
    }
    io::OutputFile file(path);
    file.write(svg + "</svg>\n");
    file.commit();
}

} // namespace whorl::ui
