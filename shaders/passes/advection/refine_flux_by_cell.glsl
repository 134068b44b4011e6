// Prolongs the face fluxes along `axis` to the fine grid. Each coarse cell uses only its own four
// faces, so a closed face stays closed. A quadratic term cancels the divergence that the slopes of
// the other component would add.
uniform sampler2D along, across;
uniform ivec2 axis;

// The limited slope of the flux along a face. It never reverses the flow.
float slope(sampler2D faces, ivec2 face, ivec2 direction) {
    float own = at(faces, face);
    float back = own - at(faces, face - direction);
    float ahead = at(faces, face + direction) - own;
    float low = max(min(max(back, ahead), 0.0), -abs(own));
    float high = min(max(min(back, ahead), 0.0), abs(own));
    return 2.0 * min(max(0.25 * (back + ahead), low), high);
}

vec4 cell(ivec2 c) {
    ivec2 tangent = axis.yx;
    ivec2 face = clamp(wrap(c, cells), ivec2(0), cells - tangent);
    ivec2 parent = min(parent_of(face), cells_of(along) - 1);
    float s = float(component(axis, face - parent * refinement)) / float(refinement);
    float transverse = (float(component(tangent, face - parent * refinement)) + 0.5) / float(refinement) - 0.5;
    float low = at(along, parent) + transverse * slope(along, parent, tangent);
    float high = at(along, parent + axis) + transverse * slope(along, parent + axis, tangent);
    float quadratic = 0.5 * s * (1.0 - s) *
                      (slope(across, parent + tangent, axis) - slope(across, parent, axis));
    return to_texel((1.0 - s) * low + s * high + quadratic);
}
