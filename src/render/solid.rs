//! Lit surfaces, and the backdrop behind them.

use super::meshes::{Instances, VERTICES};
use super::pipeline::{self, BEADS, INSTANCES, Recipe, Workshop};
use super::shadow::ShadowPass;
use super::{Gpu, Group};

pub(super) struct SolidPass {
    /// Indexed by whether there is a shadow map, then by whether back faces can be skipped.
    surfaces: [[wgpu::RenderPipeline; 2]; 2],
    beads: wgpu::RenderPipeline,
    backdrop: wgpu::RenderPipeline,
    shadow_map: wgpu::BindGroup,
}

impl SolidPass {
    pub fn new(workshop: &Workshop, shadow: &ShadowPass) -> Self {
        let module = workshop.shader(pipeline::SOLID);
        let surface = |has_shadow_map: f64, cull_mode: Option<wgpu::Face>| {
            workshop.pipeline(
                &module,
                Recipe {
                    buffers: &[Some(VERTICES), Some(INSTANCES)],
                    constants: &[("HAS_SHADOW_MAP", has_shadow_map)],
                    second_group: Some(&shadow.layout),
                    primitive: wgpu::PrimitiveState { cull_mode, ..Default::default() },
                    writes_depth: true,
                    // Or a surface seen at a slant would cut into the lines drawn on it.
                    slope_bias: 1.2,
                    ..Recipe::default()
                },
            )
        };
        let beads = Recipe {
            buffers: &[Some(BEADS)],
            constants: &[
                ("HAS_SHADOW_MAP", 1.0),
                ("LEAST_COVER", if workshop.samples > 1 { 0.0 } else { 0.5 }),
            ],
            second_group: Some(&shadow.layout),
            writes_depth: true,
            cuts_out: true,
            ..Recipe::default()
        };
        Self {
            beads: workshop.pipeline(&workshop.shader(pipeline::BEAD), beads),
            surfaces: [0.0, 1.0]
                .map(|map| [None, Some(wgpu::Face::Back)].map(|cull| surface(map, cull))),
            backdrop: workshop.pipeline(&workshop.shader(pipeline::BACKDROP), Recipe::default()),
            shadow_map: shadow.group.clone(),
        }
    }

    pub fn draw(
        &self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        groups: &[Group],
        beads: Option<&Instances>,
        has_shadow_map: bool,
    ) {
        pass.set_bind_group(1, &self.shadow_map, &[]);
        if let Some(beads) = beads {
            beads.draw_as_corners(pass, &self.beads);
        }
        // The board comes first in a scene and lies behind the rest, so backwards shades fewest pixels.
        for group in
            groups.iter().rev().filter(|group| group.batch.style != crate::view::Style::Ghost)
        {
            pass.set_pipeline(
                &self.surfaces[usize::from(has_shadow_map)][usize::from(group.batch.mesh.closed)],
            );
            group.mesh.faces(gpu).draw(pass, &group.instances);
        }
        pass.set_pipeline(&self.backdrop);
        pass.draw(0..3, 0..1);
    }
}
