// Every pair of features either works, also in a comparison, after rewinding and from a document,
// or is refused with a message that names the cause.
#include "live/sides.h"
#include "support/flows.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <random>

namespace whorl::test {
namespace {

struct Feature {
    std::string name;
    /// "list+table" adds an object to a list, and "|" stands for a vector's z, which only 3D has.
    Settings settings;
    /// Whether the readouts show that it has taken effect. If this is empty, the result must differ
    /// from that of the other feature alone.
    std::function<bool(const Readouts&)> has_acted{};
};

bool has_body(const Readouts& r, const std::function<bool(const BodyReadout&)>& that) {
    return std::ranges::any_of(r.bodies, that);
}

std::vector<Feature> physical_features() {
    return {
        {"fire",
         {"start+{shape='box', at=[0.7,0.3|], size=[0.3,0.3|], fuel=1, heat=1}",
          "fire.expansion=1"},
         [](const Readouts& r) { return r.fuel > 0 && r.fuel < r.fuel_ledger.start; }},
        {"liquid",
         {"start+{shape='box', at=[1,0.35|], size=[2,0.7|], liquid=true}",
          "forces.gravity=[0,-2|]"},
         [](const Readouts& r) { return r.liquid > 0.5; }},
        {"buoyancy",
         {"start+{shape='box', at=[1,0.3|], size=[0.3,0.3|], heat=1}", "heat.expansion=1",
          "heat.diffusion=1e-3", "forces.gravity=[0,-2|]"},
         [](const Readouts& r) { return r.heat > 0; }},
        {"far field",
         {"edges.left.kind=far-field", "edges.right.kind=far-field", "edges.top.kind=far-field",
          "edges.stream=[0.5,0|]"}},
        {"inflow", tunnel_x("0.5")},
        {"periodic edges", periodic_x()},
        {"turbulence", {"forces.turbulence=1"}},
        {"viscosity", {"fluid.viscosity=0.05", "edges.bottom.kind=no-slip"}},
        {"formulas",
         {"edges.bottom.kind=no-slip", "edges.bottom.speed='x*sin(9*t)'",
          "emitter+{at=['0.5+t',0.5|], radius=0.1, velocity=[1,0|]}"}},
        {"dye", {"show.style=dye", "ink.scale=2", "ink.diffusion=1e-4"}},
        {"statistics",
         {"measure.from=0.02", "obstacle+{shape='box', at=[0.2,0.6|], size=[0.1,0.1|]}"},
         [](const Readouts& r) {
             return has_body(r, [](const BodyReadout& body) { return body.averaged > 0; });
         }},
        {"3D", {}, [](const Readouts& r) { return r.layers > 0; }},
        // A liquid has a method of its own, and the readouts then name no other.
        {"classic",
         {"preset=classic"},
         [](const Readouts& r) { return r.has_liquid ? !r.preset : r.preset == Preset::classic; }},
        {"vivid", {"preset=vivid"}, [](const Readouts& r) {
             return r.has_liquid ? !r.preset : r.preset == Preset::vivid;
         }}};
}

std::vector<Feature> features() {
    const auto moves = [](const Readouts& r) {
        return has_body(r, [](const BodyReadout& body) { return body.turn != 0; });
    };
    std::vector<Feature> all{
        {"a free body",
         {"obstacle+{shape='box', at=[1.1,0.55|], size=[0.25,0.15|], density=2, spin=40}"},
         moves},
        {"a joint",
         {"obstacle+{shape='box', at=[1.5,0.5|], size=[0.25,0.15|], density=0.7, spin=40}",
          "joint+{bodies=[#], at=[1.4,0.5]}"},
         moves},
        {"a driven body",
         {"obstacle+{shape='box', at=[1.6,0.2|], size=[0.3,0.1|], spin=90}"},
         moves},
        {"a heated body",
         {"obstacle+{shape='box', at=[0.3,0.25|], size=[0.2,0.2|], temperature=1}",
          "heat.diffusion=1e-3"},
         [](const Readouts& r) {
             return has_body(r, [](const BodyReadout& body) { return body.heat_flow > 0; });
         }}};
    std::ranges::copy(physical_features(), std::back_inserter(all));
    return all;
}

void replace_all(std::string& text, char mark, const std::string& with) {
    for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark))
        text.replace(at, 1, with);
}

/// "#" stands for the index of the latest obstacle.
Settings settings_of(const Feature& one, const Feature& other, unsigned seed) {
    const bool is_3d = one.name == "3D" || other.name == "3D";
    Settings settings{is_3d ? "domain.size=[2,1,0.6]" : "domain.size=[2,1]",
                      fmt::format("grid.resolution={}", (is_3d ? 12 : 20) + seed % 4),
                      "ink.scale=1", fmt::format("seed={}", seed % 1000)};
    std::map<std::string, Settings> lists;
    for (std::string setting : one.settings + other.settings) {
        replace_all(setting, '|', is_3d ? ",0.3" : "");
        replace_all(setting, '#', std::to_string(std::ssize(lists["obstacle"]) - 1));
        if (const std::size_t mark = setting.find_first_of("+="); setting[mark] == '+')
            lists[setting.substr(0, mark)].push_back(setting.substr(mark + 1));
        else
            settings.push_back(setting);
    }
    for (const auto& [list, tables] : lists)
        settings.push_back(fmt::format("{}=[{}]", list, fmt::join(tables, ",")));
    return settings;
}

void stir_and_step(live::Sides& sides, std::mt19937& random, int steps) {
    const auto point = [&] { return Vec2(10 + random() % 180, 10 + random() % 50) / 100.0; };
    for (int i = 0; i < steps; ++i) {
        const Vec2 from = point();
        Stir stroke{from, from + 0.05, 0.05, {}};
        if (sides.session(live::Side::a).scene().domain.depth) stroke.z = {0.3, 0.3};
        if (i % 3 == 0) sides.apply(live::SideCommand{stroke, {}});
        ASSERT_FALSE(sides.advance(live::StepUnit::step));
    }
}

/// The ink and the energy after a few steps.
std::pair<double, double> outcome_of(const Scene& scene, unsigned seed) {
    std::mt19937 random(seed);
    live::Sides sides(start(scene));
    stir_and_step(sides, random, 4);
    const Readouts readouts = sides.session(live::Side::a).readouts();
    return {readouts.ink, readouts.energy};
}

/// Where a feature has no effect, a warning must say so.
void expect_to_act(const Feature& feature, const Feature& other, const Scene& scene,
                   const Readouts& readouts, unsigned seed) {
    const auto differs = [&] {
        const Scene without = scene_as_given("empty", settings_of({feature.name, {}}, other, seed));
        return outcome_of(scene, seed) != outcome_of(without, seed);
    };
    if (feature.has_acted ? feature.has_acted(readouts) : differs()) return;
    EXPECT_THAT(readouts.warnings, testing::Contains(testing::HasSubstr("no effect")))
        << feature.name;
}

void expect_to_work(const Scene& scene, const Feature& one, const Feature& other, unsigned seed) {
    std::mt19937 random(seed);
    live::Sides sides(start(scene));
    Session& a = sides.session(live::Side::a);
    stir_and_step(sides, random, 3);
    const std::uint64_t earlier = a.hash();
    const double earlier_time = a.time();
    ASSERT_FALSE(sides.advance(live::StepUnit::step));
    Timeline reopened(start("empty", {"grid.resolution=8"}));
    reopened.resume(sides.timeline(live::Side::a).document());
    reopened.step();
    sides.apply(live::Split{});
    ASSERT_FALSE(sides.advance(live::StepUnit::step));
    EXPECT_EQ(reopened.session().hash(), sides.session(live::Side::a).hash());
    stir_and_step(sides, random, 4);
    const std::uint64_t latest = sides.session(live::Side::a).hash();
    EXPECT_EQ(sides.session(live::Side::b).hash(), latest);

    const Readouts readouts = sides.session(live::Side::a).readouts();
    EXPECT_LT(readouts.max_speed, 10);
    EXPECT_EQ(readouts.unconverged, 0);
    expect_to_act(one, other, scene, readouts, seed);
    expect_to_act(other, one, scene, readouts, seed);

    sides.apply(live::Join{});
    sides.apply(live::Seek{earlier_time});
    EXPECT_EQ(sides.session(live::Side::a).hash(), earlier);
    sides.apply(live::Seek{readouts.time});
    EXPECT_EQ(sides.session(live::Side::a).hash(), latest);
}

TEST(Features, EveryPairWorksOrIsRefusedByName) {
    const std::map<std::string, std::string> refusals{{"a free body with 3D", "2D"},
                                                      {"a joint with 3D", "2D"},
                                                      {"liquid with 3D", "liquid"},
                                                      {"liquid with far field", "far-field"}};
    const std::vector<Feature> all = features();
    std::mt19937 seeds(1);
    for (std::size_t i = 0; i < all.size(); ++i) {
        for (std::size_t j = i + 1; j < all.size(); ++j) {
            const std::string pair = all[i].name + " with " + all[j].name;
            SCOPED_TRACE(pair);
            if (pair == "inflow with periodic edges" || pair == "classic with vivid")
                continue; // They are values of one key.
            const auto seed = static_cast<unsigned>(seeds());
            try {
                const Scene scene = scene_as_given("empty", settings_of(all[i], all[j], seed));
                expect_to_work(scene, all[i], all[j], seed);
                EXPECT_FALSE(refusals.contains(pair));
            } catch (const InputError& error) {
                ASSERT_TRUE(refusals.contains(pair)) << error.what();
                EXPECT_THAT(error.what(), testing::HasSubstr(refusals.at(pair)));
            }
        }
    }
}

} // namespace
} // namespace whorl::test
