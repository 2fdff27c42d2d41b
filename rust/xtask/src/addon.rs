//! Building the libraries of the addon.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::platform::Platform;
use crate::{files, process};

/// The addon's folder, from the root of the repository or of a Godot project.
pub const FOLDER: &str = "addons/cozy_physics";
pub const MANIFEST: &str = "cozy_physics.gdextension";

/// Godot loads an extension on the web as a side module. These need a nightly compiler.
const WEB_FLAGS: [&str; 6] = [
    "-Clink-args=-pthread",
    "-Clink-args=-sSIDE_MODULE=2",
    "-Cllvm-args=-enable-emscripten-cxx-exceptions=0",
    "-Ctarget-feature=+atomics",
    "-Zemscripten-wasm-eh=false",
    "-Zlink-native-libraries=no",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    /// For the editor and the games that it runs. It carries the help texts and the gizmos.
    Editor,
    /// For exported games.
    Export,
}

#[derive(clap::Args, Default)]
pub struct Options {
    /// Build for this system, and not for this machine. It needs Rust's target and a linker.
    #[arg(long)]
    platform: Option<Platform>,
    /// Build for a double-precision Godot, from the file that its --dump-extension-api writes.
    #[arg(long, value_name = "EXTENSION_API_JSON")]
    double: Option<PathBuf>,
}

/// Builds one library for this machine.
pub fn build(flavour: Flavour) -> Result<()> {
    build_with(&Options::default(), flavour)
}

/// Fails unless the addon has the library that the editor loads on this machine.
pub fn ensure_built() -> Result<()> {
    let path = format!("{FOLDER}/{}", library_path(Platform::host()?, Flavour::Editor, false));
    ensure!(files::root().join(&path).exists(), "there is no {path}; run `cargo xtask build`");
    Ok(())
}

/// Builds the export library, and the editor's where there is an editor.
pub fn build_all(options: &Options) -> Result<()> {
    if options.platform.is_none_or(Platform::is_desktop) {
        build_with(options, Flavour::Editor)?;
    } else {
        ensure!(options.double.is_none(), "the addon lists double precision only for desktops");
    }
    build_with(options, Flavour::Export)
}

fn build_with(options: &Options, flavour: Flavour) -> Result<()> {
    let platform = options.platform.map_or_else(Platform::host, Ok)?;
    let targets = options.platform.map_or(&[][..], Platform::targets);
    let mut cargo = process::cargo();
    cargo.args(["build", "--release", "--package", "cozy_physics", "--target-dir"]);
    cargo.arg(files::target()).args(targets.iter().flat_map(|target| ["--target", target]));
    if platform == Platform::Web {
        cargo.arg("-Zbuild-std").env("RUSTFLAGS", WEB_FLAGS.join(" "));
    }
    let features = match (flavour, &options.double) {
        (Flavour::Editor, None) => None,
        (Flavour::Editor, Some(_)) => Some("editor,double-precision"),
        (Flavour::Export, None) => Some("single-precision"),
        (Flavour::Export, Some(_)) => Some("double-precision"),
    };
    cargo.args(features.into_iter().flat_map(|it| ["--no-default-features", "--features", it]));
    if let Some(api) = &options.double {
        cargo.env("GDRUST_GODOT_API_JSON", std::path::absolute(api)?);
    }
    process::run(&mut cargo)?;

    let built =
        |target: &str| files::target().join(target).join("release").join(platform.artifact());
    let library = match targets {
        [] => built(""),
        [target] => built(target),
        several => {
            let (whole, parts) = (files::target().join(platform.artifact()), several.iter());
            let mut lipo = Command::new("lipo");
            process::run(
                lipo.args(parts.map(|it| built(it))).args(["-create", "-output"]).arg(&whole),
            )?;
            whole
        }
    };
    let path = library_path(platform, flavour, options.double.is_some());
    files::replace(&library, &files::root().join(FOLDER).join(path))
}

/// Where the manifest looks for a library.
fn library_path(platform: Platform, flavour: Flavour, is_double: bool) -> String {
    let (system, ending) = platform.system_and_ending();
    let flavour = if flavour == Flavour::Editor { "editor" } else { "export" };
    let precision = if is_double { ".double" } else { "" };
    format!("bin/cozy_physics.{system}.{flavour}{precision}.{ending}")
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn godot_looks_for_the_libraries_where_they_are_put() {
        let manifest = std::fs::read_to_string(files::root().join(FOLDER).join(MANIFEST)).unwrap();
        for &platform in Platform::value_variants() {
            let kinds =
                [(Flavour::Editor, false), (Flavour::Editor, true), (Flavour::Export, true)];
            let kinds = kinds.into_iter().filter(|_| platform.is_desktop());
            for (flavour, is_double) in kinds.chain([(Flavour::Export, false)]) {
                let path = library_path(platform, flavour, is_double);
                assert!(manifest.contains(&format!("\"{path}\"")), "{path}");
            }
        }
    }

    #[test]
    fn the_copies_of_the_licence_are_the_same() {
        let read = |folder| std::fs::read(files::root().join(folder).join("LICENSE")).unwrap();
        assert!(read(FOLDER) == read(".") && read("rust/core") == read("."));
    }
}
