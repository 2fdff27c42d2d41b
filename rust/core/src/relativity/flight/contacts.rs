//! After each step: which contacts have begun or ended.

use glam::DVec3;

use super::Tick;
use crate::relativity::body::{Arrival, Body};
use crate::relativity::encounter::{Encounter, Visitor};
use crate::relativity::{BlockId, BodyId, Contact, ContactEvent, ContactEventKind};

#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub contact: Contact,
    pub is_leaving: bool,
    /// The way out, if the block would throw the body from here with a γ of more than 2.
    pub lift: Option<DVec3>,
}

impl Tick<'_> {
    /// No flight leads so deep into a block that was not touched a step before.
    pub(super) fn way_out(&self, body: &Body) -> Option<(BlockId, DVec3)> {
        let is_sudden = |block| match body.arrival {
            Arrival::Flown => body.contacts.iter().all(|known| known.block != block),
            Arrival::Placed => true,
            Arrival::Restored => false,
        };
        let mut buried =
            self.scratch.touching.iter().filter_map(|it| Some((it.contact.block, it.lift?)));
        buried.find(|&(block, _)| is_sudden(block))
    }

    pub(super) fn update_contacts(&mut self, id: BodyId, body: &mut Body, last_step: f64) {
        let has_flown = std::mem::replace(&mut body.arrival, Arrival::Flown) == Arrival::Flown;
        let (light, scenery, touching) = (self.terms.light, self.scenery, &self.scratch.touching);
        let mut notify = |incident: fn(BlockId) -> ContactEventKind, block| {
            // A step that was aimed at the surface may still have ended a little past it.
            let (now, mut spare) = (body.leg.motion, None);
            let visitor = Visitor::new(light, &body.form, &now);
            let ago = scenery.blocks.get(block).map(|block| {
                Encounter::new(block, block.presence(now.event(), &mut spare), &visitor)
                    .time_since_crossing()
            });
            let ago = ago.filter(|ago| (0.0..=last_step).contains(ago)).unwrap_or(0.0);
            let motion = now.coasted_to(light, now.time - ago);
            self.notices.push_back(ContactEvent { body: id, incident: incident(block), motion });
        };
        for Contact { block, .. } in &body.contacts {
            if touching.iter().all(|it| it.contact.block != *block) {
                notify(ContactEventKind::Parted, *block);
            }
        }
        for &Touch { contact, is_leaving, .. } in touching {
            let has_crossed = |before: &Contact| {
                before.point == contact.point && before.normal.dot(contact.normal) < -0.5
            };
            match body.contacts.iter().find(|known| known.block == contact.block) {
                None => notify(ContactEventKind::Touched, contact.block),
                Some(before) if has_flown && is_leaving && has_crossed(before) => {
                    notify(ContactEventKind::Pierced, contact.block);
                }
                Some(_) => {}
            }
        }
        body.contacts.clear();
        body.contacts.extend(touching.iter().map(|it| it.contact));
    }

    pub(super) fn notify(&mut self, id: BodyId, body: &Body, incident: ContactEventKind) {
        self.notices.push_back(ContactEvent { body: id, incident, motion: body.leg.motion });
    }
}
