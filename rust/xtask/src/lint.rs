//! `cargo xtask lint`.

use std::process::Command;

use anyhow::{Context, Result};

use crate::addon::Flavour;
use crate::project::{self, Project};
use crate::{addon, bindings, csharp, files, layers, oldest_godot, process, queue};

/// The folders that hold scripts and shaders.
const GODOT_CODE: [&str; 4] = [addon::FOLDER, "godot_project", "rust/xtask", "tests"];

pub fn run() -> Result<()> {
    layers::check()?;
    bindings::methods::check()?;
    oldest_godot::check(&GODOT_CODE)?;
    process::run(process::cargo().args(["fmt", "--all", "--check"]))?;
    let deny = ["--", "--deny", "warnings"];
    let mut clippy = process::cargo();
    clippy.args(["clippy", "--workspace", "--exclude", "cozy_physics", "--all-targets"]);
    process::run(clippy.args(deny))?;
    for flavour in [Flavour::Editor, Flavour::Export] {
        addon::check(flavour, &deny.map(String::from))?;
    }

    let mut doc = process::cargo();
    doc.args(["doc", "--quiet", "--no-deps", "--package", "cozy_physics_core"]);
    process::run(doc.env("RUSTDOCFLAGS", "--deny warnings"))?;

    let gdlint =
        which::which("gdlint").context("gdlint is missing; run `pip install gdtoolkit`")?;
    let mut gdlint = Command::new(gdlint);
    for folder in GODOT_CODE {
        gdlint.args(files::with_extension(&files::root().join(folder), "gd")?);
    }
    process::run(gdlint.current_dir(files::root()))?;

    // The sample's settings turn untyped and unsafe code into errors.
    let sample = Project::sample(&addon::Library::default().prepare()?)?;
    let mut scripts = files::with_extension(&sample.folder, "gd")?;
    scripts.extend(files::with_extension(&sample.folder.join(addon::FOLDER), "gd")?);
    queue::map(&scripts, |script| {
        project::run_cleanly(sample.headless().args(["--check-only", "--script"]).arg(script))
    })?;
    println!("Godot found no fault in the sample's {} scripts", scripts.len());

    // The zip holds these, so a member that has no C# type would stop a release.
    csharp::generate().map(drop)
}
