//! What no engine wakes a settled ship for: another gravity, or a support that has gone.

use glam::DVec3;

use super::{Grounds, Lodging};
use crate::engine::{Dimension, short_fall};
use crate::world::World;

/// A visit is a query of the engine's. Ships take turns, this many of the carried ones on a tick.
const CARRIED_PER_VISIT: usize = 16;
const MOST_VISITS: usize = 8;
/// The change of gravity that wakes a sleeper, as a share of its weight. Tides are less.
const STIRRING: f64 = 0.03;

impl<D: Dimension> World<D> {
    pub(super) fn visit_sleepers(&mut self, carried: usize, grounds: &mut Grounds) {
        for _ in 0..carried.div_ceil(CARRIED_PER_VISIT).clamp(1, MOST_VISITS) {
            self.parking.visits = self.parking.visits.wrapping_add(1);
            let turn = self.parking.visits.checked_rem(self.parking.sleepers.nodes.len());
            turn.and_then(|index| self.visit(index, grounds));
        }
    }

    /// Wakes what may have lain on the ships that have left: all within a second or two's fall.
    pub(super) fn wake_neighbours(&mut self) {
        let mut left = std::mem::take(&mut self.parking.departures);
        let is_near = |it: &Lodging, gone: &Lodging| {
            let distance = it.berth.pose().translation.distance(gone.berth.pose().translation);
            it.planet == gone.planet && distance < it.falling.unwrap_or_default().length()
        };
        match left.len() {
            0 => {}
            1..=32 => self.wake_sleepers_if(|it| left.iter().any(|gone| is_near(it, gone))),
            _ => self.wake_sleepers(None),
        }
        left.clear();
        self.parking.departures = left;
    }

    fn visit(&mut self, index: usize, grounds: &mut Grounds) -> Option<()> {
        let mut ship = self.parking.sleepers.nodes[index].0.handle().get()?;
        let lodging = self.parking.sleepers.records[index];
        let (ground, frame) = (grounds.of(self, lodging.planet)?.0, self.celestials.frame());
        let (ground_itself, place) = (frame.frame_out(&ground), lodging.berth.pose().translation);
        let gravity =
            self.true_gravity(ground_itself.point_out(place), 0.0, Some(ship.instance_id()));
        let falling = ground_itself.apparent(place, DVec3::ZERO, gravity * D::gravity_scale(&ship));
        let floor = D::floor_under(&mut ship, short_fall(ground.vector_out(falling)));
        let record = &mut self.parking.sleepers.records[index];
        (record.is_borne, record.floor) =
            (floor.is_some(), floor.and_then(|it| it.body).or(lodging.floor));
        self.watch_floor(floor.and_then(|it| it.body));
        let known = lodging.falling.unwrap_or_default();
        if lodging.is_borne && floor.is_none() {
            self.wake_sleepers(lodging.planet);
        } else if falling.distance(known) > STIRRING * known.length() {
            self.rouse(index);
            self.parking.lodgings.get_mut(&ship.instance_id())?.falling = Some(falling);
            D::wake(&mut ship);
        }
        Some(())
    }
}
