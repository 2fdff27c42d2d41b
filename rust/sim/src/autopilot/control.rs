//! One step of an autopilot: from its task, its hold and its inputs to the commands of the engines.

use glam::{DMat3, DQuat, DVec2, DVec3};

use super::abilities::{MainEngines, TURNING_THROTTLE};
use super::actuators::{Actuators, Usage, forward_of};
use super::attitude::AttitudeGoal;
use super::{Hold, Pointing};
use crate::propulsion::{Conditions, PoweredAssembly, Role};

/// Within this angle, a craft counts as pointing where it should.
pub(super) const ALIGNED: f64 = 0.03;

/// The radians a second by which a craft turns on rails.
const RATE_ON_RAILS: f64 = 0.5;

/// The time constant with which the true direction of the main push is learnt, in seconds.
const TRIM_TIME: f64 = 2.0;

impl<Id: Copy + PartialEq> PoweredAssembly<Id> {
    /// Whether an autopilot is turning it, so that it must not fall asleep.
    pub fn is_turning(&self) -> bool {
        self.active_autopilot().is_some_and(|it| self.autopilots[it].error() > 1e-3)
            && self.has_actuators
            && !self.is_resting
    }

    /// Whether it has nothing at all to turn by: no wheels, gimbals, control thrusters or rotors,
    /// and fewer than two thrusters.
    pub fn lacks_actuators(&self) -> bool {
        let has_gimbal = self
            .thrusters
            .iter()
            .any(|it| it.settings.gimbal_range > 0.0 || it.settings.role == Role::Control);
        !has_gimbal
            && self.thrusters.len() < 2
            && self.propellers.is_empty()
            && self.wheel_torque() == 0.0
    }

    /// The true rotation that its hold or its task makes in these `seconds` on rails, and whether
    /// that ends its spin. It turns its own record of its ships likewise.
    pub fn turn_on_rails(&mut self, seconds: f64, cx: &Conditions) -> Option<(DQuat, bool)> {
        let pilot = self.active_autopilot().filter(|_| !self.lacks_actuators())?;
        let (was_aligned, pointing) =
            (self.autopilots[pilot].error() < ALIGNED, self.pointing(pilot, cx));
        let autopilot = &mut self.autopilots[pilot];
        (autopilot.settings.turn_input == DVec3::ZERO
            && (autopilot.settings.hold != Hold::Off || autopilot.demand.is_some()))
        .then_some(())?;
        autopilot.attitude.forget();
        let Some(mut pointing) = pointing else {
            return Some((DQuat::IDENTITY, self.is_on_rails || seconds > 5.0));
        };
        if let Some(parts) = pointing.orbital {
            pointing = autopilot
                .bearings
                .orbital_pointing(pointing.axis, parts, cx.is_flat)
                .unwrap_or(pointing);
        }
        let present = cx.frame.vector_out(self.whole.axes * pointing.axis).normalize();
        let way = present.cross(pointing.direction).normalize_or(if cx.is_flat {
            DVec3::Z
        } else {
            present.any_orthonormal_vector()
        });
        let angle =
            present.cross(pointing.direction).length().atan2(present.dot(pointing.direction));
        // Under warp the physics engine's steps go on turning the craft, unless the leap is long
        // enough for the whole turn.
        let turned = match (
            was_aligned && !self.is_on_rails || seconds * RATE_ON_RAILS >= angle + 2.0,
            self.is_on_rails,
        ) {
            (true, _) => angle,
            (_, true) => angle.min(seconds * RATE_ON_RAILS),
            _ => return None,
        };
        (autopilot.attitude.error, autopilot.pointing) = (angle - turned, Some(pointing));
        let shown = DMat3::from_axis_angle(cx.frame.vector_in(way), turned);
        self.ships.iter_mut().for_each(|ship| ship.body.axes = shown * ship.body.axes);
        self.whole.axes = shown * self.whole.axes;
        Some((DQuat::from_axis_angle(way, turned), self.is_on_rails || !was_aligned))
    }

    /// Gives every engine its command, and gives the wheels' settings.
    pub(crate) fn steer(&mut self, actuators: &mut Actuators, cx: &Conditions) -> DVec3 {
        self.release_engines();
        let active = self.active_autopilot();
        for (_, other) in
            self.autopilots.iter_mut().enumerate().filter(|(index, _)| Some(*index) != active)
        {
            other.attitude.forget();
            other.pointing = None;
        }
        let Some(pilot) = active else { return DVec3::ZERO };
        let pointing = self.pointing(pilot, cx);
        let (settings, mount, demand) = (
            self.autopilots[pilot].settings,
            self.autopilots[pilot].mount,
            self.autopilots[pilot].demand.map(|it| it.0),
        );
        let [turn_input, move_input] = [settings.turn_input, settings.move_input]
            .map(|it| mount.axes * it.clamp(DVec3::NEG_ONE, DVec3::ONE));
        let jets = demand.map_or(DVec3::ZERO, |it| {
            self.whole.axes.mul_transpose_vec3(cx.frame.vector_in(it.jets)) * self.whole.mass
        });
        let pushes = jets != DVec3::ZERO || move_input != DVec3::ZERO;
        self.autopilots[pilot].pointing = pointing;
        if self.is_resting
            && demand.is_none()
            && !pushes
            && settings.throttle <= 0.0
            && turn_input == DVec3::ZERO
            && self.thrusters.iter().all(|it| it.command == 0.0)
        {
            self.autopilots[pilot].attitude.forget();
            return DVec3::ZERO;
        }

        let mut usage = Usage {
            main: self.main_share(pilot, move_input, cx),
            lights_solids: demand.is_none_or(|it| it.lights_solids),
            pushes,
            at_full_speed: false,
        };
        if let (Some((main, share)), Some(_)) = (&mut usage.main, demand) {
            let autopilot = &self.autopilots[pilot];
            let rate = cx.frame.vector_out(self.whole.spin) + cx.frame.spin
                - pointing.unwrap_or_default().rate;
            let swing_rate = rate
                .reject_from_normalized(cx.frame.vector_out(self.whole.axes * main.axis))
                .length();
            if !self.is_on_rails
                && autopilot.abilities.last.turns_under_power
                && (autopilot.error() > ALIGNED / 2.0 || swing_rate > ALIGNED / 6.0)
            {
                *share = share.max(TURNING_THROTTLE * f64::from(main.force > 0.0));
            }
        }
        self.list_actuators(actuators, &usage, cx);
        self.has_actuators = !actuators.list.is_empty();
        let by_input = (0..3).filter(|&axis| move_input[axis] != 0.0).map(|axis| {
            let direction = DVec3::AXES[axis] * move_input[axis].signum();
            direction * (move_input[axis].abs() * actuators.push_along(direction))
        });
        let force = jets + by_input.sum::<DVec3>();

        let goal = AttitudeGoal {
            axis: pointing.map_or(mount.forward(), |it| it.axis),
            direction: pointing.map(|it| cx.frame.vector_in(it.direction)),
            top: pointing
                .and_then(|it| it.top)
                .map(|[own, wanted]| [own, cx.frame.vector_in(wanted)]),
            rate: pointing.map_or(DVec3::ZERO, |it| cx.frame.vector_in(it.rate - cx.frame.spin)),
            input: turn_input,
            holds: demand.is_some() || settings.hold != Hold::Off,
            max_rate: settings.max_turn_rate,
            delay: self.control_delay(actuators, cx.step),
        };
        let turn = match self.is_on_rails {
            true => DVec3::ZERO,
            false => self.autopilots[pilot].attitude.acceleration(
                &goal,
                &self.whole.axes,
                self.whole.spin,
                actuators,
                cx.step,
            ),
        };
        self.autopilots[pilot].attitude.expected_spin =
            (!self.is_on_rails).then_some(self.whole.spin);
        self.learn_trim(pilot, usage, cx);
        self.command_actuators(actuators, turn, force)
    }

    /// Tells the autopilot what the engines' shown `torque` will do in this step.
    pub(crate) fn note_torque(&mut self, torque: DVec3, step: f64) {
        let axes = &self.whole.axes;
        for expected in
            self.autopilots.iter_mut().filter_map(|it| it.attitude.expected_spin.as_mut())
        {
            *expected +=
                *axes * (self.whole.inverse_inertia * axes.mul_transpose_vec3(torque)) * step;
        }
    }

    /// The axis that the autopilot keeps in a direction of the orbit, and that direction's parts.
    pub(crate) fn steering(&self) -> Option<(DVec3, DVec3)> {
        let autopilot = &self.autopilots[self.active_autopilot()?];
        autopilot
            .pointing
            .filter(|_| autopilot.error() < 4.0 * ALIGNED)
            .and_then(|it| Some((it.axis, it.orbital?)))
    }

    /// The time at which the autopilot will have changed its thrust.
    pub(crate) fn thrust_until(&self) -> f64 {
        let demand = self.active_autopilot().and_then(|it| self.autopilots[it].demand);
        // A far ship's path is made anew on each tick, and must last to the next.
        demand.map_or(f64::INFINITY, |(demand, time)| time + demand.lasts.max(1.0))
    }

    pub(super) fn release_engines(&mut self) {
        self.thrusters.iter_mut().for_each(|it| it.release(self.pilot_throttle));
        self.propellers
            .iter_mut()
            .for_each(|it| (it.command, it.added_cyclic) = (None, DVec2::ZERO));
    }

    fn pointing(&self, pilot: usize, cx: &Conditions) -> Option<Pointing> {
        let autopilot = &self.autopilots[pilot];
        if let Some((demand, _)) = autopilot.demand {
            return demand.pointing;
        }
        let (settings, nose) = (&autopilot.settings, autopilot.mount.forward());
        let (thrust_axis, lean) = match settings.hold {
            Hold::Upright => (
                self.main_engines(true, cx).axis.normalize_or(autopilot.mount.axes.y_axis),
                cx.frame.vector_out(
                    self.whole.axes
                        * autopilot.mount.axes
                        * settings.move_input.clamp_length_max(1.0),
                ),
            ),
            _ => (nose, DVec3::ZERO),
        };
        settings.pointing(&autopilot.bearings, [nose, thrust_axis], lean, &cx.frame, cx.is_flat)
    }

    /// The main engines and the share of their push, if the autopilot is to have their throttle.
    fn main_share(
        &self,
        pilot: usize,
        move_input: DVec3,
        cx: &Conditions,
    ) -> Option<(MainEngines, f64)> {
        let autopilot = &self.autopilots[pilot];
        (autopilot.demand.is_some()
            || autopilot.settings.throttle > 0.0
            || move_input != DVec3::ZERO)
            .then_some(())?;
        let main = self.main_engines(false, cx);
        if let Some((demand, _)) = autopilot.demand {
            return Some((main, main.share_for(demand.main * self.whole.mass)));
        }
        // Main engines answer a push only where no control thruster does.
        let mut jets = self
            .thrusters
            .iter()
            .filter(|it| it.settings.role == Role::Control && it.available > 0.0);
        let has_jets = jets.any(|it| forward_of(&it.mount, &self.ships).dot(main.axis) > 0.5);
        let share = (autopilot.settings.throttle
            + move_input.dot(main.axis) * f64::from(!has_jets))
        .min(1.0);
        (share > 1e-6).then_some((main, share))
    }

    fn learn_trim(&mut self, pilot: usize, usage: Usage, cx: &Conditions) {
        let is_steady =
            |&(_, share): &(_, f64)| share > 0.25 && self.autopilots[pilot].error() < ALIGNED;
        let push = self.whole.axes.mul_transpose_vec3(self.acceleration).try_normalize();
        if let Some(((main, _), push)) =
            usage.main.filter(is_steady).zip(push).filter(|((main, _), _)| !main.has_rotors)
        {
            let trim = &mut self.autopilots[pilot].abilities.trim;
            *trim = trim.lerp(
                push.reject_from_normalized(main.axis).clamp_length_max(0.5),
                (cx.step / TRIM_TIME).min(1.0),
            );
        }
    }
}
