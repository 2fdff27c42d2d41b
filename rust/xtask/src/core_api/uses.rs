//! The code that uses one public item in each way that a user can.

use anyhow::{Result, bail};
use serde_json::Value;

use super::syntax::{Writer, each};
use super::{Api, kind, list, text};

/// Traits that a user cannot name on stable Rust.
const UNSTABLE: [&str; 4] = ["Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"];

/// Each line stands in a block of its own.
pub fn of_item(api: &Api, path: &str, item: &Value) -> Result<Vec<String>> {
    let (item_kind, inner) = kind(&item["inner"]);
    let writer = Writer { api, owner: path, elided: "'_" };
    let mut lines = match item_kind {
        "" => vec![format!("use {path};")],
        "function" => vec![call(writer, path, inner, Vec::new())?],
        "constant" => vec![constant(writer, path, inner)?],
        "type_alias" => {
            vec![format!("fn f(it: {path}) -> {} {{ it }}", writer.of_type(&inner["type"])?)]
        }
        "struct" | "enum" => {
            let parameters = writer.parameters(&inner["generics"])?;
            let names = list(&inner["generics"]["params"]).map(|it| text(&it["name"]).to_owned());
            let (declared, named) = (angled(parameters), angled(names.collect()));
            let arms = arms(writer, item)?.join(" ");
            vec![format!("fn f{declared}(it: {path}{named}) {{ match it {{ {arms} }} }}")]
        }
        other => bail!("an item of the kind {other} is not supported yet"),
    };
    let mut traits = Vec::new();
    for block in list(&inner["impls"]).map(|id| &api.item(id)["inner"]["impl"]) {
        let is_unstable = UNSTABLE.iter().any(|it| text(&block["trait"]["path"]).ends_with(it));
        if is_unstable || block["is_negative"] == true || !block["blanket_impl"].is_null() {
            continue;
        }
        let (owner, parameters) =
            (writer.of_type(&block["for"])?, writer.parameters(&block["generics"])?);
        let writer = Writer { owner: &owner, ..writer };
        if block["trait"].is_null() {
            for member in list(&block["items"]).map(|id| api.item(id)) {
                let path = format!("<{owner}>::{}", text(&member["name"]));
                lines.push(match kind(&member["inner"]) {
                    ("function", it) => call(writer, &path, it, parameters.clone())?,
                    (_, it) => constant(writer, &path, it)?,
                });
            }
        } else if owner == path && parameters.is_empty() {
            traits.push(bound(writer, block)?);
        } else {
            lines.push(implements(&owner, &bound(writer, block)?, parameters));
        }
    }
    lines.extend((!traits.is_empty()).then(|| implements(path, &traits.join(" + "), Vec::new())));
    Ok(lines)
}

fn angled(parameters: Vec<String>) -> String {
    if parameters.is_empty() { String::new() } else { format!("<{}>", parameters.join(", ")) }
}

fn constant(writer: Writer, path: &str, item: &Value) -> Result<String> {
    Ok(format!("const C: {} = {path};", writer.of_type(&item["type"])?))
}

/// A function with the same signature, which passes its arguments on.
fn call(writer: Writer, path: &str, function: &Value, mut generics: Vec<String>) -> Result<String> {
    let signature = &function["sig"];
    generics.extend(writer.parameters(&function["generics"])?);
    // Only a method ties a lifetime that is left out of its result to its first argument.
    let first = &signature["inputs"][0];
    let borrows_self = first[0] == "self" && first[1]["borrowed_ref"].is_object();
    let tied = Writer { elided: if borrows_self { "'s" } else { "'_" }, ..writer };
    generics.splice(0..0, borrows_self.then(|| "'s".to_owned()));
    let name = |input: &Value| match text(&input[0]) {
        "self" => "it".to_owned(),
        pattern => pattern.replace(|it: char| !it.is_alphanumeric(), "_") + "_",
    };
    let inputs = each(&signature["inputs"], |input| {
        let writer = if input[0] == "self" { tied } else { writer };
        Ok(format!("{}: {}", name(input), writer.of_type(&input[1])?))
    })?;
    Ok(format!(
        "{}fn f{}({}) -> {} {{ {path}({}) }}",
        if function["header"]["is_const"] == true { "const " } else { "" },
        angled(generics),
        inputs.join(", "),
        tied.of_type(&signature["output"])?,
        list(&signature["inputs"]).map(name).collect::<Vec<_>>().join(", ")
    ))
}

/// The arms of a `match` that takes a struct or an enum apart. Where a user can list every field or
/// variant they do so too, so that a new one is refused.
fn arms(writer: Writer, item: &Value) -> Result<Vec<String>> {
    let (item_kind, inner) = kind(&item["inner"]);
    if item_kind == "struct" {
        return Ok(vec![arm(writer, writer.owner, &inner["kind"], is_open(item))?]);
    }
    let mut arms = each(&inner["variants"], |id| {
        let variant = writer.api.item(id);
        let path = format!("{}::{}", writer.owner, text(&variant["name"]));
        arm(writer, &path, &variant["inner"]["variant"]["kind"], is_open(variant))
    })?;
    arms.extend(
        (is_open(item) || inner["has_stripped_variants"] == true).then(|| "_ => {}".into()),
    );
    Ok(arms)
}

fn is_open(item: &Value) -> bool {
    item["attrs"].to_string().contains("non_exhaustive")
}

fn arm(writer: Writer, path: &str, shape: &Value, is_open: bool) -> Result<String> {
    let (style, content) = kind(shape);
    let ids = if style == "tuple" { content } else { &content["fields"] };
    let is_open =
        is_open || content["has_stripped_fields"] == true || list(ids).any(Value::is_null);
    let (mut fields, mut checks) = (Vec::new(), String::new());
    for field in list(ids).filter(|id| !id.is_null()).map(|id| writer.api.item(id)) {
        let (name, declared) =
            (text(&field["name"]), writer.of_type(&field["inner"]["struct_field"])?);
        let variable = if style == "tuple" { format!("_{name}") } else { name.to_owned() };
        checks += &format!("let _: {declared} = {variable}; ");
        fields.push(if style == "tuple" && is_open {
            format!("{name}: {variable}")
        } else {
            variable
        });
    }
    fields.extend(is_open.then(|| "..".to_owned()));
    let fields = fields.join(", ");
    Ok(match content {
        Value::Null if !is_open => format!("{path} => {{}}"),
        Value::Array(_) if !is_open => format!("{path}({fields}) => {{ {checks}}}"),
        _ => format!("{path} {{ {fields} }} => {{ {checks}}}"),
    })
}

/// The trait of an `impl` block, with the associated types that the block sets.
fn bound(writer: Writer, block: &Value) -> Result<String> {
    let mut bound = writer.path(&block["trait"])?;
    for member in list(&block["items"]).map(|id| writer.api.item(id)) {
        if let ("assoc_type", it) = kind(&member["inner"]) {
            let head = bound.strip_suffix('>').map_or(format!("{bound}<"), |it| format!("{it}, "));
            bound = format!("{head}{} = {}>", text(&member["name"]), writer.of_type(&it["type"])?);
        }
    }
    Ok(bound)
}

fn implements(owner: &str, bounds: &str, parameters: Vec<String>) -> String {
    let inner = angled([parameters.clone(), vec![format!("It: {bounds}")]].concat());
    format!("fn has{inner}(_: It) {{}} fn f{}(it: {owner}) {{ has(it) }}", angled(parameters))
}
