//! `cargo xtask test`.

use std::path::Path;
use std::thread;

use anyhow::{Context, Result, ensure};

use crate::log::{self, Outcome};
use crate::project::{self, Engine, PATIENCE, Project};
use crate::{demo, process};

pub fn run(filter: Option<&str>) -> Result<()> {
    if filter.is_none() {
        process::run(process::cargo().arg("test"))?;
    }
    let (godot, filter) = (project::prepare()?, filter.unwrap_or_default());
    // Editors that import at the same time fight over their shared settings.
    let projects = Engine::ALL.map(|engine| Project::staged(&godot, "tests", engine));
    println!("Running the tests in Godot on {} physics engines", projects.len());
    let runs = thread::scope(|scope| {
        let start = |(engine, project): (Engine, Result<Project>)| {
            scope.spawn(move || in_engine(&project?, engine, filter))
        };
        let threads: Vec<_> = Engine::ALL.into_iter().zip(projects).map(start).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().expect("a test thread panicked"))
            .collect::<Vec<_>>()
    });

    let (mut passed, mut failed) = (0, 0);
    for (engine, outcomes) in Engine::ALL.into_iter().zip(runs) {
        for outcome in outcomes?.into_iter().chain(whole_programs(&godot, engine, filter)?) {
            print(engine, &outcome);
            *(if outcome.failures.is_empty() { &mut passed } else { &mut failed }) += 1;
        }
    }
    println!("godot: {passed} passed, {failed} failed");
    ensure!(failed == 0, "tests failed in Godot");
    ensure!(passed > 0, "no test's name contains \"{filter}\"");
    Ok(())
}

fn in_engine(project: &Project, engine: Engine, filter: &str) -> Result<Vec<Outcome>> {
    let mut godot = project.headless();
    godot.args(["res://support/run_tests.tscn", "--"]);
    godot.args([
        format!("--axes={}", engine.axes),
        format!("--engine={}", engine.name),
        format!("--filter={filter}"),
    ]);
    let output = process::capture(&mut godot, PATIENCE)?;
    std::fs::write(project.folder.with_extension("log"), &output)?;
    Ok(log::outcomes(&output))
}

/// The tests that need a Godot of their own.
fn whole_programs(godot: &Path, engine: Engine, filter: &str) -> Result<Vec<Outcome>> {
    let outcome = |name: String, result: Result<()>| Outcome {
        name,
        notes: Vec::new(),
        failures: result.err().map(|error| format!("{error:#}")).into_iter().collect(),
    };
    let mut sample = None;
    let mut play = |scene: &str| {
        let sample = match &sample {
            Some(staged) => staged,
            None => &*sample.insert(Project::staged(godot, "godot_project", engine)?),
        };
        demo::tour(sample.headless(), scene, None).map(drop)
    };
    let mut outcomes = Vec::new();
    for (scene, _) in demo::scenes()?.into_iter().filter(|&(_, axes)| axes == engine.axes) {
        let name = format!("sample.plays_{}", demo::name_of(&scene));
        outcomes.extend(name.contains(filter).then(|| outcome(name, play(&scene))));
    }
    let name = String::from("editor.lays_out");
    outcomes.extend(name.contains(filter).then(|| outcome(name, editor_works(godot, engine))));
    outcomes.extend(rendered(godot, engine, filter)?);
    Ok(outcomes)
}

/// The tests that measure pixels. The physics engine has no part in them, so Jolt is left out.
fn rendered(godot: &Path, engine: Engine, filter: &str) -> Result<Vec<Outcome>> {
    let is_wanted = "relativity/rendered/pixels".contains(filter) || filter.contains("pixels.");
    if engine.name == "jolt" || !is_wanted {
        return Ok(Vec::new());
    }
    let project = Project::staged(godot, "tests", engine)?;
    let godot = project.offscreen().or_else(|| project.onscreen());
    let mut godot = godot
        .context("the tests of pixels need a screen; install xvfb and Mesa's OpenGL driver")?;
    godot.args(["res://support/run_tests.tscn", "--", "--folder=res://relativity/rendered"]);
    godot.args([format!("--axes={}", engine.axes), format!("--filter={filter}")]);
    Ok(log::outcomes(&process::capture(&mut godot, PATIENCE)?))
}

fn editor_works(godot: &Path, engine: Engine) -> Result<()> {
    let mut editor = Project::staged(godot, "tests", engine)?.headless();
    editor.args(["--editor", "res://support/run_tests.tscn", "--", "--folder=res://editor"]);
    let output = process::capture(editor.arg(format!("--axes={}", engine.axes)), PATIENCE)?;
    let outcomes = log::outcomes(&output);
    ensure!(!outcomes.is_empty() && outcomes.iter().all(|it| it.failures.is_empty()), "{output}");
    Ok(())
}

fn print(engine: Engine, outcome: &Outcome) {
    let verdict = if outcome.failures.is_empty() { "ok" } else { "FAILED" };
    println!("{:<9} {} ... {verdict}", engine.name, outcome.name);
    for line in outcome.notes.iter().chain(outcome.failures.iter().take(5)) {
        println!("              {line}");
    }
}
