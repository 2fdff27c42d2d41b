//! The editor's help texts, as C#'s documentation comments.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use anyhow::Result;
use regex::Regex;

/// Each replacement turns some of Godot's markup into C#'s.
static MARKUP: LazyLock<[(Regex, &str); 5]> = LazyLock::new(|| {
    let rules = [
        (r"(?s)\[codeblock[^\]]*\](.*?)\[/codeblock\]", "<code>$1</code>"),
        (r"(?s)\[code[^\]]*\](.*?)\[/code\]", "<c>$1</c>"),
        (r"(\[br\])+", "\n<para/>\n"),
        (r"\[/?(b|i|url[^\]]*)\]", ""),
        (r"\[(?:(?:member|method|signal|constant|param) ([\w.]+)|([A-Z]\w+))\]", "<c>$1$2</c>"),
    ];
    rules.map(|(pattern, to)| (Regex::new(pattern).expect("a pattern"), to))
});

/// The texts by class and member. A class's own text has an empty member.
pub struct Help(BTreeMap<(String, String), String>);

impl Help {
    pub fn parse<'a>(pages: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let mut texts = BTreeMap::new();
        for page in pages {
            let page = roxmltree::Document::parse(page)?;
            let class = page.root_element().attribute("name").unwrap_or_default();
            for node in page.descendants() {
                let member = match node.tag_name().name() {
                    "brief_description" => "",
                    "description" if node.parent() == Some(page.root_element()) => "",
                    "constant" | "member" | "method" | "signal" => {
                        node.attribute("name").unwrap_or_default()
                    }
                    _ => continue,
                };
                let parts = node.descendants().filter(|it| it.is_text()).filter_map(|it| it.text());
                let text: &mut String = texts.entry((class.into(), member.into())).or_default();
                for part in parts.map(str::trim).filter(|it| !it.is_empty()) {
                    text.extend([if text.is_empty() { "" } else { "[br]" }, part]);
                }
            }
        }
        Ok(Self(texts))
    }

    /// The comment that goes above a `member`, or above the class if that is empty.
    pub fn comment(&self, class: &str, member: &str) -> String {
        let Some(text) = self.0.get(&(class.into(), member.into())) else { return String::new() };
        let mut text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        for (pattern, replacement) in MARKUP.iter() {
            text = pattern.replace_all(&text, *replacement).into_owned();
        }
        let text = format!("<summary>\n{text}\n</summary>");
        text.lines().flat_map(|line| ["/// ", line, "\n"]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_becomes_well_formed_xml() {
        let page = r#"<class name="A"><members><member name="b">
            [code]x &lt; 1[/code] of [member c][br][br]So.</member></members></class>"#;
        let expected = "<summary>|<c>x &lt; 1</c> of <c>c</c>|<para/>|So.|</summary>|";
        let comment = Help::parse([page]).unwrap().comment("A", "b");
        assert_eq!(comment.replace("/// ", "").replace('\n', "|"), expected);
    }
}
