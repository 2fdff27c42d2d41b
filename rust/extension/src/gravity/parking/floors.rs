//! What ships lie on. Nothing settles on a lift or a conveyor belt while it runs, since a hold would
//! drag against it, and it would slide away under a ship that has no weight.

use std::collections::HashMap;

use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

use super::Lodging;
use crate::engine::{Dimension, Handle, scene};
use crate::gravity::colliders::is_rounding_of;
use crate::world::World;

/// The beats for which a floor counts as running after it was last seen to.
const RUN_OUT: u8 = 3;

pub(super) struct Floors<D: Dimension> {
    /// The static bodies that have been lain on. One that is animatable has its pose on its planet.
    known: IndexMap<Handle<D::StaticBody>, Option<DAffine3>>,
    /// Those that run and the ships that ride them, each with its beats left.
    running: HashMap<InstanceId, u8>,
}

impl<D: Dimension> Default for Floors<D> {
    fn default() -> Self {
        Self { known: IndexMap::new(), running: HashMap::new() }
    }
}

impl<D: Dimension> Floors<D> {
    /// Says whether `ship` rides a `floor` that runs. It then counts as such a floor itself.
    pub fn note_rider(&mut self, ship: InstanceId, floor: Option<InstanceId>) -> bool {
        let rides = floor.is_some_and(|it| self.running.contains_key(&it));
        if rides {
            self.running.insert(ship, RUN_OUT);
        }
        rides
    }
}

impl<D: Dimension> World<D> {
    /// Has `floor` watched from now on, if it is a static body.
    pub(super) fn watch_floor(&mut self, floor: Option<InstanceId>) -> Option<()> {
        let id = floor.filter(|it| !self.parking.floors.known.contains_key(it))?;
        let body = Gd::<D::StaticBody>::try_from_instance_id(id).ok()?;
        let pose = D::is_animatable(&body).then(|| self.pose_on_planet(&body));
        self.parking.floors.known.insert(Handle::of(&body), pose);
        Some(())
    }

    /// Looks at the lifts on every tick, and at the belts on a beat.
    pub(super) fn tend_floors(&mut self, is_beat: bool) {
        let mut floors = std::mem::take(&mut self.parking.floors);
        let Floors { known, running } = &mut floors;
        if is_beat {
            running.retain(|_, beats| {
                *beats -= 1;
                *beats > 0
            });
        }
        let mut has_one_started = false;
        known.retain(|floor, pose| {
            if !is_beat && pose.is_none() {
                return true;
            }
            let Some(body) = floor.get().filter(|it| it.upcast_ref::<Node>().is_inside_tree())
            else {
                return false;
            };
            let moved = pose.map(|last| (last, self.pose_on_planet(&body)));
            let moved = moved.filter(|&(last, now)| !is_rounding_of(last, now));
            *pose = moved.map(|(_, now)| now).or(*pose);
            if moved.is_some() || D::belt(&body) != [DVec3::ZERO; 2] {
                has_one_started |= running.insert(floor.id(), RUN_OUT).is_none();
            }
            true
        });
        let is_due = has_one_started || is_beat && !running.is_empty();
        self.parking.floors = floors;
        if is_due && self.warp.rate == 1.0 {
            while self.let_riders_go() {}
        }
    }

    /// Takes their berths from the ships that lie on a running floor, and says whether there were any.
    fn let_riders_go(&mut self) -> bool {
        let running = std::mem::take(&mut self.parking.floors.running);
        let rides = |it: &Lodging| it.floor.is_some_and(|floor| running.contains_key(&floor));
        self.wake_sleepers_if(rides);
        let lodgings = self.parking.lodgings.iter();
        let riders: Vec<_> = lodgings.filter(|(_, it)| rides(it)).map(|(it, _)| it.id()).collect();
        self.parking.floors.running = running;
        for &ship in &riders {
            self.parking.lodgings.swap_remove(&ship);
            self.parking.floors.running.insert(ship, RUN_OUT);
        }
        !riders.is_empty()
    }

    /// From local poses, which the planet's own motion leaves alone to the bit.
    fn pose_on_planet(&self, body: &Gd<D::StaticBody>) -> DAffine3 {
        let node = body.clone().upcast();
        let is_planet =
            |it: &Gd<D::Spatial>| self.celestials.registry().index_of(it.instance_id()).is_some();
        let planet = scene::carriers::<D>(&node).find(|(carrier, _)| is_planet(carrier));
        planet.map_or_else(|| D::global_pose(&node), |(_, pose)| pose)
    }
}
