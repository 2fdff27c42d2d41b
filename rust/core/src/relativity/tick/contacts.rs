//! After each step: which contacts have begun or ended.

use glam::DVec3;

use super::Tick;
use crate::relativity::body::{Placement, RelativisticBody};
use crate::relativity::contact_pair::{BodyAtEvent, ContactPair};
use crate::relativity::{BlockId, BodyId, Contact, ContactEvent, ContactEventKind};

#[derive(Clone, Copy, Debug)]
pub(super) struct ActiveContact {
    pub contact: Contact,
    pub is_leaving: bool,
    /// The displacement to the surface, if the block would eject the body from here with a γ above
    /// 2.
    pub lift: Option<DVec3>,
}

impl Tick<'_> {
    /// The block that the body has suddenly appeared deep inside, and the displacement out of it.
    /// Normal motion cannot get so deep into a block that was not touched a step before.
    pub(super) fn find_lift(&self, body: &RelativisticBody) -> Option<(BlockId, DVec3)> {
        let is_sudden = |block| match body.placement {
            Placement::Moved => body.contacts.iter().all(|known| known.block != block),
            Placement::Placed => true,
            Placement::Restored => false,
        };
        let mut buried =
            self.scratch.touching.iter().filter_map(|it| Some((it.contact.block, it.lift?)));
        buried.find(|&(block, _)| is_sudden(block))
    }

    pub(super) fn update_contacts(
        &mut self,
        id: BodyId,
        body: &mut RelativisticBody,
        last_step: f64,
    ) {
        let has_moved =
            std::mem::replace(&mut body.placement, Placement::Moved) == Placement::Moved;
        let (light, block_set, touching) =
            (self.params.light, self.block_set, &self.scratch.touching);
        let mut notify = |incident: fn(BlockId) -> ContactEventKind, block| {
            // A step that was aimed at the surface may still have ended a little past it.
            let (now, mut spare) = (body.leg.motion, None);
            let body_at_event = BodyAtEvent::new(light, &body.contact_shape, &now);
            let ago = block_set.blocks.get(block).map(|block| {
                ContactPair::new(
                    block,
                    block.retarded_state(now.event(), &mut spare),
                    &body_at_event,
                )
                .time_since_crossing()
            });
            let ago = ago.filter(|ago| (0.0..=last_step).contains(ago)).unwrap_or(0.0);
            let motion = now.coasted_to(light, now.time - ago);
            self.events.push_back(ContactEvent { body: id, incident: incident(block), motion });
        };
        for Contact { block, .. } in &body.contacts {
            if touching.iter().all(|it| it.contact.block != *block) {
                notify(ContactEventKind::Parted, *block);
            }
        }
        for &ActiveContact { contact, is_leaving, .. } in touching {
            let has_crossed = |before: &Contact| {
                before.point == contact.point && before.normal.dot(contact.normal) < -0.5
            };
            match body.contacts.iter().find(|known| known.block == contact.block) {
                None => notify(ContactEventKind::Touched, contact.block),
                Some(before) if has_moved && is_leaving && has_crossed(before) => {
                    notify(ContactEventKind::Pierced, contact.block);
                }
                Some(_) => {}
            }
        }
        body.contacts.clear();
        body.contacts.extend(touching.iter().map(|it| it.contact));
    }

    pub(super) fn notify(
        &mut self,
        id: BodyId,
        body: &RelativisticBody,
        incident: ContactEventKind,
    ) {
        self.events.push_back(ContactEvent { body: id, incident, motion: body.leg.motion });
    }
}
