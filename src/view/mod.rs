//! The camera, and a running scene turned into a plain draw list.

mod camera;
mod list;
mod stage;

pub(crate) use list::{Batch, DrawList, Instance, MOST_SOFT_SHADOWS, Stroke};

use crate::geometry::{Pose, Shape};
use crate::scene::Scene;
use crate::sim::Simulation;
use camera::Camera;
use stage::Stage;

/// How a scene is being looked at.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub camera: Camera,
    pub wireframe: bool,
    stage: Stage,
}

/// A moment inside the last step.
#[derive(Clone, Copy)]
pub(crate) struct Between<'a> {
    /// Each body's pose before that step.
    pub before: &'a [Pose],
    /// From 0 at its start to 1 at its end.
    pub share: f64,
}

impl View {
    pub fn new(scene: &Scene) -> Self {
        let stage = Stage::new(scene);
        Self { camera: Camera::new(&stage, &scene.view), wireframe: scene.view.wireframe, stage }
    }

    /// `aspect` is the picture's width over its height.
    pub fn draw(&self, simulation: &Simulation, between: Option<Between>, aspect: f32) -> DrawList {
        let (stage, lens) = (&self.stage, self.camera.lens(aspect));
        let mut list = DrawList {
            clip_from_stage: lens.clip_from_stage,
            part: [0.0, 0.0, 1.0, 1.0],
            eye: lens.eye,
            wireframe: self.wireframe,
            batches: Vec::new(),
            soft_shadows: Vec::new(),
            lines: stage.floor().collect(),
            marks: Vec::new(),
        };
        let bodies = simulation.world().bodies();
        let few_balls =
            bodies.iter().filter(|body| body.state().is_some()).count() <= MOST_SOFT_SHADOWS;
        for look in &simulation.scene().looks {
            let body = &bodies[look.body];
            let mut pose = body.pose();
            if let Some(Between { before, share }) = between {
                let before = before[look.body];
                pose = Pose::new(
                    before.position.lerp(pose.position, share),
                    before.rotation.slerp(pose.rotation, share),
                );
            }
            let pose = pose * look.body_from_mesh;
            let position = stage.point(pose.position);
            let in_shadow_map = match body.shape {
                Shape::Sphere { radius } if few_balls => {
                    list.soft_shadows.push(position.extend(stage.length(radius)).to_array());
                    false
                }
                Shape::Sphere { .. } => true,
                Shape::Plate(_) => false,
            };
            let [red, green, blue] = look.color;
            let instance = Instance {
                position: position.to_array(),
                grain: stage.length(look.grain),
                rotation: pose.rotation.as_quat().to_array(),
                scale: look.scale.to_array().map(|metres| stage.length(metres)),
                finish: look.finish as u32,
                color: [red, green, blue, u8::MAX],
            };
            list.add(&look.mesh, in_shadow_map, instance);
        }
        list
    }
}
