//! The addon's shaders. A game may keep the addon anywhere, so their text is part of the library.

use godot::classes::Shader;
use godot::prelude::*;

/// The text of a file in the addon's `shaders` folder.
macro_rules! shader_file {
    ($file:literal) => {
        include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/../../addons/cozy_physics/shaders/",
            $file
        ))
    };
}
pub(super) use shader_file;

/// `code`, with the text of a file in that folder in place of its `#include` line.
macro_rules! with_include {
    ($code:expr, $file:literal) => {
        $code.replace(
            concat!("#include \"", $file, "\""),
            crate::nodes::shaders::shader_file!($file),
        )
    };
}
pub(super) use with_include;

pub fn shader_of(code: &str) -> Gd<Shader> {
    let mut shader = Shader::new_gd();
    shader.set_code(code);
    shader
}
