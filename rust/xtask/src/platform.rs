//! The systems that the library can be built for.

use std::env::consts::{ARCH, OS};
use std::fmt;

use anyhow::{Context, Result};
use clap::ValueEnum;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Platform {
    #[value(name = "linux-x86_64")]
    LinuxX86_64,
    LinuxArm64,
    #[value(name = "windows-x86_64")]
    WindowsX86_64,
    WindowsArm64,
    /// One library for both processors.
    Macos,
    AndroidArm64,
    #[value(name = "android-x86_64")]
    AndroidX86_64,
    Ios,
    /// For an export with Thread Support.
    Web,
    /// For an export without it, which is Godot's default.
    WebNothreads,
}

impl Platform {
    pub fn host() -> Result<Self> {
        let platform = match (OS, ARCH) {
            ("linux", "x86_64") => Some(Self::LinuxX86_64),
            ("linux", "aarch64") => Some(Self::LinuxArm64),
            ("windows", "x86_64") => Some(Self::WindowsX86_64),
            ("windows", "aarch64") => Some(Self::WindowsArm64),
            ("macos", _) => Some(Self::Macos),
            _ => None,
        };
        platform.with_context(|| format!("the addon lists no library for {OS} on {ARCH}"))
    }

    pub fn is_host(self) -> bool {
        Self::host().is_ok_and(|host| host == self)
    }

    /// Rust's names for it. Microsoft's linker is only at hand on Windows.
    pub fn targets(self) -> &'static [&'static str] {
        match self {
            Self::LinuxX86_64 => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
            Self::WindowsX86_64 if cfg!(windows) => &["x86_64-pc-windows-msvc"],
            Self::WindowsX86_64 => &["x86_64-pc-windows-gnu"],
            Self::WindowsArm64 => &["aarch64-pc-windows-msvc"],
            Self::Macos => &["aarch64-apple-darwin", "x86_64-apple-darwin"],
            Self::AndroidArm64 => &["aarch64-linux-android"],
            Self::AndroidX86_64 => &["x86_64-linux-android"],
            Self::Ios => &["aarch64-apple-ios"],
            Self::Web | Self::WebNothreads => &["wasm32-unknown-emscripten"],
        }
    }

    pub fn is_desktop(self) -> bool {
        matches!(self.system_and_ending().0, "linux" | "windows" | "macos")
    }

    /// Godot's name for the system, and how the name of its library ends.
    pub fn system_and_ending(self) -> (&'static str, &'static str) {
        match self {
            Self::LinuxX86_64 => ("linux", "x86_64.so"),
            Self::LinuxArm64 => ("linux", "arm64.so"),
            Self::WindowsX86_64 => ("windows", "x86_64.dll"),
            Self::WindowsArm64 => ("windows", "arm64.dll"),
            Self::Macos => ("macos", "dylib"),
            Self::AndroidArm64 => ("android", "arm64.so"),
            Self::AndroidX86_64 => ("android", "x86_64.so"),
            Self::Ios => ("ios", "arm64.dylib"),
            Self::Web => ("web", "wasm32.wasm"),
            Self::WebNothreads => ("web", "nothreads.wasm32.wasm"),
        }
    }

    /// The file that Cargo makes.
    pub fn artifact(self) -> &'static str {
        match self.system_and_ending().0 {
            "windows" => "cozy_physics.dll",
            "macos" | "ios" => "libcozy_physics.dylib",
            "web" => "cozy_physics.wasm",
            _ => "libcozy_physics.so",
        }
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}
