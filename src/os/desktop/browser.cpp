#include "os/browser.h"

namespace whorl::os {

void download(const std::filesystem::path&) {}

} // namespace whorl::os
