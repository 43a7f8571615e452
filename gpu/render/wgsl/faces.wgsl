
// Surfaces: their vertices, and the plainer ways of filling them.

const FLOOR: u32 = 1u;
const WALL: u32 = 2u;
const RUG: u32 = 3u;
const SHEET: u32 = 4u;

struct Corner {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec4<f32>,
    @location(2) style: vec4<u32>, // ink, shade, glow, surface
    @location(3) rig: vec4<u32>, // drop, ground, nudge or shape, bone
}

struct Face {
    @builtin(position) position: vec4<f32>,
    @location(0) point: vec4<f32>, // in the world, and the height above its ground
    @location(1) probe: vec3<f32>, // where to read the light volume
    @location(2) normal: vec3<f32>,
    @location(3) albedo: vec3<f32>,
    @location(4) emitted: vec3<f32>,
    @location(5) kind: vec2<f32>, // is it floor, is it wall
}

fn face(point: vec3<f32>, given_normal: vec3<f32>, style: vec4<u32>, ground: f32, nudge: vec2<f32>) -> Face {
    let facing = dot(given_normal, view.to_eye);
    let normal = select(given_normal, -given_normal, style.w == SHEET && facing < 0.0);
    var albedo = frame.face_inks[style.x].rgb;
    if style.w == FLOOR {
        albedo = mix(frame.floor_colour, albedo, select(0.0, 0.6, style.x != 0u)); // any ink but the first is paint
    } else if style.w == WALL {
        albedo = frame.wall_colour;
    } else if style.w == RUG {
        albedo = mix(albedo, frame.floor_colour, 0.3);
    }
    var out: Face;
    out.position = to_clip(point, ground);
    out.point = vec4<f32>(point, point.z - ground);
    out.probe = point + vec3<f32>((normal.xy * 0.6 + nudge * 0.5) * frame.cell_size, normal.z * 0.25);
    out.normal = normal;
    out.albedo = min(albedo * f32(style.y) / UNIT_STRENGTH, vec3<f32>(1.0));
    out.emitted = frame.light_inks[style.x].rgb * f32(style.z) / UNIT_STRENGTH * frame.shine;
    out.kind = vec2<f32>(f32(style.w == FLOOR), f32(style.w == WALL));
    // Floors and rugs cast no shadow and have no reflection.
    let lies_flat = style.w == FLOOR || style.w == RUG;
    if (facing < 0.0 && style.w != SHEET) || (lies_flat && view.to_eye.z <= 0.0) || unmirrored(ground) {
        out.position = NOWHERE;
    }
    return out;
}

// Two bits that stand for 0, 1 or -1.
fn signed_pair(bits: u32) -> f32 {
    return f32(bits & 1u) - f32(bits & 2u);
}

@vertex
fn vs_face(corner: Corner) -> Face {
    let nudge = vec2<f32>(signed_pair(corner.rig.z), signed_pair(corner.rig.z >> 2u)) * f32(corner.style.w == FLOOR);
    return face(sunk(corner.position, corner.rig), corner.normal.xyz, corner.style, ground_of(corner.rig), nudge);
}

@vertex
fn vs_face_rigged(corner: Corner, avatar: Avatar) -> Face {
    let point = posed(corner.position, 1.0, corner.rig.w, avatar);
    let normal = posed(corner.normal.xyz, 0.0, corner.rig.w, avatar);
    var out = face(point, normal, dressed(corner.style, avatar), avatar.rest.x, vec2<f32>(0.0));
    if !wears(corner.rig, avatar) {
        out.position = NOWHERE;
    }
    return out;
}

@fragment
fn fs_mirrored(in: Face) -> @location(0) vec4<f32> {
    if in.point.w < 0.0 {
        discard;
    }
    let light = volume_slab(volume_place(in.probe), 0.0).rgb * 0.6 * frame.lamps + frame.ambient + frame.sun * 0.2 * (1.0 - frame.skylights);
    return vec4<f32>((in.albedo * light + in.emitted) * mirror_fade(in.point.w) * frame.light_range, 1.0);
}

@fragment
fn fs_glass(in: Face) -> @location(0) vec4<f32> {
    let light = volume_slab(volume_place(in.probe), 0.0).rgb * volume_reach(in.probe) * frame.lamps + frame.ambient;
    let sweep = fract((in.point.x - in.point.y + in.point.z * 0.8) * 0.55);
    let glint = smoothstep(0.0, 0.03, sweep) * (1.0 - smoothstep(0.16, 0.19, sweep));
    let tint = (in.albedo + 0.05) * light * (0.2 + 0.3 * glint) + in.emitted * 0.12;
    return vec4<f32>(tint * frame.light_range, 0.2) * presence(in.point.z - in.point.w);
}

struct Blob {
    @builtin(position) position: vec4<f32>,
    @location(0) place: vec3<f32>, // within the blob, and how dark it is
}

@vertex
fn vs_shadow(corner: Corner) -> Blob {
    let depth = f32(corner.style.y) / UNIT_STRENGTH * frame.shadows;
    return Blob(view.matrix * vec4<f32>(corner.position, 1.0), vec3<f32>(corner.normal.xy, depth));
}

@fragment
fn fs_shadow(in: Blob) -> @location(0) vec4<f32> {
    let squared = in.place.xy * in.place.xy;
    let inside = 1.0 - smoothstep(0.0, 1.0, sqrt(dot(squared, squared)));
    return vec4<f32>(0.0, 0.0, 0.0, min(inside * in.place.z, 1.0));
}
