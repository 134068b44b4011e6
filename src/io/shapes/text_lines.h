#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace whorl::io {

/// Goes through the lines of a text file of numbers, whatever its line ends, and splits each into
/// words.
class TextLines {
public:
    /// Messages call the file `name`. The text must outlive this.
    TextLines(std::string_view text, std::string name);

    /// Moves to the next line that has any words, and returns whether there is one.
    bool next();
    /// They are separated by white space, commas, semicolons and parentheses. A # begins a comment.
    [[nodiscard]] const std::vector<std::string_view>& words() const { return words_; }
    [[nodiscard]] std::string_view line() const { return line_; }
    [[nodiscard]] int number() const { return number_; }

    /// Throws an `InputError` that names the file and a line.
    [[noreturn]] void refuse(int line, std::string_view why) const;

private:
    std::string_view rest_;
    std::string name_;
    std::string_view line_;
    std::vector<std::string_view> words_;
    int number_ = 0;
};

/// The finite number that a whole word spells, if it does. It may have a plus sign, or Fortran's D
/// for the exponent.
[[nodiscard]] std::optional<double> number_in(std::string_view word);

} // namespace whorl::io
