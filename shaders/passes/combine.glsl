// A weighted sum of two fields and a constant. One that weighs nothing may hold anything.
uniform sampler2D first, second;
uniform vec4 first_weights; // one for each channel
uniform float second_weight, constant;

vec4 cell(ivec2 c) {
    Value sum = Value(constant);
    if (first_weights != vec4(0.0)) sum += value_in(first_weights) * value_at(first, c);
    if (second_weight != 0.0) sum += second_weight * value_at(second, c);
    return stored(sum);
}
