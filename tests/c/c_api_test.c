/* The C API, as a C99 program sees it. It writes its files into the current folder. */

#include <whorl.h>

#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char* running = "";
static int failures = 0;

static void expect(int fact, const char* text, int line) {
    if (fact) return;
    printf("%s, line %d: %s is false; the last error was: %s\n", running, line, text,
           whorl_error());
    ++failures;
}

static int fails(whorl_status status, whorl_status expected, const char* words) {
    return status == expected && strstr(whorl_error(), words) != NULL;
}

#define EXPECT(fact) expect((fact), #fact, __LINE__)
#define OK(call) EXPECT((call) == WHORL_OK)
#define REFUSED(call, words) EXPECT(fails((call), WHORL_INPUT_ERROR, (words)))
#define NEAR(a, b, tolerance) EXPECT(fabs((a) - (b)) <= (tolerance))

#define PERIODIC                                                                                   \
    "edges = {left.kind = 'periodic', right.kind = 'periodic', bottom.kind = 'periodic', "         \
    "top.kind = 'periodic'}\n"

static const char* const with_disc = "grid.resolution = 16\nobstacle = [{radius = 0.2}]\n";
static const double origin[3] = {0, 0, 0};

static whorl_session* start(const char* scene) {
    const whorl_options options = {.threads = 1};
    whorl_session* session = NULL;
    if (whorl_create(scene, &options, &session) != WHORL_OK) {
        printf("%s: %s\n", running, whorl_error());
        exit(1);
    }
    return session;
}

static whorl_state state_of(whorl_session* session) {
    whorl_state state = {0};
    OK(whorl_get_state(session, &state));
    return state;
}

static double readout(whorl_session* session, const char* name) {
    double value = NAN;
    OK(whorl_readout(session, name, &value));
    return value;
}

static unsigned long long hash_of(whorl_session* session) {
    const char* json = NULL;
    OK(whorl_readouts(session, &json));
    const char* const hash = strstr(json, "\"hash\":\"");
    EXPECT(hash != NULL);
    return hash ? strtoull(hash + 8, NULL, 16) : 0;
}

static void stir(whorl_session* session) {
    whorl_stroke stroke;
    OK(whorl_default_stroke(&stroke));
    stroke.from[0] = 0.1, stroke.from[1] = 0.15, stroke.to[0] = 0.6, stroke.to[1] = 0.2;
    stroke.seconds = 0.5, stroke.radius = 0.1, stroke.color[2] = 0;
    OK(whorl_stir(session, &stroke));
}

static void structs_have_the_layout_that_other_languages_declare(void) {
    EXPECT(sizeof(whorl_stroke) == 144 && offsetof(whorl_stroke, color) == 64);
    EXPECT(sizeof(whorl_state) == 72 && offsetof(whorl_state, cells) == 48);
    EXPECT(sizeof(whorl_body) == 96 && sizeof(whorl_shape) == 24);
    EXPECT(offsetof(whorl_options, unrecorded) == sizeof(void*) + 8);
}

static void a_uniform_stream_fades_exponentially(void) {
    whorl_session* s = start(PERIODIC "grid.resolution = 8\ntime.step = 0.1\n"
                                      "start = [{velocity = [2, -1]}]\n");
    OK(whorl_set_number(s, "fluid.fade", 0.5));
    OK(whorl_run_until(s, 0.3));
    EXPECT(state_of(s).steps == 3);
    OK(whorl_step(s, 7));
    NEAR(state_of(s).time, 1, 1e-12);
    double points[6] = {0.3, 0.4, 17.5, -3, NAN, 0};
    OK(whorl_velocity_at(s, points, 3, 2, points));
    NEAR(points[0], 2 * exp(-0.5), 1e-5);
    NEAR(points[3], -exp(-0.5), 1e-5);
    EXPECT(isnan((float)points[4]) && isnan((float)points[5]));
    NEAR(readout(s, "energy"), 2.5 * exp(-1), 1e-5);
    OK(whorl_reset(s));
    NEAR(readout(s, "energy"), 2.5, 1e-6);
    EXPECT(readout(s, "step") == 0);
    OK(whorl_destroy(s));
}

static void a_field_that_is_set_is_read_and_sampled(void) {
    whorl_session* s = start("domain.size = [2, 1, 1.5]\ngrid.resolution = 8\npreset = 'vivid'\n");
    whorl_shape shape = {0};
    OK(whorl_field_shape(s, "u", &shape));
    EXPECT(shape.columns == 17 && shape.rows == 8 && shape.layers == 12 && shape.channels == 1);
    enum { count = 17 * 8 * 12, points = 300 };
    static float given[count], read[count];
    for (int i = 0; i < count; ++i) { /* u = x + 2y + 4z */
        const int column = i % 17, row = i / 17 % 8, layer = i / (17 * 8);
        given[i] = (float)((column + 2 * (row + 0.5) + 4 * (layer + 0.5)) / 8);
    }
    OK(whorl_set_field(s, "u", given, count));
    OK(whorl_get_field(s, "u", read, shape.count));
    for (int i = 0; i < count; ++i) EXPECT(read[i] == given[i]);

    static double at[points][3], velocity[points][3];
    for (int k = 0; k < points; ++k) at[k][0] = 0.2 + k / 200.0, at[k][1] = 0.4, at[k][2] = 0.7;
    OK(whorl_velocity_at(s, &at[0][0], points, 3, &velocity[0][0]));
    for (int k = 0; k < points; ++k) NEAR(velocity[k][0], at[k][0] + 0.8 + 2.8, 1e-6);
    REFUSED(whorl_velocity_at(s, &at[0][0], 1, 2, &velocity[0][0]), "needs 3 coordinates");
    OK(whorl_destroy(s));
}

static void a_stroke_leaves_ink_of_its_colour(void) {
    whorl_session* s = start("grid.resolution = 8\nink.scale = 2\n");
    stir(s);
    static float ink[16][16][3];
    OK(whorl_get_field(s, "ink", &ink[0][0][0], 768));
    EXPECT(ink[2][5][0] > 0.5F && ink[2][5][1] == ink[2][5][0] && ink[2][5][2] == 0);
    EXPECT(ink[13][5][0] < 1e-6F);

    const unsigned long long before = hash_of(s);
    ink[0][0][0] = 1, ink[15][15][2] = NAN;
    REFUSED(whorl_set_field(s, "ink", &ink[0][0][0], 768), "value 767");
    EXPECT(hash_of(s) == before);
    OK(whorl_destroy(s));
}

static void a_moved_body_arrives_and_feels_drag(void) {
    whorl_session* s = start(with_disc);
    const double by[3] = {0.1, 0, 99};
    OK(whorl_move(s, 0, by, 0, 0.1));
    OK(whorl_step(s, 1));
    whorl_body body = {0};
    OK(whorl_get_body(s, 0, &body));
    NEAR(body.velocity[0], 1, 1e-9);
    EXPECT(body.force[0] < 0);
    OK(whorl_step(s, 5));
    OK(whorl_get_body(s, 0, &body));
    NEAR(body.at[0], 0.6, 1e-9);
    const double at[3] = {0.3, 0.7, 0};
    OK(whorl_place(s, 0, at, 30));
    NEAR(readout(s, "bodies.0.y"), 0.7, 1e-12);
    OK(whorl_destroy(s));
}

static void keys_take_words_vectors_and_lists_of_objects(void) {
    whorl_session* s = start(with_disc);
    OK(whorl_set(s, "pressure.solver", "cg"));
    OK(whorl_set(s, "obstacle.0.at", "[0.4, 0.6]"));
    OK(whorl_set(s, "edges.left.kind", "periodic"));
    OK(whorl_set(s, "obstacle", "[{at = [0.2, 0.2]}, {at = [0.7, 0.7]}]"));
    OK(whorl_set_number(s, "grid.resolution", 12));
    EXPECT(state_of(s).bodies == 2 && state_of(s).cells[0] == 12);
    const char* text = NULL;
    OK(whorl_scene_text(s, &text));
    EXPECT(strstr(text, "\"cg\"") && strstr(text, "\"periodic\""));
    whorl_session* again = start(text);
    EXPECT(state_of(again).bodies == 2);
    OK(whorl_destroy(again));
    OK(whorl_destroy(s));
}

static void a_document_and_a_copy_go_on_to_the_same_bits(void) {
    const char* const path = "c_api_t\xc3\xa9st.whorl";
    const char* const settings[] = {"grid.resolution=16", "ink.scale=1"};
    for (int32_t unrecorded = 0; unrecorded < 2; ++unrecorded) {
        const whorl_options options = {settings, 2, 1, unrecorded};
        whorl_session* all[3] = {NULL, NULL, NULL};
        OK(whorl_open("tunnel", &options, &all[0]));
        stir(all[0]);
        OK(whorl_step(all[0], 2));
        OK(whorl_save(all[0], path));
        OK(whorl_open(path, NULL, &all[1]));
        OK(whorl_copy(all[0], &all[2]));
        for (int k = 0; k < 3; ++k) OK(whorl_step(all[k], 2));
        EXPECT(hash_of(all[1]) == hash_of(all[0]) && hash_of(all[2]) == hash_of(all[0]));
        for (int k = 0; k < 3; ++k) OK(whorl_destroy(all[k]));
    }
    remove(path);
}

static int32_t stop_and_try_the_session(void* session) {
    REFUSED(whorl_step(session, 1), "in the middle of another call");
    REFUSED(whorl_destroy(session), "in the middle of another call");
    return 1;
}

static void an_interrupted_run_goes_on_to_the_same_bits(void) {
    whorl_session* s = start(with_disc);
    whorl_session* plain = NULL;
    stir(s);
    OK(whorl_interrupt_when(s, stop_and_try_the_session, s));
    OK(whorl_copy(s, &plain));
    EXPECT(fails(whorl_step(s, INT64_MAX), WHORL_INTERRUPTED, "interrupted"));
    OK(whorl_interrupt_when(s, NULL, NULL));
    OK(whorl_step(s, 2));
    OK(whorl_step(plain, state_of(s).steps));
    EXPECT(hash_of(s) == hash_of(plain));
    OK(whorl_destroy(s));
    OK(whorl_destroy(plain));
}

static void a_blow_up_has_a_status_and_a_cure(void) {
    whorl_session* s = start("grid.resolution = 16\npreset = 'classic'\nfluid.viscosity = 1\n"
                             "diffusion.scheme = 'explicit'\n");
    const char* warnings = NULL;
    OK(whorl_warnings(s, &warnings));
    EXPECT(strstr(warnings, "diffusion") != NULL);
    stir(s);
    EXPECT(fails(whorl_step(s, 1000), WHORL_BLOW_UP, "diffusion.scheme"));
    OK(whorl_set(s, "diffusion.scheme", "implicit"));
    OK(whorl_step(s, 1));
    OK(whorl_destroy(s));
}

static void a_scene_for_the_gpu_runs_on_the_cpu_and_says_so(void) {
    whorl_session* s = start("grid.resolution = 8\nengine = 'gpu'\n");
    const char* warnings = NULL;
    OK(whorl_warnings(s, &warnings));
    EXPECT(strstr(warnings, "GPU engine") != NULL);
    OK(whorl_step(s, 1));
    REFUSED(whorl_set(s, "engine", "gpu"), "GPU engine");
    OK(whorl_destroy(s));
    const char* const setting = "engine = gpu";
    const whorl_options options = {.settings = &setting, .setting_count = 1};
    REFUSED(whorl_create("", &options, &s), "GPU engine");
}

static void a_bad_start_gives_no_session(void) {
    whorl_session* const good = start(with_disc);
    whorl_session* s = good;
    REFUSED(whorl_create("\nfluid.viscocity = 1", NULL, &s), "scene:2: unknown key");
    EXPECT(s == NULL);
    REFUSED(whorl_create("\xff = [", NULL, &s), "scene:1");
    REFUSED(whorl_open("tunel", NULL, &s), "did you mean \"tunnel\"");
    REFUSED(whorl_open("missing.whorl", NULL, &s), "missing.whorl");
    const char* const none = NULL;
    const whorl_options bad[] = {
        {NULL, 1, 0, 0}, {&none, 1, 0, 0}, {NULL, -1, 0, 0}, {NULL, 0, -1, 0}, {NULL, 0, 9999, 0}};
    for (int k = 0; k < 5; ++k)
        REFUSED(whorl_create("", &bad[k], &s), k < 3 ? "setting" : "threads");
    EXPECT(strcmp(whorl_scene_name(0), "jets") == 0);
    EXPECT(!whorl_scene_name(-1) && !whorl_scene_name(INT32_MAX));
    OK(whorl_destroy(good));
}

static void bad_arguments_change_nothing(void) {
    whorl_session* s = start(with_disc);
    stir(s);
    const unsigned long long before = hash_of(s);
    const double nowhere[3] = {NAN, 0, 0};
    static float values[256];
    double number = 0;
    whorl_body body;
    whorl_stroke stroke;
    OK(whorl_default_stroke(&stroke));
    stroke.color[0] = 1e300;
    REFUSED(whorl_stir(s, &stroke), "color");
    REFUSED(whorl_step(s, -1), "negative");
    REFUSED(whorl_run_until(s, NAN), "finite");
    REFUSED(whorl_set(s, "fluid.viscocity", "1"), "did you mean");
    REFUSED(whorl_set(s, "title=a", "1"), "unknown key");
    REFUSED(whorl_set(s, "obstacle.0.at", "[1,"), "broken");
    REFUSED(whorl_set(s, "start", "[{heat = 1}]"), "only as a session starts");
    REFUSED(whorl_set_number(s, "fluid.viscosity", NAN), "fluid.viscosity");
    REFUSED(whorl_move(s, 1, origin, 0, 1), "no obstacle.1");
    REFUSED(whorl_move(s, -1, origin, 0, 1), "negative");
    REFUSED(whorl_move(s, 0, nowhere, 0, 1), "nan");
    REFUSED(whorl_place(s, 0, nowhere, 0), "nan");
    REFUSED(whorl_get_body(s, 1, &body), "no obstacle.1");
    REFUSED(whorl_get_field(s, "w", values, 256), "no field \"w\"");
    REFUSED(whorl_get_field(s, "pressure", values, 255), "has 256 values");
    REFUSED(whorl_set_field(s, "solid", values, 256), "derived");
    REFUSED(whorl_velocity_at(s, origin, -1, 2, &number), "negative");
    REFUSED(whorl_velocity_at(s, origin, 1, 4, &number), "coordinates");
    REFUSED(whorl_readout(s, "enrgy", &number), "did you mean \"energy\"");
    REFUSED(whorl_readout(s, "hash", &number), "not a number");
    EXPECT(fails(whorl_save(s, "no/such/folder.whorl"), WHORL_RUN_ERROR, "folder.whorl"));
    EXPECT(hash_of(s) == before);
    OK(whorl_destroy(s));
}

/* Each call has one null pointer: the session, or else another argument. */
static void expect_nulls_to_be_refused(whorl_session* s, void* out, const char* text) {
    const char* const words = s ? "is null" : "\"session\" is null";
    REFUSED(whorl_copy(s, out), words);
    REFUSED(whorl_save(s, text), words);
    REFUSED(whorl_set(s, text, "1"), words);
    REFUSED(whorl_set(s, "seed", text), words);
    REFUSED(whorl_set_number(s, text, 1), words);
    REFUSED(whorl_stir(s, out), words);
    REFUSED(whorl_move(s, 0, out, 0, 0), words);
    REFUSED(whorl_place(s, 0, out, 0), words);
    REFUSED(whorl_get_state(s, out), words);
    REFUSED(whorl_get_body(s, 0, out), words);
    double velocity[3];
    REFUSED(whorl_velocity_at(s, out, 1, 3, velocity), words);
    REFUSED(whorl_velocity_at(s, origin, 1, 3, out), words);
    whorl_shape shape;
    REFUSED(whorl_field_shape(s, text, &shape), words);
    REFUSED(whorl_field_shape(s, "u", out), words);
    REFUSED(whorl_get_field(s, "pressure", out, 256), words);
    REFUSED(whorl_set_field(s, "pressure", out, 256), words);
    REFUSED(whorl_readout(s, text, velocity), words);
    REFUSED(whorl_readout(s, "ink", out), words);
    REFUSED(whorl_readouts(s, out), words);
    REFUSED(whorl_scene_text(s, out), words);
    REFUSED(whorl_warnings(s, out), words);
}

static void null_pointers_are_refused(void) {
    whorl_session* s = start(with_disc);
    expect_nulls_to_be_refused(s, NULL, NULL);
    OK(whorl_velocity_at(s, NULL, 0, 2, NULL));
    OK(whorl_destroy(s));
    void* const room = calloc(256, sizeof(double));
    expect_nulls_to_be_refused(NULL, room, "u");
    free(room);
    REFUSED(whorl_step(NULL, 1), "null");
    REFUSED(whorl_run_until(NULL, 1), "null");
    REFUSED(whorl_reset(NULL), "null");
    REFUSED(whorl_interrupt_when(NULL, NULL, NULL), "null");
    REFUSED(whorl_default_stroke(NULL), "null");
    REFUSED(whorl_create(NULL, NULL, &s), "null");
    REFUSED(whorl_open(NULL, NULL, &s), "null");
    REFUSED(whorl_create("", NULL, NULL), "null");
    OK(whorl_destroy(NULL));
}

#define RUN(test) (running = #test, (test)())

int main(void) {
    RUN(structs_have_the_layout_that_other_languages_declare);
    RUN(a_uniform_stream_fades_exponentially);
    RUN(a_field_that_is_set_is_read_and_sampled);
    RUN(a_stroke_leaves_ink_of_its_colour);
    RUN(a_moved_body_arrives_and_feels_drag);
    RUN(keys_take_words_vectors_and_lists_of_objects);
    RUN(a_document_and_a_copy_go_on_to_the_same_bits);
    RUN(an_interrupted_run_goes_on_to_the_same_bits);
    RUN(a_blow_up_has_a_status_and_a_cure);
    RUN(a_scene_for_the_gpu_runs_on_the_cpu_and_says_so);
    RUN(a_bad_start_gives_no_session);
    RUN(bad_arguments_change_nothing);
    RUN(null_pointers_are_refused);
    printf("Whorl %s: %d failures\n", whorl_version(), failures);
    return failures == 0 ? 0 : 1;
}
