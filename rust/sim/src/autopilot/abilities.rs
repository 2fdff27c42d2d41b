//! What a craft can do, as a task needs to know it.

use glam::DVec3;

use super::actuators::{Actuators, Usage, forward_of};
use super::turn_limits::TurnLimits;
use crate::propulsion::{Conditions, Mount, MountedThruster, PoweredAssembly, Role, Ship};

/// An engine is one of the main ones if the cosine of its angle to the strongest is above this.
pub(crate) const FACING: f64 = 0.5;

/// The throttle at which a craft lights its main engines to turn, if it has nothing else to turn
/// by.
pub(super) const TURNING_THROTTLE: f64 = 0.15;

/// Near the ground, any craft turns by its main engines if they make it turn this many times as
/// hard.
const WORTH_THE_FUEL: f64 = 4.0;

/// The slower figures are measured anew after this many steps.
const MEASURED_EVERY: u32 = 30;

/// The engines that push a craft in a task, or by the autopilot's throttle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MainEngines {
    stage: i64,
    strongest: DVec3,
    /// The direction of their push, in the lead ship's axes.
    pub axis: DVec3,
    /// Along `axis`: the force that can be throttled, the force that cannot, and that of solid
    /// motors that have yet to be lit.
    pub force: f64,
    pub fixed: f64,
    pub unlit: f64,
    flow: f64,
    lag: f64,
    pub has_rotors: bool,
}

impl MainEngines {
    pub fn faces<Id>(&self, mount: &Mount, ships: &[Ship<Id>]) -> bool {
        forward_of(mount, ships).dot(self.strongest) > FACING
    }

    pub fn has_thruster<Id>(&self, thruster: &MountedThruster<Id>, ships: &[Ship<Id>]) -> bool {
        let settings = &thruster.settings;
        settings.role == Role::Main
            && settings.stage == self.stage
            && thruster.available > 0.0
            && self.faces(&thruster.mount, ships)
    }

    /// The share of their push that gives this `force`.
    pub(super) fn share_for(&self, force: f64) -> f64 {
        if self.force > 0.0 {
            ((force - self.fixed) / self.force).clamp(0.0, 1.0)
        } else {
            f64::from(force > 0.0)
        }
    }
}

/// What a craft can do, in the world's units.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Abilities {
    /// The direction of the main engines' push, in the lead ship's axes.
    pub axis: DVec3,
    /// The greatest acceleration by the main engines, and that by the unlit solid motors besides.
    pub main: f64,
    pub solid: f64,
    /// The share of its mass that the craft loses each second at full throttle.
    pub mass_rate: f64,
    /// The seconds by which the main engines' thrust follows the throttle.
    pub main_lag: f64,
    pub has_rotors: bool,
    /// Whether it has a main engine that has no fuel.
    pub is_starved: bool,
    pub delta_v: f64,
    /// The least acceleration by the control thrusters along any of its axes.
    pub jets: f64,
    /// The least angular acceleration by which it can swing `axis`.
    pub turn: f64,
    /// Whether the craft lights its main engines in order to turn.
    pub turns_under_power: bool,
    pub max_turn_rate: f64,
    /// The seconds in which it corrects a small error of attitude.
    pub delay: f64,
}

impl Abilities {
    /// The seconds that it takes to turn by `angle`, and to settle.
    pub fn turn_time(&self, angle: f64) -> f64 {
        let cruising = if self.max_turn_rate > 0.0 { angle / self.max_turn_rate } else { 0.0 };
        2.2 * (angle / self.turn.max(1e-4)).sqrt() + cruising + 3.0 * self.delay
    }

    /// The seconds that `delta_v` takes at this `acceleration`, and those after which half of its
    /// effect on the position has come.
    pub fn burn_time(&self, delta_v: f64, acceleration: f64) -> [f64; 2] {
        let (plain, ratio) = (
            delta_v / acceleration,
            (delta_v * self.mass_rate / self.main.max(acceleration)).min(30.0),
        );
        if ratio < 1e-6 {
            return [plain, plain / 2.0];
        }
        let share = -(-ratio).exp_m1() / ratio;
        [plain * share, plain * (1.0 - share) / ratio]
    }
}

/// The figures that are slow to work out, and what the autopilot has learnt of its engines.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Measured {
    pub last: Abilities,
    steps_left: u32,
    /// The counts of ships and thrusters, and the stage, that `last` was measured for.
    known_for: (usize, usize, i64),
    /// What gimbals and tail rotors add to the direction of the main push, in steady flight.
    pub trim: DVec3,
}

impl<Id: Copy + PartialEq> PoweredAssembly<Id> {
    pub(crate) fn main_engines(&self, at_full_speed: bool, cx: &Conditions) -> MainEngines {
        let units = cx.fluids.units_per_meter();
        let mains = || {
            self.thrusters.iter().filter(|it| it.settings.role == Role::Main && it.available > 0.0)
        };
        let stage = mains().map(|it| it.settings.stage).min().unwrap_or_default();
        let rotors = || {
            self.propellers.iter().filter_map(|it| Some((&it.mount, it.authority(at_full_speed)?)))
        };
        let forward = |mount| forward_of(mount, &self.ships);
        let pushes =
            mains().filter(|it| it.settings.stage == stage).map(|it| (self.rank(it), &it.mount));
        let of_rotors = self
            .propellers
            .iter()
            .filter_map(|it| it.authority(true).map(|most| (most.slope.x * most.high, &it.mount)));
        let strongest = pushes
            .chain(of_rotors)
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(DVec3::ZERO, |(_, mount)| forward(mount));

        let mut main = MainEngines { stage, strongest, ..MainEngines::default() };
        let [mut force, mut fixed, mut unlit] = [DVec3::ZERO; 3];
        let group = main;
        for thruster in self.thrusters.iter().filter(|it| group.has_thruster(it, &self.ships)) {
            let (sum, thrust) = match (thruster.is_lit, thruster.is_solid()) {
                (true, _) => (&mut fixed, thruster.thrust),
                (_, true) => (&mut unlit, thruster.available),
                _ => (&mut force, thruster.available),
            };
            *sum += forward(&thruster.mount) * (thrust * units);
            (main.flow, main.lag) =
                (main.flow + thruster.flow, main.lag.max(thruster.settings.response_time));
        }
        let mut offset = 0.0;
        for (mount, authority) in rotors().filter(|(mount, _)| group.faces(mount, &self.ships)) {
            force += forward(mount) * (authority.slope.x * authority.high * units);
            (offset, main.lag, main.has_rotors) =
                (offset + authority.offset.x * units, main.lag.max(authority.lag), true);
        }
        let axis = (force + fixed + unlit).normalize_or(strongest);
        MainEngines {
            axis,
            force: force.dot(axis),
            fixed: fixed.dot(axis) + offset,
            unlit: unlit.dot(axis),
            ..main
        }
    }

    /// The thruster of the highest rank says which way is forward. Two like ships may have docked
    /// nose to nose, and the one with the autopilot then leads.
    pub(crate) fn rank(&self, thruster: &MountedThruster<Id>) -> f64 {
        thruster.available * if thruster.mount.ship == self.lead_index() { 1.001 } else { 1.0 }
    }

    /// Whether it has nothing to turn by but its main engines.
    fn has_only_main_engines(&self) -> bool {
        self.wheel_torque() == 0.0
            && !self
                .thrusters
                .iter()
                .any(|it| it.settings.role == Role::Control && it.available > 0.0)
    }

    /// The seconds in which the attitude control corrects a small error, with these `actuators`.
    pub(super) fn control_delay(&self, actuators: &Actuators, step: f64) -> f64 {
        // A joint passes a torque on only over several steps.
        let steps = if self.whole.inertia_ratio > 1.001 {
            (2.0 * self.whole.inertia_ratio.sqrt()).clamp(5.0, 30.0)
        } else {
            2.0
        };
        steps * step + 2.0 * actuators.lag
    }

    /// What the craft can do under the autopilot at the index `pilot`. It follows
    /// [`Self::measure`].
    pub(super) fn abilities(&mut self, pilot: usize, cx: &Conditions) -> Abilities {
        let (main, mass, measured) =
            (self.main_engines(true, cx), self.whole.mass, self.autopilots[pilot].abilities);
        let known_for = (self.ships.len(), self.thrusters.len(), main.stage);
        let nose = self.autopilots[pilot].mount.forward();
        let mut abilities = Abilities {
            axis: (main.axis + measured.trim).normalize_or(nose),
            main: (main.force + main.fixed) / mass,
            solid: main.unlit / mass,
            mass_rate: main.flow / mass,
            main_lag: main.lag,
            has_rotors: main.has_rotors,
            is_starved: self.thrusters.iter().any(|it| {
                it.settings.role == Role::Main && it.settings.enabled && !it.can_burn(&self.tanks)
            }),
            max_turn_rate: self.autopilots[pilot].settings.max_turn_rate,
            ..measured.last
        };
        let is_due =
            measured.steps_left == 0 || measured.known_for != known_for || abilities.turn == 0.0;

        if is_due {
            self.release_engines();
            let mut actuators = Actuators::default();
            let mut turn_at = |share| {
                let usage = Usage {
                    main: Some((main, share)),
                    lights_solids: true,
                    pushes: false,
                    at_full_speed: true,
                };
                self.list_actuators(&mut actuators, &usage, cx);
                swing_limit(abilities.axis, &actuators, cx.is_flat)
            };
            let is_near_ground = self.autopilots[pilot]
                .assignment
                .as_ref()
                .is_some_and(|it| it.task.is_near_ground());
            if main.has_rotors {
                abilities.turn = turn_at(0.5);
                abilities.turns_under_power = self.has_only_main_engines();
            } else {
                let (coasting, powered) = (turn_at(0.0), turn_at(TURNING_THROTTLE));
                abilities.turns_under_power = self.has_only_main_engines()
                    || is_near_ground && powered > WORTH_THE_FUEL * coasting;
                abilities.turn = if abilities.turns_under_power { powered } else { coasting };
            }
            if self.is_on_rails && abilities.turn == 0.0 && !actuators.list.is_empty() {
                // The physics engine tells no inertia of a far ship.
                abilities.turn = 0.3;
            }
            let axes = DVec3::AXES
                .into_iter()
                .take(if cx.is_flat { 2 } else { 3 })
                .flat_map(|it| [it, -it]);
            abilities.jets =
                axes.map(|it| actuators.push_along(it)).fold(f64::INFINITY, f64::min) / mass;
            abilities.delay = self.control_delay(&actuators, cx.step);
            abilities.delta_v = if main.has_rotors {
                f64::INFINITY
            } else {
                self.delta_v_and_time()[0] * cx.fluids.units_per_meter()
            };
        }
        let trim = if measured.known_for == known_for { measured.trim } else { DVec3::ZERO };
        self.autopilots[pilot].abilities = Measured {
            last: abilities,
            steps_left: if is_due { MEASURED_EVERY } else { measured.steps_left - 1 },
            known_for,
            trim,
        };
        abilities
    }
}

/// The least angular acceleration by which these `actuators` can swing `axis`.
fn swing_limit(axis: DVec3, actuators: &Actuators, is_flat: bool) -> f64 {
    let swings = if is_flat { [DVec3::Z; 2] } else { axis.any_orthonormal_pair().into() };
    let mut limits = TurnLimits::default();
    swings.into_iter().flat_map(|it| limits.about(it, actuators)).fold(f64::INFINITY, f64::min)
}
