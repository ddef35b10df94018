//! The same scenes in Rapier, in both precisions. Its SIMD solver is always on in this version.

use crate::engine::{Engine, G, RATE, Setup};
use tiltlab::DVec3;

/// Sleep is off and damping is zero in all of them, as in tiltlab.
#[derive(Clone, Copy)]
pub struct Settings {
    pub length_unit: f64,
    pub recycles_contacts: bool,
    pub substeps: usize,
    pub fixes_seams: bool,
    /// The usual shortcut: the board stands still, and gravity turns instead.
    pub turns_gravity: bool,
}

impl Settings {
    pub const DEFAULT: Self = Self {
        length_unit: 1.0,
        recycles_contacts: true,
        substeps: 4,
        fixes_seams: false,
        turns_gravity: false,
    };
    pub const MARBLES: Self = Self { length_unit: 0.05, ..Self::DEFAULT };
}

macro_rules! rapier {
    ($name:ident, $rapier:ident) => {
        pub fn $name(setup: &Setup, settings: Settings) -> Box<dyn Engine> {
            use $rapier::prelude::*;

            struct Peer(PhysicsWorld, RigidBodyHandle, Vec<RigidBodyHandle>, Setup, Settings, f64);
            fn vector(from: DVec3) -> Vector {
                Vector::from(from.to_array().map(|part| part as Real))
            }
            fn rotation(from: tiltlab::DQuat) -> Rotation {
                Rotation::from_array(from.to_array().map(|part| part as Real))
            }

            impl Engine for Peer {
                fn step(&mut self) {
                    let Self(world, board, _, setup, settings, steps) = self;
                    *steps += 1.0;
                    let turn = setup.board_at(*steps / RATE);
                    if settings.turns_gravity {
                        world.gravity = vector(turn.inverse() * DVec3::new(0.0, -G, setup.lean));
                    } else if world.bodies[*board].is_kinematic() {
                        world.bodies[*board].set_next_kinematic_rotation(rotation(turn));
                    }
                    world.step();
                }

                fn centres(&self) -> Vec<DVec3> {
                    let centre = |ball: &RigidBodyHandle| {
                        self.0.bodies[self.1]
                            .position()
                            .inverse_transform_point(self.0.bodies[*ball].translation())
                    };
                    self.2
                        .iter()
                        .map(|ball| DVec3::from(centre(ball).to_array().map(f64::from)))
                        .collect()
                }

                fn speed(&self) -> f64 {
                    DVec3::from(self.0.bodies[self.2[0]].linvel().to_array().map(f64::from))
                        .length()
                }
            }

            let mut world = PhysicsWorld::new();
            let parameters = &mut world.integration_parameters;
            (parameters.dt, parameters.length_unit) =
                (RATE.recip() as Real, settings.length_unit as Real);
            (parameters.contact_recycling, parameters.num_solver_iterations) =
                (settings.recycles_contacts, settings.substeps);
            world.gravity = vector(DVec3::new(0.0, -G, setup.lean));
            let finish = |collider: ColliderBuilder| {
                collider.friction(setup.friction as Real).restitution(setup.restitution as Real)
            };

            let moves = (setup.wobble != 0.0 || setup.spin != 0.0) && !settings.turns_gravity;
            let board = if moves {
                RigidBodyBuilder::kinematic_position_based()
            } else {
                RigidBodyBuilder::fixed()
            };
            let board = world.insert_body(
                board.pose(Pose::from_parts(Vector::ZERO, rotation(setup.board_at(0.0)))),
            );
            let block = |half: DVec3, at: DVec3| {
                ColliderBuilder::cuboid(half.x as Real, half.y as Real, half.z as Real)
                    .translation(vector(at))
            };
            let (half, thick) = (0.5 * setup.side, 0.05);
            let mut parts = vec![block(DVec3::new(half, thick, half), -thick * DVec3::Y)];
            if let Some((points, triangles)) = setup.mesh(|_, _| 0.0) {
                let flags = if settings.fixes_seams {
                    TriMeshFlags::FIX_INTERNAL_EDGES
                } else {
                    TriMeshFlags::empty()
                };
                parts[0] = ColliderBuilder::trimesh_with_flags(
                    points.into_iter().map(vector).collect(),
                    triangles,
                    flags,
                )
                .expect("a mesh");
            }
            for outwards in
                [DVec3::X, DVec3::Z, -DVec3::X, -DVec3::Z].into_iter().filter(|_| setup.walls > 0.0)
            {
                let size =
                    (thick - half) * outwards.abs() + DVec3::new(half, 0.5 * setup.walls, half);
                parts.push(block(size, (half + thick) * outwards + 0.5 * setup.walls * DVec3::Y));
            }
            for part in parts {
                world.insert_collider(finish(part), Some(board));
            }

            let model = setup.in_tiltlab();
            let balls = model.world().bodies().skip(1).map(|ball| {
                let carried = if settings.turns_gravity {
                    model.world().body("board").expect("a board").spin()
                } else {
                    DVec3::ZERO
                };
                let (centre, body) = (
                    ball.pose().position,
                    RigidBodyBuilder::dynamic().can_sleep(false).allow_fast_rotation(true),
                );
                let body = body
                    .translation(vector(centre))
                    .linvel(vector(ball.velocity() - carried.cross(centre)))
                    .angvel(vector(ball.spin() - carried));
                world.insert(body, finish(ColliderBuilder::ball(setup.radius as Real)).mass(1.0)).0
            });
            let balls = balls.collect();
            Box::new(Peer(world, board, balls, setup.clone(), settings, 0.0))
        }
    };
}

rapier!(in_f64, rapier3d_f64);
rapier!(in_f32, rapier3d);
