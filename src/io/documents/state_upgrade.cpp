#include "io/documents/state_upgrade.h"

#include <array>

namespace whorl::io {
namespace {

struct Renaming {
    const char* old_name;
    const char* name;
};

// The two flags "jolted" and "primed" become revisions as they are, since the revisions that they
// are compared with start at 0 and at 1.
constexpr auto renamed_numbers = std::to_array<Renaming>({
    {"jolted", "velocity_revision"},
    {"primed", "handled_force_revision"},
    {"has_jolt", "has_impulsive_pressure"},
    {"swelling", "has_swell"},
    {"solve_committed", "solve_applied"},
    {"solve_level", "solve_applied_sum"},
    {"inked", "ink_nonzero"},
    {"step_ink_behind", "ink_lag"},
    {"step_ink_carries", "ink_transports"},
    {"ledger_start", "ink_start"},
    {"ledger_added", "ink_added"},
    {"ledger_faded", "ink_faded"},
    {"ledger_outflow", "ink_outflow"},
    {"given_negative_ink", "ink_given_negative"},
    {"step_heat_behind", "temperature_lag"},
    {"step_heat_carries", "temperature_transports"},
    {"given_heat", "temperature_given_magnitude"},
});

template <class Map>
void rename_entry(Map& map, Renaming renaming) {
    if (auto entry = map.extract(renaming.old_name)) {
        entry.key() = renaming.name;
        map.insert(std::move(entry));
    }
}

} // namespace

void upgrade_state_names(Archive& archive) {
    for (const Renaming renaming : renamed_numbers) rename_entry(archive.numbers, renaming);
    rename_entry(archive.arrays, {"jolt", "impulsive_pressure"});
}

} // namespace whorl::io
