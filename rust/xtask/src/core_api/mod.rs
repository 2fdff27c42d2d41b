//! `cargo xtask record-api`: writes a test that uses every public item of the core crate.
//!
//! The test compiles for as long as a user's code would. It is the compiler that judges, so a
//! deprecated alias passes where a comparison of declarations would report a missing struct.

mod syntax;
mod uses;

use std::collections::{BTreeMap, VecDeque};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{files, process};

const CRATE: &str = "cozy_physics_core";

/// Records the API of the `checkout` as a test in this one.
pub fn record(checkout: Option<&Path>) -> Result<()> {
    let output = files::target().join("api");
    let mut cargo = process::cargo();
    cargo.args(["rustdoc", "--quiet", "--lib", "--package", CRATE, "--target-dir"]).arg(&output);
    // The JSON format is unstable, but only this task reads it, once for each release.
    cargo.args(["--", "-Zunstable-options", "--output-format=json"]).env("RUSTC_BOOTSTRAP", "1");
    process::run(cargo.current_dir(checkout.unwrap_or(&files::root())))?;
    let docs: Value = serde_json::from_slice(&fs::read(output.join(format!("doc/{CRATE}.json")))?)?;

    let version = text(&docs["crate_version"]);
    let name = format!("rust/core/tests/api_{}.rs", version.replace(['.', '-'], "_"));
    let path = files::root().join(&name);
    ensure!(!path.exists(), "{name} exists, and a release's record never changes");
    let api = Api::new(&docs);
    let mut test = format!(
        "//! Uses every public item of version {version}. If this does not compile, a user's code breaks.\n\
         //! Written by `cargo xtask record-api`; do not edit it.\n\
         #![allow(dead_code, deprecated, non_snake_case, unused, clippy::all)]\n\n\
         #[rustfmt::skip]\nmod uses {{\nuse {CRATE} as api;\n"
    );
    for (path, item) in &api.items {
        let lines =
            uses::of_item(&api, path, item).with_context(|| format!("cannot use {path}"))?;
        test += &format!("\n// {path}\n");
        lines.iter().for_each(|line| test += &format!("const _: () = {{ {line} }};\n"));
    }
    fs::write(path, test + "}\n")?;
    println!("Wrote {name}, which uses {} items", api.items.len());
    Ok(())
}

/// Rustdoc's description of the crate.
struct Api<'a> {
    docs: &'a Value,
    /// Each public item but the modules, by each of its public paths.
    items: BTreeMap<String, &'a Value>,
    /// The shortest of those paths, by the item's id.
    paths: BTreeMap<String, String>,
}

impl<'a> Api<'a> {
    fn new(docs: &'a Value) -> Self {
        let mut api = Self { docs, items: BTreeMap::new(), paths: BTreeMap::new() };
        let mut modules = VecDeque::from([("api".to_owned(), api.item(&docs["root"]))]);
        while let Some((parent, module)) = modules.pop_front() {
            for id in list(&module["inner"]["module"]["items"]) {
                let import = &api.item(id)["inner"]["use"];
                let (id, name) = match import {
                    Value::Null => (id, text(&api.item(id)["name"])),
                    _ => (&import["id"], text(&import["name"])),
                };
                let (item, path) = (api.item(id), format!("{parent}::{name}"));
                if import["is_glob"] == true {
                    modules.push_back((parent.clone(), item));
                } else if kind(&item["inner"]).0 == "module" {
                    modules.push_back((path, item));
                } else {
                    api.paths.entry(id.to_string()).or_insert(path.clone());
                    api.items.insert(path, item);
                }
            }
        }
        api
    }

    /// It is null for an item of another crate.
    fn item(&self, id: &Value) -> &'a Value {
        &self.docs["index"][id.to_string()]
    }

    /// How a user names the item with this `id`.
    fn path(&self, id: &Value) -> Result<String> {
        if let Some(path) = self.paths.get(&id.to_string()) {
            return Ok(path.clone());
        }
        // Rustdoc gives where an item is defined, which is often a private module.
        let parts: Vec<_> = list(&self.docs["paths"][id.to_string()]["path"]).map(text).collect();
        Ok(match parts[..] {
            ["core" | "alloc" | "std", module, .., name] => format!("std::{module}::{name}"),
            ["serde_core", .., name] => format!("serde::{name}"),
            [home, .., name] if home != CRATE => format!("{home}::{name}"),
            _ => anyhow::bail!("{} has no public name", parts.join("::")),
        })
    }
}

/// The name and the content of a variant of one of rustdoc's enums.
fn kind(value: &Value) -> (&str, &Value) {
    let entry = value.as_object().and_then(|it| it.iter().next());
    entry.map_or((text(value), &Value::Null), |(name, content)| (name, content))
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
