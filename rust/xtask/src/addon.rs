//! Building the libraries of the addon.

use std::env::consts::{ARCH, DLL_EXTENSION, DLL_PREFIX, OS};

use anyhow::Result;

use crate::{files, process};

/// The addon's folder, from the root of the repository or of a Godot project.
pub const FOLDER: &str = "addons/cozy_physics";

#[derive(Clone, Copy)]
pub enum Flavour {
    /// For the editor and the games that it runs. It carries the help texts.
    Editor,
    /// For exported games.
    Export,
}

pub fn build(flavour: Flavour) -> Result<()> {
    let mut cargo = process::cargo();
    cargo
        .args(["build", "--release", "--package", "cozy_physics", "--target-dir"])
        .arg(files::target());
    if let Flavour::Export = flavour {
        cargo.arg("--no-default-features");
    }
    process::run(&mut cargo)?;
    let built = files::target().join(format!("release/{DLL_PREFIX}cozy_physics.{DLL_EXTENSION}"));
    files::replace(&built, &files::root().join(FOLDER).join(library_path(flavour)))
}

/// Where `cozy_physics.gdextension` looks for this machine's library.
fn library_path(flavour: Flavour) -> String {
    let flavour = match flavour {
        Flavour::Editor => "editor",
        Flavour::Export => "export",
    };
    let architecture = match (OS, ARCH) {
        ("macos", _) => String::new(),
        (_, "aarch64") => ".arm64".into(),
        (_, other) => format!(".{other}"),
    };
    format!("bin/cozy_physics.{OS}.{flavour}{architecture}.{DLL_EXTENSION}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn godot_looks_for_the_libraries_where_they_are_put() {
        let manifest = files::root().join(FOLDER).join("cozy_physics.gdextension");
        let manifest = std::fs::read_to_string(manifest).unwrap();
        for flavour in [Flavour::Editor, Flavour::Export] {
            assert!(manifest.contains(&format!("\"{}\"", library_path(flavour))));
        }
    }
}
