#include "grid/pages.h"

#include <cstdlib>
#include <memory>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace whorl {

// A row of a large grid fills an ordinary page, so a backtrace would miss the TLB on every row.
// Only whole huge pages are given, hence the alignment. For a smaller grid, one call brings the
// pages in faster than a fault for each. Both are hints, and may fail.
void* take_pages(std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (bytes >= huge_page_bytes) {
        void* block = nullptr;
        if (posix_memalign(&block, huge_page_bytes, bytes) != 0) return nullptr;
        madvise(block, bytes / page_bytes * page_bytes, MADV_HUGEPAGE);
        return block;
    }
#endif
    void* const block = std::malloc(bytes);
#ifdef MADV_POPULATE_WRITE
    if (void* start = block;
        block && bytes >= 8 * page_bytes && std::align(page_bytes, page_bytes, start, bytes))
        madvise(start, bytes / page_bytes * page_bytes, MADV_POPULATE_WRITE);
#endif
    return block;
}

} // namespace whorl
