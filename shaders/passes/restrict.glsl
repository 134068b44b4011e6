// A coarse cell's right side is the sum of its fine cells' residuals.
#include "poisson.glsl"

vec4 cell(ivec2 c) {
    float sum = 0.0;
    for (int k = 0; k < 4; ++k) {
        ivec2 child = 2 * c + ivec2(k & 1, k >> 1);
        ivec2 fine = min(child, cells_of(b) - 1);
        if (fine == child) sum += FROM_ZERO == 1 ? at(b, fine) : residual_at(fine);
    }
    return stored(sum);
}
