//! Following the bodies that other machines own.

use std::collections::VecDeque;

use cozy_physics_core::frame::RigidState;
use cozy_physics_sim::network::{
    Allowance, Content, Gap, PartState, Peer, Reference, Track, Update,
};
use godot::prelude::*;

use super::observing::LocalReference;
use super::owning::PART_TOLERANCE;
use super::packing::{MOST_AGE, MOST_AHEAD};
use super::{Fault, Network, World};
use crate::engine::{Dimension, report};

/// The most states of one body that the host takes in a second: twice the highest `send_rate`.
const MOST_RATE: f64 = 120.0;
/// The most states that wait for the clock, which trails the host's under warp.
const MOST_WAITING: usize = 64;
/// A state that is ahead of the clock by fewer seconds does not wait.
const EARLY: f64 = 0.1;
/// About the age of a state under warp, where the clock cannot tell.
const USUAL_DELAY: f64 = 0.1;
/// The most steps of a path in one tick.
const MOST_STEPS: usize = 200;
/// A body is corrected once it is this many metres or radians off: in motion, and at rest, where contacts differ.
const TOLERANCES: [[f64; 2]; 2] = [[0.01, 0.01], [0.03, 0.03]];
/// One that has been more metres off than this for these seconds is stuck, and is put in its place.
const STUCK: [f64; 2] = [0.5, 2.0];
/// The seconds for which a part that has moved on its body is corrected.
const PART_TIME: f64 = 0.3;
/// After these seconds with no state, the owner cannot have this body. It sends one at least every five.
const LONGEST_SILENCE: f64 = 15.0;

/// A track, and how far along it the world is.
pub(super) struct TrackInUse {
    track: Track,
    pub reference: LocalReference,
    /// The seconds that the engine has stepped since its start, at this `time` of the clock.
    age: f64,
    time: f64,
}

impl TrackInUse {
    pub fn new(track: Track, reference: LocalReference, age: f64, time: f64) -> Self {
        Self { track, reference, age, time }
    }
}

#[derive(Default)]
pub(super) struct Following {
    waiting: VecDeque<Update>,
    /// The one that the track is of.
    current: Option<Update>,
    track: Option<TrackInUse>,
    /// The parts as last heard of, each with the seconds for which it is still to be corrected, and their time.
    parts: Vec<(PartState, f64)>,
    parts_time: f64,
    /// Whether it has been put on a track, so that later ones are blended in.
    is_placed: bool,
    /// Whether it was on its track when last looked at.
    is_on_track: bool,
    stuck_for: f64,
    silent_for: f64,
    /// Where a body that no force moves was last put.
    driven: Option<(LocalReference, RigidState)>,
    allowance: Allowance,
}

impl Following {
    pub fn latest(&self) -> Option<&Update> {
        self.waiting.back().or(self.current.as_ref())
    }

    pub fn is_quiet(&self) -> bool {
        self.is_on_track && self.waiting.is_empty()
    }

    /// Forgets all states. The next one puts the body in its place at once.
    pub fn restart(&mut self) {
        *self = Self { allowance: self.allowance, ..Self::default() };
    }

    /// Leaves the body to itself, and says whether it had been followed.
    pub fn stop(&mut self) -> bool {
        let had_state = self.latest().is_some();
        if had_state || !self.is_placed {
            *self = Self { is_placed: true, allowance: self.allowance, ..Self::default() };
        }
        had_state
    }
}

impl Network {
    /// Warns once if the body of the sync at `index` has long had no state.
    fn note_silence(&mut self, index: usize, elapsed: f64) -> Option<()> {
        let sender = self.sender_of(&self.syncs[index]).filter(|&it| Some(it) != self.own)?;
        let (&node, entry) = self.syncs.get_index_mut(index)?;
        entry.following.silent_for += elapsed;
        let is_news = entry.following.silent_for > LONGEST_SILENCE
            && self.reported.insert((sender, Fault::Silent));
        is_news.then(|| {
            report::warning(
                node,
                format!(
                    "Peer {sender} owns its body, but has sent no state of it for {LONGEST_SILENCE} s. \
                     Give the body the same path, and a CozySync, on every machine."
                ),
            );
        })
    }
}

impl<D: Dimension> World<D> {
    pub(super) fn take_update(&mut self, index: usize, peer: Peer, update: Update) -> Option<()> {
        let (time, network) = (self.fluid_time(), &mut self.network);
        let (is_guest, own, now, was_clock_set) =
            (network.is_guest(), network.own, network.running_time, network.was_clock_set());
        let (&node, entry) = network.syncs.get_index_mut(index).filter(|it| it.1.body.is_some())?;
        let address = entry.address?;
        if is_guest {
            (entry.ownership.owner != own || entry.ownership.awaits_start(now)).then_some(())?;
        } else if entry.ownership.owner != Some(peer) || update.origin.0 != peer {
            entry.ownership.note_stranger(peer, now);
            return None;
        } else if entry.ownership.is_restarting(now) {
            return None;
        } else if !entry.following.allowance.take(1.0, MOST_RATE, now) {
            network.report(node, peer, Fault::TooFrequent, "It sends too much.");
            return None;
        } else if update.state.time > time + MOST_AHEAD {
            (!was_clock_set).then(|| {
                network.report(node, peer, Fault::Absurd, "Its state is from the future.")
            });
            return None;
        }
        let following = &mut entry.following;
        let is_newer = |it: &Update| {
            it.origin.0 != update.origin.0
                || update.origin.1.wrapping_sub(it.origin.1).cast_signed() >= 0
        };
        following.latest().is_none_or(is_newer).then_some(())?;
        following.silent_for = 0.0;
        following.waiting.truncate(MOST_WAITING - 1);
        following.waiting.push_back(update.clone());
        (!is_guest).then(|| {
            network.publish(update.delivery, address, &Content::Update(update), Some(peer))
        })
    }

    /// The engine has stepped by `elapsed` since the last call, and is about to by `step`.
    pub(super) fn follow_body(
        &mut self,
        index: usize,
        body: InstanceId,
        [elapsed, step]: [f64; 2],
    ) -> Option<()> {
        let entry = &mut self.network.syncs[index];
        entry.sending = Default::default();
        let (mut following, snap_distance) =
            (std::mem::take(&mut entry.following), entry.settings.snap_distance);
        self.take_up_updates(body, &mut following);
        let has_followed = self.steer(body, &mut following, snap_distance, [elapsed, step]);
        let entry = &mut self.network.syncs[index];
        entry.ownership.has_own_start |= has_followed.is_some();
        entry.following = following;
        self.network.note_silence(index, elapsed);
        has_followed
    }

    /// Makes a track of the last update that is due.
    fn take_up_updates(&mut self, body: InstanceId, following: &mut Following) -> Option<()> {
        let (time, is_warping, system) = (
            self.fluid_time(),
            self.decided_warp() > 1.0 || self.schedule.slew > EARLY,
            self.system(),
        );
        let is_due = |it: &Update| {
            !matches!(it.state.reference, Reference::Orbit(_)) || it.state.time <= time + EARLY
        };
        let due = following.waiting.iter().rposition(is_due).map_or(0, |it| it + 1);
        for update in following.waiting.drain(..due) {
            if !update.parts.is_empty() {
                let old = std::mem::take(&mut following.parts);
                let [length, angle] = [PART_TOLERANCE[0] * D::units_per_meter(), PART_TOLERANCE[1]];
                let has_moved = |new: &PartState| {
                    old.iter().any(|(old, _)| {
                        old.node == new.node
                            && Gap::between(&old.motion(), &new.motion()).exceeds(length, angle)
                    })
                };
                following.parts = update
                    .parts
                    .iter()
                    .map(|it| (*it, PART_TIME * f64::from(has_moved(it))))
                    .collect();
                following.parts_time = update.state.time;
            }
            (following.current, following.track) = (Some(update), None);
        }
        following.track.take_if(|it| !it.track.is_for(&system));
        // The clock has been set back.
        following
            .current
            .take_if(|it| it.state.time > time + MOST_AHEAD && !is_warping)
            .inspect(|_| following.track = None);
        let Update { state, controls, .. } =
            following.current.as_ref().filter(|_| following.track.is_none())?;
        let reference = self.find_reference(state.reference, body)?;
        self.set_throttle_of(body, state.throttle.into());
        for (part, _) in self.controls_of(body) {
            let key = self.key_of(part);
            let control = controls.iter().find(|it| Some(it.node) == key);
            if let Some((assembly, control)) = self.propulsion.assembly_of(body).zip(control) {
                assembly.follow_control(part, control.value.into(), control.is_commanded);
            }
        }
        let is_age_unknown = is_warping && (self.network.has_just_leapt() || state.time > time);
        let age = if is_age_unknown { USUAL_DELAY } else { (time - state.time).min(MOST_AGE) };
        following.track =
            Some(TrackInUse::new(self.track_of(body, state, reference)?, reference, age, time));
        Some(())
    }

    /// Its state at the clock's time. The engine has `stepped` by these seconds since the last call.
    pub(super) fn advance_track(
        &mut self,
        track: &mut TrackInUse,
        stepped: f64,
    ) -> Option<RigidState> {
        let time = self.fluid_time();
        let elapsed = time - std::mem::replace(&mut track.time, time);
        track.age += if (0.0..1.5 * stepped).contains(&elapsed) { elapsed } else { stepped };
        track
            .track
            .is_for(&self.system())
            .then(|| track.track.at(time, track.age, self.sampler(), MOST_STEPS))?
    }

    fn steer(
        &mut self,
        body: InstanceId,
        following: &mut Following,
        snap_distance: f64,
        [elapsed, step]: [f64; 2],
    ) -> Option<()> {
        let (track, metre) = (following.track.as_mut()?, D::units_per_meter());
        let (target, reference) = (self.advance_track(track, elapsed)?, track.reference);
        let is_driven = !self.is_moved_by_forces(body) && !self.walkers.moves(body);
        let own = match following.driven.take().filter(|it| is_driven && it.0 == reference) {
            Some((_, last)) => Some(drifted(&last, step)),
            None => self.state_in(body, reference),
        };
        let gap = own.map(|it| self.gap_in(reference, &it, &target));
        let distance = gap.map(|it| it.shift.length() / metre);
        following.stuck_for =
            if distance.is_none_or(|it| it > STUCK[0]) { following.stuck_for + step } else { 0.0 };
        // One that is about to leave a surface or to come down to one, as its owner's has, is given a moment.
        let patience = if gap.is_some() { STUCK[1] } else { STUCK[1] / 4.0 };
        let [length, angle] = TOLERANCES[usize::from(track.track.is_at_rest())];
        let is_off =
            gap.is_none_or(|it| it.exceeds(length * metre + self.rounding_at(body), angle));
        // Nobody sees a far body jump, and under warp its path leaves no time to blend.
        let is_unseen =
            self.is_far(body) || self.warp_rate() > 2.0 && matches!(reference, Reference::Orbit(_));
        let is_lost = !following.is_placed
            || following.stuck_for > patience
            || distance.is_some_and(|it| it > snap_distance);
        if is_off && (is_lost || is_unseen) {
            self.put_at(body, reference, &target)?;
            following.stuck_for = 0.0;
            if is_lost {
                following.parts.iter().for_each(|it| {
                    _ = self.correct_part(body, it.0.node, &it.0.motion(), |gap| gap)
                });
            }
        } else if let Some((own, gap)) = own.zip(gap).filter(|_| !is_unseen) {
            let correction = gap.correction(step, metre);
            if is_driven {
                let next = correction.applied_to(&own, own.centre());
                following.driven = Some((reference, next));
                self.move_to(body, reference, &next);
            } else if is_off || self.walkers.has_body(body) {
                self.correct(
                    body,
                    reference,
                    if is_off { correction } else { Gap { boost: gap.boost, ..Gap::default() } },
                );
            }
        }
        following.is_placed = true;
        following.is_on_track =
            !is_off && !is_driven && following.parts.iter().all(|it| it.1 <= 0.0);
        let age = (self.fluid_time() - following.parts_time).clamp(0.0, 2.0 * PART_TIME);
        for (part, left) in following.parts.iter_mut().filter(|it| it.1 > 0.0 && !is_unseen) {
            self.correct_part(body, part.node, &drifted(&part.motion(), age), |gap| {
                gap.correction(step, metre)
            });
            *left -= step;
        }
        Some(())
    }
}

/// A `state` after these `seconds` at its own velocities.
fn drifted(state: &RigidState, seconds: f64) -> RigidState {
    Gap { shift: state.velocity * seconds, turn: state.spin * seconds, ..Gap::default() }
        .applied_to(state, state.centre())
}
