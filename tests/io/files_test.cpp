#include "io/fields/array_folder.h"
#include "io/files/output_file.h"
#include "os/temporary_file.h"
#include "support/faults.h"
#include "support/flows.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace whorl::test {
namespace {

using testing::HasSubstr;

TEST(OutputFile, TheEarlierFileStaysUntilTheCommit) {
    const ScratchFolder folder;
    folder.write("a.csv", "old");
    io::OutputFile(folder.path / "a.csv").write("abandoned");
    io::OutputFile file(folder.path / "a.csv");
    file.write("new");
    file.close();
    EXPECT_EQ(folder.read("a.csv"), "old");
    file.commit();
    EXPECT_EQ(folder.read("a.csv"), "new");
    EXPECT_EQ(folder.count(), 1);
}

TEST(OutputFile, WritesThroughALink) {
    const ScratchFolder folder;
    folder.write("real", "old");
    std::filesystem::create_symlink("real", folder.path / "link");
    io::OutputFile file(folder.path / "link");
    file.write("new");
    file.commit();
    EXPECT_EQ(folder.read("real"), "new");
}

TEST(OutputFile, WritesThroughALinkWhoseTargetIsMissing) {
    const ScratchFolder folder;
    std::filesystem::create_symlink("real", folder.path / "link");
    io::OutputFile file(folder.path / "link");
    file.write("new");
    file.commit();
    EXPECT_EQ(folder.read("real"), "new");
}

TEST(TemporaryFile, TheNextOneDeletesAnAbandonedFileButNotALockedOne) {
    const ScratchFolder folder;
    os::TemporaryFile live(folder.path, os::TemporaryFile::Naming::at_once);
    ASSERT_EQ(folder.count(), 1);
    folder.write(".whorl-0123abcd.part", "abandoned");
    // A folder is scanned once per path, so another spelling of it acts like another process.
    {
        const os::TemporaryFile next(folder.path / ".", os::TemporaryFile::Naming::at_once);
    }
    EXPECT_FALSE(exists(folder.path / ".whorl-0123abcd.part"));
    EXPECT_EQ(folder.count(), 1);
    std::fputs("whole", live.open_stream().get());
    live.rename_to(folder.path / "a");
    EXPECT_EQ(folder.read("a"), "whole");
    EXPECT_EQ(folder.count(), 1);
}

TEST(OutputFile, AFullDiskOrAMissingFolderIsReported) {
    io::OutputFile full("/dev/full");
    full.write("x");
    EXPECT_THAT(message_of<RunError>([&] { full.commit(); }), HasSubstr("No space left"));
    const ScratchFolder folder;
    EXPECT_THAT(message_of<RunError>([&] { const io::OutputFile file(folder.path / "no" / "a"); }),
                HasSubstr("no/a: cannot write it"));
}

TEST(Arrays, ARunResumedFromItsDumpKeepsItsHash) {
    const ScratchFolder folder;
    const Scene scene = scene_of("jets", {"grid.resolution=21", "domain.size=[1.4,1]"});
    Session first = start(scene);
    run(first, 10);
    io::dump_arrays(first, folder.path);
    Timeline timeline(start(scene));
    io::load_arrays(timeline, folder.path);
    Session& second = timeline.session();
    EXPECT_EQ(second.hash(), first.hash());
    run(first, 10);
    run(second, 10);
    EXPECT_EQ(second.hash(), first.hash());
}

RC_GTEST_PROP(Arrays, AFileCutOffAnywhereIsRefusedByName, ()) {
    const ScratchFolder folder;
    Timeline timeline(start("empty", {"grid.resolution=8"}));
    io::dump_arrays(timeline.session(), folder.path);
    const std::string whole = folder.read("v.npy");
    folder.write("v.npy", whole.substr(0, *rc::gen::inRange<std::size_t>(0, whole.size())));
    const std::string message = message_of([&] { io::load_arrays(timeline, folder.path); });
    RC_ASSERT(message.find("v.npy: ") != std::string::npos);
}

} // namespace
} // namespace whorl::test
