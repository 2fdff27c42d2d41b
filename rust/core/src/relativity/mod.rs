//! Motion, contact and sight near the speed of light.
