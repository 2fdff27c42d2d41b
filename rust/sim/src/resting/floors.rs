//! The floors that bodies lie on.
//!
//! Nothing settles on a lift or a conveyor belt while it runs. A hold would drag against it, and it
//! would slide away under a body that has no weight.

use std::collections::HashMap;
use std::hash::Hash;

use glam::DAffine3;
use indexmap::IndexMap;

use super::RestEntry;
use crate::bodies::Transition;
use crate::{Bodies, Context, Engine, FloorMotion, is_same_pose};

/// The scans for which a floor counts as running after it was last seen to.
const RUNNING_SCANS: u8 = 3;

pub(super) struct Floors<Id> {
    /// The static bodies that have been lain on. A lift has its last pose on its planet.
    watched: IndexMap<Id, Option<DAffine3>>,
    /// The floors that run and the bodies that ride them, each with its scans left.
    running: HashMap<Id, u8>,
}

impl<Id> Default for Floors<Id> {
    fn default() -> Self {
        Self { watched: IndexMap::new(), running: HashMap::new() }
    }
}

impl<Id: Copy + Eq + Hash> Floors<Id> {
    /// Says whether `body` rides a `floor` that runs. It then counts as such a floor itself.
    pub fn note_rider(&mut self, body: Id, floor: Option<Id>) -> bool {
        let rides = floor.is_some_and(|floor| self.running.contains_key(&floor));
        if rides {
            self.running.insert(body, RUNNING_SCANS);
        }
        rides
    }

    /// Has `floor` watched from now on, if it is a static body.
    pub fn watch<E: Engine<Id = Id>>(&mut self, floor: Option<Id>, cx: &Context<E>) {
        let floor = floor.filter(|floor| !self.watched.contains_key(floor));
        self.watched.extend(floor.and_then(|floor| Some((floor, motion_of(floor, cx)?.lift_pose))));
    }

    /// Looks at the lifts on every tick, and at the belts in a scan. Says whether any riders may
    /// have to be released.
    pub fn update<E: Engine<Id = Id>>(&mut self, is_scan: bool, cx: &Context<E>) -> bool {
        if is_scan {
            self.running.values_mut().for_each(|scans| *scans -= 1);
            self.running.retain(|_, scans| *scans > 0);
        }
        let mut has_one_started = false;
        self.watched.retain(|&floor, last_pose| {
            if !is_scan && last_pose.is_none() {
                return true;
            }
            let Some(motion) = motion_of(floor, cx) else { return false };
            let has_moved =
                last_pose.zip(motion.lift_pose).is_some_and(|(a, b)| !is_same_pose(a, b));
            if has_moved {
                *last_pose = motion.lift_pose;
            }
            if has_moved || motion.is_conveyor {
                has_one_started |= self.running.insert(floor, RUNNING_SCANS).is_none();
            }
            true
        });
        has_one_started || is_scan && !self.running.is_empty()
    }

    /// Stops holding the bodies that lie on a running floor, and says whether there were any.
    pub fn release_riders<E: Engine<Id = Id>>(
        &mut self,
        bodies: &mut Bodies<E>,
        engine: &E,
    ) -> bool {
        let rides =
            |it: &RestEntry<Id>| it.floor.is_some_and(|floor| self.running.contains_key(&floor));
        bodies.wake_if(rides, engine, |_| {});
        let riders: Vec<_> =
            bodies.held.iter().filter(|(_, it)| rides(it)).map(|(&id, _)| id).collect();
        for &rider in &riders {
            bodies.set_regime(rider, Transition::Simulated { hold: None }, engine);
            self.running.insert(rider, RUNNING_SCANS);
        }
        !riders.is_empty()
    }
}

fn motion_of<E: Engine>(floor: E::Id, cx: &Context<E>) -> Option<FloorMotion> {
    cx.engine.floor_motion(floor, |node| cx.ephemeris.index_of(node).is_some())
}
