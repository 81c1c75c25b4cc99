//! A guarded program's copy of the folder that it is graded in.

use std::fs::{self, File};
use std::path::Path;

use tempfile::TempDir;

use crate::process::shell;
use crate::testing::test_command;
use crate::{Ran, run};

/// A folder in which `sh` has run `line`.
fn folder_after(line: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    assert!(shell(line).current_dir(&folder).status().unwrap().success());
    folder
}

/// The name, mode, time and content of all that is in `folder`.
fn contents(folder: &Path) -> Vec<u8> {
    let mut list = shell("find . -printf '%p %m %T@\\n' -type f -exec cat {} + | sort");
    list.current_dir(folder).output().unwrap().stdout
}

/// On two files, so that each program runs twice.
fn grade(folder: &Path, programs: &[&str]) -> Ran {
    let mut command = test_command("colorville test", programs, folder);
    command.current_dir(folder);
    run(command, "")
}

#[test]
fn a_program_changes_its_own_copy_whose_paths_lead_where_they_did() {
    let home = folder_after(
        "mkdir -p class/bob tools; echo alice,100 > class/marks.csv; echo old > class/bob/log
        ln -s bob class/best; echo '$games colorville' > tools/solve",
    );
    let before = contents(home.path());
    let program = r#"set -e; grep -q old $PWD/bob/log
        if [ -e build ]; then grep -q new bob/log; [ ! -e marks.csv ]; chmod 0 bob
        else grep -q alice marks.csv; rm marks.csv; echo new >> best/log; mkdir build; fi
        sh ../tools/solve"#;
    let is_first = "[ ! -e build ] && grep -q alice marks.csv && $games colorville";
    grade(&home.path().join("class"), &[program, is_first]).exits(0);
    assert_eq!(contents(home.path()), before);
}

#[test]
fn the_copy_has_the_modes_and_the_times_and_only_its_user_may_enter_it() {
    let class = folder_after(
        "mkdir -p bob/src; echo > bob/src/a.c; echo > bob/a.out; chmod 751 bob/a.out; chmod 550 bob/src
        touch -d 2001-02-03 bob/src/a.c bob/src; touch -d 2002-03-04 bob/a.out bob",
    );
    let program = r#"set -e; list() { find bob -printf '%p %y %m %T@\n' | sort; }
        [ "$(list)" = "$(cd $folder; list)" ]; [ $(stat -c %a ${PWD%$folder}) = 700 ]
        $games colorville"#;
    grade(class.path(), &[program]).exits(0);
    shell("chmod -R u+w .").current_dir(&class).status().unwrap();
}

#[test]
fn what_is_hidden_or_does_not_fit_stays_a_link_and_what_a_command_names_comes_first() {
    let class =
        folder_after("mkdir -p .ssh bob/.git many; mkfifo pipe; cd many; seq 5000 | xargs touch");
    for (name, mebibytes) in [("huge", 257), ("large", 256 - 1), ("small", 2)] {
        File::create(class.path().join(name)).unwrap().set_len(mebibytes << 20).unwrap();
    }
    let links = |words: &str, links: &str| {
        format!(
            "[ \"$(echo $(find . -type l | sort))\" = \"$(echo {links})\" ] && $games colorville {words}"
        )
    };
    let programs = [
        links("", "./.ssh ./bob/.git ./h* ./l* ./m* ./p*"),
        links("# large huge", "./.ssh ./bob/.git ./h* ./m* ./p* ./s*"),
    ];
    grade(class.path(), &[&programs[0], &programs[1]]).exits(0);
}

#[test]
fn a_temporary_folder_within_the_working_folder_is_not_copied_into_itself() {
    let home = folder_after("mkdir tmp");
    let mut command = test_command("colorville test", &["$games colorville"], home.path());
    command.current_dir(&home).env("TMPDIR", home.path().join("tmp"));
    run(command, "").exits(0);
    assert_eq!(fs::read_dir(home.path().join("tmp")).unwrap().count(), 0);
}
