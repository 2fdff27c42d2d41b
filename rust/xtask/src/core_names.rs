//! Checks the core crate's public declarations against the list of those that were released.
//!
//! They are read off its documentation, whose addresses rustdoc keeps stable.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Result, ensure};

use crate::{files, process};

const LIST: &str = "rust/core/public_names.txt";
const MEMBERS: [&str; 5] =
    ["associatedconstant.", "associatedtype.", "method.", "tymethod.", "variant."];
/// Traits of the compiler's own, which differ between its versions.
const MARKERS: [&str; 2] = ["StructuralPartialEq", "TrivialClone"];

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
    ensure!(
        gone.is_empty(),
        "a user of the core would break, since these have gone or changed:{gone}"
    );
    ensure!(new.is_empty(), "make these private, or add them to {LIST}:{new}");
    Ok(())
}

/// The `item`, its own members and the traits that it implements, each with its declaration. An
/// index or a redirection has none.
fn names_on(item: &str, page: &str) -> Vec<String> {
    if !item.contains('.') || page.contains("http-equiv=\"refresh\"") {
        return Vec::new();
    }
    let declaration = text_of(page, "item-decl\">", "</pre>");
    // The members that it lists have lines of their own.
    let head = declaration.split(" {").next().unwrap_or_default();
    let (mut lines, mut is_own) = (vec![head.to_owned()], true);
    for (id, rest) in page.split(" id=\"").skip(1).filter_map(|part| part.split_once('"')) {
        is_own &= id != "trait-implementations";
        let is_member = is_own && MEMBERS.iter().any(|kind| id.starts_with(kind));
        let is_trait =
            !is_own && id.starts_with("impl-") && !MARKERS.iter().any(|it| id.contains(it));
        if ["synthetic-implementations", "implementors"].contains(&id) {
            break;
        } else if id.starts_with("structfield.") || id.contains(".field.") {
            lines.push(text_of(rest, "<code>", "</code>"));
        } else if is_member || is_trait {
            lines.push(text_of(rest, "code-header\">", "</h"));
        }
    }
    let named = |line: &String| format!("{item}: {}", without_value(line));
    lines.iter().filter(|line| !line.is_empty()).map(named).collect()
}

/// A constant's value may change.
fn without_value(line: &str) -> &str {
    line.split_once(" = ").filter(|_| line.starts_with("pub const")).map_or(line, |(head, _)| head)
}

/// What `html` shows between `start` and `end`, on one line.
fn text_of(html: &str, start: &str, end: &str) -> String {
    let inside = html.split_once(start).and_then(|(_, rest)| rest.split(end).next());
    let tagged = format!(">{}", inside.unwrap_or_default());
    let text: String = tagged.split('<').filter_map(|it| Some(it.split_once('>')?.1)).collect();
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let plain = [("&lt;", "<"), ("&gt;", ">"), ("&#39;", "'"), ("&amp;", "&")];
    let wrapped = [("( ", "("), (", )", ")"), (" ⓘ", ""), ("]pub", "] pub")];
    plain.into_iter().chain(wrapped).fold(line, |line, (from, to)| line.replace(from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_page_gives_its_own_declarations_and_not_the_methods_of_traits() {
        let page = r#"<pre class="rust item-decl"><code>pub struct A { pub x: f64 }</code></pre>
            <span id="structfield.x"><code>x: <a>f64</a></code></span>
            <section id="method.new"><h4 class="code-header">pub fn <a>new</a>(
                x: &amp;f64,
            ) -&gt; Self</h4></section>
            <h2 id="trait-implementations">
            <section id="impl-Clone-for-A"><h3 class="code-header">impl Clone for A</h3>
            <section id="method.clone"><h4 class="code-header">fn clone()</h4>
            <h2 id="synthetic-implementations">
            <section id="impl-Freeze-for-A"><h3 class="code-header">impl Freeze for A</h3>"#;
        let expected =
            ["pub struct A", "x: f64", "pub fn new(x: &f64) -> Self", "impl Clone for A"];
        assert_eq!(names_on("struct.A", page), expected.map(|it| format!("struct.A: {it}")));
        assert!(names_on("index", page).is_empty());
    }
}
