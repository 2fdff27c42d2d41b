//! Carrying walkers along with their ground.

use cozy_physics_core::frame::{Frame, RigidState};
use cozy_physics_core::gravity::Dominance;
use cozy_physics_core::orbit::Motion;
use glam::{DQuat, DVec3};
use godot::prelude::*;

use super::crowd::{Bearings, Footing, Legs};
use crate::engine::fast_calls::{FastCalls, Watched};
use crate::engine::{Dimension, scene};
use crate::world::World;

impl<D: Dimension> World<D> {
    /// As the engine sees it, `lead` seconds from now. None if it has gone.
    pub(super) fn ground_under(&mut self, footing: Footing, lead: f64) -> Option<Frame> {
        let floor = match footing {
            Footing::Space => return Some(self.celestials.ground(None, lead)),
            Footing::Planet(planet) => {
                let body = self.celestials.registry().index_of(planet)?;
                return Some(self.celestials.ground(Some(body), lead));
            }
            Footing::Floor(floor) => Gd::<D::Spatial>::try_from_instance_id(floor).ok()?,
        };
        floor.upcast_ref::<Node>().is_inside_tree().then_some(())?;
        if let Some(lift) = self.colliders.frame_of(&floor, &mut self.celestials) {
            let motion = RigidState {
                velocity: lift.origin.velocity,
                spin: lift.spin,
                ..RigidState::at_rest(lift.pose())
            };
            return motion.fits_f32().then(|| lift.after(lead));
        }
        let asked = D::body_rid(&floor).filter(|_| scene::physics_frame().is_some());
        let state =
            asked.and_then(|rid| FastCalls::<D>::get().read_state(&mut Watched::of(&floor), rid));
        // Godot Physics counts a belt's velocity as its body's, but the body goes nowhere.
        let belt = floor.clone().try_cast().ok().filter(|_| !D::is_jolt()).map(|it| D::belt(&it));
        let [velocity, spin] = belt.unwrap_or_default();
        let state = state.map_or_else(
            || RigidState::at_rest(D::global_pose(&floor)),
            |it| RigidState { velocity: it.velocity - velocity, spin: it.spin - spin, ..it },
        );
        let position = state.pose.translation;
        let velocity = state.velocity + state.spin.cross(position - state.centre());
        let orientation = DQuat::from_mat3(&scene::rotation_of(state.pose.matrix3)?).normalize();
        let origin = Motion { position, velocity, acceleration: DVec3::ZERO };
        state.fits_f32().then(|| {
            Frame { orientation, spin: state.spin, ..Frame::translating(origin) }.after(lead)
        })
    }

    /// The planet that the walker at `index` belongs to at a true `point`, or empty space.
    pub(super) fn planet_at(&mut self, index: usize, point: DVec3) -> Footing {
        if let Some(surface) = self.surfaces.surface_of(self.walkers.list[index].body.id()) {
            return Footing::Floor(surface);
        }
        let mut dominance = [match self.walkers.list[index].footing {
            Footing::Planet(planet) => Dominance::of(self.celestials.registry().index_of(planet)),
            _ => Dominance::default(),
        }];
        self.batch.evaluate(
            self.celestials.present(),
            &[point],
            &mut [DVec3::ZERO],
            &mut dominance,
        );
        let body = dominance[0].body().filter(|_| self.has_field());
        body.map_or(Footing::Space, |body| {
            Footing::Planet(self.celestials.registry().node(body).id())
        })
    }

    /// Hands it to another ground, with the velocity that it has for the engine.
    pub(super) fn step_onto(&mut self, index: usize, footing: Footing) {
        let Some(new) = self.ground_under(footing, 0.0) else { return };
        let walker = &mut self.walkers.list[index];
        let old = new.frame_in(&walker.ground);
        let state = old.state_out(&walker.state(), 0.0);
        walker.bearings = Bearings {
            velocity: state.velocity,
            ..walker.bearings.turned(|it| old.vector_out(it))
        };
        walker.floor_normal = walker.floor_normal.map(|it| old.vector_out(it));
        (walker.place, walker.ground, walker.footing) = (state.pose, new, footing);
    }

    /// Puts every character where its ground now is.
    pub fn carry_walkers(&mut self) {
        (0..self.walkers.list.len()).for_each(|index| _ = self.carry(index));
    }

    /// Likewise, after a `step`. A floor that was freed in it is taken to have gone on as it did.
    pub fn carry_walkers_after(&mut self, step: f64) {
        self.walkers.list.values_mut().for_each(|it| it.ground = it.ground.after(step));
        self.carry_walkers();
    }

    /// Hands it to its planet, since what it stood on has gone.
    fn drop_off(&mut self, index: usize) {
        let walker = &mut self.walkers.list[index];
        walker.floor_normal = None;
        let point =
            self.celestials.frame().point_out(walker.ground.point_out(walker.place.translation));
        let footing = self.planet_at(index, point);
        self.step_onto(index, footing);
    }

    pub(super) fn carry(&mut self, index: usize) -> Option<()> {
        self.walkers.list[index].left?;
        match self.ground_under(self.walkers.list[index].footing, 0.0) {
            Some(ground) => self.walkers.list[index].ground = ground,
            None => self.drop_off(index),
        }
        let (step, walker) = (self.clock.last_step(), &mut self.walkers.list[index]);
        let before = walker.ground.after(-step).pose_out(walker.place);
        if std::mem::take(&mut walker.is_in_new_frame) && RigidState::at_rest(before).fits_f32() {
            D::set_global_pose(&mut walker.body.get()?, before);
            crate::engine::quiet::reset_interpolation(walker.body.id());
            scene::teleport_kinematic::<D>(
                D::body_rid(&walker.body.get()?)?,
                walker.ground.pose_out(walker.place),
            );
        }
        self.show_walker(index)
    }

    /// Writes a character's place and its velocity to its node.
    pub(super) fn show_walker(&mut self, index: usize) -> Option<()> {
        let walker = &mut self.walkers.list[index];
        let Legs::Character(character, _) = walker.legs else { return None };
        let shown =
            Some(walker.ground.state_out(&walker.state(), 0.0)).filter(RigidState::fits_f32)?;
        D::set_character_velocity(&mut character.get()?, shown.velocity);
        D::set_global_pose(&mut walker.body.get()?, shown.pose);
        walker.left =
            Some((D::local_pose(&walker.body.get()?), D::character_velocity(&character.get()?)));
        Some(())
    }

    /// Tells the engine where each character will be after the coming step. Left where its node
    /// is, its body would trail the ground by a tick, and hurl away whatever stood beside it.
    pub fn send_walkers_ahead(&mut self) {
        for index in 0..self.walkers.list.len() {
            let Some(()) = self.note_edits_of(index) else { continue };
            let (footing, lead) = (self.walkers.list[index].footing, self.clock.lead());
            let (ahead, walker) = (self.ground_under(footing, lead), &self.walkers.list[index]);
            let pose = ahead
                .map(|it| it.pose_out(walker.place))
                .filter(|&it| RigidState::at_rest(it).fits_f32());
            if let (Some(pose), Some(mut node)) = (pose, walker.body.get()) {
                let rid = D::body_rid(&node);
                D::flush_pose(&mut node);
                rid.into_iter().for_each(|rid| D::set_server_pose(rid, pose));
            }
        }
    }

    /// In global axes.
    pub fn bearings(&mut self, node: InstanceId) -> Option<Bearings> {
        let index = self.walkers.list.get_index_of(&node)?;
        self.note_edits_of(index);
        let walker = &self.walkers.list[index];
        Some(walker.bearings.turned(|it| walker.ground.vector_out(it)))
    }

    /// Of the character `body`, if a walker moves it.
    pub fn true_state_of_walker(&mut self, body: InstanceId) -> Option<RigidState> {
        let index = self.walkers.index_of(body)?;
        self.note_edits_of(index)?;
        let ground = self.ground_under(self.walkers.list[index].footing, 0.0);
        let walker = &self.walkers.list[index];
        Some(
            self.celestials
                .frame()
                .frame_out(&ground.unwrap_or(walker.ground))
                .state_out(&walker.state(), 0.0),
        )
    }

    /// Gives the character `body` this true `state`, if a walker moves it.
    pub fn place_walker(&mut self, body: InstanceId, state: &RigidState) -> Option<()> {
        let index = self.walkers.index_of(body)?;
        self.note_edits_of(index)?;
        let footing = self.planet_at(index, state.pose.translation);
        let (ground, frame) = (self.ground_under(footing, 0.0)?, self.celestials.frame());
        let (own, walker) =
            (frame.frame_out(&ground).state_in(state, 0.0), &mut self.walkers.list[index]);
        (walker.footing, walker.place, walker.bearings.velocity) =
            (footing, own.pose, own.velocity);
        (walker.ground, walker.is_in_new_frame, walker.floor_normal) = (ground, true, None);
        self.stand_up(index);
        self.carry(index)
    }
}
