//! A statement as plain text, for judges that do not run LaTeX.

/// The commands that our statements use, and their text.
const COMMANDS: [(&str, &str); 10] = [
    ("\\item", "-"),
    ("\\times", "x"),
    ("\\le", "<="),
    ("\\#", "#"),
    ("\\texttt{", ""),
    ("\\emph{", ""),
    ("``", "\""),
    ("''", "\""),
    ("~", " "),
    ("$", ""),
];

pub(crate) fn plain_text(latex: &str) -> String {
    let line = |line: &str| {
        let text = COMMANDS
            .iter()
            .fold(line.replace('}', ""), |text, (command, plain)| text.replace(command, plain));
        match text.split_once('{') {
            Some(("\\begin" | "\\end", _)) => String::new(),
            Some((_, heading)) => format!("{heading}\n{}\n", "=".repeat(heading.len())),
            None => text + "\n",
        }
    };
    latex.lines().map(line).collect()
}
