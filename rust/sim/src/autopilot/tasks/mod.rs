//! What an autopilot can be asked to do. All vectors here are true ones.

mod ascent;
mod burn;
mod descent;
mod docking;
mod hover;
mod plan;
mod situation;

use std::f64::consts::PI;
use std::sync::Arc;

use cozy_physics_core::prediction::{Burn, Forces, InitialState};
use glam::{DMat3, DVec3};
use situation::FlightState;
pub use situation::{Planet, Port, Situation};

use super::Demand;
use crate::propulsion::{Conditions, PoweredAssembly};

/// The steps that a task waits for an engine or a way to turn. The physics engine may need them to
/// tell a new body's inertia, or a game to drop a stage.
const GRACE_STEPS: u32 = 10;

/// Why a task has been given up. Each text names the fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each has its text")]
pub enum Failure {
    #[error(
        "The craft has no main engine that works here. A jet or a CozyPropeller needs air. Add a CozyThruster that is a rocket."
    )]
    NoEngine,
    #[error("The craft has no fuel left. Fill its CozyFuelTank.")]
    NoFuel,
    #[error("The craft has too little fuel for that. Give it more fuel, or less mass.")]
    TooLittleFuel,
    #[error("The craft's thrust cannot carry its weight. Give it more thrust, or less mass.")]
    TooLittleThrust,
    #[error(
        "The craft has no way to turn. Set wheel_torque or a gimbal_range, or add control thrusters."
    )]
    CannotTurn,
    #[error(
        "The craft cannot hold its attitude. Give it more torque, or aim its thrust through its centre of mass."
    )]
    LostControl,
    #[error("The craft cannot push every way. Add control thrusters that face each side.")]
    NoJets,
    #[error("The target is too far for the control thrusters. Fly a rendezvous first.")]
    TooFar,
    #[error("The target or a port has left the scene. Choose another.")]
    LostTarget,
    #[error("The craft is not near that celestial body, or any. Fly a transfer first.")]
    NoBody,
    #[error("There is no ground below the craft. Fly over some first.")]
    NoGround,
    #[error("The time of a burn has passed. Plan it anew.")]
    MissedBurn,
    #[error("The craft is getting no nearer to its goal. See that nothing holds or blocks it.")]
    Stuck,
    #[error("The craft cannot reach that orbit. Let it turn faster, or choose a greater height.")]
    NoOrbit,
}

/// What has come of a step of a task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Progress {
    /// Nothing to tell.
    Going,
    /// It has begun the planned burn of this time.
    Burning(f64),
    /// It is where it was sent, and goes on holding that.
    Arrived,
    /// It has ended.
    Finished(Result<(), Failure>),
}

/// A step's demand and news, or none if the task is done.
type Step = Result<Option<(Demand, Progress)>, Failure>;

fn require(condition: bool, failure: Failure) -> Result<(), Failure> {
    if condition { Ok(()) } else { Err(failure) }
}

fn going(demand: Demand) -> Step {
    Ok(Some((demand, Progress::Going)))
}

enum Kind {
    Plan(Box<plan::PlanFlight>),
    Ascent(ascent::Ascent),
    Descent(descent::Descent),
    Hover(hover::Hover),
    Docking(docking::Docking),
}

/// Something that an autopilot does by itself, from start to end.
pub struct Task {
    kind: Kind,
    /// The steps that it has been without an engine or a way to turn.
    unable: u32,
    /// The seconds for which it has pointed far from where it should.
    astray: f64,
    disturbance: situation::Disturbance,
    has_arrived: bool,
}

impl Task {
    /// Flies the path that these `burns` give a ship with these `forces` and this `start`, and that
    /// is to be right at the time of its `arrival`.
    pub fn fly(
        forces: Forces,
        start: InitialState,
        burns: Arc<[Burn]>,
        arrival: Option<f64>,
    ) -> Self {
        Self::of(Kind::Plan(Box::new(plan::PlanFlight::new(forces, start, burns, arrival))))
    }

    /// Climbs to a circle at this `height`, setting out on this `heading` from north toward east.
    pub fn ascend(height: f64, heading: f64) -> Self {
        Self::of(Kind::Ascent(ascent::Ascent::new(height, heading)))
    }

    /// Lands at a `site` in the ground's coordinates, or wherever it can.
    pub fn land(site: Option<DVec3>) -> Self {
        Self::of(Kind::Descent(descent::Descent::new(site)))
    }

    /// Keeps its centre of mass at a `point` in the ground's coordinates.
    pub fn hover(point: DVec3) -> Self {
        Self::of(Kind::Hover(hover::Hover::new(point)))
    }

    /// Brings its port face to face with another.
    pub fn dock() -> Self {
        Self::of(Kind::Docking(docking::Docking::default()))
    }

    /// Whether the next step needs [`Situation::path`].
    pub fn needs_path(&self) -> bool {
        matches!(&self.kind, Kind::Plan(plan) if plan.needs_path())
    }

    /// Whether the next step needs [`Situation::ground_distance`].
    pub fn needs_ground(&self) -> bool {
        matches!(self.kind, Kind::Descent(_))
    }

    /// Whether it is flown against gravity, where a slow turn costs more than a burn would.
    pub(super) fn is_near_ground(&self) -> bool {
        matches!(self.kind, Kind::Ascent(_) | Kind::Descent(_) | Kind::Hover(_))
    }

    /// Whether it has said that it is where it was sent.
    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    /// Starts again from where the craft now is. Says whether it can: a plan cannot.
    pub fn restart(&mut self) -> bool {
        match &mut self.kind {
            Kind::Plan(_) => return false,
            Kind::Ascent(it) => it.restart(),
            Kind::Descent(it) => it.restart(),
            Kind::Hover(_) => {}
            Kind::Docking(it) => *it = docking::Docking::default(),
        }
        (self.unable, self.astray, self.disturbance) = Default::default();
        true
    }

    pub(super) fn move_hover(&mut self, new: &Self) -> bool {
        let (Kind::Hover(own), Kind::Hover(new)) = (&mut self.kind, &new.kind) else {
            return false;
        };
        (*own, self.has_arrived) = (*new, false);
        true
    }

    fn of(kind: Kind) -> Self {
        Self { kind, unable: 0, astray: 0.0, disturbance: Default::default(), has_arrived: false }
    }

    fn step(&mut self, mut flight: FlightState) -> Step {
        let abilities = flight.abilities;
        let needs_main = match self.kind {
            Kind::Docking(_) => false,
            Kind::Hover(_) => abilities.jets == 0.0,
            _ => true,
        };
        let lack =
            match (needs_main && abilities.main + abilities.solid <= 0.0, abilities.turn <= 0.0) {
                (true, _) => {
                    Some(if abilities.is_starved { Failure::NoFuel } else { Failure::NoEngine })
                }
                (_, true) => Some(Failure::CannotTurn),
                _ => None,
            };
        self.unable = if lack.is_some() { self.unable + 1 } else { 0 };
        if let Some(lack) = lack {
            return if self.unable > GRACE_STEPS { Err(lack) } else { going(Demand::default()) };
        }
        self.astray = if flight.error > 0.5 { self.astray + flight.step } else { 0.0 };
        if self.astray > 5.0 + 4.0 * abilities.turn_time(PI) {
            return Err(Failure::LostControl);
        }
        flight.disturbance = self.disturbance.update(&flight);
        let step = match &mut self.kind {
            Kind::Plan(it) => it.step(&flight),
            Kind::Ascent(it) => it.step(&flight),
            Kind::Descent(it) => it.step(&flight),
            Kind::Hover(it) => it.step(&flight),
            Kind::Docking(it) => it.step(&flight),
        }?;
        let Some((demand, progress)) = step else { return Ok(None) };
        let pointing = demand.pointing.unwrap_or_default();
        require(
            (demand.jets + pointing.direction + pointing.rate + demand.main).is_finite(),
            Failure::LostControl,
        )?;
        let is_old_news =
            progress == Progress::Arrived && std::mem::replace(&mut self.has_arrived, true);
        Ok(Some((demand, if is_old_news { Progress::Going } else { progress })))
    }
}

/// Notices that a task is getting nowhere.
#[derive(Clone, Copy, Debug, Default)]
struct Watchdog {
    best: Option<f64>,
    waited: f64,
}

impl Watchdog {
    /// Fails if what is `left` has not shrunk by a thousandth within `patience` seconds of steps.
    fn check(&mut self, left: f64, step: f64, patience: f64) -> Result<(), Failure> {
        if self.best.is_none_or(|best| left < 0.999 * best) {
            (self.best, self.waited) = (Some(left), 0.0);
        }
        self.waited += step;
        if self.waited > patience { Err(Failure::Stuck) } else { Ok(()) }
    }
}

impl<Id: Copy + PartialEq> PoweredAssembly<Id> {
    /// Takes one step of the task of the autopilot at the index `pilot`, and drops a task that has
    /// ended. It comes between [`Self::measure`] and [`Self::step`].
    pub fn guide(
        &mut self,
        pilot: usize,
        situation: Result<&Situation, Failure>,
        cx: &Conditions,
    ) -> Progress {
        let abilities = self.abilities(pilot, cx);
        let (axes, autopilot) =
            (DMat3::from_quat(cx.frame.orientation) * self.whole.axes, &mut self.autopilots[pilot]);
        let (thrust, error) = (cx.frame.vector_out(self.acceleration), autopilot.error());
        let Some(assignment) = &mut autopilot.assignment else { return Progress::Going };
        let step = situation.and_then(|situation| {
            let (time, step, is_flat, units_per_meter) =
                (cx.time, cx.step, cx.is_flat, cx.fluids.units_per_meter());
            let flight = FlightState {
                situation,
                abilities,
                time,
                step,
                is_flat,
                units_per_meter,
                axes,
                error,
                thrust,
                gained: self.gained,
                disturbance: DVec3::ZERO,
            };
            assignment.task.step(flight)
        });
        match step {
            Ok(Some((demand, progress))) => {
                autopilot.demand = Some((demand, cx.time));
                if let (Progress::Burning(time), Some(tell)) = (progress, &assignment.on_burn) {
                    tell(time);
                }
                progress
            }
            ended => {
                autopilot.assign(None);
                Progress::Finished(ended.map(drop))
            }
        }
    }
}
