
// Edges. Each is a quad spread on the screen, whose pixels work out their own
// distance from the line, so it is smooth at every zoom without multisampling.

const CURVE: u32 = 1u;
const LAMP: u32 = 2u;
const DETAIL: u32 = 4u;
const LETTER: u32 = 8u;

// How far towards the eye a beam is drawn, in clip depth.
const LIFT: f32 = 0.00002;

struct Segment {
    @location(0) start: vec3<f32>,
    @location(1) end: vec3<f32>,
    @location(2) style: vec4<u32>, // ink, glow, weight, flags
    @location(3) rig: vec4<u32>, // drop, ground, shape, bone
}

struct Beam {
    @builtin(position) position: vec4<f32>,
    @location(0) place: vec4<f32>, // in pixels: along, across, the line's length, its width
    @location(1) colour: vec4<f32>, // and strength
    @location(2) extra: vec4<f32>, // height above the ground, is it a lamp, is it detail, its halo's reach
}

fn flagged(style: vec4<u32>, flag: u32) -> f32 {
    return f32((style.w & flag) != 0u);
}

fn beam_colour(style: vec4<u32>, point: vec3<f32>) -> vec4<f32> {
    let strength = f32(style.y) / UNIT_STRENGTH;
    if (style.w & LAMP) != 0u {
        // Lettering stands on a dark board, so a dark ink is paled until it can be read.
        let ink = frame.light_inks[style.x].rgb;
        let paler = max(0.2 - luminance(ink), 0.0) * 3.0 * flagged(style, LETTER) * frame.inked;
        return vec4<f32>(ink + paler, strength * max(frame.glow, 0.9));
    }
    var colour = frame.edge_inks[style.x].rgb;
    if frame.edge_theme == 5u {
        let hue = (point.x - point.y) * 0.035 + point.z * 0.12;
        let wheel = 0.5 + 0.5 * cos(TURN * (hue + vec3<f32>(0.0, 0.33, 0.67)));
        colour = wheel * wheel * wheel * 1.2;
    }
    return vec4<f32>(colour, strength * frame.glow);
}

// Which of a quad's corners a vertex is: -1 or 1 along, and across.
fn corner_of(index: u32) -> vec2<f32> {
    return vec2<f32>(f32(index & 1u), f32((index >> 1u) & 1u)) * 2.0 - 1.0;
}

fn beam(index: u32, start: vec3<f32>, end: vec3<f32>, style: vec4<u32>, ground: f32) -> Beam {
    let corner = corner_of(index);
    let lamp = flagged(style, LAMP);
    let a = to_clip(start, ground);
    let b = to_clip(end, ground);
    let span = (b.xy - a.xy) * view.size * 0.5;
    let extent = length(span);
    let along = select(vec2<f32>(1.0, 0.0), span / max(extent, 0.001), extent > 0.001);
    let width = f32(style.z) / UNIT_STRENGTH * mix(view.line_width, view.lamp_width, lamp);
    let halo_reach = (1.6 * width + 2.0 * view.lamp_width) * step(0.01, frame.halo) * (1.0 - frame.inked);
    let sketched = f32(frame.edge_theme == 3u) * 3.0 * view.lamp_width;
    let reach = width * 0.8 + 1.0 + halo_reach + sketched;
    let offset = (along * corner.x + vec2<f32>(-along.y, along.x) * corner.y) * reach;

    let at_end = corner.x > 0.0;
    let point = select(start, end, at_end);
    var out: Beam;
    // Past its ends the quad keeps the line's slope, or it would dip into the face that it edges.
    let deeper = (b.z - a.z) * corner.x * min(reach / max(extent, 0.001), 1.0);
    out.position = select(a, b, at_end) + vec4<f32>(offset * 2.0 / view.size, deeper - LIFT, 0.0);
    out.place = vec4<f32>(select(-reach, extent + reach, at_end), corner.y * reach, extent, width);
    out.colour = beam_colour(style, point);
    // Lamps are dimmed twice over, or those of a floor below would outshine the walls of this one.
    out.colour.a *= presence(ground) * mix(1.0, presence(ground), 0.7 * lamp);
    out.extra = vec4<f32>(point.z - ground, lamp, max(flagged(style, DETAIL), 0.5 * flagged(style, CURVE)), halo_reach);
    if out.colour.a <= 0.0 || unmirrored(ground) {
        out.position = NOWHERE;
    }
    return out;
}

@vertex
fn vs_beam(@builtin(vertex_index) index: u32, segment: Segment) -> Beam {
    let start = sunk(segment.start, segment.rig);
    let end = sunk(segment.end, segment.rig);
    var out = beam(index, start, end, segment.style, ground_of(segment.rig));
    // What is squashed flat by a dropped wall fades, or it would pile up into a bright smear.
    let squashed = select(0.0, sinking(segment.start, segment.rig), segment.rig.x >= 2u);
    out.colour.a *= 1.0 - squashed;
    return out;
}

@vertex
fn vs_beam_rigged(@builtin(vertex_index) index: u32, segment: Segment, avatar: Avatar) -> Beam {
    let start = posed(segment.start, 1.0, segment.rig.w, avatar);
    let end = posed(segment.end, 1.0, segment.rig.w, avatar);
    var out = beam(index, start, end, dressed(segment.style, avatar), avatar.rest.x);
    if !wears(segment.rig, avatar) {
        out.position = NOWHERE;
    }
    return out;
}

// A pixel's distance from the line, as the edge theme draws it.
fn stroke_distance(in: Beam) -> f32 {
    var along = in.place.x;
    var across = in.place.y;
    let extent = in.place.z;
    let unit = view.lamp_width;
    var beyond = max(max(-along, along - extent), 0.0);
    if in.extra.y > 0.5 {
        return length(vec2<f32>(beyond, across));
    }
    if frame.edge_theme == 1u || frame.edge_theme == 2u {
        let dotted = frame.edge_theme == 2u;
        let pitch = extent / max(round(extent / (select(9.0, 4.0, dotted) * unit)), 1.0);
        let from_mark = abs(fract(along / max(pitch, 0.01) + 0.5) - 0.5) * pitch;
        beyond = max(beyond, from_mark - select(0.26 * pitch, 0.0, dotted));
    } else if frame.edge_theme == 3u {
        let seed = floor(extent / unit) * 1.7;
        across += unit * (0.6 * sin(along / unit * 0.09 + seed) + 0.3 * sin(along / unit * 0.31 + seed * 2.3));
        beyond = max(beyond - 2.2 * unit * (1.0 - 2.0 * min(in.extra.z, 0.5)), 0.0);
    }
    return length(vec2<f32>(beyond, across));
}

// How much of a pixel a line of this width covers.
fn covered(away: f32, width: f32) -> f32 {
    return clamp(max(width, 1.0) * 0.5 + 0.5 - away, 0.0, 1.0) * min(width, 1.0);
}

@fragment
fn fs_beam(in: Beam) -> @location(0) vec4<f32> {
    let away = stroke_distance(in);
    var strength = in.colour.a;
    if frame.edge_theme == 4u {
        // A real beam slows at each end of a line, and burns brighter there.
        let from_end = min(in.place.x, in.place.z - in.place.x) / view.lamp_width;
        strength *= mix(0.6 + 1.2 * exp(-0.18 * max(from_end, 0.0)), 0.8, min(in.extra.z * 2.0, 1.0));
    }
    // A bell, not a box: tone mapping would turn a hard edge's ramp back into steps.
    let spread = away / (max(in.place.w, 1.0) * 0.42 + 0.14);
    let core = exp(-spread * spread) * min(in.place.w, 1.0);
    let falloff = clamp(1.0 - away / (in.place.w * 0.5 + in.extra.w + 0.001), 0.0, 1.0);
    let heat = (0.3 * smoothstep(0.9, 4.0, strength) + 0.14 * smoothstep(0.4, 1.4, strength)) * core;
    let white = vec3<f32>(brightest(in.colour.rgb));
    let colour = mix(in.colour.rgb, white, heat) * core * 1.15 + in.colour.rgb * falloff * falloff * falloff * 0.16 * frame.halo;
    return vec4<f32>(colour * strength * mirror_fade(in.extra.x) * frame.light_range, 0.0);
}

// A mark that suits both blends: opaque when inked, and light when not.
fn marked(in: Beam, coverage: f32) -> vec4<f32> {
    let alpha = coverage * min(in.colour.a, 1.0) * mirror_fade(in.extra.x);
    return vec4<f32>(in.colour.rgb * mix(coverage * in.colour.a, alpha, frame.inked) * frame.light_range, alpha);
}

@fragment
fn fs_ink(in: Beam) -> @location(0) vec4<f32> {
    let mark = marked(in, covered(stroke_distance(in), in.place.w));
    return vec4<f32>(mark.rgb * (1.0 + in.extra.y * frame.shine * min(in.colour.a, 3.0) * 0.6), mark.a);
}

@fragment
fn fs_hidden(in: Beam) -> @location(0) vec4<f32> {
    let dash = step(0.45, fract(in.place.x / (6.0 * view.lamp_width)));
    let within = step(0.0, in.place.x) * step(in.place.x, in.place.z) * step(in.extra.z, 0.75) * (1.0 - in.extra.y);
    return marked(in, covered(abs(in.place.y), in.place.w * 0.8) * dash * within * frame.hidden * mix(0.4, 1.0, frame.inked));
}

// The first instance marks each line's start, and the second its end.
@vertex
fn vs_vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32, segment: Segment) -> Beam {
    let point = sunk(select(segment.start, segment.end, instance == 1u), segment.rig);
    let size = 1.3 * view.lamp_width * frame.vertex_size;
    let offset = corner_of(index) * (size * 3.0 + 1.0);
    var out: Beam;
    out.position = view.matrix * vec4<f32>(point, 1.0) + vec4<f32>(offset * 2.0 / view.size, -5.0 * LIFT, 0.0);
    out.place = vec4<f32>(offset, 0.0, size);
    out.colour = beam_colour(segment.style, point);
    out.colour.a *= presence(ground_of(segment.rig));
    out.extra = vec4<f32>(0.0);
    // Short lines crowd together, so only the long ones get marks.
    if segment.style.w != 0u || distance(segment.start, segment.end) < 0.3 {
        out.position = NOWHERE;
    }
    return out;
}

@fragment
fn fs_vertex(in: Beam) -> @location(0) vec4<f32> {
    let size = in.place.w;
    let offset = abs(in.place.xy);
    var coverage = covered(length(offset), size * 2.0);
    if frame.vertex_theme == 2u {
        let ray = max(1.0 - max(offset.x, offset.y) / (size * 3.0), 0.0);
        coverage = covered(min(offset.x, offset.y), size * ray * 1.2) * ray;
    } else if frame.vertex_theme == 3u {
        coverage = covered(abs(length(offset) - size * 1.7), view.line_width * 0.8) * 0.6;
    } else if frame.vertex_theme == 4u {
        coverage = covered(max(offset.x, offset.y), size * 2.0);
    }
    let mark = marked(in, coverage);
    let burning = mix(mark.rgb, vec3<f32>(brightest(mark.rgb)), 0.25) * 2.5;
    return vec4<f32>(mix(burning, mark.rgb, frame.inked), mark.a);
}
