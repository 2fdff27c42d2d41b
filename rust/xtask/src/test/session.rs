//! Watching one Godot while it runs tests. The module `log` describes what it prints.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use anyhow::{Context, Result};
use wait_timeout::ChildExt;

use super::browser::printed_text;
use crate::log::{self, Outcome};
use crate::process;

/// A test that prints without end must not fill the memory or the disk.
const MOST_BYTES: usize = 200_000_000;
/// How the failure of a test that was cut off begins.
pub const HUNG: &str = "it did not end in";

/// Runs `godot`, and gives each test's outcome and time to `add` as soon as the test is over. A
/// crash fails the test that is running, as does outlasting the `limit` for its index. Trouble
/// outside any test is a failure of the `job`. Returns how many tests were started.
pub fn run(
    godot: Command,
    job: &str,
    limit: impl Fn(usize) -> Duration,
    log: &mut impl Write,
    mut add: impl FnMut(Outcome, Duration),
) -> Result<usize> {
    // Under Wine, too, Godot's id differs from the child's, but there it is no id of this system.
    let is_in_script = Path::new(godot.get_program()).ends_with("xvfb-run");
    let (mut child, lines) = start(godot)?;
    let outside = format!("{job} (outside any test)");
    let mut close = |section: String, since: Instant, trouble: Option<String>| {
        let mut outcome = log::judge(&section);
        outcome.failures.splice(0..0, trouble);
        if outcome.name != outside || !outcome.failures.is_empty() {
            add(outcome, since.elapsed());
        }
    };
    let (mut section, mut since) = (outside.clone(), Instant::now());
    let (mut started, mut is_done, mut process_id) = (0_usize, false, None);
    let cut_off = loop {
        let limit = limit(started.saturating_sub(1));
        let too_long = || Some(format!("{HUNG} {limit:?}"));
        let Some(left) = limit.checked_sub(since.elapsed()) else { break too_long() };
        let line = match lines.recv_timeout(left) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => break too_long(),
            Err(RecvTimeoutError::Disconnected) => match child.wait_timeout(left)? {
                Some(_) => break None,
                None => break too_long(),
            },
        };
        // A log that cannot be written is no reason to lose the results.
        writeln!(log, "{line}").ok();
        let test = line.strip_prefix("TEST ");
        if test.is_some() || line == "DONE" {
            close(mem::replace(&mut section, test.unwrap_or(&outside).into()), since, None);
            (started, is_done) = (started + usize::from(test.is_some()), test.is_none());
            since = Instant::now();
        } else if let Some(id) = line.strip_prefix("PROCESS ") {
            process_id = process_id.or(id.parse().ok());
        } else if section.len() > MOST_BYTES {
            break Some(format!("it printed more than {MOST_BYTES} bytes"));
        } else {
            section.extend(["\n", &line]);
        }
    };
    if cut_off.is_some() {
        stop(&mut child, process_id.filter(|_| is_in_script))?;
    }
    let status = child.wait()?;
    let crash = (!status.success() || !is_done).then(|| format!("Godot ended early ({status})"));
    let trouble = cut_off.or(crash).map(|it| format!("{it}:\n{}", process::tail(&section)));
    close(section, since, trouble);
    Ok(started)
}

/// Starts a program, and gives the lines of both its output streams, in order.
fn start(mut command: Command) -> Result<(Child, Receiver<String>)> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let child = command.spawn().with_context(|| process::cannot_start(&command))?;
    let (sender, lines) = mpsc::sync_channel(1024);
    thread::spawn(move || {
        let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|it| {
            sender.send(printed_text(&String::from_utf8_lossy(&it)).replace('\r', ""))
        })
    });
    Ok((child, lines))
}

/// On a virtual screen, `child` is the script that started Godot. It closes the screen by itself
/// once Godot has gone.
fn stop(child: &mut Child, godot: Option<u32>) -> Result<()> {
    if let Some(godot) = godot {
        Command::new("sh").arg("-c").arg(format!("kill -KILL {godot}")).status()?;
        child.wait_timeout(Duration::from_secs(5))?;
    }
    Ok(child.kill()?)
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use super::*;

    /// Each outcome's name and count of failures, with a shell script in the place of Godot.
    fn watch(script: &str, seconds: u64) -> Vec<(String, usize)> {
        let (mut shell, mut seen) = (Command::new("sh"), Vec::new());
        shell.args(["-c", script]);
        let add = |it: Outcome, _| seen.push((it.name, it.failures.len()));
        run(shell, "job", |_| Duration::from_secs(seconds), &mut io::sink(), add).unwrap();
        seen
    }

    fn named<const N: usize>(outcomes: [(&str, usize); N]) -> [(String, usize); N] {
        outcomes.map(|(name, count)| (name.into(), count))
    }

    #[test]
    fn a_complaint_fails_the_test_that_caused_it() {
        let script =
            r"printf 'TEST a\r\nTEST b\r\n'; echo 'ERROR: no' >&2; printf 'TEST c\nDONE\n'";
        assert_eq!(watch(script, 60), named([("a", 0), ("b", 1), ("c", 0)]));
    }

    #[test]
    fn a_crash_or_an_early_end_fails_the_running_test() {
        for end in ["kill -KILL $$", "exit 0"] {
            let script = format!("echo TEST a; echo TEST b; {end}");
            assert_eq!(watch(&script, 60), named([("a", 0), ("b", 1)]));
        }
    }

    #[test]
    fn a_hang_is_cut_off() {
        assert_eq!(watch("echo TEST a; exec sleep 600", 2), named([("a", 1)]));
    }

    #[test]
    fn trouble_before_or_after_the_tests_fails_the_job() {
        let (test, job) = (("a", 0), ("job (outside any test)", 1));
        assert_eq!(watch("echo ERROR: no; echo TEST a; echo DONE", 60), named([job, test]));
        assert_eq!(watch("echo TEST a; echo DONE; echo WARNING: leak", 60), named([test, job]));
        assert_eq!(watch("echo TEST a; echo DONE; exit 1", 60), named([test, job]));
        assert_eq!(watch("true", 60), named([job]));
    }
}
