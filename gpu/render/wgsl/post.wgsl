
// The passes between the scene and the composite. uniforms.go holds Post's twin.

struct Post {
    size: vec2<f32>,
    glyph_size: vec2<f32>,
    trail_shift: vec2<f32>, // how far the camera has moved the picture since the last frame
    trail_decay: f32,
    light_range: f32,
    balance: vec3<f32>, // exposure and white balance
    pixel_ratio: f32,
    bloom: f32,
    streak: f32,
    tilt: f32,
    flip: f32,
    grain: f32,
    vignette: f32,
    fringe: f32,
    scanlines: f32,
    contrast: f32,
    saturation: f32,
    fade: f32,
    tone: u32,
}

@group(0) @binding(0) var<uniform> post: Post;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var source: texture_2d<f32>;
@group(0) @binding(3) var bloom: texture_2d<f32>;
@group(0) @binding(4) var streak: texture_2d<f32>;
@group(0) @binding(5) var haze: texture_2d<f32>;
@group(0) @binding(6) var trail: texture_2d<f32>;
@group(0) @binding(7) var blurred: texture_2d<f32>;

@vertex
fn vs_screen(@builtin(vertex_index) index: u32) -> Quad {
    return cover(index, 0.0);
}

fn tap(uv: vec2<f32>) -> vec3<f32> {
    return textureSampleLevel(source, smoothly, uv, 0.0).rgb;
}

fn texel() -> vec2<f32> {
    return 1.0 / vec2<f32>(textureDimensions(source));
}

fn four_taps(uv: vec2<f32>, reach: vec2<f32>) -> vec3<f32> {
    let other = vec2<f32>(reach.x, -reach.y);
    return (tap(uv + reach) + tap(uv - reach) + tap(uv + other) + tap(uv - other)) * 0.25;
}

// Lets bright light through and holds back the dim, so that bloom is a halo and no fog.
fn highlights(colour: vec3<f32>, knee: f32) -> vec3<f32> {
    let level = brightest(colour) / post.light_range;
    return colour * level / (level + knee);
}

@fragment
fn fs_bloom_first(in: Quad) -> @location(0) vec4<f32> {
    return vec4<f32>(highlights(four_taps(in.uv, texel() * 0.75), 0.6), 1.0);
}

@fragment
fn fs_bloom_down(in: Quad) -> @location(0) vec4<f32> {
    return vec4<f32>(mix(four_taps(in.uv, texel() * 1.3), tap(in.uv), 0.3), 1.0);
}

// Each wider level counts for a little less.
@fragment
fn fs_bloom_up(in: Quad) -> @location(0) vec4<f32> {
    return vec4<f32>(four_taps(in.uv, texel() * 0.7) * 0.7, 0.0);
}

@fragment
fn fs_trail(in: Quad) -> @location(0) vec4<f32> {
    let before = textureSampleLevel(trail, smoothly, in.uv + post.trail_shift, 0.0).rgb;
    // The subtraction lets a trail reach black in a format that rounds.
    return vec4<f32>(max(tap(in.uv), before * post.trail_decay - 0.0005), 1.0);
}

// How far out of focus a row is, from 0 to 1.
fn defocus(uv: vec2<f32>) -> f32 {
    return smoothstep(0.14, 0.55, abs(uv.y - 0.5));
}

@fragment
fn fs_tilt(in: Quad) -> @location(0) vec4<f32> {
    let radius = defocus(in.uv) * post.tilt * 0.009 * post.size.y / post.size;
    var sum = vec3<f32>(0.0);
    for (var i = 0.5; i < 16.0; i += 1.0) {
        let angle = i * 2.39996;
        sum += tap(in.uv + vec2<f32>(cos(angle), sin(angle)) * sqrt(i / 16.0) * radius);
    }
    return vec4<f32>(sum / 16.0, 1.0);
}

// The pre-pass has two texels each way for every glyph of text mode.
@fragment
fn fs_prepass(in: Quad) -> @location(0) vec4<f32> {
    return vec4<f32>(four_taps(in.uv, post.glyph_size / post.size * 0.125), 1.0);
}

fn smeared(uv: vec2<f32>, stride: f32, knee: f32) -> vec4<f32> {
    var sum = vec3<f32>(0.0);
    for (var i = -5.0; i <= 5.0; i += 1.0) {
        let colour = tap(uv + vec2<f32>(i * stride * texel().x, 0.0));
        sum += max(colour - knee * post.light_range, vec3<f32>(0.0)) * (6.0 - abs(i));
    }
    return vec4<f32>(sum / 36.0, 1.0);
}

@fragment
fn fs_streak_first(in: Quad) -> @location(0) vec4<f32> {
    return smeared(in.uv, 1.0, 1.3);
}

@fragment
fn fs_streak_wide(in: Quad) -> @location(0) vec4<f32> {
    return smeared(in.uv, 4.5, 0.0);
}
