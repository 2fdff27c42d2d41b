//! Finding Godot, or getting it.

mod debian;
mod release;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use crate::process;
use release::{Build, Failure};

const OLDEST: (u32, u32) = (4, 4);

/// Godot from `$GODOT`, then from `PATH`, then from a per-user cache that is filled if need be.
pub fn find() -> Result<PathBuf> {
    if let Some(chosen) = std::env::var_os("GODOT").filter(|it| !it.is_empty()) {
        let found = which::which(&chosen).map_err(anyhow::Error::from).and_then(usable);
        return found.with_context(|| {
            format!("GODOT is set to {}; set it to Godot 4.4 or later", chosen.display())
        });
    }
    // Several distributions call Godot 3 `godot`, so one that is too old is passed over.
    let mut on_path = ["godot4", "godot"].into_iter().filter_map(|name| which::which(name).ok());
    if let Some(godot) = on_path.find_map(|path| usable(path).ok()) {
        return Ok(godot);
    }
    with_cache(from_cache)
}

/// The release template for `godot`: from `$GODOT_TEMPLATE`, or Debian's for Debian's Godot. With
/// none, Godot uses those that are installed in its editor.
pub fn template(godot: &Path) -> Result<Option<PathBuf>> {
    if let Some(chosen) = std::env::var_os("GODOT_TEMPLATE").filter(|it| !it.is_empty()) {
        return Ok(Some(std::path::absolute(chosen)?));
    }
    with_cache(|cache| {
        let is_debians = debian::installed(cache, debian::EDITOR).is_some_and(|it| it == godot);
        let get = || {
            let installed = debian::installed(cache, debian::TEMPLATE);
            installed.map_or_else(|| debian::install(cache, debian::TEMPLATE), Ok)
        };
        is_debians.then(get).transpose()
    })
}

/// The official release for Windows, from the same cache.
pub fn for_windows() -> Result<PathBuf> {
    with_cache(|cache| {
        let install = || Build::WINDOWS.install(release::OFFICIAL, cache);
        Build::WINDOWS.installed(cache).map_or_else(install, Ok).map_err(
            |(Failure::Unreachable(reason) | Failure::Broken(reason))| {
                reason.context("could not get Godot for Windows; give one with --godot")
            },
        )
    })
}

fn with_cache<R>(work: impl FnOnce(&Path) -> Result<R>) -> Result<R> {
    let cache = dirs::cache_dir()
        .context("this user has no cache folder; set GODOT to Godot 4.4 or later")?
        .join("cozy_physics");
    std::fs::create_dir_all(&cache)?;
    // Held to the end, so that two tasks never fill the cache at once.
    let lock = std::fs::File::create(cache.join("lock"))?;
    lock.lock()?;
    work(&cache)
}

fn from_cache(cache: &Path) -> Result<PathBuf> {
    if let Some(godot) =
        Build::HOST.installed(cache).or_else(|| debian::installed(cache, debian::EDITOR))
    {
        return Ok(godot);
    }
    let advice = "Install Godot 4.4 or later from https://godotengine.org/download, then put it on PATH \
                  as `godot` or set GODOT to its path.";
    let unreachable = match Build::HOST.install(release::OFFICIAL, cache) {
        Ok(godot) => return usable(godot),
        Err(Failure::Unreachable(reason)) => reason,
        Err(Failure::Broken(reason)) => {
            return Err(anyhow!("could not get Godot: {reason:#}\n{advice}"));
        }
    };
    debian::install(cache, debian::EDITOR).and_then(usable).map_err(|reason| {
        anyhow!("could not get Godot.\n  official release: {unreachable:#}\n  Debian's packages: {reason:#}\n{advice}")
    })
}

fn usable(godot: PathBuf) -> Result<PathBuf> {
    let output = process::capture(
        Command::new(&godot).args(["--headless", "--version"]),
        Duration::from_secs(60),
    )?;
    ensure!(version(&output) >= Some(OLDEST), "its version is {}", output.trim());
    Ok(godot)
}

/// The major and minor version in the output of `godot --version`.
fn version(output: &str) -> Option<(u32, u32)> {
    output.lines().find_map(|line| {
        let mut parts = line.trim().split('.').map(str::parse);
        Some((parts.next()?.ok()?, parts.next()?.ok()?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_compare_as_numbers() {
        assert!(version("a warning first\n4.10.stable.official.abc\n") >= Some(OLDEST));
        assert!(version("4.4.1.stable.mono") >= Some(OLDEST));
        assert!(version("3.5.2.stable") < Some(OLDEST));
        assert!(version("command not found") < Some(OLDEST));
    }
}
