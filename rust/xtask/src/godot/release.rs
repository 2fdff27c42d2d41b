//! Godot from its official release, checked against the release's own checksums.

use std::env::consts::{ARCH, OS};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha512};

const VERSION: &str = "4.6.3-stable";
pub const OFFICIAL: &str = "https://github.com/godotengine/godot/releases/download";
const LARGEST_DOWNLOAD: u64 = 1 << 30;

#[derive(Debug)]
pub enum Failure {
    /// Nothing could be fetched, so another source is worth a try.
    Unreachable(anyhow::Error),
    /// What was fetched is wrong, which the user should hear of.
    Broken(anyhow::Error),
}

/// A system and a processor that Godot is released for, by Rust's names.
#[derive(Clone, Copy, PartialEq)]
pub struct Build(&'static str, &'static str);

impl Build {
    pub const HOST: Self = Self(OS, ARCH);
    pub const WINDOWS: Self = Self("windows", "x86_64");

    /// The name of its archive, and the path of the program in it.
    fn names(self) -> (String, String) {
        let (platform, program) = match self {
            Self("macos", _) => {
                let archive = format!("Godot_v{VERSION}_macos.universal.zip");
                return (archive, "Godot.app/Contents/MacOS/Godot".into());
            }
            // Only the console program writes to a pipe.
            Self("windows", "aarch64") => ("windows_arm64.exe", "windows_arm64_console.exe"),
            Self("windows", _) => ("win64.exe", "win64_console.exe"),
            Self(_, "aarch64") => ("linux.arm64", "linux.arm64"),
            Self(..) => ("linux.x86_64", "linux.x86_64"),
        };
        (format!("Godot_v{VERSION}_{platform}.zip"), format!("Godot_v{VERSION}_{program}"))
    }

    fn folder(self, cache: &Path) -> PathBuf {
        cache.join(if self == Self::HOST {
            VERSION.into()
        } else {
            format!("{VERSION}-{}", self.0)
        })
    }

    pub fn installed(self, cache: &Path) -> Option<PathBuf> {
        Some(self.folder(cache).join(self.names().1)).filter(|program| program.is_file())
    }

    /// Fetches it from `releases`, and unpacks it into `cache`.
    pub fn install(self, releases: &str, cache: &Path) -> Result<PathBuf, Failure> {
        let archive = self.names().0;
        let fetch =
            |name| download(&format!("{releases}/{VERSION}/{name}")).map_err(Failure::Unreachable);
        let checksums = fetch("SHA512-SUMS.txt")?;
        eprintln!("Downloading {archive} into {}", cache.display());
        let bytes = fetch(&archive)?;
        verify(&archive, &bytes, &String::from_utf8_lossy(&checksums))
            .and_then(|()| unpack(self, &bytes, cache))
            .map_err(Failure::Broken)
    }
}

fn download(url: &str) -> Result<Vec<u8>> {
    let (prompt, slow) = (Some(Duration::from_secs(15)), Some(Duration::from_secs(3600)));
    let request = ureq::get(url).config().timeout_resolve(prompt).timeout_connect(prompt);
    let request = request.timeout_send_request(prompt).timeout_global(slow).build();
    let body = request.call().with_context(|| format!("cannot fetch {url}"))?.into_body();
    let style = ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left")?;
    let progress = ProgressBar::new(body.content_length().unwrap_or(0)).with_style(style);
    let mut bytes = Vec::new();
    progress.wrap_read(body.into_reader()).take(LARGEST_DOWNLOAD).read_to_end(&mut bytes)?;
    progress.finish_and_clear();
    Ok(bytes)
}

fn verify(name: &str, bytes: &[u8], checksums: &str) -> Result<()> {
    let listed = checksums.lines().find_map(|line| {
        let (checksum, file) = line.split_once(char::is_whitespace)?;
        (file.trim().trim_start_matches('*') == name).then_some(checksum)
    });
    let listed = listed.with_context(|| format!("the release lists no checksum for {name}"))?;
    let actual = format!("{:x}", Sha512::digest(bytes));
    ensure!(
        listed.eq_ignore_ascii_case(&actual),
        "{name} does not match its checksum, so it was discarded"
    );
    Ok(())
}

fn unpack(build: Build, bytes: &[u8], cache: &Path) -> Result<PathBuf> {
    // Moved into place only when whole, so that an interrupted run leaves nothing that looks ready.
    let scratch = tempfile::tempdir_in(cache)?;
    zip::ZipArchive::new(Cursor::new(bytes))?.extract(scratch.path())?;
    let folder = build.folder(cache);
    if folder.exists() {
        std::fs::remove_dir_all(&folder)?;
    }
    std::fs::rename(scratch.path(), folder)?;
    build.installed(cache).context("the archive does not hold Godot")
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;

    use super::*;

    /// A release on a loopback port, whose checksum is that of `vouched_for`.
    fn serve(archive: Vec<u8>, vouched_for: &[u8]) -> String {
        let checksums = format!(
            "00  other.zip\n{:x}  {}\n",
            Sha512::digest(vouched_for),
            Build::HOST.names().0
        );
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().take(2).flatten() {
                let head: Vec<_> = BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|it| !it.is_empty())
                    .collect();
                let (status, body) = match head[0]
                    .split(' ')
                    .nth(1)
                    .and_then(|it| it.strip_prefix(&format!("/{VERSION}/")))
                {
                    Some("SHA512-SUMS.txt") => ("200 OK", checksums.as_bytes()),
                    Some(name) if name == Build::HOST.names().0 => ("200 OK", &archive[..]),
                    _ => ("404 Not Found", &[][..]),
                };
                write!(
                    stream,
                    "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n",
                    body.len()
                )
                .unwrap();
                stream.write_all(body).unwrap();
            }
        });
        format!("http://{address}")
    }

    fn archive_of(program: &str) -> Vec<u8> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.start_file(
            Build::HOST.names().1,
            zip::write::SimpleFileOptions::default().unix_permissions(0o755),
        )
        .unwrap();
        zip.write_all(program.as_bytes()).unwrap();
        zip.finish().unwrap().into_inner()
    }

    #[test]
    fn a_release_that_matches_its_checksum_is_installed() {
        let (cache, archive) =
            (tempfile::tempdir().unwrap(), archive_of("#!/bin/sh\necho 4.6.3.stable\n"));
        let godot = Build::HOST.install(&serve(archive.clone(), &archive), cache.path()).unwrap();
        assert_eq!(Build::HOST.installed(cache.path()).as_ref(), Some(&godot));
        if cfg!(unix) {
            assert_eq!(crate::godot::usable(godot.clone()).unwrap(), godot);
        }
    }

    #[test]
    fn a_release_that_was_tampered_with_leaves_nothing_behind() {
        let cache = tempfile::tempdir().unwrap();
        let outcome =
            Build::HOST.install(&serve(archive_of("evil"), &archive_of("good")), cache.path());
        assert!(
            matches!(outcome, Err(Failure::Broken(reason)) if reason.to_string().contains("checksum"))
        );
        assert_eq!(cache.path().read_dir().unwrap().count(), 0);
    }

    #[test]
    fn a_missing_release_lets_another_source_be_tried() {
        let cache = tempfile::tempdir().unwrap();
        let outcome =
            Build::HOST.install(&format!("{}/elsewhere", serve(Vec::new(), &[])), cache.path());
        assert!(matches!(outcome, Err(Failure::Unreachable(_))));
    }
}
