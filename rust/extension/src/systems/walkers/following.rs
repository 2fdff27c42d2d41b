//! Walkers that follow another machine, or stand on a ship that does.

use glam::DVec3;
use godot::prelude::*;

use super::{WalkerContext, Walkers};
use crate::engine::{Dimension, scene};

/// A walker that is led at fewer metres per second than these stands still.
const SLOWEST: f64 = 0.02;

impl<D: Dimension> Walkers<D> {
    /// The shown up of the walker of `body`, if it stands on a floor.
    pub fn up_on_floor(&self, body: InstanceId) -> Option<DVec3> {
        let walker = self.of_body(body).filter(|it| it.floor_normal.is_some())?;
        Some(walker.frame.vector_out(walker.vectors.up))
    }

    /// Has it walk its next step at the velocity that it has plus a shown `boost`, whatever the game asks.
    pub fn lead(&mut self, body: InstanceId, boost: DVec3) -> Option<()> {
        let walker = self.of_body_mut(body)?;
        let velocity = walker.vectors.velocity + walker.frame.vector_in(boost);
        let own = scene::rotation_of(walker.pose.matrix3)?.transpose() * velocity;
        walker.led_velocity = Some(own * f64::from(own.length() > SLOWEST * D::units_per_meter()));
        Some(())
    }

    /// Takes the walkers on these `ships` along with a small correction, which they are not to
    /// feel.
    pub fn go_along(&mut self, ships: &[InstanceId], cx: &mut WalkerContext<D>) {
        for walker in
            self.walkers.values_mut().filter(|it| it.settings.enabled && it.is_on_one_of(ships))
        {
            walker.deck.forget_motion();
            walker.carry(cx);
            walker.record_deck(cx);
        }
    }
}
