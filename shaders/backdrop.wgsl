// A dark glow behind the scene.

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) screen: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let screen = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4f(screen, 0.0, 1.0), frame.part.xy + screen * frame.part.zw);
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let offset = (corner.screen - vec2f(0.0, 0.15)) * vec2f(0.6, 0.55);
    let glow = 1.0 / (1.0 + 2.5 * dot(offset, offset));
    // A little noise hides the bands that eight bits leave in a dark gradient.
    let dither = (fract(dot(corner.clip.xy, vec2f(0.7548777, 0.5698403))) - 0.5) / 255.0;
    return to_target(mix(vec3f(0.01, 0.015, 0.03), vec3f(0.115, 0.145, 0.205), glow) + dither, 1.0);
}
