#include "support/held_views.h"

namespace whorl::test {
namespace {

TEST(Views, StayValidUntilTheNextChange) {
    for (const Settings& method : every_method() + every_scenario()) {
        SCOPED_TRACE(testing::PrintToString(method));
        Session session = start("jets", method + Settings{"grid.resolution=16", "ink.scale=1"});
        expect_views_to_last(session);
    }
    for (const Settings& scenario : every_3d_scenario()) {
        SCOPED_TRACE(testing::PrintToString(scenario));
        Session session =
            start("empty", small_volume() + scenario + Settings{"grid.resolution=10"});
        expect_views_to_last(session);
    }
}

TEST(Views, OfBothCentredComponentsCanBeHeldAtOnce) {
    Session session = start("empty", {"grid.resolution=8"});
    fill(session, Quantity::u, [](double, double) { return 1; });
    fill(session, Quantity::v, [](double, double) { return 2; });
    const FieldView u = session.view(Quantity::centred_u);
    const FieldView v = session.view(Quantity::centred_v);
    EXPECT_EQ(u(3, 3), 1);
    EXPECT_EQ(v(3, 3), 2);
}

} // namespace
} // namespace whorl::test
