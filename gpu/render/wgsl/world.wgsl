// What every pass over the room sees. uniforms.go holds the twins of the structs.

struct Frame {
    sun_matrix: mat4x4<f32>,
    right: vec3<f32>,
    seconds: f32,
    up: vec3<f32>,
    pixel_ratio: f32,
    to_eye: vec3<f32>,
    light_range: f32, // scales light into what the target can hold
    centre: vec3<f32>,
    pixels_per_unit: f32,
    focus: vec3<f32>,
    dropping: f32,
    to_sun: vec3<f32>,
    shadow_texel: f32,
    sun: vec3<f32>,
    lamps: f32,
    ambient: vec3<f32>,
    shine: f32,
    floor_colour: vec3<f32>,
    grid: f32,
    wall_colour: vec3<f32>,
    mirror: f32,
    sky: vec3<f32>,
    shadows: f32,
    horizon: vec3<f32>,
    haze: f32,
    room_size: vec2<f32>,
    volume_base: f32,
    volume_layers: f32,
    cell_size: f32,
    haze_steps: f32,
    glow: f32,
    halo: f32,
    hidden: f32,
    vertex_size: f32,
    inked: f32,
    skylights: f32,
    face_theme: u32,
    edge_theme: u32,
    vertex_theme: u32,
    storey: f32, // the height of the floor in view
    light_inks: array<vec4<f32>, 20>,
    face_inks: array<vec4<f32>, 20>,
    edge_inks: array<vec4<f32>, 20>,
}

struct View {
    matrix: mat4x4<f32>,
    to_eye: vec3<f32>, // zero where no face is culled
    mirrored: f32,
    size: vec2<f32>,
    line_width: f32,
    lamp_width: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> view: View;
@group(0) @binding(2) var light_volume: texture_3d<f32>;
@group(0) @binding(3) var smoothly: sampler;
@group(0) @binding(4) var picture: texture_2d<f32>; // the mirror, or for haze the scene
@group(0) @binding(5) var sun_depth: texture_depth_2d;
@group(0) @binding(6) var nearer: sampler_comparison;

const STUB_HEIGHT: f32 = 0.3;
const GROUND_ZERO: f32 = 8.0;
const UNIT_STRENGTH: f32 = 32.0;
const LAYER_HEIGHT: f32 = 0.5;
const WEARER: u32 = 255u;
const ALOFT: u32 = 4u;

// The scene's alpha holds height, from the volume's base up to this.
const HEIGHT_RANGE: f32 = 8.0;

// Outside the clip volume, so that a triangle of these is not drawn.
const NOWHERE: vec4<f32> = vec4<f32>(2.0, 2.0, 2.0, 1.0);

fn ground_of(rig: vec4<u32>) -> f32 {
    return (f32(rig.y) - GROUND_ZERO) * 0.25;
}

// From 0 for ground on the floor in view, to 1 for ground a storey beneath it.
fn beneath(ground: f32) -> f32 {
    return smoothstep(1.0, 3.0, frame.storey - ground);
}

// How much shows of what stands on some ground. Each floor down is fainter.
fn presence(ground: f32) -> f32 {
    return mix(1.0, 1.2 / max(frame.storey - ground, 3.0), beneath(ground));
}

// Only the floor in view has a mirror.
fn unmirrored(ground: f32) -> bool {
    return view.mirrored * beneath(ground) > 0.0;
}

// How far a wall has sunk for standing between the camera and the focus.
fn dropped(point: vec3<f32>) -> f32 {
    let offset = point.xy - frame.focus.xy;
    let ahead = dot(offset, vec2<f32>(-frame.right.y, frame.right.x));
    let aside = abs(dot(offset, frame.right.xy));
    // Walls drop only for the isometric camera, from which one behind the focus along either axis hides nothing.
    let before = smoothstep(-0.9, 0.0, min(offset.x, offset.y));
    return before * smoothstep(0.0, 0.7, ahead) * (1.0 - smoothstep(4.5, 6.0, ahead)) * (1.0 - smoothstep(1.8, 4.6, aside));
}

// What hangs on a wall goes all at once, with the tile that its rig names.
fn sinking(point: vec3<f32>, rig: vec4<u32>) -> f32 {
    let dropping = frame.dropping * (1.0 - beneath(ground_of(rig))) * f32(rig.x != ALOFT);
    if rig.x == 3u {
        return smoothstep(0.1, 0.3, dropped(vec3<f32>(f32(rig.z) + 0.5, f32(rig.w) + 0.5, 0.0))) * dropping;
    }
    return dropped(point) * dropping;
}

fn sunk(point: vec3<f32>, rig: vec4<u32>) -> vec3<f32> {
    if rig.x == 0u {
        return point;
    }
    if rig.x == ALOFT {
        return point + vec3<f32>(10000.0 * view.mirrored, 0.0, 0.0); // far out of the mirror's view
    }
    let lowest = ground_of(rig) + select(0.02, STUB_HEIGHT, rig.x == 1u);
    return vec3<f32>(point.xy, mix(point.z, min(point.z, lowest), sinking(point, rig)));
}

// Each thing is mirrored in the ground that it stands on.
fn to_clip(point: vec3<f32>, ground: f32) -> vec4<f32> {
    return view.matrix * vec4<f32>(point.xy, mix(point.z, 2.0 * ground - point.z, view.mirrored), 1.0);
}

fn mirror_fade(height: f32) -> f32 {
    return mix(1.0, step(0.04, height) * exp(-0.9 * height), view.mirrored);
}

// A point's place in the first slab of the light volume.
fn volume_place(point: vec3<f32>) -> vec3<f32> {
    let layer = clamp((point.z - frame.volume_base) / LAYER_HEIGHT, 0.5, frame.volume_layers - 0.5);
    return vec3<f32>(point.xy / frame.room_size, layer / (4.0 * frame.volume_layers));
}

// The volume covers the floor in view, and its light dies away beneath that.
fn volume_reach(point: vec3<f32>) -> f32 {
    return 1.0 - smoothstep(0.5, 2.0, frame.volume_base - point.z);
}

fn volume_slab(place: vec3<f32>, slab: f32) -> vec4<f32> {
    return textureSampleLevel(light_volume, smoothly, place + vec3<f32>(0.0, 0.0, slab * 0.25), 0.0);
}

fn sun_place(point: vec3<f32>) -> vec3<f32> {
    let clip = frame.sun_matrix * vec4<f32>(point, 1.0);
    return vec3<f32>(clip.x * 0.5 + 0.5, 0.5 - clip.y * 0.5, clip.z);
}

fn sun_tap(place: vec3<f32>, offset: vec2<f32>) -> f32 {
    return textureSampleCompareLevel(sun_depth, nearer, place.xy + offset, place.z);
}

// How much of the sun reaches a point through the glazing of an unseen roof.
fn skylight(point: vec3<f32>) -> f32 {
    let landing = point.xy - frame.to_sun.xy * (point.z - frame.storey) / frame.to_sun.z;
    let bay = abs(fract(landing / vec2<f32>(8.0, 7.0) + vec2<f32>(0.5, 0.35)) - 0.5) * vec2<f32>(8.0, 7.0);
    let opening = (1.0 - smoothstep(0.85, 1.0, bay.x)) * (1.0 - smoothstep(1.35, 1.5, bay.y));
    let bars = smoothstep(0.02, 0.1, bay.x) * smoothstep(0.06, 0.16, abs(bay.y - 0.5));
    return mix(1.0, opening * bars, frame.skylights);
}
