//! Checks the core crate's public names against the list of those that were released.
//!
//! The names are read off the addresses in its documentation, which rustdoc keeps stable.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

use crate::{files, process};

const LIST: &str = "rust/core/public_names.txt";
const MEMBERS: [&str; 6] =
    ["associatedconstant.", "associatedtype.", "method.", "structfield.", "tymethod.", "variant."];

pub fn check() -> Result<()> {
    let docs = files::target().join("doc/cozy_physics_core");
    let mut cargo = process::cargo();
    cargo.args(["doc", "--quiet", "--no-deps", "--package", "cozy_physics_core"]);
    process::run(cargo.env("RUSTDOCFLAGS", "--deny warnings"))?;

    let mut present = BTreeSet::new();
    for path in files::with_extension(&docs, "html")? {
        let item = path.strip_prefix(&docs)?.with_extension("").display().to_string();
        present.extend(names_on(&item.replace('\\', "/"), &fs::read_to_string(path)?));
    }
    let list = fs::read_to_string(files::root().join(LIST))?;
    let listed: BTreeSet<_> = list.lines().map(String::from).collect();
    let lines = |names: &BTreeSet<String>, others| {
        names.difference(others).map(|name| format!("\n{name}")).collect::<String>()
    };
    let (gone, new) = (lines(&listed, &present), lines(&present, &listed));
    ensure!(gone.is_empty(), "a user of the core would break, since these have gone:{gone}");
    ensure!(new.is_empty(), "make these private, or add them to {LIST}:{new}");
    Ok(())
}

/// The `item` and its own members, unless its `page` is an index or a redirection.
fn names_on(item: &str, page: &str) -> Vec<String> {
    if !item.contains('.') || page.contains("http-equiv=\"refresh\"") {
        return Vec::new();
    }
    let ids = page.split(" id=\"").skip(1).filter_map(|rest| rest.split('"').next());
    let own = ids.take_while(|id| !id.ends_with("-implementations") && *id != "implementors");
    let members = own.filter(|id| MEMBERS.iter().any(|kind| id.starts_with(kind)));
    members.map(|id| format!("{item} {id}")).chain([item.to_owned()]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_gives_its_own_members_and_not_those_of_traits() {
        let page = r#"<a id="structfield.x"><h2 id="implementations"><a id="method.new">
            <h2 id="trait-implementations"><a id="method.clone">"#;
        let expected = ["struct.A structfield.x", "struct.A method.new", "struct.A"];
        assert_eq!(names_on("struct.A", page), expected);
        assert!(names_on("index", page).is_empty());
    }
}
