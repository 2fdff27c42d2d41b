//! The engines on a path: in predictions, while far, and under time warp.

use cozy_physics_core::prediction::{Burn, Thrust, ThrustLeg};
use cozy_physics_core::propulsion::Push;
use glam::DVec3;

use super::fuel::{Drain, MAX_LEGS};
use super::{Conditions, MountedThruster, PoweredAssembly};

/// An engine that needs no fuel burns for this many seconds: longer than any prediction.
const FOR_EVER: f64 = 1e11;

/// What a path's thrust was made from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct PathKey {
    /// The total thrust in true axes, or in the lead ship's axes if the craft is steered.
    force: DVec3,
    steering: Option<DVec3>,
    until: f64,
}

impl<Id: Copy + PartialEq> PoweredAssembly<Id> {
    /// What its thrusters will do from the clock's time on. It follows [`Self::measure`].
    pub fn path_thrust(&self, cx: &Conditions) -> Option<Thrust> {
        self.thrusters.iter().any(|it| self.level_on_path(it) > 0.0).then_some(())?;
        let (mut drain, mut legs, mut mass, mut time) =
            (Drain::default(), Vec::new(), self.whole.mass, cx.time);
        let end = self.thrust_until().min(cx.time + FOR_EVER);
        drain.start(&self.tanks);
        while time < end && legs.len() < MAX_LEGS {
            let length = self.plan_steady_leg(&mut drain).min(end - time);
            let burning = self
                .thrusters
                .iter()
                .zip(&drain.shares)
                .filter(|(it, share)| self.level_on_path(it) * **share > 0.0);
            let pushes = burning.map(|(it, share)| {
                it.settings.law.push(
                    self.true_direction(it, cx)
                        * (self.level_on_path(it) * share * cx.fluids.units_per_meter()),
                )
            });
            let Some(push) = pushes.reduce(|a: Push, b| a + b) else { break };
            let flow = if self.is_mass_fixed() { 0.0 } else { drain.flow() };
            legs.push(ThrustLeg { start: time, end: time + length, mass, flow, push });
            drain.burn(length);
            (mass, time) = (mass - flow * length, (time + length).max(time.next_up()));
        }
        let mut thrust = Some(legs).filter(|it| !it.is_empty()).map(Thrust::new)?;
        if self.thrusters.iter().any(|it| it.settings.law.feels_air()) {
            thrust = thrust.in_air(cx.fluids, &cx.frame);
        }
        Some(match self.steering() {
            Some((axis, direction)) => thrust
                .steered(cx.frame.vector_out(self.whole.axes * axis), Burn::along(0.0, direction)),
            None => thrust,
        })
    }

    /// Whether [`Self::path_thrust`] has changed since the last call. It is false for a craft that
    /// is not on a path, and true when the craft next is. A craft that has not stepped counts as
    /// having no thrust.
    pub fn has_new_path_thrust(
        &mut self,
        is_on_a_path: bool,
        has_stepped: bool,
        cx: &Conditions,
    ) -> bool {
        if !is_on_a_path {
            self.on_path = None;
            return false;
        }
        let steering = self.steering().map(|(_, direction)| direction);
        let push = |it: &MountedThruster<Id>| {
            let direction = if steering.is_some() {
                self.ships[it.mount.ship].to_lead.0 * it.direction()
            } else {
                self.true_direction(it, cx)
            };
            direction * (it.settings.law.max_thrust * self.level_on_path(it))
        };
        let force: DVec3 = self.thrusters.iter().filter(|_| has_stepped).map(push).sum();
        let new = if force == DVec3::ZERO {
            PathKey::default()
        } else {
            PathKey { force, steering, until: self.thrust_until() }
        };
        let is_same = |old: &PathKey| {
            PathKey { force: old.force, ..new } == *old
                && old.force.distance(force) <= 1e-4 * force.length()
        };
        !self.on_path.as_ref().is_some_and(is_same) && {
            self.on_path = Some(new);
            true
        }
    }

    /// Burns the fuel of a leap of these `seconds`, as its path has. Says whether there was any.
    pub fn leap(&mut self, seconds: f64, cx: &Conditions) -> bool {
        let (mut drain, mut mass, mut left) =
            (std::mem::take(&mut self.drain), self.whole.mass, seconds);
        drain.start(&self.tanks);
        for _ in 0..MAX_LEGS {
            let length = self.plan_steady_leg(&mut drain).min(left);
            let pushes = self.thrusters.iter().zip(&drain.shares).map(|(it, share)| {
                self.true_direction(it, cx) * (it.available * self.level_on_path(it) * share)
            });
            let spent =
                if self.is_mass_fixed() { 0.0 } else { (drain.flow() * length / mass).min(0.999) };
            let lightening = if spent > 1e-12 { -(-spent).ln_1p() / spent } else { 1.0 };
            self.gained +=
                pushes.sum::<DVec3>() * (cx.fluids.units_per_meter() * length * lightening / mass);
            drain.burn(length);
            (mass, left) = (mass * (1.0 - spent), left - length);
            if left <= 0.0 {
                break;
            }
        }
        drain.record_draws(&mut self.tanks);
        self.thrusters.iter_mut().for_each(|it| it.follow_command(seconds));
        self.drain = drain;
        self.finish_step()
    }

    /// Whether the fuel outweighs the ships, whose mass then cannot follow it.
    pub(super) fn is_mass_fixed(&self) -> bool {
        self.tanks.iter().map(|it| it.settings.fuel).sum::<f64>()
            >= self.ships.iter().map(|it| it.body.mass).sum()
    }

    fn plan_steady_leg(&self, drain: &mut Drain) -> f64 {
        let thrusters = self.thrusters.iter().map(|it| it.consumer(it.steady_level(), &self.tanks));
        drain.plan(
            &self.tanks,
            thrusters.chain(self.propellers.iter().map(|it| it.consumer(&self.tanks))),
        )
    }

    fn level_on_path(&self, thruster: &MountedThruster<Id>) -> f64 {
        thruster.steady_level()
            * f64::from(self.ships[thruster.mount.ship].is_free && !self.is_overpowered)
    }

    fn true_direction(&self, thruster: &MountedThruster<Id>, cx: &Conditions) -> DVec3 {
        cx.frame.vector_out(self.ships[thruster.mount.ship].body.axes * thruster.direction())
    }
}
