//! The camera, and a running scene turned into a plain draw list.

mod camera;
mod debug;
mod list;
mod pen;
mod stage;
mod surfaces;

pub(crate) use list::{Batch, DrawList, Instance, MOST_SOFT_SHADOWS, Stroke};

use crate::geometry::Pose;
use crate::physics::{Body, BodyId, Kind, World};
use crate::scene::Scene;
use crate::sim::{Debris, Simulation};
use camera::{Camera, Lens};
use glam::Vec2;
use pen::Pen;
use stage::Stage;

/// How a scene is being looked at.
#[derive(Clone, Debug)]
pub(crate) struct View {
    pub camera: Camera,
    pub wireframe: bool,
    pub debug: bool,
    /// What was clicked on last.
    pub picked: Option<BodyId>,
    pub debris: Debris,
    stage: Stage,
}

/// A moment inside the last step.
#[derive(Clone, Copy)]
pub(crate) struct Between<'a> {
    /// Each body's pose before that step, by slot.
    pub before: &'a [Pose],
    /// From 0 at its start to 1 at its end.
    pub share: f64,
}

fn pose_at(body: &Body, between: Option<Between>) -> Pose {
    let Some((before, share)) =
        between.and_then(|Between { before, share }| Some((before.get(body.id().slot())?, share)))
    else {
        return body.pose();
    };
    Pose::new(
        before.position.lerp(body.pose().position, share),
        before.rotation.slerp(body.pose().rotation, share),
    )
}

impl View {
    pub fn new(scene: &Scene) -> Self {
        let stage = Stage::new(scene);
        Self {
            camera: Camera::new(&stage, &scene.view),
            wireframe: scene.view.wireframe,
            debug: false,
            picked: None,
            debris: Debris::default(),
            stage,
        }
    }

    /// Call it after each step.
    pub fn follow(&mut self, simulation: &Simulation) {
        self.debris.follow(simulation.world(), &simulation.scene().bursts);
    }

    /// What was picked, or else the first ball, or else the first dynamic body.
    pub fn selected<'a>(&self, world: &'a World) -> Option<&'a Body> {
        let picked = self.picked.and_then(|id| world.get(id).ok());
        picked
            .or_else(|| world.bodies().find(|body| body.state().is_some()))
            .or_else(|| world.bodies().find(|body| body.kind() == Kind::Dynamic))
    }

    /// Picks the body under a point of a picture of `size`. One that cannot be poked changes nothing.
    pub fn pick(&mut self, world: &World, point: Vec2, size: Vec2) {
        let lens = self.camera.lens(size);
        let hit = world.cast_ray(
            self.stage.in_world(lens.eye),
            lens.direction(point).as_dvec3(),
            f64::INFINITY,
        );
        if hit.is_none_or(|hit| world.get(hit.body).is_ok_and(|body| body.kind() == Kind::Dynamic))
        {
            self.picked = hit.map(|hit| hit.body);
        }
    }

    /// `size` is the picture's, in points.
    pub fn draw(&self, simulation: &Simulation, between: Option<Between>, size: Vec2) -> DrawList {
        let (stage, lens, world) = (&self.stage, self.camera.lens(size), simulation.world());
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
        surfaces::add_looks(&mut list, stage, &lens, simulation, between);
        surfaces::add_debris(&mut list, stage, &self.debris);
        let mut pen = Pen { stage, lens: &lens, strokes: &mut list.marks };
        if self.debug {
            debug::draw(&mut pen, world);
        }
        if let Some(body) = self.picked.and_then(|id| world.get(id).ok()) {
            let centre = pose_at(body, between).transform_point(body.form.centre_of_mass);
            let radius = body.form.outer_radius + 4.0 * pen.metres_per_point(centre);
            pen.circle(centre, pen.towards_eye(centre), radius, 1.5, [255, 255, 255, 200]);
        }
        list
    }
}
