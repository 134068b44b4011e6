#include "os/child_process.h"
#include "support/faults.h"

#include <gtest/gtest.h>

#include <chrono>
#include <thread>

namespace whorl::test {
namespace {

/// The program that stand_in.cpp makes, which lies beside the tests.
std::filesystem::path stand_in() {
    return os::find_program("stand_in").value();
}

TEST(ChildProcess, GetsItsArgumentsUnchanged) {
    const std::vector<std::string> words{"echo",      "",           "a b",     "%PATH% & *",
                                         R"("a")",    R"(C:\a b\)", R"(\\"\)", R"(\\server\share)",
                                         "é 流体 🌀", "a\nb\tc"};
    os::ChildProcess echo(stand_in(), words);
    EXPECT_EQ(echo.wait(), 0);
    std::string expected;
    for (std::size_t i = 1; i < words.size(); ++i) expected += words[i] + '|';
    EXPECT_EQ(echo.take_output(), expected);
}

TEST(ChildProcess, PassesEveryByteAndItsOutputNeverBlocksTheParent) {
    std::string bytes(5 << 20, '\0');
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(i % 251);
    os::ChildProcess copy(stand_in(), {"copy"});
    EXPECT_TRUE(copy.write(bytes));
    EXPECT_FALSE(copy.poll());
    EXPECT_EQ(copy.wait(), 0);
    EXPECT_TRUE(copy.take_output() == bytes);
}

TEST(ChildProcess, ThatIsMissingOrGoneIsOnlyReported) {
    EXPECT_FALSE(os::find_program("no such program"));
    EXPECT_THROW(os::ChildProcess("C:/no/such/program.exe", {}), std::system_error);
    os::ChildProcess gone(stand_in(), {"fail"});
    EXPECT_FALSE(gone.write(std::string(5 << 20, 'x')));
    EXPECT_EQ(gone.wait(), 7);
}

TEST(ChildProcess, EndsByItselfWhenAskedToStopAndOtherwiseCanBeKilled) {
    os::ChildProcess willing(stand_in(), {"wait"});
    willing.terminate();
    EXPECT_EQ(willing.wait(), 7);
    os::ChildProcess deaf(stand_in(), {"hang"});
    deaf.terminate();
    deaf.kill();
    EXPECT_EQ(deaf.wait(), 128 + 9);
}

TEST(ChildProcess, KeepsAnInheritedFileAliveUntilItEnds) {
    const ScratchFolder folder;
    folder.write("流体.whorl", "whole");
    os::File file = os::open_and_delete(folder.path / "流体.whorl");
    os::ChildProcess reader(stand_in(), {"read", os::ChildProcess::path_in_child(file.get())},
                            file.get());
    file.reset(); // The child opens it only after its input has ended.
    EXPECT_EQ(reader.wait(), 0);
    EXPECT_EQ(reader.take_output(), "whole");
    // The system may close a process's handles a moment after it reports the end.
    for (int tries = 0; tries < 500 && folder.count() > 0; ++tries)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_EQ(folder.count(), 0);
}

} // namespace
} // namespace whorl::test
