//! Conformance must fail a wrong solver.

use std::process::Command;

fn conformance(solver: &str) -> (bool, String) {
    let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
    xtask.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/.."));
    let ended = xtask.args(["conformance", "--solver", solver]).output().unwrap();
    (ended.status.success(), String::from_utf8(ended.stdout).unwrap())
}

fn verdict<'a>(table: &'a str, test: &str) -> &'a str {
    &table.lines().find(|row| row.contains(test)).unwrap()[..4]
}

#[test]
fn a_right_solver_passes_and_one_wrong_answer_fails() {
    let right = format!("'{}' reference colorville", env!("CARGO_BIN_EXE_xtask"));
    assert!(conformance(&right).0);
    let (passed, table) = conformance(&format!("{right} | sed '100s/after /after 1/'"));
    assert!(!passed);
    assert_eq!(
        (verdict(&table, "colorville/sample.in"), verdict(&table, "colorville/mixed.in")),
        ("pass", "FAIL")
    );
}

#[test]
fn a_solver_that_only_knows_the_sample_fails() {
    let (passed, table) = conformance("cat testdata/flipull/sample.ans");
    assert!(!passed);
    assert_eq!(
        (verdict(&table, "flipull/sample.in"), verdict(&table, "random flipull")),
        ("pass", "FAIL")
    );
}

#[test]
fn a_silent_solver_fails() {
    assert!(!conformance("true").0);
}
