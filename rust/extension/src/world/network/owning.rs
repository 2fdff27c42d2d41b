//! Sending the bodies that this machine owns.

use cozy_physics_sim::network::{Content, Control, Delivery, Gap, Pacing, PartState, Update};
use godot::prelude::*;

use super::World;
use super::following::TrackInUse;
use super::observing::{Meter, Observation};
use super::packing::{in_plane, vectors_of};
use crate::engine::{Dimension, report, scene};

/// A body is sent once it is this many metres or radians off its track.
const TOLERANCE: [f64; 2] = [0.01, 0.005];
/// The same for a part, from where it was last said to be on its body.
pub(super) const PART_TOLERANCE: [f64; 2] = [0.05, 0.03];
/// And for a throttle.
const THROTTLE_TOLERANCE: f64 = 0.02;

#[derive(Default)]
pub(super) struct Sending {
    pacing: Pacing,
    meter: Meter,
    track: Option<TrackInUse>,
    /// As last sent.
    parts: Vec<PartState>,
    throttles: Vec<f64>,
    /// The bodies of its assembly, as last seen.
    members: Vec<InstanceId>,
}

impl Sending {
    /// Has the whole state sent as if it had just changed.
    pub fn send_again(&mut self) {
        (self.pacing, self.track, self.parts) = Default::default();
    }

    pub fn is_quiet(&self) -> bool {
        self.pacing.is_quiet()
    }
}

impl<D: Dimension> World<D> {
    pub(super) fn send_body(&mut self, index: usize, body: InstanceId, step: f64) -> Option<()> {
        let (own, entry) = (self.network.own, &mut self.network.syncs[index]);
        let is_abandoned = entry.following.stop() && entry.ownership.owner != own;
        entry.ownership.has_own_start = true;
        let (address, rate, mut sending) =
            (entry.address?, entry.settings.send_rate, std::mem::take(&mut entry.sending));
        if is_abandoned {
            self.cut_engines(body);
        }
        self.review_members(body, &mut sending.members);
        let update = self.update_if_due(body, &mut sending, rate, step);
        self.network.syncs[index].sending = sending;
        let update = update?;
        self.network.publish(update.delivery, address, &Content::Update(update), None);
        Some(())
    }

    /// Warns once if one of the `members` that went with a `body` has parted from it, and so is no longer shared.
    fn review_members(&mut self, body: InstanceId, members: &mut Vec<InstanceId>) -> Option<()> {
        (members.len() > 1 || self.sim.bodies.is_jointed(body)).then_some(())?;
        let old = std::mem::replace(members, self.parts_of(body));
        (old != *members && !self.network.has_reported_part).then_some(())?;
        let part = old.into_iter().filter(|it| !members.contains(it)).find(|&part| {
            self.is_moved_by_forces(part)
                && !self.parts_of(part).iter().any(|it| self.network.by_body.contains_key(it))
        })?;
        self.network.has_reported_part = true;
        let name = report::name_of(body);
        report::warning(
            part,
            format!(
                "It has parted from {name}, and now moves differently on each machine. Put a CozySync under it."
            ),
        );
        Some(())
    }

    /// For its owner, who has yet to start it.
    pub(super) fn describe_now(&mut self, body: InstanceId) -> Option<Update> {
        let (seen, parts) = (self.observe(body, None)?, self.describe_parts(body));
        self.update_of(body, &seen, parts, Delivery::Reliable)
    }

    fn update_if_due(
        &mut self,
        body: InstanceId,
        sending: &mut Sending,
        rate: f64,
        step: f64,
    ) -> Option<Update> {
        let (seen, parts, metre) = (
            self.observe(body, Some((&mut sending.meter, step)))?,
            self.describe_parts(body),
            D::units_per_meter(),
        );
        let track = sending.track.as_mut().filter(|it| it.reference == seen.reference);
        let gap = track
            .and_then(|it| self.advance_track(it, step))
            .map(|it| self.gap_in(seen.reference, &seen.state, &it));
        let is_off = gap.is_none_or(|it| {
            it.exceeds(TOLERANCE[0] * metre + self.rounding_at(body), TOLERANCE[1])
        });
        let has_moved = |(new, old): (&PartState, &PartState)| {
            new.node != old.node
                || Gap::between(&old.motion(), &new.motion())
                    .exceeds(PART_TOLERANCE[0] * metre, PART_TOLERANCE[1])
        };
        let have_parts_moved =
            parts.len() != sending.parts.len() || parts.iter().zip(&sending.parts).any(has_moved);
        let throttles = self.propulsion.assembly_of(body).into_iter().flat_map(|it| it.throttles());
        let is_throttled = throttles
            .zip(&sending.throttles)
            .any(|(new, old)| (new.1 - old).abs() > THROTTLE_TOLERANCE);

        let delivery =
            sending.pacing.advance(step, rate, is_off || have_parts_moved || is_throttled)?;
        let has_parts = have_parts_moved || delivery == Delivery::Reliable;
        if has_parts {
            sending.parts.clone_from(&parts);
        }
        let update =
            self.update_of(body, &seen, if has_parts { parts } else { Vec::new() }, delivery)?;
        sending.throttles = self
            .propulsion
            .assembly_of(body)
            .into_iter()
            .flat_map(|it| it.throttles())
            .map(|it| it.1)
            .collect();
        let track = self.track_of(body, &update.state, seen.reference);
        sending.track = track.map(|it| TrackInUse::new(it, seen.reference, 0.0, update.state.time));
        Some(update)
    }

    fn update_of(
        &mut self,
        body: InstanceId,
        seen: &Observation,
        parts: Vec<PartState>,
        delivery: Delivery,
    ) -> Option<Update> {
        let (origin, state) =
            ((self.network.own?, scene::physics_frame()? as u32), self.describe(body, seen)?);
        let controls = self
            .controls_of(body)
            .into_iter()
            .filter_map(|(part, value)| {
                let is_commanded = self.propulsion.assembly_of(body)?.is_commanded(part);
                Some(Control { node: self.key_of(part)?, value: value as f32, is_commanded })
            })
            .take(Update::MAX_PARTS)
            .collect();
        Some(Update { origin, delivery, state, parts, controls })
    }

    fn describe_parts(&mut self, body: InstanceId) -> Vec<PartState> {
        let parts = self.parts_of(body).into_iter().filter(|&it| it != body);
        let describe = |part| {
            let state = self.part_state(part, body)?;
            Some(PartState {
                node: self.key_of(part)?,
                centre: in_plane::<D>(state.centre()).as_vec3(),
                vectors: vectors_of::<D>(&state),
            })
        };
        parts.filter_map(describe).take(Update::MAX_PARTS).collect()
    }

    /// The throttle of each engine in the assembly of `body`, and the fuel in each tank.
    pub(super) fn controls_of(&mut self, body: InstanceId) -> Vec<(InstanceId, f64)> {
        let assembly = self.propulsion.assembly_of(body).into_iter();
        assembly
            .flat_map(|it| {
                it.throttles().chain(it.tanks.iter().map(|it| (it.id, it.settings.fuel)))
            })
            .collect()
    }

    fn cut_engines(&mut self, body: InstanceId) -> Option<()> {
        let assembly = self.propulsion.assembly_of(body)?;
        Vec::from_iter(assembly.throttles())
            .into_iter()
            .for_each(|(engine, _)| assembly.set_control(engine, 0.0));
        Some(())
    }
}
