//! The directions that an autopilot can hold.

use cozy_physics_core::frame::Frame;
use cozy_physics_core::orbit::Plane;
use cozy_physics_core::prediction::Burn;
use glam::DVec3;

use super::{AutopilotSettings, Pointing};

/// How far a held upright leans for a full sideways input, as a tangent.
const LEAN: f64 = 0.5;

/// What an autopilot points at while it has no task.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hold {
    /// Nothing.
    Off,
    /// Wherever it comes to rest.
    Steady,
    /// A given direction.
    Direction,
    /// Along its motion round the dominant body.
    Prograde,
    /// Against that.
    Retrograde,
    /// Along its orbit's normal.
    Normal,
    /// Against that.
    Antinormal,
    /// Across its motion, away from the body.
    RadialOut,
    /// Against that.
    RadialIn,
    /// At a node.
    Target,
    /// Its main engines against gravity.
    Upright,
}

impl Hold {
    /// Whether it goes by the [`Bearings`].
    pub fn needs_bearings(self) -> bool {
        !matches!(self, Self::Off | Self::Steady | Self::Direction)
    }

    /// The prograde, normal and radial parts of its direction, if that follows the orbit.
    fn orbital(self) -> Option<DVec3> {
        Some(match self {
            Self::Prograde => DVec3::X,
            Self::Retrograde => DVec3::NEG_X,
            Self::Normal => DVec3::Y,
            Self::Antinormal => DVec3::NEG_Y,
            Self::RadialOut => DVec3::Z,
            Self::RadialIn => DVec3::NEG_Z,
            Self::Off | Self::Steady | Self::Direction | Self::Target | Self::Upright => {
                return None;
            }
        })
    }
}

/// Where a craft is and how it moves, in true axes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bearings {
    /// From the dominant body. It is zero in empty space.
    pub offset: DVec3,
    /// Relative to that body.
    pub velocity: DVec3,
    /// Against gravity. It is zero where there is none.
    pub up: DVec3,
    /// From the craft to its target. It is zero with none.
    pub to_target: DVec3,
}

impl Bearings {
    /// Points `axis` along these prograde, normal and radial `parts`. None while the craft is at rest.
    pub(super) fn orbital_pointing(
        &self,
        axis: DVec3,
        parts: DVec3,
        is_flat: bool,
    ) -> Option<Pointing> {
        (self.velocity.length() > 1e-4 && !(is_flat && parts.y != 0.0)).then_some(())?;
        let direction = Burn::along(0.0, parts).change(
            if is_flat { Plane::Xy } else { Plane::Xz },
            self.offset,
            self.velocity,
        );
        let rate = self.offset.cross(self.velocity) / self.offset.length_squared().max(1e-100);
        Some(Pointing {
            axis,
            direction,
            rate: rate.reject_from_normalized(direction),
            orbital: Some(parts),
            top: None,
        })
    }
}

impl AutopilotSettings {
    /// Where the hold points the craft. `nose` and `thrust_axis` are in the lead ship's axes, and
    /// `lean` is the true `move_input`.
    pub(super) fn pointing(
        &self,
        bearings: &Bearings,
        [nose, thrust_axis]: [DVec3; 2],
        lean: DVec3,
        frame: &Frame,
        is_flat: bool,
    ) -> Option<Pointing> {
        let (axis, direction, rate) = match self.hold {
            Hold::Off | Hold::Steady => return None,
            Hold::Direction => (nose, frame.vector_out(self.hold_direction), frame.spin),
            Hold::Target => (nose, bearings.to_target, DVec3::ZERO),
            Hold::Upright => (
                thrust_axis,
                bearings.up + lean.reject_from_normalized(bearings.up) * LEAN,
                frame.spin,
            ),
            orbital => return bearings.orbital_pointing(nose, orbital.orbital()?, is_flat),
        };
        Some(Pointing { axis, direction: direction.try_normalize()?, rate, ..Pointing::default() })
    }
}
