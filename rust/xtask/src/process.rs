//! Running other programs.

use std::io::{Read, Seek};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use wait_timeout::ChildExt;

use crate::files;

/// Cargo, in the repository's root.
pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(files::root());
    // Some build scripts watch these, and would run again whenever the caller of Cargo changes.
    for (name, _) in std::env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// What Cargo prints for these `arguments`.
pub fn ask_cargo(arguments: &[&str]) -> Result<String> {
    ask(cargo().args(arguments))
}

/// Cargo's description of the workspace and of all that it depends on.
pub fn cargo_metadata() -> Result<serde_json::Value> {
    Ok(serde_json::from_str(&ask_cargo(&["metadata", "--format-version=1"])?)?)
}

/// What `command` prints, without its errors.
pub fn ask(command: &mut Command) -> Result<String> {
    let output =
        command.stderr(Stdio::inherit()).output().with_context(|| cannot_start(command))?;
    ensure!(output.status.success(), "{command:?} failed");
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs `command` with our own output, and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "{} failed: {status}", command.get_program().display());
    Ok(())
}

/// Runs `command` for at most `limit`, and returns both of its output streams as one, in order.
pub fn capture(command: &mut Command, limit: Duration) -> Result<String> {
    let mut log = tempfile::tempfile()?;
    command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(log.try_clone()?);
    let mut child = command.spawn().with_context(|| cannot_start(command))?;
    let status = child.wait_timeout(limit)?;
    if status.is_none() {
        child.kill()?;
        child.wait()?;
    }
    let mut bytes = Vec::new();
    log.rewind()?;
    log.read_to_end(&mut bytes)?;
    let (output, program) = (String::from_utf8_lossy(&bytes), command.get_program().display());
    let status = status
        .with_context(|| format!("{program} did not end in {limit:?}:\n{}", tail(&output)))?;
    ensure!(status.success(), "{program} failed ({status}):\n{}", tail(&output));
    Ok(output.into_owned())
}

pub fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

/// The last lines of `output`.
pub fn tail(output: &str) -> String {
    let lines: Vec<_> = output.lines().collect();
    lines[lines.len().saturating_sub(40)..].join("\n")
}
