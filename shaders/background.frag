// The background picture, cropped about its centre to the shape of the box.
uniform sampler2D picture; // top row first
uniform vec2 seen; // the visible fractions of its width and height
in vec2 at;
out vec4 color;

void main() {
    color = vec4(texture(picture, 0.5 + (at - 0.5) * vec2(seen.x, -seen.y)).rgb, 1.0);
}
