//! The systems that the library can be built for.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result};
use clap::ValueEnum;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Platform {
    #[value(name = "linux-x86_64")]
    LinuxX86_64,
    LinuxArm64,
    #[value(name = "windows-x86_64")]
    WindowsX86_64,
    /// One library for both processors.
    Macos,
    AndroidArm64,
    #[value(name = "android-x86_64")]
    AndroidX86_64,
    Web,
}

impl Platform {
    pub fn host() -> Result<Self> {
        let platform = match (OS, ARCH) {
            ("linux", "x86_64") => Some(Self::LinuxX86_64),
            ("linux", "aarch64") => Some(Self::LinuxArm64),
            ("windows", "x86_64") => Some(Self::WindowsX86_64),
            ("macos", _) => Some(Self::Macos),
            _ => None,
        };
        platform.with_context(|| format!("the addon lists no library for {OS} on {ARCH}"))
    }

    /// Rust's names for it.
    pub fn targets(self) -> &'static [&'static str] {
        match self {
            Self::LinuxX86_64 => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
            Self::WindowsX86_64 => &["x86_64-pc-windows-msvc"],
            Self::Macos => &["aarch64-apple-darwin", "x86_64-apple-darwin"],
            Self::AndroidArm64 => &["aarch64-linux-android"],
            Self::AndroidX86_64 => &["x86_64-linux-android"],
            Self::Web => &["wasm32-unknown-emscripten"],
        }
    }

    pub fn is_desktop(self) -> bool {
        !matches!(self, Self::AndroidArm64 | Self::AndroidX86_64 | Self::Web)
    }

    /// Godot's name for the system, and how the name of its library ends.
    pub fn system_and_ending(self) -> (&'static str, &'static str) {
        match self {
            Self::LinuxX86_64 => ("linux", "x86_64.so"),
            Self::LinuxArm64 => ("linux", "arm64.so"),
            Self::WindowsX86_64 => ("windows", "x86_64.dll"),
            Self::Macos => ("macos", "dylib"),
            Self::AndroidArm64 => ("android", "arm64.so"),
            Self::AndroidX86_64 => ("android", "x86_64.so"),
            Self::Web => ("web", "wasm32.wasm"),
        }
    }

    /// The file that Cargo makes.
    pub fn artifact(self) -> &'static str {
        match self {
            Self::WindowsX86_64 => "cozy_physics.dll",
            Self::Macos => "libcozy_physics.dylib",
            Self::Web => "cozy_physics.wasm",
            _ => "libcozy_physics.so",
        }
    }
}
