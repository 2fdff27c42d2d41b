//! Writing rustdoc's types, bounds and generics as Rust.

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use super::{Api, kind, list, text};

#[derive(Clone, Copy)]
pub struct Writer<'a> {
    pub api: &'a Api<'a>,
    /// What `Self` stands for.
    pub owner: &'a str,
    /// What is written for a lifetime that the source leaves out.
    pub elided: &'a str,
}

/// What `write` gives for each item of an `array`.
pub fn each(array: &Value, write: impl Fn(&Value) -> Result<String>) -> Result<Vec<String>> {
    list(array).map(write).collect()
}

impl Writer<'_> {
    pub fn of_type(self, value: &Value) -> Result<String> {
        let inner = |value| self.of_type(value);
        Ok(match kind(value) {
            ("", _) => "()".into(),
            ("generic", name) if name == "Self" => self.owner.into(),
            ("generic" | "primitive", name) => text(name).into(),
            ("resolved_path", path) => self.path(path)?,
            ("tuple", parts) if list(parts).count() == 1 => format!("({},)", inner(&parts[0])?),
            ("tuple", parts) => format!("({})", self.types(parts)?),
            ("slice", item) => format!("[{}]", inner(item)?),
            ("array", it) => format!("[{}; {}]", inner(&it["type"])?, text(&it["len"])),
            ("impl_trait", bounds) => format!("impl {}", self.bounds(bounds)?),
            ("dyn_trait", it) => {
                format!("dyn {}", each(&it["traits"], |it| self.path(&it["trait"]))?.join(" + "))
            }
            ("borrowed_ref", it) => {
                let lifetime = format!("{} ", self.lifetime(&it["lifetime"])).replace("'_ ", "");
                let mutable = if it["is_mutable"] == true { "mut " } else { "" };
                format!("&{lifetime}{mutable}{}", inner(&it["type"])?)
            }
            (other, _) => bail!("a type of the kind {other} is not supported yet"),
        })
    }

    fn types(self, array: &Value) -> Result<String> {
        Ok(each(array, |it| self.of_type(it))?.join(", "))
    }

    fn lifetime(self, name: &Value) -> String {
        name.as_str().filter(|&it| it != "'_").unwrap_or(self.elided).into()
    }

    /// A type or a trait, with its arguments.
    pub fn path(self, path: &Value) -> Result<String> {
        let name = self.api.path(&path["id"])?;
        let (style, given) = kind(&path["args"]);
        if style == "parenthesized" {
            let (inputs, output) = (self.types(&given["inputs"])?, self.of_type(&given["output"])?);
            return Ok(format!("{name}({inputs}) -> {output}"));
        }
        let mut arguments = each(&given["args"], |argument| match kind(argument) {
            ("lifetime", name) => Ok(self.lifetime(name)),
            ("const", it) => Ok(text(&it["expr"]).into()),
            (_, it) => self.of_type(it),
        })?;
        arguments.extend(each(&given["constraints"], |it| {
            let value = &it["binding"]["equality"]["type"];
            Ok(format!("{} = {}", text(&it["name"]), self.of_type(value)?))
        })?);
        Ok(if arguments.is_empty() { name } else { format!("{name}<{}>", arguments.join(", ")) })
    }

    fn bounds(self, bounds: &Value) -> Result<String> {
        let bounds = each(bounds, |bound| match kind(bound) {
            ("trait_bound", it) => self.path(&it["trait"]),
            ("use", names) => {
                let names: Vec<_> = list(names).map(|it| self.lifetime(kind(it).1)).collect();
                Ok(format!("use<{}>", names.join(", ")))
            }
            (_, lifetime) => Ok(self.lifetime(lifetime)),
        })?;
        Ok(bounds.join(" + "))
    }

    /// The parameters that an item declares, each with its bounds.
    pub fn parameters(self, generics: &Value) -> Result<Vec<String>> {
        let has_where = list(&generics["where_predicates"]).next().is_some();
        ensure!(!has_where, "a `where` clause is not supported yet");
        let declared = each(&generics["params"], |parameter| {
            let name = text(&parameter["name"]);
            Ok(match kind(&parameter["kind"]) {
                ("type", it) if it["is_synthetic"] == true => String::new(),
                ("type", it) => format!("{name}: {}", self.bounds(&it["bounds"])?),
                ("const", it) => format!("const {name}: {}", self.of_type(&it["type"])?),
                _ => name.into(),
            })
        })?;
        Ok(declared.into_iter().filter(|it| !it.is_empty()).collect())
    }
}
