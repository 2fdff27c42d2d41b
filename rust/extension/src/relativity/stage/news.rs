//! Turns what befell the bodies into signals and warnings.

use cozy_physics_core::relativity::{ContactEvent, ContactEventKind, Mover};
use godot::prelude::*;

use super::Stage;
use crate::engine::{Guarded, report};
use crate::relativity::dimension::Relativistic;

/// A contact's start or end.
pub(super) struct Signal {
    is_start: bool,
    body: InstanceId,
    /// None if it has left the spacetime.
    block: Option<InstanceId>,
    time: f64,
    proper_time: f64,
}

/// Each is given once for each node.
#[derive(Clone, Copy)]
pub(super) enum Warning {
    Shape,
    Pierced,
    Lifted,
    Stalled,
}

impl<D: Relativistic> Stage<D> {
    pub(super) fn gather_news(&mut self) {
        while let Some(ContactEvent { body, incident, motion, .. }) = self.core.next_contact_event()
        {
            let node = self.bodies[body].node.handle().id();
            match incident {
                ContactEventKind::Touched(block) | ContactEventKind::Parted(block) => {
                    self.signals.push_back(Signal {
                        is_start: incident == ContactEventKind::Touched(block),
                        body: node,
                        block: self.node_of(block),
                        time: motion.time,
                        proper_time: motion.proper_time,
                    });
                }
                ContactEventKind::Pierced(block) => self.warn_once(block.into(), Warning::Pierced, || {
                    let name = report::name_of(node);
                    format!("{name} passed through it. Make it thicker, or raise its stiffness.")
                }),
                ContactEventKind::Lifted(block) => {
                    let block = self.node_of(block).unwrap_or(node);
                    self.warn_once(body.into(), Warning::Lifted, || {
                        let name = report::name_of(block);
                        format!("It was deep inside {name}, and was moved to the surface. Put it outside.")
                    });
                }
                ContactEventKind::Stalled => self.warn_once(body.into(), Warning::Stalled, || {
                    "It needed too many steps, and lost part of a tick. Lower the stiffness or damping \
                     of the blocks near it, or its spin."
                        .into()
                }),
            }
        }
    }

    pub(super) fn warn_once(&mut self, mover: Mover, kind: Warning, text: impl FnOnce() -> String) {
        let bit = 1 << kind as u8;
        if let Some(tenant) = self.tenant(mover).filter(|tenant| tenant.warned & bit == 0) {
            tenant.warned |= bit;
            report::warning(tenant.node.handle().id(), text());
        }
    }
}

/// The stage is released for each signal, since a handler may call back into it or free any node.
pub(super) fn announce<D: Relativistic>(state: &Guarded<Stage<D>>) {
    let names = [["contact_ended", "body_exited"], ["contact_started", "body_entered"]];
    let names = names.map(|pair| pair.map(StringName::from));
    let find = |id| Gd::<Object>::try_from_instance_id(id).ok();
    while let Some(signal) = state.with(|stage| stage.signals.pop_front()).flatten() {
        let Signal { is_start, body, block, time, proper_time } = signal;
        let [of_body, of_block] = &names[usize::from(is_start)];
        if let Some(mut body) = find(body) {
            body.emit_signal(of_body, vslice![block.and_then(find), time, proper_time]);
        }
        if let (Some(mut block), Some(body)) = (block.and_then(find), find(body)) {
            block.emit_signal(of_block, vslice![body]);
        }
    }
}
