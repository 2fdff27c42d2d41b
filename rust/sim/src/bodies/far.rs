//! Putting a body on rails, showing it there, and taking up what scripts do to its node.

use cozy_physics_core::frame::RigidState;

use super::{Bodies, Regime, Transition};
use crate::rails::Member;
use crate::{Context, Engine, ShownState, StepPhase, TrueState};

impl<E: Engine> Bodies<E> {
    /// Takes a body from the engine. Its `state` is of the clock's time, and it may be known to
    /// rest on the celestial body `ground`.
    pub(crate) fn put_on_rails(
        &mut self,
        id: E::Id,
        state: TrueState,
        ground: Option<E::Id>,
        cx: &Context<E>,
    ) {
        if !state.fits_f32() || !self.is_in_world_space(id) {
            return;
        }
        let was_stepped =
            |body: &super::Body<E>| body.pull.is_queued || body.regime == Regime::Resting;
        let awaits_sync = self.groups.member_mut(id).is_some_and(|it| it.awaits_sync)
            || cx.phase() != StepPhase::Queued && self.entries.get(&id).is_some_and(was_stepped);
        self.set_regime(
            id,
            Transition::OnRails { state, time: cx.clock.time(), ground },
            cx.engine,
        );
        let shown = ShownState(cx.ephemeris.frame().state_in(&state, 0.0));
        let last_shown = self.show_far(id, &shown, cx);
        if let Some(member) = self.groups.member_mut(id) {
            (member.last_shown, member.awaits_sync) = (last_shown, awaits_sync);
        }
    }

    /// As [`Self::put_on_rails`], for a state in true coordinates with an engine's stored velocity.
    pub(crate) fn put_stored_on_rails(
        &mut self,
        id: E::Id,
        stored: RigidState,
        cx: &mut Context<E>,
    ) {
        let (state, ground) = self.true_state_of(id, stored, cx);
        self.put_on_rails(id, state, ground, cx);
    }

    /// Puts a body on rails as the engine has it, if the engine moves it.
    pub(crate) fn take_from_engine(&mut self, id: E::Id, cx: &mut Context<E>) {
        if let Some(shown) = self.shown_state(id, cx) {
            let lag = cx.lag();
            self.put_stored_on_rails(id, cx.ephemeris.frame().state_out(&shown, lag), cx);
        }
    }

    /// Writes the node of a body on rails, and gives its [`Member::last_shown`].
    pub(crate) fn show_far(
        &mut self,
        id: E::Id,
        state: &ShownState,
        cx: &Context<E>,
    ) -> [glam::DVec3; 2] {
        self.write(id, state, cx.engine);
        let Some(handle) = self.handle(id) else { return Default::default() };
        // One that is only too fast passes among the bodies that the engine has.
        if cx.reach().is_some_and(|reach| state.pose.translation.length() < reach.distance) {
            cx.engine.disable_collisions(handle);
        }
        let reading = cx.engine.read_local(handle);
        [reading.origin, reading.velocity]
    }

    /// Takes up what scripts have done to the nodes of bodies on rails.
    pub fn take_up_edits(&mut self, cx: &mut Context<E>) {
        let members = self.groups.far().flat_map(|group| &group.members);
        let edited = members.filter(|member| self.is_edited(member, cx.engine));
        for id in edited.map(|member| member.id).collect::<Vec<_>>() {
            self.take_up_edit(id, cx);
        }
    }

    fn is_edited(&self, member: &Member<E::Id>, engine: &E) -> bool {
        self.handle(member.id).map(|handle| engine.read_local(handle)).is_some_and(|reading| {
            reading.is_frozen || [reading.origin, reading.velocity] != member.last_shown
        })
    }

    pub(super) fn take_up_edit(&mut self, id: E::Id, cx: &mut Context<E>) -> Option<()> {
        let member = *self.groups.member_mut(id)?;
        self.is_edited(&member, cx.engine).then_some(())?;
        let (handle, [origin, velocity]) = (self.handle(id)?, member.last_shown);
        let (reading, mut state) = (cx.engine.read_local(handle), self.groups.state_of(id)?);
        if reading.is_frozen {
            // A frozen body is the game's to move.
            self.set_regime(id, Transition::Simulated { hold: None }, cx.engine);
            return None;
        }
        // The engine's own step is no edit. A setting such as `lock_rotation` lets it take one, and
        // it reports the one before the rails as that of a static body, perhaps with no velocity.
        let is_synced =
            member.awaits_sync && [velocity, glam::DVec3::ZERO].contains(&reading.velocity);
        let farthest = 2.0 * velocity.length() * cx.last_step() + 1e-6 * origin.length();
        if (is_synced || !cx.engine.is_static(handle))
            && reading.origin.distance(origin) <= farthest
        {
            cx.engine.make_static(handle);
            let shown = ShownState(cx.ephemeris.frame().state_in(&state, 0.0));
            self.groups.member_mut(id)?.last_shown = self.show_far(id, &shown, cx);
            return None;
        }
        let frame = cx.ephemeris.frame();
        let mut over_frame = state.velocity - frame.velocity_at(state.centre());
        if reading.origin != origin {
            state.pose = frame.pose_out(cx.engine.global_pose(id)?);
        }
        if reading.velocity != velocity {
            over_frame = frame.vector_out(reading.velocity);
        }
        state.velocity = frame.velocity_at(state.centre()) + over_frame;
        self.put_on_rails(id, state, None, cx);
        Some(())
    }
}
