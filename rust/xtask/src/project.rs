//! A Godot project with the addon in it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::{addon, files, godot, log, process};

/// One of Godot's physics engines.
#[derive(Clone, Copy)]
pub struct Engine {
    pub name: &'static str,
    pub axes: u8,
    /// The project's choice of 3D engine.
    setting: &'static str,
}

impl Engine {
    pub const ALL: [Self; 3] = [
        Self { name: "jolt", axes: 3, setting: "Jolt Physics" },
        Self { name: "godot-3d", axes: 3, setting: "GodotPhysics3D" },
        Self { name: "godot-2d", axes: 2, setting: "GodotPhysics3D" },
    ];
}

/// Finds Godot and builds the library that it loads: the start of most tasks.
pub fn prepare() -> Result<PathBuf> {
    let godot = godot::find()?;
    addon::build(addon::Flavour::Editor)?;
    Ok(godot)
}

pub struct Project {
    godot: PathBuf,
    pub folder: PathBuf,
}

impl Project {
    /// The sample game, where it is.
    pub fn sample(godot: &Path) -> Result<Self> {
        Self::install(godot, files::root().join("godot_project"))
    }

    /// A scratch copy of the repository's folder `source`, set to use `engine`.
    pub fn staged(godot: &Path, source: &str, engine: Engine) -> Result<Self> {
        let folder = files::target().join("godot").join(format!("{source}-{}", engine.name));
        files::mirror(&files::root().join(source), &folder)?;
        fs::write(
            folder.join("override.cfg"),
            format!("[physics]\n3d/physics_engine=\"{}\"\n", engine.setting),
        )?;
        Self::install(godot, folder)
    }

    /// Copies the addon in, as a user would, and has the editor import the project.
    fn install(godot: &Path, folder: PathBuf) -> Result<Self> {
        files::mirror(&files::root().join(addon::FOLDER), &folder.join(addon::FOLDER))?;
        Self::import(godot, folder)
    }

    /// Has the editor import a project that has the addon in it.
    pub fn import(godot: &Path, folder: PathBuf) -> Result<Self> {
        // A headless editor that first meets an extension while it imports aborts at exit.
        fs::create_dir_all(folder.join(".godot"))?;
        let manifest = format!("res://{}/cozy_physics.gdextension\n", addon::FOLDER);
        fs::write(folder.join(".godot/extension_list.cfg"), manifest)?;
        let project = Self { godot: godot.to_owned(), folder };
        run_cleanly(project.headless().arg("--import"))?;
        Ok(project)
    }

    /// Godot, with a window.
    pub fn windowed(&self) -> Command {
        let mut command = Command::new(&self.godot);
        command.arg("--path").arg(&self.folder);
        command
    }

    /// Godot with no window, running one physics tick per frame as fast as it can.
    pub fn headless(&self) -> Command {
        let mut command = self.windowed();
        command.args(["--headless", "--no-header", "--fixed-fps", "60"]);
        command
    }

    /// Godot drawing to a virtual screen, if this machine has one.
    pub fn offscreen(&self) -> Option<Command> {
        let mut command = Command::new(which::which("xvfb-run").ok()?);
        command.args(["--auto-servernum", "--server-args=-screen 0 1280x720x24"]).arg(&self.godot);
        command.arg("--path").arg(&self.folder);
        command.args(UNATTENDED);
        Some(command)
    }

    /// The same in a window, on the systems that have no virtual screen but always a real one.
    pub fn onscreen(&self) -> Option<Command> {
        let mut command = self.windowed();
        command.args(UNATTENDED);
        cfg!(any(windows, target_os = "macos")).then_some(command)
    }
}

const UNATTENDED: [&str; 5] = ["--no-header", "--audio-driver", "Dummy", "--fixed-fps", "60"];

/// Longer than any of our runs of Godot takes, unless it hangs.
pub const PATIENCE: Duration = Duration::from_secs(60 * 60);

/// Runs Godot and returns its output. Godot exits with success after most errors, so any error or
/// warning in the output is a failure too.
pub fn run_cleanly(godot: &mut Command) -> Result<String> {
    let output = process::capture(godot, PATIENCE)?;
    ensure!(!output.lines().any(log::is_complaint), "Godot complained:\n{output}");
    Ok(output)
}
