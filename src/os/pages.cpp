// Built into the solver's library, which takes nothing else from this folder.
#include "cpu/pages.h"

#include <memory>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace whorl::cpu {

// A row of a large grid fills an ordinary page, so a backtrace would miss the TLB on every row. For
// a smaller one, one call brings the pages in faster than a fault for each.
void ask_for_pages([[maybe_unused]] std::span<std::byte> memory) {
#ifdef MADV_HUGEPAGE
    void* start = memory.data();
    std::size_t bytes = memory.size();
    const bool is_huge = bytes >= huge_page_bytes;
    if (bytes < 8 * page_bytes || !std::align(page_bytes, page_bytes, start, bytes)) return;
    if (is_huge) madvise(start, bytes / page_bytes * page_bytes, MADV_HUGEPAGE);
#ifdef MADV_POPULATE_WRITE
    if (!is_huge) madvise(start, bytes / page_bytes * page_bytes, MADV_POPULATE_WRITE);
#endif
#endif
}

} // namespace whorl::cpu
