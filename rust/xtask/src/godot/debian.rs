//! Godot from Debian's packages, for a machine that reaches its package mirror and little else.
//!
//! Debian 12 and 13 carry only Godot 3, so the packages come from a later suite, along with the C
//! library that they need. They are unpacked into the cache: nothing is installed on the system,
//! and no root rights are needed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::{files, process};

const SUITE: &str = "forky";
const KEYRING: &str = "/usr/share/keyrings/debian-archive-keyring.gpg";
const PATIENCE: Duration = Duration::from_secs(30 * 60);

/// The packages, each of which holds one program of its own name.
pub const EDITOR: &str = "godot";
pub const TEMPLATE: &str = "godot-template-release";

fn folder(cache: &Path, program: &str) -> PathBuf {
    cache.join(program.replacen(EDITOR, &format!("debian-{SUITE}"), 1))
}

pub fn installed(cache: &Path, program: &str) -> Option<PathBuf> {
    let root = folder(cache, program);
    root.join("complete").exists().then(|| root.join("usr/bin").join(program))
}

pub fn install(cache: &Path, program: &str) -> Result<PathBuf> {
    let (mirror, root) = (mirror()?, folder(cache, program));
    eprintln!(
        "The official release is out of reach. Getting {program} from Debian's {SUITE} suite."
    );
    let downloads = tempfile::tempdir_in(cache)?;
    let packages = download(&mirror, downloads.path(), program)?;
    eprintln!("[3/3] Unpacking {} packages into {}", packages.len(), root.display());
    if root.exists() {
        fs::remove_dir_all(&root)?;
    }
    for package in packages {
        process::capture(
            Command::new("dpkg-deb").arg("--extract").arg(package).arg(&root),
            PATIENCE,
        )?;
    }
    let program = root.join("usr/bin").join(program);
    bind_to_own_libraries(&root, &program)?;
    fs::write(root.join("complete"), "")?;
    Ok(program)
}

/// The Debian mirror that this machine is set up to use.
fn mirror() -> Result<String> {
    let mut apt = Command::new("apt-get");
    let sources = process::capture(
        apt.args(["indextargets", "--no-release-info", "--format", "$(REPO_URI)"]),
        PATIENCE,
    )?;
    let mirror = sources.lines().find(|source| source.ends_with("/debian/"));
    Ok(mirror.context("this machine has no Debian mirror")?.to_owned())
}

/// Has apt fetch and verify Godot and all it needs, as if for an empty system kept in `state`.
fn download(mirror: &str, state: &Path, program: &str) -> Result<Vec<PathBuf>> {
    for needed in ["lists/partial", "archives/partial", "none"] {
        fs::create_dir_all(state.join(needed))?;
    }
    fs::write(state.join("status"), "")?;
    fs::write(
        state.join("sources.list"),
        format!("deb [signed-by={KEYRING}] {mirror} {SUITE} main\n"),
    )?;
    let apt = |task: &[&str]| {
        let mut apt = Command::new("apt-get");
        for (option, path) in [
            ("Dir::Etc::SourceList", "sources.list"),
            ("Dir::Etc::SourceParts", "none"),
            ("Dir::State::Lists", "lists"),
            ("Dir::State::status", "status"),
            ("Dir::State::extended_states", "extended_states"),
            ("Dir::Cache", ""),
        ] {
            apt.arg("--option").arg(format!("{option}={}", state.join(path).display()));
        }
        // Run by root, apt would hand the downloads to a user who cannot write to the cache.
        process::capture(apt.args(["--option", "APT::Sandbox::User=root"]).args(task), PATIENCE)
    };
    eprintln!("[1/3] Reading the list of packages");
    apt(&["update"])?;
    eprintln!("[2/3] Downloading Godot and its libraries");
    apt(&["install", "--yes", "--download-only", "--no-install-recommends", program, "patchelf"])?;
    files::with_extension(&state.join("archives"), "deb")
}

/// Rewrites the program to load the unpacked C library. A wrapper script would not do, since the
/// editor starts games by its own path.
fn bind_to_own_libraries(root: &Path, program: &Path) -> Result<()> {
    let libraries = root.join(format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH));
    let is_loader = |path: &PathBuf| {
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("ld-linux"))
    };
    let loader = fs::read_dir(&libraries)?.flatten().map(|entry| entry.path()).find(is_loader);
    let loader = loader.context("the packages hold no dynamic loader")?;
    let patch = |file: &Path, change: &[&str]| {
        let mut patchelf = Command::new(&loader);
        patchelf.arg("--library-path").arg(&libraries).arg(root.join("usr/bin/patchelf"));
        process::capture(patchelf.args(change).arg(file), PATIENCE).map(drop)
    };
    let search_path = format!("{0}:{0}/pulseaudio", libraries.display());
    patch(program, &["--set-interpreter", &loader.to_string_lossy()])?;
    // Unlike a RUNPATH, an RPATH also serves the libraries that the program loads...
    patch(program, &["--force-rpath", "--set-rpath", &search_path])?;
    // ...unless they have a path of their own, as this one does.
    patch(&libraries.join("libpulse.so.0"), &["--remove-rpath"])
}
