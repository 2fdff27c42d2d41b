//! Reading a body's true state, from any callback and in any regime.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::Snapshot;
use cozy_physics_core::orbit::{Conic, Motion};
use cozy_physics_core::stepping;
use glam::{DAffine3, DVec3};

use super::{Bodies, Regime};
use crate::{
    Context, Engine, Reading, ShownState, StepPhase, TrueState, ground, is_same_place, velocity_at,
};

/// A body as it is at the moment of a call.
pub struct Sample<E: Engine> {
    /// The body's id.
    pub id: E::Id,
    /// Its state, [`Self::lead`] seconds after the clock's time.
    pub state: TrueState,
    /// The seconds by which `state` is ahead of the clock: one step if the physics engine has moved
    /// the body before the clock has ticked, and otherwise zero.
    pub lead: f64,
    /// The shown frame at that moment.
    pub frame: Frame,
    /// Whether the game has frozen it.
    pub is_frozen: bool,
    /// None for a point that is no rigid body.
    pub(crate) handle: Option<E::Body>,
    pub(crate) mass: f64,
    /// If it stands for a whole assembly, each of the bodies in that.
    pub(crate) parts: Vec<Self>,
    pub(crate) is_far: bool,
    pub(crate) shown: ShownState,
    pub(crate) server_position: DVec3,
    /// From where it is to where it would be without rounding, in true axes.
    pub(crate) rounding_offset: DVec3,
    pub(crate) dominant: Option<E::Id>,
    pub(crate) gravity_scale: f64,
    /// The factor by which it really feels the field: zero if it is exempt.
    pub(crate) felt_scale: f64,
    /// The true acceleration by the field, and that by the other forces.
    pub(crate) gravity: DVec3,
    pub(crate) other_acceleration: DVec3,
    /// The step that brought it there.
    pub(crate) last_step: f64,
}

impl<E: Engine> Bodies<E> {
    /// Reads any rigid body in the scene, also one that is not in the table.
    ///
    /// For a body on a flat surface, the caller gives the state and the lead that the surface has.
    pub fn sample(
        &mut self,
        id: E::Id,
        on_surface: Option<(TrueState, f64)>,
        cx: &mut Context<E>,
    ) -> Option<Sample<E>> {
        if cx.engine.can_see_scene() {
            self.take_up_edit(id, cx);
        }
        self.sample_as_it_is(id, on_surface, cx)
    }

    /// As [`Self::sample`], without looking whether a script has moved a far body.
    pub(crate) fn sample_as_it_is(
        &self,
        id: E::Id,
        on_surface: Option<(TrueState, f64)>,
        cx: &mut Context<E>,
    ) -> Option<Sample<E>> {
        let (engine, body) = (cx.engine, self.entries.get(&id));
        let is_seen = engine.can_see_scene();
        let handle =
            body.map(|it| it.handle.clone()).or_else(|| is_seen.then(|| engine.body(id))?)?;
        let (reading, mut shown) = match is_seen {
            true => (engine.read_local(&handle), engine.node_state(&handle)?),
            false => self.recorded_state(id, cx)?,
        };
        let rounding = body.map(|body| body.rounding).unwrap_or_default();
        shown.velocity -= rounding.correction_velocity().as_dvec3();
        let server_position =
            if is_seen { engine.server_position(&handle) } else { shown.pose.translation };
        // A body that a script has just placed goes by the planets as they are shown.
        let is_ahead = is_seen
            && cx.phase() == StepPhase::Synced
            && body.is_some_and(|it| it.pull.is_queued || it.regime == Regime::Resting)
            && !self.catch_ups.contains_key(&id)
            && is_same_place(shown.pose.translation, server_position);
        let lead = on_surface.map_or(cx.clock.lead() * f64::from(is_ahead), |(_, lead)| lead);
        let last_step = if lead > 0.0 { lead } else { cx.last_step() };
        let mask = cx.field.map_or(0, |field| field.collision_mask);
        let is_exempt = engine.has_custom_integrator(&handle)
            || !crate::flight::is_in_mask(engine, &handle, mask);
        let felt_scale = if is_exempt { 0.0 } else { reading.gravity_scale };

        let frame = cx.ephemeris.frame_after(lead);
        let other_acceleration = frame.vector_out(cx.other_acceleration(id));
        // What rests has no acceleration of its own to make up for.
        let is_settled = self.rest_entry(id).is_some_and(|entry| entry.constraint.is_settled());
        let is_held = reading.is_frozen || is_settled && shown.velocity == DVec3::ZERO;
        let is_held = is_held || !is_seen && self.regime(id) == Some(Regime::Resting);
        let kept = on_surface.map(|(state, _)| state).or_else(|| self.groups.state_of(id));
        let lag = if is_held { 0.0 } else { last_step / 2.0 };
        let mut state = kept.unwrap_or_else(|| TrueState(frame.state_out(&shown, lag)));
        let gravity = self.gravity_on(id, state.centre(), lead, cx) * felt_scale;
        if kept.is_none() && !is_held {
            state.velocity =
                stepping::path_velocity(state.velocity, gravity + other_acceleration, last_step);
        }
        Some(Sample {
            id,
            state,
            lead,
            frame,
            is_frozen: reading.is_frozen,
            handle: Some(handle),
            mass: reading.mass,
            parts: Vec::new(),
            is_far: self.regime(id) == Some(Regime::OnRails),
            shown,
            server_position,
            rounding_offset: frame.vector_out(rounding.offset().as_dvec3()),
            dominant: self.dominant_of(id),
            gravity_scale: reading.gravity_scale,
            felt_scale,
            gravity,
            other_acceleration,
            last_step,
        })
    }

    /// Whether the table knows where a body was at the last tick.
    pub fn has_record(&self, id: E::Id) -> bool {
        matches!(self.regime(id), Some(Regime::OnRails | Regime::Resting))
            || self.last_pull(id).is_some_and(|it| it.is_queued)
    }

    /// What the last tick knew of a body. That has no attitude for one in flight.
    fn recorded_state(&self, id: E::Id, cx: &mut Context<E>) -> Option<(Reading, ShownState)> {
        let (reading, [offset, spin]) = cx.engine.recorded_reading(self.handle(id)?);
        let shown = match self.regime(id)? {
            Regime::OnRails => cx.ephemeris.frame().state_in(&self.groups.state_of(id)?.0, 0.0),
            Regime::Resting => {
                let entry = self.rest_entry(id)?;
                let planet = entry.planet.and_then(|it| cx.ephemeris.index_of(it));
                let place = RigidState::at_rest(entry.constraint.pose());
                let state = cx.ephemeris.shown_ground(planet, 0.0).state_out(&place, 0.0);
                RigidState { mass_centre: state.pose.matrix3.transpose() * offset, ..state }
            }
            Regime::OnSurface => RigidState::default(),
            Regime::Simulated | Regime::Aboard => {
                let pull = self.last_pull(id).filter(|it| it.is_queued)?;
                // A passenger's own velocity is not read on each tick.
                let carrier =
                    self.still_carrier(id).filter(|_| self.regime(id) == Some(Regime::Aboard));
                let deck = carrier.and_then(|it| self.recorded_state(it, cx));
                let origin = pull.origin.as_dvec3();
                let velocity = deck
                    .map_or(pull.velocity.into(), |(_, deck)| velocity_at(&deck, origin + offset));
                let pose = DAffine3::from_translation(origin);
                RigidState { pose, mass_centre: offset, velocity, spin }
            }
        };
        Some((reading, ShownState(shown)))
    }

    /// The true acceleration that bends the path of `id` at a true `point`, `lead` seconds from now.
    pub(crate) fn gravity_on(
        &self,
        id: E::Id,
        point: DVec3,
        lead: f64,
        cx: &mut Context<E>,
    ) -> DVec3 {
        let is_balanced = |bearer| self.is_zone_balanced(id, bearer);
        cx.gravity.acceleration_at(cx.ephemeris.after(lead), point, is_balanced)
    }

    /// A body's exact state at the clock's time, and the celestial body that it rests on.
    pub fn exact_state(
        &mut self,
        id: E::Id,
        cx: &mut Context<E>,
    ) -> Option<(TrueState, Option<E::Id>)> {
        let sample = self.sample(id, None, cx)?;
        if let Some((planet, mut state)) = self.settled_state(id, cx) {
            state.mass_centre = sample.state.mass_centre;
            return Some((state, Some(cx.ephemeris.id_of(planet))));
        }
        let Sample { mut state, lead, gravity, .. } = sample;
        // A body that has already taken the coming step is put back by that step.
        let travel = (state.velocity - gravity * (lead / 2.0)) * lead;
        state.pose.translation += sample.rounding_offset - travel;
        state.velocity -= gravity * lead;
        Some((state, self.groups.far_group_of(id).and_then(|group| group.path.ground())))
    }

    /// If a body in the engine's hands has settled: its celestial body, and its exact state there.
    pub fn settled_state(&self, id: E::Id, cx: &mut Context<E>) -> Option<(usize, TrueState)> {
        self.rest_entry(id)?;
        let (shown, lag) = (self.shown_state(id, cx)?, cx.lag());
        let stored = cx.ephemeris.frame().state_out(&shown, lag);
        ground::settled_state(id, &stored, self, cx)
    }

    /// The true state of a body whose `stored` state is in true coordinates, but has the velocity
    /// that an engine would store. Also gives the celestial body that it has settled on.
    pub(crate) fn true_state_of(
        &self,
        id: E::Id,
        mut stored: RigidState,
        cx: &mut Context<E>,
    ) -> (TrueState, Option<E::Id>) {
        if let Some((planet, state)) = ground::settled_state(id, &stored, self, cx) {
            return (state, Some(cx.ephemeris.id_of(planet)));
        }
        let scale = self.handle(id).map_or(0.0, |it| cx.engine.read_local(it).gravity_scale);
        stored.velocity += self.gravity_on(id, stored.centre(), 0.0, cx) * (scale * cx.lag());
        (TrueState(stored), None)
    }
}

impl<E: Engine> Sample<E> {
    /// For something that is no rigid body, such as a character, with this `state` at the clock's time.
    pub fn of_point(id: E::Id, state: TrueState, cx: &mut Context<E>) -> Self {
        let (frame, scale) = (cx.ephemeris.frame(), f64::from(cx.field.is_some()));
        Self {
            id,
            state,
            lead: 0.0,
            frame,
            is_frozen: true,
            handle: None,
            mass: 0.0,
            parts: Vec::new(),
            is_far: false,
            shown: ShownState(frame.state_in(&state, 0.0)),
            server_position: DVec3::ZERO,
            rounding_offset: DVec3::ZERO,
            dominant: None,
            gravity_scale: 1.0,
            felt_scale: scale,
            gravity: cx.gravity_at(state.centre(), 0.0, Some(id)) * scale,
            other_acceleration: DVec3::ZERO,
            last_step: cx.last_step(),
        }
    }

    /// The true acceleration by the forces that we give it.
    pub fn acceleration(&self) -> DVec3 {
        self.gravity + self.other_acceleration
    }

    /// Its state without the rounding that the engine's steps have added to its position.
    pub fn unrounded(&self) -> TrueState {
        let mut state = self.state;
        state.pose.translation += self.rounding_offset;
        state
    }

    /// The offset and the velocity of its centre of mass from `body`, or from the dominant body, in
    /// shown axes.
    pub fn relative_motion(&self, body: Option<usize>, cx: &mut Context<E>) -> [DVec3; 2] {
        let (.., Motion { position, velocity, .. }) = self.seen_from(body, cx);
        [position, velocity].map(|it| self.frame.vector_in(it))
    }

    /// The conic that it is on round `body`, or round the dominant body, and that body.
    pub fn conic(&self, body: Option<usize>, cx: &mut Context<E>) -> Option<(Conic, usize)> {
        let (snapshot, body, Motion { position: offset, velocity, .. }) = self.seen_from(body, cx);
        let gm = snapshot.system().body(body?).gm() * self.felt_scale;
        Some((Conic { gm, offset, velocity }, body?))
    }

    /// The system at its moment, the body to measure from, and its true motion relative to that.
    /// In empty space, the motion is relative to the system.
    pub(crate) fn seen_from<'a>(
        &self,
        body: Option<usize>,
        cx: &'a mut Context<E>,
    ) -> (&'a Snapshot, Option<usize>, Motion) {
        let (snapshot, position) = (cx.ephemeris.after(self.lead), self.state.centre());
        let body = body.or_else(|| snapshot.dominant_at(position));
        let own = Motion { position, velocity: self.state.velocity, acceleration: self.gravity };
        (snapshot, body, own - body.map_or_else(Motion::default, |body| snapshot.motions()[body]))
    }
}
