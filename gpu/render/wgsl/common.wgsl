const TURN: f32 = 6.2831853;

fn luminance(colour: vec3<f32>) -> f32 {
    return dot(colour, vec3<f32>(0.2126, 0.7152, 0.0722));
}

fn brightest(colour: vec3<f32>) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

// From 0 to 1, and fixed for a point. It uses no sine, which differs between GPUs.
fn scatter(point: vec2<f32>) -> f32 {
    let a = fract(point * vec2<f32>(0.1371, 0.0917) + vec2<f32>(0.31, 0.77));
    let b = a + dot(a, a.yx * 37.3 + 21.7);
    return fract(b.x * b.y * 1.93);
}

// From 0 to 1, spread evenly over neighbouring pixels (interleaved gradient noise).
fn dither(pixel: vec2<f32>) -> f32 {
    return fract(52.9829189 * fract(dot(pixel, vec2<f32>(0.06711056, 0.00583715))));
}

struct Quad {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

// One triangle that covers the target.
fn cover(index: u32, depth: f32) -> Quad {
    let uv = vec2<f32>(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Quad(vec4<f32>(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, depth, 1.0), uv);
}
