//! Bodies nested into solar systems, and their motion in closed form.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec3};

use super::{Body, Law, Member, Mode, Well, influence};
use crate::OutOfRange;
use crate::lanes::{LANES, Simd};
use crate::n_body::{History, PointMass};
use crate::orbit::{Motion, Orbit, Plane};
use crate::rotation;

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
pub enum SystemWarning {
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

/// The orientation and angular velocity of a celestial body.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spin {
    /// The rotation from its unturned pose.
    pub orientation: DQuat,
    /// The angular velocity, in radians per second.
    pub angular_velocity: DVec3,
}

/// The inputs from which a body's motion is computed.
#[derive(Clone, Debug)]
struct MotionLink {
    parent: Option<usize>,
    /// The fixed position of a body with no parent.
    place: DVec3,
    /// Its binary children, each with that child's fraction of the pair's mass.
    partners: Vec<(usize, f64)>,
    turns: bool,
}

impl MotionLink {
    /// The motion of the centre of `body` relative to its parent's, or to the origin.
    #[inline(always)]
    fn motion(&self, body: usize, on_rail: impl Fn(usize) -> Motion) -> Motion {
        // The centre of mass of the body and its binary partners is what follows the orbit.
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
    links: Vec<MotionLink>,
    reaches: Vec<f64>,
    wells: Vec<Well>,
    /// The n-body history. If there is one, it moves the bodies in place of their rails.
    history: Option<Arc<History>>,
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
        Ok(Self { plane, law, bodies, rails, links, reaches, wells, history: None })
    }

    /// A system of no bodies.
    pub fn empty(plane: Plane) -> Self {
        Self::new(plane, Law::default(), &[]).expect("the default law is valid")
    }

    /// The same bodies, moved by a `history` of as many in place of their rails.
    pub fn with_history(self, history: Arc<History>) -> Self {
        Self { history: Some(history), ..self }
    }

    /// The n-body history that moves its bodies, or `None` if they are on rails.
    pub fn history(&self) -> Option<&Arc<History>> {
        self.history.as_ref()
    }

    /// Its bodies at `time`, to start a [`History`] from. Each sun's position and `start_velocity`
    /// apply to the centre of mass of that sun and all that orbit it.
    pub fn particles_at(&self, time: f64) -> Vec<PointMass> {
        let sun_of =
            |body| std::iter::successors(Some(body), |&it| self.parent(it)).last().unwrap_or(body);
        let motions: Vec<_> = (0..self.len()).map(|body| self.motion_at(body, time)).collect();
        let mut centres = vec![(0.0, Motion::default()); self.len()];
        for (body, &motion) in motions.iter().enumerate() {
            let (sun, gm) = (sun_of(body), self.bodies[body].gm());
            centres[sun] = (
                centres[sun].0 + gm,
                centres[sun].1 + (motion - Motion::at_rest(self.place(sun))) * gm,
            );
        }
        let particle = |(body, &motion): (usize, &Motion)| {
            let sun = sun_of(body);
            let Motion { position, velocity, .. } =
                motion - centres[sun].1 * centres[sun].0.max(1e-300).recip();
            let velocity = velocity + self.bodies[sun].start_velocity;
            PointMass {
                gm: self.bodies[body].gm(),
                radius: self.bodies[body].radius,
                position,
                velocity,
            }
        };
        motions.iter().enumerate().map(particle).collect()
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
    pub(crate) fn reach(&self, index: usize) -> f64 {
        self.reaches[index]
    }

    /// The fixed position of a body with no parent.
    pub(super) fn place(&self, index: usize) -> DVec3 {
        self.links[index].place
    }

    /// The greatest displacement of a body from its rail or fixed position by its binary partners.
    pub(super) fn binary_displacement(&self, index: usize) -> f64 {
        let swing = |&(partner, share): &(usize, f64)| {
            self.rail(partner).map_or(0.0, Orbit::apoapsis) * share
        };
        self.links[index].partners.iter().map(swing).sum()
    }

    /// The motion of one body at `time`. For all of them, a [`Snapshot`](super::Snapshot) is faster.
    pub fn motion_at(&self, index: usize, time: f64) -> Motion {
        if let Some(history) = &self.history {
            let mut motion = [Motion::default()];
            history.motions_at(time, index, &mut motion);
            return motion[0];
        }
        std::iter::successors(Some(index), |&body| self.parent(body))
            .fold(Motion::default(), |sum, body| sum + self.relative_motion_at(body, time))
    }

    /// The motion of every body at `time`.
    #[inline(always)]
    pub(super) fn motions_at<S: Simd>(&self, simd: S, time: f64, motions: &mut [Motion]) {
        if let Some(history) = &self.history {
            return history.motions_at(time, 0, motions);
        }
        for (rails, motions) in self.rails.chunks(LANES).zip(motions.chunks_mut(LANES)) {
            Orbit::motions_at(simd, rails, time, motions);
        }
        // Partners come after their parent, so their entries are still relative motions when the
        // parent reads them.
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
            let moon =
                if self.rails[index].is_some() { index } else { self.links[index].partners[0].0 };
            let (orientation, angular_velocity) =
                rail.locked_spin(match (&self.history, self.parent(moon)) {
                    (Some(_), Some(parent)) => {
                        self.motion_at(moon, time) - self.motion_at(parent, time)
                    }
                    _ => rail.motion_at(time),
                });
            return Spin { orientation, angular_velocity };
        }
        let mut spin = Spin::default();
        if body.day_length != 0.0 {
            spin.orientation = self.plane.turn(TAU * (time / body.day_length).fract());
            spin.angular_velocity = self.plane.normal() * (TAU / body.day_length);
        }
        if body.axial_tilt != 0.0 {
            let tilt = rotation::about(DVec3::X, body.axial_tilt);
            spin.orientation = tilt * spin.orientation;
            spin.angular_velocity = tilt * spin.angular_velocity;
        }
        spin
    }

    /// The position and orientation of a body at `time`.
    pub fn pose_at(&self, index: usize, time: f64) -> DAffine3 {
        DAffine3::from_rotation_translation(
            self.spin_at(index, time).orientation,
            self.motion_at(index, time).position,
        )
    }

    /// Whether a body ever moves or turns.
    #[inline]
    pub fn moves(&self, index: usize) -> bool {
        let link = &self.links[index];
        self.history.is_some()
            || link.parent.is_some()
            || !link.partners.is_empty()
            || self.bodies[index].day_length != 0.0
    }

    /// Whether [`Self::spin_at`] is ever anything but unturned.
    #[inline]
    pub fn turns(&self, index: usize) -> bool {
        self.links[index].turns
    }

    /// The clashes among a body's settings and its parent's.
    pub fn warnings(&self, index: usize) -> impl Iterator<Item = SystemWarning> + use<> {
        let body = self.body(index);
        let inside_parent = self.parent(index).and_then(|parent| {
            let orbit_radius = self.rail(index).map_or(0.0, |rail| rail.elements().semi_major_axis);
            let clear_radius =
                (self.body(parent).radius + body.radius) / (1.0 - body.orbit_eccentricity);
            (orbit_radius <= clear_radius)
                .then_some(SystemWarning::InsideParent { orbit_radius, clear_radius })
        });
        let unusable = body.influence_radius != 0.0 && influence::chosen(body).is_none();
        inside_parent.into_iter().chain(unusable.then_some(SystemWarning::InfluenceInsideBody))
    }

    /// The rail that a tidally locked body turns with.
    fn locking_rail(&self, index: usize) -> Option<&Orbit> {
        let partner = || self.rail(self.links[index].partners.first()?.0);
        self.rail(index).or_else(partner).filter(|_| self.body(index).tidally_locked)
    }
}

fn links(members: &[Member], rails: &[Option<Orbit>]) -> Vec<MotionLink> {
    let mut links: Vec<MotionLink> = Vec::with_capacity(members.len());
    for (index, &Member { body, parent, place, .. }) in members.iter().enumerate() {
        if let Some(parent) =
            parent.filter(|_| body.binary && body.gm() > 0.0 && rails[index].is_some())
        {
            links[parent]
                .partners
                .push((index, body.gm() / (body.gm() + members[parent].body.gm())));
        }
        let turns = body.day_length != 0.0 || body.axial_tilt != 0.0 || body.tidally_locked;
        links.push(MotionLink { parent, place, partners: Vec::new(), turns });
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
