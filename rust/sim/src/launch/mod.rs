//! Setting a body's true state, from any callback.

mod body;
mod group;

use cozy_physics_core::frame::Frame;
use cozy_physics_core::gravity::{Launch, Snapshot};
use cozy_physics_core::orbit::Motion;
use cozy_physics_core::prediction::Burn;
use cozy_physics_core::{Limits, OutOfRange};
use glam::DVec3;
pub(crate) use group::SharedLaunches;

use crate::{Context, Engine, Sample, TrueState, is_same_place};

/// The path to put a body on, relative to a celestial body.
#[derive(Clone, Copy, Debug)]
pub enum LaunchTarget {
    /// A circle through where it is.
    Circle,
    /// An ellipse with these distances from the centre.
    Ellipse {
        /// The least distance.
        periapsis: f64,
        /// The greatest distance.
        apoapsis: f64,
    },
    /// This relative velocity, in shown axes.
    Velocity(DVec3),
    /// This velocity in true coordinates.
    TrueVelocity(DVec3),
    /// At rest over the ground, and turning with it.
    Ground,
    /// A change of velocity. One whose time is just past is flown as if it had been on time.
    Burn(Burn),
}

/// Why a launch is refused. A text that starts with a verb follows the body's name.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum LaunchError {
    /// There is no dominant body.
    #[error("is beyond the influence of every body. Move it nearer to one.")]
    NoBody,
    /// The body has no direction from the centre.
    #[error("is at the very centre of the body, where there is no orbit. Set its position first.")]
    AtCentre,
    /// Its gravity scale is not positive.
    #[error("is pushed away from the body, so it cannot orbit. Use a gravity_scale above 0.")]
    Repelled,
    /// The result is too large.
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

/// The state that a launch gives a body, at the moment of its [`Sample`].
#[derive(Clone, Copy, Debug)]
pub struct PlannedLaunch {
    /// The new state.
    pub state: TrueState,
    /// Whether the position changes too.
    pub moves: bool,
}

impl LaunchTarget {
    /// Refuses numbers that are out of range.
    pub fn validate(self) -> Result<(), OutOfRange> {
        match self {
            Self::Circle | Self::Ground => Ok(()),
            Self::Ellipse { periapsis, apoapsis } => {
                Limits::LENGTH.check("periapsis", periapsis)?;
                Limits::LENGTH.check("apoapsis", apoapsis).map(drop)
            }
            Self::Burn(Burn { prograde, normal, radial, .. }) => {
                let parts = [("prograde", prograde), ("normal", normal), ("radial", radial)];
                parts
                    .into_iter()
                    .try_for_each(|(name, it)| Limits::COORDINATE.check(name, it).map(drop))
            }
            Self::Velocity(velocity) | Self::TrueVelocity(velocity) => {
                Limits::COORDINATE.check_each("velocity", velocity).map(drop)
            }
        }
    }

    /// Works out the launch relative to `body`, or to the dominant body. It changes nothing.
    pub fn plan<E: Engine>(
        self,
        sample: &Sample<E>,
        body: Option<usize>,
        cx: &mut Context<E>,
    ) -> Result<PlannedLaunch, LaunchError> {
        let (snapshot, body, relative) = sample.seen_from(body, cx);
        let reference = body.map_or_else(Motion::default, |body| snapshot.motions()[body]);
        let launch = self.relative(snapshot, body, relative, reference.velocity, sample)?;
        let moves = launch.offset != relative.position
            && (matches!(self, Self::Burn(_)) || !is_same_place(launch.offset, relative.position));
        let mut state = sample.state;
        state.pose.translation += (launch.offset - relative.position) * f64::from(moves);
        state.velocity = reference.velocity + launch.velocity;
        if let (Self::Ground, Some(body)) = (self, body) {
            state.spin = Frame::ground(snapshot, body).spin;
        }
        Ok(PlannedLaunch { state, moves })
    }

    fn relative<E: Engine>(
        self,
        snapshot: &Snapshot,
        body: Option<usize>,
        motion: Motion,
        reference_velocity: DVec3,
        sample: &Sample<E>,
    ) -> Result<Launch, LaunchError> {
        let (system, offset, scale) = (snapshot.system(), motion.position, sample.gravity_scale);
        let in_place = |velocity| Some(Launch { offset, velocity });
        let launch = match (self, body) {
            (Self::Velocity(velocity), _) => in_place(sample.frame.vector_out(velocity)),
            (Self::TrueVelocity(velocity), _) => in_place(velocity - reference_velocity),
            (Self::Burn(burn), _) => {
                let late = (snapshot.time() - burn.time).max(0.0);
                let then =
                    [offset - motion.velocity * late, motion.velocity - motion.acceleration * late];
                let change = burn.change(system.plane(), then[0], then[1]);
                Some(Launch { offset: offset + change * late, velocity: motion.velocity + change })
            }
            (_, None) => return Err(LaunchError::NoBody),
            (Self::Ground, Some(body)) => {
                in_place(Frame::ground(snapshot, body).spin.cross(offset))
            }
            (Self::Circle, Some(body)) => Launch::circle(system, body, offset, scale),
            (Self::Ellipse { periapsis, apoapsis }, Some(body)) => {
                Launch::ellipse(system, body, offset, scale, periapsis, apoapsis)
            }
        };
        launch
            .ok_or(offset.try_normalize().map_or(LaunchError::AtCentre, |_| LaunchError::Repelled))
    }
}
