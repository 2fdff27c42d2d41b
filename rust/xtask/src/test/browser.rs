//! Running a Godot for the web in headless Chromium.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::addon::{self, Flavour};
use crate::files;
use crate::platform::Platform;
use crate::project::{Project, UNATTENDED};

const FLAGS: [&str; 8] = [
    "--headless",
    "--allow-file-access-from-files",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-sync",
    "--enable-logging=stderr",
    "--no-first-run",
];
/// Where the tests find the manual.
pub const DOCS: &str = "res://docs";

pub struct Browser {
    program: PathBuf,
    /// The unpacked export template.
    engine: PathBuf,
}

impl Browser {
    pub fn find(template: Option<&Path>) -> Result<Self> {
        let program = which::which("chromium").context("there is no `chromium` on PATH")?;
        let template = template.context("give the zip of a web template with --godot")?;
        let zip = File::open(template).with_context(|| format!("cannot open {template:?}"))?;
        let engine = files::target().join("godot/web");
        ZipArchive::new(zip)?.extract(&engine)?;
        let takes_extensions = engine.join("godot.side.wasm").is_file();
        ensure!(takes_extensions, "that template loads no extensions; take one with `dlink`");
        Ok(Self { program, engine })
    }

    /// As [`Project::headless`], with more `arguments` for Godot.
    pub fn headless(&self, project: &Project, arguments: &[String]) -> Result<Command> {
        let beside = |name: &str| project.folder.with_file_name(name);
        files::copy_into(&files::root().join("docs"), &project.folder.join("docs"))?;
        pack(&project.folder, &beside("game.zip"))?;
        // A page loads an extension from its own folder, before Godot starts.
        let library = addon::library_path(Platform::WebNothreads, Flavour::Export, false);
        let name = library.trim_start_matches("bin/");
        fs::copy(project.folder.join(addon::FOLDER).join(&library), beside(name))?;

        // With no scheme, since Emscripten refuses an address that starts with `file:`.
        let engine = self.engine.join("godot").display().to_string();
        // Godot's main loop for the web reads its own display server, even with `--headless`.
        let for_godot = UNATTENDED.into_iter().map(String::from);
        let config = json!({
            "executable": engine,
            "mainPack": "game.zip",
            "gdextensionLibs": [name],
            "args": Vec::from_iter(for_godot.chain(arguments.iter().cloned())),
        });
        let page = include_str!("page.html").replace("$ENGINE", &format!("{engine}.js"));
        fs::write(beside("index.html"), page.replace("$CONFIG", &config.to_string()))?;

        let mut chromium = Command::new(&self.program);
        chromium.args(FLAGS).arg(format!("--user-data-dir={}", beside("profile").display()));
        // Chromium does not start as root otherwise.
        #[cfg(unix)]
        if std::os::unix::fs::MetadataExt::uid(&fs::metadata(&project.folder)?) == 0 {
            chromium.arg("--no-sandbox");
        }
        chromium.arg(beside("index.html"));
        Ok(chromium)
    }
}

/// Writes the project in `folder` as a zip, which Godot takes in place of a pack.
fn pack(folder: &Path, to: &Path) -> Result<()> {
    // Godot looks for no overrides inside a pack.
    let [overrides, settings] = ["override.cfg", "project.godot"].map(|it| folder.join(it));
    fs::write(&settings, [fs::read(&overrides)?, fs::read(&settings)?].concat())?;
    fs::remove_file(overrides)?;
    let mut zip = ZipWriter::new(File::create(to)?);
    let libraries = Path::new(addon::FOLDER).join("bin");
    for path in files::all_under(folder)?.iter().filter(|it| !it.starts_with(&libraries)) {
        let stored = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
        zip.start_file_from_path(path, stored)?;
        zip.write_all(&fs::read(folder.join(path))?)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// What a page has printed, if this is such a line of Chromium's log. Any other line stays as it is.
pub fn printed_text(line: &str) -> &str {
    let text = line.split_once(":INFO:CONSOLE").and_then(|(_, rest)| rest.split_once("] \""));
    text.and_then(|(_, rest)| rest.rsplit_once("\", source: ")).map_or(line, |(text, _)| text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_page_s_own_lines_are_unwrapped() {
        let logged = r#"[7:7:0101/1.2:INFO:CONSOLE:11] "FAIL "a", b", source: file:///a (11)"#;
        assert_eq!([logged, "TEST a"].map(printed_text), [r#"FAIL "a", b"#, "TEST a"]);
    }
}
