//! A 2D planet's ground as a flat strip that wraps.
