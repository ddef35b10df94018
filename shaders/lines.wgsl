// Lines as strips that face the screen, with soft edges.
// No back end is asked for wide lines or a line polygon mode, because GL has neither.

struct Strip {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
    // Pixels from the middle of the line, and its half width. Both are multiplied by the third,
    // the depth, so that dividing by it undoes the correction for perspective.
    @location(1) across: vec3f,
}

// Lifts a line towards the eye, off the surface that it lies on.
fn project(point: vec3f) -> vec4f {
    return frame.clip_from_stage * vec4f(mix(point, frame.eye, 0.0015), 1.0);
}

// Moves `end` along the line until it is in front of the near plane, where z = w.
fn in_front(end: vec4f, other: vec4f) -> vec4f {
    let here = end.w - end.z;
    let there = other.w - other.z;
    return select(end, mix(end, other, here / (here - there)), here < 0.0 && there > 0.0);
}

// One of the four corners of the strip from `a` to `b`. Widths are in points.
fn strip(a: vec3f, b: vec3f, corner: u32, widths: vec2f, color: vec4f) -> Strip {
    let start = in_front(project(a), project(b));
    let end = in_front(project(b), project(a));
    let run = (end.xy / end.w - start.xy / start.w) * frame.pixels;
    let along = run / max(length(run), 1e-6);
    let at_end = (corner & 2u) != 0u;
    let here = select(start, end, at_end);
    let half_width = 0.5 * frame.pixels_per_point * select(widths.x, widths.y, at_end);
    let side = (half_width + 0.6) * select(1.0, -1.0, (corner & 1u) != 0u);
    let shift = vec2f(-along.y, along.x) * side * 2.0 / frame.pixels;
    return Strip(vec4f(here.xy + shift * here.w, here.zw), color, vec3f(side, half_width, 1.0) * here.w);
}

fn edge_color(instance: Instance, point: vec3f) -> vec4f {
    // Far lines are fainter, which gives the picture depth.
    let nearness = length(frame.eye) / distance(frame.eye, point);
    return vec4f(min(instance.color.rgb * 1.2 + 0.08, vec3f(1.0)), clamp(1.1 * nearness - 0.25, 0.3, 1.0));
}

@vertex
fn mesh_edge(
    @builtin(vertex_index) corner: u32,
    @location(0) a: vec3f,
    @location(1) b: vec3f,
    instance: Instance,
) -> Strip {
    let start = stage_from_mesh(instance, a);
    return strip(start, stage_from_mesh(instance, b), corner, vec2f(1.15), edge_color(instance, start));
}

// Where there are too many edges for strips.
@vertex
fn hairline(@location(0) point: vec3f, instance: Instance) -> Strip {
    let placed = stage_from_mesh(instance, point);
    return Strip(project(placed), edge_color(instance, placed), vec3f(0.0, 0.2, 1.0));
}

@vertex
fn stroke(
    @builtin(vertex_index) corner: u32,
    @location(0) a: vec3f,
    @location(1) b: vec3f,
    @location(2) widths: vec2f,
    @location(3) color: vec4f,
) -> Strip {
    return strip(a, b, corner, widths, color);
}

@fragment
fn fragment(strip: Strip) -> @location(0) vec4f {
    let across = strip.across.xy / strip.across.z;
    let coverage = saturate((across.y + 0.6 - abs(across.x)) / 1.2);
    return to_target(frame.surroundings.ink * strip.color.rgb, strip.color.a * coverage);
}
