//! Reading what Godot printed.
//!
//! A run of tests prints, for each test, `TEST name`, then any of `EXPECT text` (one message that
//! contains the text must appear), `ALLOW text` (any messages may appear that have it, also in their source),
//! `FAIL reason` and `NOTE figure`; and at the very end `DONE`.

/// Warnings that are about the machine, and not about us.
const HARMLESS: [&str; 2] = ["exceeded the maximum number of jobs", "Could not set V-Sync mode"];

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
}

/// The outcome of each test in `log`. Trouble outside any test is one more, failed, outcome.
pub fn outcomes(log: &str) -> Vec<Outcome> {
    let log = format!("\n{log}").replace('\r', "");
    let (tests, after) =
        log.split_once("\nDONE").unwrap_or((&log, "\nFAIL the run did not reach its end"));

    let mut sections = tests.split("\nTEST ");
    let outside = judge(&format!("outside any test{}{after}", sections.next().unwrap_or_default()));
    sections.map(judge).chain(Some(outside).filter(|it| !it.failures.is_empty())).collect()
}

/// `section` is a test's name, and then its output.
fn judge(section: &str) -> Outcome {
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
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure_counts(log: &str) -> Vec<usize> {
        outcomes(log).iter().map(|outcome| outcome.failures.len()).collect()
    }

    #[test]
    fn an_expected_message_must_come_exactly_once() {
        let run =
            |times| format!("TEST a\nEXPECT radius\n{}DONE\n", "ERROR: bad radius\n".repeat(times));
        assert_eq!([0, 1, 2].map(|times| failure_counts(&run(times))), [[1], [0], [1]]);
    }

    #[test]
    fn messages_are_allowed_by_their_source() {
        let run = |file| format!("TEST a\nALLOW report.rs\nERROR: no\n   at: f ({file}:9)\nDONE\n");
        assert_eq!(["report.rs", "node.cpp"].map(|file| failure_counts(&run(file))), [[0], [1]]);
    }

    #[test]
    fn a_complaint_fails_the_test_that_caused_it() {
        let log =
            "TEST a\r\nNOTE 5 m\r\nTEST b\r\nSCRIPT ERROR: oops\r\nTEST c\r\nFAIL no\r\nDONE\r\n";
        assert_eq!(failure_counts(log), [0, 1, 1]);
        assert_eq!(
            outcomes(log)[0],
            Outcome { name: "a".into(), notes: vec!["5 m".into()], failures: vec![] }
        );
    }

    #[test]
    fn trouble_before_or_after_the_tests_fails_the_run() {
        assert_eq!(failure_counts("ERROR: no library\nTEST a\nDONE\n"), [0, 1]);
        assert_eq!(failure_counts("TEST a\nDONE\nWARNING: leaked\n"), [0, 1]);
        assert_eq!(failure_counts("TEST a\n"), [0, 1]);
        assert_eq!(failure_counts(""), [1]);
    }
}
