// Of speeds on faces: the largest, the largest difference along a component's own axis, and the
// largest across it. What lies past a wall is not carried, so it is no shear.
uniform sampler2D along_x, along_y;

vec4 cell(ivec2 c) {
    vec2 low = vec2(at(along_x, c), at(along_y, c));
    vec2 high = vec2(at(along_x, c + east), at(along_y, c + north));
    vec2 beside = vec2(at(along_x, inside(c + north, cells)), at(along_y, inside(c + east, cells)));
    vec2 speed = max(abs(low), abs(high));
    vec2 stretch = abs(high - low);
    vec2 shear = abs(beside - low);
    return vec4(max(speed.x, speed.y), max(stretch.x, stretch.y), max(shear.x, shear.y), 0.0);
}
