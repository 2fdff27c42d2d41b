//! Who is jointed to whom, and the centre of mass of such an assembly.

use std::collections::HashMap;
use std::hash::Hash;

use glam::DVec3;
use indexmap::{IndexMap, IndexSet};

/// The joints of a world, and the bodies that each holds.
pub struct JointGraph<Id> {
    ends: IndexMap<Id, Option<[Id; 2]>>,
    /// For each jointed body: each of its joints, and the body at the other end.
    neighbours: HashMap<Id, Vec<(Id, Id)>>,
    revision: u64,
}

impl<Id> Default for JointGraph<Id> {
    fn default() -> Self {
        Self { ends: IndexMap::new(), neighbours: HashMap::new(), revision: 0 }
    }
}

impl<Id: Copy + Eq + Hash> JointGraph<Id> {
    /// Whether the world has no joint.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// Every joint.
    pub fn joints(&self) -> impl Iterator<Item = Id> {
        self.ends.keys().copied()
    }

    /// A number that changes whenever an assembly may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Adds a joint, or gives it other `ends`. A joint that lacks a body has none.
    pub fn set(&mut self, joint: Id, ends: Option<[Id; 2]>) {
        let old = self.ends.insert(joint, ends).flatten();
        if old == ends {
            return;
        }
        self.revision += 1;
        for body in old.into_iter().flatten() {
            let Some(neighbours) = self.neighbours.get_mut(&body) else { continue };
            neighbours.retain(|&(it, _)| it != joint);
            if neighbours.is_empty() {
                self.neighbours.remove(&body);
            }
        }
        for [body, other] in ends.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]) {
            self.neighbours.entry(body).or_default().push((joint, other));
        }
    }

    /// Removes `joint`, if it is one.
    pub fn remove(&mut self, joint: Id) {
        if self.ends.contains_key(&joint) {
            self.set(joint, None);
            self.ends.swap_remove(&joint);
        }
    }

    /// Rereads the ends of every joint. An engine gives no news when a script sets them.
    pub fn refresh(&mut self, ends_of: impl Fn(Id) -> Option<[Id; 2]>) {
        for index in 0..self.ends.len() {
            let joint = self.ends.keys()[index];
            self.set(joint, ends_of(joint));
        }
    }

    /// The joints that hold `body`.
    pub fn joints_of(&self, body: Id) -> impl Iterator<Item = Id> {
        self.neighbours.get(&body).into_iter().flatten().map(|&(joint, _)| joint)
    }

    /// `body`, and then all that is jointed to it through bodies that `is_member` accepts.
    pub fn assembly_of(&self, body: Id, is_member: impl Fn(Id) -> bool) -> Vec<Id> {
        if !self.neighbours.contains_key(&body) {
            return vec![body];
        }
        let (mut found, mut next) = (IndexSet::from([body]), 0);
        while let Some(body) = found.get_index(next) {
            let neighbours = self.neighbours.get(body).into_iter().flatten();
            found.extend(neighbours.map(|&(_, other)| other).filter(|&it| is_member(it)));
            next += 1;
        }
        found.into_iter().collect()
    }
}

/// The centre of mass of several bodies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CentreOfMass {
    /// Their total mass.
    pub mass: f64,
    /// In the coordinates of their positions.
    pub position: DVec3,
    /// Their momentum over their mass.
    pub velocity: DVec3,
}

impl CentreOfMass {
    /// From each body's mass, and the position and velocity of its own centre of mass. None if they
    /// have no mass, or the result is not finite.
    pub fn of(bodies: impl IntoIterator<Item = (f64, DVec3, DVec3)>) -> Option<Self> {
        let mut bodies = bodies.into_iter();
        // Sums are taken from the first body, so that they keep their digits far from the origin.
        let (mut mass, first, first_velocity) = bodies.next()?;
        let (mut moment, mut momentum) = (DVec3::ZERO, DVec3::ZERO);
        for (own, position, velocity) in bodies {
            mass += own;
            moment += (position - first) * own;
            momentum += (velocity - first_velocity) * own;
        }
        let (position, velocity) = (first + moment / mass, first_velocity + momentum / mass);
        (position + velocity).is_finite().then_some(Self { mass, position, velocity })
    }
}
