#pragma once

#include "cpu/memory.h"
#include "whorl/solver.h"

namespace whorl::cpu {

class CpuSolver final : public Solver {
public:
    /// One that `hosts` another engine takes the scenes of that too.
    explicit CpuSolver(CpuOptions options, bool hosts = false)
        : options_(std::move(options)), hosts_(hosts) {}

    void configure(const Scene& scene) override;
    void stir(const Stir& stir) override;
    void glide(const Move& move) override;
    void forget(std::size_t obstacle) override;
    void pour() override;
    [[nodiscard]] std::unique_ptr<Saved> save(std::unique_ptr<Saved> spare) const override;
    void restore(const Scene& scene, const Saved& saved) override;
    [[nodiscard]] std::unique_ptr<Solver> clone() const override { return twin(); }
    Outcome step(Interval interval, const Stop* stop) override;
    Outcome advance(Interval interval, int iterations, const Stop* stop) override;
    [[nodiscard]] Stage next_stage() const override;
    void clear_ink() override;
    void reset() override;
    void load(Quantity quantity, FieldView values) override;
    [[nodiscard]] bool has_heat() const override;
    FieldView view(Quantity quantity) override;
    std::shared_ptr<const FieldTexture> texture(Quantity /*quantity*/, glm::ivec2 /*finest*/,
                                                bool /*with_values*/) override {
        return nullptr;
    }
    Readouts measure() override;
    Readouts measure_objects() override;

    [[nodiscard]] std::unique_ptr<CpuSolver> twin() const;
    /// Makes room for fields that a command needs.
    void bring(Extras needed);
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Layout& layout() const { return memory_->layout; }
    /// Another one takes its place only when the layout changes.
    [[nodiscard]] Memory& memory() { return settle(), *memory_; }

private:
    /// Accounts for the last solve. Only what reads neither its report nor the pressure, and leaves
    /// the scene alone, may do without.
    void settle() const;
    State& state() { return memory().state; }
    Scratch& scratch() { return memory_->scratch; }

    void note_given_speed();
    /// Leaves what follows from the scene to `Memory::follow`.
    void make_room(const Scene& scene, Extras extras);
    /// Calls `make` if there is room for `needed` more bytes.
    template <class Make>
    void allocate(const Scene& scene, std::size_t needed, const Make& make) const;
    Outcome run_stage(Interval interval, std::optional<int> iterations);
    Field& field(Quantity quantity);

    CpuOptions options_;
    bool hosts_;
    Scene scene_;
    std::unique_ptr<Memory> memory_;
    mutable bool watched_ = true; ///< `settle` has been called since the last step.
};

} // namespace whorl::cpu
