//! `cargo xtask demo`.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::project::{self, Project};
use crate::{files, process};

pub fn run() -> Result<()> {
    let sample = Project::sample(&project::prepare()?)?;
    if has_display() {
        return process::run(&mut sample.windowed());
    }
    println!("There is no display, so the orbit scenes fly by themselves.");
    for axes in [3, 2] {
        print!("\n{}", tour(sample.headless(), axes, None)?);
        let picture = files::target().join(format!("orbit_{axes}d.png"));
        match sample.offscreen().map(|godot| tour(godot, axes, Some(&picture))) {
            Some(Ok(_)) => println!("Saved a picture: {}", picture.display()),
            Some(Err(error)) => println!("Could not save a picture: {error:#}"),
            None => println!("For a picture too, install xvfb and Mesa's OpenGL driver."),
        }
    }
    Ok(())
}

/// Has the sample fly its orbit scene by itself, and returns its report.
pub fn tour(mut godot: Command, axes: u8, picture: Option<&Path>) -> Result<String> {
    godot.args(["res://tour/tour.tscn", "--"]).arg(format!("--axes={axes}"));
    godot.args(picture.map(|path| format!("--picture={}", path.display())));
    let report = project::run_cleanly(&mut godot)?;
    ensure!(report.contains("The tour is over."), "the tour did not reach its end:\n{report}");
    Ok(report)
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos")) || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}
