// first_weights * first + second_weight * second + constant. A field whose weight is zero is not
// read, so it may hold anything.
uniform sampler2D first, second;
uniform vec4 first_weights; // One for each channel.
uniform float second_weight, constant;

vec4 cell(ivec2 c) {
    Value sum = Value(constant);
    if (first_weights != vec4(0.0)) sum += value_of(first_weights) * value_at(first, c);
    if (second_weight != 0.0) sum += second_weight * value_at(second, c);
    return to_texel(sum);
}
