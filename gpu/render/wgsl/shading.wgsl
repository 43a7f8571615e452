
// The six looks.

struct Lamplight {
    arriving: vec3<f32>,
    openness: f32,
    along_x: vec3<f32>,
    along_y: vec3<f32>,
    along_z: vec3<f32>,
}

// The four lookups that stand for every light in the room.
fn lamplight(probe: vec3<f32>) -> Lamplight {
    let place = volume_place(probe);
    let amount = volume_slab(place, 0.0);
    let reach = volume_reach(probe);
    return Lamplight(
        amount.rgb * reach,
        mix(1.0, amount.a, reach),
        volume_slab(place, 1.0).rgb * reach,
        volume_slab(place, 2.0).rgb * reach,
        volume_slab(place, 3.0).rgb * reach
    );
}

fn toward(light: Lamplight, direction: vec3<f32>) -> vec3<f32> {
    return light.along_x * direction.x + light.along_y * direction.y + light.along_z * direction.z;
}

fn falling_on(light: Lamplight, normal: vec3<f32>) -> vec3<f32> {
    return max(light.arriving * 0.35 + toward(light, normal) * 0.65, vec3<f32>(0.0)) * frame.lamps;
}

// How much of the sun reaches a face. Softness is in world units.
fn sunlit(in: Face, softness: f32) -> f32 {
    if frame.shadow_texel == 0.0 {
        return 1.0;
    }
    let texel = frame.shadow_texel;
    let reach = max(softness / texel, 0.6);
    let place = sun_place(in.point.xyz + in.normal * texel * (1.2 + reach));
    let stride = reach / f32(textureDimensions(sun_depth).x);
    let a = vec2<f32>(0.92, 0.38) * stride;
    let b = vec2<f32>(-a.y, a.x);
    return (sun_tap(place, a) + sun_tap(place, -a) + sun_tap(place, b) + sun_tap(place, -b) + sun_tap(place, vec2<f32>(0.0))) * 0.2;
}

// Ambient light is strongest from above, and differs between a box's two sides.
fn ambient_on(in: Face) -> vec3<f32> {
    return frame.ambient * (0.7 + 0.3 * in.normal.z + 0.14 * (in.normal.y - in.normal.x));
}

// Upright faces darken towards the ground they stand on.
fn grounded(in: Face) -> f32 {
    return mix(0.55 + 0.45 * smoothstep(0.0, 0.7, abs(in.point.w)), 1.0, max(in.normal.z, 0.0));
}

// 1 on lines at the whole numbers of x, about a pixel wide. per_pixel is x's rate of change.
fn lines(x: f32, per_pixel: f32) -> f32 {
    let pixels = abs(fract(x + 0.5) - 0.5) / max(per_pixel, 0.0001);
    return clamp(0.5 + 0.5 * frame.pixel_ratio - pixels, 0.0, 1.0) * (1.0 - smoothstep(0.2, 0.45, per_pixel));
}

struct Marks {
    grid: f32,
    pattern: f32,
    tile: f32, // from 0 to 1, the same all over a tile
}

// The floor's grid, the walls' seams and the face theme.
fn marks(in: Face) -> Marks {
    let lying = abs(in.normal.z) > 0.7;
    let across = select(in.point.x, in.point.y, abs(in.normal.x) > abs(in.normal.y));
    let uv = select(vec2<f32>(across, in.point.z), in.point.xy, lying);
    let rate = fwidth(uv);
    let tile = floor(uv + 0.001);
    var pattern = 0.0;
    if frame.face_theme == 1u {
        pattern = lines((uv.x + uv.y) * 6.0, (rate.x + rate.y) * 4.0) * (1.0 - in.kind.x);
    } else if frame.face_theme == 2u {
        pattern = select(lines(uv.y * 6.0 + 0.5, rate.y * 6.0), 0.0, lying);
    } else if frame.face_theme == 3u {
        let from_dot = length(fract(uv * 4.0) - 0.5);
        pattern = 1.0 - smoothstep(0.13, 0.13 + 4.0 * rate.x, from_dot);
    } else if frame.face_theme == 4u {
        pattern = fract((tile.x + tile.y) * 0.5) * 2.0 * in.kind.x;
    } else if frame.face_theme == 5u {
        let row = floor(uv.y * 3.0);
        let along = uv.x * 0.4 + scatter(vec2<f32>(row, 3.0));
        let joints = max(lines(uv.y * 3.0, rate.y * 3.0), lines(along, rate.x * 0.4));
        pattern = (0.4 * joints + 0.3 * scatter(vec2<f32>(floor(along), row))) * in.kind.x;
    } else if frame.face_theme == 6u {
        pattern = 0.7 * max(lines(uv.x * 4.0, rate.x * 4.0), lines(uv.y * 4.0, rate.y * 4.0));
    }
    let floor_grid = max(lines(uv.x, rate.x), lines(uv.y, rate.y)) * in.kind.x;
    let seams = select(lines(uv.x, rate.x) * in.kind.y * 0.6, 0.0, lying);
    return Marks((floor_grid + seams) * frame.grid, pattern, scatter(tile));
}

fn reflection(in: Face, tile: f32) -> vec3<f32> {
    let uv = in.position.xy / view.size;
    let smear = vec2<f32>(0.45, 0.6 + 0.6 * tile) / vec2<f32>(textureDimensions(picture));
    let mirrored = textureSampleLevel(picture, smoothly, uv + smear, 0.0).rgb + textureSampleLevel(picture, smoothly, uv - smear, 0.0).rgb;
    return mirrored * (0.4 + 0.2 * tile) * frame.mirror * in.kind.x * (1.0 - beneath(in.point.z - in.point.w)) / frame.light_range;
}

fn filled(in: Face, colour: vec3<f32>) -> vec4<f32> {
    let shown = mix(mix(frame.sky, frame.horizon, 0.3), colour, presence(in.point.z - in.point.w));
    return vec4<f32>(shown * frame.light_range, (in.point.z - frame.volume_base) / HEIGHT_RANGE);
}

// Dark, glossy faces under lamps, which Lounge and Atmosphere share.
fn nightlit(in: Face, sun: f32) -> vec3<f32> {
    let m = marks(in);
    let light = lamplight(in.probe);
    let lamps = falling_on(light, in.normal);
    let daylight = frame.sun * sun * max(dot(in.normal, frame.to_sun), 0.0);
    let albedo = in.albedo * (1.0 - 0.6 * m.pattern) * (1.0 + (m.tile - 0.5) * 0.22 * in.kind.x);
    var colour = albedo * ((ambient_on(in) * grounded(in) + lamps * 0.5) * light.openness + lamps * 0.5 + daylight);
    let glancing = max(toward(light, reflect(-frame.to_eye, in.normal)), vec3<f32>(0.0));
    let focus = glancing / (light.arriving + 0.02);
    colour += glancing * focus * focus * focus * frame.mirror * frame.lamps * 0.12;
    colour += (frame.edge_inks[0].rgb * 0.026 + lamps * 0.03) * m.grid;
    return colour + in.emitted + reflection(in, m.tile);
}

@fragment
fn fs_lounge(in: Face) -> @location(0) vec4<f32> {
    return filled(in, nightlit(in, sunlit(in, 0.06)));
}

@fragment
fn fs_atmosphere(in: Face) -> @location(0) vec4<f32> {
    let colour = nightlit(in, sunlit(in, 0.05) * skylight(in.point.xyz));
    let away = dot(frame.centre - in.point.xyz, frame.to_eye);
    let mist = smoothstep(-6.0, 20.0, away) * min(frame.haze * 0.6, 0.85);
    return filled(in, mix(colour, frame.sky * 1.5, mist));
}

@fragment
fn fs_diorama(in: Face) -> @location(0) vec4<f32> {
    let m = marks(in);
    let light = lamplight(in.probe);
    let sun = frame.sun * sunlit(in, 0.07) * smoothstep(-0.1, 1.0, dot(in.normal, frame.to_sun));
    let occlusion = light.openness * light.openness * grounded(in);
    let albedo = in.albedo * (1.0 - 0.55 * m.pattern) * (1.0 - 0.2 * min(m.grid, 3.0));
    let colour = albedo * (ambient_on(in) * occlusion + sun * mix(occlusion, 1.0, 0.6) + falling_on(light, in.normal));
    return filled(in, mix(colour, reflection(in, m.tile) / max(frame.mirror, 0.01), 0.5 * frame.mirror * in.kind.x) + in.emitted);
}

@fragment
fn fs_classic(in: Face) -> @location(0) vec4<f32> {
    let m = marks(in);
    let lamps = falling_on(lamplight(in.probe), in.normal);
    let pen = frame.edge_inks[0].rgb;
    let paper = in.albedo * frame.ambient + lamps * 0.02 + in.emitted + reflection(in, 0.5);
    let drawn = m.grid * 0.035 + m.pattern * 0.07;
    return filled(in, mix(paper + pen * drawn, mix(paper, pen, min(drawn * 4.0, 1.0)), frame.inked));
}

// 1 above a threshold and 0 below it, antialiased.
fn hard(threshold: f32, x: f32) -> f32 {
    return clamp((x - threshold) / max(fwidth(x), 0.0001) + 0.5, 0.0, 1.0);
}

// The hue of the lamps, paled, and in w how strong they are.
fn lamp_pool(in: Face) -> vec4<f32> {
    let lamps = falling_on(lamplight(in.probe), in.normal);
    let strength = brightest(lamps);
    return vec4<f32>(mix(lamps / max(strength, 0.001), vec3<f32>(1.0), 0.3), strength);
}

@fragment
fn fs_graphic(in: Face) -> @location(0) vec4<f32> {
    let m = marks(in);
    let pool = lamp_pool(in);
    let sunny = smoothstep(0.35, 0.65, sunlit(in, 0.0)) * step(0.05, dot(in.normal, frame.to_sun));
    let lit = mix(frame.ambient, frame.sun, select(0.62, 1.0, in.normal.z > 0.6));
    var colour = in.albedo * mix(frame.ambient, lit, sunny);
    colour = mix(colour, mix(in.albedo, vec3<f32>(1.0), 0.25) * pool.rgb, 0.55 * hard(0.4, pool.w) * in.kind.x);
    colour = mix(colour, colour * frame.ambient, min(0.7 * m.pattern + 0.4 * m.grid, 1.0));
    return filled(in, colour + in.emitted + reflection(in, 0.5));
}

// 1 inside the dots of a printer's screen that covers this much of the paper.
fn halftone(pixel: vec2<f32>, coverage: f32) -> f32 {
    let pitch = 4.5 * frame.pixel_ratio;
    let cell = vec2<f32>(pixel.x + pixel.y, pixel.x - pixel.y) * 0.7071 / pitch;
    let radius = sqrt(max(coverage, 0.0)) * 0.6;
    return clamp((radius - length(fract(cell) - 0.5)) * pitch + 0.5, 0.0, 1.0) * min(coverage * 30.0, 1.0);
}

@fragment
fn fs_comic(in: Face) -> @location(0) vec4<f32> {
    let m = marks(in);
    let pool = lamp_pool(in);
    // The screen is fixed to the room, so that it does not crawl as the camera moves.
    let paper = vec2<f32>(dot(in.point.xyz, frame.right), dot(in.point.xyz, frame.up)) * frame.pixels_per_unit;
    let level = smoothstep(0.35, 0.65, sunlit(in, 0.0)) * max(dot(in.normal, frame.to_sun), 0.0);
    let band = (step(0.1, level) + step(0.55, level)) * 0.5;
    var colour = in.albedo * mix(mix(frame.ambient, frame.sun, 0.4), frame.sun, band);
    colour = mix(colour, in.albedo * frame.ambient * 0.55, halftone(paper, (1.0 - band) * 0.3));
    colour = mix(colour, pool.rgb, 0.8 * halftone(paper + 3.0, min(pool.w - 0.15, 0.5)) * max(in.kind.x, in.kind.y));
    colour = mix(colour, frame.edge_inks[0].rgb, min(0.75 * m.pattern + 0.25 * m.grid, 1.0));
    return filled(in, colour + in.emitted + reflection(in, 0.5));
}
