#include "os/folders.h"

#include <cstdlib>
#include <fstream>

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

/// Returns `name` in the XDG base folder that `variable` gives, which defaults to ~/`usual`.
fs::path in_xdg_folder(const char* variable, const char* usual, const char* name) {
    // The XDG specification says to ignore a relative path.
    if (const char* const given = std::getenv(variable); given && given[0] == '/')
        return fs::path(given) / name;
    const fs::path home = home_folder();
    return home.empty() ? home : home / usual / name;
}

} // namespace

fs::path config_folder() {
    return in_xdg_folder("XDG_CONFIG_HOME", ".config", "whorl");
}

fs::path state_folder() {
    return in_xdg_folder("XDG_STATE_HOME", ".local/state", "whorl");
}

fs::path pictures_folder() {
    constexpr std::string_view label = "XDG_PICTURES_DIR=\"";
    std::ifstream list(in_xdg_folder("XDG_CONFIG_HOME", ".config", "user-dirs.dirs"));
    std::string folder = "$HOME/Pictures";
    for (std::string line; std::getline(list, line);)
        if (line.starts_with(label)) folder = line.substr(label.size());
    folder = folder.substr(0, folder.rfind('"'));
    if (folder.starts_with("$HOME")) folder.replace(0, 5, home_folder().string());
    std::error_code ignored;
    return fs::is_directory(folder, ignored) ? fs::path(folder) : fs::current_path(ignored);
}

} // namespace whorl::os
