//! Running a Godot for Windows on another system.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::project::{HEADLESS, PATIENCE, Project};
use crate::{addon, files, godot, process};

/// Rust's standard library imports this, and Wine 8 lacks it. An older function does the same.
const RANDOM_LIBRARY: &str = "bcryptprimitives.dll";
const RANDOM_EXPORTS: &str = "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n";

pub struct Wine {
    godot: PathBuf,
    prefix: PathBuf,
}

impl Wine {
    /// With this `godot`, or else the official release.
    pub fn find(godot: Option<&Path>) -> Result<Self> {
        which::which("wine").context("Wine is missing; on Debian, install wine and wine64")?;
        let godot = godot.map_or_else(godot::for_windows, |it| Ok(std::path::absolute(it)?))?;
        ensure!(godot.is_file(), "there is no {}", godot.display());
        let wine = Self { godot, prefix: files::target().join("wine") };
        let system = wine.prefix.join("drive_c/windows/system32");
        if !system.is_dir() {
            fs::create_dir_all(&wine.prefix)?;
            process::capture(wine.command().args(["wineboot", "--init"]), PATIENCE)?;
        }
        if !system.join(RANDOM_LIBRARY).exists() {
            let exports = wine.prefix.join("random.def");
            fs::write(&exports, RANDOM_EXPORTS)?;
            let mut linker = Command::new("x86_64-w64-mingw32-gcc");
            process::run(
                linker.arg("-shared").arg(exports).arg("-o").arg(system.join(RANDOM_LIBRARY)),
            )?;
        }
        Ok(wine)
    }

    fn command(&self) -> Command {
        let mut wine = Command::new("wine");
        wine.env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all");
        // Or else Wine offers to download .NET and a browser.
        wine.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        wine
    }

    /// As [`Project::headless`], with more `arguments` for Godot.
    pub fn headless(&self, project: &Project, arguments: &[String]) -> Result<Command> {
        // An editor, too, is to load the library that players get.
        let manifest = project.folder.join(addon::FOLDER).join(addon::MANIFEST);
        let text = fs::read_to_string(&manifest)?;
        let kept: Vec<_> = text.lines().filter(|it| !it.starts_with("windows.editor")).collect();
        fs::write(manifest, kept.join("\n"))?;
        // Wine sets the variables that would give each Godot its own `user://`.
        project.set("application/config/use_custom_user_dir", true)?;
        let name = project.folder.to_string_lossy().replace('/', "_");
        project.set("application/config/custom_user_dir_name", name)?;

        let mut wine = self.command();
        wine.arg(&self.godot).args(["--path", &Self::path(&project.folder)]).args(HEADLESS);
        wine.args(arguments);
        Ok(wine)
    }

    /// An absolute path, as a program under Wine sees it.
    pub fn path(path: &Path) -> String {
        format!("Z:{}", path.display())
    }
}
