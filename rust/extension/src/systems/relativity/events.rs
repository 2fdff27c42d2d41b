//! Turns the core's contact events into signals and warnings.

use std::sync::Arc;

use cozy_physics_core::relativity::{ContactEvent, ContactEventKind, Mover};
use godot::prelude::*;

use super::SpacetimeSystem;
use crate::engine::{callbacks, report};
use crate::systems::relativity::Relativistic;

/// A node gets each kind of warning only once.
#[derive(Clone, Copy)]
pub(super) enum WarningKind {
    Shape,
    Pierced,
    Lifted,
    Stalled,
}

impl<D: Relativistic> SpacetimeSystem<D> {
    pub(super) fn collect_events(&mut self) {
        while let Some(ContactEvent { body, incident, motion, .. }) = self.core.next_contact_event()
        {
            let node = self.bodies[body].node.handle().id();
            match incident {
                ContactEventKind::Touched(block) | ContactEventKind::Parted(block) => {
                    let is_start = incident == ContactEventKind::Touched(block);
self.emit_contact(is_start, node, self.node_of(block), [motion.time, motion.proper_time]);
}
ContactEventKind::Pierced(block) => self.warn_once(block.into(), WarningKind::Pierced, || {
                    let name = report::name_of(node);
                    format!("{name} passed through it. Make it thicker, or raise its stiffness.")
                }),
                ContactEventKind::Lifted(block) => {
                    let block = self.node_of(block).unwrap_or(node);
                    self.warn_once(body.into(), WarningKind::Lifted, || {
                        let name = report::name_of(block);
                        format!("It was deep inside {name}, and was moved to the surface. Put it outside.")
                    });
                }
                ContactEventKind::Stalled => self.warn_once(body.into(), WarningKind::Stalled, || {
                    "It needed too many steps, and lost part of a tick. Lower the stiffness or damping \
                     of the blocks near it, or its spin."
                        .into()
                }),
            }
        }
    }

    /// Queues the signals of a contact's start or end. A `block` that has left the spacetime is none.
    fn emit_contact(
        &self,
        is_start: bool,
        body: InstanceId,
        block: Option<InstanceId>,
        [time, proper_time]: [f64; 2],
    ) {
        let [of_body, of_block] = match is_start {
            true => ["contact_started", "body_entered"],
            false => ["contact_ended", "body_exited"],
        };
        let node = |id| Gd::<Node>::try_from_instance_id(id).ok();
        let [for_body, for_block] = [(); 2].map(|()| Arc::downgrade(&self.timeline));
        callbacks::emit(body, of_body, move || {
            for_body.upgrade()?;
            Some([block.and_then(node).to_variant(), time.to_variant(), proper_time.to_variant()])
        });
        if let Some(block) = block {
            callbacks::emit(block, of_block, move || {
                Some([for_block.upgrade().and(node(body))?.to_variant()])
            });
        }
    }

    pub(super) fn warn_once(
        &mut self,
        mover: Mover,
        kind: WarningKind,
        text: impl FnOnce() -> String,
    ) {
        let bit = 1 << kind as u8;
        if let Some(mover_node) =
            self.mover_node(mover).filter(|mover_node| mover_node.warned & bit == 0)
        {
            mover_node.warned |= bit;
            report::warning(mover_node.node.handle().id(), text());
        }
    }
}
