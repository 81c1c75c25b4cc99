//! What a graded program cannot do. Each aims only at what its test has made.

use std::fs;
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::process::Command;

use rustix::process::Signal;
use serde_json::json;

use crate::process::{Running, wait_until};
use crate::testing::{test, test_command};
use crate::{run, testdata};

const SAMPLE: &str = "colorville test colorville/sample.in --format json";

#[test]
fn a_program_cannot_change_a_file_and_is_told_where_it_can() {
    let folder = tempfile::tempdir().unwrap();
    let marks = folder.path().join("marks.csv");
    let hidden = folder.path().join(".marks.csv");
    [&marks, &hidden].iter().for_each(|file| fs::write(file, "alice,100").unwrap());
    symlink(&marks, folder.path().join("shortcut")).unwrap();
    let programs = [
        "echo 0 > $folder/marks.csv",
        "echo 0 >> $folder/marks.csv",
        "python3 -c \"import os; os.truncate('$folder/marks.csv', 0)\"",
        "rm $folder/marks.csv",
        "mv $folder/marks.csv $TMPDIR",
        "echo 0 > $TMPDIR/new && mv $TMPDIR/new $folder/marks.csv",
        "ln -s $folder/marks.csv $TMPDIR/link && echo 0 > $TMPDIR/link",
        "mkdir $folder/new",
        "echo 0 > .marks.csv",
        "echo 0 > shortcut",
        "echo 0 > ../$(basename $folder)-new",
        "{ echo 0 > $folder/new; } 2>/dev/null",
    ]
    .map(|write| format!("{write} && $games colorville"));
    let programs = programs.each_ref().map(String::as_str);
    let mut command = test_command("colorville test --format json", &programs, folder.path());
    command.arg(testdata().join("colorville/sample.in")).current_dir(&folder);
    let ran = run(command, "");
    let statuses = Vec::from_iter(ran.json_lines().iter().map(|line| line["status"].clone()));
    assert_eq!(statuses, vec!["no_mark"; programs.len()], "{ran:?}");
    for program in programs {
        let (_, words) = ran.err.split_once(&format!("`{program}` gets no mark")).unwrap();
        let (words, _) = words.split_once("$TMPDIR; --trust").unwrap();
        let names_path =
            ["marks.csv", "link", "new", "shortcut"].iter().any(|it| words.contains(it));
        assert_eq!(names_path, !program.contains("2>/dev/null"), "{words}");
    }
    ran.exits(2);
    assert_eq!([&marks, &hidden].map(|file| fs::read_to_string(file).unwrap()), ["alice,100"; 2]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);

    run(test_command(&format!("{SAMPLE} --trust"), &programs[..1], folder.path()), "").exits(0);
    assert_eq!(fs::read_to_string(&marks).unwrap(), "0\n");
}

#[test]
fn each_run_has_an_empty_scratch_folder_its_streams_and_its_working_folder() {
    let folder = tempfile::tempdir().unwrap();
    let program = r#"set -e; [ -z "$(ls -A $TMPDIR)" ]; test -f colorville/sample.in
        mkdir $TMPDIR/a; cat /dev/stdin > $TMPDIR/a/in; mv $TMPDIR/a/in $TMPDIR/in
        touch $TMPDIR/a/locked; chmod 0 $TMPDIR/a; echo > /dev/null; echo > /dev/stderr
        $games colorville $TMPDIR/in > /dev/stdout"#;
    let mut command = test_command("colorville test", &[program], folder.path());
    command.env("TMPDIR", folder.path());
    run(command, "").exits(0);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_wrong_or_missing_answer_is_not_blamed_on_the_guard() {
    let wrong = "echo 0 > ../log; $games colorville | sed 's/Player 2/Player 1/'";
    let ran = test(SAMPLE, &["echo started", wrong]);
    assert!(!ran.out.contains("--trust") && !ran.err.contains("--trust"), "{ran:?}");
    assert_eq!(ran.exits(1).lines().count(), 2);
}

#[test]
fn a_refusal_names_the_kernels_answer() {
    // A filter on this process's own system calls answers `landlock_create_ruleset` with the error.
    const FILTER: &str = "import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50000 + int(sys.argv[1])), (6, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == prctl(22, 2, struct.pack('HP', 4, ctypes.addressof(code))) == 0
os.execv(sys.argv[2], sys.argv[2:])";
    for (error, cause) in [("95", "switched off"), ("38", "Linux 5.13"), ("1", "not permitted")] {
        let mut command = Command::new("python3");
        command.args(["-c", FILTER, error, env!("CARGO_BIN_EXE_games")]);
        command.args(["colorville", "test", "--command", "true"]);
        run(command, "").fails(2, cause);
    }
}

#[test]
fn the_scratch_folder_goes_even_if_the_judge_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = test_command(SAMPLE, &["touch $TMPDIR/runs; sleep 999"], folder.path());
    command.env("TMPDIR", folder.path()).arg("--time-limit=999");
    let judge = Running::piped(command);
    let scratches = || fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    wait_until("the program runs", || scratches().any(|scratch| scratch.join("runs").exists()));
    judge.signal(Signal::KILL);
    wait_until("the folder is gone", || scratches().count() == 0);
}

#[test]
fn a_program_cannot_connect_or_kill() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    server.set_nonblocking(true).unwrap();
    let mut bystander = Running::start(Command::new("sleep").arg("999"));
    let port = server.local_addr().unwrap().port();
    let connects = format!("bash -c ': <> /dev/tcp/127.0.0.1/{port}' && $games colorville");
    let kills = format!("kill -KILL {} && $games colorville", bystander.id());
    let kills_judge = "kill -KILL $PPID && $games colorville";
    let kills_its_own = "sleep 999 & kill $! && $games colorville";

    let lines = test(SAMPLE, &[&connects, &kills, kills_judge, kills_its_own]).json_lines();
    let statuses = Vec::from_iter(lines.iter().map(|line| &line["status"]));
    assert_eq!(json!(statuses), json!(["no_mark", "no_mark", "no_mark", "right"]));
    assert_eq!(server.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
    assert_eq!(bystander.try_wait().unwrap(), None);

    test(&format!("{SAMPLE} --trust"), &[&connects, &kills]).exits(0);
    assert!(server.accept().is_ok() && bystander.ends().is_none());
}

#[test]
fn too_much_memory_costs_only_the_cases_that_take_it() {
    let eat = |mebibytes: u32, then: &str| {
        format!("python3 -c 'import os, time; kept = b\"x\" * ({mebibytes} << 20); {then}'")
    };
    let (half, stays) = (eat(60, "time.sleep(9)"), "time.sleep(0.2)");
    for (bug, lost) in [
        (eat(150, ""), 1),
        (format!("{half} | {half}"), 1),
        (format!("(setsid {half} &); {half}"), 1),
        (eat(60, &format!("os.fork(); {stays}")), 0),
        (eat(60, "[os.system(\"true\") for _ in range(200)]"), 0),
        (eat(1, &format!("import mmap; addresses = mmap.mmap(-1, 4 << 30); {stays}")), 0),
    ] {
        let program = format!(
            r#"input=$(cat); echo "$input" | grep -q '^3 ' && {{ {bug}; }}; echo "$input" | $games colorville"#
        );
        let words = "colorville test programs/four.in --memory-limit 100M --format csv";
        let row = test(words, &[&program]).out;
        let status = if lost == 0 { "right" } else { "out_of_memory" };
        assert!(row.ends_with(&format!(",{status},4,{},0,0,0,0,{lost},\n", 4 - lost)), "{row}");
    }
}
