//! Bodies at one moment, and their step.

use glam::DVec3;

use super::attraction::{Masses, Vectors, accelerate};
use crate::lanes::*;
use crate::orbit::Motion;

/// One body of a cluster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PointMass {
    /// Its mass, times the gravitational constant.
    pub gm: f64,
    /// The radius, above zero. Bodies pass through each other, and their pull is bounded while they
    /// do.
    pub radius: f64,
    /// The position.
    pub position: DVec3,
    /// The velocity.
    pub velocity: DVec3,
}

/// Bodies that attract each other by Newton's law.
#[derive(Clone, Debug)]
pub struct Cluster {
    count: usize,
    masses: Vec<Masses>,
    positions: Vectors,
    velocities: Vectors,
    accelerations: Vectors,
}

impl Cluster {
    /// A cluster of these `particles`, in this order.
    pub fn new(particles: &[PointMass]) -> Self {
        let vectors = |of: fn(&PointMass) -> DVec3| -> Vectors {
            let block = |block: &[PointMass]| {
                Lanes::of_vectors(|lane| block.get(lane).map_or(DVec3::ZERO, of))
            };
            particles.chunks(LANES).map(block).collect()
        };
        let masses = |block: &[PointMass]| Masses {
            gm: Lanes::from_fn(|lane| block.get(lane).map_or(0.0, |it| it.gm)),
            radius_squared: Lanes::from_fn(|lane| {
                block.get(lane).map_or(1.0, |it| it.radius * it.radius)
            }),
        };
        let mut cluster = Self {
            count: particles.len(),
            masses: particles.chunks(LANES).map(masses).collect(),
            positions: vectors(|it| it.position),
            velocities: vectors(|it| it.velocity),
            accelerations: vectors(|_| DVec3::ZERO),
        };
        accelerate(&cluster.masses, &cluster.positions, cluster.count, &mut cluster.accelerations);
        cluster
    }

    /// Takes one step of velocity Verlet, forward or back.
    pub fn step(&mut self, step: f64) {
        add_scaled(&mut self.velocities, &self.accelerations, step / 2.0);
        add_scaled(&mut self.positions, &self.velocities, step);
        accelerate(&self.masses, &self.positions, self.count, &mut self.accelerations);
        add_scaled(&mut self.velocities, &self.accelerations, step / 2.0);
    }

    /// The motion of each body.
    pub fn motions(&self) -> impl Iterator<Item = Motion> {
        (0..self.count).map(|body| {
            let of = |vectors: &Vectors| Lanes::vector(&vectors[body / LANES], body % LANES);
            Motion {
                position: of(&self.positions),
                velocity: of(&self.velocities),
                acceleration: of(&self.accelerations),
            }
        })
    }

    /// Resets the bodies to `motions`, which a cluster of the same bodies gave.
    pub(super) fn restore(&mut self, motions: &[Motion]) {
        for (body, motion) in motions.iter().enumerate() {
            let (block, lane) = (body / LANES, body % LANES);
            for axis in 0..3 {
                self.positions[block][axis].0[lane] = motion.position[axis];
                self.velocities[block][axis].0[lane] = motion.velocity[axis];
                self.accelerations[block][axis].0[lane] = motion.acceleration[axis];
            }
        }
    }
}

fn add_scaled(sums: &mut Vectors, terms: &Vectors, factor: f64) {
    for (sum, term) in sums.as_flattened_mut().iter_mut().zip(terms.as_flattened()) {
        *sum = Lanes::from_fn(|lane| sum.0[lane] + term.0[lane] * factor);
    }
}
