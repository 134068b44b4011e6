// The background: a colour, or a picture that is cropped about its centre to the shape of the box.
uniform sampler2D picture; // top row first
uniform vec2 seen; // the visible fractions of its width and height
uniform vec3 paper;
in vec2 at;
out vec4 color;

void main() {
#ifdef PICTURE
    color = vec4(texture(picture, 0.5 + (at - 0.5) * vec2(seen.x, -seen.y)).rgb, 1.0);
#else
    color = vec4(paper, 1.0);
#endif
}
