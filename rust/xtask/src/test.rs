//! `cargo xtask test`.

use std::path::Path;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

use crate::log::{self, Outcome};
use crate::project::{self, Engine, PATIENCE, Project};
use crate::{addon, core_names, demo, files, process};

pub fn run(filter: Option<&str>) -> Result<()> {
    if filter.is_none() {
        process::run(process::cargo().arg("test"))?;
        core_names::check()?;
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
        format!("--docs={}", files::root().join("docs").display()),
    ]);
    let output = process::capture(&mut godot, PATIENCE)?;
    fs::write(project.folder.with_extension("log"), &output)?;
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
    let name = String::from("sample.saves_change_no_byte");
    if engine.name == "jolt" && name.contains(filter) {
        outcomes.push(outcome(name, saves_change_no_byte(godot, engine)));
    }
    if "editor".contains(filter) || filter.starts_with("editor/") {
        outcomes.extend(in_editor(godot, engine, filter)?);
    }
    outcomes.extend(rendered(godot, engine, "relativity", filter)?);
    if engine.axes == 2 {
        outcomes.extend(rendered(godot, engine, "surface", filter)?);
    }
    Ok(outcomes)
}

/// The tests that measure pixels. The physics engine has no part in them, so Jolt is left out.
fn rendered(godot: &Path, engine: Engine, topic: &str, filter: &str) -> Result<Vec<Outcome>> {
    let is_wanted =
        format!("{topic}/rendered/pixels").contains(filter) || filter.contains("pixels.");
    if engine.name == "jolt" || !is_wanted {
        return Ok(Vec::new());
    }
    let project = Project::staged(godot, "tests", engine)?;
    let godot = project.offscreen().or_else(|| project.onscreen());
    let mut godot = godot
        .context("the tests of pixels need a screen; install xvfb and Mesa's OpenGL driver")?;
    godot.args(["res://support/run_tests.tscn", "--", &format!("--folder=res://{topic}/rendered")]);
    godot.args([format!("--axes={}", engine.axes), format!("--filter={filter}")]);
    Ok(log::outcomes(&process::capture(&mut godot, PATIENCE)?))
}

/// The tests in `tests/editor`, on a screen if there is one.
fn in_editor(godot: &Path, engine: Engine, filter: &str) -> Result<Vec<Outcome>> {
    let project = Project::staged(godot, "tests", engine)?;
    project::run_cleanly(project.headless().args(["-s", "res://support/empty_script_help.gd"]))?;
    let editor = project.offscreen().or_else(|| project.onscreen());
    let mut editor = editor.unwrap_or_else(|| project.headless());
    editor.args(["--editor", "res://support/run_tests.tscn", "--", "--folder=res://editor"]);
    let filter = filter.strip_prefix("editor/").unwrap_or_default();
    editor.args([format!("--axes={}", engine.axes), format!("--filter={filter}")]);
    let mut outcomes = log::outcomes(&process::capture(&mut editor, PATIENCE)?);
    ensure!(!outcomes.is_empty(), "the editor ran no test");
    outcomes.iter_mut().for_each(|it| it.name.insert_str(0, "editor/"));
    Ok(outcomes)
}

/// Has the editor open and save each scene of the sample and of the addon.
fn saves_change_no_byte(godot: &Path, engine: Engine) -> Result<()> {
    let project = Project::staged(godot, "godot_project", engine)?;
    let mut scenes = Vec::new();
    for folder in [project.folder.clone(), project.folder.join(addon::FOLDER)] {
        for path in files::with_extension(&folder, "tscn")? {
            let name = path.strip_prefix(&project.folder)?.to_string_lossy().replace('\\', "/");
            scenes.push((format!("res://{name}"), fs::read(&path)?, path));
        }
    }
    for file in ["save_scenes.gd", "save_scenes.tscn"] {
        let file = Path::new("support").join(file);
        files::replace(&files::root().join("tests").join(&file), &project.folder.join(&file))?;
    }
    let mut editor = project.headless();
    editor.args(["--editor", "res://support/save_scenes.tscn", "--"]);
    let output = project::run_cleanly(editor.args(scenes.iter().map(|(name, ..)| name)))?;
    for (name, bytes, path) in scenes {
        ensure!(output.contains(&format!("SAVED {name}")), "the editor did not save {name}");
        let advice = "If it was written by hand, commit the editor's form of it";
        ensure!(fs::read(&path)? == bytes, "a save changed {name}. {advice}: {}", path.display());
    }
    Ok(())
}

fn print(engine: Engine, outcome: &Outcome) {
    let verdict = if outcome.failures.is_empty() { "ok" } else { "FAILED" };
    println!("{:<9} {} ... {verdict}", engine.name, outcome.name);
    for line in outcome.notes.iter().chain(outcome.failures.iter().take(5)) {
        println!("              {line}");
    }
}
