//! Watches an island's joints: their stops, their breaking, their servos' ramps, and the times at which they hold.

use super::ExactIsland;
use super::outlook::{Outlook, Watch};
use crate::physics::constraints::Ends;
use crate::physics::model::Timing;
use crate::physics::state::{Anchor, Link, Phase, Stop};
use crate::physics::tolerances::*;

impl ExactIsland<'_> {
    pub fn ends(&self, link: &Link, time: f64) -> Ends {
        Ends::of(link, (self.around.model, self.around.kinematics), time, |rank| self.bodies[rank])
    }

    /// The ranks at the ends of each link that holds.
    pub fn linked_pairs(&self) -> impl Iterator<Item = [Option<usize>; 2]> + Clone {
        self.links.iter().filter(|link| link.holds()).map(Link::ranks)
    }

    #[inline(never)]
    pub fn watch_links(&mut self, outlook: &mut Outlook, time: f64) {
        for index in 0..self.links.len() {
            let ends = self.ends(&self.links[index], time);
            let link = &mut self.links[index];
            if !link.is_over() {
                outlook.watch(Watch::Border, (link.due - time) / (10.0 * EVENT_TIME));
            }
            if !link.holds() {
                continue;
            }
            if link.servo().is_some() {
                let left = link.state.profile.end - time;
                outlook.watch(Watch::Border, left / (10.0 * EVENT_TIME));
            }
            if let Some(limit) = link.model.settings.break_force {
                outlook
                    .watch(Watch::Border, (1.0 - link.state.force.length() / limit) / EVENT_FORCE);
            }
            let coordinate = link.measure(&ends);
            let open = Stop::BOTH.into_iter().filter(|&stop| link.state.stop != Some(stop));
            for gap in open.filter_map(|stop| coordinate.gap_to(stop, &link.model)) {
                // A hinge that has turned many times has lost digits, as has a body far from the origin.
                let far = ends.frames[0].pose.position.abs()
                    + link.model.lever() * coordinate.position.abs();
                let acceleration = gap.rate.abs() + self.around.model.gravity.length();
                outlook.approach(far, link.model.size, gap.position, -gap.speed, acceleration);
            }
            for anchor in link.anchors {
                if let Anchor::Obstacle(slot) = anchor {
                    outlook.limit_turn(self.around.kinematics[slot].pace);
                }
            }
        }
    }

    /// Has each link take hold, let go, break or begin a ramp, if that is due. Its force is the one that was last detected.
    pub fn switch_links(&mut self, time: f64) {
        for index in 0..self.links.len() {
            let ends = self.ends(&self.links[index], time);
            let link = &mut self.links[index];
            link.keep_time(time, &ends);
            if link.holds() && link.gives_way_to(link.state.force) {
                link.let_go(Phase::Broken, time);
            } else if link.servo().is_some() && time > link.state.profile.end {
                let (coordinate, step) = (ends.coordinate(link), self.around.model.step());
                let timing = Timing { now: time, step, substep: 0.0 };
                link.plan_ramp(coordinate.position, coordinate.speed, timing);
            }
        }
    }

    /// A body of the link at this place, if that forbids how they move.
    pub fn jerked_by(&self, index: usize, time: f64) -> Option<usize> {
        let (link, mut is_jerked) = (&self.links[index], false);
        self.ends(link, time)
            .locks(&link.model, |axis| is_jerked |= axis.speed.abs() > LASTING_SPEED);
        link.ranks().into_iter().flatten().next().filter(|_| is_jerked && link.holds())
    }
}
