// Global illumination over the light volume. Every sweep marches the same rays,
// so the result has no noise to flicker with: it only eases towards its answer.

struct Bounce {
    origin: vec2<i32>, // of the columns that this dispatch covers
    extent: vec2<i32>,
    size: vec3<i32>, // of one slab
    blend: f32,
    floor_colour: vec3<f32>,
    strength: f32,
}

@group(0) @binding(0) var<uniform> bounce: Bounce;
@group(0) @binding(1) var matter: texture_3d<f32>;
@group(0) @binding(2) var lighting: texture_3d<f32>; // gathering: as last shaded; resolving: direct
@group(0) @binding(3) var indirect: texture_3d<f32>;
@group(0) @binding(4) var result: texture_storage_3d<rgba16float, write>;

const RAYS: i32 = 48;
const STEPS: i32 = 10;
const SOLID: f32 = 0.99;

fn slab(cell: vec3<i32>, index: i32) -> vec3<i32> {
    return vec3<i32>(cell.xy, cell.z + index * bounce.size.z);
}

fn inside(cell: vec3<i32>) -> bool {
    return all(cell >= vec3<i32>(0)) && all(cell < bounce.size);
}

fn is_solid(cell: vec3<i32>) -> bool {
    return textureLoad(matter, cell, 0).a > SOLID;
}

// A spiral that covers the sphere evenly.
fn ray_direction(index: i32) -> vec3<f32> {
    let z = 1.0 - (2.0 * f32(index) + 1.0) / f32(RAYS);
    let angle = f32(index) * 2.39996;
    return vec3<f32>(vec2<f32>(cos(angle), sin(angle)) * sqrt(1.0 - z * z), z);
}

// The light that comes back along a ray, and in w how closely it is shut in.
fn march(start: vec3<i32>, direction: vec3<f32>) -> vec4<f32> {
    var seen = vec4<f32>(0.0);
    var clear = 1.0;
    var previous = start;
    for (var i = 1; i <= STEPS; i++) {
        let cell = vec3<i32>(floor(vec3<f32>(start) + 0.5 + direction * f32(i)));
        var met = vec4<f32>(bounce.floor_colour, 1.0);
        if cell.z >= 0 {
            if !inside(cell) {
                break;
            }
            met = textureLoad(matter, cell, 0);
            let glow = textureLoad(matter, slab(cell, 1), 0);
            seen += vec4<f32>(glow.rgb * glow.a * clear * 1.5, 0.0);
        }
        if met.a > 0.0 {
            let near = max(1.0 - f32(i - 1) / 3.0, 0.0);
            seen += vec4<f32>(met.rgb * textureLoad(lighting, previous, 0).rgb * 0.6, near) * met.a * clear;
            clear *= 1.0 - met.a;
            if clear < 0.02 {
                break;
            }
        }
        previous = cell;
    }
    return seen;
}

@compute @workgroup_size(8, 8, 1)
fn cs_gather(@builtin(global_invocation_id) id: vec3<u32>) {
    let local = vec3<i32>(id);
    if any(local.xy >= bounce.extent) {
        return;
    }
    let cell = local + vec3<i32>(bounce.origin, 0);
    var sums = array<vec4<f32>, 4>();
    if !is_solid(cell) {
        for (var ray = 0; ray < RAYS; ray++) {
            let direction = ray_direction(ray);
            let seen = march(cell, direction) / f32(RAYS);
            // The floor is beneath everything, so only the upper rays count as occluded.
            sums[0] += vec4<f32>(seen.rgb, seen.a * 2.0 * step(0.0, direction.z));
            sums[1] += seen * direction.x;
            sums[2] += seen * direction.y;
            sums[3] += seen * direction.z;
        }
    }
    for (var i = 0; i < 4; i++) {
        let before = textureLoad(indirect, slab(cell, i), 0);
        textureStore(result, slab(cell, i), mix(before, sums[i], bounce.blend));
    }
}

// Adds the gathered light, smoothed, to the direct light. A solid cell takes its
// open neighbours' values, and a wall is two cells thick, so nothing leaks through.
@compute @workgroup_size(8, 8, 1)
fn cs_resolve(@builtin(global_invocation_id) id: vec3<u32>) {
    let local = vec3<i32>(id);
    if any(local.xy >= bounce.extent) {
        return;
    }
    let cell = local + vec3<i32>(bounce.origin, 0);
    var sums = array<vec4<f32>, 4>();
    var total = 0.0;
    for (var n = 0; n < 9; n++) {
        let offset = vec3<i32>(n % 3 - 1, n / 3 - 1, 0);
        if inside(cell + offset) && !is_solid(cell + offset) {
            let weight = 1.0 / f32(1 + abs(offset.x) + abs(offset.y));
            total += weight;
            for (var i = 0; i < 4; i++) {
                sums[i] += textureLoad(indirect, slab(cell + offset, i), 0) * weight;
            }
        }
    }
    let openness = 1.0 - min(sums[0].a / max(total, 0.001) * min(bounce.strength, 1.0), 0.7);
    for (var i = 0; i < 4; i++) {
        let added = sums[i].rgb / max(total, 0.001) * bounce.strength * 2.0;
        textureStore(result, slab(cell, i), vec4<f32>(textureLoad(lighting, slab(cell, i), 0).rgb + added, openness));
    }
}

@compute @workgroup_size(8, 8, 1)
fn cs_keep(@builtin(global_invocation_id) id: vec3<u32>) {
    let local = vec3<i32>(id);
    if any(local.xy >= bounce.extent) {
        return;
    }
    for (var i = 0; i < 4; i++) {
        let place = slab(local + vec3<i32>(bounce.origin, 0), i);
        textureStore(result, place, textureLoad(indirect, place, 0));
    }
}
