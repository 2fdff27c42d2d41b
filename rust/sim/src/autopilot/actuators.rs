//! All that an autopilot can move, as one list. Vectors are in the lead ship's axes.

use glam::{DVec2, DVec3};

use super::abilities::MainEngines;
use super::allocation::{Column, allocate};
use crate::propulsion::{
    Commander, Conditions, Mount, MountedPropeller, PoweredAssembly, Role, Ship,
};

/// The weights of an error of turning and of one of pushing, each as a share of all that the craft has.
const TURN_WEIGHT: f64 = 1e4;
const PUSH_WEIGHT: f64 = 40.0;

/// An axis with less than this share of the strongest one's span counts for less. One gimbal that
/// is a hair off the centre can hardly roll a craft, and must not try to.
const WEAK_AXIS: f64 = 0.02;

/// How readily each kind is used. A gimbal costs no fuel, and to throttle a main engine costs thrust.
const FREE: f64 = 100.0;
const COSTLY: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
enum Control {
    Wheel(usize),
    Thruster(usize, Commander),
    Gimbal(usize, usize),
    Propeller(usize),
    Cyclic(usize, usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Actuator {
    control: Control,
    /// The angular acceleration and the force for each unit of its setting.
    pub turn: DVec3,
    force: DVec3,
    pub low: f64,
    pub high: f64,
    nominal: f64,
    ease: f64,
}

/// What the actuators are to be used for.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    /// The main engines and the share of their push, if the autopilot has their throttle.
    pub main: Option<(MainEngines, f64)>,
    pub lights_solids: bool,
    /// Whether the control thrusters push the craft, and do not only turn it.
    pub pushes: bool,
    /// Whether rotors are taken to be at full speed.
    pub at_full_speed: bool,
}

/// The actuators of the assembly that is being steered. All assemblies fill the same list in turn,
/// so that it stays in the processor's cache.
#[derive(Default)]
pub struct Actuators {
    pub(super) list: Vec<Actuator>,
    /// The angular acceleration with every setting at zero.
    pub(super) idle_turn: DVec3,
    /// The response time of the slowest control thruster or rotor in the list, in seconds.
    pub(super) lag: f64,
    /// The torque of all wheels about each axis.
    wheel_torque: f64,
    columns: Vec<Column<6>>,
}

impl Actuators {
    /// The greatest angular acceleration along `direction`, whatever else comes with it.
    pub(super) fn support(&self, direction: DVec3) -> f64 {
        let most =
            |it: &Actuator| (it.turn.dot(direction) * it.low).max(it.turn.dot(direction) * it.high);
        self.list.iter().map(most).sum()
    }

    /// The greatest force of the control thrusters along `direction`, whatever else comes with it.
    pub(super) fn push_along(&self, direction: DVec3) -> f64 {
        let jets = self
            .list
            .iter()
            .filter(|it| matches!(it.control, Control::Thruster(..)) && it.ease > COSTLY);
        jets.map(|it| it.force.dot(direction).max(0.0)).sum()
    }

    /// For each axis, the angular acceleration between its two extremes.
    pub(super) fn span(&self) -> DVec3 {
        self.list.iter().map(|it| it.turn.abs() * (it.high - it.low)).sum()
    }

    #[inline]
    fn add(
        &mut self,
        control: Control,
        [turn, force]: [DVec3; 2],
        [low, nominal, high]: [f64; 3],
        ease: f64,
    ) {
        self.list.push(Actuator { control, turn, force, low, high, nominal, ease });
    }
}

impl<Id: Copy + PartialEq> PoweredAssembly<Id> {
    /// Fills `all` with the actuators that the autopilot has for this `usage`.
    pub(super) fn list_actuators(&self, all: &mut Actuators, usage: &Usage, cx: &Conditions) {
        let (units, inverse) = (cx.fluids.units_per_meter(), self.whole.inverse_inertia);
        all.list.clear();
        (all.idle_turn, all.lag) = (DVec3::ZERO, 0.0);
        all.wheel_torque = self.wheel_torque() * units * units;
        for axis in (0..3).filter(|_| all.wheel_torque > 0.0) {
            all.list.push(Actuator {
                control: Control::Wheel(axis),
                turn: inverse.col(axis) * all.wheel_torque,
                force: DVec3::ZERO,
                low: -1.0,
                high: 1.0,
                nominal: 0.0,
                ease: FREE,
            });
        }
        let swivels = if cx.is_flat { 1..2 } else { 0..2 };

        for (index, thruster) in self
            .thrusters
            .iter()
            .enumerate()
            .filter(|(_, it)| it.available > 0.0 && self.ships[it.mount.ship].is_free)
        {
            let (arm, axes) = arm_and_axes(&thruster.mount, &self.ships);
            let force = axes[2] * (-thruster.available * units);
            let (turn, settings) = (inverse * arm.cross(force), &thruster.settings);
            let share = usage
                .main
                .filter(|(main, _)| main.has_thruster(thruster, &self.ships))
                .map(|(_, share)| share);
            let level = match share {
                _ if thruster.is_lit => {
                    all.idle_turn += turn * (thruster.thrust / thruster.available);
                    thruster.thrust / thruster.available
                }
                Some(share) if thruster.is_solid() => {
                    let level = f64::from(usage.lights_solids && share > 0.0);
                    all.add(
                        Control::Thruster(index, Commander::Push),
                        [turn, force],
                        [level; 3],
                        COSTLY,
                    );
                    level
                }
                Some(share) => {
                    // An engine that can aim through the centre of mass would only lose torque by throttling.
                    let can_aim = settings.gimbal_range > 0.0
                        && arm.cross(axes[2]).length() < arm.length() * settings.gimbal_range.sin();
                    let range =
                        if can_aim { [share; 3] } else { [0.0, share, (2.0 * share).min(1.0)] };
                    all.add(
                        Control::Thruster(index, Commander::Push),
                        [turn, force],
                        range,
                        COSTLY,
                    );
                    if settings.response_time > 0.0 { thruster.level } else { share }
                }
                None if settings.role == Role::Control
                    && thruster.command == 0.0
                    && !thruster.is_solid() =>
                {
                    let commander = if usage.pushes { Commander::Push } else { Commander::Turn };
                    all.add(
                        Control::Thruster(index, commander),
                        [turn, force],
                        [0.0, 0.0, 1.0],
                        1.0,
                    );
                    all.lag = all.lag.max(settings.response_time);
                    0.0
                }
                None => {
                    let level = if settings.response_time > 0.0 {
                        thruster.level
                    } else {
                        thruster.command
                    };
                    all.idle_turn += turn * level;
                    level
                }
            };
            // The small push of a gimbal is left out, or the control thrusters would burn against it.
            for axis in swivels.clone().filter(|_| settings.gimbal_range * level > 0.0) {
                let aside =
                    axes[axis] * (thruster.available * units * level * settings.gimbal_range.sin());
                all.add(
                    Control::Gimbal(index, axis),
                    [inverse * arm.cross(aside), DVec3::ZERO],
                    [-1.0, 0.0, 1.0],
                    FREE,
                );
            }
        }

        let fastest = self.propellers.iter().map(|it| it.own_throttle.powi(2)).fold(0.0, f64::max);
        for (index, propeller) in
            self.propellers.iter().enumerate().filter(|(_, it)| self.ships[it.mount.ship].is_free)
        {
            let ((arm, axes), settings) =
                (arm_and_axes(&propeller.mount, &self.ships), &propeller.settings);
            let hand = if settings.reversed { -units * units } else { units * units };
            let effect = |load: DVec2| {
                [
                    inverse * (arm.cross(axes[2] * (-load.x * units)) + axes[2] * (load.y * hand)),
                    axes[2] * (-load.x * units),
                ]
            };
            let is_shared = usage.main.is_some()
                || self.propellers.len() > 1 && propeller.own_throttle >= 0.0 && fastest > 0.0;
            let mut thrust = propeller.rotor.thrust();
            match propeller.authority(usage.at_full_speed).filter(|_| is_shared) {
                Some(authority) => {
                    let (nominal, high) = match usage.main {
                        Some((main, share)) if main.faces(&propeller.mount, &self.ships) => {
                            (share * authority.high, authority.high)
                        }
                        Some(_) => (0.0, authority.high),
                        None if propeller.has_collective() => (0.0, authority.high),
                        None => (
                            propeller.own_throttle.powi(2).min(authority.high),
                            (2.0 * fastest).min(authority.high),
                        ),
                    };
                    // Only rotors that turn against each other can steer by their reaction, at no cost in thrust.
                    let spin_axis = |it: &MountedPropeller<Id>| {
                        arm_and_axes(&it.mount, &self.ships).1[2]
                            * if it.settings.reversed { -1.0 } else { 1.0 }
                    };
                    let is_opposed = self
                        .propellers
                        .iter()
                        .any(|it| spin_axis(it).dot(spin_axis(propeller)) < -0.5);
                    let fixed = DVec2::Y * (authority.slope.y * f64::from(!is_opposed));
                    let standing =
                        if usage.at_full_speed { nominal } else { propeller.last_control };
                    all.add(
                        Control::Propeller(index),
                        effect(authority.slope - fixed),
                        [authority.low, nominal, high],
                        COSTLY,
                    );
                    (all.idle_turn, all.lag) = (
                        all.idle_turn + effect(authority.offset + fixed * standing)[0],
                        all.lag.max(authority.lag),
                    );
                    if usage.at_full_speed {
                        thrust = authority.slope.x * nominal;
                    }
                }
                None => all.idle_turn += effect(DVec2::new(thrust, propeller.rotor.torque()))[0],
            }
            for axis in swivels.clone().filter(|_| settings.cyclic_range * thrust != 0.0) {
                let (arm, aside) = (
                    arm - axes[2] * propeller.hub_lever(units),
                    axes[axis] * (thrust * units * settings.cyclic_range),
                );
                all.add(
                    Control::Cyclic(index, axis),
                    [inverse * arm.cross(aside), DVec3::ZERO],
                    [-1.0, 0.0, 1.0],
                    FREE,
                );
            }
        }
    }

    /// Commands the actuators to give this angular acceleration, and this `force` on top of that of
    /// their nominal settings. Gives the wheels' settings.
    pub(super) fn command_actuators(
        &mut self,
        all: &mut Actuators,
        turn: DVec3,
        force: DVec3,
    ) -> DVec3 {
        let (nominal_turn, nominal_force) =
            all.list.iter().fold((all.idle_turn, DVec3::ZERO), |(turn, force), it| {
                (turn + it.turn * it.nominal, force + it.force * it.nominal)
            });
        // The wheels take all that they can, so that no fuel burns while they are enough.
        let mut is_met = turn == nominal_turn;
        if all.wheel_torque > 0.0 {
            let unlocked = self.whole.inverse_inertia.diagonal().map(|it| f64::from(it > 0.0));
            let needed = self.whole.inertia * ((turn - nominal_turn) * unlocked) * unlocked
                / all.wheel_torque;
            (0..3).for_each(|axis| all.list[axis].nominal = needed[axis].clamp(-1.0, 1.0));
            is_met = needed.abs().max_element() <= 1.0;
        }
        all.columns.clear();
        if !is_met || force != DVec3::ZERO {
            let span = all.span();
            let turn_scale = span.map(|it| {
                if it > 1e-6 * span.max_element() {
                    TURN_WEIGHT / it.max(WEAK_AXIS * span.max_element())
                } else {
                    0.0
                }
            });
            let strongest =
                all.list.iter().map(|it| it.force.length_squared()).fold(0.0, f64::max).sqrt();
            let force_scale = if strongest > 0.0 { PUSH_WEIGHT / strongest } else { 0.0 };
            let rows = |turn: DVec3, force: DVec3| {
                let (turn, force) = (turn * turn_scale, force * force_scale);
                [turn.x, turn.y, turn.z, force.x, force.y, force.z]
            };
            let column = |it: &Actuator| Column {
                effect: rows(it.turn, it.force),
                low: it.low,
                high: it.high,
                nominal: it.nominal,
                ease: it.ease,
            };
            all.columns.extend(all.list.iter().map(column));
            allocate(
                &all.columns,
                &rows(turn - all.idle_turn, nominal_force + force),
                &mut self.allocation,
            );
        }

        let mut wheels = DVec3::ZERO;
        for (index, actuator) in all.list.iter().enumerate() {
            let setting =
                all.columns.get(index).map_or(actuator.nominal, |it| it.setting(&self.allocation));
            match actuator.control {
                Control::Wheel(axis) => wheels[axis] = setting,
                Control::Thruster(index, commander) => {
                    (self.thrusters[index].command, self.thrusters[index].commander) =
                        (setting, commander)
                }
                Control::Gimbal(index, axis) => {
                    self.thrusters[index].gimbal[axis] =
                        setting * self.thrusters[index].settings.gimbal_range.tan()
                }
                Control::Propeller(index) => self.propellers[index].command = Some(setting),
                Control::Cyclic(index, axis) => {
                    self.propellers[index].added_cyclic[axis] =
                        setting * self.propellers[index].settings.cyclic_range
                }
            }
        }
        wheels
    }
}

/// A part's offset from the pivot, and its right, up and back, all in the lead ship's axes.
#[inline(always)]
pub(super) fn arm_and_axes<Id>(mount: &Mount, ships: &[Ship<Id>]) -> (DVec3, [DVec3; 3]) {
    let (turn, origin) = &ships[mount.ship].to_lead;
    let (position, axes) = if ships.len() == 1 {
        (mount.position, mount.axes)
    } else {
        (*turn * mount.position, *turn * mount.axes)
    };
    (*origin + position, [axes.x_axis, axes.y_axis, axes.z_axis])
}

/// The direction in which a part pushes, in the lead ship's axes.
pub(super) fn forward_of<Id>(mount: &Mount, ships: &[Ship<Id>]) -> DVec3 {
    let (_, [.., back]) = arm_and_axes(mount, ships);
    -back
}
