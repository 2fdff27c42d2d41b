//! Keeping resting bodies with their ground.
//!
//! On still ground they sleep, and one costs only a look at its flag. No engine lets a body sleep on
//! moving ground, so there they are carried. Most then need only a force, found from their velocity.

use cozy_physics_core::frame::RigidState;
use cozy_physics_core::landing::RestStatus;

use super::entry::CarriedBody;
use super::{GroundCache, Resting, RestingSet, RestingTick, waking};
use crate::{Bodies, Context, Engine, ShownState};

/// How many bodies ahead a node is fetched into the cache.
const PREFETCH_AHEAD: usize = 8;
/// Reading a body's pose and spin doubles its cost. With more carried bodies than this, they take turns.
const POSES_PER_TICK: usize = 256;
/// The most ticks that a body then waits for its turn. A power of two.
const LONGEST_WAIT: usize = 8;

impl<E: Engine> Resting<E> {
    /// Carries or checks every resting body, and wakes those that have been disturbed.
    pub(super) fn keep_resting(
        &mut self,
        RestingTick { is_new_frame, is_warped, .. }: RestingTick,
        grounds: &mut GroundCache<E::Id>,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) {
        let (jumps, was_warped) =
            std::mem::replace(&mut self.last_seen, (cx.ephemeris.jumps(), is_warped));
        let has_jumped = jumps != cx.ephemeris.jumps();
        if has_jumped && !is_new_frame && !is_warped {
            // A planet has been put somewhere else, and has left them behind.
            return bodies.wake_if(|_| true, cx.engine, |_| {});
        }
        let needs_placing = is_new_frame || is_warped != was_warped;
        let is_steady = !needs_placing && !is_warped && cx.clock.lead() > 0.0;
        let (count, mut carried) = (bodies.resting.len(), 0);
        let wait = count.div_ceil(POSES_PER_TICK).next_power_of_two().min(LONGEST_WAIT);
        let turn = cx.physics_frame.unwrap_or_default() as usize;
        for index in (0..count).rev() {
            let handles = &bodies.resting.handles;
            E::prefetch(&handles[index.saturating_sub(PREFETCH_AHEAD)].0);
            let (handle, is_carried) = &handles[index];
            carried += usize::from(*is_carried);
            let is_undisturbed = if *is_carried {
                let checks_pose = (index ^ turn) & (wait - 1) == 0;
                let push =
                    is_steady.then(|| push(index, checks_pose, grounds, &mut bodies.resting, cx));
                push.flatten()
                    .map(|push| self.pushes.push(push))
                    .or_else(|| carry(index, grounds, bodies, cx))
                    .is_some()
            } else {
                cx.engine.is_sleeping(handle)
            };
            if !is_undisturbed
                || needs_placing && put_in_place(index, is_warped, grounds, bodies, cx).is_none()
            {
                make_up_for_weight(index, grounds, bodies, cx);
                waking::give_weight_back(index, bodies, cx.engine);
            }
        }
        cx.engine.apply(&self.pushes);
        self.pushes.clear();
        // Until its next step, the engine has the bodies where they were before a jump.
        if !has_jumped {
            self.check_supports(carried, grounds, bodies, cx);
        }
    }
}

/// Puts a resting body exactly in its place: asleep if its ground stands still, and otherwise carried.
pub(super) fn put_in_place<E: Engine>(
    index: usize,
    is_warped: bool,
    grounds: &mut GroundCache<E::Id>,
    bodies: &mut Bodies<E>,
    cx: &mut Context<E>,
) -> Option<()> {
    let ((id, entry), handle) = (bodies.resting.at(index), bodies.resting.handles[index].0.clone());
    let (ground, is_still) = grounds.of(entry.planet, cx)?;
    let mass_centre = bodies.shown_state(id, cx)?.mass_centre;
    let at_rest = RigidState { mass_centre, ..RigidState::at_rest(entry.constraint.pose()) };
    let shown = ShownState(ground.state_out(&at_rest, -cx.clock.lead() / 2.0));
    bodies.resting.carried[index] = Some(CarriedBody {
        planet: entry.planet,
        mass: cx.engine.mass(&handle),
        centre: at_rest.centre(),
        thresholds: entry.thresholds(&shown),
    });
    let sleeps = is_still && !is_warped && cx.engine.can_sleep(&handle);
    if sleeps {
        bodies.write(id, &ShownState(RigidState::at_rest(shown.pose)), cx.engine);
        cx.engine.sleep(&handle);
    } else {
        bodies.write(id, &shown, cx.engine);
        cx.engine.wake(&handle);
    }
    bodies.resting.handles[index].1 = !sleeps;
    Some(())
}

/// The force that keeps a carried body with its ground, if that is all that it needs.
#[inline]
fn push<E: Engine>(
    index: usize,
    checks_pose: bool,
    grounds: &mut GroundCache<E::Id>,
    resting: &mut RestingSet<E>,
    cx: &mut Context<E>,
) -> Option<E::Push> {
    let (handle, body) = (&resting.handles[index].0, resting.carried[index].as_mut()?);
    let ground = grounds.moving(body.planet, cx)?;
    if checks_pose {
        let (entry, shown) = (&resting.entries[index], cx.engine.node_pose_and_spin(handle));
        body.thresholds = entry.thresholds(&shown);
        ground.is_in_place(&entry.constraint, &shown, body.thresholds).then_some(())?;
    }
    let acceleration =
        ground.push(body.centre, cx.engine.node_velocity(handle), body.thresholds)?;
    Some(E::push(handle, acceleration * body.mass))
}

/// Gives a carried body the velocity for the coming step, unless it has been disturbed.
fn carry<E: Engine>(
    index: usize,
    grounds: &mut GroundCache<E::Id>,
    bodies: &mut Bodies<E>,
    cx: &mut Context<E>,
) -> Option<()> {
    let (ground, _) = grounds.of(bodies.resting.entries[index].planet, cx)?;
    let (shown, lag) = (bodies.shown_state(bodies.resting.entries.keys()[index], cx)?, cx.lag());
    let (entry, handle) = (&mut bodies.resting.entries[index], &bodies.resting.handles[index].0);
    let (thresholds, mut state) = (entry.thresholds(&shown), ground.state_in(&shown, lag));
    let status = entry.constraint.carry(&mut state, thresholds, 2.0 * lag);
    // A step of no length leaves the velocity for the step after it, which is taken to be as the last.
    let lead = if cx.clock.lead() > 0.0 { cx.clock.lead() / 2.0 } else { -lag };
    let next = ground.state_out(&state, -lead);
    (status != RestStatus::Stirred && next.fits_f32()).then_some(())?;
    cx.engine.set_velocity(handle, next.velocity);
    cx.engine.set_spin(handle, next.spin);
    if status == RestStatus::Strayed {
        cx.engine.set_pose(handle, next.pose);
    }
    Some(())
}

/// A body that was thrown up out of its rest has had one step without its weight.
fn make_up_for_weight<E: Engine>(
    index: usize,
    grounds: &mut GroundCache<E::Id>,
    bodies: &mut Bodies<E>,
    cx: &mut Context<E>,
) -> Option<()> {
    let (id, entry) = bodies.resting.at(index);
    let ((ground, _), mut state) = (grounds.of(entry.planet, cx)?, bodies.shown_state(id, cx)?);
    let missed = entry.fall? * cx.clock.step_taken();
    if ground.state_in(&state, cx.lag()).velocity.dot(missed) < -missed.length_squared() / 4.0 {
        state.velocity += ground.vector_out(missed);
        bodies.write(id, &state, cx.engine);
    }
    Some(())
}
