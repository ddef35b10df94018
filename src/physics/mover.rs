//! A dynamic body as one step sees it: small, and stored beside its neighbours in space.

use super::Body;
use super::tolerances::{MARGIN, STRAY};
use glam::DVec3;

/// Who moves it in this step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fate {
    #[default]
    Solver,
    Exact,
    Asleep,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mover {
    pub slot: usize,
    /// Of mass, when the step begins.
    pub centre: DVec3,
    pub velocity: DVec3,
    pub spin: DVec3,
    pub shelf: super::solver::Shelf,
    /// Its centre is expected to stay within `slack` of the line from `centre` to `centre + travel`.
    pub travel: DVec3,
    pub slack: f64,
    /// Of the ball about its centre that holds it.
    pub radius: f64,
    /// Of the ball that fits inside it.
    pub inner_radius: f64,
    pub inverse_mass: f64,
    /// Only for a ball, whose inertia is one number. Otherwise zero.
    pub inverse_inertia: f64,
    /// The address of its form. Bodies that share one are made of the same stuff.
    pub form: usize,
    pub is_sphere: bool,
    /// A ball that only gravity and contacts act on.
    pub is_plain: bool,
    pub is_ghost: bool,
    /// It has been still for long enough to sleep.
    pub is_drowsy: bool,
    pub fate: Fate,
}

impl Mover {
    /// A body may bounce any way, so it gets slack all round. A crowd cannot afford that, and looks ahead only.
    /// `extra` is slack that an earlier try at this step found it to need.
    #[inline(always)]
    pub fn new(body: &Body, gravity: DVec3, h: f64, in_crowd: bool, extra: f64) -> Self {
        let form = &*body.form;
        let path = h * body.velocity;
        let turn = if form.is_sphere() {
            0.0
        } else {
            (h * body.spin.length()).min(2.0) * form.outer_radius
        };
        let pull = body.acceleration(gravity).abs().element_sum();
        let slack = MARGIN * form.inner_radius + h * h * pull + turn + extra;
        Self {
            slot: body.id.slot(),
            centre: body.centre_of_mass(),
            velocity: body.velocity,
            spin: body.spin,
            shelf: body.footing.contacts,
            is_plain: form.is_ball()
                && body.is_unloaded()
                && form.damping + form.spin_damping == 0.0
                && form.gravity_scale == 1.0,
            travel: if in_crowd { path } else { DVec3::ZERO },
            slack: if in_crowd { slack } else { slack + path.length() },
            radius: form.outer_radius,
            inner_radius: form.inner_radius,
            inverse_mass: form.inverse_mass,
            inverse_inertia: form.inverse_inertia,
            form: std::sync::Arc::as_ptr(&body.form).addr(),
            is_sphere: form.is_sphere(),
            is_ghost: form.is_ghost,
            is_drowsy: body.is_asleep(),
            fate: Fate::Solver,
        }
    }

    pub fn is_ball(&self) -> bool {
        self.inverse_inertia > 0.0
    }

    /// A ball that holds it all through the step.
    #[inline(always)]
    pub fn swept(&self) -> Sphere {
        Sphere {
            centre: self.centre + 0.5 * self.travel,
            radius: self.radius + self.slack + 0.5 * self.travel.length(),
        }
    }

    /// The farthest that its surface may go in a direction.
    pub fn advance(&self, direction: DVec3) -> f64 {
        self.travel.dot(direction).max(0.0) + self.slack
    }

    /// How far past its slack a move by `moved` has taken it, if that is far enough to matter.
    pub fn overrun(&self, moved: DVec3) -> Option<f64> {
        let allowed = self.slack + STRAY * self.inner_radius;
        if moved.distance_squared(self.travel) <= allowed * allowed {
            return None;
        }
        let share = (moved.dot(self.travel) / self.travel.length_squared().max(f64::MIN_POSITIVE))
            .clamp(0.0, 1.0);
        let strayed = moved.distance(share * self.travel);
        (strayed > allowed).then_some(strayed - self.slack)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sphere {
    pub centre: DVec3,
    pub radius: f64,
}

impl Sphere {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.centre.distance_squared(other.centre)
            <= (self.radius + other.radius) * (self.radius + other.radius)
    }
}

/// A run of movers that lie together, and what each could meet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Neighbourhood {
    /// Two ranks among the movers. The first is in this run, and never falls.
    pub pairs: Vec<[u32; 2]>,
    /// A rank in this run, which never falls, and an obstacle's slot.
    pub obstacles: Vec<[u32; 2]>,
    /// One of its movers has been still for long enough to sleep.
    pub is_drowsy: bool,
}
