//! One description of jointed bodies, and each engine's way of running it.

use crate::engine::{G, RATE};
use tiltlab::{BodyDef, DQuat, DVec3, JointDef, Kind, Material, Pose, World};

const FLOOR: DVec3 = DVec3::new(100.0, 1.0, 100.0);

#[derive(Clone, Copy)]
pub enum Solid {
    Box(DVec3),
    /// These two have a radius and a length.
    Capsule(f64, f64),
    Cylinder(f64, f64),
}

#[derive(Clone, Copy)]
pub struct Part {
    pub shape: Solid,
    pub mass: f64,
    pub state: State,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub pose: Pose,
    pub velocity: DVec3,
    pub spin: DVec3,
}

/// A hinge, or a ball joint whose `axis` is the middle of its cone. `None` is the world.
#[derive(Clone, Copy)]
pub struct Pin {
    pub between: [Option<usize>; 2],
    pub at: DVec3,
    pub axis: DVec3,
    pub is_hinge: bool,
    pub limits: Option<[f64; 2]>,
}

/// It stands on a floor at y = 0, with this `friction` and no bounce.
#[derive(Clone, Default)]
pub struct Rig {
    pub parts: Vec<Part>,
    pub pins: Vec<Pin>,
    pub friction: f64,
}

pub trait Machine {
    fn step(&mut self);
    fn state(&self, part: usize) -> State;
}

impl Rig {
    pub fn in_tiltlab(&self) -> World {
        let (mut world, mut material) = (World::default(), Material::default());
        (material.friction, material.restitution) = (Some(self.friction), Some(0.0));
        let mut add = |body: BodyDef| world.add(body.material(material)).expect("a good body");
        let ids: Vec<_> = self
            .parts
            .iter()
            .enumerate()
            .map(|(index, &Part { shape, mass, state })| {
                let name = &format!("part{index}");
                let body = match shape {
                    Solid::Box(size) => BodyDef::cuboid(name, size),
                    Solid::Capsule(radius, length) => BodyDef::capsule(name, radius, length),
                    Solid::Cylinder(radius, length) => BodyDef::cylinder(name, radius, length, 0.0),
                };
                let placed = body.position(state.pose.position).rotation(state.pose.rotation);
                add(placed.mass(mass).velocity(state.velocity).spin(state.spin))
            })
            .collect();
        add(BodyDef::cuboid("floor", FLOOR).kind(Kind::Fixed).position(-0.5 * DVec3::Y));
        for (index, pin) in self.pins.iter().enumerate() {
            let (name, between) = (&format!("pin{index}"), pin.between.map(|end| Some(ids[end?])));
            let mut joint = match pin.is_hinge {
                true => JointDef::hinge(name, between, pin.at, pin.axis),
                false => JointDef::ball(name, between, pin.at).axis(pin.axis),
            };
            if let Some([low, high]) = pin.limits {
                joint = joint.limits(low, high);
            }
            world.add_joint(joint).expect("a good joint");
        }
        world
    }

    /// `body_from_joint` at one end of a pin. The axis is x.
    pub fn frame(&self, pin: &Pin, end: usize) -> Pose {
        let body = pin.between[end].map_or(Pose::IDENTITY, |part| self.parts[part].state.pose);
        body.inverse() * Pose::new(pin.at, DQuat::from_rotation_arc(DVec3::X, pin.axis))
    }
}

impl Machine for World {
    fn step(&mut self) {
        World::step(self).expect("a finite step");
    }

    fn state(&self, part: usize) -> State {
        let body = self.bodies().nth(part).expect("a part");
        State { pose: body.pose(), velocity: body.velocity(), spin: body.spin() }
    }
}

/// Sleep is off and gyroscopic forces are on.
#[derive(Clone, Copy)]
pub struct Settings {
    pub substeps: usize,
    pub length_unit: f64,
    /// Its joints are in reduced coordinates.
    pub is_multibody: bool,
}

macro_rules! rapier {
    ($name:ident, $rapier:ident) => {
        pub fn $name(rig: &Rig, settings: Settings) -> Box<dyn Machine> {
            use $rapier::prelude::*;

            struct Peer(PhysicsWorld, Vec<RigidBodyHandle>);
            let vector = |from: DVec3| Vector::from(from.to_array().map(|part| part as Real));
            let pose = |from: tiltlab::Pose| {
                let rotation = from.rotation.to_array().map(|part| part as Real);
                Pose::from_parts(vector(from.position), Rotation::from_array(rotation))
            };

            impl Machine for Peer {
                fn step(&mut self) {
                    self.0.step();
                }

                fn state(&self, part: usize) -> State {
                    let body = &self.0.bodies[self.1[part]];
                    let [position, velocity, spin] =
                        [body.translation(), body.linvel(), body.angvel()]
                            .map(|own| DVec3::from(own.to_array().map(f64::from)));
                    let rotation = DQuat::from_array(body.rotation().to_array().map(f64::from));
                    State { pose: tiltlab::Pose::new(position, rotation), velocity, spin }
                }
            }

            let mut world = PhysicsWorld::new();
            let parameters = &mut world.integration_parameters;
            (parameters.dt, parameters.length_unit) =
                (RATE.recip() as Real, settings.length_unit as Real);
            parameters.num_solver_iterations = settings.substeps;
            world.gravity = vector(-G * DVec3::Y);
            let collider = |shape: Solid| {
                let collider = match shape {
                    Solid::Box(size) => {
                        let half = vector(0.5 * size);
                        ColliderBuilder::cuboid(half.x, half.y, half.z)
                    }
                    Solid::Capsule(radius, length) => {
                        ColliderBuilder::capsule_y(0.5 * length as Real, radius as Real)
                    }
                    Solid::Cylinder(radius, length) => {
                        ColliderBuilder::cylinder(0.5 * length as Real, radius as Real)
                    }
                };
                collider.friction(rig.friction as Real)
            };
            let floor = collider(Solid::Box(FLOOR)).translation(vector(-0.5 * DVec3::Y));
            let ground = world.insert(RigidBodyBuilder::fixed(), floor).0;
            let parts = rig.parts.iter().map(|&Part { shape, mass, state }| {
                let body = RigidBodyBuilder::dynamic()
                    .can_sleep(false)
                    .allow_fast_rotation(true)
                    .gyroscopic_forces_enabled(true);
                let body = body
                    .pose(pose(state.pose))
                    .linvel(vector(state.velocity))
                    .angvel(vector(state.spin));
                world.insert(body, collider(shape).mass(mass as Real)).0
            });
            let parts: Vec<_> = parts.collect();
            for pin in &rig.pins {
                let mut joint = match pin.is_hinge {
                    true => GenericJointBuilder::new(JointAxesMask::LOCKED_REVOLUTE_AXES),
                    false => GenericJointBuilder::new(JointAxesMask::LOCKED_SPHERICAL_AXES)
                        .coupled_axes(JointAxesMask::ANG_Y | JointAxesMask::ANG_Z),
                };
                if let Some(limits) = pin.limits {
                    let axis = if pin.is_hinge { JointAxis::AngX } else { JointAxis::AngY };
                    joint = joint.limits(axis, limits.map(|limit| limit as Real));
                }
                let joint = joint
                    .local_frame1(pose(rig.frame(pin, 1)))
                    .local_frame2(pose(rig.frame(pin, 0)))
                    .contacts_enabled(false);
                let [child, parent] = pin.between.map(|end| end.map_or(ground, |part| parts[part]));
                if settings.is_multibody {
                    world.multibody_joints.insert(parent, child, joint, true);
                } else {
                    world.impulse_joints.insert(parent, child, joint, true);
                }
            }
            Box::new(Peer(world, parts))
        }
    };
}

rapier!(in_f64, rapier3d_f64);
rapier!(in_f32, rapier3d);
