//! The two trajectories as scripts see them.

use godot::prelude::*;

use super::Path;
use crate::engine::{D2, D3, Dimension, report};

/// A predicted path. It never changes: predict again for a new one.
///
/// Times count from when it was made. Points are global, or offsets from the body that was given.
/// One that was refused has no duration.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct CozyTrajectory2D {
    pub path: Option<Path>,
    base: Base<RefCounted>,
}

/// A predicted path. It never changes: predict again for a new one.
///
/// Times count from when it was made. Points are global, or offsets from the body that was given.
/// One that was refused has no duration.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct CozyTrajectory3D {
    pub path: Option<Path>,
    base: Base<RefCounted>,
}

macro_rules! bind_members {
    ($class:ident, $dimension:ty, $vector:ident) => {
        impl $class {
            pub fn of(path: Option<Path>) -> Gd<Self> {
                Gd::from_init_fn(|base| Self { path, base })
            }

            fn ask<R: Default>(
                &self,
                method: &str,
                question: impl FnOnce(&Path) -> Result<R, String>,
            ) -> R {
                let answer = self.path.as_ref().map(question).transpose();
                let answer = answer.map_err(|reason| format!("{method}: {reason}"));
                report::or_error(self.base().instance_id(), answer).flatten().unwrap_or_default()
            }
        }

        #[godot_api]
        impl $class {
            /// Where the ship is after `seconds`. Beyond the path's ends, it is as at those ends.
            #[func]
            fn get_position_at(&self, seconds: f64) -> $vector {
                <$dimension>::narrow(
                    self.ask("get_position_at", |path| path.motion_at(seconds)).position,
                )
            }

            /// Its true velocity after `seconds`.
            #[func]
            fn get_velocity_at(&self, seconds: f64) -> $vector {
                <$dimension>::narrow(
                    self.ask("get_velocity_at", |path| path.motion_at(seconds)).velocity,
                )
            }

            /// The whole path as a line, with its points close where it bends.
            #[func]
            fn get_points(&self) -> PackedArray<$vector> {
                self.path.iter().flat_map(Path::points).map(<$dimension>::narrow).collect()
            }

            /// The seconds that it covers: fewer than were asked for if it lands or is cut short.
            #[func]
            fn get_duration(&self) -> f64 {
                self.path.as_ref().map_or(0.0, Path::duration)
            }

            /// The field's `time` when it was made.
            #[func]
            fn get_start_time(&self) -> f64 {
                self.path.as_ref().map_or(0.0, |path| path.trajectory.start_time())
            }

            /// Whether it ends early because the rest would have taken over half a second to find.
            #[func]
            fn is_cut_short(&self) -> bool {
                self.path.as_ref().is_some_and(|path| path.trajectory.is_cut_short())
            }

            /// What happens, in order. Each has a `type` ("periapsis", "apoapsis", "impact",
            /// "handover" or "burn"), `time`, `position`, `body`, and `distance` from that body's
            /// centre. An impact also has `ground_position`, which is local to the turning body.
            #[func]
            fn get_events(&self) -> Array<VarDictionary> {
                let describe = |path: &Path| {
                    path.trajectory
                        .events()
                        .iter()
                        .map(|it| path.describe::<$dimension>(it))
                        .collect()
                };
                self.path.as_ref().map(describe).unwrap_or_default()
            }

            /// Its nearest pass by a gravity body, a coasting ship or another trajectory: `time`,
            /// `position`, `distance` between the centres, and relative `speed`.
            #[func]
            fn get_closest_approach(&self, target: Option<Gd<Object>>) -> VarDictionary {
                let other = target.clone().and_then(|it| it.try_cast::<Self>().ok());
                let other = other.and_then(|it| it.bind().path.clone());
                self.ask("get_closest_approach", |path| path.approach::<$dimension>(target, other))
            }
        }
    };
}

bind_members!(CozyTrajectory2D, D2, Vector2);
bind_members!(CozyTrajectory3D, D3, Vector3);
