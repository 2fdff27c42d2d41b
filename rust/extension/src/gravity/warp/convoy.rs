//! Ships that are jointed together, and so go through time warp as one.

use std::collections::HashMap;

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::prediction::Coast;
use glam::DVec3;
use godot::prelude::*;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle};
use crate::gravity::Fleet;

/// How a convoy passes the time.
#[derive(Default)]
pub enum Passage {
    /// The engine does not move it, so nor do we.
    #[default]
    Still,
    Coasting(Box<Coast>),
    /// It lies on this celestial body, or floats over it. With the body's ground before the leap.
    Riding(usize, Box<Frame>),
}

pub struct Convoy<D: Dimension> {
    pub ships: Vec<Handle<D::RigidBody>>,
    pub passage: Passage,
    /// Those of its ships, in true coordinates, with the velocities that an engine would store.
    pub states: Vec<RigidState>,
    /// Its centre of mass, and that point's velocity, likewise.
    pub centre: DVec3,
    pub stored: DVec3,
}

/// Sorts `ships` by the `joints` between them.
pub fn groups<T>(
    ships: Vec<Handle<T>>,
    joints: impl Iterator<Item = [InstanceId; 2]>,
) -> Vec<Vec<Handle<T>>>
where
    T: GodotClass,
{
    let places: HashMap<_, _> =
        ships.iter().enumerate().map(|(place, ship)| (ship.id(), place)).collect();
    let mut leaders: Vec<_> = (0..ships.len()).collect();
    let first = |leaders: &[usize], mut ship: usize| {
        while leaders[ship] != ship {
            ship = leaders[ship];
        }
        ship
    };
    for ends in joints {
        if let [Some(a), Some(b)] = ends.map(|end| places.get(&end).map(|&it| first(&leaders, it)))
        {
            leaders[a.max(b)] = a.min(b);
        }
    }
    let mut groups = vec![Vec::new(); ships.len()];
    ships
        .into_iter()
        .enumerate()
        .for_each(|(place, ship)| groups[first(&leaders, place)].push(ship));
    groups.retain(|ships| !ships.is_empty());
    groups
}

impl<D: Dimension> Convoy<D> {
    pub fn new(ships: Vec<Handle<D::RigidBody>>) -> Self {
        let (passage, states, centre, stored) = Default::default();
        Self { ships, passage, states, centre, stored }
    }

    /// Finds its states. Gives none if any of it is held still, or stowed.
    pub fn read(
        &mut self,
        fleet: &mut Fleet<D>,
        (frame, lag): (&Frame, f64),
        calls: &FastCalls<D>,
    ) -> Option<()> {
        let (mut mass, mut moment, mut momentum) = (0.0, DVec3::ZERO, DVec3::ZERO);
        self.states.clear();
        for ship in &self.ships {
            let index = fleet.index_of(ship.id()).filter(|&index| !fleet.is_stowed(index))?;
            let (state, own) =
                (frame.state_out(&fleet.state_of(index, calls)?, lag), fleet.mass_of(ship.id()));
            self.states.push(state);
            (mass, moment, momentum) =
                (mass + own, moment + state.centre() * own, momentum + state.velocity * own);
        }
        (self.centre, self.stored) = (moment / mass, momentum / mass);
        (self.centre + self.stored).is_finite().then_some(())
    }

    /// Moves all of it alike, so that its centre of mass has this state.
    pub fn shift_to(&mut self, centre: DVec3, stored: DVec3) {
        for state in &mut self.states {
            state.pose.translation += centre - self.centre;
            state.velocity += stored - self.stored;
        }
    }

    /// Moves it as a ground moves `from` one moment `to` another.
    pub fn carry(&mut self, from: &Frame, to: &Frame, lag: f64) {
        self.states
            .iter_mut()
            .for_each(|state| *state = to.state_out(&from.state_in(state, lag), lag));
    }
}
