//! Where things are in the repository, and copying them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// The repository's root.
pub fn root() -> PathBuf {
    // Cargo sets the variable anew on each run, which stays right if the checkout is moved.
    let manifest =
        std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).ancestors().nth(2).unwrap_or(Path::new(".")).to_owned()
}

/// Cargo's output folder, which its configuration may have moved away from `target`.
pub fn cargo_target() -> Result<PathBuf> {
    let metadata = crate::process::ask_cargo(&["metadata", "--format-version=1", "--no-deps"])?;
    let metadata: serde_json::Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("Cargo named no output folder")?.into())
}

/// The folder for the task runner's own output.
pub fn target() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The files under `folder` with this extension, in order, leaving out caches and addons.
pub fn with_extension(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in
        walk.filter_entry(|entry| entry.file_name() != ".godot" && entry.file_name() != "addons")
    {
        found.extend(
            Some(entry?.into_path())
                .filter(|path| path.extension().is_some_and(|it| it == extension)),
        );
    }
    Ok(found)
}

/// Every file under `folder`, in order, as a path from that folder.
pub fn all_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            found.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(found)
}

/// Creates an empty file, and the folders that lead to it.
pub fn create(path: &Path) -> Result<fs::File> {
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::File::create(path).with_context(|| format!("cannot write {}", path.display()))
}

/// Copies every file under `from` to the same place under `to`.
pub fn copy_into(from: &Path, to: &Path) -> Result<()> {
    all_under(from)?.iter().try_for_each(|path| replace(&from.join(path), &to.join(path)))
}

/// Makes `to` a copy of the folder `from`, without Godot's cache.
pub fn mirror(from: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        fs::remove_dir_all(to).with_context(|| format!("cannot remove {}", to.display()))?;
    }
    for entry in WalkDir::new(from).into_iter().filter_entry(|entry| entry.file_name() != ".godot")
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            replace(entry.path(), &to.join(entry.path().strip_prefix(from)?))?;
        }
    }
    Ok(())
}

/// Copies a file. Writing into a library that a running Godot has loaded would crash it, so an
/// old file is removed first.
pub fn replace(from: &Path, to: &Path) -> Result<()> {
    if to.exists() {
        fs::remove_file(to)
            .with_context(|| format!("cannot replace {}; close Godot first", to.display()))?;
    }
    to.parent().map(fs::create_dir_all).transpose()?;
    fs::copy(from, to)
        .with_context(|| format!("cannot copy {} to {}", from.display(), to.display()))?;
    Ok(())
}
