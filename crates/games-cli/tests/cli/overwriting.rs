//! No command writes over a file that it reads, or that it was not meant to replace.

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::{command, data, games};

#[test]
fn a_picture_never_replaces_the_input_under_any_name() {
    for game in ["colorville", "flipull"] {
        let (folder, sample) = (tempfile::tempdir().unwrap(), data(&format!("{game}/sample.in")));
        let input = folder.path().join("a.in");
        fs::write(&input, &sample).unwrap();
        fs::hard_link(&input, folder.path().join("hard")).unwrap();
        symlink(&input, folder.path().join("soft")).unwrap();
        for files in [
            "a.in --svg a.in",
            "a.in --svg ./hard",
            "a.in --svg soft",
            "soft --svg a.in",
            "--svg a.in",
        ] {
            let mut command = command(&format!("{game} replay {files}"));
            let ended =
                command.current_dir(&folder).stdin(File::open(&input).unwrap()).output().unwrap();
            assert!(String::from_utf8(ended.stderr).unwrap().contains("will not write over"));
            assert_eq!(ended.status.code(), Some(2), "{files}");
            assert_eq!(fs::read_to_string(&input).unwrap(), sample);
        }
    }
}

#[test]
fn the_judges_message_never_replaces_the_answer() {
    let (folder, answer) = (tempfile::tempdir().unwrap(), data("flipull/sample.ans"));
    let message = folder.path().join("judgemessage.txt");
    fs::write(&message, &answer).unwrap();
    let mut command = command("flipull check --kattis flipull/sample.in");
    command.arg(&message).arg(folder.path());
    crate::run(command, answer.clone()).fails(3, "will not write over");
    assert_eq!(fs::read_to_string(message).unwrap(), answer);
}

#[test]
fn a_report_replaces_only_an_empty_file_or_another_report() {
    for game in ["colorville", "flipull"] {
        let (folder, answer) = (tempfile::tempdir().unwrap(), data(&format!("{game}/sample.ans")));
        let report = folder.path().join("c.out");
        let check = |output: &str, last_words: &[&str]| {
            let mut command =
                command(&format!("{game} check {game}/sample.in - {game}/sample.ans"));
            command.arg(&report).args(last_words);
            crate::run(command, output)
        };
        fs::write(&report, &answer).unwrap();
        for last_words in [&[][..], &["-appes"], &["d.out"]] {
            let ran = check(&answer, last_words);
            assert!(!ran.err.contains("accepted"), "{ran:?}");
            ran.fails(3, "`check` takes one output");
            assert_eq!(fs::read_to_string(&report).unwrap(), answer);
        }
        fs::write(&report, "").unwrap();
        let wrong = answer.replace('2', "3");
        for last_words in [&[][..], &["-appes"], &[]] {
            for (output, code) in [(answer.as_str(), 0), (&wrong, 1), ("", 2)] {
                check(output, last_words).exits(code);
            }
        }
    }
}

#[test]
fn a_picture_or_a_saved_failure_replaces_only_an_empty_file_or_its_own_kind() {
    let failure =
        if cfg!(target_os = "linux") { "--command echo" } else { "--trust --command echo" };
    for (words, code) in [
        ("flipull replay flipull/sample.in --svg".into(), 0),
        ("colorville replay colorville/sample.in --svg".into(), 0),
        (format!("flipull test flipull/sample.in {failure} --save"), 1),
        (format!("colorville test colorville/sample.in {failure} --save"), 1),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let write = || {
            let mut command = command(&words);
            command.arg(file.path());
            crate::run(command, "")
        };
        (0..2).for_each(|_| _ = write().exits(code));
        let own = fs::read_to_string(&file).unwrap();
        for source in ["print(1)\n".into(), format!("# As in\n{own}")] {
            fs::write(&file, &source).unwrap();
            write().fails(2, "will not write over");
            assert_eq!(fs::read_to_string(&file).unwrap(), source);
        }
    }
}

#[test]
fn a_picture_for_standard_output_is_there_alone() {
    for game in ["colorville", "flipull"] {
        let picture = games(&format!("{game} replay {game}/sample.in --svg -")).exits(0);
        assert!(roxmltree::Document::parse(&picture).unwrap().root_element().has_tag_name("svg"));
    }
}
