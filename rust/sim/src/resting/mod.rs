//! Bodies that lie on the ground.
//!
//! Four times a second, a *scan* picks out the slow bodies. One that has a floor under it is *held*:
//! it keeps its weight, and its motion is damped. Once it has settled it is [`crate::Regime::Resting`],
//! and is no longer pulled.

mod candidates;
mod carrying;
mod entry;
mod floors;
mod waking;

use candidates::Candidates;
use cozy_physics_core::frame::Frame;
use cozy_physics_core::internal::MovingGround;
pub(crate) use entry::{RestEntry, RestingSet};
use floors::Floors;
use glam::DVec3;

use crate::bodies::Transition;
use crate::{Bodies, Context, Engine, ShownState};

/// The seconds between two scans. All bodies share them, since a pile sleeps only as a whole.
const SCAN_INTERVAL: f64 = 0.25;

/// What has happened in a tick before [`Resting::step`].
#[derive(Clone, Copy, Debug)]
pub struct RestingTick {
    /// Whether the shown frame has changed.
    pub is_new_frame: bool,
    /// Whether time has leapt ahead.
    pub is_warped: bool,
    /// Whether any planet has a collider.
    pub has_colliders: bool,
}

enum Outcome {
    Stays,
    Settles,
    BreaksFree,
}

/// Brings bodies to rest, and keeps them there.
pub struct Resting<E: Engine> {
    candidates: Candidates<E::Id>,
    floors: Floors<E::Id>,
    since_scan: f64,
    /// Counts the checks of resting bodies' support, which take turns.
    support_checks: usize,
    /// The ephemeris's count of jumps at the last step, and whether time was warped.
    last_seen: (u64, bool),
    /// Lists that are kept for their memory.
    outcomes: Vec<(E::Id, Option<ShownState>, Outcome)>,
    pushes: Vec<E::Push>,
}

impl<E: Engine> Default for Resting<E> {
    fn default() -> Self {
        let (candidates, floors, support_checks, last_seen, outcomes, pushes) = Default::default();
        // The first scan comes at once, for what a scene has put on the ground.
        let since_scan = SCAN_INTERVAL - 0.03;
        Self { candidates, floors, since_scan, support_checks, last_seen, outcomes, pushes }
    }
}

impl<E: Engine> Resting<E> {
    /// Runs just before the pull. Says whether it made a scan.
    pub fn step(&mut self, tick: RestingTick, bodies: &mut Bodies<E>, cx: &mut Context<E>) -> bool {
        let grounds = &mut GroundCache::default();
        self.keep_resting(tick, grounds, bodies, cx);
        waking::wake_neighbours(bodies, cx.engine);
        self.since_scan += cx.clock.step_taken();
        // What the last pull saw is of no use in another frame, or after a leap.
        let is_seen = !tick.is_new_frame && !tick.is_warped;
        let is_scan = self.since_scan >= SCAN_INTERVAL - 1e-6 && (is_seen || tick.is_warped);
        if is_scan {
            self.since_scan = 0.0;
        }
        if self.floors.update(is_scan, cx) && !tick.is_warped {
            while self.floors.release_riders(bodies, cx.engine) {}
        }
        if is_seen && (tick.has_colliders || cx.gravity.has_zones()) {
            if is_scan {
                self.candidates.scan(bodies, cx);
            }
            self.candidates.look_for_floors(&mut self.floors, bodies, cx);
        }
        self.hold(is_scan, tick.is_warped, grounds, bodies, cx);
        is_scan
    }

    /// Damps each held body, and lets it settle or break free.
    fn hold(
        &mut self,
        is_scan: bool,
        is_warped: bool,
        grounds: &mut GroundCache<E::Id>,
        bodies: &mut Bodies<E>,
        cx: &mut Context<E>,
    ) {
        let (lag, step) = (cx.lag(), cx.clock.step_taken());
        for index in 0..bodies.held.len() {
            let id = bodies.held.keys()[index];
            let Some(fall) = bodies.held[index].fall else { continue };
            let ground = grounds.of(bodies.held[index].planet, cx);
            let (Some((ground, _)), Some(shown), Some(handle)) =
                (ground, bodies.shown_state(id, cx), bodies.handle(id))
            else {
                self.outcomes.push((id, None, Outcome::BreaksFree));
                continue;
            };
            let is_vehicle = cx.engine.is_vehicle(handle);
            let is_driven = is_vehicle && cx.engine.is_driven(handle);
            let entry = &mut bodies.held[index];
            let (thresholds, mut state) = (entry.thresholds(&shown), ground.state_in(&shown, lag));
            // A vehicle's springs have already made up for the weight of the coming step.
            let sprung = if is_vehicle { fall * step } else { DVec3::ZERO };
            state.velocity += sprung;
            let stays = !is_driven
                && entry.constraint.hold(&mut state, fall.normalize_or_zero(), thresholds, step);
            state.velocity -= sprung;
            if stays && is_scan {
                entry.constraint.count_still_check(state.pose);
            }
            let is_due = is_scan && !std::mem::take(&mut entry.is_just_woken);
            let is_quiet =
                entry.constraint.is_settled() && !entry.constraint.is_strained(thresholds);
            let outcome = match stays {
                // Without its weight, a vehicle's springs would throw it up.
                true if is_due && is_quiet && !is_vehicle => Outcome::Settles,
                true => Outcome::Stays,
                false => {
                    self.candidates.postpone(id, state.velocity);
                    Outcome::BreaksFree
                }
            };
            self.outcomes.push((id, Some(ShownState(ground.state_out(&state, lag))), outcome));
        }
        bodies.sort_parents_first(&mut self.outcomes, cx.engine, |&(id, ..)| id);
        for (id, state, outcome) in self.outcomes.drain(..) {
            if let (Outcome::Settles, Some(&entry)) = (&outcome, bodies.held.get(&id)) {
                bodies.set_regime(id, Transition::Resting(entry), cx.engine);
                carrying::put_in_place(bodies.resting.len() - 1, is_warped, grounds, bodies, cx);
                continue;
            }
            if matches!(outcome, Outcome::BreaksFree) {
                bodies.set_regime(id, Transition::Simulated { hold: None }, cx.engine);
            }
            state.into_iter().for_each(|state| bodies.write(id, &state, cx.engine));
        }
    }
}

/// The shown ground that was last asked for in this tick. Neighbours in a list mostly share one.
struct GroundCache<Id> {
    /// The planet, its ground, and whether that stands still.
    last: Option<(Option<Id>, Frame, bool)>,
    moving: Option<MovingGround>,
}

impl<Id> Default for GroundCache<Id> {
    fn default() -> Self {
        Self { last: None, moving: None }
    }
}

impl<Id: Copy + Eq + std::hash::Hash> GroundCache<Id> {
    /// None if the planet has gone.
    #[inline]
    fn of<E: Engine<Id = Id>>(
        &mut self,
        planet: Option<Id>,
        cx: &mut Context<E>,
    ) -> Option<(&Frame, bool)> {
        if self.last.as_ref().is_none_or(|&(known, ..)| known != planet) {
            let body =
                planet.map_or(Some(None), |planet| cx.ephemeris.index_of(planet).map(Some))?;
            self.last =
                Some((planet, cx.ephemeris.shown_ground(body, 0.0), cx.ephemeris.is_still(body)));
            self.moving = None;
        }
        self.last.as_ref().map(|(_, ground, is_still)| (ground, *is_still))
    }

    #[inline]
    fn moving<E: Engine<Id = Id>>(
        &mut self,
        planet: Option<Id>,
        cx: &mut Context<E>,
    ) -> Option<&MovingGround> {
        self.of(planet, cx)?;
        let (_, ground, _) = self.last.as_ref()?;
        Some(
            self.moving
                .get_or_insert_with(|| MovingGround::new(*ground, cx.last_step(), cx.clock.lead())),
        )
    }
}
