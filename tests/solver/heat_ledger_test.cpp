#include "io/documents/document_file.h"
#include "session/timeline.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using testing::PrintToString;

Settings for_heat_ledger(const Settings& more) {
    return Settings{"preset=accurate", "grid.resolution=32", "ink.scale=1", "ink.fade=0"} + more;
}

// A solid that fills half of space takes in 2 ΔT √(D t / π) through each unit of its surface.
TEST(HeatLedger, CountsWhatAHotWallConducts) {
    const Settings kelvin{"start=[{heat=300}]", "edges.bottom.temperature=302"};
    for (const Settings& more : {kelvin, kelvin + Settings{"preset=vivid"},
                                 Settings{"edges.bottom.temperature=2",
                                          "obstacle=[{at=[0.7,0.8], velocity=[0.001,0]}]"}}) {
        Session session = start("empty", for_heat_ledger(more + Settings{"heat.diffusion=0.02"}));
        run(session, 60);
        const Ledger ledger = session.readouts().heat_ledger;
        const double exact = 4 * std::sqrt(0.02 * session.time() / pi);
        EXPECT_NEAR(ledger.conducted, -exact, 0.01 * exact) << PrintToString(more);
        EXPECT_NEAR(ledger.numerical, 0, 1e-3 * exact) << PrintToString(more);
    }
}

TEST(HeatLedger, CountsTheOutflowNetOfTheInflow) {
    for (const char* preset : {"preset=accurate", "preset=vivid"}) {
        Session session =
            start("empty", for_heat_ledger(tunnel_x() + Settings{preset, "edges.left.temperature=3",
                                                                 "start=[{heat=1}]"}));
        run(session, 30);
        const Ledger ledger = session.readouts().heat_ledger;
        EXPECT_NEAR(ledger.start, 1, 1e-6);
        EXPECT_NEAR(ledger.outflow, (1 - 3) * session.time(), 1e-4) << preset;
        EXPECT_NEAR(ledger.numerical, 0, 1e-4) << preset;
    }
}

TEST(HeatLedger, CountsOnlyTheFluidsPartOfASourceAndOfTheFading) {
    Session session =
        start("empty", for_heat_ledger({"obstacle=[{shape='box', at=[0.75,0.5], size=[0.5,2]}]",
                                        "emitter=[{at=[0.5,0.5], radius=0.1, heat=6}]"}));
    run(session, 10);
    const double added = 6 * session.time() * pi * 0.01 / 4;
    EXPECT_NEAR(session.readouts().heat_ledger.added, added, 1e-4 * added);
    session.apply(Remove{ObjectKind::emitter, 0});
    session.apply(Pour{{.heat = 10}});
    session.apply(Set{"heat.fade", 3.0});
    run(session, 20);
    const Ledger ledger = session.readouts().heat_ledger;
    EXPECT_NEAR(ledger.faded, (5 + added) * (1 - std::exp(-1)), 1e-4);
    EXPECT_NEAR(ledger.numerical, 0, 1e-5);
}

TEST(HeatLedger, ShowsTheConservationErrorOfABacktraceAndNoneForTheRemap) {
    const auto error_of = [](const char* scheme) {
        Session session = start(
            "empty", for_heat_ledger({scheme, "start=[{shape='circle', at=[0.3,0.5], heat=1}]"}));
        fill_taylor_green(session, 2);
        run(session, 30);
        const Readouts readouts = session.readouts();
        EXPECT_NEAR(readouts.heat_ledger.numerical, readouts.heat_ledger.start - readouts.heat,
                    1e-12);
        return std::abs(readouts.heat_ledger.numerical) / readouts.heat_ledger.start;
    };
    EXPECT_GT(error_of("advection.ink=semi-lagrangian"), 1e-3);
    EXPECT_LT(error_of("advection.ink=conservative"), 1e-4);
}

TEST(HeatLedger, EntersTheFluidThatAnEditCoversOrUncovers) {
    Session session =
        start("empty", for_heat_ledger({"preset=vivid", "start=[{heat=2, color='#fff'}]"}));
    const auto expect_covered = [&](double area, bool of_ink_too) {
        run(session, 2);
        const Readouts readouts = session.readouts();
        EXPECT_NEAR(readouts.heat_ledger.added, -2 * area, 2e-4) << area;
        EXPECT_NEAR(readouts.heat_ledger.numerical, 0, 2e-4) << area;
        EXPECT_NEAR(readouts.ledger.added, of_ink_too ? -area : 0, 1e-4) << area;
        EXPECT_NEAR(readouts.ledger.numerical, 0, 1e-4) << area;
    };
    session.apply(Put{Obstacle{.radius = 0.1}});
    expect_covered(pi * 0.01, false);
    session.apply(Set{"obstacle.0.radius", 0.2});
    expect_covered(pi * 0.04, false);
    session.apply(Move{0, {0.05, 0.02}});
    expect_covered(pi * 0.04, true);
    session.apply(Place{0, {0, 0.5}});
    expect_covered(pi * 0.02, true);
    session.apply(Remove{ObjectKind::obstacle, 0});
    expect_covered(0, true);
}

TEST(HeatLedger, OfADocumentFromBeforeItExistedOpensBalanced) {
    int with_heat = 0;
    for (const char* name : {"format-1", "format-1-3d", "format-2", "format-3"}) {
        Timeline timeline(start("empty", {"grid.resolution=8"}));
        timeline.resume(
            io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/" + std::string(name) + ".whorl"));
        const Readouts readouts = timeline.session().readouts();
        with_heat += readouts.heat != 0 ? 1 : 0;
        EXPECT_EQ(readouts.heat_ledger.start, readouts.heat) << name;
        EXPECT_EQ(readouts.heat_ledger.numerical, 0) << name;
    }
    EXPECT_GT(with_heat, 0);
}

} // namespace
} // namespace whorl::test
