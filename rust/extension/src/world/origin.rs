//! Changes of frame: finding the focus, and moving what the simulation does not.

use cozy_physics_core::frame::{FrameAnchor, RigidState};
use cozy_physics_sim::{Engine, FloatingOrigin, Focus, FrameShift};
use glam::DAffine3;
use godot::prelude::*;
use indexmap::IndexSet;

use super::World;
use crate::engine::{Dimension, callbacks, quiet, report, scene};

#[derive(Default)]
pub(super) struct OriginNodes {
    /// Every `CharacterBody` in the world.
    pub characters: IndexSet<InstanceId>,
    /// The anchor or focus that was last reported as being in another world.
    reported: Option<InstanceId>,
}

impl<D: Dimension> World<D> {
    /// Follows an edit of the field's anchor or focus: now if no step is under way, and otherwise at
    /// the next tick.
    pub fn frame_settings_changed(&mut self, is_anchor: bool) {
        if is_anchor {
            self.sim.origin.set_anchor_pending(true);
        }
        self.resume_level(false);
        let is_idle = !self.clock.has_step() && !self.schedule.was_halted;
        if is_idle && !scene::in_editor() && !self.levels.is_waiting() {
            self.nested_ships.detach();
            self.take_up_edits();
            self.leave_lost_floors(0.0);
            self.update_frame(false);
            self.simulate(|sim, cx| {
                sim.rails.advance(0.0, &mut sim.bodies, cx);
                sim.rails.show(None, &mut sim.bodies, cx);
            });
            self.carry_walkers(0.0);
            self.publish_field();
        }
    }

    /// Changes the frame if the anchor or the focus asks for that, and says whether it did.
    pub(super) fn update_frame(&mut self, is_tick: bool) -> bool {
        let Some((field, settings)) = self.field() else { return false };
        let node =
            settings.origin.focus.and_then(|focus| self.node_in_world("focus", focus, is_tick));
        let focus = node.as_ref().map(|node| self.focus_of(node));
        let (anchor, holds_anchor) = self.simulate(|sim, cx| match &focus {
            Some(focus) => (sim.origin.follow(focus, cx), false),
            None => (sim.origin.hold(cx), sim.origin.is_due(cx)),
        });
        if holds_anchor {
            settings.origin.anchor.and_then(|anchor| self.node_in_world("anchor", anchor, is_tick));
        }
        if let Some(anchor) = anchor {
            self.change_frame(field, anchor, node.zip(focus), is_tick);
        }
        if focus.is_some() {
            // The field's `anchor` reads as the body that its focus has landed on.
            let ephemeris = self.celestials.last_ephemeris();
            let held = ephemeris.anchor_body().filter(|_| ephemeris.anchor().rotates());
            self.fields.edit_active(|it| {
                (it.origin.anchor, it.origin.anchor_rotates) =
                    (held, it.origin.anchor_rotates || held.is_some());
            });
        }
        anchor.is_some()
    }

    /// The step over which nodes are drawn moving, if physics interpolation is on.
    pub(super) fn interpolated_step(&mut self) -> Option<f64> {
        scene::is_interpolated().then(|| self.clock.last_step(scene::expected_step))
    }

    fn focus_of(&mut self, node: &Gd<D::Spatial>) -> Focus {
        let (id, (position, mut velocity)) = (node.instance_id(), self.locate(node));
        let is_flying =
            |it: &_| self.sim.bodies.handle(*it).is_some_and(|it| !self.engine.is_frozen(it));
        let floor = self.walkers.floor_of_body(id).filter(|it| !is_flying(it));
        // A passenger's own velocity swings round with its deck, so the frame follows its ship's.
        let above = scene::carriers::<D>(node).map(|(it, _)| it.instance_id());
        let body = std::iter::once(id).chain(above).find_map(|it| {
            self.state_on_ship(it).map(|(ship, _)| ship).or(self.sim.bodies.regime(it).map(|_| it))
        });
        let ship = body.map_or(id, |body| self.sim.bodies.outermost_carrier(body));
        if ship != id
            && let Some(state) = self.state_if_moved_by_us(ship)
        {
            velocity = Some(state.velocity);
        }
        let has_landed = self.sim.bodies.ground_of(ship).is_some()
            || self.surfaces.planet_of(id).is_some()
            || floor.is_some();
        Focus { position, velocity, has_landed, shown_position: D::global_pose(node).translation }
    }

    fn change_frame(
        &mut self,
        field: InstanceId,
        anchor: FrameAnchor,
        focus: Option<(Gd<D::Spatial>, Focus)>,
        is_tick: bool,
    ) {
        let ((node, focus), step) =
            (focus.unzip(), is_tick.then(|| self.interpolated_step()).flatten());
        let FrameShift { shift, boost, unmoved } = self.simulate(|sim, cx| {
            FloatingOrigin::change_frame(anchor, focus.as_ref(), step, &mut sim.bodies, cx)
        });
        self.celestials.show_new_frame(step);

        let characters =
            self.origin.characters.iter().copied().filter(|&it| !self.walkers.moves(it));
        let others = unmoved.into_iter().chain(characters).filter_map(callbacks::in_tree_as);
        let others = others.chain(node.filter(|it| !D::is_free_body(it)));
        others.filter(|node| !self.is_carried(node)).for_each(|node| shift_node::<D>(node, shift));
        self.walkers.note_new_frame();
        self.aero_bodies.reset_motion_histories();
        self.fluids.follow_step(None);
        self.propulsion.forget_motions();
        callbacks::emit(field, "frame_changed", move || {
            Some([D::narrow_pose(shift).to_variant(), D::narrow(boost).to_variant()])
        });
    }

    /// Whether `node` is a celestial body, or moves with a node that a change of frame moves.
    fn is_carried(&self, node: &Gd<D::Spatial>) -> bool {
        let is_celestial =
            |it: &Gd<D::Spatial>| self.celestials.registry().contains(it.instance_id());
        is_celestial(node)
            || self.surfaces.surface_under(node.instance_id()).is_some()
            || scene::carriers::<D>(node).any(|(it, _)| is_celestial(&it) || D::is_free_body(&it))
    }

    /// The `node` that is the field's `property`, if it is in this world.
    fn node_in_world(
        &mut self,
        property: &str,
        node: InstanceId,
        reports: bool,
    ) -> Option<Gd<D::Spatial>> {
        let found = callbacks::in_tree_as(node)?;
        let is_here = D::world_of(&found)?.1 == self.space;
        if !is_here && reports && self.origin.reported.replace(node) != Some(node) {
            let name = report::name_of(node);
            let fix = "Choose a node of this field's world";
            let message = format!(
                "{property} is {name}, which is in another world, so the frame stays as it is. {fix}."
            );
            report::warning(self.field()?.0, message);
        }
        is_here.then_some(found)
    }
}

/// Moves what we do not simulate, without letting the engine take the shift for a motion.
fn shift_node<D: Dimension>(mut node: Gd<D::Spatial>, shift: DAffine3) {
    let pose = shift * D::global_pose(&node);
    if !RigidState::at_rest(pose).fits_f32() {
        return;
    }
    quiet::set_global_pose::<D>(&mut node, pose);
    if let Ok(mut character) = node.clone().try_cast::<D::CharacterBody>() {
        let velocity = shift.transform_vector3(D::character_velocity(&character));
        D::set_character_velocity(&mut character, velocity);
        scene::teleport_kinematic::<D>(D::character_rid(&character), pose);
    }
    quiet::reset_interpolation(node.instance_id());
}
