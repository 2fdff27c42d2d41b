//! The tools that build for a platform, and what to install where they are missing.
//!
//! Flags that do not depend on the installed tools are in `.cargo/config.toml`.

use std::env::consts::OS;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::platform::Platform;
use crate::process;

/// The oldest C library that Godot's own builds run on.
const GLIBC: &str = "2.28";
/// The oldest version of Android that Godot runs on, as a level of its API.
const ANDROID_API: u8 = 24;
const GET_ZIG: &str = "run `pip install ziglang cargo-zigbuild`";
/// cargo-zigbuild's name for both processors of macOS in one file.
const UNIVERSAL: &str = "universal2-apple-darwin";

/// Godot loads an extension on the web as a side module, and is built without exceptions.
const WEB_FLAGS: [&str; 4] = [
    "-Cpanic=abort",
    "-Clink-args=-sSIDE_MODULE=2",
    // Or else another Rust extension in the game would be given our copy of godot-rust.
    "-Zdefault-visibility=hidden",
    "-Zlink-native-libraries=no",
];
const WEB_THREAD_FLAGS: [&str; 2] = ["-Clink-args=-pthread", "-Ctarget-feature=+atomics"];

enum Linker {
    /// The one that Rust picks for the target.
    Default,
    Zig,
    Android(PathBuf),
    Emscripten,
}

pub struct Toolchain {
    platform: Platform,
    linker: Linker,
    /// Rust's standard library is compiled from its source.
    builds_std: bool,
}

impl Toolchain {
    /// An error says what to install.
    pub fn find(platform: Platform) -> Result<Self> {
        let linker = linker_for(platform)?;
        let rustlib = rustlib()?;
        let has_source = rustlib.join("src/rust/library").is_dir();
        let absent = platform.targets().iter().find(|it| !rustlib.join(it).join("lib").is_dir());
        let is_web = matches!(linker, Linker::Emscripten);
        ensure!(
            has_source || !is_web,
            "it needs Rust's source; run `rustup component add rust-src`"
        );
        if let (Some(target), false) = (absent, has_source) {
            anyhow::bail!("it needs Rust's target; run `rustup target add {target}`");
        }
        Ok(Self { platform, linker, builds_std: is_web || absent.is_some() })
    }

    /// What a user should know of a library that these tools build.
    pub fn caveat(&self) -> Option<String> {
        let is_linux = self.platform.system_and_ending().0 == "linux";
        (is_linux && !matches!(self.linker, Linker::Zig)).then(|| {
            let platform = self.platform;
            format!("{platform} needs this machine's glibc or later. For glibc {GLIBC}, {GET_ZIG}.")
        })
    }

    fn is_web(&self) -> bool {
        matches!(self.linker, Linker::Emscripten)
    }

    pub fn verb(&self) -> &'static str {
        if matches!(self.linker, Linker::Zig) { "zigbuild" } else { "build" }
    }

    /// The folders of Cargo's output that hold the parts of the library.
    pub fn outputs(&self) -> &'static [&'static str] {
        match (&self.linker, self.platform) {
            (Linker::Zig, Platform::Macos) => &[UNIVERSAL],
            _ => self.platform.targets(),
        }
    }

    pub fn configure(&self, cargo: &mut Command) {
        let is_linux = self.platform.system_and_ending().0 == "linux";
        for target in self.outputs() {
            let is_versioned = is_linux && matches!(self.linker, Linker::Zig);
            let version = if is_versioned { format!(".{GLIBC}") } else { String::new() };
            cargo.arg(format!("--target={target}{version}"));
        }
        if self.builds_std {
            // The variable lets a stable compiler take unstable options.
            cargo
                .arg(if self.is_web() { "-Zbuild-std=std,panic_abort" } else { "-Zbuild-std" })
                .env("RUSTC_BOOTSTRAP", "1");
        }
        let target = self.platform.targets()[0];
        match &self.linker {
            Linker::Android(path) => {
                cargo.arg(format!("--config=target.{target}.linker={path:?}"));
            }
            Linker::Emscripten => {
                let (feature, more) = match self.platform {
                    Platform::Web => ("web-threads", &WEB_THREAD_FLAGS[..]),
                    _ => ("web-nothreads", &[][..]),
                };
                let flags = [&WEB_FLAGS, more].concat();
                cargo.arg(format!("--config=target.{target}.rustflags={flags:?}"));
                cargo.args(["--features", feature]);
            }
            Linker::Default | Linker::Zig => {}
        }
    }
}

fn linker_for(platform: Platform) -> Result<Linker> {
    let has = |program| which::which(program).is_ok();
    let zig = || has("cargo-zigbuild").then_some(Linker::Zig);
    let linker = match (platform.system_and_ending().0, OS) {
        ("windows", "windows") | ("macos" | "ios", "macos") => Some(Linker::Default),
        ("ios", _) => anyhow::bail!("it needs a Mac with Xcode"),
        ("linux", _) => zig().or(platform.is_host().then_some(Linker::Default)),
        ("windows", _) if platform == Platform::WindowsX86_64 => {
            let advice = "it needs MinGW; on Debian, install gcc-mingw-w64-x86-64";
            ensure!(has("x86_64-w64-mingw32-gcc"), advice);
            Some(Linker::Default)
        }
        ("windows", _) => anyhow::bail!("it needs Windows, with Visual Studio's tools for arm64"),
        ("android", _) => Some(Linker::Android(android_linker(platform.targets()[0])?)),
        ("web", _) => {
            ensure!(has("emcc"), "it needs Emscripten; put `emcc` on PATH");
            Some(Linker::Emscripten)
        }
        _ => zig(),
    };
    linker.with_context(|| format!("it needs Zig's linker; {GET_ZIG}"))
}

fn android_linker(target: &str) -> Result<PathBuf> {
    let ndk = std::env::var_os("ANDROID_NDK_HOME");
    let ndk = ndk.context("it needs Android's NDK; set ANDROID_NDK_HOME to its folder")?;
    let host = if OS == "macos" { "darwin" } else { OS };
    let tools = PathBuf::from(ndk).join(format!("toolchains/llvm/prebuilt/{host}-x86_64/bin"));
    let ending = if cfg!(windows) { ".cmd" } else { "" };
    let linker = tools.join(format!("{target}{ANDROID_API}-clang{ending}"));
    ensure!(linker.is_file(), "ANDROID_NDK_HOME holds no NDK: there is no {}", linker.display());
    Ok(linker)
}

/// Where the Rust toolchain that is in use keeps its targets and its source.
fn rustlib() -> Result<PathBuf> {
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    Ok(PathBuf::from(process::ask(rustc.args(["--print", "sysroot"]))?.trim()).join("lib/rustlib"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arguments(platform: Platform, linker: Linker) -> String {
        let mut cargo = Command::new("cargo");
        Toolchain { platform, linker, builds_std: false }.configure(&mut cargo);
        format!("{cargo:?}")
    }

    #[test]
    fn zig_links_to_the_oldest_glibc_and_for_both_macs() {
        assert!(arguments(Platform::LinuxArm64, Linker::Zig).contains("linux-gnu.2.28"));
        assert!(arguments(Platform::Macos, Linker::Zig).contains(UNIVERSAL));
        assert_eq!(arguments(Platform::Macos, Linker::Default).matches("--target").count(), 2);
    }

    #[test]
    fn only_the_web_with_threads_asks_for_atomics() {
        let asks = |platform| arguments(platform, Linker::Emscripten).contains("atomics");
        assert_eq!([Platform::Web, Platform::WebNothreads].map(asks), [true, false]);
    }
}
