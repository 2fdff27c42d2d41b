//! The field's `save_state` and `load_state`.

use cozy_physics_core::saving::SavedState;
use godot::global::Error;
use godot::prelude::*;

use super::CozyGravityField;
use crate::engine::{Dimension, saved};
use crate::nodes::class::*;
use crate::world::World;

impl<D: Dimension> CozyGravityField<D> {
    pub(super) fn save(&self) -> GString {
        let text = self.if_active("save_state", |world, field| world.save(field));
        GString::from(&text.unwrap_or_default())
    }

    pub(super) fn load(&self, text: &GString) -> Error {
        let state = match saved::parse(self.id(), text, SavedState::from_text) {
            Ok(state) => state,
            Err(error) => return error,
        };
        let mut settings = self.live();
        let loaded = self.if_active("load_state", |world, field| {
            let restoration = world.find_saved(field, state)?;
            (settings.time, settings.time_warp) = (restoration.time, 1.0);
            settings.is_n_body = restoration.checkpoint.is_some();
            if let Some(checkpoint) = &restoration.checkpoint {
                world.celestials.resume(checkpoint, settings.n_body_step, settings.time);
            }
            world.edit_field(field.instance_id(), settings);
            self.store(|it| *it = settings);
            world.restore_ships(restoration)
        });
        loaded.map_or(Error::ERR_DOES_NOT_EXIST, |()| Error::OK)
    }

    /// Runs `work` if this field is the one that runs its world.
    fn if_active<R>(
        &self,
        method: &str,
        work: impl FnOnce(&mut World<D>, &Gd<Node>) -> Result<R, String>,
    ) -> Option<R> {
        self.try_ask(method, |world| {
            let field = self.node().filter(|_| world.settings_of(self.id()).is_some());
            work(
                world,
                &field.ok_or("Another field runs this world. Call it on that one.")?.upcast(),
            )
        })
    }
}
