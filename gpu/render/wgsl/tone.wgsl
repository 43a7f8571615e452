
// Tone curves. Each matrix is written as the rows that a colour is dotted with.

fn transformed(colour: vec3<f32>, red: vec3<f32>, green: vec3<f32>, blue: vec3<f32>) -> vec3<f32> {
    return vec3<f32>(dot(colour, red), dot(colour, green), dot(colour, blue));
}

// Troy Sobotka's AgX, with Benjamin Wrensch's fit of its default contrast
// curve. The result is encoded for display.
fn agx(light: vec3<f32>) -> vec3<f32> {
    let darkest = -12.47393;
    let lightest = 4.026069;
    let inset = transformed(
        light,
        vec3<f32>(0.84247906, 0.0784336, 0.07922375),
        vec3<f32>(0.04232824, 0.87846864, 0.07916613),
        vec3<f32>(0.04237565, 0.0784336, 0.87914297)
    );
    let stops = log2(max(inset, vec3<f32>(0.000001)));
    let x = clamp((stops - darkest) / (lightest - darkest), vec3<f32>(0.0), vec3<f32>(1.0));
    let curved = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    let outset = transformed(
        curved,
        vec3<f32>(1.196879, -0.09802088, -0.09902974),
        vec3<f32>(-0.05289685, 1.1519031, -0.09896118),
        vec3<f32>(-0.05297164, -0.09804345, 1.1510737)
    );
    return clamp(outset, vec3<f32>(0.0), vec3<f32>(1.0));
}

// Stephen Hill's fit of the ACES reference transforms. The result is linear.
fn aces(light: vec3<f32>) -> vec3<f32> {
    let v = transformed(
        light,
        vec3<f32>(0.59719, 0.35458, 0.04823),
        vec3<f32>(0.076, 0.90834, 0.01566),
        vec3<f32>(0.0284, 0.13383, 0.83777)
    );
    let fitted = (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081);
    let shown = transformed(
        fitted,
        vec3<f32>(1.60475, -0.53108, -0.07367),
        vec3<f32>(-0.10208, 1.10813, -0.00605),
        vec3<f32>(-0.00327, -0.07276, 1.07602)
    );
    return clamp(shown, vec3<f32>(0.0), vec3<f32>(1.0));
}

fn to_srgb(light: vec3<f32>) -> vec3<f32> {
    let curved = 1.055 * pow(max(light, vec3<f32>(0.0031308)), vec3<f32>(1.0 / 2.4)) - 0.055;
    return mix(light * 12.92, curved, step(vec3<f32>(0.0031308), light));
}
