//! Stored progress. The samples in `testdata/progress` are what users have, and never change.

use flipull_engine::{Goal, Puzzle, Restrictions};
use games_view::flipull::{Mark, Progress, ProgressError};

const VERSION_1: &str = include_str!("../../../../testdata/progress/version-1.json");

#[test]
fn version_1_opens_whole() {
    let plain: Puzzle = "2 1 O Tiny  OO XO  r1 r2 c1 c2 X X X X X X X X".parse().unwrap();
    let mut restrictions = Restrictions::default();
    (restrictions.forbid_five, restrictions.forbid_just, restrictions.max_frames) =
        (true, true, Some(900));
    let restricted = Puzzle::bare("X *O".parse().unwrap()).with_goal(Goal::PlayOut).with_target(2);
    let restricted = restricted.with_fire_limit(Some(9)).with_restrictions(restrictions);

    let progress = Progress::from_text(VERSION_1).unwrap();
    assert_eq!(progress.mark(&plain.clone().with_name("Renamed")), Some(Mark::Par));
    assert_eq!(progress.mark(&restricted), Some(Mark::Solved));
    assert_eq!(progress.mark(&plain.with_target(2)), None);
    assert_eq!(progress.to_text(), VERSION_1);
}

#[test]
fn what_no_release_wrote_is_refused() {
    let newer = r#"{"version": 2, "anything": []}"#;
    assert_eq!(Progress::from_text(newer), Err(ProgressError::Newer(2)));
    for (from, to) in
        [("\"par\"", "\"gold\""), ("\"version\": 1,", ""), ("\"puzzles\"", "\"x\": 1, \"puzzles\"")]
    {
        assert!(
            matches!(
                Progress::from_text(&VERSION_1.replace(from, to)),
                Err(ProgressError::Damaged(_))
            ),
            "{to}"
        );
    }
    for length in 0..VERSION_1.trim_end().len() {
        assert!(Progress::from_text(&VERSION_1[..length]).is_err());
    }
}

#[test]
fn merging_keeps_the_better_mark() {
    let mut worse = Progress::from_text(&VERSION_1.replace("\"par\"", "\"solved\"")).unwrap();
    let mut better = Progress::from_text(VERSION_1).unwrap();
    better.merge(&worse);
    worse.merge(&better);
    assert_eq!([worse.to_text(), better.to_text()], [VERSION_1; 2]);
}
