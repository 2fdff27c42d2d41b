//! Building the libraries of the addon.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::platform::Platform;
use crate::{bindings, files, godot, process};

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

const DEV_SETTINGS: [&str; 3] = ["opt-level=1", "incremental=true", "codegen-units=256"];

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
    /// Build only the editor's library, lightly optimised. It is far quicker after an edit.
    #[arg(long, conflicts_with = "platform")]
    dev: bool,
}

/// Which library a task runs in Godot. The default is a fresh, optimised one.
#[derive(clap::Args, Default)]
pub struct Library {
    /// Take the library that is in addons/cozy_physics/bin, and run nothing through Cargo.
    #[arg(long)]
    no_build: bool,
    /// Build the library as `build --dev` does, and run nothing else through Cargo.
    #[arg(long, conflicts_with = "no_build")]
    dev: bool,
}

impl Library {
    pub fn is_default(&self) -> bool {
        !self.no_build && !self.dev
    }

    /// Builds the library if need be, and gives the path of Godot: the start of most tasks.
    pub fn prepare(&self) -> Result<PathBuf> {
        let godot = godot::find()?;
        if !self.no_build {
            build_with(&Options { dev: self.dev, ..Options::default() }, Flavour::Editor)?;
        }
        Ok(godot)
    }
}

/// Runs clippy on the extension. In the release profile, it shares the generated bindings with the
/// library.
pub fn check(arguments: &[String]) -> Result<()> {
    let options = Options { dev: true, ..Options::default() };
    process::run(cargo("clippy", &options, Flavour::Editor)?.args(arguments))
}

/// Fails unless the addon has the library that the editor loads on this machine.
pub fn ensure_built() -> Result<()> {
    let path = format!("{FOLDER}/{}", library_path(Platform::host()?, Flavour::Editor, false));
    ensure!(files::root().join(&path).exists(), "there is no {path}; run `cargo xtask build`");
    Ok(())
}

/// Builds the export library, and the editor's where there is an editor.
pub fn build_all(options: &Options) -> Result<()> {
    if options.dev {
        return build_with(options, Flavour::Editor);
    }
    if options.platform.is_none_or(Platform::is_desktop) {
        build_with(options, Flavour::Editor)?;
    } else {
        ensure!(options.double.is_none(), "the addon lists double precision only for desktops");
    }
    build_with(options, Flavour::Export)
}

/// A Cargo command for the extension.
fn cargo(verb: &str, options: &Options, flavour: Flavour) -> Result<Command> {
    let mut cargo = process::cargo();
    cargo.args([verb, "--release", "--package", "cozy_physics", "--no-default-features"]);
    let (feature, api) = match &options.double {
        Some(api) => ("double-precision", std::path::absolute(api)?),
        None => ("listed-classes", bindings::trimmed_api()?),
    };
    cargo.args(["--features", feature]).env("GDRUST_GODOT_API_JSON", api);
    if flavour == Flavour::Editor {
        cargo.args(["--features", "editor"]);
    }
    // A profile of its own would compile every dependency again.
    for setting in DEV_SETTINGS.iter().filter(|_| options.dev) {
        cargo.arg(format!("--config=profile.release.package.cozy_physics.{setting}"));
    }
    Ok(cargo)
}

fn build_with(options: &Options, flavour: Flavour) -> Result<()> {
    let platform = options.platform.map_or_else(Platform::host, Ok)?;
    let targets = options.platform.map_or(&[][..], Platform::targets);
    let mut cargo = cargo("build", options, flavour)?;
    cargo.args(targets.iter().flat_map(|target| ["--target", target]));
    if platform == Platform::Web {
        cargo.arg("-Zbuild-std").env("RUSTFLAGS", WEB_FLAGS.join(" "));
    }
    process::run(&mut cargo)?;

    let output = files::cargo_target()?;
    let built = |target: &str| output.join(target).join("release").join(platform.artifact());
    let library = match targets {
        [] => built(""),
        [target] => built(target),
        several => {
            let (whole, parts) = (output.join(platform.artifact()), several.iter());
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
