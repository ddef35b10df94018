//! The camera, and a running scene turned into a plain draw list.

mod arrows;
mod camera;
mod debug;
mod debug_joints;
mod joints;
mod list;
mod pen;
mod stage;
mod surfaces;
mod swing;
mod trace;
mod trail;

pub(crate) use list::{Batch, DrawList, Instance, Label, MOST_SOFT_SHADOWS, Stroke, Style};
pub(crate) use trace::{Sample, Trace};
#[cfg(feature = "window")]
pub(crate) use {arrows::Arrow, camera::Viewpoint, trail::state_color};

use crate::geometry::Pose;
use crate::physics::{Body, BodyId, Kind, World};
use crate::scene::Scene;
use crate::sim::{Debris, Simulation, session::Session};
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
    /// A point to put a ring round.
    pub target: Option<glam::DVec3>,
    pub debris: Debris,
    pub trace: Trace,
    pub marks: Marks,
    stage: Stage,
    /// Which of a session's scenes this is for, and the address of its last values.
    opening: u64,
    values: usize,
}

/// What is drawn on the selected body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Marks {
    /// In the order of `Arrow::ALL`.
    pub arrows: [bool; 8],
    pub trail: bool,
    pub trace: bool,
}

impl Marks {
    pub fn new(arrows: bool, trail: bool) -> Self {
        Self { arrows: [arrows; 8], trail, trace: trail }
    }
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

fn centre_at(body: &Body, between: Option<Between>) -> glam::DVec3 {
    pose_at(body, between).transform_point(body.model.centre_of_mass)
}

impl View {
    pub fn new(scene: &Scene) -> Self {
        let stage = Stage::new(scene);
        Self {
            camera: Camera::new(&stage, &scene.view),
            wireframe: scene.view.wireframe,
            debug: false,
            picked: None,
            target: None,
            debris: Debris::default(),
            trace: Trace::default(),
            marks: Marks::new(scene.view.arrows, scene.view.trail),
            opening: 0,
            values: std::ptr::from_ref(scene).addr(),
            stage,
        }
    }

    /// Starts afresh if the session has opened another scene, and says whether it has.
    pub fn catch_up(&mut self, session: &Session) -> bool {
        let is_new = self.opening != session.openings;
        if is_new {
            *self = Self { opening: session.openings, ..Self::new(session.simulation().scene()) };
        }
        is_new
    }

    /// Takes over the way that another view looks at its scene.
    pub fn look_as(&mut self, other: &Self) {
        self.camera.turn_as(&other.camera);
        (self.wireframe, self.debug) = (other.wireframe, other.debug);
    }

    /// The radius in metres of all that is on show.
    pub fn size_of_scene(&self) -> f64 {
        self.stage.radius
    }

    /// Call it after each step.
    pub fn follow(&mut self, session: &Session) {
        let (simulation, world) = (session.simulation(), session.world());
        self.debris.follow(world, &simulation.scene().bursts);
        let values = std::ptr::from_ref(simulation.scene()).addr();
        let retuned = std::mem::replace(&mut self.values, values) != values;
        if let Some(body) = self.selected(world) {
            self.trace.follow(
                world,
                body,
                retuned
                    || simulation.was_corrected()
                    || (simulation.has_jumped() && body.pose().rotation == glam::DQuat::IDENTITY),
            );
        }
    }

    fn lens(&self, world: &World, between: Option<Between>, size: Vec2) -> Lens {
        self.camera
            .lens(size, self.selected(world).map(|body| self.stage.point(centre_at(body, between))))
    }

    /// What was picked, or else the first ball, or else the first dynamic body.
    pub fn selected<'a>(&self, world: &'a World) -> Option<&'a Body> {
        let picked = self.picked.and_then(|id| world.get(id).ok());
        picked
            .or_else(|| world.bodies().find(|body| body.is_ball()))
            .or_else(|| world.bodies().find(|body| body.kind() == Kind::Dynamic))
    }

    /// Picks the body under a point of a picture of `size`. One that cannot be poked changes nothing.
    pub fn pick(&mut self, world: &World, point: Vec2, size: Vec2) {
        let lens = self.lens(world, None, size);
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
    pub fn draw(
        &self,
        simulation: &Simulation,
        between: Option<Between>,
        size: Vec2,
        marks: &Marks,
    ) -> DrawList {
        let (stage, lens, world) =
            (&self.stage, self.lens(simulation.world(), between, size), simulation.world());
        let mut list = DrawList {
            clip_from_stage: lens.clip_from_stage,
            part: [0.0, 0.0, 1.0, 1.0],
            eye: lens.eye,
            wireframe: self.wireframe,
            batches: Vec::new(),
            beads: Vec::new(),
            soft_shadows: Vec::new(),
            lines: stage.floor().collect(),
            marks: Vec::new(),
            labels: Vec::new(),
        };
        surfaces::add_looks(&mut list, stage, &lens, simulation, between);
        joints::add(&mut list, stage, &lens, simulation, between);
        surfaces::add_debris(&mut list, stage, &self.debris);
        let mut pen =
            Pen { stage, lens: &lens, strokes: &mut list.lines, labels: &mut list.labels };
        if let Some(board) = world.board().filter(|_| marks.trace) {
            trail::draw_trace(&mut pen, &self.trace, world.time(), &pose_at(board, between));
        }
        if marks.trail {
            trail::draw_trail(&mut pen, &self.trace, world.time());
        }
        pen.strokes = &mut list.marks;
        self.draw_marks(&mut pen, simulation, between, marks);
        list
    }

    fn draw_marks(
        &self,
        pen: &mut Pen,
        simulation: &Simulation,
        between: Option<Between>,
        marks: &Marks,
    ) {
        let world = simulation.world();
        if self.debug {
            debug::draw(pen, world);
            debug_joints::draw(pen, world);
        }
        if let Some(body) = self.picked.and_then(|id| world.get(id).ok()) {
            let centre = centre_at(body, between);
            let radius = body.model.outer_radius + 4.0 * pen.metres_per_point(centre);
            pen.circle(centre, pen.towards_eye(centre), radius, 1.5, [255, 255, 255, 200]);
        }
        if let (Some(target), Some(body)) = (self.target, self.selected(world)) {
            let up = world.board().map_or(glam::DQuat::IDENTITY, |board| board.pose().rotation);
            pen.circle(
                target,
                up * glam::DVec3::Y,
                1.2 * body.model.outer_radius,
                3.0,
                [120, 240, 150, 255],
            );
        }
        if let Some(body) = self.selected(world) {
            arrows::draw(pen, world, body, centre_at(body, between), &marks.arrows);
        }
        for (ghost, ball) in &simulation.scene().ghosts {
            let (Ok(ghost), Ok(ball)) = (world.get(ghost.body), world.get(*ball)) else { continue };
            let apart = ball.pose().position.distance(ghost.pose().position);
            let ends = [ball, ghost].map(|body| centre_at(body, between));
            tie_to_ghost(pen, ends, ghost.model.outer_radius, "", apart);
        }
        let ball = simulation.scene().autopilot.ball.and_then(|ball| world.get(ball).ok());
        if let (Some(ghost), Some(ball)) = (&simulation.measured, ball)
            && let Some(centre) = ghost.centre(world, ball.model.outer_radius)
        {
            let (radius, apart) = (ball.model.outer_radius, centre.distance(ball.pose().position));
            for normal in [pen.towards_eye(centre), glam::DVec3::Y] {
                pen.circle(centre, normal, radius, 2.0, [210, 230, 255, 230]);
            }
            tie_to_ghost(pen, [centre_at(ball, between), centre], radius, "measured, ", apart);
        }
    }
}

/// A line from a ball to its ghost, and how far `apart` they are.
fn tie_to_ghost(pen: &mut Pen, [from, to]: [glam::DVec3; 2], radius: f64, label: &str, apart: f64) {
    pen.line(from, to, [1.2; 2], [210, 230, 255, 220]);
    let text = if apart < 1.0 {
        format!("{label}{:.0} mm", 1e3 * apart)
    } else {
        format!("{label}{apart:.2} m")
    };
    pen.write(to + 1.1 * radius * glam::DVec3::Y, text, [210, 230, 255]);
}
