//! `cargo xtask package`.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ValueEnum;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::addon::{self, FOLDER, MANIFEST};
use crate::platform::Platform;
use crate::toolchain::Toolchain;
use crate::{csharp, files, notices};

#[derive(clap::Args)]
pub struct Options {
    /// Take the libraries that are in addons/cozy_physics/bin, and build none.
    #[arg(long)]
    no_build: bool,
    /// Build for every platform that the installed tools allow, and say what the others need.
    #[arg(long, conflicts_with = "no_build")]
    all: bool,
}

pub fn path() -> PathBuf {
    files::root().join("dist/cozy_physics.zip")
}

pub fn run(options: &Options) -> Result<()> {
    let remarks = if options.all { build_every_platform()? } else { Vec::new() };
    if !options.all && !options.no_build {
        addon::build_all(&addon::Options::default())?;
    }
    let mut generated = csharp::generate()?;
    generated.push(("THIRD_PARTY_NOTICES.txt".into(), notices::text()?));
    let mut bytes = std::io::Cursor::new(Vec::new());
    let libraries = pack(&files::root().join(FOLDER), &generated, &mut bytes)?;
    let bytes = bytes.into_inner();
    files::create(&path())?.write_all(&bytes)?;
    let checksum = format!("{:x}  cozy_physics.zip\n", Sha256::digest(&bytes));
    fs::write(path().with_file_name("SHA256SUMS"), checksum)?;

    println!("Wrote {} ({:.1} MB), with", path().display(), bytes.len() as f64 / 1e6);
    for library in libraries {
        let size = fs::metadata(files::root().join(FOLDER).join(&library))?.len();
        println!("  {library} ({:.1} MB)", size as f64 / 1e6);
    }
    remarks.iter().for_each(|remark| println!("{remark}"));
    Ok(())
}

/// Gives a line for each platform that is not built, or not as a release should be.
fn build_every_platform() -> Result<Vec<String>> {
    let mut remarks = Vec::new();
    for &platform in Platform::value_variants() {
        match Toolchain::find(platform) {
            Ok(toolchain) => {
                addon::build_all(&addon::Options::for_platform(platform))?;
                remarks.extend(toolchain.caveat());
            }
            Err(lack) => remarks.push(format!("{platform} was not built: {lack:#}.")),
        }
    }
    Ok(remarks)
}

/// Puts the addon under `addons/`, where the Asset Library's installer takes it as it is. Gives
/// the libraries that went in. `generated` has the names and texts of more files.
fn pack(
    addon: &Path,
    generated: &[(String, String)],
    output: impl Write + Seek,
) -> Result<Vec<String>> {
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
    generated.iter().try_for_each(|(name, text)| add(name, text.as_bytes()))?;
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
        assert!(pack(addon.path(), &[], Cursor::new(Vec::new())).is_err());

        put("bin/a.export.so", "");
        put("bin/stray.so", "");
        pack(addon.path(), &[("a/b.txt".into(), "c".into())], &mut bytes).unwrap();
        let unpacked = tempfile::tempdir().unwrap();
        zip::ZipArchive::new(bytes).unwrap().extract(unpacked.path()).unwrap();
        let read = |name: &str| fs::read_to_string(unpacked.path().join(FOLDER).join(name)).ok();
        assert_eq!(read(MANIFEST).as_deref(), Some(kept));
        assert!(read("bin/a.export.so").is_some() && read("a/b.txt").is_some_and(|it| it == "c"));
        assert_eq!(read("bin/stray.so"), None);
    }
}
