//! `cargo xtask bindings`: the list of Godot's methods that the library may call.
//!
//! A method of a listed class counts as used if our source or godot-rust's has its name. That takes
//! in a few too many, and needs no compiler.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{TokenStream, TokenTree};

use crate::json::{items, text};
use crate::{files, process};

pub const LIST: &str = "rust/extension/godot_methods.txt";
const HEADING: &str = "# The methods of Godot that are bound. `cargo xtask bindings` writes this.";
/// The crates whose code calls the bindings.
const CALLERS: [&str; 4] = ["cozy_physics", "cozy_physics_macros", "godot-core", "godot-macros"];

pub fn write() -> Result<()> {
    let list = used()?;
    println!("{LIST} lists {} methods", list.lines().count() - 1);
    Ok(fs::write(files::root().join(LIST), list)?)
}

pub fn check() -> Result<()> {
    let (stored, used) = (fs::read_to_string(files::root().join(LIST))?, used()?);
    ensure!(stored.lines().eq(used.lines()), "{LIST} is out of date; run `cargo xtask bindings`");
    Ok(())
}

fn used() -> Result<String> {
    let mut names = BTreeSet::new();
    for folder in source_folders()? {
        for path in files::with_extension(&folder, "rs")? {
            let tokens = fs::read_to_string(&path)?.parse();
            add_names(tokens.map_err(|it| anyhow!("{}: {it}", path.display()))?, &mut names);
        }
    }
    // `GDScript.new` is bound under another name, and a template may lack GDScript.
    names.remove("new");
    let api = super::api_with(&fs::read_to_string(files::root().join(super::LIST))?)?;
    let mut lines = BTreeSet::new();
    for class in items(&api["classes"]) {
        let bound = items(&class["methods"]).filter(|it| it["is_virtual"] != true);
        let used = bound.map(|it| text(&it["name"])).filter(|name| names.contains(*name));
        lines.extend(used.map(|name| format!("{}.{name}\n", text(&class["name"]))));
    }
    Ok(format!("{HEADING}\n{}", String::from_iter(lines)))
}

fn source_folders() -> Result<Vec<PathBuf>> {
    let metadata = process::cargo_metadata()?;
    let folder = |name| {
        let package = items(&metadata["packages"]).find(|it| it["name"] == name);
        let package = package.with_context(|| format!("Cargo lists no crate {name}"))?;
        Ok(Path::new(text(&package["manifest_path"])).with_file_name("src"))
    };
    CALLERS.into_iter().map(folder).collect()
}

/// Adds each identifier, without what godot-rust puts round the name of a method.
fn add_names(tokens: TokenStream, names: &mut BTreeSet<String>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => add_names(group.stream(), names),
            TokenTree::Ident(ident) => {
                let name = ident.to_string();
                let bare = name.trim_start_matches("raw_").trim_start_matches("try_");
                names.insert(bare.trim_end_matches("_ex").to_owned());
                names.insert(name);
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_counts_and_comments_and_strings_do_not() {
        let (code, mut names) = ("// set_a\nm!(it.set_b_ex(\"set_c\"))", BTreeSet::new());
        add_names(code.parse().unwrap(), &mut names);
        assert_eq!(["set_a", "set_b", "set_c"].map(|it| names.contains(it)), [false, true, false]);
    }
}
