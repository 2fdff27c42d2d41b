//! The air and water classes.

mod airfoil;
