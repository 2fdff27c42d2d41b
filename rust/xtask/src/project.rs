//! A Godot project with the addon in it.

use std::fmt::Debug;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::builder::PossibleValue;
use tempfile::TempDir;

use crate::addon::Flavour;
use crate::platform::Platform;
use crate::{addon, files, import_cache, log, process};

/// One of Godot's physics engines.
#[derive(Clone, Copy, PartialEq)]
pub struct Engine {
    pub name: &'static str,
    pub axes: u8,
    /// Its name in the project's settings.
    pub setting: &'static str,
}

impl Engine {
    pub const ALL: [Self; 3] = [
        Self { name: "jolt", axes: 3, setting: "Jolt Physics" },
        Self { name: "godot-3d", axes: 3, setting: "GodotPhysics3D" },
        Self { name: "godot-2d", axes: 2, setting: "GodotPhysics2D" },
    ];

    /// What tells a script under `tests` which engine it runs on.
    pub fn arguments(self) -> [String; 2] {
        [format!("--axes={}", self.axes), format!("--engine={}", self.name)]
    }
}

/// The engines that a task runs on.
#[derive(clap::Args, Default)]
pub struct Engines {
    /// Run on this physics engine only. It may be given more than once.
    #[arg(long = "engine", value_name = "ENGINE", value_delimiter = ',')]
    pub named: Vec<Engine>,
}

impl Engines {
    pub fn chosen(&self) -> impl Iterator<Item = Engine> {
        Engine::ALL.into_iter().filter(|it| self.named.is_empty() || self.named.contains(it))
    }
}

impl clap::ValueEnum for Engine {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(self.name.into())
    }
}

pub struct Project {
    godot: PathBuf,
    pub folder: PathBuf,
    /// Holds a scratch project and Godot's per-user files, and is removed with the project.
    scratch: Option<TempDir>,
}

impl Project {
    /// The sample game, where it is.
    pub fn sample(godot: &Path) -> Result<Self> {
        let folder = files::root().join("godot_project");
        install_addon(&folder)?;
        Self::import(godot, folder)
    }

    /// Has the editor import a project that has the addon in it.
    pub fn import(godot: &Path, folder: PathBuf) -> Result<Self> {
        let project = Self { godot: godot.to_owned(), folder, scratch: None };
        project.import_again()?;
        Ok(project)
    }

    /// An imported scratch copy of the repository's folder `source`, with the addon in it.
    pub fn scratch(godot: &Path, source: &str) -> Result<Self> {
        addon::ensure_built(Platform::host()?, Flavour::Editor)?;
        let project = Self::empty(godot)?;
        files::mirror(&files::root().join(source), &project.folder)?;
        install_addon(&project.folder)?;
        import_cache::restore_or(source, godot, &project.folder, || project.import_again())?;
        Ok(project)
    }

    /// A scratch copy of this project, set to use `engine`. Copies can run at the same time.
    pub fn copy(&self, engine: Engine) -> Result<Self> {
        let copy = Self::empty(&self.godot)?;
        files::copy_into(&self.folder, &copy.folder)?;
        copy.set(&format!("physics/{}d/physics_engine", engine.axes), engine.setting)?;
        Ok(copy)
    }

    /// Overrides a project setting.
    pub fn set(&self, name: &str, value: impl Debug) -> Result<()> {
        self.append("override.cfg", &format!("{name}={value:?}\n"))
    }

    /// Adds another addon's `folder`, with the extensions that it holds.
    pub fn add_extension(&self, folder: &Path) -> Result<()> {
        let manifests = files::with_extension(folder, "gdextension")?;
        ensure!(!manifests.is_empty(), "{} holds no .gdextension file", folder.display());
        // Its manifest may give its libraries by their place in a project.
        let place =
            Path::new("addons").join(fs::canonicalize(folder)?.file_name().unwrap_or_default());
        files::copy_into(folder, &self.folder.join(&place))?;
        manifests.iter().try_for_each(|manifest| {
            let path = place.join(manifest.strip_prefix(folder)?);
            let path = path.to_string_lossy().replace('\\', "/");
            self.append(".godot/extension_list.cfg", &format!("res://{path}\n"))
        })
    }

    fn append(&self, file: &str, text: &str) -> Result<()> {
        let mut file =
            fs::File::options().create(true).append(true).open(self.folder.join(file))?;
        Ok(file.write_all(text.as_bytes())?)
    }

    fn empty(godot: &Path) -> Result<Self> {
        let scratch = TempDir::with_prefix("cozy_physics-")?;
        let folder = scratch.path().join("project");
        Ok(Self { godot: godot.to_owned(), folder, scratch: Some(scratch) })
    }

    pub fn import_again(&self) -> Result<()> {
        // A headless editor that first meets an extension while it imports aborts at exit.
        fs::create_dir_all(self.folder.join(".godot"))?;
        let manifest = format!("res://{}/{}\n", addon::FOLDER, addon::MANIFEST);
        fs::write(self.folder.join(".godot/extension_list.cfg"), manifest)?;
        run_cleanly(self.headless().arg("--import")).map(drop)
    }

    /// Adds the project to a command that ends in Godot's path.
    fn open_with(&self, mut command: Command) -> Command {
        command.arg("--path").arg(&self.folder);
        // Godots that run at the same time must not share `user://` or the editor's settings.
        if let Some(scratch) = &self.scratch {
            command.envs(USER_FOLDERS.iter().map(|name| (name, scratch.path())));
        }
        command
    }

    /// Godot, with a window.
    pub fn windowed(&self) -> Command {
        self.open_with(Command::new(&self.godot))
    }

    /// Godot with no window, running one physics tick per frame as fast as it can.
    pub fn headless(&self) -> Command {
        let mut command = self.windowed();
        command.args(HEADLESS);
        command
    }

    /// Godot drawing to a virtual screen, if this machine has one.
    pub fn offscreen(&self) -> Option<Command> {
        let mut command = Command::new(which::which("xvfb-run").ok()?);
        // Two that search for a free screen from the same number may both take it.
        static STARTED: AtomicU32 = AtomicU32::new(0);
        let first = 100 + 10 * (STARTED.fetch_add(1, Ordering::Relaxed) % 50);
        command.arg(format!("--server-num={first}"));
        command.args(["--auto-servernum", "--server-args=-screen 0 1280x720x24"]).arg(&self.godot);
        let mut command = self.open_with(command);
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

/// Copies the addon in, as a user would.
fn install_addon(project: &Path) -> Result<()> {
    files::mirror(&files::root().join(addon::FOLDER), &project.join(addon::FOLDER))
}

/// The variables that tell Godot where to keep its per-user files.
const USER_FOLDERS: &[&str] = if cfg!(windows) {
    &["APPDATA", "LOCALAPPDATA"]
} else if cfg!(target_os = "macos") {
    &["HOME"]
} else {
    &["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]
};

pub const HEADLESS: [&str; 4] = ["--headless", "--no-header", "--fixed-fps", "60"];
pub const UNATTENDED: [&str; 5] = ["--no-header", "--audio-driver", "Dummy", "--fixed-fps", "60"];

/// Longer than any of our runs of Godot takes, unless it hangs.
pub const PATIENCE: Duration = Duration::from_secs(10 * 60);

/// Runs Godot and returns its output. Godot exits with success after most errors, so any error or
/// warning in the output is a failure too.
pub fn run_cleanly(godot: &mut Command) -> Result<String> {
    run_cleanly_within(godot, PATIENCE)
}

/// The same, for a run that needs another `limit`.
pub fn run_cleanly_within(godot: &mut Command, limit: Duration) -> Result<String> {
    let output = process::capture(godot, limit)?;
    ensure!(!output.lines().any(log::is_complaint), "Godot complained:\n{output}");
    Ok(output)
}
