#pragma once

#include "base/quantities.h"
#include "scene/dimensions.h"
#include "support/flows.h"

#include <gtest/gtest.h>

namespace whorl::test {

/// Checks at each stage of a step that the views of all quantities keep their addresses and values
/// through every call that only reads the session.
inline void expect_views_to_last(Session& session) {
    run(session, 2);
    const std::size_t count =
        is_3d(session.scene()) ? quantity_count : static_cast<std::size_t>(Quantity::w);
    for (int stage = 0; stage < 8; ++stage, session.advance(1)) {
        std::vector<FieldView> views;
        std::vector<std::vector<float>> values;
        for (std::size_t k = 0; k < count; ++k) {
            views.push_back(session.view(static_cast<Quantity>(k)));
            values.push_back(values_of(views.back()));
        }
        std::ignore = session.readouts();
        std::ignore = session.hash();
        session.fork().step();
        for (std::size_t k = 0; k < count; ++k)
            EXPECT_TRUE(values_of(views[k]) == values[k])
                << "quantity " << k << ", stage " << stage;
        for (std::size_t k = 0; k < count; ++k) {
            EXPECT_EQ(session.view(static_cast<Quantity>(k)).data, views[k].data);
            EXPECT_TRUE(values_of(views[k]) == values[k]) << "quantity " << k << " viewed again";
        }
    }
}

} // namespace whorl::test
