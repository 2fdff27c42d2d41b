//! What is kept of one ship, and what it is to feel in a step.

use cozy_physics_core::gravity::Dominance;
use cozy_physics_core::stepping::RoundingCompensation;
use glam::{DAffine3, DVec3, Vec3, Vec3A};
use godot::prelude::*;

use super::pull::{Pass, Pull};
use super::{Duty, EngineLimits, same_place};
use crate::engine::fast_calls::{FastCalls, ShipReading, Watched};
use crate::engine::{Dimension, Handle, scene};

/// What a ship's parent does to its transform.
pub(super) enum Parentage<D: Dimension> {
    /// It has no transform.
    None,
    /// Its transform did nothing when last seen, which has to be checked on each tick.
    Unmoved(Handle<D::Spatial>),
    /// Its global transform has to be asked for.
    Offset,
}

pub(super) struct Ship<D: Dimension> {
    pub node: Watched<D::RigidBody>,
    pub rid: Rid,
    pub parentage: Parentage<D>,
    /// In its own axes, if it has a custom one.
    mass_centre: Option<Vec3>,
    /// Whether we have given the engine `force` for the coming step, with the ship at `origin`.
    pub queued: bool,
    pub force: Vec3,
    pub origin: Vec3,
    pub velocity: Vec3,
    pub mass: f32,
    pub duty: Duty,
    /// How many physics bodies its node is under.
    pub depth: u8,
    pub debt: RoundingCompensation,
    pub dominance: Dominance,
    /// The dominant body as last signalled.
    pub dominant: Option<InstanceId>,
}

impl<D: Dimension> Ship<D> {
    pub fn new(node: &Gd<D::RigidBody>) -> Self {
        Self {
            node: Watched::of(node),
            rid: D::ship_rid(node),
            parentage: Parentage::Offset,
            mass_centre: None,
            queued: false,
            force: Vec3::ZERO,
            origin: Vec3::ZERO,
            velocity: Vec3::ZERO,
            mass: 1.0,
            duty: Duty::Stowed,
            depth: 0,
            debt: RoundingCompensation::default(),
            dominance: Dominance::default(),
            dominant: None,
        }
    }

    /// Reads what seldom changes.
    pub fn review(&mut self, node: &Gd<D::RigidBody>) {
        self.parentage =
            match node.upcast_ref::<Node>().get_parent().map(Gd::try_cast::<D::Spatial>) {
                // Godot drops a move of a 2D body unless its global transform was read since the step.
                _ if D::AXES == 2 => Parentage::Offset,
                Some(Ok(parent)) if D::global_pose(&parent) == DAffine3::IDENTITY => {
                    Parentage::Unmoved(Handle::of(&parent))
                }
                Some(Err(_)) => Parentage::None,
                _ => Parentage::Offset,
            };
        self.mass_centre =
            Some(D::custom_mass_centre(node).as_vec3()).filter(|&it| it != Vec3::ZERO);
    }

    /// Godot Physics keeps the force on a body that was stopped before its step, and would add it
    /// to the first step after the body is let go.
    pub fn retrieve_unspent(&mut self) {
        if std::mem::take(&mut self.queued)
            && !D::is_jolt()
            && self.node.handle().id().lookup_validity()
            && same_place(D::server_position(self.rid), self.origin.into())
        {
            FastCalls::<D>::get()
                .apply_central_forces(&[(self.rid, D::narrow((-self.force).into()))]);
        }
    }

    /// The point at which gravity is measured.
    #[inline]
    pub fn centre(&self, reading: &ShipReading<D>, whom: Pull) -> DVec3 {
        let mut origin = D::widen(reading.origin);
        if matches!(whom, Pull::Everyone { nodes_are_stale: true })
            && self.queued
            && !reading.frozen
        {
            origin = D::server_position(self.rid);
        }
        if let Some(mass_centre) = self.mass_centre {
            let pose = FastCalls::<D>::get().global_pose(self.node.handle());
            origin += pose.unwrap_or_default().matrix3 * mass_centre.as_dvec3();
        }
        origin + self.debt.offset().as_dvec3()
    }

    /// Records that the ship is to have the acceleration `gravity`, and returns the force to add.
    #[inline]
    pub fn queue(
        &mut self,
        reading: &ShipReading<D>,
        gravity: Vec3A,
        dominance: Dominance,
        pass: &mut Pass<D>,
        limits: &mut EngineLimits,
    ) -> Vec3A {
        let origin = D::widen(reading.origin).as_vec3a();
        let (id, velocity) =
            (self.node.handle().id(), D::widen(reading.linear_velocity).as_vec3a());
        let repayment = pass
            .step_taken
            .filter(|_| self.queued && gravity != Vec3A::ZERO)
            .and_then(|step| self.debt.update(self.origin.into(), origin, velocity, step));
        // A ship that has just coasted is in the engine's hands, which saves two calls to find out.
        let coasted = repayment.is_some() && origin != self.origin.into();
        if reading.frozen || (!coasted && !self.is_simulated(&pass.calls)) {
            self.retrieve_unspent();
            return Vec3A::ZERO;
        }

        limits.check_speed(id, velocity);
        let mut force = Vec3A::ZERO;
        if !matches!(pass.whom, Pull::Withdraw)
            && is_in_mask(&pass.calls, &mut self.node, pass.collision_mask)
        {
            if dominance != self.dominance || dominance.body().is_some() != self.dominant.is_some()
            {
                self.hand_over(dominance, pass);
            }
            let repayment = repayment.map_or(Vec3A::ZERO, |change| change * pass.steps_per_second);
            let wanted = (gravity * pass.force_scale + repayment) * reading.mass as f32;
            if limits.allows(id, gravity, wanted)
                && (coasted || !pass.calls.has_custom_integrator(&mut self.node))
            {
                force = wanted;
            }
        }
        let is_replacement = self.queued && !matches!(pass.whom, Pull::Everyone { .. });
        let added = if is_replacement { force - Vec3A::from(self.force) } else { force };
        (self.queued, self.force, self.origin) = (true, force.into(), origin.into());
        (self.velocity, self.mass) = (velocity.into(), reading.mass as f32);
        added
    }

    #[inline]
    pub fn is_simulated(&mut self, calls: &FastCalls<D>) -> bool {
        calls.can_process(&mut self.node)
            || self.node.handle().get().is_some_and(|it| is_simulated::<D>(&it))
    }

    #[cold]
    fn hand_over(&mut self, dominance: Dominance, pass: &mut Pass<D>) {
        let dominant = dominance.body().map(|body| pass.registry.node(body).id());
        (pass.on_hand_over)(self.node.handle().id(), self.dominant, dominant);
        (self.dominance, self.dominant) = (dominance, dominant);
    }
}

/// Whether the engine steps a ship that is not frozen. If not, it would hoard a force or refuse it.
pub fn is_simulated<D: Dimension>(ship: &Gd<D::RigidBody>) -> bool {
    let node = ship.upcast_ref::<Node>();
    node.is_inside_tree() && (!scene::is_disabled(node) || D::stays_active_when_disabled(ship))
}

/// The full mask takes in even a ship that is on no layer.
#[inline]
pub fn is_in_mask<D: Dimension>(
    calls: &FastCalls<D>,
    ship: &mut Watched<D::RigidBody>,
    mask: u32,
) -> bool {
    mask == u32::MAX || calls.collision_layer(ship) & mask != 0
}
