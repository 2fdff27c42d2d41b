//! `cargo xtask demo`.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::project::{self, Project};
use crate::{files, process};

/// Each scene of the sample, and the number of its axes.
pub const SCENES: [(&str, u8); 11] = [
    ("orbit/orbit_3d", 3),
    ("orbit/orbit_2d", 2),
    ("map/map", 2),
    ("wells/wells", 3),
    ("trojans/trojans", 2),
    ("turret/turret", 2),
    ("soaring/soaring", 3),
    ("glider_2d/glider_2d", 2),
    ("harbour/harbour", 3),
    ("tunnel/tunnel", 3),
    ("menu/menu", 2),
];

pub fn name_of(scene: &str) -> &str {
    scene.rsplit('/').next().unwrap_or(scene)
}

pub fn run() -> Result<()> {
    let sample = Project::sample(&project::prepare()?)?;
    if has_display() {
        return process::run(&mut sample.windowed());
    }
    println!("There is no display, so the scenes play by themselves.");
    for (scene, _) in SCENES {
        print!("\n{}", tour(sample.headless(), scene, None)?);
        let picture = files::target().join(name_of(scene)).with_extension("png");
        match sample.offscreen().map(|godot| tour(godot, scene, Some(&picture))) {
            Some(Ok(_)) => println!("Saved a picture: {}", picture.display()),
            Some(Err(error)) => println!("Could not save a picture: {error:#}"),
            None => println!("For a picture too, install xvfb and Mesa's OpenGL driver."),
        }
    }
    Ok(())
}

/// Has the sample play one of its scenes by itself, and returns its report.
pub fn tour(mut godot: Command, scene: &str, picture: Option<&Path>) -> Result<String> {
    godot.args(["res://tour/tour.tscn", "--"]).arg(format!("--scene={scene}"));
    godot.args(picture.map(|path| format!("--picture={}", path.display())));
    let report = project::run_cleanly(&mut godot)?;
    ensure!(report.contains("The tour is over."), "the tour did not reach its end:\n{report}");
    Ok(report)
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
