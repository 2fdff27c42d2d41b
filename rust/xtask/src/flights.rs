//! `cargo xtask flights`: shows whether a change moves any body by as much as one bit.
//!
//! A record is a folder with a text file for each flight on each engine. Each line is a sample:
//! what was measured, "=", and its numbers as the hexadecimal bytes of 64-bit floats.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use crate::project::{self, Engine, Project};
use crate::{addon, files, queue};

#[derive(clap::Args)]
pub struct Options {
    /// Fly only the flights whose name contains one of these.
    filters: Vec<String>,
    /// Write the record, and do not compare with it.
    #[arg(long)]
    record: bool,
    /// Where the record is. The default is target/flights.
    #[arg(long)]
    folder: Option<PathBuf>,
    #[command(flatten)]
    engines: project::Engines,
    #[command(flatten)]
    library: addon::Library,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = options.folder.clone().unwrap_or_else(|| files::target().join("flights"));
    ensure!(
        options.record || folder.exists(),
        "there is no record in {}; run `cargo xtask flights --record` before the change",
        folder.display()
    );
    let script = fs::read_to_string(files::root().join("tests/flights/flights.gd"))?;
    let names = script.lines().filter_map(|line| line.strip_prefix("func fly_")?.split('(').next());
    let is_wanted = |name: &&str| {
        options.filters.is_empty() || options.filters.iter().any(|it| name.contains(it))
    };
    let on_each_engine = |name| options.engines.chosen().map(move |engine| (name, engine));
    let jobs: Vec<_> = names.filter(is_wanted).flat_map(on_each_engine).collect();
    ensure!(!jobs.is_empty(), "no flight's name contains \"{}\"", options.filters.join("\" or \""));

    let project = Project::scratch(&options.library.prepare()?, "tests")?;
    let (good, bad) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let verdict = if options.record { "recorded" } else { "the same" };
    queue::run(&jobs, None, |&(name, engine)| {
        let path = folder.join(engine.name).join(name).with_extension("txt");
        let result = fly(&project, name, engine).and_then(|samples| match samples {
            None => Ok(false),
            Some(samples) if options.record => {
                files::create(&path)?;
                Ok(fs::write(&path, samples).map(|()| true)?)
            }
            Some(samples) => {
                let record = fs::read_to_string(&path).context("it has no record")?;
                compare(&record, &samples).map(|()| true)
            }
        });
        let (count, text) = match result {
            Ok(false) => return,
            Ok(true) => (&good, verdict.to_owned()),
            Err(error) => (&bad, format!("FAILED: {error:#}")),
        };
        count.fetch_add(1, Ordering::Relaxed);
        println!("{:<9} {name} ... {text}", engine.name);
    });
    let (good, bad) = (good.into_inner(), bad.into_inner());
    println!("flights: {good} {verdict}, {bad} failed");
    ensure!(bad == 0, "some flights failed");
    Ok(())
}

/// The samples of a flight, unless it does not apply to this engine. Each has a Godot of its own,
/// so that no flight depends on which others were flown.
fn fly(project: &Project, name: &str, engine: Engine) -> Result<Option<String>> {
    let project = project.copy(engine)?;
    let mut godot = project.headless();
    godot.args(["--script", "res://flights/run.gd", "--", &format!("--flight={name}")]);
    let limit = Duration::from_secs(120);
    let output = project::run_cleanly_within(godot.args(engine.arguments()), limit)?;
    let samples: Vec<_> = output.lines().filter_map(|it| it.strip_prefix("SAMPLE ")).collect();
    let is_skipped = output.lines().any(|line| line.starts_with("SKIP "));
    ensure!(is_skipped || !samples.is_empty(), "it sampled nothing");
    Ok((!is_skipped).then(|| samples.join("\n")))
}

/// Fails with the first sample that differs, and with the greatest difference of each quantity.
fn compare(record: &str, samples: &str) -> Result<()> {
    let (old, new) = (parse(record)?, parse(samples)?);
    let shape = |it: &Sample| (it.label.to_owned(), it.bits.len());
    ensure!(
        old.iter().map(shape).eq(new.iter().map(shape)),
        "it samples other things than the record has"
    );
    let differing: Vec<_> = old.iter().zip(&new).filter(|(a, b)| a.bits != b.bits).collect();
    let Some(&(first_old, first_new)) = differing.first() else { return Ok(()) };
    let mut text = format!(
        "{} of {} samples differ, first at {} by {:.1e}",
        differing.len(),
        old.len(),
        first_old.label,
        first_old.distance(first_new)
    );
    let mut quantities: Vec<_> = differing.iter().map(|(it, _)| it.quantity()).collect();
    quantities.sort_unstable();
    quantities.dedup();
    for quantity in quantities {
        let pairs = differing.iter().filter(|(it, _)| it.quantity() == quantity);
        let distances = pairs.map(|(old, new)| (old.distance(new), old.label));
        if let Some((distance, label)) = distances.max_by(|a, b| a.0.total_cmp(&b.0)) {
            text += &format!("\n              at most {distance:.1e}, at {label}");
        }
    }
    bail!(text)
}

struct Sample<'a> {
    /// Such as "tick 15, body 0, position".
    label: &'a str,
    bits: Vec<u64>,
}

impl Sample<'_> {
    fn quantity(&self) -> &str {
        self.label.rsplit(' ').next().unwrap_or_default()
    }

    fn distance(&self, other: &Self) -> f64 {
        let pairs = self.bits.iter().zip(&other.bits);
        pairs.map(|(&a, &b)| f64::from_bits(a) - f64::from_bits(b)).fold(0.0, f64::hypot).abs()
    }
}

fn parse(text: &str) -> Result<Vec<Sample<'_>>> {
    let number = |digits| u64::from_str_radix(str::from_utf8(digits).ok()?, 16).ok();
    let mut samples = Vec::new();
    for line in text.lines() {
        let sample = line.split_once('=').and_then(|(label, digits)| {
            // The bytes are little-endian.
            let bits = digits.as_bytes().chunks(16).map(|it| number(it).map(u64::swap_bytes));
            Some(Sample { label, bits: bits.collect::<Option<_>>()? })
        });
        samples.push(sample.with_context(|| format!("this is no sample: {line}"))?);
    }
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(tick: u32, numbers: [f64; 2]) -> String {
        let digits = numbers.map(|it| format!("{:016x}", it.to_bits().swap_bytes())).concat();
        format!("tick {tick}, position={digits}\n")
    }

    #[test]
    fn one_bit_is_a_difference() {
        let record = sample(1, [1.0, 0.0]);
        assert!(compare(&record, &record).is_ok());
        assert!(compare(&record, &sample(1, [1.0_f64.next_up(), 0.0])).is_err());
        assert!(compare(&record, &sample(1, [1.0, -0.0])).is_err());
    }

    #[test]
    fn the_first_and_the_greatest_difference_are_named() {
        let record = [1, 2, 3].map(|tick| sample(tick, [0.0, 0.0])).concat();
        let flown = [sample(1, [0.0, 0.0]), sample(2, [0.0, 2.0]), sample(3, [3.0, 4.0])].concat();
        let text = compare(&record, &flown).unwrap_err().to_string();
        assert!(text.starts_with("2 of 3 samples differ, first at tick 2, position by 2.0e0"));
        assert!(text.ends_with("at most 5.0e0, at tick 3, position"));
    }

    #[test]
    fn a_shorter_flight_is_not_the_same() {
        let first = sample(1, [0.0, 0.0]);
        assert!(compare(&(first.clone() + &sample(2, [0.0, 0.0])), &first).is_err());
    }
}
