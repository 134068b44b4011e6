#include "scene/keys/parameter.h"
#include "support/flows.h"

#include <gmock/gmock.h>

#include <optional>

namespace whorl::test {
namespace {

std::optional<BlowUp> run_until_it_blows_up(Session& session) {
    try {
        run(session, 600);
    } catch (const BlowUp& error) {
        return error;
    }
    return std::nullopt;
}

void expect_finite(Session& session) {
    for (int quantity = 0; quantity <= static_cast<int>(Quantity::gradient_v); ++quantity)
        for (const float value : values_of(session.view(static_cast<Quantity>(quantity))))
            ASSERT_TRUE(std::isfinite(value)) << quantity;
    const Readouts r = session.readouts();
    EXPECT_TRUE(
        std::isfinite(r.energy + r.max_speed + r.divergence + r.residual + r.ledger.numerical));
}

TEST(BlowUp, TheErrorNamesTheSettingTheStepIsRolledBackAndTheSuggestedValueIsStable) {
    const std::vector<std::pair<Settings, std::string>> cases{
        {{"advection.velocity=forward"}, "advection.velocity"},
        {{"advection.velocity=forward", "preset=vivid"}, "advection.velocity"},
        {{"advection.ink=forward", "ink.scale=3"}, "advection.ink"},
        {{"diffusion.scheme=explicit", "fluid.viscosity=0.01"}, "diffusion.scheme"},
        {{"diffusion.scheme=explicit", "fluid.viscosity=1e6", "domain.size=[0.2,0.4]",
          "advection.ink=forward"},
         "diffusion.scheme"},
        {{"diffusion.scheme=explicit", "ink.diffusion=0.01"}, "diffusion.scheme"},
        {{"advection.velocity=forward", "diffusion.scheme=explicit", "fluid.viscosity=0.00165"},
         "advection.velocity"},
        {{"preset=vivid", "pressure.solver=jacobi", "pressure.sweeps=1",
          "pressure.warm_start=true"},
         "pressure.warm_start"},
        {{"advection.velocity=maccormack", "pressure.sweeps=0", "fluid.vorticity=30"},
         "fluid.vorticity"},
        {{"fluid.vorticity=1000"}, "fluid.vorticity"}};
    for (const auto& [settings, key] : cases) {
        SCOPED_TRACE(testing::PrintToString(settings));
        const Scene scene =
            scene_of("jets", Settings{"grid.resolution=96", "ink.scale=1"} + settings);
        Session session = start(scene);
        const std::optional<BlowUp> error = run_until_it_blows_up(session);
        if (!error) FAIL() << "it did not blow up";
        EXPECT_EQ(error->cure().key, key);
        EXPECT_THAT(error->what(), testing::HasSubstr(key));
        expect_finite(session);
        EXPECT_THROW(session.step(), RunError);

        Session before = start(scene);
        run(before, static_cast<int>(session.steps()));
        EXPECT_EQ(session.hash(), before.hash());

        session.apply(error->cure());
        if (key != "advection.ink") session.apply(Set{"advection.ink", "semi-lagrangian"});
        EXPECT_NO_THROW(run(session, 10));
        expect_finite(session);
    }
}

TEST(BlowUp, TheErrorNamesTheSettingThatWasChangedLast) {
    Session session =
        start("jets", {"ink.scale=1", "diffusion.scheme=explicit", "fluid.viscosity=0.0005"});
    run(session, 20);
    session.apply(Set{"fluid.viscosity", 0.005});
    const std::optional<BlowUp> error = run_until_it_blows_up(session);
    if (!error) FAIL() << "it did not blow up";
    EXPECT_THAT(error->what(),
                testing::HasSubstr(R"(set "fluid.viscosity" from 0.005 back to 0.0005)"));
}

TEST(BlowUp, ExplicitDiffusionIsStableOnlyUpToADiffusionNumberOfAQuarter) {
    for (const double number : {0.249, 0.27}) {
        Session session = start("empty", {"grid.resolution=32", "diffusion.scheme=explicit"});
        session.apply(Set{"ink.diffusion", number * 60 / (32 * 32)});
        fill(session, Quantity::red, [](double x, double y) { return x < 0.3 && y < 0.4 ? 1 : 0; });
        EXPECT_EQ(run_until_it_blows_up(session).has_value(), number > 0.25);
    }
}

TEST(BlowUp, ForwardAdvectionIsStableUnderTheCflLimit) {
    Session session = start("jets", {"grid.resolution=24", "ink.scale=1",
                                     "advection.velocity=forward", "advection.ink=forward"});
    EXPECT_FALSE(run_until_it_blows_up(session));
}

} // namespace
} // namespace whorl::test
