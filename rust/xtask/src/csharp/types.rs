//! C#'s types for Godot's.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use heck::ToUpperCamelCase;
use serde_json::Value;

use crate::classes::{self, ARRAY, HINT_ARRAY_TYPE, INT, NIL_IS_VARIANT, OBJECT};
use crate::json::text;

/// Our classes, each with the class of Godot that it extends.
pub type Bases<'a> = BTreeMap<&'a str, &'a str>;

/// By `Variant.Type`, as far as the addon uses them.
const PLAIN: [(u64, &str); 30] = [
    (1, "bool"),
    (INT, "long"),
    (3, "double"),
    (4, "string"),
    (5, "Vector2"),
    (6, "Vector2I"),
    (7, "Rect2"),
    (9, "Vector3"),
    (11, "Transform2D"),
    (12, "Vector4"),
    (15, "Quaternion"),
    (16, "Aabb"),
    (17, "Basis"),
    (18, "Transform3D"),
    (20, "Color"),
    (21, "StringName"),
    (22, "NodePath"),
    (23, "Rid"),
    (25, "Callable"),
    (27, "Godot.Collections.Dictionary"),
    (ARRAY, "Godot.Collections.Array"),
    (29, "byte[]"),
    (30, "int[]"),
    (32, "float[]"),
    (33, "double[]"),
    (34, "string[]"),
    (35, "Vector2[]"),
    (36, "Vector3[]"),
    (37, "Color[]"),
    (38, "Vector4[]"),
];

pub enum Type {
    Void,
    Variant,
    /// One that Godot's own `Variant` converts.
    Plain(String),
    /// One of our classes, and its base.
    Wrapped(String, String),
}

impl Type {
    /// `about` describes a property, an argument or a result, as `ClassDB` does.
    pub fn of(about: &Value, bases: &Bases) -> Result<Self> {
        let number = |key| about[key].as_u64().unwrap_or_default();
        Ok(match number("type") {
            0 if number("usage") & NIL_IS_VARIANT == 0 => Self::Void,
            0 => Self::Variant,
            OBJECT => Self::of_class(text(&about["class_name"]), bases),
            ARRAY if number("hint") == HINT_ARRAY_TYPE => {
                let element = match text(&about["hint_string"]) {
                    "Dictionary" => "Godot.Collections.Dictionary".into(),
                    "String" => "string".into(),
                    name => Self::of_class(name, bases).unwrapped().to_owned(),
                };
                Self::Plain(format!("Godot.Collections.Array<{element}>"))
            }
            other => {
                let plain = PLAIN.iter().find(|(number, _)| *number == other);
                Self::Plain(plain.with_context(|| format!("no C# type for {about}"))?.1.into())
            }
        })
    }

    fn of_class(name: &str, bases: &Bases) -> Self {
        match bases.get(name) {
            Some(&base) => Self::Wrapped(name.into(), base.into()),
            None if matches!(name, "" | "Object") => Self::Plain("GodotObject".into()),
            None => Self::Plain(name.into()),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Void => "void",
            Self::Variant => "Variant",
            Self::Plain(name) | Self::Wrapped(name, _) => name,
        }
    }

    /// The type as Godot's own C# knows it.
    pub fn unwrapped(&self) -> &str {
        if let Self::Wrapped(_, base) = self { base } else { self.name() }
    }

    /// An expression of this type, from one that is a `Variant`.
    pub fn read(&self, variant: &str) -> String {
        match self {
            Self::Void | Self::Variant => variant.into(),
            Self::Plain(name) => format!("{variant}.As<{name}>()"),
            Self::Wrapped(name, _) => format!("{name}.From({variant}.AsGodotObject())"),
        }
    }

    /// The other way round.
    pub fn write(&self, value: &str) -> String {
        match self {
            Self::Void | Self::Variant => value.into(),
            Self::Plain(_) => format!("Variant.From({value})"),
            Self::Wrapped(..) => format!("Variant.From({value}?.Object)"),
        }
    }
}

/// The members of the C# enum for a property that the inspector shows as a list of choices.
pub fn choices(property: &Value) -> Option<Vec<String>> {
    let member = |(name, value): (&str, Option<&str>)| match value {
        Some(value) => format!("{} = {value}", name.to_upper_camel_case()),
        None => name.to_upper_camel_case(),
    };
    Some(classes::choices(property)?.map(member).collect())
}
