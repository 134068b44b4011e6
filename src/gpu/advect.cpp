#include "gpu/advect.h"

namespace whorl::gpu {
namespace {

Pass transport_pass(const Engine& engine, Job job, const Field& field, const Transport& transport) {
    Pass pass = engine.pass(job, field.lattice);
    pass.read("field", field)
        .set("cells_per_speed", transport.dt / field.lattice.grid.h)
        .set("keep", transport.keep)
        .set("open_sides", transport.open_sides)
        .set("incoming", transport.incoming);
    return pass;
}

} // namespace

void advect(Engine& engine, const Field& field, gl::Target& to, gl::Target* guess,
            const Transport& transport) {
    if (!guess) return transport_pass(engine, Job::look_back, field, transport).into(to);
    transport_pass(engine, Job::predict, field, transport).into(*guess);
    transport_pass(engine, Job::amend, field, transport).read("guess", *guess).into(to);
}

void note_outflow(Engine& engine, Pass& totals, Patch patch) {
    engine.reader.later(totals, patch, [&state = engine.state](const Reader::Totals& sum) {
        state.ledger.outflow += cpu::ink_amount(sum.x, state.ink);
    });
}

void note_leaving_ink(Engine& engine, const Transport& transport) {
    const Field& ink = engine.fields.ink;
    Pass pass = transport_pass(engine, Job::leaving_totals, ink, transport);
    note_outflow(engine, pass, Patch::all_of(ink.lattice.grid));
}

} // namespace whorl::gpu
