/* Whorl's C API: the solver, its scenes and its documents, with no window. It is C99.
 *
 * Lengths are in world units, with x right, y up and z toward the viewer. Time is in simulated
 * seconds, and angles are in degrees anticlockwise. A vector has three numbers, and in a 2D scene
 * its z is ignored. All text is UTF-8. No pointer may be null unless its comment says so, and the
 * library keeps none but those of `whorl_interrupt_when`.
 *
 * Any thread may use a session, but only one at a time: a second call meanwhile is refused.
 * Different sessions may run at the same time. */
#ifndef WHORL_H
#define WHORL_H

#include <stdint.h>

#if defined(_WIN32) && defined(WHORL_C_EXPORTS)
#define WHORL_API __declspec(dllexport)
#elif defined(_WIN32)
#define WHORL_API __declspec(dllimport)
#else
#define WHORL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */

/* What a call returns. After any value but `WHORL_OK`, `whorl_error` gives the reason. */
typedef int32_t whorl_status;
enum {
    WHORL_OK = 0,
    WHORL_INPUT_ERROR = 1, /* An invalid argument, scene or file. The session is as it was. */
    WHORL_RUN_ERROR = 2,   /* Valid input that could not be carried out, such as a write. */
    WHORL_BLOW_UP = 3,     /* The flow is unstable. Steps fail until a key is set, or a reset. */
    WHORL_INTERRUPTED = 4, /* See `whorl_interrupt_when`. */
    WHORL_OUT_OF_MEMORY = 5
};

/* The message of the last call that failed on this thread. It is valid until the next failure. */
WHORL_API const char* whorl_error(void);

/* The library's version, such as "0.1.0". */
WHORL_API const char* whorl_version(void);

/* Sessions */

/* A running simulation. */
typedef struct whorl_session whorl_session;

/* How to start a session. Zero is the default of each member. */
typedef struct whorl_options {
    const char* const* settings; /* Each is "KEY=VALUE", as the program's --set takes it. */
    int32_t setting_count;
    /* The largest number of threads. With 0 it is OMP_NUM_THREADS, or else the number of cores
     * that the process may use. Results do not depend on it. */
    int32_t threads;
    /* A session records every change, so that the program can rewind and replay its document. If
     * this is not 0, it records none, and its memory does not grow. Its document still goes on
     * exactly from where it was saved, but a replay of it leaves out the changes. */
    int32_t unrecorded;
} whorl_options;

/* These start a session from the text of a scene file, or from the name of a built-in scene or the
 * path of a scene file or a document. `options` may be null. On failure `*session` is null. There
 * is no GPU engine: a scene that names it runs on the CPU, with a warning. */
WHORL_API whorl_status whorl_create(const char* scene_text, const whorl_options* options,
                                    whorl_session** session);
WHORL_API whorl_status whorl_open(const char* source, const whorl_options* options,
                                  whorl_session** session);

/* Makes a second session in the same state. On failure `*copy` is null. */
WHORL_API whorl_status whorl_copy(whorl_session* session, whorl_session** copy);

/* Frees a session, which may be null. */
WHORL_API whorl_status whorl_destroy(whorl_session* session);

/* The name of a built-in scene, counted from 0, or null if there is no such scene. */
WHORL_API const char* whorl_scene_name(int32_t index);

/* Writes a document, or only the scene if the path ends in ".toml". */
WHORL_API whorl_status whorl_save(whorl_session* session, const char* path);

/* Stepping */

/* Makes `count` steps, each of the scene's "time.step". */
WHORL_API whorl_status whorl_step(whorl_session* session, int64_t count);

/* Steps until the session's time has reached `time`. */
WHORL_API whorl_status whorl_run_until(whorl_session* session, double time);

/* From now on, the two calls above call `stop(user)` on their own thread after every 20 ms of
 * work, even inside a step. Once it returns other than 0, they return `WHORL_INTERRUPTED`, unless
 * they are nearly done. The session is then at its last whole step, and goes on to the same bits.
 * For that it keeps a copy of its fields. `stop` must return, and cannot use the session. A null
 * `stop` turns interruption off, as it is in a new session and in a copy. */
typedef int32_t (*whorl_stop)(void* user);
WHORL_API whorl_status whorl_interrupt_when(whorl_session* session, whorl_stop stop, void* user);

/* Goes back to the scene's starting fields at time zero. The settings stay. */
WHORL_API whorl_status whorl_reset(whorl_session* session);

/* Changes */

/* Changes a scene key, such as "fluid.viscosity" or "obstacle.0.at". `value` is written as for the
 * program's --set: "0.01", "multigrid", "[1, 0.5]" or "[{radius = 0.2}]". The flow carries over. */
WHORL_API whorl_status whorl_set(whorl_session* session, const char* key, const char* value);
WHORL_API whorl_status whorl_set_number(whorl_session* session, const char* key, double value);

/* One straight segment of a brush stroke, or a dot of ink if `from` equals `to`. */
typedef struct whorl_stroke {
    double from[3];
    double to[3];
    double seconds;  /* How long the brush took, which gives its velocity. */
    double radius;   /* Of the brush's Gaussian. */
    double color[3]; /* sRGB, each from 0 to 1. */
    double strength; /* 1 gives the fluid the brush's velocity, and 0 leaves it alone. */
    double ink;      /* 1 deposits the full colour along the path, and 0 only stirs. */
    double heat;     /* The temperature that it adds along the path. */
    double swell;    /* 1/s: the divergence that it imposes. */
    double erase;    /* Ink, fuel and excess heat along the path shrink by exp(-erase). */
    double fuel;     /* The fuel that it adds along the path. */
    int32_t liquid;  /* Unless it is 0, the stroke pours liquid. That needs "liquid.enabled". */
    int32_t drain;   /* Unless it is 0, the stroke removes liquid. */
} whorl_stroke;

/* Fills in a white brush of radius 0.04 that takes 1/60 s. Set `from` and `to` after it. */
WHORL_API whorl_status whorl_default_stroke(whorl_stroke* stroke);
WHORL_API whorl_status whorl_stir(whorl_session* session, const whorl_stroke* stroke);

/* A body is an index into the scene's obstacles, counted from 0. */

/* Drags a body, which pushes the fluid. It gets there in `seconds`, or in one step if that is
 * longer. */
WHORL_API whorl_status whorl_move(whorl_session* session, int32_t body, const double by[3],
                                  double turn, double seconds);
/* Puts a body somewhere at once, without pushing the fluid aside. */
WHORL_API whorl_status whorl_place(whorl_session* session, int32_t body, const double at[3],
                                   double turn);

/* Reading */

typedef struct whorl_state {
    double time;
    double time_step;
    double size[3]; /* Of the box. In 2D its depth is 0. */
    int64_t steps;
    int32_t cells[3];   /* Velocity cells along x, y and z. In 2D there is one along z. */
    int32_t dimensions; /* 2 or 3. */
    int32_t bodies;
    int32_t has_heat; /* If it is 0, the temperature is zero everywhere. */
} whorl_state;

WHORL_API whorl_status whorl_get_state(whorl_session* session, whorl_state* state);

typedef struct whorl_body {
    double at[3];
    double turn;
    double velocity[3];
    double spin;     /* Degrees a second. */
    double force[3]; /* The fluid's mean force over the last step, for a fluid density of 1. */
    double torque;
} whorl_body;

WHORL_API whorl_status whorl_get_body(whorl_session* session, int32_t index, whorl_body* body);

/* Samples the velocity at `count` points. Both arrays have `components` numbers for each point: 3,
 * or 2 in a 2D scene. They may be the same array, and may be null if `count` is 0. Inside a body
 * the velocity is the body's own. A point outside the box is wrapped through periodic boundaries,
 * and otherwise moved to the nearest edge. A point that is not finite gets NaN. */
WHORL_API whorl_status whorl_velocity_at(whorl_session* session, const double* points,
                                         int64_t count, int32_t components, double* velocities);

/* A field is `values[layer][row][column][channel]`, with no padding, row 0 at the bottom and layer
 * 0 at the back. Its name is one of these:
 *   "u", "v", "w"  the velocity as it is stored. On a staggered grid, each has one more sample
 *                  than there are cells along its own axis.
 *   "pressure", "temperature"
 *   "ink"          linear RGB in three channels, on the ink's finer grid.
 * These are derived, and can only be read:
 *   "solid"        the share of each cell that bodies fill.
 *   "velocity"     at the cell centres, with a channel for each axis.
 *   "vorticity"    about z in 2D, and with three channels in 3D.
 *   "divergence"
 *   "mean_u", "rms_u", and the same for v, w, pressure and temperature, with "measure.from" */
typedef struct whorl_shape {
    int64_t count; /* The product of the other four. */
    int32_t layers;
    int32_t rows;
    int32_t columns;
    int32_t channels;
} whorl_shape;

WHORL_API whorl_status whorl_field_shape(whorl_session* session, const char* name,
                                         whorl_shape* shape);
/* These copy a field out, or replace it. `count` must be that of its shape. */
WHORL_API whorl_status whorl_get_field(whorl_session* session, const char* name, float* values,
                                       int64_t count);
WHORL_API whorl_status whorl_set_field(whorl_session* session, const char* name,
                                       const float* values, int64_t count);

/* One number of the readouts, by the name of its column in the program's CSV, such as "energy" or
 * "bodies.0.cd". Like `whorl_readouts`, it makes a pass over the fields. */
WHORL_API whorl_status whorl_readout(whorl_session* session, const char* name, double* value);

/* The text that these give belongs to the session, and is valid until the next call on it. They
 * give the readouts as the program's --json does, the scene as TOML, and the warnings about the
 * scene, one on each line. */
WHORL_API whorl_status whorl_readouts(whorl_session* session, const char** json);
WHORL_API whorl_status whorl_scene_text(whorl_session* session, const char** toml);
WHORL_API whorl_status whorl_warnings(whorl_session* session, const char** lines);
/* The same for the pressure and the wall shear round a body, as the program's --surface writes
 * them. */
WHORL_API whorl_status whorl_surface(whorl_session* session, int32_t index, const char** csv);

#ifdef __cplusplus
}
#endif

#endif
