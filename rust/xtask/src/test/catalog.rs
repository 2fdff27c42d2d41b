//! Which tests the GDScript files under `tests` hold, read from their text.

use std::fs;

use anyhow::{Context, Result, ensure};

use crate::files;

/// On the line above a test, this leaves it out of `--quick`.
const SLOW_MARK: &str = "# slow";

/// Where a file's tests run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Host {
    Headless,
    Screen,
    Editor,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    /// Such as "gravity/orbits.a_circle", for `test_a_circle` in `gravity/orbits_test.gd`.
    pub name: String,
    pub is_slow: bool,
}

pub struct File {
    /// Such as "gravity/orbits".
    pub name: String,
    pub host: Host,
    /// The only number of axes that it runs with.
    pub axes: Option<u8>,
    pub tests: Vec<Test>,
}

pub fn read() -> Result<Vec<File>> {
    let root = files::root().join("tests");
    let mut found = Vec::new();
    for path in files::with_extension(&root, "gd")? {
        let path = path.strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
        if let Some(name) = path.strip_suffix("_test.gd") {
            let text = with_bases(&path)?;
            found.push(parse(name, &text).with_context(|| format!("in tests/{path}"))?);
        }
    }
    Ok(found)
}

/// The text of a script, followed by that of the scripts that it inherits from.
fn with_bases(path: &str) -> Result<String> {
    let (mut whole, mut seen, mut next) = (String::new(), Vec::new(), Some(path.to_owned()));
    while let Some(path) = next.filter(|path| !seen.contains(path)) {
        // Godot reports a missing base against the file, so the other files still run.
        let text = fs::read_to_string(files::root().join("tests").join(&path));
        let text = if seen.is_empty() { text? } else { text.unwrap_or_default() };
        let base = text.lines().find_map(|line| line.strip_prefix("extends \"res://"));
        next = base.and_then(|it| it.split('"').next()).map(String::from);
        whole += &format!("{text}\n");
        seen.push(path);
    }
    Ok(whole)
}

pub(super) fn parse(name: &str, text: &str) -> Result<File> {
    let host = if name.starts_with("editor/") {
        Host::Editor
    } else if name.contains("/rendered/") {
        Host::Screen
    } else {
        Host::Headless
    };
    let is_all_slow = host != Host::Headless || name.starts_with("endurance/");
    let (mut tests, mut axes, mut is_marked) = (Vec::<Test>::new(), None, false);
    for line in text.lines().map(str::trim_end) {
        if let Some(rest) = line.strip_prefix("func test_") {
            let name = format!("{name}.{}", rest.split('(').next().unwrap_or(rest).trim());
            if tests.iter().all(|test| test.name != name) {
                tests.push(Test { name, is_slow: is_marked || is_all_slow });
            }
        } else {
            ensure!(!is_marked, "\"{SLOW_MARK}\" must be on the line above a `func test_`");
        }
        if let Some((_, value)) = line.strip_prefix("const AXES ").and_then(|it| it.split_once('='))
        {
            axes = axes.or(Some(value.trim().parse().context("AXES must be 2 or 3")?));
        }
        is_marked = line == SLOW_MARK;
    }
    Ok(File { name: name.to_owned(), host, axes, tests })
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "const AXES = 2\nfunc test_a():\n\tpass\n# slow\nfunc test_b():\nfunc _c():\nfunc test_a():";

    #[test]
    fn a_file_gives_each_test_once_with_its_mark() {
        let file = parse("x/y", TEXT).unwrap();
        let tests: Vec<_> = file.tests.iter().map(|it| (it.name.as_str(), it.is_slow)).collect();
        assert_eq!(tests, [("x/y.a", false), ("x/y.b", true)]);
        assert_eq!((file.axes, file.host), (Some(2), Host::Headless));
    }

    #[test]
    fn some_folders_are_slow_throughout() {
        for name in ["editor/y", "x/rendered/y", "endurance/y"] {
            assert!(parse(name, TEXT).unwrap().tests.iter().all(|it| it.is_slow), "{name}");
        }
    }

    #[test]
    fn a_misplaced_mark_is_refused() {
        assert!(parse("x/y", "# slow\n\nfunc test_a():").is_err());
    }

    #[test]
    fn the_axes_of_a_base_script_count() {
        let files = read().unwrap();
        assert_eq!(files.iter().find(|it| it.name == "surface/seams").unwrap().axes, Some(2));
    }
}
