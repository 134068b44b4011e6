#include "io/files/output_file.h"
#include "os/file_identity.h"
#include "os/folders.h"
#include "support/faults.h"

#include <gmock/gmock.h>

namespace whorl::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

TEST(FileIdentity, SeesThroughLetterCaseSlashesAndHardLinks) {
    const ScratchFolder folder;
    folder.write("é.csv", "");
    create_hard_link(folder.path / "é.csv", folder.path / "link.csv");
    const auto same = [&](const char* a, const char* b) {
        return os::identity_of(folder.path / a) == os::identity_of(folder.path / b);
    };
    EXPECT_TRUE(same("é.csv", "É.CSV"));
    EXPECT_TRUE(same("é.csv", "link.csv"));
    EXPECT_TRUE(same("new/é.csv", R"(NEW\x\..\É.csv)"));
    EXPECT_FALSE(same("é.csv", "e.csv"));
    EXPECT_FALSE(same("new/a", "new/b"));
}

TEST(Paths, OnANetworkStayThere) {
    const fs::path remote = R"(\\server\share\a.toml)";
    EXPECT_TRUE(os::is_absolute_path(remote));
    EXPECT_EQ(os::absolute_path(remote).native(), remote.native());
    EXPECT_EQ(os::path_from(R"(C:\work)", remote).native(), remote.native());
    EXPECT_EQ(os::path_from(R"(C:\work)", "a.toml").string(), R"(C:\work\a.toml)");
}

TEST(OutputFile, ReplacesAFileOnlyWhenCommittedAndKeepsItsBytes) {
    const ScratchFolder folder;
    folder.write("流体 🌀", "old");
    const os::FileVersion before = os::version_of(folder.path / "流体 🌀");
    io::OutputFile(folder.path / "流体 🌀").write("dropped");
    io::OutputFile file(folder.path / "流体 🌀");
    file.write("a\n\x1a");
    EXPECT_EQ(folder.read("流体 🌀"), "old");
    file.commit();
    EXPECT_EQ(folder.read("流体 🌀"), "a\n\x1a");
    EXPECT_NE(os::version_of(folder.path / "流体 🌀"), before);
    EXPECT_EQ(folder.count(), 1);
}

TEST(OutputFile, ThatAnotherProgramHasOpenIsRefusedBeforeAnyWork) {
    const ScratchFolder folder;
    folder.write("a.csv", "old");
    const std::ifstream spreadsheet(folder.path / "a.csv");
    EXPECT_THAT(message_of<RunError>([&] { io::check_writable(folder.path / "a.csv"); }),
                HasSubstr("a.csv: cannot write it"));
    EXPECT_EQ(folder.count(), 1);
}

TEST(OutputFile, NamedNulLeavesNothing) {
    const ScratchFolder folder;
    io::OutputFile file("NUL");
    file.write("x");
    EXPECT_NO_THROW(file.commit());
    EXPECT_TRUE(os::is_device("nul"));
    EXPECT_FALSE(os::is_device(folder.path / "null"));
}

TEST(TemporaryFile, TheNextOneDeletesAnAbandonedFileButNotAHeldOne) {
    const ScratchFolder folder;
    const os::TemporaryFile held(folder.path);
    folder.write(".whorl-0123abcd.part", "abandoned");
    // A folder is scanned once per path, so another spelling of it acts like another process.
    {
        const os::TemporaryFile next(folder.path / ".");
    }
    EXPECT_FALSE(exists(folder.path / ".whorl-0123abcd.part"));
    EXPECT_EQ(folder.count(), 1);
}

TEST(FolderLock, HasOneHolderWhoCanDeleteTheFolder) {
    const ScratchFolder folder;
    EXPECT_FALSE(os::FolderLock::take(folder.path / "missing"));
    auto lock = os::FolderLock::take(folder.path);
    EXPECT_TRUE(lock);
    EXPECT_FALSE(os::FolderLock::take(folder.path / "."));
    lock.reset();
    lock = os::FolderLock::take(folder.path);
    EXPECT_TRUE(lock);
    EXPECT_EQ(remove_all(folder.path), 1U);
}

} // namespace
} // namespace whorl::test
