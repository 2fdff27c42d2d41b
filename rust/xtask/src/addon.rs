//! Building the libraries of the addon.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::platform::Platform;
use crate::toolchain::Toolchain;
use crate::{bindings, files, godot, process};

/// The addon's folder, from the root of the repository or of a Godot project.
pub const FOLDER: &str = "addons/cozy_physics";
pub const MANIFEST: &str = "cozy_physics.gdextension";

const DEV_SETTINGS: [&str; 3] = ["opt-level=1", "incremental=true", "codegen-units=256"];

#[derive(Clone, Copy, PartialEq)]
pub enum Flavour {
    /// For the editor and the games that it runs. It carries the help texts and the gizmos.
    Editor,
    /// For exported games.
    Export,
}

impl Flavour {
    fn profile(self) -> &'static str {
        if self == Self::Editor { "release" } else { "export" }
    }
}

#[derive(clap::Args, Default)]
pub struct Options {
    /// Build for this system, and not for this machine. It says which tools it lacks.
    #[arg(long)]
    platform: Option<Platform>,
    /// Build for a double-precision Godot, from the file that its --dump-extension-api writes.
    #[arg(long, value_name = "EXTENSION_API_JSON")]
    double: Option<PathBuf>,
    /// Build only the editor's library, lightly optimised. It is far quicker after an edit.
    #[arg(long, conflicts_with = "platform")]
    dev: bool,
    /// Build only the library of exported games.
    #[arg(long, conflicts_with = "dev")]
    export_only: bool,
}

impl Options {
    pub fn for_platform(platform: Platform) -> Self {
        Self { platform: Some(platform), ..Self::default() }
    }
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

    /// Builds the export library of another `platform`, if need be.
    pub fn prepare_export(&self, platform: Platform) -> Result<()> {
        if !self.no_build {
            build_with(&Options::for_platform(platform), Flavour::Export)?;
        }
        ensure_built(platform, Flavour::Export)
    }
}

/// Runs clippy on the extension. It shares the generated bindings with the library.
pub fn check(flavour: Flavour, arguments: &[String]) -> Result<()> {
    let options = Options { dev: flavour == Flavour::Editor, ..Options::default() };
    process::run(cargo("clippy", &options, flavour)?.args(arguments))
}

pub fn ensure_built(platform: Platform, flavour: Flavour) -> Result<()> {
    let path = format!("{FOLDER}/{}", library_path(platform, flavour, false));
    let advice = format!("run `cargo xtask build --platform {platform}`");
    ensure!(files::root().join(&path).exists(), "there is no {path}; {advice}");
    Ok(())
}

/// Builds the export library, and the editor's where there is an editor.
pub fn build_all(options: &Options) -> Result<()> {
    if options.dev {
        return build_with(options, Flavour::Editor);
    }
    let platform = options.platform.map_or_else(Platform::host, Ok)?;
    let is_double = options.double.is_some();
    ensure!(platform.is_desktop() || !is_double, "only desktops have double precision");
    // On a Mac, only a named platform gets both processors, which Godot exports for.
    let named = options.platform.or(cfg!(target_os = "macos").then_some(platform));
    let options = Options { platform: named, double: options.double.clone(), ..*options };
    if platform.is_desktop() && !options.export_only {
        build_with(&options, Flavour::Editor)?;
    }
    build_with(&options, Flavour::Export)
}

/// A Cargo command for the extension.
fn cargo(verb: &str, options: &Options, flavour: Flavour) -> Result<Command> {
    let mut cargo = process::cargo();
    cargo.args([verb, "--package", "cozy_physics", "--no-default-features"]);
    cargo.args(["--profile", flavour.profile()]);
    let (feature, api) = match &options.double {
        Some(api) => ("double-precision", std::path::absolute(api)?),
        None => ("listed-classes", bindings::trimmed_api(flavour)?),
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
    let toolchain = options.platform.map(Toolchain::find).transpose();
    let toolchain = toolchain.with_context(|| format!("cannot build for {platform}"))?;
    let mut cargo = cargo(toolchain.as_ref().map_or("build", Toolchain::verb), options, flavour)?;
    toolchain.iter().for_each(|it| it.configure(&mut cargo));
    process::run(&mut cargo)?;

    let output = files::cargo_target()?;
    let built = |folder| output.join(folder).join(flavour.profile()).join(platform.artifact());
    let library = match toolchain.as_ref().map_or(&[""][..], Toolchain::outputs) {
        [folder] => built(folder),
        several => {
            let whole = output.join(platform.artifact());
            let mut lipo = Command::new("lipo");
            lipo.args(several.iter().map(built)).args(["-create", "-output"]).arg(&whole);
            process::run(&mut lipo)?;
            whole
        }
    };
    let path = library_path(platform, flavour, options.double.is_some());
    files::replace(&library, &files::root().join(FOLDER).join(path))
}

/// Where the manifest looks for a library.
pub fn library_path(platform: Platform, flavour: Flavour, is_double: bool) -> String {
    let (system, ending) = platform.system_and_ending();
    // Godot refuses to export any other name to Android.
    let prefix = if system == "android" { "lib" } else { "" };
    let flavour = if flavour == Flavour::Editor { "editor" } else { "export" };
    let precision = if is_double { ".double" } else { "" };
    format!("bin/{prefix}cozy_physics.{system}.{flavour}{precision}.{ending}")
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
