//! What the air and the water do to a hull in one step.

use std::f64::consts::PI;

use glam::{DMat3, DVec3};

use super::immersion::{Immersion, Waterplane};
use super::{Hull, HullPiece};
use crate::aero::craft::{FluidLoad, LocalFluids, RelativeFlow};
use crate::aero::high_speed::{drag_factor, heat_flux};
use crate::aero::{Twist, Wrench};
use crate::lanes::*;
use crate::math::outer;

/// Below about this speed, in m/s, a floating hull also loses its drift and spin to ripples.
const RIPPLE_SPEED: f64 = 0.2;
/// The damping of drift and spin, as a fraction of the damping of bobbing.
const RIPPLE_SHARE: f64 = 0.2;

/// The most radians by which spin bends a path in one step. More would gain speed.
const MOST_BEND: f64 = 0.1;

/// The submerged volume and the waterplane area of a whole hull.
#[derive(Clone, Copy, Default)]
struct SubmergedTotals {
    volume: f64,
    waterplane: f64,
}

impl Hull {
    /// The share of its volume that is under water.
    pub(in crate::aero) fn submerged_fraction(&mut self, at: &LocalFluids) -> f64 {
        let wet = in_lanes!(simd => self.immerse(simd, at));
        if wet.volume > 0.0 { (wet.volume / self.volume).min(1.0) } else { 0.0 }
    }

    #[inline(always)]
    pub(in crate::aero) fn add_load<S: Simd>(
        &mut self,
        simd: S,
        at: &LocalFluids,
        load: &mut FluidLoad,
    ) {
        let wet = self.immerse(simd, at);
        // Air lifts all of it, and water lifts the wet part by as much as it is denser.
        let lift = at.gravity * -self.displacement;
        let excess = at.water.density - at.air.density;
        for piece in &self.pieces {
            let (arm, immersion) = (piece.solid.centroid() - at.centre, &piece.immersion);
            load.add_buoyancy(arm, lift * (at.air.density * piece.volume));
            if immersion.volume > 0.0 {
                load.add_buoyancy(arm + immersion.centroid, lift * (excess * immersion.volume));
                load.record_draught(immersion.draught, piece.surface.normal, piece.rise());
            }
        }

        let wet_share = (wet.volume / self.volume.max(1e-100)).min(1.0);
        let external_acceleration =
            at.gravity + at.external_acceleration + load.buoyancy.force * at.inverse_mass;
        let least_speed = |stream: &RelativeFlow, share: f64| {
            self.next_speed(at, stream, share, external_acceleration)
        };
        if wet_share < 1.0 && at.air.density > 0.0 {
            let by_mach =
                drag_factor(&self.drag, &self.area, at.air.motion.linear, at.air.speed_of_sound);
            let least_speed = least_speed(&at.air, (1.0 - wet_share) * by_mach);
            self.pieces.iter().for_each(|piece| piece.add_air_drag(at, by_mach, least_speed, load));
        }
        if self.spin_lift > 0.0 {
            self.add_spin_lift(at, &at.air, 1.0 - wet_share, load);
            self.add_spin_lift(at, &at.water, wet_share, load);
        }
        if wet_share > 0.0 && at.water.density > 0.0 {
            let least_speed = least_speed(&at.water, wet_share);
            let stiffness = excess.max(0.0) * lift.length();
            let critical = 2.0 * (stiffness * at.body.mass / wet.waterplane.max(1e-100)).sqrt();
            for piece in self.pieces.iter().filter(|piece| piece.immersion.volume > 0.0) {
                piece.add_water_drag(at, least_speed, stiffness, critical * self.bob_damping, load);
            }
        }
    }

    /// The heat flux at its nose, in W/m².
    pub(in crate::aero) fn heat_flux(&self, at: &LocalFluids) -> f64 {
        let (units, density) =
            (at.fluids.units_per_meter(), at.air.density / at.fluids.density_scale());
        let flux =
            heat_flux(density, at.air.motion.linear.length() / units, self.nose_radius / units);
        if flux.is_finite() { flux } else { 0.0 }
    }

    /// The Magnus force on this `share` of it. Its coefficient is the spin ratio while that is small,
    /// and levels off at a half.
    fn add_spin_lift(
        &self,
        at: &LocalFluids,
        stream: &RelativeFlow,
        share: f64,
        load: &mut FluidLoad,
    ) {
        let (speed, across) =
            (stream.motion.linear.length(), stream.motion.angular.cross(stream.motion.linear));
        let ratio = self.radius * across.length() / (speed * speed + 1e-100);
        let coefficient = self.spin_lift * ratio / (1.0 + 16.0 * ratio.powi(4)).sqrt().sqrt();
        let size =
            0.5 * stream.density * share * speed * speed * PI * self.radius.powi(2) * coefficient;
        let most = MOST_BEND * at.body.mass * speed / at.step;
        let force = across.normalize_or_zero() * size.min(most);
        load.add_flow(Wrench { force, torque: DVec3::ZERO }, stream.motion);
    }

    #[inline(always)]
    fn immerse<S: Simd>(&mut self, simd: S, at: &LocalFluids) -> SubmergedTotals {
        let mut wet = SubmergedTotals::default();
        for piece in &mut self.pieces {
            piece.immersion = Immersion::DRY;
            if let Some(surface) = at.surface_at(piece.solid.centroid(), &piece.wave_plane) {
                piece.surface = surface;
                piece.immersion = piece.solid.immerse(simd, surface, piece.volume);
                wet.volume += piece.immersion.volume;
                wet.waterplane += piece.immersion.waterplane.area;
            }
        }
        wet
    }

    /// The speed through `stream` after the step, under drag and `acceleration`.
    ///
    /// Drag at the greater of this and the present speed is exact both for coasting and for terminal
    /// speed, and does not overshoot the latter however long the step.
    #[inline(always)]
    fn next_speed(
        &self,
        at: &LocalFluids,
        stream: &RelativeFlow,
        share: f64,
        acceleration: DVec3,
    ) -> f64 {
        let free = stream.motion.linear + acceleration * at.step;
        let speed = free.length();
        let along = free.dot(self.drag * free) / speed.max(1e-100);
        let braking = 4.0 * at.step * stream.density * share * along * at.inverse_mass;
        2.0 * speed / (1.0 + (1.0 + braking).sqrt())
    }
}

impl HullPiece {
    /// The vertical speed of the water round the piece. Wave motion fades below the surface.
    #[inline(always)]
    fn rise(&self) -> f64 {
        let draught = self.immersion.draught;
        let below = draught - self.surface.depth;
        if self.surface.depth > below {
            self.wave_plane.rise * below / self.surface.depth
        } else {
            self.wave_plane.rise
        }
    }

    #[inline(always)]
    fn add_air_drag(&self, at: &LocalFluids, by_mach: f64, least_speed: f64, load: &mut FluidLoad) {
        let dry = self.volume - self.immersion.volume;
        if dry > 1e-6 * self.volume {
            let centroid =
                self.solid.centroid() - self.immersion.centroid * (self.immersion.volume / dry);
            let motion = at.air_with_gusts(centroid).motion;
            let density = at.air.density * by_mach * dry / self.volume;
            self.add_drag(centroid - at.centre, motion, density, least_speed, load);
        }
    }

    /// Adds the water's drag and damping. `stiffness` and `bob_damping` are per unit of waterplane
    /// area.
    #[inline(always)]
    fn add_water_drag(
        &self,
        at: &LocalFluids,
        least_speed: f64,
        stiffness: f64,
        bob_damping: f64,
        load: &mut FluidLoad,
    ) {
        let (arm, normal) = (self.solid.centroid() - at.centre, self.surface.normal);
        let (share, mut motion) = (self.immersion.volume / self.volume, at.water.motion);
        motion.linear -= normal * self.rise();
        let density = at.water.density;
        self.add_drag(arm + self.immersion.centroid, motion, density * share, least_speed, load);

        let Waterplane { area, centroid, inertia } = self.immersion.waterplane;
        if area <= 0.0 {
            return;
        }
        // Its underside meets the water in full, however little of it is under.
        let (arm, spin) = (arm + centroid, motion.angular);
        let velocity = motion.at(arm);
        let (heave, rocking) = (velocity.dot(normal), inertia * spin);
        let speed = (heave * heave + (spin.dot(rocking) / area).max(0.0)).sqrt();
        let slam =
            density * (1.0 - share).max(0.0) * (normal.dot(self.drag * normal) / area).min(0.5);
        // The first term makes buoyancy implicit, which keeps it stable at any stiffness.
        let upright = stiffness * at.step + bob_damping + slam * speed;
        let ripple = RIPPLE_SPEED * at.fluids.units_per_meter();
        let sliding = RIPPLE_SHARE * bob_damping * ripple / (ripple + velocity.length());

        let along_normal = outer(normal, normal);
        let linear =
            along_normal * (area * (upright - sliding)) + DMat3::IDENTITY * (area * sliding);
        let angular =
            inertia * upright + along_normal * (sliding * inertia.diagonal().element_sum());
        load.add_damper(arm, &linear, &angular, motion);
        load.is_afloat = true;
    }

    #[inline(always)]
    fn add_drag(
        &self,
        arm: DVec3,
        motion: Twist,
        density: f64,
        least_speed: f64,
        load: &mut FluidLoad,
    ) {
        let linear = self.drag * (density * motion.at(arm).length().max(least_speed));
        let angular = self.angular_drag * (density * motion.angular.length());
        let Wrench { force, .. } = load.add_damper(arm, &linear, &angular, motion);
        // Drag behind the centre of mass swings a body as it does a shuttlecock.
        load.add_spring((force.length_squared() * arm.length_squared()).sqrt());
    }
}
