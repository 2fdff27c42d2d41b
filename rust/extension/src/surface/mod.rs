//! The wrapped ground of 2D planets.
