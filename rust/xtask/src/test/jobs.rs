//! Dividing the tests into jobs, and running one. Each job has a project of its own.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::catalog::{File, Host, Test};
use super::report::{Report, SkippedFile};
use super::setup::Guest;
use super::{Options, session};
use crate::log::Outcome;
use crate::project::{self, Engine, Project};
use crate::{addon, demo, files};

const SAVES: &str = "sample.saves_change_no_byte";
/// The tests of pixels run with each.
const RENDERERS: [&str; 3] = ["gl_compatibility", "mobile", "forward_plus"];

pub struct Job {
    engine: Engine,
    /// It names the job's log.
    name: String,
    work: Work,
}

enum Work {
    Scripts(Host, Vec<Test>),
    /// Tests that draw, and their renderer.
    Pixels(&'static str, Vec<Test>),
    /// A scene of the sample plays by itself.
    Tour(String),
    Saves,
}

#[derive(Default)]
pub struct Plan {
    pub jobs: Vec<Job>,
    pub skipped: Vec<SkippedFile>,
}

pub fn plan(options: &Options, engines: &[Engine], catalog: &[File]) -> Result<Plan> {
    let mut plan = Plan::default();
    let scenes = demo::scenes()?;
    for &engine in engines {
        let mut add = |name: &str, work| plan.jobs.push(Job { engine, name: name.into(), work });
        let mut in_editor = Vec::new();
        for file in catalog {
            let tests = file.tests.iter().filter(|test| options.wants(&test.name, test.is_slow));
            let tests: Vec<_> = tests.cloned().collect();
            if tests.is_empty() {
                continue;
            }
            let reason = match file.axes {
                Some(axes) if axes != engine.axes => Some(format!("only in {axes}D")),
                _ if file.host == Host::Screen && engine.name == "jolt" => {
                    Some("the physics engine has no part in pixels".into())
                }
                _ => None,
            };
            if let Some(reason) = reason {
                let (name, count) = (file.name.clone(), tests.len());
                plan.skipped.push(SkippedFile { engine, name, count, reason });
            } else if file.host == Host::Editor {
                // The editor takes longer to start than most of its files take to run.
                in_editor.extend(tests);
            } else if file.host == Host::Screen {
                for renderer in RENDERERS {
                    add(
                        &format!("{}.{renderer}", file.name),
                        Work::Pixels(renderer, tests.clone()),
                    );
                }
            } else {
                add(&file.name, Work::Scripts(file.host, tests));
            }
        }
        if !in_editor.is_empty() {
            add("editor", Work::Scripts(Host::Editor, in_editor));
        }
        for (scene, axes) in &scenes {
            let name = format!("sample.plays_{}", demo::name_of(scene));
            if *axes == engine.axes && options.wants(&name, true) {
                add(&name, Work::Tour(scene.clone()));
            }
        }
        if engine.name == "jolt" && options.wants(SAVES, true) {
            add(SAVES, Work::Saves);
        }
    }
    ensure!(
        !plan.jobs.is_empty() || !plan.skipped.is_empty(),
        "no test's name contains \"{}\"{}",
        options.filters.join("\" or \""),
        if options.is_quick() { ", among those that --quick runs" } else { "" }
    );
    Ok(plan)
}

/// The imported projects that the jobs copy.
pub struct Projects {
    tests: Option<Project>,
    sample: Option<Project>,
    guest: Option<Guest>,
}

impl Projects {
    pub fn for_jobs(godot: &Path, guest: Option<Guest>, jobs: &[Job]) -> Result<Self> {
        let stage = |source, for_sample| {
            let is_needed = jobs.iter().any(|job| job.uses_sample() == for_sample);
            is_needed.then(|| Project::scratch(godot, source)).transpose()
        };
        Ok(Self { tests: stage("tests", false)?, sample: stage("godot_project", true)?, guest })
    }
}

impl Job {
    fn uses_sample(&self) -> bool {
        matches!(self.work, Work::Tour(_) | Work::Saves)
    }

    /// From the last run of each test, or else a guess.
    pub fn expected_time(&self, report: &Report) -> Duration {
        let time = |name: &str, guess| {
            report.last_time(self.engine, name).unwrap_or(Duration::from_secs(guess))
        };
        let of_test = |test: &Test| match test.is_slow {
            true if test.name.starts_with("endurance/") => time(&test.name, 200),
            true => time(&test.name, 10),
            false => time(&test.name, 1),
        };
        match &self.work {
            Work::Scripts(_, tests) | Work::Pixels(_, tests) => tests.iter().map(of_test).sum(),
            Work::Tour(_) | Work::Saves => time(&self.name, 15),
        }
    }

    pub fn run(&self, projects: &Projects, options: &Options, report: &Report) {
        let start = Instant::now();
        let result = self.try_run(projects, options, report);
        if self.uses_sample() || result.is_err() {
            let failures = result.err().map(|error| format!("{error:#}")).into_iter().collect();
            let outcome = Outcome { name: self.name.clone(), failures, ..Outcome::default() };
            report.add(self.engine, &outcome, start.elapsed());
        }
    }

    fn try_run(&self, projects: &Projects, options: &Options, report: &Report) -> Result<()> {
        let original = if self.uses_sample() { &projects.sample } else { &projects.tests };
        let original = original.as_ref().context("its project was not imported")?;
        let copy = || options.setup.copy(original, self.engine);
        let (host, renderer, mut tests) = match &self.work {
            Work::Scripts(host, tests) => (*host, None, tests.as_slice()),
            Work::Pixels(renderer, tests) => (Host::Screen, Some(*renderer), tests.as_slice()),
            Work::Tour(scene) => return demo::tour(copy()?.headless(), scene, None).map(drop),
            Work::Saves => return saves_change_no_byte(&copy()?),
        };
        let path = format!("godot/logs/{}/{}.log", self.engine.name, self.name);
        let mut log = files::create(&files::target().join(path))?;
        let mut last_hung = None;
        // After a crash or a hang, a new Godot takes the tests that are left.
        while !tests.is_empty() {
            let (project, guest) = (copy()?, projects.guest.as_ref());
            let arguments = self.arguments(renderer, tests, guest, options);
            let godot = match guest {
                Some(guest) => guest.headless(&project, &arguments)?,
                None => godot_for(&project, host, &arguments)?,
            };
            let limit = |index: usize| {
                let is_slow = tests.get(index).is_some_and(|test| test.is_slow);
                let seconds = options.timeout.unwrap_or(if is_slow { 900 } else { 180 });
                Duration::from_secs(seconds.into())
            };
            let mut is_repeated = false;
            let add = |mut outcome: Outcome, time| {
                outcome.name.extend(renderer.map(|it| format!(" ({it})")));
                let has_hung = outcome.failures.iter().any(|it| it.starts_with(session::HUNG));
                let is_test = tests.iter().any(|it| outcome.name.starts_with(&it.name));
                is_repeated = options.setup.may_deadlock()
                    && has_hung
                    && is_test
                    && last_hung.replace(outcome.name.clone()).as_ref() != Some(&outcome.name);
                if is_repeated {
                    println!("{} hung on {}, and is run once more", outcome.name, self.engine.name);
                } else {
                    report.add(self.engine, &outcome, time);
                }
            };
            let started = session::run(godot, &self.name, limit, &mut log, add)?;
            ensure!(started > 0, "none of its {} remaining tests could start", tests.len());
            tests = tests.get(started - usize::from(is_repeated)..).unwrap_or_default();
        }
        Ok(())
    }

    /// What has Godot run these `tests`.
    fn arguments(
        &self,
        renderer: Option<&str>,
        tests: &[Test],
        guest: Option<&Guest>,
        options: &Options,
    ) -> Vec<String> {
        let for_godot = renderer.into_iter().flat_map(|it| ["--rendering-method", it]);
        let for_godot = for_godot.chain(["res://support/run_tests.tscn", "--"]);
        let mut arguments = Vec::from_iter(for_godot.map(String::from));
        let docs = files::root().join("docs");
        let docs = guest.map_or_else(|| docs.display().to_string(), |it| it.docs(&docs));
        arguments.extend(self.engine.arguments().into_iter().chain([format!("--docs={docs}")]));
        arguments.extend(options.arguments.iter().cloned());
        arguments.extend(tests.iter().map(|test| format!("--test={}", test.name)));
        arguments
    }
}

fn godot_for(project: &Project, host: Host, arguments: &[String]) -> Result<Command> {
    let on_screen = || project.offscreen().or_else(|| project.onscreen());
    let mut godot = match host {
        Host::Headless => project.headless(),
        Host::Screen => on_screen()
            .context("the tests of pixels need a screen; install xvfb and Mesa's drivers")?,
        Host::Editor => {
            project.import_again()?;
            let script = ["--script", "res://support/empty_script_help.gd"];
            project::run_cleanly(project.headless().args(script))?;
            let mut editor = on_screen().unwrap_or_else(|| project.headless());
            editor.arg("--editor");
            editor
        }
    };
    godot.args(arguments);
    Ok(godot)
}

/// Has the editor open and save each scene of the sample and of the addon.
fn saves_change_no_byte(project: &Project) -> Result<()> {
    project.import_again()?;
    let mut scenes = Vec::new();
    for folder in [project.folder.clone(), project.folder.join(addon::FOLDER)] {
        for path in files::with_extension(&folder, "tscn")? {
            let name = path.strip_prefix(&project.folder)?.to_string_lossy().replace('\\', "/");
            scenes.push((name, fs::read(&path)?, path));
        }
    }
    for file in ["save_scenes.gd", "save_scenes.tscn"] {
        let file = Path::new("support").join(file);
        files::replace(&files::root().join("tests").join(&file), &project.folder.join(&file))?;
    }
    let mut editor = project.headless();
    editor.args(["--editor", "res://support/save_scenes.tscn", "--"]);
    editor.args(scenes.iter().map(|(name, ..)| format!("res://{name}")));
    let output = project::run_cleanly(&mut editor)?;
    for (name, bytes, path) in scenes {
        ensure!(output.contains(&format!("SAVED res://{name}")), "the editor did not save {name}");
        if fs::read(&path)? != bytes {
            let kept = files::target().join("godot/saved").join(&name);
            files::replace(&path, &kept)?;
            let advice = "If it was written by hand, commit the editor's form of it";
            anyhow::bail!("a save changed {name}. {advice}: {}", kept.display());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::super::catalog::parse;
    use super::*;

    /// The jobs and the skipped files of Godot Physics 3D.
    fn planned(quick: bool, filters: &[&str]) -> Result<(Vec<String>, Vec<String>)> {
        let catalog = [
            parse("a/plain", "func test_x():")?,
            parse("a/long", "# slow\nfunc test_x():")?,
            parse("a/flat", "const AXES = 2\nfunc test_x():")?,
            parse("editor/one", "func test_x():")?,
            parse("editor/two", "func test_x():")?,
        ];
        let filters = filters.iter().map(|&it| it.into()).collect();
        let options = Options { quick, filters, ..Default::default() };
        let plan = plan(&options, &[Engine::ALL[1]], &catalog)?;
        let jobs = plan.jobs.into_iter().map(|it| it.name).collect();
        Ok((jobs, plan.skipped.into_iter().map(|it| it.name).collect()))
    }

    #[test]
    fn a_quick_run_has_only_the_plain_tests() {
        assert_eq!(planned(true, &[]).unwrap(), (vec!["a/plain".into()], vec!["a/flat".into()]));
    }

    #[test]
    fn filters_add_up_and_the_editor_starts_once() {
        assert_eq!(planned(false, &["long", "editor"]).unwrap().0, ["a/long", "editor"]);
    }

    #[test]
    fn a_filter_that_finds_nothing_is_an_error() {
        assert!(planned(true, &["long"]).is_err());
    }
}
