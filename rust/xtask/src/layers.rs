//! Checks that the extension's imports go one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};

use crate::files;

/// Each may use those after it.
const LAYERS: [&str; 5] = ["editor", "nodes", "world", "systems", "engine"];
/// The modules directly under each of these must not use each other in a circle.
const FAMILIES: [&str; 2] = ["nodes", "systems"];

pub fn check() -> Result<()> {
    let folder = files::root().join("rust/extension/src");
    let mut sources = Vec::new();
    for path in files::with_extension(&folder, "rs")? {
        let name = path.strip_prefix(&folder)?.to_string_lossy().replace('\\', "/");
        sources.push((name, fs::read_to_string(path)?));
    }
    let faults = faults(&sources)?;
    let rule = LAYERS.join(" -> ");
    ensure!(faults.is_empty(), "the extension's layers are {rule}, but:\n{}", faults.join("\n"));
    Ok(())
}

/// What is wrong in `sources`, each of which is a path under `src` and a text.
fn faults(sources: &[(String, String)]) -> Result<Vec<String>> {
    let (mut faults, mut links) = (Vec::new(), Links::new());
    let rank = |path: &[String]| LAYERS.iter().position(|it| path.first().is_some_and(|a| a == it));
    for (file, text) in sources.iter().filter(|(file, _)| file != "lib.rs") {
        let stem = Path::new(file).with_extension("").to_string_lossy().into_owned();
        let module: Vec<_> = stem.split('/').filter(|&it| it != "mod").map(String::from).collect();
        let Some(layer) = rank(&module) else {
            faults.push(format!("{file} is in no layer"));
            continue;
        };
        let mut found = Found::default();
        found.scan(syn::parse_str(text).with_context(|| format!("cannot parse {file}"))?, &module);
        if LAYERS[layer] != "world" {
            let fault = |line| format!("{file}:{line} has an `impl` of World outside world/");
            faults.extend(found.world_impls.iter().map(fault));
        }
        for (line, path) in &found.paths {
            let place = format!("{file}:{line} uses crate::{}", path.join("::"));
            // A name in the crate's root may be a re-export of anything.
            if rank(path).is_none_or(|used| used < layer) {
                faults.push(place);
            } else if let ([family, from, ..], [other, to, ..]) = (&module[..], &path[..])
                && FAMILIES.contains(&family.as_str())
                && family == other
                && from != to
            {
                let (from, to) = (format!("{family}::{from}"), format!("{family}::{to}"));
                links.entry(from).or_default().entry(to).or_insert(place);
            }
        }
    }
    let mut seen = BTreeSet::new();
    for start in links.keys() {
        find_circles(&links, start, &mut Vec::new(), &mut seen, &mut faults);
    }
    Ok(faults)
}

/// For each module, the siblings that it uses, and one place where it does.
type Links = BTreeMap<String, BTreeMap<String, String>>;

/// A depth-first search. `trail` has the modules that led to `module`, and the place of each step.
fn find_circles<'a>(
    links: &'a Links,
    module: &'a str,
    trail: &mut Vec<(&'a str, &'a str)>,
    seen: &mut BTreeSet<&'a str>,
    faults: &mut Vec<String>,
) {
    if let Some(start) = trail.iter().position(|&(it, _)| it == module) {
        let places: Vec<_> = trail[start..].iter().map(|&(_, place)| place).collect();
        faults.push(format!("a circle: {}", places.join(", and ")));
    } else if seen.insert(module) {
        for (next, place) in links.get(module).into_iter().flatten() {
            trail.push((module, place));
            find_circles(links, next, trail, seen, faults);
            trail.pop();
        }
    }
}

/// What one file has, each with its line. It is read as tokens, so that macros hide nothing.
#[derive(Default)]
struct Found {
    /// From the crate's root.
    paths: Vec<(usize, Vec<String>)>,
    world_impls: Vec<usize>,
}

impl Found {
    fn scan(&mut self, tokens: TokenStream, module: &[String]) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (line, after) = (token.span().start().line, &tokens[index + 1..]);
            if let TokenTree::Group(group) = token {
                match &tokens[..index] {
                    // `pub(in crate::world)` names a module without using it.
                    [.., word] if is(word, "pub") => {}
                    [.., word, name] if is(word, "mod") => {
                        self.scan(group.stream(), &[module, &[name.to_string()]].concat());
                    }
                    _ => self.scan(group.stream(), module),
                }
            } else if ["crate", "self", "super"].iter().any(|it| is(token, it)) && continues(after)
            {
                index += self.path(&tokens[index..], module.to_vec()) - 1;
            } else if is(token, "impl") && is_impl_of_world(&tokens[..index], after) {
                self.world_impls.push(line);
            }
            index += 1;
        }
    }

    /// Adds the path at the start of `tokens`, or each branch of a `use` tree, to `path`. Returns
    /// how many tokens it has.
    fn path(&mut self, tokens: &[TokenTree], mut path: Vec<String>) -> usize {
        match &tokens[0] {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
                let inner: Vec<_> = group.stream().into_iter().collect();
                for branch in inner.split(|it| is(it, ",")).filter(|it| !it.is_empty()) {
                    self.path(branch, path.clone());
                }
                return 1;
            }
            word if is(word, "crate") => path.clear(),
            word if is(word, "super") => drop(path.pop()),
            word if is(word, "self") => {}
            other => path.push(other.to_string()),
        }
        if continues(&tokens[1..]) {
            return 3 + self.path(&tokens[3..], path);
        }
        self.paths.push((tokens[0].span().start().line, path));
        1
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn continues(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [a, b, _, ..] if is(a, ":") && is(b, ":"))
}

/// Whether the `impl` between these tokens begins a block for `World`, with or without a trait.
fn is_impl_of_world(before: &[TokenTree], after: &[TokenTree]) -> bool {
    // In a macro's definition, `$name` must parse as a name.
    let header = after.iter().filter(|it| !is(it, "$")).cloned().collect();
    let self_type = |input: ParseStream| {
        input.parse::<syn::Generics>()?;
        let mut named: syn::Type = input.parse()?;
        if input.parse::<Option<syn::Token![for]>>()?.is_some() {
            named = input.parse()?;
        }
        input.parse::<TokenStream>().map(|_| named)
    };
    let is_type = before.last().is_some_and(|it| [":", ">", "&"].iter().any(|sign| is(it, sign)));
    let Ok(syn::Type::Path(named)) = self_type.parse2(header) else { return false };
    !is_type && named.path.segments.last().is_some_and(|it| it.ident == "World")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(sources: &[(&str, &str)]) -> Vec<String> {
        let sources: Vec<_> = sources.iter().map(|&(a, b)| (a.to_owned(), b.to_owned())).collect();
        faults(&sources).unwrap()
    }

    #[test]
    fn imports_may_go_down_and_sideways() {
        let text = "use crate::{engine::A, systems::{self, b::B}}; use super::c::*; \
                    pub(in crate::world) fn f(&self) { self.g(\"crate::nodes\") } // crate::nodes\n\
                    mod tests { use super::super::*; } impl<D> World<D> {}";
        assert_eq!(of(&[("world/a.rs", text), ("lib.rs", "use crate::editor::A;")]), [""; 0]);
    }

    #[test]
    fn an_import_that_goes_up_is_found_however_it_is_written() {
        for text in [
            "use crate::nodes::A;",
            "use crate::{engine::B, nodes::{A as C}};",
            "use super::super::nodes::A;",
            "mod inner { use super::super::super::nodes::A; }",
            "fn f() { let _ = vec![crate::nodes::A]; }",
            "macro_rules! m { () => { $crate::nodes::A } }",
        ] {
            let expected = ["world/a/mod.rs:2 uses crate::nodes::A"];
            assert_eq!(of(&[("world/a/mod.rs", &format!("\n{text}"))]), expected, "{text}");
        }
    }

    #[test]
    fn nothing_gets_round_the_layers_by_way_of_the_root() {
        assert_eq!(of(&[("engine/a.rs", "use crate::*; use crate::World;")]).len(), 2);
        assert_eq!(of(&[("helper.rs", "")]), ["helper.rs is in no layer"]);
    }

    #[test]
    fn a_circle_of_siblings_is_found() {
        let mut sources = vec![
            ("systems/mod.rs", "use self::a::A;"),
            ("systems/a.rs", "use super::b::B; use super::c::C;"),
            ("systems/b/deep.rs", "use crate::systems::c::C; use super::B;"),
        ];
        assert_eq!(of(&sources), [""; 0]);
        sources.push(("systems/c.rs", "use super::a::A;"));
        let [fault] = &of(&sources)[..] else { panic!("not one fault") };
        assert!(["a.rs:1", "deep.rs:1", "c.rs:1"].iter().all(|it| fault.contains(it)), "{fault}");
    }

    #[test]
    fn only_world_implements_world() {
        for (text, count) in [
            ("impl<D: Dimension> World<D> {}", 1),
            ("impl<D> Tick for crate::world::World<D> where D: A {}", 1),
            ("macro_rules! m { ($d:ty) => { impl World<$d> {} } }", 1),
            ("impl<D> From<World<D>> for A {} impl WorldState {}", 0),
            ("fn f(a: impl Fn(&World<D>)) {}", 0),
        ] {
            assert_eq!(of(&[("nodes/a.rs", text)]).len(), count, "{text}");
        }
    }
}
