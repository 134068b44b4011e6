// Multigrid restriction: a coarse cell's right-hand side is the sum of its fine cells' residuals.
// With FROM_ZERO, x is zero, so the residual is b.
#include "five_point_operator.glsl"

vec4 cell(ivec2 c) {
    float sum = 0.0;
    for (int k = 0; k < 4; ++k) {
        ivec2 child = 2 * c + ivec2(k & 1, k >> 1);
        ivec2 fine = min(child, cells_of(b) - 1);
        if (fine == child) sum += FROM_ZERO == 1 ? at(b, fine) : residual_at(fine);
    }
    return to_texel(sum);
}
