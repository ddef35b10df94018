// What every pass shares. The renderer puts this file in front of each of the others.
//
// Positions are in stage units: the scene's centre is the origin, and its radius is 1.

const MOST_SOFT_SHADOWS = 4u;

// As in src/view/surroundings.rs.
struct Surroundings {
    // What a mirror shows, from straight down to straight up.
    board: vec3f,
    ambient: f32,
    ground: vec3f,
    ink: f32,
    horizon: vec3f,
    floor: f32,
    zenith: vec3f,
    backdrop: u32,
    haze: vec3f,
    rounding: f32,
    footprint: vec4f,
}

struct Frame {
    clip_from_stage: mat4x4f,
    stage_from_clip: mat4x4f,
    shadow_from_stage: mat4x4f,
    // Centres and radii of the balls whose shadows are worked out exactly.
    spheres: array<vec4f, MOST_SOFT_SHADOWS>,
    // The middle and half size of the part of the picture that is being drawn.
    part: vec4f,
    eye: vec3f,
    sphere_count: u32,
    towards_light: vec3f,
    // The side of one texel of the shadow map, as a share of the map. Zero if there is no map.
    shadow_texel: f32,
    pixels: vec2f,
    pixels_per_point: f32,
    wireframe: u32,
    // The target turns linear light into sRGB by itself.
    target_is_srgb: u32,
    surroundings: Surroundings,
}

@group(0) @binding(0) var<uniform> frame: Frame;

struct Instance {
    @location(4) position: vec3f,
    // The length of one repeat of the pattern.
    @location(5) grain: f32,
    @location(6) rotation: vec4f,
    @location(7) scale: vec3f,
    @location(8) finish: u32,
    @location(9) color: vec4f,
}

fn rotate(rotation: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

fn stage_from_mesh(instance: Instance, point: vec3f) -> vec3f {
    return instance.position + rotate(instance.rotation, instance.scale * point);
}

// Colours are blended as they are displayed, which suits thin lines and text, and is fast in software.
fn to_target(color: vec3f, alpha: f32) -> vec4f {
    return vec4f(select(color, color * color, frame.target_is_srgb != 0u), alpha);
}

// A corner of the triangle that just holds a unit disc about the origin, at right angles to `facing`.
fn around_disc(vertex: u32, facing: vec3f) -> vec3f {
    let right = normalize(cross(select(vec3f(0.0, 1.0, 0.0), vec3f(1.0, 0.0, 0.0), abs(facing.y) > 0.9), facing));
    let up = cross(facing, right);
    let corner = vertex % 3u;
    return select(sqrt(3.0) * (2.0 * f32(corner) - 1.0) * right - up, 2.0 * up, corner == 2u);
}

// From 0 to 1 and back, smoothly, once for each unit. It is cheaper than a sine.
fn wave(x: f32) -> f32 {
    return smoothstep(0.0, 0.5, abs(fract(x) - 0.5));
}
