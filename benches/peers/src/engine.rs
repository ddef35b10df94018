//! One description of a scene, and tiltlab's way of running it.

use tiltlab::{DQuat, DVec3, SceneSource, Simulation};

pub const RATE: f64 = 240.0;
pub const G: f64 = 9.81;

/// A square board and some equal balls.
#[derive(Clone, Default)]
pub struct Setup {
    pub side: f64,
    pub walls: f64,
    /// If not 0, the board is a mesh of this many squares a side.
    pub cells: u32,
    /// Or else it is this mesh.
    pub shape: Option<(Vec<DVec3>, Vec<[u32; 3]>)>,
    /// More keys for tiltlab's `[board]`.
    pub board: &'static str,
    /// The tilt that lowers +x is `tilt + wobble · sin(pace · t)`, in radians.
    pub tilt: f64,
    pub wobble: f64,
    pub pace: f64,
    pub spin: f64,
    /// Gravity along +z, in m/s², which leans the balls on that wall.
    pub lean: f64,
    pub friction: f64,
    pub restitution: f64,
    pub radius: f64,
    /// The rest of tiltlab's `[[ball]]`. Rapier's balls start as tiltlab's do.
    pub ball: String,
}

pub trait Engine: Send {
    fn step(&mut self);
    /// Each ball's centre, in the board's frame.
    fn centres(&self) -> Vec<DVec3>;
    /// The first ball's.
    fn speed(&self) -> f64;
}

impl Setup {
    pub fn board_at(&self, time: f64) -> DQuat {
        DQuat::from_rotation_z(-self.tilt - self.wobble * (self.pace * time).sin())
            * DQuat::from_rotation_y(self.spin * time)
    }

    pub fn mesh(&self, height: impl Fn(f64, f64) -> f64) -> Option<(Vec<DVec3>, Vec<[u32; 3]>)> {
        if self.cells == 0 {
            return self.shape.clone();
        }
        let row = self.cells + 1;
        let place = |index: u32| self.side * (f64::from(index) / f64::from(self.cells) - 0.5);
        let points = (0..row * row)
            .map(|index| [place(index / row), place(index % row)])
            .map(|[x, z]| DVec3::new(x, height(x, z), z));
        let corners =
            (0..self.cells * self.cells).map(|cell| cell / self.cells * row + cell % self.cells);
        Some((
            points.collect(),
            corners.flat_map(|a| [[a, a + 1, a + row + 1], [a, a + row + 1, a + row]]).collect(),
        ))
    }

    pub fn in_tiltlab(&self) -> Simulation {
        let (source, _file) = self.source(|_, _| 0.0);
        source.build().map(Simulation::new).expect("a good scene")
    }

    /// With the OBJ file that it may need.
    pub fn source(
        &self,
        height: impl Fn(f64, f64) -> f64,
    ) -> (SceneSource, tempfile::NamedTempFile) {
        let file = tempfile::NamedTempFile::new().expect("a temporary file");
        let mut shape = format!("size = {}\nwalls = {}", self.side, self.walls);
        if let Some((points, triangles)) = self.mesh(height) {
            let vertices = points
                .iter()
                .map(|point| format!("v {:.9} {:.9} {:.9}\n", point.x, point.y, point.z));
            let faces =
                triangles.iter().map(|[a, b, c]| format!("f {} {} {}\n", a + 1, b + 1, c + 1));
            std::fs::write(&file, vertices.chain(faces).collect::<String>())
                .expect("room for the mesh");
            shape = format!("mesh = '{}'\n{}", file.path().display(), self.board);
        }
        let Self { spin, lean, friction, restitution, radius, ball, .. } = self;
        let (tilt, wobble, hertz) =
            (self.tilt.to_degrees(), self.wobble.to_degrees(), self.pace / std::f64::consts::TAU);
        let text = format!(
            "[world]\ngravity = [0, -{G}, {lean}]\n\
             [contact]\nfriction = {friction}\nrestitution = {restitution}\n\
             [board]\n{shape}\ntilt_deg = [{tilt}, 0]\nwobble_deg = [{wobble}, 0]\nwobble_hz = [{hertz}, 0]\nspin = {spin}\n\
             [[ball]]\nradius = {radius}\n{ball}"
        );
        (SceneSource::from_toml("peers", &text).expect("good TOML"), file)
    }
}

impl Engine for Simulation {
    fn step(&mut self) {
        Simulation::step(self).expect("a finite step");
    }

    fn centres(&self) -> Vec<DVec3> {
        let board = self.world().body("board").expect("a board").pose();
        self.world()
            .bodies()
            .skip(1)
            .map(|ball| board.inverse_transform_point(ball.pose().position))
            .collect()
    }

    fn speed(&self) -> f64 {
        self.world().bodies().nth(1).expect("a ball").velocity().length()
    }
}

pub fn run(engine: &mut dyn Engine, seconds: f64) {
    (0..(seconds * RATE).round() as u32).for_each(|_| engine.step());
}
