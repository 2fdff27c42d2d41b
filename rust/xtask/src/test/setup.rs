//! Running the tests as some games do: with other settings, physics servers or systems.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};
use heck::ToKebabCase;

use super::browser::{self, Browser};
use super::wine::Wine;
use crate::addon::Library;
use crate::platform::Platform;
use crate::project::{self, Engine, Project};

/// The choices that every Godot has, besides its engines.
const NO_ENGINES: [&str; 2] = ["DEFAULT", "Dummy"];

/// What runs the Godot of another system.
pub enum Guest {
    Wine(Wine),
    Browser(Browser),
}

impl Guest {
    /// As [`Project::headless`], with more `arguments` for Godot. It changes the `project` to suit.
    pub fn headless(&self, project: &Project, arguments: &[String]) -> Result<Command> {
        match self {
            Self::Wine(wine) => wine.headless(project, arguments),
            Self::Browser(browser) => browser.headless(project, arguments),
        }
    }

    /// Where that Godot finds the manual, which is in `folder` here.
    pub fn docs(&self, folder: &Path) -> String {
        match self {
            Self::Wine(_) => Wine::path(folder),
            Self::Browser(_) => browser::DOCS.into(),
        }
    }
}

#[derive(clap::Args, Default)]
pub struct Setup {
    /// Run physics on a separate thread.
    #[arg(long)]
    threaded: bool,
    /// Run on the physics servers of the addon in this folder, and not on Godot's own.
    #[arg(long, value_name = "FOLDER")]
    server: Option<PathBuf>,
    /// Run the quick tests with this system's export library: windows-x86_64 under Wine, or
    /// web-nothreads in Chromium.
    #[arg(long)]
    platform: Option<Platform>,
    /// A Godot for that system: an editor, or a template that may open a project's folder. The
    /// default for Windows is the official release.
    #[arg(long, value_name = "PATH", requires = "platform")]
    godot: Option<PathBuf>,
}

impl Setup {
    /// The system that the tests run on, if it is not this one.
    pub fn other_platform(&self) -> Option<Platform> {
        self.platform.filter(|it| !it.is_host())
    }

    /// Whether Godot itself may hang by chance: <https://github.com/godotengine/godot/issues/120941>.
    pub fn may_deadlock(&self) -> bool {
        self.threaded
    }

    pub fn is_default(&self) -> bool {
        !self.threaded && self.server.is_none() && self.other_platform().is_none()
    }

    /// Builds and finds what the other system needs, if there is one.
    pub fn guest(&self, library: &Library) -> Result<Option<Guest>> {
        let godot = self.godot.as_deref();
        let Some(platform) = self.other_platform() else {
            ensure!(godot.is_none(), "for this machine, set GODOT and not --godot");
            return Ok(None);
        };
        let guest = match platform {
            Platform::WindowsX86_64 => Guest::Wine(Wine::find(godot)?),
            Platform::WebNothreads => Guest::Browser(Browser::find(godot)?),
            _ => bail!("the tests cannot run for {platform} on this machine"),
        };
        library.prepare_export(platform).map(|()| Some(guest))
    }

    /// The `chosen` engines, or else those of the addon that have as many axes as one of them.
    pub fn engines(&self, godot: &Path, chosen: Vec<Engine>) -> Result<Vec<Engine>> {
        let Some(folder) = &self.server else { return Ok(chosen) };
        let project = Project::scratch(godot, "tests")?;
        project.add_extension(folder)?;
        let script = ["--script", "res://support/print_servers.gd"];
        let mut added =
            added_servers(project::run_cleanly(project.headless().args(script))?.leak());
        added.retain(|it| chosen.iter().any(|engine| engine.axes == it.axes));
        ensure!(!added.is_empty(), "{} adds no such physics server", folder.display());
        Ok(added)
    }

    /// A copy of `original` that runs on `engine` in this way.
    pub fn copy(&self, original: &Project, engine: Engine) -> Result<Project> {
        let project = original.copy(engine)?;
        if self.threaded {
            project.set(&format!("physics/{}d/run_on_separate_thread", engine.axes), true)?;
        }
        self.server.iter().try_for_each(|folder| project.add_extension(folder))?;
        Ok(project)
    }
}

/// Reads the output of `print_servers.gd`.
fn added_servers(output: &'static str) -> Vec<Engine> {
    let server = |line: &'static str| {
        let (axes, setting) = line.strip_prefix("SERVER ")?.split_once(' ')?;
        let name = setting.to_lowercase().to_kebab_case().leak();
        Some(Engine { name, axes: axes.parse().ok()?, setting })
    };
    let is_godots =
        |name| NO_ENGINES.contains(&name) || Engine::ALL.iter().any(|it| it.setting == name);
    output.lines().filter_map(server).filter(|it| !is_godots(it.setting)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_servers_of_an_addon_count() {
        let output = "hello\nSERVER 2 DEFAULT\nSERVER 3 Jolt Physics\nSERVER 2 My Box2D";
        let found: Vec<_> = added_servers(output).iter().map(|it| (it.name, it.axes)).collect();
        assert_eq!(found, [("my-box2d", 2)]);
    }
}
