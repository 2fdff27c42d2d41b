//! The frame that the engine is shown: who chooses it, and what a change of it moves.
//!
//! *Shown* coordinates are Godot's global ones. *True* ones are the system's own, in 64 bits.

mod far;
mod reframe;
mod truth;
mod voyage;

use std::collections::VecDeque;

use cozy_physics_core::frame::{FollowSettings, FollowTarget, FrameAnchor, RigidState};
use cozy_physics_core::gravity::Dominance;
pub use far::Far;
use glam::{DAffine3, DVec3};
use godot::prelude::*;
use indexmap::IndexSet;

use crate::engine::{Dimension, Handle, report, scene};
use crate::world::{Phase, World};

/// The share of Jolt's top speed above which a ship is taken from it.
const SAFE_SPEED: f64 = 0.8;

/// What a field says about the frame.
#[derive(Clone, Copy)]
pub struct FrameSettings {
    pub anchor: Option<InstanceId>,
    pub anchor_rotates: bool,
    pub focus: Option<InstanceId>,
    pub shift_distance: f64,
    pub far_distance: f64,
}

impl FrameSettings {
    pub fn initial<D: Dimension>() -> Self {
        let (shift_distance, far_distance) = if D::AXES == 2 { (1e4, 5e5) } else { (500.0, 2e4) };
        Self { anchor: None, anchor_rotates: false, focus: None, shift_distance, far_distance }
    }
}

/// How far from the origin, and how fast, the engine is trusted with a ship.
#[derive(Clone, Copy)]
pub struct Reach {
    pub distance: f64,
    pub speed: f64,
}

impl Reach {
    #[inline]
    pub fn excludes(self, shown: &RigidState) -> bool {
        !self.covers(shown.pose.translation, shown.velocity, 1.0)
    }

    /// Whether a shown state lies within this `share` of it.
    #[inline]
    pub fn covers(&self, position: DVec3, velocity: DVec3, share: f64) -> bool {
        position.length_squared() <= (self.distance * share).powi(2)
            && velocity.length_squared() <= (self.speed * share).powi(2)
    }
}

/// A `frame_changed` that waits to be emitted.
pub struct FrameChange {
    pub field: InstanceId,
    /// From the old shown coordinates to the new.
    pub shift: DAffine3,
    /// What is added to a velocity at the new origin.
    pub boost: DVec3,
}

impl FrameChange {
    /// Emits it, unless an earlier handler has freed the field.
    pub fn announce<D: Dimension>(self) {
        if let Ok(mut field) = Gd::<Object>::try_from_instance_id(self.field) {
            field.emit_signal(
                "frame_changed",
                vslice![D::narrow_pose(self.shift), D::narrow(self.boost)],
            );
        }
    }
}

pub struct Helm<D: Dimension> {
    /// Whether the field's anchor has yet to be obeyed.
    pub has_orders: bool,
    /// The node that was last reported as not being in this world.
    reported: Option<InstanceId>,
    /// Of the focus, and the count of the sky's removals that it is right for.
    dominance: (Dominance, u64),
    pub characters: IndexSet<Handle<D::CharacterBody>>,
    /// Ships on their way to another frame or time, with their true states as an engine stores them.
    pub transit: Vec<(Handle<D::RigidBody>, RigidState)>,
    pub changes: VecDeque<FrameChange>,
}

impl<D: Dimension> Default for Helm<D> {
    fn default() -> Self {
        let (has_orders, reported, dominance, characters, transit, changes) = Default::default();
        Self { has_orders, reported, dominance, characters, transit, changes }
    }
}

impl<D: Dimension> World<D> {
    /// None while the engine has the whole world, as it does with no anchor and no focus.
    pub fn reach(&mut self) -> Option<Reach> {
        let FrameSettings { anchor, focus, shift_distance, far_distance, .. } =
            self.field()?.1.frame;
        let speed = focus.map_or(f64::INFINITY, |_| SAFE_SPEED * self.fleet.limits.top_speed());
        (anchor.or(focus).is_some() || self.celestials.view().is_framed)
            .then_some(Reach { distance: far_distance.max(4.0 * shift_distance), speed })
    }

    /// Obeys the anchor or the focus now if no step is under way, and otherwise at the next tick.
    pub fn steer_if_level(&mut self) {
        if self.clock.phase() == Phase::Level && !scene::in_editor() && !self.was_halted {
            self.fleet.detach_from_planets();
            self.note_edits();
            self.steer(false);
            self.show_far();
            self.carry_walkers();
        }
    }

    /// Changes the frame if the anchor or the focus asks for that, and hands the ships that are in
    /// transit to the engine. Says whether it changed the frame.
    pub fn steer(&mut self, is_tick: bool) -> bool {
        let Some((field, settings)) = self.field() else { return false };
        let focus =
            settings.frame.focus.and_then(|focus| self.member(field, "focus", focus, is_tick));
        let mooring = match &focus {
            Some(focus) => self.follow(focus, &settings.frame),
            None => self.obey(field, &settings.frame, is_tick),
        };
        match mooring {
            Some(mooring) => self.reframe(field, mooring, focus, is_tick),
            None => self.deliver_transit(None),
        }
        // Those that were stowed just now must not be a step without the ships they are jointed to.
        self.travel(0.0);
        mooring.is_some()
    }

    fn follow(&mut self, focus: &Gd<D::Spatial>, settings: &FrameSettings) -> Option<FrameAnchor> {
        let (position, velocity) = self.locate(focus);
        (position + velocity.unwrap_or_default()).is_finite().then_some(())?;
        if std::mem::replace(&mut self.helm.dominance.1, self.celestials.removals())
            != self.celestials.removals()
        {
            self.helm.dominance.0 = Dominance::default();
        }
        let (mooring, snapshot) = (self.celestials.view().mooring, self.celestials.present());
        let dominance = std::slice::from_mut(&mut self.helm.dominance.0);
        self.batch.evaluate(snapshot, &[position], &mut [DVec3::ZERO], dominance);
        let body = dominance[0].body();
        // What has no velocity of its own hovers over the ground, or goes along with its body.
        let velocity = velocity.unwrap_or_else(|| match body {
            Some(body)
                if snapshot.motions()[body].position.distance(position)
                    < 1.5 * snapshot.system().body(body).radius =>
            {
                snapshot.surface_velocity(body, position)
            }
            _ => body.map_or(DVec3::ZERO, |body| snapshot.motions()[body].velocity),
        });
        let id = focus.instance_id();
        let has_landed = self.parking.is_settled(id)
            || self.surfaces.planet_of(id).is_some()
            || self.walkers.is_on_floor(id);
        let distance = settings.shift_distance;
        let follow =
            FollowSettings { distance, top_speed: distance.min(self.fleet.limits.top_speed()) };
        let next = follow.next_anchor(
            snapshot,
            &mooring,
            &FollowTarget { position, velocity, body, has_landed },
        );

        let held =
            Some(next.unwrap_or(mooring)).filter(FrameAnchor::rotates).and_then(|it| it.body());
        self.note_anchor(held.map(|body| self.celestials.registry().node(body).id()));
        self.helm.has_orders = false;
        next
    }

    fn obey(
        &mut self,
        field: InstanceId,
        settings: &FrameSettings,
        is_tick: bool,
    ) -> Option<FrameAnchor> {
        let view = *self.celestials.view();
        let is_cast_off = view.is_framed && view.mooring.body().is_none();
        if !(self.helm.has_orders || is_cast_off) {
            return None;
        }
        let anchor =
            settings.anchor.and_then(|anchor| self.member(field, "anchor", anchor, is_tick));
        let body =
            anchor.and_then(|anchor| self.celestials.registry().index_of(anchor.instance_id()));
        let (snapshot, frame) = (self.celestials.present(), view.frame);
        let mooring = match body {
            Some(body) if settings.anchor_rotates => {
                FrameAnchor::on_ground(snapshot, body, frame.orientation, DVec3::ZERO)
            }
            Some(body) => FrameAnchor::at_centre(body),
            None if settings.anchor.is_none() && self.helm.has_orders => FrameAnchor::default(),
            // The anchor has gone. The frame goes on as it was, but has no reason to turn or swerve.
            None if is_cast_off && [frame.spin, frame.origin.acceleration] != [DVec3::ZERO; 2] => {
                let origin = frame.origin;
                return Some(FrameAnchor::coasting(
                    snapshot,
                    None,
                    frame.orientation,
                    origin.position,
                    origin.velocity,
                ));
            }
            None => return None,
        };
        self.helm.has_orders = false;
        Some(mooring).filter(|&mooring| mooring != view.mooring)
    }

    /// The `node` that is the field's `property`, if it is in this world.
    fn member(
        &mut self,
        field: InstanceId,
        property: &str,
        node: InstanceId,
        reports: bool,
    ) -> Option<Gd<D::Spatial>> {
        let found = Gd::<D::Spatial>::try_from_instance_id(node).ok()?;
        let (_, space) =
            found.upcast_ref::<Node>().is_inside_tree().then(|| D::world_of(&found))??;
        if space != self.space() && reports && self.helm.reported.replace(node) != Some(node) {
            let name = report::name_of(node);
            report::warning(
                field,
                format!(
                    "{property} is {name}, which is in another world, so the frame stays as it is. Choose a node of this field's world."
                ),
            );
        }
        (space == self.space()).then_some(found)
    }
}
