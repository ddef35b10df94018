//! The trajectory as CSV, written as it happens.

use crate::physics::{Body, World};
use std::io::{self, Write};

const HEADER: &str = "t,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,energy,state,path";

pub(crate) struct Trajectory<W: Write> {
    csv: csv::Writer<W>,
    digits: ryu::Buffer,
}

impl<W: Write> Trajectory<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let mut csv = csv::WriterBuilder::new().buffer_capacity(1 << 16).from_writer(out);
        csv.write_record(HEADER.split(',')).map_err(io_error)?;
        Ok(Self { csv, digits: ryu::Buffer::new() })
    }

    /// One row for each body.
    pub fn write(&mut self, time: f64, world: &World) -> io::Result<()> {
        world.bodies().iter().try_for_each(|body| self.row(time, body, world)).map_err(io_error)
    }

    pub fn finish(self) -> io::Result<W> {
        self.csv.into_inner().map_err(|error| error.into_error())
    }

    fn row(&mut self, time: f64, body: &Body, world: &World) -> csv::Result<()> {
        self.numbers(&[time])?;
        self.csv.write_field(body.name())?;
        self.numbers(&body.pose().position.to_array())?;
        self.numbers(&body.pose().rotation.to_array())?;
        self.numbers(&body.velocity().to_array())?;
        self.numbers(&body.spin().to_array())?;
        self.numbers(&[body.energy(world.gravity())])?;
        self.csv.write_record(body.state().map_or(["", ""], |state| [state.name(), "exact"]))
    }

    /// The shortest digits that read back to the same f64.
    fn numbers(&mut self, numbers: &[f64]) -> csv::Result<()> {
        numbers.iter().try_for_each(|number| {
            // Adding zero turns -0 into 0.
            let text = self.digits.format(number + 0.0);
            self.csv.write_field(text.strip_suffix(".0").unwrap_or(text))
        })
    }
}

/// Keeps the kind of the failure, by which a closed pipe is known.
fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
