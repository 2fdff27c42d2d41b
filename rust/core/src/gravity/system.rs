//! Bodies nested into solar systems, and their motion in closed form.

use std::f64::consts::TAU;

use glam::{DQuat, DVec3};

use super::{Body, Law, Member, Mode, Well, influence};
use crate::OutOfRange;
use crate::lanes::{LANES, Simd};
use crate::orbit::{Motion, Orbit, Plane};

/// Why a list of members does not make a system.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SystemError {
    /// A setting of the law is out of range.
    #[error(transparent)]
    Law(OutOfRange),
    /// A setting of the member at this index is out of range.
    #[error("member {0}: {1}")]
    Member(usize, OutOfRange),
    /// The member at this index names a parent that does not come before it.
    #[error("member {0} must come after its parent")]
    ParentOrder(usize),
    /// There are more than [`System::MAX_BODIES`] members.
    #[error("a system holds at most {} bodies", System::MAX_BODIES)]
    TooManyBodies,
}

/// Settings that are each valid but clash. The system still runs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Flaw {
    /// The body touches its parent at periapsis.
    InsideParent {
        /// The semi-major axis that it has.
        orbit_radius: f64,
        /// The semi-major axis above which it would be clear.
        clear_radius: f64,
    },
    /// The chosen influence radius ends under the surface, so the automatic one is used.
    InfluenceInsideBody,
}

/// How a body is turned and turning.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spin {
    /// The rotation from its unturned pose.
    pub orientation: DQuat,
    /// The axis, times radians per second.
    pub angular_velocity: DVec3,
}

/// What a body's motion is put together from.
#[derive(Clone, Debug)]
struct Link {
    parent: Option<usize>,
    /// With no parent, where it stays.
    place: DVec3,
    /// Its binary children, each with the share of their separation by which it gives way.
    partners: Vec<(usize, f64)>,
    turns: bool,
}

impl Link {
    /// The motion of the centre of `body` relative to its parent's, or to the origin.
    #[inline(always)]
    fn motion(&self, body: usize, on_rail: impl Fn(usize) -> Motion) -> Motion {
        // What rides the rail is the centre of mass of the body and its binary partners.
        let centre =
            if self.parent.is_some() { on_rail(body) } else { Motion::at_rest(self.place) };
        self.partners.iter().fold(centre, |sum, &(partner, share)| sum + on_rail(partner) * -share)
    }
}

/// Any number of suns with their planets and moons, checked and ready to be evaluated.
///
/// A body is named by its index among the members. Methods panic on an index out of range.
#[derive(Clone, Debug)]
pub struct System {
    plane: Plane,
    law: Law,
    bodies: Vec<Body>,
    rails: Vec<Option<Orbit>>,
    links: Vec<Link>,
    reaches: Vec<f64>,
    wells: Vec<Well>,
}

impl System {
    /// The most bodies that a system holds.
    pub const MAX_BODIES: usize = 4096;

    /// Checks `members`, and works out their rails and influence.
    pub fn new(plane: Plane, law: Law, members: &[Member]) -> Result<Self, SystemError> {
        validate(&law, members)?;
        let bodies: Vec<_> = members.iter().map(|member| member.body).collect();
        let rail_of = |member: &Member| member.rail(plane, &bodies[member.parent?]);
        let rails: Vec<_> = members.iter().map(rail_of).collect();
        let links = links(members, &rails);
        let reaches = influence::reaches(members, &rails);
        let well = |(body, &reach): (&Body, &f64)| match law.mode {
            Mode::Nearest => Well::with_range(body, reach),
            Mode::Summed => {
                Well::with_range(body, influence::chosen(body).unwrap_or(f64::INFINITY))
            }
        };
        let wells = bodies.iter().zip(&reaches).map(well).collect();
        Ok(Self { plane, law, bodies, rails, links, reaches, wells })
    }

    /// A system of no bodies.
    pub fn empty(plane: Plane) -> Self {
        Self::new(plane, Law::default(), &[]).expect("the default law is valid")
    }

    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.bodies.len()
    }

    /// Whether it has no bodies.
    pub fn is_empty(&self) -> bool {
        self.bodies.is_empty()
    }

    /// The reference plane.
    pub fn plane(&self) -> Plane {
        self.plane
    }

    /// The law that it obeys.
    pub fn law(&self) -> Law {
        self.law
    }

    /// The settings of a body.
    pub fn body(&self, index: usize) -> &Body {
        &self.bodies[index]
    }

    /// The index of the body that this one orbits.
    pub fn parent(&self, index: usize) -> Option<usize> {
        self.links[index].parent
    }

    /// A body's orbit relative to its parent.
    pub fn rail(&self, index: usize) -> Option<&Orbit> {
        self.rails[index].as_ref()
    }

    /// A body's well, whose range is its influence radius under the system's law.
    pub fn well(&self, index: usize) -> &Well {
        &self.wells[index]
    }

    /// The influence radius under the cozy law, which decides dominance in every mode.
    pub(super) fn reach(&self, index: usize) -> f64 {
        self.reaches[index]
    }

    /// The motion of one body at `time`. For all of them, a [`Snapshot`](super::Snapshot) is faster.
    pub fn motion_at(&self, index: usize, time: f64) -> Motion {
        std::iter::successors(Some(index), |&body| self.parent(body))
            .fold(Motion::default(), |sum, body| sum + self.relative_motion_at(body, time))
    }

    /// The motion of every body at `time`.
    #[inline(always)]
    pub(super) fn motions_at<S: Simd>(&self, simd: S, time: f64, motions: &mut [Motion]) {
        for (rails, motions) in self.rails.chunks(LANES).zip(motions.chunks_mut(LANES)) {
            Orbit::motions_at(simd, rails, time, motions);
        }
        // Partners come after their parent, so when it is reached they still hold their own rail's.
        for (index, link) in self.links.iter().enumerate() {
            let relative = link.motion(index, |body| motions[body]);
            motions[index] = link.parent.map_or(relative, |parent| motions[parent] + relative);
        }
    }

    fn relative_motion_at(&self, index: usize, time: f64) -> Motion {
        let on_rail =
            |body| self.rail(body).map_or_else(Motion::default, |rail| rail.motion_at(time));
        self.links[index].motion(index, on_rail)
    }

    /// How a body is turned and turning at `time`.
    pub fn spin_at(&self, index: usize, time: f64) -> Spin {
        let body = self.body(index);
        if let Some(rail) = self.locking_rail(index) {
            let (orientation, angular_velocity) = rail.locked_spin_at(time);
            return Spin { orientation, angular_velocity };
        }
        let mut spin = Spin::default();
        if body.day_length != 0.0 {
            spin.orientation = self.plane.turn(TAU * (time / body.day_length).fract());
            spin.angular_velocity = self.plane.normal() * (TAU / body.day_length);
        }
        if body.axial_tilt != 0.0 {
            let tilt = DQuat::from_rotation_x(body.axial_tilt);
            spin.orientation = tilt * spin.orientation;
            spin.angular_velocity = tilt * spin.angular_velocity;
        }
        spin
    }

    /// Whether a body ever moves or turns.
    #[inline]
    pub fn moves(&self, index: usize) -> bool {
        let link = &self.links[index];
        link.parent.is_some() || !link.partners.is_empty() || self.bodies[index].day_length != 0.0
    }

    /// Whether [`Self::spin_at`] is ever anything but unturned.
    #[inline]
    pub fn turns(&self, index: usize) -> bool {
        self.links[index].turns
    }

    /// The clashes among a body's settings and its parent's.
    pub fn flaws(&self, index: usize) -> impl Iterator<Item = Flaw> + use<> {
        let body = self.body(index);
        let inside_parent = self.parent(index).and_then(|parent| {
            let orbit_radius = self.rail(index).map_or(0.0, |rail| rail.elements().semi_major_axis);
            let clear_radius =
                (self.body(parent).radius + body.radius) / (1.0 - body.orbit_eccentricity);
            (orbit_radius <= clear_radius)
                .then_some(Flaw::InsideParent { orbit_radius, clear_radius })
        });
        let unusable = body.influence_radius != 0.0 && influence::chosen(body).is_none();
        inside_parent.into_iter().chain(unusable.then_some(Flaw::InfluenceInsideBody))
    }

    /// The rail that a tidally locked body turns with.
    fn locking_rail(&self, index: usize) -> Option<&Orbit> {
        let partner = || self.rail(self.links[index].partners.first()?.0);
        self.rail(index).or_else(partner).filter(|_| self.body(index).tidally_locked)
    }
}

fn links(members: &[Member], rails: &[Option<Orbit>]) -> Vec<Link> {
    let mut links: Vec<Link> = Vec::with_capacity(members.len());
    for (index, &Member { body, parent, place, .. }) in members.iter().enumerate() {
        if let Some(parent) =
            parent.filter(|_| body.binary && body.gm() > 0.0 && rails[index].is_some())
        {
            links[parent]
                .partners
                .push((index, body.gm() / (body.gm() + members[parent].body.gm())));
        }
        let turns = body.day_length != 0.0 || body.axial_tilt != 0.0 || body.tidally_locked;
        links.push(Link { parent, place, partners: Vec::new(), turns });
    }
    links
}

fn validate(law: &Law, members: &[Member]) -> Result<(), SystemError> {
    if members.len() > System::MAX_BODIES {
        return Err(SystemError::TooManyBodies);
    }
    law.validate().map_err(SystemError::Law)?;
    for (index, member) in members.iter().enumerate() {
        member.validate().map_err(|refusal| SystemError::Member(index, refusal))?;
        if member.parent.is_some_and(|parent| parent >= index) {
            return Err(SystemError::ParentOrder(index));
        }
    }
    Ok(())
}
