//! Launching or placing a ship together with its other parts and its passengers.

use std::collections::HashMap;
use std::hash::Hash;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::prediction::Burn;
use glam::DVec3;

use super::{LaunchError, LaunchTarget, PlannedLaunch};
use crate::{Bodies, Context, Engine, Sample, TrueState};

/// What the launch of one body has done to another.
#[derive(Clone, Copy)]
enum SharedLaunch {
    Burn(Burn),
    /// This change of true velocity.
    Velocity(DVec3),
}

/// The launches since the last tick. With them, a game that gives each part of a craft the same
/// change in turn makes that change once, and one that gives each its own velocity gets those.
pub(crate) struct SharedLaunches<Id> {
    received: HashMap<Id, SharedLaunch>,
    /// The revision of the joints with which the engine last stepped.
    stepped_revision: u64,
}

impl<Id> Default for SharedLaunches<Id> {
    fn default() -> Self {
        Self { received: HashMap::new(), stepped_revision: 0 }
    }
}

impl<Id: Eq + Hash> SharedLaunches<Id> {
    pub fn start_tick(&mut self, joint_revision: u64) {
        self.received.clear();
        self.stepped_revision = joint_revision;
    }
}

/// A body that goes along with a launch.
struct Follower<E: Engine> {
    sample: Sample<E>,
    /// Whether its velocity relative to the craft counts. If not, it gets the craft's own.
    keeps_motion: bool,
}

impl<E: Engine> Bodies<E> {
    /// Puts the assembly of `id` on the path `target` relative to `body`, with its passengers. An
    /// orbit or a burn is for its centre of mass, and a velocity for `id` itself.
    ///
    /// Gives the bodies that it has launched. See [`Self::launch`].
    pub fn launch_group(
        &mut self,
        id: E::Id,
        target: LaunchTarget,
        body: Option<usize>,
        cx: &mut Context<E>,
    ) -> Result<Vec<E::Id>, LaunchError> {
        let Some(whole) = self.sample_assembly(id, cx) else { return Ok(Vec::new()) };
        let is_for_part = matches!(target, LaunchTarget::Velocity(_));
        let leader = whole.parts.first().filter(|_| is_for_part).unwrap_or(&whole);
        let planned = target.plan(leader, body, cx)?;
        let change = planned.state.velocity - leader.state.velocity;
        let shared = match target {
            LaunchTarget::Burn(burn) => Some(SharedLaunch::Burn(burn)),
            LaunchTarget::Velocity(_) => Some(SharedLaunch::Velocity(change)),
            _ => None,
        };
        let followers = match (self.shared_launches.received.remove(&id), shared) {
            (Some(SharedLaunch::Burn(had)), Some(SharedLaunch::Burn(new))) if had == new => {
                return Ok(Vec::new());
            }
            (Some(SharedLaunch::Velocity(had)), Some(SharedLaunch::Velocity(new))) => {
                if had.distance(new) < 1e-2 * had.length() {
                    return Ok(Vec::new());
                }
                Vec::new()
            }
            _ => self.followers(id, matches!(target, LaunchTarget::Burn(_)), cx),
        };
        if followers.len() <= 1 {
            return self.launch(leader, planned, cx).map(|()| vec![id]);
        }
        let (old, new) = frames_of(leader, &planned.state, &followers);
        for follower in &followers {
            let late = follower.sample.lead - leader.lead;
            let mut state = follower.carried(&old.after(late), &new.after(late));
            if matches!(target, LaunchTarget::Ground) {
                (state.velocity, state.spin) =
                    (new.after(late).velocity_at(state.centre()), new.spin);
            }
            if !planned.moves {
                state.pose = follower.sample.state.pose;
            }
            self.launch(&follower.sample, PlannedLaunch { state, ..planned }, cx)?;
            let (other, received) = (follower.sample.id, &mut self.shared_launches.received);
            match shared.filter(|_| other != id) {
                Some(shared) => received.insert(other, shared),
                None => received.remove(&other),
            };
        }
        Ok(followers.iter().map(|it| it.sample.id).collect())
    }

    /// As [`Self::place`], and takes the other parts and the passengers of `id` along. Gives the
    /// bodies that it has placed.
    pub fn place_group(
        &mut self,
        id: E::Id,
        state: TrueState,
        cx: &mut Context<E>,
    ) -> Result<Vec<E::Id>, LaunchError> {
        let followers = self.followers(id, false, cx);
        let leader = followers.iter().find(|it| it.sample.id == id).filter(|_| followers.len() > 1);
        let Some(leader) = leader.map(|it| &it.sample) else {
            return self.place(id, state, cx).map(|()| vec![id]);
        };
        let (old, new) = frames_of(leader, &state, &followers);
        for follower in &followers {
            let own = follower.sample.id;
            let carried = follower.carried(&old.after(follower.sample.lead - leader.lead), &new);
            self.shared_launches.received.remove(&own);
            self.place(own, if own == id { state } else { carried }, cx)?;
        }
        Ok(followers.iter().map(|it| it.sample.id).collect())
    }

    /// The bodies that a launch of `id` would take along, and `id` itself.
    pub fn find_group(&mut self, id: E::Id, cx: &mut Context<E>) -> Vec<E::Id> {
        self.refresh_joints_around(id, cx.engine);
        self.find_passengers_of(&self.moving_parts(id, cx.engine), cx);
        self.with_passengers(id, cx.engine)
    }

    /// `id`, its other parts and their passengers, parents first. Parts that have only just been
    /// jointed have no motion in common yet, unless the launch `is_relative` to what each has.
    fn followers(&mut self, id: E::Id, is_relative: bool, cx: &mut Context<E>) -> Vec<Follower<E>> {
        let (mut ids, parts) = (self.find_group(id, cx), self.moving_parts(id, cx.engine));
        if ids.len() == 1 {
            return Vec::new();
        }
        self.sort_parents_first(&mut ids, cx.engine, |&id| id);
        let is_steady = self.joints().revision() == self.shared_launches.stepped_revision;
        let follower = |id| {
            let keeps_motion = match parts.contains(&id) {
                true => is_steady || is_relative,
                false => !self.is_at_rest_as_added(id, cx.engine),
            };
            Some(Follower { sample: self.sample(id, None, cx)?, keeps_motion })
        };
        ids.into_iter().filter_map(follower).collect()
    }
}

impl<E: Engine> Follower<E> {
    /// Its state if it goes from the `old` frame to the `new`.
    fn carried(&self, old: &Frame, new: &Frame) -> TrueState {
        let mut own = old.state_in(&self.sample.state, 0.0);
        if !self.keeps_motion {
            own.velocity = DVec3::ZERO;
        }
        TrueState(new.state_out(&own, 0.0))
    }
}

/// The frames that move with a craft before and after its `leader` is given a new `state`. A craft
/// turns as its heaviest body does, since the leader may be a wheel.
fn frames_of<E: Engine>(
    leader: &Sample<E>,
    state: &TrueState,
    followers: &[Follower<E>],
) -> (Frame, Frame) {
    let samples = followers.iter().map(|it| &it.sample);
    let spin = samples.max_by(|a, b| a.mass.total_cmp(&b.mass)).unwrap_or(leader).state.spin;
    let new_spin = if state.spin == leader.state.spin { spin } else { state.spin };
    let rotation = |it: &TrueState| it.pose.to_scale_rotation_translation().1.normalize();
    let turn = Some(rotation(state) * rotation(&leader.state).inverse())
        .filter(|it| it.is_finite() && state.pose.matrix3 != leader.state.pose.matrix3);
    (
        Frame { spin, ..leader.state.centre_frame() },
        Frame { orientation: turn.unwrap_or_default(), spin: new_spin, ..state.centre_frame() },
    )
}
