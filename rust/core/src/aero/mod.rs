//! Wing sections: their measured polars, and their lift and drag at any angle.
//!
//! ```
//! use cozy_physics_core::aero::Polars;
//!
//! let file = "Alpha;Cl;Cd\n0;0,2;0,006\n4;0,6;0,008\n-4;-0,2;0,007\n";
//! let airfoil = Polars::read(file.as_bytes())?.airfoil(1e6);
//! assert!((airfoil.at(2_f64.to_radians()).lift - 0.4).abs() < 1e-12);
//! # Ok::<(), cozy_physics_core::aero::PolarError>(())
//! ```

mod airfoil;
mod polar_file;
mod polars;

pub use airfoil::{Airfoil, Coefficients};
pub use polar_file::PolarError;
pub use polars::Polars;
