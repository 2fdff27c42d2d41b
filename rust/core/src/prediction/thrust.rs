//! The push of a ship's engines along its path, as their fuel burns.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec3;

use super::{Burn, ForceSampler};
use crate::aero::{Drag, FluidEnvironment};
use crate::frame::Frame;
use crate::orbit::Motion;
use crate::propulsion::{Air, Push};

/// A stretch of time in which the same engines burn at the same rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ThrustLeg {
    /// When it starts, on the system's clock.
    pub start: f64,
    /// When it ends. It is finite.
    pub end: f64,
    /// The ship's mass at the start.
    pub mass: f64,
    /// The mass that it loses each second.
    pub flow: f64,
    /// The force of the engines, in global axes.
    pub push: Push,
}

/// All that a ship's engines will do, unless someone changes them.
#[derive(Clone, Debug)]
pub struct Thrust {
    legs: Arc<[ThrustLeg]>,
    /// The ship's forward, and the direction that this is kept in.
    steering: Option<(DVec3, Burn)>,
    /// Only its atmospheres are used.
    air: Option<Drag>,
    load: f64,
}

impl Thrust {
    /// For a ship that keeps its attitude in a vacuum. Each of the `legs` starts where the last ends.
    pub fn new(legs: impl Into<Arc<[ThrustLeg]>>) -> Self {
        Self { legs: legs.into(), steering: None, air: None, load: 0.0 }
    }

    /// For a ship that keeps its global `forward` in the direction of a burn, such as prograde.
    pub fn steered(self, forward: DVec3, direction: Burn) -> Self {
        Self { steering: Some((forward, direction)), ..self }
    }

    /// For engines that feel the atmospheres of `fluids`, which lie in the inner coordinates of `frame`.
    pub fn in_air(self, fluids: &FluidEnvironment, frame: &Frame) -> Self {
        Self { air: Drag::of_ball(0.0, fluids).map(|it| it.out_of(frame)), ..self }
    }

    /// For a ship that carries a `load` of this mass besides its own.
    pub fn carrying(self, load: f64) -> Self {
        Self { load, ..self }
    }

    pub(super) fn leg_at(&self, time: f64) -> Option<&ThrustLeg> {
        self.legs.get(self.legs.partition_point(|leg| leg.end <= time))
    }

    /// At the end of a part of a `step`, whose start picks the leg. The `state` is relative to the
    /// body `frame`.
    pub(super) fn acceleration(
        &self,
        sampler: &mut ForceSampler,
        step: Range<f64>,
        (frame, state): (Option<usize>, &Motion),
        dominant: Option<usize>,
    ) -> DVec3 {
        let (Some(leg), time) = (self.leg_at(step.start), step.end) else { return DVec3::ZERO };
        let air = self.air.as_ref().map_or(Air::VACUUM, |air| {
            let point = state.position + sampler.frame_at(time, frame).position;
            air.air_at(sampler.at(time), point)
        });
        let mut force = leg.push.force_in(air);
        if let Some((forward, direction)) = self.steering {
            let own = *state + (sampler.frame_at(time, frame) - sampler.frame_at(time, dominant));
            force = direction.change(sampler.at(time).system().plane(), own.position, own.velocity)
                * force.dot(forward);
        }
        force / ((leg.mass - leg.flow * (time - leg.start)).max(1e-6 * leg.mass) + self.load)
    }
}
