//! `cargo xtask package`.

use std::fs::{self, File};
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::addon::{self, FOLDER, MANIFEST};
use crate::{files, notices};

pub fn path() -> PathBuf {
    files::root().join("dist/cozy_physics.zip")
}

pub fn run(builds: bool) -> Result<()> {
    if builds {
        addon::build_all(&addon::Options::default())?;
    }
    let mut bytes = std::io::Cursor::new(Vec::new());
    let libraries = pack(&files::root().join(FOLDER), &notices::text()?, &mut bytes)?;
    path().parent().map(fs::create_dir_all).transpose()?;
    File::create(path())?.write_all(bytes.get_ref())?;
    println!("Wrote {} ({:.1} MB), with", path().display(), bytes.get_ref().len() as f64 / 1e6);
    libraries.iter().for_each(|library| println!("  {library}"));
    Ok(())
}

/// Puts the addon under `addons/`, where the Asset Library's installer takes it as it is. Gives
/// the libraries that went in.
fn pack(addon: &Path, notices: &str, output: impl Write + Seek) -> Result<Vec<String>> {
    // A library that is listed and missing would fail an export, and not say why.
    let manifest = fs::read_to_string(addon.join(MANIFEST))?;
    let is_kept = |line: &&str| library_in(line).is_none_or(|it| addon.join(it).is_file());
    let lines: Vec<_> = manifest.lines().filter(is_kept).collect();
    let libraries: Vec<_> =
        lines.iter().copied().filter_map(library_in).map(String::from).collect();
    for flavour in [".editor.", ".export."] {
        let is_there = libraries.iter().any(|it| it.contains(flavour));
        ensure!(is_there, "there is no *{flavour}* library; run `cargo xtask build` first");
    }

    let mut zip = ZipWriter::new(output);
    let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
        let options =
            SimpleFileOptions::DEFAULT.compression_method(zip::CompressionMethod::Deflated);
        zip.start_file(format!("{FOLDER}/{name}"), options)?;
        Ok(zip.write_all(bytes)?)
    };
    add(MANIFEST, (lines.join("\n") + "\n").as_bytes())?;
    add("THIRD_PARTY_NOTICES.txt", notices.as_bytes())?;
    for entry in WalkDir::new(addon).sort_by_file_name() {
        let path = entry?.into_path();
        let name = path.strip_prefix(addon)?.to_string_lossy().replace('\\', "/");
        let is_stray = name.starts_with("bin/") && !libraries.contains(&name);
        if path.is_file() && name != MANIFEST && !is_stray {
            add(&name, &fs::read(path)?)?;
        }
    }
    zip.finish()?;
    Ok(libraries)
}

fn library_in(line: &str) -> Option<&str> {
    line.split('"').nth(1).filter(|path| path.starts_with("bin/"))
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn the_zip_lists_the_libraries_that_it_holds_and_no_others() {
        let (addon, mut bytes) = (tempfile::tempdir().unwrap(), Cursor::new(Vec::new()));
        let put = |name: &str, text: &str| fs::write(addon.path().join(name), text).unwrap();
        fs::create_dir(addon.path().join("bin")).unwrap();
        let kept = "a = \"bin/a.editor.so\"\nb = \"bin/a.export.so\"\nIcon = \"icon.svg\"\n";
        put(MANIFEST, &format!("{kept}c = \"bin/c.export.dll\"\n"));
        put("bin/a.editor.so", "");
        assert!(pack(addon.path(), "", Cursor::new(Vec::new())).is_err());

        put("bin/a.export.so", "");
        put("bin/stray.so", "");
        pack(addon.path(), "", &mut bytes).unwrap();
        let unpacked = tempfile::tempdir().unwrap();
        zip::ZipArchive::new(bytes).unwrap().extract(unpacked.path()).unwrap();
        let read = |name: &str| fs::read_to_string(unpacked.path().join(FOLDER).join(name)).ok();
        assert_eq!(read(MANIFEST).as_deref(), Some(kept));
        assert!(read("bin/a.export.so").is_some() && read("THIRD_PARTY_NOTICES.txt").is_some());
        assert_eq!(read("bin/stray.so"), None);
    }
}
