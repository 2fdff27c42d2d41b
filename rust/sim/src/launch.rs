//! Setting a body's true state, from any callback.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::{Launch, Snapshot};
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::prediction::Burn;
use cozy_physics_core::{Limits, OutOfRange, stepping};
use glam::{DAffine3, DVec3};

use crate::bodies::{CatchUp, Transition};
use crate::resting::RestEntry;
use crate::{Bodies, Context, Engine, Regime, Sample, StepPhase, TrueState, is_same_place};

/// The path to put a body on, relative to a celestial body.
#[derive(Clone, Copy, Debug)]
pub enum LaunchTarget {
    /// A circle through where it is.
    Circle,
    /// An ellipse with these distances from the centre.
    Ellipse {
        /// The least distance.
        periapsis: f64,
        /// The greatest distance.
        apoapsis: f64,
    },
    /// This relative velocity, in shown axes.
    Velocity(DVec3),
    /// This velocity in true coordinates.
    TrueVelocity(DVec3),
    /// At rest over the ground, and turning with it.
    Ground,
    /// A change of velocity. One whose time is just past is flown as if it had been on time.
    Burn(Burn),
}

/// Why a launch is refused. A text that starts with a verb follows the body's name.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum LaunchError {
    /// There is no dominant body.
    #[error("is beyond the influence of every body. Move it nearer to one.")]
    NoBody,
    /// The body has no direction from the centre.
    #[error("is at the very centre of the body, where there is no orbit. Set its position first.")]
    AtCentre,
    /// Its gravity scale is not positive.
    #[error("is pushed away from the body, so it cannot orbit. Use a gravity_scale above 0.")]
    Repelled,
    /// The result is too large.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

/// The state that a launch gives a body, at the moment of its [`Sample`].
#[derive(Clone, Copy, Debug)]
pub struct PlannedLaunch {
    /// The new state.
    pub state: TrueState,
    /// Whether the position changes too.
    pub moves: bool,
}

impl LaunchTarget {
    /// Refuses numbers that are out of range.
    pub fn validate(self) -> Result<(), OutOfRange> {
        match self {
            Self::Circle | Self::Ground => Ok(()),
            Self::Ellipse { periapsis, apoapsis } => {
                Limits::LENGTH.check("periapsis", periapsis)?;
                Limits::LENGTH.check("apoapsis", apoapsis).map(drop)
            }
            Self::Burn(Burn { prograde, normal, radial, .. }) => {
                let parts = [("prograde", prograde), ("normal", normal), ("radial", radial)];
                parts
                    .into_iter()
                    .try_for_each(|(name, it)| Limits::COORDINATE.check(name, it).map(drop))
            }
            Self::Velocity(velocity) | Self::TrueVelocity(velocity) => {
                Limits::COORDINATE.check_each("velocity", velocity).map(drop)
            }
        }
    }

    /// Works out the launch relative to `body`, or to the dominant body. It changes nothing.
    pub fn plan<E: Engine>(
        self,
        sample: &Sample<E>,
        body: Option<usize>,
        cx: &mut Context<E>,
    ) -> Result<PlannedLaunch, LaunchError> {
        let (snapshot, body, relative) = sample.seen_from(body, cx);
        let reference = body.map_or_else(Motion::default, |body| snapshot.motions()[body]);
        let launch = self.relative(snapshot, body, relative, reference.velocity, sample)?;
        let moves = launch.offset != relative.position
            && (matches!(self, Self::Burn(_)) || !is_same_place(launch.offset, relative.position));
        let mut state = sample.state;
        state.pose.translation += (launch.offset - relative.position) * f64::from(moves);
        state.velocity = reference.velocity + launch.velocity;
        if let (Self::Ground, Some(body)) = (self, body) {
            state.spin = Frame::ground(snapshot, body).spin;
        }
        Ok(PlannedLaunch { state, moves })
    }

    fn relative<E: Engine>(
        self,
        snapshot: &Snapshot,
        body: Option<usize>,
        motion: Motion,
        reference_velocity: DVec3,
        sample: &Sample<E>,
    ) -> Result<Launch, LaunchError> {
        let (system, offset, scale) = (snapshot.system(), motion.position, sample.gravity_scale);
        let in_place = |velocity| Some(Launch { offset, velocity });
        let launch = match (self, body) {
            (Self::Velocity(velocity), _) => in_place(sample.frame.vector_out(velocity)),
            (Self::TrueVelocity(velocity), _) => in_place(velocity - reference_velocity),
            (Self::Burn(burn), _) => {
                let late = (snapshot.time() - burn.time).max(0.0);
                let then =
                    [offset - motion.velocity * late, motion.velocity - motion.acceleration * late];
                let change = burn.change(system.plane(), then[0], then[1]);
                Some(Launch { offset: offset + change * late, velocity: motion.velocity + change })
            }
            (_, None) => return Err(LaunchError::NoBody),
            (Self::Ground, Some(body)) => {
                in_place(Frame::ground(snapshot, body).spin.cross(offset))
            }
            (Self::Circle, Some(body)) => Launch::circle(system, body, offset, scale),
            (Self::Ellipse { periapsis, apoapsis }, Some(body)) => {
                Launch::ellipse(system, body, offset, scale, periapsis, apoapsis)
            }
        };
        launch
            .ok_or(offset.try_normalize().map_or(LaunchError::AtCentre, |_| LaunchError::Repelled))
    }
}

impl<E: Engine> Bodies<E> {
    /// Carries out a launch, for a body that is not on a flat surface.
    ///
    /// If gravity was already queued for this step, the caller has the body pulled again.
    pub fn launch(
        &mut self,
        sample: &Sample<E>,
        PlannedLaunch { mut state, moves }: PlannedLaunch,
        cx: &mut Context<E>,
    ) -> Result<(), LaunchError> {
        let (&Sample { id, lead, last_step, frame, .. }, handle) = (sample, &sample.handle);
        let gravity = cx.gravity_at(state.centre(), lead, Some(id));
        let felt = gravity * sample.felt_scale + sample.other_acceleration;
        let stored = stepping::stored_velocity(state.velocity, felt, last_step);
        let shown = frame.state_in(&RigidState { velocity: stored, ..state.0 }, last_step / 2.0);
        Limits::COORDINATE.check_each("The resulting velocity", shown.velocity)?;

        if sample.is_far || !sample.is_frozen && cx.reach().is_some_and(|it| it.excludes(&shown)) {
            let travel = state.velocity * lead;
            state.pose.translation -= travel;
            self.put_on_rails(id, state, None, cx);
            return Ok(());
        }
        self.set_regime(id, Transition::Simulated { hold: None }, cx.engine);
        if let Some(body) = self.get_mut(id) {
            (body.is_launched, body.rounding) = (true, Default::default());
            cx.engine.review(&mut body.handle);
        }
        cx.engine.set_velocity(handle, shown.velocity);
        crate::flight::check_speed(cx.engine, id, shown.velocity.as_vec3a());
        if state.spin != sample.state.spin {
            cx.engine.set_spin(handle, shown.spin);
        }
        if moves {
            cx.engine.set_pose(handle, shown.pose);
        }
        let has_missed_step =
            matches!(cx.phase(), StepPhase::Stepped | StepPhase::Synced) && lead == 0.0;
        let catch_up = has_missed_step.then(|| {
            let step = cx.clock.lead();
            let pull = frame.apparent_after(shown.centre(), shown.velocity, felt, last_step / 2.0);
            CatchUp {
                origin: if moves { shown.pose } else { sample.shown.pose }.translation,
                server_position: sample.server_position,
                kick: pull * (cx.clock.force_scale() * step),
                turn: DVec3::ZERO,
                step,
            }
        });
        self.set_catch_up(id, catch_up);
        Ok(())
    }

    /// Gives a body that is not on a flat surface this `state`, at the clock's time. It keeps its
    /// own centre of mass.
    pub fn place(
        &mut self,
        id: E::Id,
        mut state: TrueState,
        cx: &mut Context<E>,
    ) -> Result<(), LaunchError> {
        Limits::COORDINATE.check_each("The resulting velocity", state.velocity)?;
        let Some(handle) = self.handle(id).cloned().or_else(|| cx.engine.body(id)) else {
            return Ok(());
        };
        state.mass_centre = cx.engine.node_state(&handle).unwrap_or_default().mass_centre;
        let shown = cx.ephemeris.frame().state_in(&state, 0.0);
        if self.regime(id) == Some(Regime::OnRails)
            || cx.reach().is_some_and(|it| it.excludes(&shown))
        {
            self.put_on_rails(id, state, None, cx);
            cx.engine.reset_interpolation(&handle);
            return Ok(());
        }
        cx.engine.set_pose(&handle, shown.pose);
        cx.engine.set_spin(&handle, shown.spin);
        cx.engine.reset_interpolation(&handle);
        let Some(sample) = self.sample(id, None, cx) else { return Ok(()) };
        let planned = LaunchTarget::TrueVelocity(state.velocity).plan(&sample, None, cx)?;
        self.launch(&sample, planned, cx)
    }

    /// Has a body rest on `planet`, at this `pose` in the ground's coordinates.
    pub fn place_on_ground(
        &mut self,
        id: E::Id,
        planet: usize,
        pose: DAffine3,
        cx: &mut Context<E>,
    ) -> Result<(), LaunchError> {
        let Some(own) = self.handle(id).and_then(|it| cx.engine.node_state(it)) else {
            return Ok(());
        };
        let local = RigidState { mass_centre: own.mass_centre, ..RigidState::at_rest(pose) };
        let state = TrueState(cx.ephemeris.true_ground(planet).state_out(&local, 0.0));
        self.place(id, state, cx)?;
        if let Some(handle) = self.handle(id).cloned()
            && let Some(catch_up) = self.catch_up_mut(id)
        {
            // The ground would have borne it through the step that it has missed.
            let ground = cx.ephemeris.shown_ground(Some(planet), catch_up.step);
            let velocity = ground.state_out(&local, catch_up.step / 2.0).velocity;
            catch_up.kick = velocity - cx.engine.node_velocity(&handle);
        }
        let planet = cx.ephemeris.id_of(planet);
        match self.regime(id) {
            Some(Regime::OnRails) => self.put_on_rails(id, state, Some(planet), cx),
            _ => self.simulate_on(id, Some((planet, pose)), cx.engine),
        }
        Ok(())
    }

    /// Has the engine simulate a body. If it may sleep, it counts as settled on this `ground`: a
    /// celestial body, and a pose in that ground's coordinates.
    pub(crate) fn simulate_on(&mut self, id: E::Id, ground: Option<(E::Id, DAffine3)>, engine: &E) {
        let ground = ground.filter(|_| self.handle(id).is_some_and(|it| engine.can_sleep(it)));
        let hold = ground.map(|(planet, pose)| RestEntry::settled(planet, pose));
        self.set_regime(id, Transition::Simulated { hold }, engine);
    }
}
