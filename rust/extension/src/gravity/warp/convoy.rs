//! Ships that are jointed together, and so go through time warp as one.

use std::collections::HashMap;

use cozy_physics_core::gravity::Snapshot;
use cozy_physics_core::prediction::Coast;
use glam::{DAffine3, DVec3};
use godot::prelude::*;

use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle};
use crate::gravity::colliders::frame;
use crate::gravity::fleet::is_simulated;

/// How a convoy passes the time.
#[derive(Default)]
pub enum Passage {
    /// The engine does not move it, so nor do we.
    #[default]
    Still,
    Coasting(Box<Coast>),
    /// It lies on this celestial body, or floats over it.
    Riding(usize),
}

pub struct Convoy<D: Dimension> {
    pub ships: Vec<Handle<D::RigidBody>>,
    pub passage: Passage,
    /// Its centre of mass, and the velocity that the engine stores for that.
    pub centre: DVec3,
    pub stored: DVec3,
}

impl<D: Dimension> Convoy<D> {
    /// Sorts `ships` by the `joints` between them.
    pub fn form(
        ships: Vec<Handle<D::RigidBody>>,
        joints: impl Iterator<Item = [InstanceId; 2]>,
    ) -> Vec<Self> {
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
            if let [Some(a), Some(b)] =
                ends.map(|end| places.get(&end).map(|&it| first(&leaders, it)))
            {
                leaders[a.max(b)] = a.min(b);
            }
        }
        let mut groups = vec![Vec::new(); ships.len()];
        ships
            .into_iter()
            .enumerate()
            .for_each(|(place, ship)| groups[first(&leaders, place)].push(ship));
        let convoy = |ships| Self {
            ships,
            passage: Passage::Still,
            centre: DVec3::ZERO,
            stored: DVec3::ZERO,
        };
        groups.into_iter().filter(|ships| !ships.is_empty()).map(convoy).collect()
    }

    /// Finds its centre of mass and its velocity. Gives none if any of it is held still.
    pub fn read(&mut self, calls: &FastCalls<D>) -> Option<()> {
        let (mut mass, mut moment, mut momentum) = (0.0, DVec3::ZERO, DVec3::ZERO);
        for ship in &self.ships {
            let node = ship.get().filter(is_simulated::<D>)?;
            let reading = Some(calls.read_ship_once(&node)).filter(|it| !it.frozen)?;
            mass += reading.mass;
            moment += calls.global_pose(*ship)?.transform_point3(D::custom_mass_centre(&node))
                * reading.mass;
            momentum += D::widen(reading.linear_velocity) * reading.mass;
        }
        (self.centre, self.stored) = (moment / mass, momentum / mass);
        (self.centre + self.stored).is_finite().then_some(())
    }

    /// Moves all of it alike, so that its centre of mass has this state.
    pub fn shift_to(&self, centre: DVec3, stored: DVec3) {
        let shift = DAffine3::from_translation(centre - self.centre);
        self.rewrite(|pose, velocity, _| (shift * pose, velocity + (stored - self.stored)));
    }

    /// Moves it as the ground of `body` moves from one moment to another.
    pub fn carry(&self, body: usize, from: &Snapshot, to: &Snapshot) {
        let carry = frame(to, body) * frame(from, body).inverse();
        self.rewrite(|pose, velocity, ship| {
            D::set_angular_velocity(ship, carry.matrix3 * D::ship_motion(ship).angular);
            let (carried, over_ground) =
                (carry * pose, velocity - from.surface_velocity(body, pose.translation));
            (carried, to.surface_velocity(body, carried.translation) + carry.matrix3 * over_ground)
        });
    }

    fn rewrite(
        &self,
        change: impl Fn(DAffine3, DVec3, &mut Gd<D::RigidBody>) -> (DAffine3, DVec3),
    ) {
        for mut ship in self.ships.iter().filter_map(|ship| ship.get()) {
            let mut node: Gd<D::Spatial> = ship.clone().upcast();
            let (pose, velocity) =
                change(D::global_pose(&node), D::linear_velocity(&ship), &mut ship);
            if (pose.translation + velocity).as_vec3().is_finite() {
                D::set_linear_velocity(&mut ship, velocity);
                D::set_global_pose(&mut node, pose);
            }
        }
    }
}
