//! Godot, made to look the same in 2D and 3D.

pub mod callbacks;
mod dimension;
pub mod fast_calls;
mod guarded;
mod handle;
pub mod heap;
pub mod inspector;
mod late_forces;
pub mod mesh_instance;
pub mod monitors;
pub mod node_keys;
pub mod outlines;
pub mod overrides;
pub mod physics_thread;
pub mod picture_child;
pub mod quiet;
mod quirks;
pub mod reload;
pub mod report;
mod rigid_bodies;
mod rigid_handle;
pub mod saved;
pub mod scene;
pub mod settings;
pub mod signals;
pub mod threads;
pub mod variants;

pub use dimension::{D2, D3, Dimension, Floor, Lifecycle, NodeClass, ServerMode, SpaceDefault};
pub use guarded::Guarded;
pub use handle::Handle;
pub use quirks::Quirks;
pub use rigid_bodies::GodotEngine;
