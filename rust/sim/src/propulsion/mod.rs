//! The engines, the fuel and the autopilots of one assembly.
//!
//! The caller copies each ship's state in, calls [`PoweredAssembly::step`], and applies each ship's
//! wrench. The fuel of that step is taken by [`PoweredAssembly::finish_step`], once it has happened.

mod controls;
mod fuel;
mod mass;
mod path;
mod performance;
mod propeller;
mod tank;
mod thruster;

use cozy_physics_core::aero::{FluidEnvironment, RigidBody, Wrench};
use cozy_physics_core::frame::Frame;
use cozy_physics_core::propulsion::Air;
use fuel::Drain;
use glam::{DMat3, DVec3};
use mass::Attachment;
pub use mass::MassProperties;
pub use performance::Performance;
pub use propeller::{MountedPropeller, PropellerSettings, RPM};
pub use tank::{Tank, TankSettings};
pub(crate) use thruster::Commander;
pub use thruster::{MountedThruster, Role, ThrusterSettings};

use crate::autopilot::{Actuators, Autopilot};

/// Engines that would give more than these accelerations, along and about any axis, give nothing.
/// Much more would soon overflow the 32 bits of a physics engine.
const MAX_ACCELERATION: f64 = 1e9;
const MAX_TURN_ACCELERATION: f64 = 1e7;

/// Where a part sits on its ship.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mount {
    /// The ship's index in its assembly.
    pub ship: usize,
    /// In the ship's axes.
    pub position: DVec3,
    /// The part's right, up and back, in the ship's axes.
    pub axes: DMat3,
}

impl Mount {
    /// In the ship's axes.
    #[inline]
    pub fn forward(&self) -> DVec3 {
        -self.axes.z_axis
    }
}

/// One rigid body of an assembly.
#[derive(Clone, Debug)]
pub struct Ship<Id> {
    /// Its node.
    pub id: Id,
    /// Its shown state, with the velocity that the engine stores.
    pub body: RigidBody,
    /// False while the game has frozen it.
    pub is_free: bool,
    /// What the ground and the game add to the wind round it.
    pub local_wind: DVec3,
    /// What the engines and wheels do to it in the coming step: shown, and about its centre of mass.
    pub wrench: Wrench,
    /// From its axes to those of the lead ship, and its origin there from the pivot.
    pub(crate) to_lead: (DMat3, DVec3),
    attachment: Attachment,
}

impl<Id> Ship<Id> {
    /// A ship whose state has yet to be read.
    pub fn new(id: Id) -> Self {
        Self {
            id,
            body: RigidBody::new(1.0),
            is_free: true,
            local_wind: DVec3::ZERO,
            wrench: Wrench::default(),
            to_lead: Default::default(),
            attachment: Attachment::Unknown,
        }
    }

    /// Whether it can take its wrench, while that is in its own axes.
    fn can_take_wrench(&self) -> bool {
        let Wrench { force, torque } = self.wrench;
        let inertia = self.body.inertia.tensor().diagonal();
        let is_too_much =
            torque.abs().cmpgt(inertia * MAX_TURN_ACCELERATION) & inertia.cmpgt(DVec3::ZERO);
        force.length_squared() <= (MAX_ACCELERATION * self.body.mass).powi(2)
            && torque.is_finite()
            && !is_too_much.any()
    }

    /// Adds a `force` and a `torque` in its own axes, at a `mount`.
    #[inline]
    fn push(&mut self, mount: &Mount, force: DVec3, torque: DVec3) {
        self.wrench.force += force;
        self.wrench.torque += torque + (mount.position - self.body.centre).cross(force);
    }
}

/// What is the same for every assembly in one step.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    /// The air and the water, in shown coordinates.
    pub fluids: &'a FluidEnvironment,
    /// The shown frame.
    pub frame: Frame,
    /// The clock's time.
    pub time: f64,
    /// The length of the coming step.
    pub step: f64,
    /// The seconds by which stored velocities are older than positions.
    pub lag: f64,
    /// Whether the world is 2D.
    pub is_flat: bool,
}

/// Ships that are jointed together, with their parts.
pub struct PoweredAssembly<Id> {
    /// Never empty.
    pub ships: Vec<Ship<Id>>,
    /// Its rockets and jets.
    pub thrusters: Vec<MountedThruster<Id>>,
    /// Its propellers, rotors and screws.
    pub propellers: Vec<MountedPropeller<Id>>,
    /// Its fuel tanks.
    pub tanks: Vec<Tank<Id>>,
    /// Its autopilots. See [`Self::active_autopilot`] for the one that flies it.
    pub autopilots: Vec<Autopilot<Id>>,
    /// The throttle that a glider's pilot gives all main engines.
    pub pilot_throttle: f64,
    /// Whether it is far, so that no torque turns it.
    pub is_on_rails: bool,
    /// Whether it lies still on the ground.
    pub is_resting: bool,
    /// Whether its engines gave nothing in the last step, since they are far too strong for it.
    pub is_overpowered: bool,
    /// The shown point of the ground below it, and the shown up there, if that is near.
    pub ground: Option<[DVec3; 2]>,
    pub(crate) whole: MassProperties,
    /// The shown acceleration by its engines in the last step.
    pub(crate) acceleration: DVec3,
    /// The true change of velocity that its engines have made so far.
    pub(crate) gained: DVec3,
    /// Whether its autopilot had any actuators in the last step, and the dual solution that set
    /// them.
    pub(crate) has_actuators: bool,
    pub(crate) allocation: [f64; 6],
    /// The lead ship for which the attachments hold.
    watched_from: Option<usize>,
    drain: Drain,
    /// The thrust that its path on rails was last given.
    on_path: Option<path::PathKey>,
    /// Whether another machine flies it, so that its autopilots do nothing here.
    is_followed: bool,
    /// The engines whose throttle stands for the command of a pilot or an autopilot on that machine.
    remotely_commanded: Vec<Id>,
}

impl<Id: Copy + PartialEq> PoweredAssembly<Id> {
    /// One ship with no parts.
    pub fn new(ship: Ship<Id>) -> Self {
        let (thrusters, propellers, tanks, autopilots, pilot_throttle, is_on_rails, is_resting) =
            Default::default();
        let (ground, whole, acceleration, gained, allocation, drain, on_path) = Default::default();
        Self {
            ships: vec![ship],
            thrusters,
            propellers,
            tanks,
            autopilots,
            pilot_throttle,
            is_on_rails,
            is_resting,

            is_overpowered: false,
            ground,
            whole,
            acceleration,
            gained,
            has_actuators: false,
            watched_from: None,
            allocation,
            drain,
            on_path,
            is_followed: false,
            remotely_commanded: Vec::new(),
        }
    }

    /// Whether it has any part.
    pub fn has_parts(&self) -> bool {
        self.thrusters.len() + self.propellers.len() + self.tanks.len() + self.autopilots.len() > 0
    }

    /// Takes in the ships and the parts of `other`.
    pub fn join(&mut self, mut other: Self) {
        other.mounts_mut().for_each(|(_, mount)| mount.ship += self.ships.len());
        if self.autopilots.iter().all(|it| it.assignment.is_none()) {
            self.gained = other.gained;
        }
        self.ships.append(&mut other.ships);
        self.thrusters.append(&mut other.thrusters);
        self.propellers.append(&mut other.propellers);
        self.tanks.append(&mut other.tanks);
        self.autopilots.append(&mut other.autopilots);
        self.remotely_commanded.append(&mut other.remotely_commanded);
        self.note_edit();
    }

    /// Each ship as an assembly of its own, in their order.
    pub fn split(self) -> Vec<Self> {
        let Self { gained, acceleration, remotely_commanded: commanded, .. } = self;
        let mut all: Vec<_> = self
            .ships
            .into_iter()
            .map(|it| Ship { attachment: Attachment::Unknown, ..it })
            .map(|it| Self {
                gained,
                acceleration,
                remotely_commanded: commanded.clone(),
                ..Self::new(it)
            })
            .collect();
        self.thrusters.into_iter().for_each(|it| all[it.mount.ship].thrusters.push(it));
        self.propellers.into_iter().for_each(|it| all[it.mount.ship].propellers.push(it));
        self.tanks.into_iter().for_each(|it| all[it.mount.ship].tanks.push(it));
        self.autopilots.into_iter().for_each(|it| all[it.mount.ship].autopilots.push(it));
        all.iter_mut().flat_map(Self::mounts_mut).for_each(|(_, mount)| mount.ship = 0);
        all
    }

    /// Every part, with its mount.
    pub fn mounts_mut(&mut self) -> impl Iterator<Item = (Id, &mut Mount)> {
        (self.thrusters.iter_mut().map(|it| (it.id, &mut it.mount)))
            .chain(self.propellers.iter_mut().map(|it| (it.id, &mut it.mount)))
            .chain(self.tanks.iter_mut().map(|it| (it.id, &mut it.mount)))
            .chain(self.autopilots.iter_mut().map(|it| (it.id, &mut it.mount)))
    }

    /// Takes a part off.
    pub fn remove(&mut self, part: Id) {
        self.thrusters.retain(|it| it.id != part);
        self.propellers.retain(|it| it.id != part);
        self.tanks.retain(|it| it.id != part);
        self.autopilots.retain(|it| it.id != part);
        self.note_edit();
    }

    /// Call it after a change to a part.
    pub fn note_edit(&mut self) {
        self.on_path = None;
    }

    /// Call it when its ships are put somewhere else. Its last step then says nothing of them.
    pub fn note_jump(&mut self) {
        self.autopilots.iter_mut().for_each(Autopilot::forget_motion);
        self.acceleration = DVec3::ZERO;
        self.note_edit();
    }

    /// Whether a step would do nothing, so that its ships need not be read.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.propellers.is_empty()
            && self.pilot_throttle == 0.0
            && self.acceleration == DVec3::ZERO
            && !self.autopilots.iter().any(Autopilot::is_active)
            && self.thrusters.iter().all(MountedThruster::is_idle)
    }

    /// The shown acceleration by its engines in the last step.
    pub fn acceleration(&self) -> DVec3 {
        self.acceleration
    }

    /// Its mass properties as of the last [`Self::measure`].
    pub fn whole(&self) -> &MassProperties {
        &self.whole
    }

    /// The index of the autopilot that flies it. One with a task comes first.
    pub fn active_autopilot(&self) -> Option<usize> {
        (!self.is_followed).then_some(())?;
        let first =
            |is_meant: fn(&Autopilot<Id>) -> bool| self.autopilots.iter().position(is_meant);
        first(|it| it.assignment.is_some() || it.demand.is_some())
            .or_else(|| first(Autopilot::is_active))
    }

    /// The torque of all its reaction wheels about each axis, in newton metres.
    pub(crate) fn wheel_torque(&self) -> f64 {
        self.autopilots.iter().map(|it| it.settings.wheel_torque).sum()
    }

    /// Works out its mass properties from its ships as they are.
    pub fn measure_mass(&mut self) {
        let lead = self.lead_index();
        self.whole = MassProperties::of(&mut self.ships, lead);
    }

    /// Finds the loads that swing, while an autopilot flies.
    fn watch_attachments(&mut self) {
        let lead = self.active_autopilot().map(|it| self.autopilots[it].mount.ship);
        let is_new = std::mem::replace(&mut self.watched_from, lead) != lead;
        let from = self.ships[lead.unwrap_or_default()].body;
        for (index, ship) in self.ships.iter_mut().enumerate() {
            let engines = self.thrusters.iter().map(|it| &it.mount);
            let has_engine = engines
                .chain(self.propellers.iter().map(|it| &it.mount))
                .any(|it| it.ship == index);
            if is_new || has_engine || lead.is_none_or(|it| it == index) {
                ship.attachment = Attachment::Unknown;
            } else {
                ship.attachment.watch(from.axes.mul_transpose_vec3(ship.body.origin - from.origin));
            }
        }
    }

    /// The index of the lead ship: the one that the active autopilot is on, or else the first.
    pub fn lead_index(&self) -> usize {
        self.active_autopilot().map_or(0, |it| self.autopilots[it].mount.ship)
    }

    /// The ship at [`Self::lead_index`].
    pub fn lead_ship(&self) -> &Ship<Id> {
        &self.ships[self.lead_index()]
    }

    /// Works out its mass properties, and what each engine can give, from its ships as they are.
    pub fn measure(&mut self, cx: &Conditions) {
        self.measure_mass();
        let feels_air = self.thrusters.iter().any(|it| it.settings.law.feels_air())
            || self.propellers.iter().any(MountedPropeller::burns_fuel);
        let air = if feels_air { cx.fluids.engine_air_at(self.whole.centre) } else { Air::VACUUM };
        for thruster in &mut self.thrusters {
            thruster.measure(air, self.pilot_throttle, &self.tanks);
        }
        for propeller in &mut self.propellers {
            propeller.measure(
                &self.ships[propeller.mount.ship],
                air,
                self.pilot_throttle,
                &self.tanks,
                cx,
            );
        }
    }

    /// Steers, and gives each ship its wrench. It follows [`Self::measure`].
    pub fn step(&mut self, actuators: &mut Actuators, cx: &Conditions) {
        if self.ships.len() > 1 {
            self.watch_attachments();
        }
        let wheels = self.steer(actuators, cx);
        self.ships.iter_mut().for_each(|ship| ship.wrench = Wrench::default());
        self.thrusters.iter_mut().for_each(|it| it.follow_command(cx.step));
        let burnt = self.draw_fuel(cx.step);

        let (units, count) = (cx.fluids.units_per_meter(), self.propellers.len());
        for thruster in self.thrusters.iter().filter(|it| it.thrust != 0.0) {
            self.ships[thruster.mount.ship].push(
                &thruster.mount,
                thruster.direction() * (thruster.thrust * units),
                DVec3::ZERO,
            );
        }
        for propeller in &mut self.propellers {
            let ship = &mut self.ships[propeller.mount.ship];
            let Wrench { force, torque } =
                propeller.step(&ship.body, self.whole.mass / count as f64, self.ground, cx);
            ship.push(&propeller.mount, force, torque);
        }
        if wheels != DVec3::ZERO {
            let torque = wheels * (self.wheel_torque() * units * units);
            self.whole.share_torque(torque, &mut self.ships);
        }
        self.is_overpowered = !self.ships.iter().all(Ship::can_take_wrench);
        if self.is_overpowered {
            self.ships.iter_mut().for_each(|ship| ship.wrench = Wrench::default());
        }

        // The physics engine keeps one mass for the whole step, while the true one falls.
        let lightening =
            self.whole.mass / (self.whole.mass - burnt / 2.0).max(self.whole.mass / 2.0);
        let mut total = Wrench::default();
        for ship in &mut self.ships {
            let (Wrench { force, torque }, axes) = (ship.wrench, ship.body.axes);
            ship.wrench = Wrench { force: axes * force * lightening, torque: axes * torque };
            if ship.is_free {
                let arm = ship.body.to_global(ship.body.centre) - self.whole.pivot;
                total += Wrench {
                    torque: ship.wrench.torque + arm.cross(ship.wrench.force),
                    ..ship.wrench
                };
            }
        }
        self.acceleration = total.force / self.whole.mass;
        if self.acceleration != DVec3::ZERO {
            self.gained += cx.frame.vector_out(self.acceleration) * cx.step;
        }
        self.note_torque(total.torque, cx.step);
    }

    /// Tells `each` of every engine that has run out of fuel or of air since the last call.
    pub fn take_flame_outs(&mut self, mut each: impl FnMut(Id)) {
        let thrusters = self.thrusters.iter_mut().map(|it| (it.id, &mut it.flame));
        let engines = thrusters.chain(self.propellers.iter_mut().map(|it| (it.id, &mut it.flame)));
        engines.filter(|(_, flame)| **flame == fuel::Flame::JustOut).for_each(|(id, flame)| {
            *flame = fuel::Flame::Out;
            each(id);
        });
    }
}
