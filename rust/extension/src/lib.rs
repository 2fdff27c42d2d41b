//! The Cozy Physics nodes, and what joins them to Godot.
//!
//! Each layer imports only those above it in this list. `docs/architecture.md` has the whole picture.
//!
//! - [`engine`]: Godot, made to look the same in 2D and 3D.
//! - [`systems`]: one for each capability, with private state.
//! - [`world`]: the systems of one physics space, and the order in which they run.
//! - [`nodes`]: the classes that a game sees.
//! - `editor`: gizmos, figures and the time slider.

#[cfg(not(any(
    feature = "single-precision",
    feature = "listed-classes",
    feature = "double-precision"
)))]
compile_error!("Enable the feature `single-precision`, or for such a Godot `double-precision`.");

#[cfg(feature = "editor")]
mod editor;
mod engine;
mod nodes;
mod systems;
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
                crate::nodes::flight_plan::cancel_all_searches();
            }
        }
    }
}
