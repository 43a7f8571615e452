
// What lies behind the room, and the haze within it.

const HAZE_TOP: f32 = 6.0;

@vertex
fn vs_far(@builtin(vertex_index) index: u32) -> Quad {
    return cover(index, 0.9999);
}

@fragment
fn fs_backdrop(in: Quad) -> @location(0) vec4<f32> {
    return vec4<f32>(mix(frame.sky, frame.horizon, in.uv.y * in.uv.y) * frame.light_range, 0.0);
}

fn over_room(place: vec2<f32>) -> f32 {
    let margin = min(place, frame.room_size - place);
    return smoothstep(0.0, 1.0, min(margin.x, margin.y));
}

fn drifting(point: vec3<f32>) -> f32 {
    let t = frame.seconds * 0.05;
    return 1.0 + 0.45 * sin(point.x * 0.7 + t + sin(point.y * 0.9 - t)) * sin(point.y * 0.6 + point.z * 1.1 + t);
}

// Marches from each surface towards the eye, adding the light that the air scatters.
@fragment
fn fs_haze(in: Quad) -> @location(0) vec4<f32> {
    let height = max(textureSampleLevel(picture, smoothly, in.uv, 0.0).a, 0.0) * HEIGHT_RANGE + frame.volume_base;
    let offset = (in.uv - 0.5) * view.size / frame.pixels_per_unit;
    let on_glass = frame.centre + frame.right * offset.x - frame.up * offset.y;
    let rise = frame.to_eye / frame.to_eye.z;
    let surface = on_glass + rise * (height - on_glass.z);
    let stride = max(frame.storey + HAZE_TOP - height, 0.0) / frame.haze_steps;
    let volume_top = frame.volume_base + frame.volume_layers * LAYER_HEIGHT;

    var scattered = vec3<f32>(0.0);
    for (var i = dither(in.position.xy); i < frame.haze_steps; i += 1.0) {
        let point = surface + rise * stride * i;
        let thinning = 1.0 - smoothstep(0.0, HAZE_TOP, point.z - frame.storey);
        let lamps = volume_slab(volume_place(point), 0.0).rgb * over_room(point.xy) * (1.0 - smoothstep(volume_top - 1.0, volume_top + 0.5, point.z));
        let landing = point.xy - frame.to_sun.xy * (point.z - frame.storey) / frame.to_sun.z;
        let shaft = skylight(point) * sun_tap(sun_place(point), vec2<f32>(0.0)) * over_room(landing);
        scattered += (lamps * frame.lamps * 0.45 + frame.sun * shaft * mix(0.1, 0.9, frame.skylights)) * thinning * drifting(point);
    }
    return vec4<f32>(scattered * stride * 0.035 * frame.haze * frame.light_range, 1.0);
}
