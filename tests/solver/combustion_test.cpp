#include "io/documents/document_file.h"
#include "session/timeline.h"
#include "support/fires.h"

#include <gtest/gtest.h>

namespace whorl::test {
namespace {

using testing::PrintToString;

TEST(Combustion, GivesItsHeatForEachUnitOfFuelInAnyFlow) {
    const Settings volume{"domain.size=[1,1,1]", "grid.resolution=12", "forces.gravity=[0,-1,0]",
                          "start=[{shape='sphere', radius=0.3, fuel=1.5, heat=0.6}]"};
    for (const Settings& more :
         {Settings{"preset=vivid"}, Settings{"preset=accurate"}, Settings{"preset=vivid"} + volume,
          Settings{"preset=accurate", "obstacle=[{shape='box', at=[0.6,0.5], spin=60}]"},
          Settings{"preset=vivid"} + periodic_x() + periodic_y()}) {
        Session session = start("empty", burning_cloud() + more);
        const Readouts before = session.readouts();
        run(session, 20);
        const Readouts after = session.readouts();
        const double burnt = before.fuel - after.fuel;
        EXPECT_GT(burnt, 0.5 * before.fuel) << PrintToString(more);
        EXPECT_NEAR((after.heat - before.heat) / burnt, 1.7, 1.7e-3) << PrintToString(more);
        EXPECT_NEAR(after.dark_ink / burnt, 0.4, 2e-3) << PrintToString(more);
        EXPECT_NEAR(after.fuel_ledger.burnt / burnt, 1, 1e-3) << PrintToString(more);
    }
}

TEST(Combustion, AFlatFrontMovesAtTheSpeedOfTheTheory) {
    for (const auto& [diffusivity, rate, cells] :
         {std::tuple(0.002, 4.0, 10), std::tuple(0.004, 15.0, 14)}) {
        Session session = start("empty", flat_front(diffusivity, rate, cells));
        EXPECT_NEAR(front_speed(session) / std::sqrt(diffusivity * rate * 3), 1, 0.06) << rate;
    }
}

TEST(Combustion, FuelBurnsExponentiallyAndOnlyAboveTheIgnitionTemperature) {
    for (const auto& [heat, left] :
         {std::pair("399", 2.0), std::pair("401", 2 / std::numbers::e)}) {
        Session session = start("empty", {"grid.resolution=8", "fire.ignition=400", "fire.rate=3",
                                          std::string("start=[{fuel=2, heat=") + heat + "}]"});
        run(session, 20);
        EXPECT_NEAR(session.readouts().fuel, left, 1e-5);
    }
}

TEST(Combustion, AnAmbientInKelvinWithTheDefaultIgnitionGetsAWarning) {
    EXPECT_EQ(start("empty", {"start=[{heat=300, fuel=1}]"}).readouts().warnings.size(), 1U);
    EXPECT_TRUE(start("empty", {"start=[{heat=300, fuel=1}]", "fire.ignition=500"})
                    .readouts()
                    .warnings.empty());
}

TEST(Combustion, ExpansionPushesOutTheVolumeThatIsBurnt) {
    Session session = start("empty", {"preset=accurate", "grid.resolution=16", "fire.expansion=0.5",
                                      "fire.rate=0.6", "edges.right.kind=outflow",
                                      "start=[{shape='circle', radius=0.2, fuel=1, heat=1}]"});
    run(session, 5);
    const double before = session.readouts().fuel_ledger.burnt;
    session.step();
    const double burning = 60 * (session.readouts().fuel_ledger.burnt - before);
    const FieldView u = session.view(Quantity::u);
    double outflow = 0;
    for (int y = 0; y < u.rows; ++y) outflow += u(u.columns - 1, y) / 16.0;
    EXPECT_NEAR(outflow / (0.5 * burning), 1, 0.02);
}

TEST(Combustion, HasOneHashForAnyThreadCountAndAfterSaving) {
    const Scene scene = scene_of("camp-fire", {"grid.resolution=48", "ink.scale=2"});
    Session threaded = start(scene, 2);
    run(threaded, 24);
    Timeline first(start(scene));
    for (int i = 0; i < 16; ++i) first.step();
    Timeline resumed(start("empty", {"grid.resolution=8"}));
    resumed.resume(first.document());
    for (int i = 0; i < 8; ++i) resumed.step();
    EXPECT_GT(threaded.readouts().dark_ink, 0);
    EXPECT_EQ(resumed.session().hash(), threaded.hash());
    EXPECT_EQ(resumed.session().readouts().dark_ink, threaded.readouts().dark_ink);
    EXPECT_EQ(resumed.session().readouts().fuel_ledger.burnt,
              threaded.readouts().fuel_ledger.burnt);
}

// The fixture is a disc of blue dye and burning fuel, after ten steps.
TEST(Combustion, DocumentFormatFiveOpensWithItsFuelSootAndDye) {
    const Document document = io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/format-5.whorl");
    Timeline stored(start("empty", {"grid.resolution=8"}));
    stored.resume(document);
    Session again = start(document.scene());
    run(again, 10);
    for (const Quantity quantity : {Quantity::fuel, Quantity::dark_ink, Quantity::absorbance_red})
        EXPECT_LT(relative_difference(values_of(stored.session().view(quantity)),
                                      values_of(again.view(quantity))),
                  1e-3);
    EXPECT_NEAR(stored.session().readouts().fuel_ledger.burnt / again.readouts().fuel_ledger.burnt,
                1, 1e-3);
}

TEST(DarkInk, ComesWithTheFirstDarkColourAndIsCarriedAsTheInkIs) {
    Session session = start("jets", {"preset=vivid", "grid.resolution=16"});
    run(session, 3);
    for (const Quantity absent : {Quantity::dark_ink, Quantity::absorbance_red, Quantity::fuel})
        EXPECT_FALSE(session.has(absent));
    session.apply(Set{"emitter.0.rate", 0.0});
    session.apply(Set{"emitter.1.rate", 0.0});
    session.apply(ClearInk{});
    for (const Color color : {Color{0, 0, 0}, Color{1, 0, 0}})
        session.apply(Pour{{.shape = Pattern::circle, .radius = 0.3, .color = color}});
    run(session, 10);
    EXPECT_LT(relative_difference(values_of(session.view(Quantity::dark_ink)),
                                  values_of(session.view(Quantity::red))),
              1e-5);
    session.apply(ClearInk{});
    EXPECT_EQ(session.readouts().dark_ink, 0);
}

TEST(Dye, AWhiteEmitterGetsAWarning) {
    EXPECT_EQ(start("empty", {"show.style=dye", "emitter=[{}]"}).readouts().warnings.size(), 1U);
    EXPECT_TRUE(start("jets", {"show.style=dye"}).readouts().warnings.empty());
}

TEST(Dye, ChangesNeitherTheFlowNorTheInk) {
    Session glow = start("jets", {"grid.resolution=16"});
    Session dye = glow.fork();
    run(glow, 10);
    run(dye, 5);
    dye.apply(Set{"show.style", "dye"});
    EXPECT_GT(std::ranges::max(values_of(dye.view(Quantity::absorbance_blue))), 1);
    run(dye, 5);
    EXPECT_EQ(dye.hash(), glow.hash());
}

} // namespace
} // namespace whorl::test
