//! One level that replaces another. The new one starts as it would in an empty world.

use cozy_physics_core::gravity::Body;
use cozy_physics_sim::Clock;
use godot::prelude::*;

use super::{RunningState, World};
use crate::engine::{Dimension, Handle, callbacks, scene};
use crate::systems::celestials::LastLayout;

/// A running level that has made room for another, and is expected to be freed before the next tick.
pub(super) struct OldLevel<D: Dimension> {
    field: InstanceId,

    state: RunningState,
    /// Its celestial bodies, children first.
    bodies: Vec<(Handle<D::Spatial>, Body, Option<LastLayout>)>,
}

impl<D: Dimension> World<D> {
    /// If the active field is about to be freed, removes it and the celestial bodies that are.
    pub(super) fn remove_freed_level(&mut self) {
        if let Some((field, _)) = self.field().filter(|&(field, _)| scene::is_being_freed(field)) {
            self.remove_field(field);
            self.remove_celestials(|node, _| scene::is_being_freed(node));
            self.remove_freed_fluids();
        }
    }

    /// Until it is freed, the air of an old level would act on the ships of the new one.
    pub(super) fn remove_freed_fluids(&mut self) {
        let freed = Vec::from_iter(self.fluids.nodes().filter(|&it| scene::is_being_freed(it)));
        if !freed.is_empty() {
            freed.into_iter().for_each(|node| self.fluids.remove(node));
            self.aero_nodes_changed();
        }
    }

    /// Lets a second field that has just come with celestial bodies of its own run the world.
    pub(super) fn set_old_level_aside(&mut self) -> Option<()> {
        let now = self.clock.layout_time();
        (now > 0.0 && self.fields.has_new_spare() && !self.is_level_aside()).then_some(())?;
        let field = self.field()?.0;
        let state = self.running_state(field, false)?;
        let [old, new] = self.take_both_fields()?;
        let bodies = self.remove_celestials(|_, arrival_time| arrival_time < now);
        self.clock = Clock::default();
        self.celestials.start_afresh();
        self.push_field(new);
        self.push_field(old);
        self.old_level = Some(OldLevel { field, state, bodies });
        Some(())
    }

    /// Whether a level has been set aside, and its field is still in the world.
    pub(super) fn is_level_aside(&self) -> bool {
        self.old_level.as_ref().is_some_and(|old| self.fields.position(old.field).is_some())
    }

    /// Takes back what is still there of a level that was set aside, and goes on from its time.
    /// One that is about to be freed is left alone.
    pub(super) fn take_old_level_back(&mut self) {
        let is_leaving = |old: &OldLevel<D>| scene::is_being_freed(old.field);
        if self.is_level_aside() && self.old_level.as_ref().is_some_and(is_leaving) {
            return;
        }
        let Some(OldLevel { field, state, mut bodies }) = self.old_level.take() else { return };
        bodies.retain(|&(node, ..)| {
            let world = callbacks::in_tree(node.id()).and_then(|it| D::world_of(&it.cast()));
            world.is_some_and(|(_, space)| space == self.space)
                && !self.celestials.registry().contains(node.id())
        });
        let fields = self.fields.position(field).and_then(|_| self.take_both_fields());
        let has_bodies = !bodies.is_empty();
        for (node, settings, last) in bodies.into_iter().rev() {
            self.celestials.add(node, settings, 0.0, last);
        }
        if let Some([new, mut old]) = fields {
            old.state = Some(state);
            self.push_field(old);
            self.push_field(new);
        } else if has_bodies {
            self.levels.resume_from(Some(state));
        }
    }

    /// Removes the celestial bodies that `is_chosen` accepts, by their ids and the times at which
    /// they were added.
    fn remove_celestials(
        &mut self,
        is_chosen: impl Fn(InstanceId, f64) -> bool,
    ) -> Vec<(Handle<D::Spatial>, Body, Option<LastLayout>)> {
        let mut removed = Vec::new();
        for body in (0..self.celestials.registry().len()).rev() {
            let entry = &self.celestials.registry()[body];
            let (node, settings) = (entry.node.handle(), entry.settings);
            if is_chosen(node.id(), entry.arrival.time) {
                removed.push((node, settings, self.remove_celestial(node)));
            }
        }
        removed
    }
}
