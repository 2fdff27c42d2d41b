//! A walker whose hull is in the water: it swims, dives, and climbs out.

use cozy_physics_core::internal::Swimmer;
use glam::DVec3;

use super::WalkerContext;
use super::walker::{Walker, WalkerBody};
use crate::engine::Dimension;

/// The metres within which it feels a bank ahead, and for which the way must be free above that.
const BANK_REACH: [f64; 2] = [0.1, 0.5];

impl<D: Dimension> Walker<D> {
    /// The velocity over the ground with which it sets out on a `step`, unless it walks or flies.
    pub fn swim(
        &mut self,
        pull: DVec3,
        up: DVec3,
        step: f64,
        cx: &WalkerContext<D>,
    ) -> Option<DVec3> {
        let swimmer = cx.aero_bodies.wetness_of(self.node.id()).map(|(wetness, acceleration)| {
            let by_water = self.frame.vector_in(acceleration) * step;
            let applied =
                if matches!(self.body, WalkerBody::Character(_)) { by_water } else { DVec3::ZERO };
            let ground = self.frame.velocity_at(self.shown_position());
            let flow = self.frame.vector_in(wetness.flow - ground);
            Swimmer {
                share: wetness.share,
                draught: wetness.draught,
                flow,
                applied,
                coming: by_water - applied + pull * step,
            }
        });
        self.is_treading = swimmer.is_some_and(|it| it.share > 0.5 && it.is_at_surface());
        if swimmer.is_none() && self.climb_left <= 0.0 || self.jump.is_some() || pull == DVec3::ZERO
        {
            self.climb_left = 0.0;
            return None;
        }
        let (level, metre) = (self.asked_velocity(up), cx.fluids.environment().units_per_meter());
        if self.climbs(swimmer, level, up, metre).is_some() {
            self.climb_left -= Swimmer::CLIMB_SPEED * metre * step;
            return Some(level + up * (Swimmer::CLIMB_SPEED * metre));
        }
        self.climb_left = 0.0;
        let asked = level + up * self.settings.walk_velocity.dot(D::UP);
        swimmer?.next_velocity(self.vectors.velocity, asked, up, self.floor_normal.is_some(), step)
    }

    /// Some if it pushes with this `asked` velocity against a bank that is low enough.
    fn climbs(
        &mut self,
        swimmer: Option<Swimmer>,
        asked: DVec3,
        up: DVec3,
        metre: f64,
    ) -> Option<()> {
        let ahead = self.frame.vector_out(asked.try_normalize()?);
        let [near, free] = BANK_REACH.map(|it| it * metre);
        let is_blocked = match self.body {
            WalkerBody::Character(it) => D::character_hit(&mut it.get()?, ahead * near).is_some(),
            WalkerBody::Rigid(it) => D::would_collide(&mut it.get()?, ahead * near),
        };
        (is_blocked && self.settings.walk_velocity.dot(D::UP) >= 0.0).then_some(())?;
        if self.climb_left <= 0.0 {
            let swimmer = swimmer.filter(|it| it.share > 0.3 && it.is_at_surface())?;
            let (rise, half) =
                (swimmer.draught + Swimmer::BANK_HEIGHT * metre, self.bounds.half_size);
            let from = self.frame.point_out(self.middle() + up * (rise - half.y));
            let own = D::body_rid(&self.node.get()?)?;
            D::cast_ray(D::server_space(own), from, from + ahead * (half.x + free), &[own])
                .is_none()
                .then_some(())?;
            self.climb_left = rise + near;
        }
        Some(())
    }
}
