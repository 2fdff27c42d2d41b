//! The description of a sun, planet or moon.

use std::f64::consts::TAU;

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::WellEdge;
use crate::orbit::{self, Elements, Orbit, Plane};
use crate::{Limits, OutOfRange};

const MAX_SURFACE_GRAVITY: f64 = 1e12;

/// The settings of a sun, planet or moon, unchecked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Body {
    /// The distance from the centre to the surface.
    pub radius: f64,
    /// The pull at the surface.
    pub surface_gravity: f64,
    /// The pull falls as distance to this power: 2 is Newton's, 0 is constant.
    pub falloff: f64,
    /// Inside the body, its well rises as distance to this power.
    pub core_exponent: f64,
    /// How its well ends.
    pub well_edge: WellEdge,
    /// The distance at which its pull ends: 0 is automatic, and infinity is unlimited.
    pub influence_radius: f64,
    /// The fraction of the influence radius at which the pull starts to fade.
    pub influence_fade: f64,
    /// The semi-major axis. With 0, radius and phase come from [`Member::place`].
    pub orbit_radius: f64,
    /// See [`Elements::phase`].
    pub orbit_phase: f64,
    /// See [`Elements::eccentricity`].
    pub orbit_eccentricity: f64,
    /// See [`Elements::periapsis_angle`].
    pub orbit_periapsis_angle: f64,
    /// See [`Elements::inclination`].
    pub orbit_inclination: f64,
    /// See [`Elements::ascending_node`].
    pub orbit_ascending_node: f64,
    /// See [`Elements::reversed`].
    pub orbit_reversed: bool,
    /// The length of its year. With 0, it follows Kepler's law.
    pub orbit_period: f64,
    /// Whether it and its parent circle their shared centre of mass.
    pub binary: bool,
    /// The time of one turn: positive the way orbits run, and 0 for no spin.
    pub day_length: f64,
    /// The lean of the spin axis from the reference plane's normal, about +X.
    pub axial_tilt: f64,
    /// Whether one side always faces the parent, or else a binary partner. Overrides day and tilt.
    pub tidally_locked: bool,
    /// The initial velocity of this body and all that orbit it. Used only in n-body motion, for a
    /// body with no parent.
    #[serde(default)]
    pub start_velocity: DVec3,
}

impl Body {
    /// A body with Newton's falloff, automatic influence and no spin.
    pub fn new(radius: f64, surface_gravity: f64) -> Self {
        Self {
            radius,
            surface_gravity,
            falloff: 2.0,
            core_exponent: 2.0,
            well_edge: WellEdge::Smooth,
            influence_radius: 0.0,
            influence_fade: 0.75,
            orbit_radius: 0.0,
            orbit_phase: 0.0,
            orbit_eccentricity: 0.0,
            orbit_periapsis_angle: 0.0,
            orbit_inclination: 0.0,
            orbit_ascending_node: 0.0,
            orbit_reversed: false,
            orbit_period: 0.0,
            binary: false,
            day_length: 0.0,
            axial_tilt: 0.0,
            tidally_locked: false,
            start_velocity: DVec3::ZERO,
        }
    }

    /// The same body with this orbit radius.
    pub fn orbiting_at(self, orbit_radius: f64) -> Self {
        Self { orbit_radius, ..self }
    }

    /// The gravitational parameter: surface gravity times radius squared.
    pub fn gm(&self) -> f64 {
        self.surface_gravity * self.radius * self.radius
    }

    /// Sets the surface gravity that gives `gm` at the present radius.
    pub fn set_gm(&mut self, gm: f64) -> Result<(), OutOfRange> {
        let area = self.radius * self.radius;
        let gm = Limits::between(0.0, MAX_SURFACE_GRAVITY * area).check("gm", gm)?;
        self.surface_gravity = (gm / area).min(MAX_SURFACE_GRAVITY);
        Ok(())
    }

    /// Checks each setting on its own, so that they can be edited in any order. Settings that
    /// clash are reported by [`System::warnings`](super::System::warnings).
    pub fn validate(&self) -> Result<(), OutOfRange> {
        Limits::COORDINATE.check_each("start_velocity", self.start_velocity)?;
        [
            ("radius", self.radius, Limits::LENGTH),
            ("surface_gravity", self.surface_gravity, Limits::between(0.0, MAX_SURFACE_GRAVITY)),
            ("falloff", self.falloff, Limits::between(0.0, 8.0)),
            ("core_exponent", self.core_exponent, Limits::between(1.01, 16.0)),
            ("influence_radius", self.influence_radius, Limits::LENGTH.or_zero().or_infinity()),
            ("influence_fade", self.influence_fade, Limits::between(0.0, 0.999)),
            ("orbit_radius", self.orbit_radius, Limits::LENGTH.or_zero()),
            ("orbit_phase", self.orbit_phase, Limits::ANGLE),
            ("orbit_eccentricity", self.orbit_eccentricity, orbit::ECCENTRICITY),
            ("orbit_periapsis_angle", self.orbit_periapsis_angle, Limits::ANGLE),
            ("orbit_inclination", self.orbit_inclination, Limits::ANGLE),
            ("orbit_ascending_node", self.orbit_ascending_node, Limits::ANGLE),
            ("orbit_period", self.orbit_period, Limits::PERIOD.or_zero()),
            ("day_length", self.day_length, Limits::PERIOD.either_sign().or_zero()),
            ("axial_tilt", self.axial_tilt, Limits::ANGLE),
        ]
        .into_iter()
        .try_for_each(|(name, value, limits)| limits.check(name, value).map(drop))
    }
}

/// A body and its place in a system.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Member {
    /// Its settings.
    pub body: Body,
    /// The index of the member that it orbits, which must come before it.
    pub parent: Option<usize>,
    /// With no parent, the fixed position. With a parent and no orbit radius, an offset from the
    /// parent that its orbit passes through.
    pub place: DVec3,
    /// The time at which it passes through that offset.
    pub placed_at: f64,
}

impl Member {
    /// A body that stays at `position`.
    pub fn fixed(body: Body, position: DVec3) -> Self {
        Self { body, parent: None, place: position, placed_at: 0.0 }
    }

    /// A body that orbits the member at index `parent`.
    pub fn child_of(parent: usize, body: Body) -> Self {
        Self { body, parent: Some(parent), place: DVec3::ZERO, placed_at: 0.0 }
    }

    pub(super) fn validate(&self) -> Result<(), OutOfRange> {
        self.body.validate()?;
        Limits::COORDINATE.check_each("position", self.place)?;
        Limits::TIME.check("placed_at", self.placed_at).map(drop)
    }

    /// Its rail round `parent`, or none if it was put at the parent's very centre.
    pub(super) fn rail(&self, plane: Plane, parent: &Body) -> Option<Orbit> {
        let body = &self.body;
        let mut elements = Elements {
            semi_major_axis: body.orbit_radius,
            period: body.orbit_period,
            eccentricity: body.orbit_eccentricity,
            phase: body.orbit_phase,
            periapsis_angle: body.orbit_periapsis_angle,
            inclination: body.orbit_inclination,
            ascending_node: body.orbit_ascending_node,
            reversed: body.orbit_reversed,
        };
        let follows_place = body.orbit_radius == 0.0;
        if follows_place {
            (elements.semi_major_axis, elements.phase) = elements.fit_through(plane, self.place);
        }
        if body.orbit_period == 0.0 {
            let gm = parent.gm() + if body.binary { body.gm() } else { 0.0 };
            let year = orbit::kepler_period(elements.semi_major_axis, gm);
            // A period outside these bounds is too fast to show, or too slow to notice.
            elements.period = if year > 1e15 { f64::INFINITY } else { year.max(1e-3) };
        }
        if follows_place {
            elements.phase -= TAU * (self.placed_at / elements.period).fract();
        }
        Orbit::new(plane, elements).ok()
    }
}
