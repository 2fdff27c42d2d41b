//! The licences of other people's code that is linked into the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;

use crate::json;
use crate::platform::Platform;
use crate::process::{ask_cargo, cargo_metadata};

const PREFACE: &str = "\
The libraries of Cozy Physics contain the code that is listed here, unchanged. The source of each is
at the address beside it, and the terms of each follow the list.
";
const STD: &str = "The Rust standard library";
const STD_LICENCE: &str = "MIT OR Apache-2.0";

pub fn text() -> Result<String> {
    let mut tree = vec!["tree", "--package", "cozy_physics", "--edges", "normal,no-proc-macro"];
    tree.extend(["--prefix", "none", "--format", "{p}"]);
    let targets = Platform::value_variants().iter().flat_map(|platform| platform.targets());
    tree.extend(targets.flat_map(|target| ["--target", target]));
    let tree = ask_cargo(&tree)?;
    let linked: BTreeSet<_> = tree.lines().map(|line| line.trim_end_matches(" (*)")).collect();
    let metadata = cargo_metadata()?;

    let (mut notices, mut terms) = (format!("{PREFACE}\n"), BTreeMap::<String, Vec<String>>::new());
    writeln!(notices, "{STD} ({STD_LICENCE}) https://github.com/rust-lang/rust")?;
    for text in standard_texts(STD_LICENCE, "The Rust Project Contributors")? {
        terms.entry(text).or_default().push(STD.into());
    }
    for package in metadata["packages"].as_array().context("Cargo listed no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let title = format!("{} v{}", field("name"), field("version"));
        if !linked.contains(title.as_str()) {
            continue;
        }
        ensure!(!field("license").is_empty(), "{title} names no licence");
        writeln!(notices, "{title} ({}) {}", field("license"), field("repository"))?;
        let mut texts = licence_texts(Path::new(field("manifest_path")))?;
        if texts.is_empty() {
            let authors: Vec<_> = json::items(&package["authors"]).map(json::text).collect();
            texts = standard_texts(field("license"), &authors.join(", "))?;
        }
        for text in texts {
            terms.entry(text).or_default().push(title.clone());
        }
    }
    for (text, titles) in terms {
        writeln!(notices, "\n{}\n{}\n\n{text}", "=".repeat(100), titles.join(", "))?;
    }
    Ok(notices)
}

fn licence_texts(manifest: &Path) -> Result<BTreeSet<String>> {
    let mut texts = BTreeSet::new();
    for entry in fs::read_dir(manifest.with_file_name(""))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_licence = ["LICEN", "COPYING", "NOTICE"].iter().any(|it| name.starts_with(it));
        if is_licence && entry.path().is_file() {
            texts.insert(fs::read_to_string(entry.path())?.replace('\r', "").trim_end().to_owned());
        }
    }
    Ok(texts)
}

/// The texts of the licences in an SPDX `expression`, for code that comes without its own copy.
fn standard_texts(expression: &str, holders: &str) -> Result<BTreeSet<String>> {
    let expression = spdx::Expression::parse_mode(expression, spdx::ParseMode::LAX)?;
    let licences = expression.requirements().filter_map(|it| it.req.license.id());
    let named = |text: &str| text.replace("<year> <copyright holders>", holders);
    Ok(licences.map(|it| named(it.text().trim_end())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_licence_of_an_expression_is_given_in_full() {
        let texts = String::from_iter(standard_texts("MIT/MPL-2.0", "The holders").unwrap());
        for part in ["Copyright (c) The holders", "Permission is hereby", "Mozilla Public License"]
        {
            assert!(texts.contains(part), "{part}");
        }
    }
}
