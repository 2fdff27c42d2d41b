//! Reading what Godot printed.
//!
//! A run of tests prints, for each test, `TEST name`, then any of `EXPECT text` (one message that
//! contains the text must appear), `ALLOW text` (any messages may appear that have it, also in their source),
//! `FAIL reason`, `SKIP reason` and `NOTE figure`. It begins with `PROCESS id`, and ends with `DONE`.

/// Messages that are about the machine or about Godot, and not about us.
const HARMLESS: [&str; 3] = [
    "exceeded the maximum number of jobs",
    "Could not set V-Sync mode",
    // A Godot without threads frees no group task.
    "PagedAllocator: N16WorkerThreadPool5GroupE",
];

/// Whether Godot is reporting an error, a warning or a panic in this line.
pub fn is_complaint(line: &str) -> bool {
    let starts =
        ["ERROR:", "WARNING:", "SCRIPT ERROR:", "SHADER ERROR:", "USER ERROR:", "USER WARNING:"];
    (starts.iter().any(|start| line.starts_with(start)) || line.contains("panicked"))
        && !HARMLESS.iter().any(|text| line.contains(text))
}

#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub name: String,
    pub notes: Vec<String>,
    pub failures: Vec<String>,
    /// Why the test does not apply.
    pub skip: Option<String>,
}

/// `section` is a test's name, and then its output.
pub fn judge(section: &str) -> Outcome {
    let lines: Vec<_> = section.lines().collect();
    let marked =
        |mark| lines.iter().filter_map(move |line| line.strip_prefix(mark)).map(String::from);
    let (mut expected, mut failures): (Vec<_>, Vec<_>) =
        (marked("EXPECT ").collect(), marked("FAIL ").collect());
    let allowed: Vec<_> = marked("ALLOW ").collect();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| is_complaint(line)) {
        let mut rest = lines[index + 1..].iter().take_while(|next| !is_complaint(next));
        let place = rest.find(|next| next.trim_start().starts_with("at: ")).unwrap_or(&"");
        if let Some(position) = expected.iter().position(|text| line.contains(text)) {
            expected.remove(position);
        } else if !allowed.iter().any(|text| line.contains(text) || place.contains(text)) {
            failures.push(format!("unexpected {line}{place}"));
        }
    }
    failures.extend(expected.iter().map(|text| format!("no message contained \"{text}\"")));
    Outcome {
        name: lines.first().unwrap_or(&"").to_string(),
        notes: marked("NOTE ").collect(),
        failures,
        skip: marked("SKIP ").next(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_expected_message_must_come_exactly_once() {
        let run =
            |times| judge(&format!("a\nEXPECT radius\n{}", "ERROR: bad radius\n".repeat(times)));
        assert_eq!([0, 1, 2].map(|times| run(times).failures.len()), [1, 0, 1]);
    }

    #[test]
    fn messages_are_allowed_by_their_source() {
        let run = |file| judge(&format!("a\nALLOW report.rs\nERROR: no\n   at: f ({file}:9)\n"));
        assert_eq!(["report.rs", "node.cpp"].map(|file| run(file).failures.len()), [0, 1]);
    }

    #[test]
    fn a_skip_hides_no_failure() {
        let expected = Outcome {
            name: "a".into(),
            notes: vec!["5 m".into()],
            failures: vec!["no".into()],
            skip: Some("not in 2D".into()),
        };
        assert_eq!(judge("a\nNOTE 5 m\nFAIL no\nSKIP not in 2D"), expected);
    }
}
