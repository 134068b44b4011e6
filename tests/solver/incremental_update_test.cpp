// Only the cells around moving bodies are cut again, while a restored state cuts them all. Replay
// is exact only if both give the same bits.
#include "cpu/backend/cpu_backend.h"
#include "support/flows.h"
#include "support/random_scene.h"

#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace whorl::test {
namespace {

/// The bits of each table and list, by its name.
class TableBits {
public:
    explicit TableBits(cpu::Memory& memory) : grid_(memory.setup.flow) {
        const Solids& solids = *memory.derived.solids;
        add_geometry(solids, memory.derived.regions);
        add_surface(solids.surface);
        for (int axis = 0; axis < grid_.axes(); ++axis)
            add_samples("velocity " + std::to_string(axis), solids.velocity[axis], grid_);
        for (const ScalarSetup& scalar : memory.setup.scalars)
            add_samples("scalars", solids.scalar_cuts(scalar.grid), scalar.grid);
        add_operator("pressure", memory.pressure.equation.poisson);
        for (const CoarseLevel& level : memory.pressure.multigrid->levels())
            add_operator("coarse levels", level.equation.poisson);
        add_correction(memory);
        if (memory.velocity.upwind) add_stencils(memory.velocity.upwind->stencils);
    }

    /// The name of a table that differs, or nothing.
    [[nodiscard]] std::string difference_from(const TableBits& other) const {
        for (const auto& [name, bits] : tables_)
            if (bits != other.tables_.at(name)) return name;
        return "";
    }

private:
    void begin(const std::string& name) { table_ = &tables_[name]; }
    template <class Number>
    void add_one(Number number) {
        table_->push_back(std::bit_cast<std::uint64_t>(static_cast<double>(number)));
    }
    template <int Length, class Number>
    void add_one(glm::vec<Length, Number> vector) {
        for (int k = 0; k < Length; ++k) add_one(vector[k]);
    }
    void add_one(const PerSide& sides) {
        for (const float side : sides) add_one(side);
    }
    template <class... Values>
    void add(const Values&... values) {
        (add_one(values), ...);
    }

    void add_geometry(const Solids& solids, const FluidRegions& regions) {
        const CutCellGeometry& geometry = solids.geometry;
        begin("distances");
        for_cells(glm::ivec3(0), {grid_.columns, grid_.rows, grid_.layers}, [&](glm::ivec3 at) {
            add(geometry.signed_distance(at), geometry.nearest_body(at),
                geometry.second_body(at).distance, geometry.second_body(at).body);
        });
        for (int axis = 0; axis < grid_.axes(); ++axis) {
            begin("apertures");
            for_cells(glm::ivec3(0), grid_.counts() - 1 + step_along(axis),
                      [&](glm::ivec3 at) { add(geometry.aperture(axis, at)); });
            begin("faces");
            for (const Row row : face_rows(grid_, axis))
                for (const CutFace& face : solids.faces[axis].row(row))
                    add(row.cell(face.x), face.aperture, face.solid_flux, face.body, face.lever);
        }
        begin("regions");
        for (const Row row : rows_of(grid_)) {
            add(geometry.narrow_band(row).begin, geometry.narrow_band(row).end);
            for (const FluidRegions::Run& run : regions.runs(row))
                add(run.end, run.region, regions.is_sealed(row.cell(run.begin)));
        }
        begin("summary");
        add(solids.max_speed, solids.displacing, solids.inflow_blocked);
        if (!solids.barriers) return;
        begin("barriers");
        for (const std::uint8_t sides : solids.barriers->closed_sides().all()) add(sides);
        for (const std::uint8_t cells : solids.barriers->clearances().all()) add(cells);
    }

    void add_surface(const WettedSurface& surface) {
        begin("surface");
        for (const Row row : rows_of(grid_))
            for (const CutCell& cut : surface.cells.row(row))
                add(row.cell(cut.x), cut.apertures, cut.body, cut.moment, cut.other, cut.share,
                    cut.acting);
        for (const SurfacePiece& piece : surface.pieces)
            add(piece.cell, piece.body, piece.area, piece.moment, piece.flux);
    }

    void add_samples(const std::string& name, const CutSamples& cuts, const Grid& grid) {
        begin(name);
        for (const Row row : rows_of(grid)) {
            for (const CutSample& one : cuts.samples.row(row))
                add(row.cell(one.x), one.face_weights, one.open_fraction, one.surface_weight,
                    one.speed, one.body, one.arm, one.lever, one.normal_lever, one.rigid_velocity,
                    one.spin_speed, one.apertures, one.swept_area, one.swept_weights);
            for (const SolidSample& one : cuts.solid_samples.row(row))
                add(row.cell(one.x), one.speed, one.body, one.lever);
        }
    }

    /// Prolongation reads the ghost columns of the weights too.
    void add_operator(const std::string& name, const Poisson& poisson) {
        begin(name);
        const Grid& grid = poisson.grid();
        for (int axis = 0; axis < grid.axes(); ++axis)
            for (const Row row : face_rows(grid, axis))
                for (int x = axis == 0 ? 0 : -1; x <= grid.columns; ++x)
                    add(poisson.weight(axis, x, row));
        for (const Row row : rows_of(grid)) {
            add(poisson.is_uniform(row));
            for (int x = 0; x < grid.columns; ++x) add(poisson.inverse_diagonal(row, x % 2)[x / 2]);
        }
    }

    /// A V-cycle shows whether aggregation takes over on the same level, with the same graph.
    void add_correction(cpu::Memory& memory) {
        begin("V-cycle");
        Equation& equation = memory.pressure.equation;
        for_cells(glm::ivec3(0), grid_.counts() - 1, [&](glm::ivec3 cell) {
            equation.b[cell] = static_cast<float>((cell.x + 3 * cell.y + 5 * cell.z) % 7 - 3);
        });
        memory.derived.regions.enforce_compatibility(equation.b, true);
        memory.pressure.multigrid->precondition(equation, memory.workers.team);
        for_cells(glm::ivec3(0), grid_.counts() - 1,
                  [&](glm::ivec3 cell) { add(equation.x[cell]); });
    }

    void add_stencils(const cpu::UpwindStencils& stencils) {
        begin("upwind stencils");
        for (int component = 0; component < grid_.axes(); ++component)
            for (const Row row : Rows{{0, grid_.rows + 1}, {0, grid_.layers + 1}}) {
                add(*stencils.any_in(component, row));
                for (int x = 0; x <= grid_.columns; ++x) add(stencils.row(component, row)[x]);
            }
    }

    Grid grid_;
    std::map<std::string, std::vector<std::uint64_t>> tables_;
    std::vector<std::uint64_t>* table_ = nullptr;
};

/// Bodies that start, stop, jump, and wander through each other and through the edges of the box.
class WanderingBodies {
public:
    explicit WanderingBodies(unsigned seed) : random_(seed), scene_(random_.next()) {
        const bool is_3d = scene_.domain.depth.has_value();
        scene_.grid.resolution =
            static_cast<int>(is_3d ? random_.between(14, 21) : random_.between(30, 61));
        scene_.grid.layout = random_.chance(0.75) ? GridLayout::staggered : GridLayout::collocated;
        scene_.advection.velocity =
            random_.chance(0.75) ? Advection::upwind5 : Advection::semi_lagrangian;
        scene_.pressure.solver = PressureSolver::multigrid;
        scene_.ink.scale = !is_3d && random_.chance(0.5) ? 2 : 1;
        scene_.ink.diffusion = scene_.heat.diffusion = 1e-5, scene_.fluid.viscosity = 0;
        scene_.obstacles.clear();
        const int count = static_cast<int>(random_.between(1, 6));
        for (int k = 0; k < count; ++k) {
            scene_.obstacles.push_back(obstacle(is_3d));
            bodies_.emplace_back().motion.pose = anywhere();
        }
    }

    [[nodiscard]] const Scene& scene() const { return scene_; }

    /// Puts a wall across the stream beside the inflow, from where it moves in and out of the box.
    void add_gate() {
        scene_.edges.left = {EdgeKind::inflow, 1}, scene_.edges.right = {EdgeKind::outflow};
        scene_.obstacles.push_back({.shape = Shape::box, .size = {0.1, 3}});
        if (scene_.domain.depth) scene_.obstacles.back().z.size = 3;
        bodies_.emplace_back().motion = {{{0.3, 2.5}, 0, 0.4}, {0, -2.5, 0}};
        has_gate_ = true;
    }

    void move() {
        for (std::size_t k = 0; k < bodies_.size(); ++k) {
            Motion& motion = bodies_[k].motion;
            const bool is_gate = has_gate_ && k + 1 == bodies_.size();
            if (!is_gate && random_.chance(0.08)) motion.velocity = Vec3(0), motion.spin = 0;
            if (!is_gate && random_.chance(0.12))
                motion.velocity = {speed(), speed(), speed()}, motion.spin = 8 * speed();
            if (!is_gate && random_.chance(0.03)) motion.pose = anywhere();
            motion.pose = motion.pose.displaced(0.1 * motion.velocity, 0.1 * motion.spin);
        }
    }

    void put_on_grid(cpu::Memory& memory, bool updates_tables = true) const {
        memory.derived.solids->set_shapes(scene_.obstacles);
        memory.derived.solids->update(bodies_, memory.derived.regions);
        if (updates_tables) cpu::CpuBackend(memory).update_tables();
    }

private:
    [[nodiscard]] double speed() { return random_.between(-0.6, 0.6); }
    [[nodiscard]] Pose anywhere() {
        return {{random_.between(-0.05, scene_.domain.size.x + 0.05), random_.between(-0.05, 1.05)},
                random_.between(-3, 3),
                random_.between(0, 0.8)};
    }

    [[nodiscard]] Obstacle obstacle(bool is_3d) {
        Obstacle obstacle{.radius = random_.between(0.005, 0.15),
                          .size = {random_.between(0.05, 0.5), random_.between(0.005, 0.15)}};
        if (is_3d) {
            obstacle.shape = random_.chance(0.5) ? Shape::sphere : Shape::box;
            return obstacle;
        }
        constexpr std::array shapes{Shape::circle, Shape::circle, Shape::box, Shape::airfoil,
                                    Shape::wall};
        obstacle.shape = shapes.at(static_cast<std::size_t>(random_.between(0, 5)));
        obstacle.points = {{0, 0}, {0.3, 0.05}, {0.1, 0.2}}, obstacle.thickness = 0.004;
        if (random_.chance(0.3)) obstacle.density = 2;
        return obstacle;
    }

    RandomScenes random_;
    Scene scene_;
    std::vector<Body> bodies_;
    bool has_gate_ = false;
};

TEST(IncrementalUpdate, GivesTheBitsOfAFreshOneInEveryTable) {
    constexpr int updates = 20;
    int partial = 0;
    int blocked = 0;
    int in_3d = 0;
    for (unsigned seed = 0; seed < (is_slow_build ? 8 : 40); ++seed) {
        WanderingBodies bodies(seed);
        if (seed % 5 == 0) bodies.add_gate();
        const Discretization setup(bodies.scene());
        in_3d += setup.flow.is_3d() ? 1 : 0;
        cpu::Memory kept(setup, 1);
        for (int update = 0; update < updates; ++update) {
            // Sometimes the cells are cut twice before the back end sees them.
            if (update % 7 == 3) bodies.move(), bodies.put_on_grid(kept, false);
            bodies.move(), bodies.put_on_grid(kept);
            cpu::Memory fresh(setup, 1);
            bodies.put_on_grid(fresh);
            ASSERT_EQ(TableBits(kept).difference_from(TableBits(fresh)), "")
                << "seed " << seed << ", update " << update;
            const Patch changed = kept.derived.solids->geometry.changed_patch();
            partial += changed.last() - changed.first() + 1 != setup.flow.counts() ? 1 : 0;
            blocked += kept.derived.solids->inflow_blocked ? 1 : 0;
        }
    }
    if (is_slow_build) return;
    // The scenes must have covered what they are meant to.
    EXPECT_GT(partial, 100);
    EXPECT_GT(blocked, 30);
    EXPECT_GT(in_3d, 3);
}

} // namespace
} // namespace whorl::test
