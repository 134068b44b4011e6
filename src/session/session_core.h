#pragma once

#include "base/field_texture.h"
#include "session/history.h"
#include "session/rollback.h"
#include "whorl/session.h"

#include <type_traits>

namespace whorl {

/// What is behind a public `Session`: the simulation, its history, and the means to interrupt it.
/// Whatever copies or restores a state throws `InputError` if memory is short, and then has no
/// effect.
struct SessionCore {
    [[nodiscard]] static SessionCore& of(const Session& session) { return *session.core_; }

    /// Applies one of the alternatives of `Edit`, without recording it.
    template <class Kind>
    void edit(const Kind& change) {
        if (!rollback) return driver.apply(change);
        rollback->apply(
            driver, [change](SolverDriver& target) { target.apply(change); },
            std::is_same_v<Kind, Stir>);
    }
    [[nodiscard]] std::shared_ptr<const SessionState> save();
    void restore(const SessionState& state);

    [[nodiscard]] RunPoint now() const;
    /// Captures the present, so that an undo or a redo can come back to it.
    [[nodiscard]] UndoPoint undo_point(std::string label = "", EditScope scope = EditScope::flow);
    /// Restores the scene, the fields, the clock and the cursor of the next point, if there is one.
    void restore_next(Direction direction);

    SolverDriver driver;
    History history{};
    std::optional<Rollback> rollback{}; ///< Empty unless steps can be interrupted.
};

/// Returns a field as a texture, averaged down to at most `max_size` cells, or null unless the
/// fields are on a graphics card. `with_values` also reads the texture back.
[[nodiscard]] std::shared_ptr<const FieldTexture>
field_texture(Session& session, Quantity quantity, glm::ivec2 max_size, bool with_values);

} // namespace whorl
