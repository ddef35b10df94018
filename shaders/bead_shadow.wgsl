// A bead as the light sees it: a disc through its centre.

struct Disc {
    @builtin(position) clip: vec4f,
    // From the centre, in radii.
    @location(0) across: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Disc {
    let across = around_disc(index, frame.towards_light);
    return Disc(frame.shadow_from_stage * vec4f(instance.position + instance.scale.x * across, 1.0), across);
}

@fragment
fn fragment(disc: Disc) {
    if dot(disc.across, disc.across) > 1.0 {
        discard;
    }
}
