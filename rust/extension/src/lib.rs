//! The Cozy Physics nodes. They read the scene, call [`cozy_physics_core`], and apply the result.
//!
//! - [`engine`]: Godot, made to look the same in 2D and 3D.
//! - [`world`]: the state of one physics world, and the order of its tick.
//! - [`gravity`]: the gravity nodes, and their part of that state.
//! - [`paths`], [`belt`] and [`well_grid`]: the classes that only read that state.
//! - [`walker`]: the node that walks on planets.
//! - [`aero`]: the air and water classes, and their part of that state.
//! - [`surface`]: the wrapped ground of 2D planets.
//! - [`relativity`]: the nodes that move themselves near the speed of light.
//! - [`orbit_start`]: the node that launches a ship with no script.
//! - [`debug`], `editor` and [`sketch`]: what is drawn and measured for the game's maker.

#[cfg(not(any(
    feature = "single-precision",
    feature = "listed-classes",
    feature = "double-precision"
)))]
compile_error!("Enable the feature `single-precision`, or for such a Godot `double-precision`.");

mod aero;
mod belt;
mod debug;
#[cfg(feature = "editor")]
mod editor;
mod engine;
mod gravity;
mod helper;
mod member;
mod orbit_start;
mod paths;
mod relativity;
mod sketch;
mod surface;
mod systems;
mod walker;
mod well_grid;
mod world;

use godot::init::{ExtensionLibrary, InitStage, gdextension};

struct CozyPhysics;

#[allow(unsafe_code, reason = "gdext asks every extension for this one declaration")]
mod entry {
    use super::{CozyPhysics, ExtensionLibrary, InitStage, gdextension};

    // SAFETY: the library keeps gdext's default safeguards, and touches nodes only where Godot
    // allows it.
    #[gdextension(entry_symbol = cozy_physics_init)]
    unsafe impl ExtensionLibrary for CozyPhysics {
        fn on_stage_init(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::engine::settings::declare();
                crate::engine::reload::note_load();
                crate::engine::monitors::add();
            }
        }

        fn on_stage_deinit(stage: InitStage) {
            if stage == InitStage::Scene {
                crate::engine::monitors::remove();
            }
        }
    }
}
