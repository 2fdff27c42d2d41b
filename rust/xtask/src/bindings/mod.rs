//! Trimming the description of Godot's API from which godot-rust generates its bindings.
//!
//! The library looks up every bound method when it starts, and one that an export template lacks
//! would stop it from loading. Fewer bindings also compile several times faster.

pub mod methods;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::addon::Flavour;
use crate::files;
use crate::json::{items, text};

const LIST: &str = "rust/extension/godot_classes.txt";
/// In that list, the classes after this line are bound only for the editor.
const EDITOR_ONLY: &str = "# Only for the editor.";

/// The lines of a list, without its comments.
fn entries(list: &str) -> BTreeSet<&str> {
    list.lines().map(str::trim).filter(|it| !it.is_empty() && !it.starts_with('#')).collect()
}

/// The API of Godot 4.4, with only the listed `classes` and no help.
fn api_with(classes: &str) -> Result<Value> {
    let mut api = serde_json::from_str(&gdextension_api::version_4_4::load_extension_api_json())?;
    trim(&mut api, &entries(classes))?;
    Ok(api)
}

/// Writes that API with only the listed methods, unless that is done, and gives its path.
pub fn trimmed_api(flavour: Flavour) -> Result<PathBuf> {
    let list = fs::read_to_string(files::root().join(LIST))?;
    let classes = match (flavour, list.split_once(EDITOR_ONLY)) {
        (Flavour::Export, Some((for_games, _))) => for_games,
        _ => &list,
    };
    let methods = fs::read_to_string(files::root().join(methods::LIST))?;
    let methods = entries(&methods);
    // godot-rust watches the file's path and not its contents, so the name tells them apart.
    let size = gdextension_api::version_4_4::load_extension_api_json().len();
    let inputs = format!("{:?} {methods:?} {size} {}", entries(classes), include_str!("mod.rs"));
    let folder = files::cargo_target()?.join("godot-api");
    let path = folder.join(format!("{:.16x}.json", Sha256::digest(inputs)));
    if !path.exists() {
        let mut api = api_with(classes)?;
        keep_methods(&mut api, &methods);
        fs::create_dir_all(&folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec(&api)?)?;
        file.persist(&path)?;
    }
    Ok(path)
}

/// Drops every class but the `listed` ones and their ancestors, and all that mentions one.
fn trim(api: &mut Value, listed: &BTreeSet<&str>) -> Result<()> {
    let parents: BTreeMap<_, _> =
        items(&api["classes"]).map(|it| (text(&it["name"]), it["inherits"].as_str())).collect();
    let mut dropped: BTreeSet<_> = parents.keys().map(|&name| name.to_owned()).collect();
    for &name in listed {
        let mut next = Some(name);
        while let Some(name) = next {
            let unknown = || format!("{LIST} has {name}, which is no class of Godot 4.4");
            next = *parents.get(name).with_context(unknown)?;
            dropped.remove(name);
        }
    }
    for structure in items(&api["native_structures"]) {
        if mentions(&structure["format"], &dropped) {
            dropped.insert(text(&structure["name"]).to_owned());
        }
    }

    for section in ["classes", "native_structures", "singletons"] {
        retain(api.get_mut(section), |it| !dropped.contains(text(&it["name"])));
    }
    for class in api["classes"].as_array_mut().into_iter().flatten() {
        for section in ["methods", "properties", "signals"] {
            retain(class.get_mut(section), |member| {
                let mut typed =
                    items(&member["arguments"]).chain([&member["return_value"], member]);
                !typed.any(|it| mentions(&it["type"], &dropped))
            });
        }
    }
    remove_help(api);
    Ok(())
}

/// Drops every method that would be looked up, but the `listed` ones.
fn keep_methods(api: &mut Value, listed: &BTreeSet<&str>) {
    for class in api["classes"].as_array_mut().into_iter().flatten() {
        let name = text(&class["name"]).to_owned();
        retain(class.get_mut("methods"), |it| {
            it["is_virtual"] == true || listed.contains(&*format!("{name}.{}", text(&it["name"])))
        });
    }
}

/// Whether a type such as "enum::Mesh.ArrayType" or "typedarray::Node" has one of the `names`.
fn mentions(declaration: &Value, names: &BTreeSet<String>) -> bool {
    let mut words = text(declaration).split(|it: char| !it.is_alphanumeric() && it != '_');
    words.any(|word| names.contains(word))
}

/// The help texts are most of the file, which each of godot-rust's build scripts parses.
fn remove_help(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|name, _| !name.ends_with("description"));
            fields.values_mut().for_each(remove_help);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_help),
        _ => {}
    }
}

fn retain(array: Option<&mut Value>, keeps: impl Fn(&Value) -> bool) {
    if let Some(Value::Array(items)) = array {
        items.retain(keeps);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn api() -> Value {
        json!({
            "classes": [
                {"name": "Object"},
                {"name": "Sky", "inherits": "Object"},
                {"name": "Node", "inherits": "Object", "methods": [
                    {"name": "kept", "arguments": [{"name": "Sky", "type": "typedarray::Node"}]},
                    {"name": "takes", "arguments": [{"type": "int"}, {"type": "enum::Sky.Mode"}]},
                    {"name": "returns", "return_value": {"type": "Sky"}},
                    {"name": "points", "arguments": [{"type": "const Cloud*"}]},
                ]},
            ],
            "singletons": [{"name": "Sky"}, {"name": "Node"}],
            "native_structures": [{"name": "Cloud", "format": "Sky::Mode mode;int size"}],
        })
    }

    fn names(array: &Value) -> Vec<&str> {
        items(array).map(|it| text(&it["name"])).collect()
    }

    #[test]
    fn nothing_that_is_left_mentions_a_dropped_class() {
        let mut api = api();
        trim(&mut api, &["Node"].into()).unwrap();
        assert_eq!(names(&api["classes"]), ["Object", "Node"]);
        assert_eq!(names(&api["classes"][1]["methods"]), ["kept"]);
        assert_eq!(names(&api["singletons"]), ["Node"]);
        assert!(names(&api["native_structures"]).is_empty());
    }

    #[test]
    fn only_listed_and_virtual_methods_are_kept() {
        let mut api = api();
        api["classes"][2]["methods"][1]["is_virtual"] = true.into();
        keep_methods(&mut api, &["Node.returns", "Sky.kept"].into());
        assert_eq!(names(&api["classes"][2]["methods"]), ["takes", "returns"]);
    }

    #[test]
    fn a_misspelt_class_is_named() {
        let error = trim(&mut api(), &["Nod"].into()).unwrap_err();
        assert!(error.to_string().contains("has Nod,"));
    }
}
