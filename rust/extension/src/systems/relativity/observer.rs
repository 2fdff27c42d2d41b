//! The observer: the clock that the game runs by, and what is seen from there.

use cozy_physics_core::relativity::{KinematicState, Leg, Light, Mover, Observation, Worldline};
use glam::DVec3;
use godot::prelude::*;

use super::SpacetimeSystem;
use crate::engine::{Handle, threads};
use crate::systems::relativity::Relativistic;

/// By the observer's clock, the world runs at most this many times as fast as the game.
const MAX_TIME_RATE: f64 = 1000.0;

#[derive(Clone, Copy, PartialEq)]
pub enum ClockMode {
    World,
    Observer,
}

pub struct Observer<D: Relativistic> {
    pub node: Option<Handle<D::Spatial>>,
    pub clock: ClockMode,
    /// The `RelativisticView` that draws the spacetime.
    pub view: Option<InstanceId>,
    /// Where that view looks from, while it shows the observer's frame.
    pub viewpoint: Option<DVec3>,
    /// The proper time that the observer's clock was meant to show after the last tick.
    due: Option<f64>,
}

impl<D: Relativistic> Default for Observer<D> {
    fn default() -> Self {
        Self { node: None, clock: ClockMode::World, view: None, viewpoint: None, due: None }
    }
}

pub type Observe = fn(Light, &KinematicState, &Worldline, DVec3) -> Observation;

impl<D: Relativistic> SpacetimeSystem<D> {
    /// The world's time that a tick of `delta` takes, and the place from which it is watched.
    pub(super) fn plan_tick(&mut self, delta: f64) -> (f64, Option<DVec3>) {
        let place = || self.observer_node().map(|_| self.observer_at(self.core.time()).position);
        let watcher = self.observer.viewpoint.or_else(place);
        let (due, clock) = (self.observer.due.take(), self.observer.clock);
        let Some(mover) = self.observer_mover().filter(|_| clock == ClockMode::Observer) else {
            return (delta, watcher);
        };
        // A bounce makes it age a little more or less than was foreseen. The next tick makes up.
        let leg = self.core.leg(mover);
        let behind = due.map_or(0.0, |due| due - leg.motion.proper_time);
        let aging = delta + if behind.abs() < delta { behind } else { 0.0 };
        self.observer.due = Some(leg.motion.proper_time + aging);
        (leg.time_to_age(self.core.light(), aging).min(MAX_TIME_RATE * delta), watcher)
    }

    /// The body or block that the observer is, or rides on.
    pub fn observer_mover(&self) -> Option<Mover> {
        Some(self.carrier_of(&self.observer_node()?)?.0)
    }

    /// The observer's state at `time`. With no observer node, that is at rest at the origin.
    pub fn observer_at(&self, time: f64) -> KinematicState {
        let (light, node) = (self.core.light(), self.observer_node());
        let Some((mover, point)) = node.as_ref().and_then(|node| self.carrier_of(node)) else {
            return at_rest::<D>(node.as_ref()).coasted_to(light, time);
        };
        let mut motion = self.core.path(mover).at(light, time).motion;
        motion.position = motion.pose(light).transform_point3(point);
        motion
    }

    /// The result of `observe` or `locate` for a `node` that is in the tree.
    pub fn sight(&self, node: &Gd<D::Spatial>, sight: Observe) -> Result<VarDictionary, String> {
        // Any other node would have to be read.
        let is_unknown = |it: &_| !threads::is_main() && self.mover_of(*it).is_none();
        let nodes = std::iter::once(node.instance_id()).chain(self.observer.node.map(Handle::id));
        if let Some(unknown) = nodes.into_iter().find(is_unknown) {
            return Err(threads::not_recorded(unknown));
        }
        let (light, observer) = (self.core.light(), self.observer_at(self.core.time()));
        let seen = match self.carrier_of(node) {
            Some((mover, point)) => sight(light, &observer, self.core.path(mover), point),
            None => {
                let mut leg = Leg::default();
                leg.motion = at_rest::<D>(Some(node));
                sight(light, &observer, &Worldline::new(leg), DVec3::ZERO)
            }
        };
        let vector = |vector| D::narrow(vector).to_variant();
        Ok(vdict! {
            "position" => &vector(observer.position + seen.offset),
            "velocity" => &vector(seen.velocity),
            "proper_time" => seen.proper_time,
            "doppler" => seen.doppler,
            "world_position" => &vector(seen.event.position),
            "world_time" => seen.event.time,
        })
    }

    fn observer_node(&self) -> Option<Gd<D::Spatial>> {
        self.observer.node?.get().filter(|node| node.upcast_ref::<Node>().is_inside_tree())
    }
}

/// The state at time zero of a node that does not move, or of the origin.
fn at_rest<D: Relativistic>(node: Option<&Gd<D::Spatial>>) -> KinematicState {
    let mut motion = KinematicState::default();
    let position = node.map(|node| D::global_pose(node).translation);
    motion.position = position.filter(|it| it.is_finite()).unwrap_or_default();
    motion
}
