//! Keeping what Godot's import generates, since an import takes far longer than most tests.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::{addon, files};

/// Gives the fresh project in `folder` its generated files: those kept under `name` if nothing
/// that they depend on has changed, or else by calling `import`.
pub fn restore_or(
    name: &str,
    godot: &Path,
    folder: &Path,
    import: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let cache = files::target().join("godot/imports").join(name);
    let lock = files::create(&cache.with_extension("lock"))?;
    lock.lock()?;
    let sources = files::all_under(folder)?;
    let (key_path, key) = (cache.with_extension("key"), key(godot, folder, &sources)?);
    if fs::read(&key_path).is_ok_and(|kept| kept == key) && cache.exists() {
        return files::copy_into(&cache, folder);
    }
    import()?;
    fs::write(&key_path, "")?;
    if cache.exists() {
        fs::remove_dir_all(&cache)?;
    }
    for path in files::all_under(folder)?.iter().filter(|path| !sources.contains(path)) {
        files::replace(&folder.join(path), &cache.join(path))?;
    }
    Ok(fs::write(key_path, key)?)
}

/// A hash of all that an import reads. Of a script, that is only the global name that it declares.
fn key(godot: &Path, folder: &Path, sources: &[PathBuf]) -> Result<Vec<u8>> {
    let mut hash = Sha256::new();
    hash.update(format!("{godot:?} {:?}", fs::metadata(godot)?.modified()?));
    let libraries = Path::new(addon::FOLDER).join("bin");
    for path in sources.iter().filter(|path| !path.starts_with(&libraries)) {
        let bytes = fs::read(folder.join(path))?;
        let is_script = path.extension().is_some_and(|it| it == "gd");
        let mut lines = bytes.split(|&byte| byte == b'\n');
        if !is_script || lines.any(|line| line.starts_with(b"class_name ")) {
            hash.update(format!("{path:?} {}", bytes.len()));
            hash.update(bytes);
        }
    }
    Ok(hash.finalize().to_vec())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_an_import_reads_changes_the_key() {
        let (folder, godot) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
        let after = |name, text| {
            fs::write(folder.path().join(name), text).unwrap();
            key(&godot, folder.path(), &files::all_under(folder.path()).unwrap()).unwrap()
        };
        let first = after("a.svg", "round");
        assert_eq!(after("a.gd", "extends Node"), first);
        let second = after("a.svg", "square");
        assert_ne!(second, first);
        assert_ne!(after("a.gd", "class_name A"), second);
    }
}
