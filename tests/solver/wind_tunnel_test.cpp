// Far-field edges, and what is measured on a body in a stream.
#include "io/documents/document_file.h"
#include "method/bodies/shedding.h"
#include "session/timeline.h"
#include "support/flows.h"

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

namespace whorl::test {
namespace {

Settings open_box() {
    return {"edges.left.kind=far-field", "edges.right.kind=far-field",
            "edges.bottom.kind=far-field", "edges.top.kind=far-field", "ink.scale=1"};
}

Session open_flow(const Settings& settings, int steps) {
    Session session = start(scene_as_given("empty", open_box() + settings));
    run(session, steps);
    return session;
}

/// A body of width 0.25 at Re 20, with `cells` across it.
Session body_in_stream(const std::string& body, int cells, const Settings& more = {}) {
    return open_flow(Settings{"domain.size=[2,1]", "edges.stream=[1,0]", "fluid.viscosity=0.0125",
                              "obstacle=[{at=[0.7,0.5], " + body + "}]",
                              "grid.resolution=" + std::to_string(4 * cells)} +
                         more,
                     is_slow_build ? 60 : 150);
}

TEST(FarField, AnObliqueStreamFillsAnEmptyBox) {
    Session session = open_flow({"grid.resolution=16", "edges.stream=[0.3,0.1]"}, 10);
    session.apply(Set{"edges.stream", std::vector{0.8, -0.3}});
    run(session, 10);
    for (const Vec2 at : {Vec2(0.05, 0.05), Vec2(0.5, 0.5), Vec2(0.95, 0.2)}) {
        const Sample sample = probe_at(session, at);
        EXPECT_NEAR(sample.u, 0.8, 2e-3);
        EXPECT_NEAR(sample.v, -0.3, 2e-3);
    }
}

// Between slip walls this far apart, the speed there would be 13% higher.
TEST(FarField, TheFlowRoundACylinderStartsAsThePotentialFlowOfAnUnboundedFluid) {
    Session session = open_flow({"domain.size=[2,1]", "grid.resolution=64", "edges.stream=[1,0]",
                                 "time.step=0.002", "obstacle=[{at=[0.5,0.5], radius=0.2}]"},
                                8);
    EXPECT_NEAR(probe_at(session, {0.5, 0.9}).u, 1 + 0.25, 0.025);
    EXPECT_NEAR(probe_at(session, {0.1, 0.5}).u, 1 - 0.25, 0.025);
}

// The sphere is only a third of its diameter from the upstream edge. An inflow there would leave
// out all of the disturbance.
TEST(FarField, TheFlowRoundASphereConvergesToThePotentialFlowOfAnUnboundedFluid) {
    const auto missing_share = [](int rows) {
        Session session = open_flow(
            {"domain.size=[1.5,1,1]", "grid.resolution=" + std::to_string(rows),
             "edges.stream=[1,0,0]", "edges.back.kind=far-field", "edges.front.kind=far-field",
             "time.step=0.002", "obstacle=[{shape='sphere', at=[0.5,0.5,0.5], radius=0.3}]"},
            8);
        const double disturbance = std::pow(0.3 / (0.5 - 0.5 / rows), 3);
        return 1 -
               (1 - session.view(Quantity::centred_u).layer(rows / 2)(0, rows / 2)) / disturbance;
    };
    const double coarse = missing_share(24);
    EXPECT_LT(std::abs(coarse), 0.25);
    EXPECT_LT(std::abs(missing_share(40)), 0.85 * std::abs(coarse));
}

TEST(FarField, ABodyCloseToASideOrALongBoxLeavesTheFlowBounded) {
    for (const Settings& layout :
         {Settings{"domain.size=[2,1]", "obstacle=[{at=[0.7,0.5], radius=0.46}]"},
          Settings{"domain.size=[2,1]", "obstacle=[{shape='box', at=[0.9,0.8], size=[1,0.34]}]"},
          Settings{"domain.size=[16,1]", "obstacle=[{at=[2,0.45], radius=0.2}]"}}) {
        const Readouts now = open_flow(layout + Settings{"grid.resolution=24", "edges.stream=[1,0]",
                                                         "fluid.viscosity=0.02"},
                                       40)
                                 .readouts();
        EXPECT_LT(now.max_speed, 2.5) << layout[1];
    }
}

TEST(WindTunnel, TheDragIsAlongTheStreamFromAnyDirection) {
    const auto body_in = [](const std::string& stream) {
        return open_flow({"grid.resolution=48", "edges.stream=" + stream, "fluid.viscosity=0.008",
                          "obstacle=[{at=[0.5,0.5], radius=0.08}]"},
                         80)
            .readouts()
            .bodies.at(0);
    };
    const BodyReadout level = body_in("[1,0]");
    for (const char* stream : {"[-1,0]", "[0,1]", "[0.96,-0.28]"}) {
        const BodyReadout body = body_in(stream);
        EXPECT_NEAR(body.cd / level.cd, 1, 0.05) << stream;
        EXPECT_NEAR(body.cd_pressure / level.cd_pressure, 1, 0.08) << stream;
        EXPECT_NEAR(body.cl, 0, 0.1) << stream;
        // The statistics leave out the impulse of the start.
        EXPECT_LT(body.rms_cd, 0.05) << stream;
    }
}

TEST(WindTunnel, AnOscillationThatDiesAwayHasNoSheddingFrequency) {
    for (const double damping : {0.0, 0.15}) {
        Shedding shedding;
        for (int k = 1; k < 500; ++k)
            shedding.add(0.02 * k, std::exp(-damping * 0.02 * k) * std::sin(2 * pi * 0.02 * k), 1);
        EXPECT_NEAR(shedding.frequency(), damping == 0 ? 1 : 0, 1e-3);
    }
}

TEST(WindTunnel, TheReferenceSpeedOfASlotIsTheMeanOverTheSlot) {
    Session session =
        start("empty", {"grid.resolution=16", "obstacle=[{radius=0.1}]",
                        "edges.left={kind='inflow', speed='2 * (abs(y - 0.5) < 0.02)'}",
                        "edges.right.kind=outflow"});
    EXPECT_DOUBLE_EQ(session.readouts().bodies.at(0).reference_speed, 2);
}

TEST(WindTunnel, ACoarseGridGivesTheDragOfAFinerOneWithinTheLikelyError) {
    if (is_slow_build) GTEST_SKIP() << "the finer grid takes too long";
    for (const char* body : {"radius=0.125", "shape='ellipse', size=[0.5,0.25], angle=20",
                             "shape='box', size=[0.25,0.25]"}) {
        const BodyReadout coarse = body_in_stream(body, 10).readouts().bodies.at(0);
        const BodyReadout fine = body_in_stream(body, 24).readouts().bodies.at(0);
        EXPECT_LT(coarse.drag_error, 0.03) << body;
        EXPECT_NEAR(coarse.cd / fine.cd, 1, coarse.drag_error) << body;
        EXPECT_GT(coarse.drag_error, 2 * fine.drag_error);
    }
}

TEST(WindTunnel, TheSurfaceStressesAddUpToThePartsOfTheDrag) {
    Session session = body_in_stream("radius=0.125", 16);
    const BodyReadout body = session.readouts().bodies.at(0);
    const std::vector<SurfacePoint> points = session.surface(0);
    double pressure_drag = 0;
    double friction_drag = 0;
    for (std::size_t k = 0; k < points.size(); ++k) {
        const SurfacePoint& next = points[(k + 1) % points.size()];
        const Vec2 along = next.at - points[k].at;
        pressure_drag += (points[k].pressure + next.pressure) / 2 * along.y;
        friction_drag += (points[k].shear + next.shear) / 2 * along.x;
    }
    EXPECT_NEAR(body.cd_pressure + body.cd_friction, body.cd, 1e-6);
    EXPECT_NEAR(pressure_drag / body.pressure_drag, 1, 0.06);
    EXPECT_NEAR(friction_drag / body.friction_drag, 1, 0.06);
    // Dennis and Chang (1970) have the flow separate 43.7 degrees from the rear at Re 20.
    const auto first =
        std::ranges::find(points, SurfacePoint::Kind::separation, &SurfacePoint::kind);
    ASSERT_NE(first, points.end());
    EXPECT_NEAR(first->angle, 180 - 43.7, 5);
}

TEST(WindTunnel, AnInclinedEllipseIsTurnedFurtherAcrossTheStream) {
    const BodyReadout body =
        body_in_stream("shape='ellipse', size=[0.6,0.15], angle=-20", 8).readouts().bodies.at(0);
    EXPECT_GT(body.cl, 0.1);
    EXPECT_GT(body.cm, 0.02);
}

TEST(WindTunnel, AHeatedBodyGivesWhatTheLedgerBooksAndItsNusseltNumberIgnoresTheDegrees) {
    const auto heated = [](const std::string& degrees) {
        return body_in_stream("radius=0.125, temperature=" + degrees, 8, {"heat.diffusion=0.018"});
    };
    Session warm = heated("1");
    const Readouts before = warm.readouts();
    warm.step();
    const Readouts after = warm.readouts();
    const double booked =
        (before.heat_ledger.conducted - after.heat_ledger.conducted) / (after.time - before.time);
    EXPECT_NEAR(after.bodies.at(0).heat_flow / booked, 1, 0.02);
    EXPECT_NEAR(heated("-30").readouts().bodies.at(0).nusselt, before.bodies.at(0).nusselt, 0.01);
    // The published value at Re 20 and Pr 0.7 is 2.45.
    EXPECT_NEAR(before.bodies.at(0).nusselt, 2.45, 0.2);
}

// The fixture is a heated airfoil from a file, between far-field edges, after ten steps.
TEST(WindTunnel, DocumentFormatSixOpensWithItsAirfoilAndItsStatistics) {
    const Document document = io::read_document(WHORL_SOURCE_DIR "/tests/fixtures/format-6.whorl");
    Timeline stored(start("empty", {"grid.resolution=8"}));
    stored.resume(document);
    stored.step();
    Session again = start(document.scene());
    run(again, 11);
    for (const Quantity quantity : {Quantity::u, Quantity::rms_v, Quantity::mean_temperature})
        EXPECT_LT(relative_difference(values_of(stored.session().view(quantity)),
                                      values_of(again.view(quantity))),
                  1e-2);
    EXPECT_NEAR(stored.session().readouts().bodies.at(0).mean_cl /
                    again.readouts().bodies.at(0).mean_cl,
                1, 1e-2);
}

TEST(Statistics, MeansAndRmsValuesAreThoseOfTheStepsSinceTheirStart) {
    constexpr int count = 30;
    Session session =
        start(scene_as_given("wind-tunnel", {"grid.resolution=24", "ink.scale=1",
                                             "measure.from=0.25", "time.step=0.015625"}));
    run(session, 16);
    Vec2 sum(0);
    Vec2 squares(0);
    for (int k = 0; k < count; ++k) {
        session.step();
        const Vec2 now(session.view(Quantity::centred_v)(22, 12),
                       session.readouts().bodies.at(0).lift);
        sum += now, squares += now * now;
    }
    const Vec2 mean = sum / double{count};
    const Vec2 rms = glm::sqrt(squares / double{count} - mean * mean);
    EXPECT_NEAR(session.view(Quantity::mean_v)(22, 12), mean.x, 1e-5);
    EXPECT_NEAR(session.view(Quantity::rms_v)(22, 12) / rms.x, 1, 1e-3);
    EXPECT_NEAR(session.readouts().bodies.at(0).mean_lift, mean.y, 1e-6);
    EXPECT_NEAR(session.readouts().bodies.at(0).rms_lift / rms.y, 1, 1e-3);
}

} // namespace
} // namespace whorl::test
