/* A game's loop: the player drags a paddle through the water, and a leaf drifts in its wake. */

#include <whorl.h>

#include <stdio.h>
#include <stdlib.h>

static void check(whorl_status status) {
    if (status == WHORL_OK) return;
    fprintf(stderr, "%s\n", whorl_error());
    exit(1);
}

int main(void) {
    const char* scene = "domain.size = [2, 1]\n"
                        "grid.resolution = 48\n"
                        "obstacle = [{shape = 'box', at = [0.4, 0.5], size = [0.06, 0.3]}]\n";
    const whorl_options options = {.unrecorded = 1};
    whorl_session* water = NULL;
    check(whorl_create(scene, &options, &water));

    const double dt = 1.0 / 60;
    double leaf[2] = {0.3, 0.5};
    for (int frame = 0; frame < 60; ++frame) {
        const double drag[3] = {0.5 * dt, 0, 0};
        check(whorl_move(water, 0, drag, 0, dt));
        check(whorl_step(water, 1));

        double velocity[2];
        check(whorl_velocity_at(water, leaf, 1, 2, velocity));
        leaf[0] += dt * velocity[0];
        leaf[1] += dt * velocity[1];
    }

    whorl_body paddle;
    check(whorl_get_body(water, 0, &paddle));
    printf("paddle %.3f %.3f\nleaf %.3f %.3f\n", paddle.at[0], paddle.at[1], leaf[0], leaf[1]);
    check(whorl_destroy(water));
    return 0;
}
