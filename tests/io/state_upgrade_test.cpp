#include "io/documents/document_file.h"
#include "method/archive.h"
#include "session/solver_driver.h"
#include "session/timeline.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

// A number under a name that the solver does not know would be dropped in silence.
TEST(StoredStates, EveryNumberAndArrayOfEachFormatReachesTheSolver) {
    for (const char* name : {"format-1", "format-1-3d", "format-1-edits", "format-2", "format-3"}) {
        const Document document =
            io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/" + std::string(name) + ".whorl");
        Timeline timeline(start("empty", {"grid.resolution=8"}));
        timeline.resume(document);
        const Archive stored = document.present->archive();
        const Archive loaded = timeline.document().present->archive();
        EXPECT_GT(stored.numbers.size(), 30) << name;
        for (const auto& [key, values] : stored.numbers) {
            // Format 2 has a temperature's offset even with no temperature.
            if (key.starts_with("temperature_") && !timeline.session().has_heat()) continue;
            // These formats kept no ledger of the heat, so it starts from what the state holds.
            if (key == "temperature_start") continue;
            ASSERT_TRUE(loaded.numbers.contains(key)) << name << ": " << key;
            EXPECT_EQ(loaded.numbers.at(key), values) << name << ": " << key;
        }
        for (const auto& [key, array] : stored.arrays)
            EXPECT_TRUE(loaded.arrays.contains(key)) << name << ": " << key;
    }
}

} // namespace
} // namespace whorl::test
