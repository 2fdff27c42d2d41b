//! Predicted paths: as data, as plans, and as lines on the screen.

mod line;
mod plan;
mod trajectory;

pub use line::View;
pub use trajectory::{CozyTrajectory2D, CozyTrajectory3D, Path};
