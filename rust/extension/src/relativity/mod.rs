//! The nodes that move themselves near the speed of light.
