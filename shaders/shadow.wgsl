// Depth as the light sees it.

@vertex
fn vertex(@location(0) point: vec3f, instance: Instance) -> @builtin(position) vec4f {
    return frame.shadow_from_stage * vec4f(stage_from_mesh(instance, point), 1.0);
}
