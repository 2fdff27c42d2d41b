//! Keeps a planet's colliders where it is drawn, and gives them its surface velocity.
//!
//! Left alone, none of Godot's bodies does that under a moving parent. Godot Physics needs a
//! static body with constant velocities; Jolt needs a kinematic one that is sent a step ahead.

mod collider;
mod patch;

pub use collider::motion_between;
use collider::{Collider, DrivePass};
use cozy_physics_core::frame::Frame;
use cozy_physics_core::orbit::Motion;
use glam::{DAffine3, DQuat, DVec3};
use godot::prelude::*;
use indexmap::IndexMap;

pub use patch::{PatchCollider, PatchColliders};

use super::celestials::{CelestialSystem, axes_of};
use crate::engine::fast_calls::FastCalls;
use crate::engine::{Dimension, Handle, overrides, scene};

pub struct Colliders<D: Dimension> {
    colliders: IndexMap<Handle<D::StaticBody>, Collider>,
    pub patches: PatchColliders,
    /// The ephemeris's count of jumps when they were last driven.
    jumps: u64,
    has_new: bool,
    /// The length of the last step that took any time.
    span: f64,
    /// Whether they have been put where the last step has left their planets.
    have_arrived: bool,
}

impl<D: Dimension> Default for Colliders<D> {
    fn default() -> Self {
        Self {
            colliders: IndexMap::new(),
            patches: IndexMap::new(),
            jumps: 0,
            has_new: false,
            span: 0.0,
            have_arrived: false,
        }
    }
}

impl<D: Dimension> Colliders<D> {
    /// Takes charge of `body` if a celestial body carries it, and says whether one does.
    pub fn adopt(&mut self, body: &Gd<D::StaticBody>, celestials: &CelestialSystem<D>) -> bool {
        let Some(planet) = celestials.registry().carrier_of(&body.clone().upcast()) else {
            // It may be a copy of one that a celestial body carries.
            D::is_animatable(body).then(|| overrides::sync_to_physics::<D>().restore(body));
            return false;
        };
        self.colliders.entry(Handle::of(body)).or_insert_with(|| Collider::new::<D>(body, planet));
        self.has_new = true;
        true
    }

    pub fn is_empty(&self) -> bool {
        self.colliders.is_empty() && self.patches.is_empty()
    }

    pub fn planet_of(&self, collider: InstanceId) -> Option<InstanceId> {
        self.colliders.get(&collider).map(|collider| collider.planet)
    }

    /// The frame of a lift on a moving planet, as the engine sees it. The server's velocity will not
    /// do: it lacks the lift's part until the scripts have run, and all of it after a pause.
    pub fn frame_of(
        &self,
        lift: &Gd<D::Spatial>,
        celestials: &mut CelestialSystem<D>,
    ) -> Option<Frame> {
        let collider = self.colliders.get(&lift.instance_id())?;
        let [velocity, spin] = collider.last_step?.over_ground;
        let ephemeris = celestials.last_ephemeris();
        let ground = ephemeris.shown_ground(Some(ephemeris.index_of(collider.planet)?), 0.0);
        let pose = ground.pose_in(D::global_pose(lift));
        let [velocity, spin] = [velocity, spin].map(|it| ground.vector_in(it));
        let origin = Motion { position: pose.translation, velocity, acceleration: DVec3::ZERO };
        let orientation = DQuat::from_mat3(&scene::rotation_of(pose.matrix3)?).normalize();
        Some(ground.frame_out(&Frame { orientation, spin, ..Frame::translating(origin) }))
    }

    /// Puts the colliders where the last step has left their planets, ahead of the next tick. Godot
    /// Physics does not move them in its step.
    pub fn arrive(&mut self) {
        if !D::quirks().needs_kinematic_ground && !std::mem::replace(&mut self.have_arrived, true) {
            let driven = self.colliders.values().filter_map(|it| Some((it.rid, it.last_step?.to)));
            driven.for_each(|(rid, pose)| D::set_server_pose(rid, pose));
            self.patches.values().for_each(PatchCollider::send_ahead);
        }
    }

    pub fn release(&mut self, id: InstanceId) {
        if let Some((node, mut collider)) = self.colliders.swap_remove_entry(&id) {
            collider.give_back::<D>(node);
            node.get().inspect(|body| overrides::sync_to_physics::<D>().restore(body));
        }
    }

    pub fn release_all(&mut self) {
        self.patches.clear();
        while let Some((node, _)) = self.colliders.last() {
            self.release(node.id());
        }
    }

    /// Stops every collider, until they are driven again.
    pub fn halt(&mut self) {
        self.patches.values_mut().for_each(PatchCollider::halt);
        self.colliders.iter_mut().for_each(|(&node, collider)| collider.give_back::<D>(node));
    }

    /// Readies every collider for a step of `step` seconds.
    pub fn drive(&mut self, celestials: &mut CelestialSystem<D>, step: f64) {
        self.drive_all(celestials, step, DrivePass::Tick);
    }

    /// As [`Self::drive`], if the planets have been put somewhere else since.
    pub fn drive_if_jumped(&mut self, celestials: &mut CelestialSystem<D>, step: f64) {
        if self.jumps != celestials.jumps() {
            self.drive(celestials, step);
        }
    }

    /// Readies the colliders again that scripts have added or moved since [`Self::drive`].
    pub fn drive_moved(&mut self, celestials: &mut CelestialSystem<D>, step: f64) {
        self.drive_all(celestials, step, DrivePass::Again);
        if D::quirks().shows_kinematic_target {
            self.patches.values().for_each(PatchCollider::send_ahead);
        }
        for (&node, collider) in &mut self.colliders {
            if D::quirks().shows_kinematic_target {
                collider.send_ahead::<D>();
            }
            if !D::quirks().needs_kinematic_ground {
                // A script that sets a belt's velocity overwrites the planet's.
                collider.send_velocities::<D>(node);
            } else if collider.is_animatable && collider.last_step.is_some() {
                // A physics tween runs later still, and would call it back from its step ahead.
                collider.mute::<D>(node, collider.last_step.map(|it| it.from));
            }
        }
    }

    /// Has the moves of driven colliders known again, which Godot's debug shapes go by.
    pub fn unmute(&mut self) {
        let driven = self.colliders.iter_mut().filter(|(_, it)| it.last_step.is_some());
        driven.for_each(|(&node, collider)| collider.mute::<D>(node, None));
    }

    /// Readies the patches that have been built since the others were driven.
    pub fn drive_new_patches(&mut self, celestials: &mut CelestialSystem<D>, step: f64) {
        self.drive_patches(celestials, step, false, false);
    }

    fn drive_patches(
        &mut self,
        celestials: &mut CelestialSystem<D>,
        step: f64,
        everyone: bool,
        has_jumped: bool,
    ) {
        let mut last = None;
        for patch in self.patches.values_mut().filter(|it| everyone || has_jumped || it.is_new()) {
            last.take_if(|(planet, _)| *planet != patch.planet);
            let (_, poses) = *last.get_or_insert_with(|| {
                let ephemeris = celestials.last_ephemeris();
                let poses = ephemeris.index_of(patch.planet).map(|body| {
                    let own = DAffine3::from_mat3(axes_of(ephemeris, body));
                    (
                        [0.0, self.span]
                            .map(|lead| ephemeris.shown_ground(Some(body), lead).pose() * own),
                        ephemeris.is_still(Some(body)),
                    )
                });
                (patch.planet, poses)
            });
            match poses {
                Some((poses, true)) => patch.stand(poses[0], has_jumped),
                Some((poses, false)) => patch.drive(poses, self.span, step, has_jumped),
                None => patch.halt(),
            }
        }
    }

    fn drive_all(&mut self, celestials: &mut CelestialSystem<D>, step: f64, pass: DrivePass) {
        let has_jumped =
            std::mem::replace(&mut self.jumps, celestials.jumps()) != celestials.jumps();
        let everyone = std::mem::take(&mut self.has_new) || has_jumped || pass == DrivePass::Tick;
        let (calls, mut last) = (FastCalls::get(), None);
        self.have_arrived = false;
        if step > 0.0 {
            self.span = step;
        } else if self.span == 0.0 {
            self.span = scene::expected_step();
        }
        self.drive_patches(celestials, step, pass == DrivePass::Tick, has_jumped);
        for (&node, collider) in
            self.colliders.iter_mut().filter(|(_, it)| everyone || it.is_animatable)
        {
            let ephemeris = celestials.last_ephemeris();
            let Some(planet) = ephemeris.index_of(collider.planet) else {
                collider.give_back::<D>(node);
                continue;
            };
            // What the ground does in the step, unless it stands still. Neighbours mostly share a planet.
            last.take_if(|&mut (known, _)| known != planet);
            let (_, carry) = *last.get_or_insert_with(|| {
                let moves = !ephemeris.is_still(Some(planet));
                let mut pose = |lead| ephemeris.shown_ground(Some(planet), lead).pose();
                (planet, moves.then(|| pose(self.span) * pose(0.0).inverse()))
            });
            match carry.map(|carry| (carry, node.get())) {
                Some((carry, Some(body))) => {
                    collider.drive::<D>(&body, (carry, self.span), step, pass, has_jumped)
                }
                Some(_) => {}
                None => {
                    collider.stand::<D>(node, &calls, celestials.is_rewritten(planet), has_jumped)
                }
            }
        }
    }
}
