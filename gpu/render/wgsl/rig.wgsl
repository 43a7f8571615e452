
// The skeleton of an avatar. The joints are those of gpu/scene/avatar.go.

const KNEE_HEIGHT: f32 = 0.33;
const HIP_HEIGHT: f32 = 0.64;
const ELBOW_HEIGHT: f32 = 0.8;
const SHOULDER_HEIGHT: f32 = 1.03;
const NECK_HEIGHT: f32 = 1.1;
const SHOULDER_WIDTH: f32 = 0.25;

struct Avatar {
    @location(4) place: vec4<f32>, // position, yaw
    @location(5) body: vec4<f32>, // lean, twist, nod, sway
    @location(6) arms: vec4<f32>, // shoulders, elbows
    @location(7) legs: vec4<f32>, // hips, knees
    @location(8) dress: vec4<f32>, // spread of the arms, ink, shape
    @location(9) rest: vec4<f32>, // ground, breath
}

fn spun(point: vec2<f32>, angle: f32) -> vec2<f32> {
    let c = cos(angle);
    let s = sin(angle);
    return vec2<f32>(point.x * c - point.y * s, point.x * s + point.y * c);
}

// A positive angle swings what hangs below the joint forwards.
fn swung(point: vec3<f32>, height: f32, angle: f32) -> vec3<f32> {
    let turned = spun(vec2<f32>(point.y, point.z - height), angle);
    return vec3<f32>(point.x, turned.x, turned.y + height);
}

fn rolled(point: vec3<f32>, joint: vec2<f32>, angle: f32) -> vec3<f32> {
    let turned = spun(point.xz - joint, angle) + joint;
    return vec3<f32>(turned.x, point.y, turned.y);
}

// Moves a point (w = 1) or a direction (w = 0) of a bone into the world.
fn posed(at_rest: vec3<f32>, w: f32, bone: u32, avatar: Avatar) -> vec3<f32> {
    let right = f32(bone & 1u);
    let side = right * 2.0 - 1.0;
    var point = at_rest;
    if bone >= 6u {
        let knee = select(0.0, mix(avatar.legs.z, avatar.legs.w, right), bone >= 8u);
        point = swung(point, KNEE_HEIGHT * w, knee);
        point = swung(point, HIP_HEIGHT * w, mix(avatar.legs.x, avatar.legs.y, right));
    } else {
        if bone >= 2u {
            let elbow = select(0.0, mix(avatar.arms.z, avatar.arms.w, right), bone >= 4u);
            point = swung(point, ELBOW_HEIGHT * w, elbow);
            point = swung(point, SHOULDER_HEIGHT * w, mix(avatar.arms.x, avatar.arms.y, right));
            point = rolled(point, vec2<f32>(side * SHOULDER_WIDTH, SHOULDER_HEIGHT) * w, side * mix(avatar.dress.x, avatar.dress.y, right));
        } else if bone == 1u {
            point = swung(point, NECK_HEIGHT * w, -avatar.body.z);
        }
        point.z += avatar.rest.y * w;
        point = vec3<f32>(spun(point.xy, avatar.body.y), point.z);
        point = rolled(point, vec2<f32>(0.0, HIP_HEIGHT * w), avatar.body.w);
        point = swung(point, HIP_HEIGHT * w, -avatar.body.x);
    }
    return vec3<f32>(spun(point.xy, avatar.place.w), point.z) + avatar.place.xyz * w;
}

fn wears(rig: vec4<u32>, avatar: Avatar) -> bool {
    return rig.z == 0u || rig.z == u32(avatar.dress.w);
}

fn dressed(style: vec4<u32>, avatar: Avatar) -> vec4<u32> {
    return vec4<u32>(select(style.x, u32(avatar.dress.z), style.x == WEARER), style.y, style.z, style.w);
}
