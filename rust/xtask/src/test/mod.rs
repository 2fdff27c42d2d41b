//! `cargo xtask test`.

mod browser;
mod catalog;
mod jobs;
mod report;
mod session;
mod setup;
mod wine;

use std::num::NonZero;

use anyhow::Result;

use crate::addon::Library;
use crate::project::Engines;
use crate::{process, queue};
use jobs::Projects;
use report::Report;
use setup::Setup;

#[derive(clap::Args, Default)]
pub struct Options {
    /// Run only the tests in Godot whose "folder/file.name" contains one of these.
    filters: Vec<String>,
    /// Leave out the tests that are marked slow, and those of endurance, tours, editor and pixels.
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    engines: Engines,
    #[command(flatten)]
    library: Library,
    #[command(flatten)]
    setup: Setup,
    /// How many Godots run at once. The default is one for each core.
    #[arg(long, short)]
    jobs: Option<NonZero<usize>>,
    /// Stop a test after this long. The default is 180, or 900 for one that --quick leaves out.
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u32>,
    /// More arguments for the tests, which read them with `option`.
    #[arg(last = true)]
    arguments: Vec<String>,
}

impl Options {
    fn wants(&self, name: &str, is_slow: bool) -> bool {
        let is_named = self.filters.iter().any(|filter| matches(name, filter));
        (is_named || self.filters.is_empty()) && !(is_slow && self.is_quick())
    }

    fn is_quick(&self) -> bool {
        self.quick || self.setup.other_platform().is_some()
    }
}

/// Whether `name` contains `filter`, in which `*` stands for any text. Case is ignored.
fn matches(name: &str, filter: &str) -> bool {
    let (name, filter) = (name.to_lowercase(), filter.to_lowercase());
    let mut parts = filter.split('*');
    parts.try_fold(name.as_str(), |rest, part| Some(rest.split_once(part)?.1)).is_some()
}

pub fn run(options: &Options) -> Result<()> {
    let (catalog, engines) = (catalog::read()?, Vec::from_iter(options.engines.chosen()));
    // A filter that finds nothing is told of before anything is built.
    jobs::plan(options, &engines, &catalog)?;
    if options.filters.is_empty() && options.library.is_default() && options.setup.is_default() {
        // The extension's tests run inside Godot.
        process::run(process::cargo().args(["test", "--workspace", "--exclude", "cozy_physics"]))?;
    }
    let guest = options.setup.guest(&options.library)?;
    let godot = options.library.prepare()?;
    let plan = jobs::plan(options, &options.setup.engines(&godot, engines)?, &catalog)?;
    let projects = Projects::for_jobs(&godot, guest, &plan.jobs)?;

    let report = Report::new();
    plan.skipped.iter().for_each(|it| report.skip_file(it));
    let mut jobs = plan.jobs;
    jobs.sort_by_cached_key(|job| std::cmp::Reverse(job.expected_time(&report)));
    queue::run(&jobs, options.jobs, |job| job.run(&projects, options, &report));
    report.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_is_any_part_of_a_name() {
        for (filter, is_match) in [
            ("", true),
            ("ty/Orbits.a_", true),
            ("gravity*circle", true),
            ("circle*gravity", false),
            ("aero", false),
        ] {
            assert_eq!(matches("gravity/orbits.a_circle", filter), is_match, "{filter}");
        }
    }
}
