//! `cargo xtask bench`.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::project::{self, Engine, Project};
use crate::{addon, files, process};

pub fn run(filter: &str) -> Result<()> {
    let godot = addon::Library::default().prepare()?;
    let mut ran_any = "n_body".contains(filter);
    if ran_any {
        println!("\n## n_body\n");
        process::run(process::cargo().args([
            "bench",
            "--quiet",
            "--package",
            "cozy_physics_core",
            "--bench",
            "n_body",
        ]))?;
    }
    for script in files::with_extension(&files::root().join("tests/benchmarks"), "gd")? {
        let name = script.file_stem().unwrap_or_default().display();
        for engine in Engine::ALL
            .into_iter()
            .filter(|engine| format!("{name} {}", engine.name).contains(filter))
        {
            let project = Project::scratch(&godot, "tests")?.copy(engine)?;
            let mut command = project.headless();
            command.args([
                "--script",
                "res://support/run_benchmark.gd",
                "--",
                &format!("--benchmark={name}"),
            ]);
            command.args(engine.arguments());
            print_table(&format!("{name}, {}", engine.name), &mut command)?;
            ran_any = true;
        }
    }
    let is_wanted = |it: &Engine| it.axes == 3 && format!("game {}", it.name).contains(filter);
    for engine in Engine::ALL.into_iter().filter(is_wanted) {
        let project = Project::scratch(&godot, "godot_project")?.copy(engine)?;
        let mut command = project.headless();
        command.args(["res://tour/tour.tscn", "--", "--scene=voyage/voyage", "--timed"]);
        print_table(&format!("game, {}", engine.name), &mut command)?;
        ran_any = true;
    }
    ensure!(ran_any, "no benchmark's name contains \"{filter}\"");
    Ok(())
}

fn print_table(title: &str, godot: &mut Command) -> Result<()> {
    println!("\n## {title}\n");
    let output = project::run_cleanly_within(godot, Duration::from_secs(60 * 60))?;
    output.lines().filter(|line| line.starts_with('|')).for_each(|row| println!("{row}"));
    Ok(())
}
