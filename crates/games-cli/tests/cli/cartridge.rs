//! `extract` and `seeds`, on an image that is made here.

use serde_json::json;

use crate::games_on;

const PROGRAM: usize = 16;
const BANKS: usize = PROGRAM + 0x8000;
const BANK_2: usize = BANKS + 0x4000;

/// A program of noise, with advance stage 0 and normal stage 0.
pub fn image() -> Vec<u8> {
    let mut image = vec![0; 0x10010];
    let mut noise = 1_u32;
    for byte in &mut image[PROGRAM..BANKS] {
        noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        *byte = (noise >> 24) as u8;
    }
    let mut put = |at: usize, bytes: &[u8]| image[at..][..bytes.len()].copy_from_slice(bytes);
    put(0, b"NES\x1A\x02\x04");
    put(PROGRAM + 0x298D, &[9; 32]);
    // A pointer's two high bits mean nothing.
    put(BANKS + 0x0A00, &[0x00, 0x41, 0x00, 0x42]);
    put(BANKS + 0x100 + 32, &[1, 2, 0, 0, 0, 0, 0, 0, 3, 4, 4, 0, 0, 0, 0, 0, 7, 2]);
    put(
        BANKS + 0x200,
        &[0xE0, 0x80, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x20, 0, 0, 0, 0, 0, 0, 0, 0, 0x02],
    );
    put(BANK_2 + 0x0C00, &[0x00, 0x01]);
    put(BANK_2 + 0x100, &[0xF0, 0xE0, 0xC0, 0x80]);
    image
}

fn changed(at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut image = image();
    image[at..][..bytes.len()].copy_from_slice(bytes);
    image
}

#[test]
fn an_advance_stage_is_extracted() {
    let rows =
        format!("##|.....\n#.......\n{}......|.\n12......\n344.....\n", "........\n".repeat(7));
    assert_eq!(
        games_on("flipull extract - --advance 0", image()).exits(0),
        format!("advance\n2 7\n{rows}")
    );
}

#[test]
fn a_normal_stage_is_dealt_by_quota_and_may_have_a_wildcard() {
    let extract =
        |flags| games_on(&format!("flipull extract - --normal 0 {flags}"), image()).exits(0);
    // The seed's quota gives the rim a third block 2.
    let (plain, wild) = (extract("--seed 0x0401"), extract("--seed 1025 --wild"));
    assert!(plain.starts_with("normal\n9\n####....\n"));
    assert_eq!(['1', '2', '3', '4'].map(|block| plain.matches(block).count()), [6, 7, 6, 6]);
    let cell = plain.len() - 2 * 9 + 1;
    assert_eq!(wild, format!("{}5{}", &plain[..cell], &plain[cell + 1..]));
}

#[test]
fn every_usual_dump_gives_the_same_stage() {
    let extract = |image| games_on("flipull extract - --normal 0 --seed 1", image).exits(0);
    for dump in [
        [&image()[..], &[b'F'; 128]].concat(),
        [&image()[..], &[0xFF; 0x20000]].concat(),
        [&changed(6, &[4])[..PROGRAM], &[0xEA; 512], &image()[PROGRAM..]].concat(),
        image()[PROGRAM..].to_vec(),
    ] {
        assert_eq!(extract(dump), extract(image()));
    }
}

#[test]
fn version_1_1_gives_its_advance_stages_and_no_normal_ones() {
    // Four bytes at the end are added to the checksum's register, which then takes 32 steps.
    let step_back =
        |crc: u32, _| if crc >> 31 == 0 { crc << 1 } else { (crc ^ 0xEDB8_8320) << 1 | 1 };
    let end =
        (0..32).fold(!0x3DE1_9B75, step_back) ^ !crc32fast::hash(&image()[PROGRAM..BANKS - 4]);
    let later = changed(BANKS - 4, &end.to_le_bytes());
    assert_eq!(crc32fast::hash(&later[PROGRAM..BANKS]), 0x3DE1_9B75);

    let advance = |image| games_on("flipull extract - --advance 0", image).exits(0);
    assert_eq!(advance(later.clone()), advance(image()));
    for words in ["extract - --normal 0 --seed 1", "seeds - 0"] {
        games_on(&format!("flipull {words}"), later.clone()).fails(2, "version 1.1");
        games_on(&format!("flipull {words}"), &later[PROGRAM..]).fails(2, "version 1.1");
    }
}

#[test]
fn a_faulty_image_is_refused_with_its_cause() {
    for (image, cause) in [
        (Vec::new(), "no NES cartridge image"),
        (image()[..40_000].to_vec(), "cut off: it has 40000 of 65552 bytes"),
        (b"PK\x03\x04".to_vec(), "unpack it"),
        (vec![7; 0x10000], "no NES cartridge image"),
        (
            [&image()[..PROGRAM], &[0], &image()[PROGRAM..BANKS - 1], &image()[BANKS..]].concat(),
            "Flipull 1.0",
        ),
        (changed(4, &[8]), "another game"),
        (changed(BANKS, &[0xFF; 0x2000]), "another game"),
        (changed(BANK_2 + 0x0C00, &[0xF0, 0x1F]), "0x1FF0, is out of range"),
        (changed(BANK_2 + 0x10B, &[0x80]), "a wall or a pipe stands in its pile"),
        (changed(PROGRAM, &[0; 0x2000]), "never yields a wanted block"),
    ] {
        games_on("flipull extract - --normal 0 --seed 0", image.clone()).fails(2, cause);
        games_on("flipull seeds - 0", image).fails(2, cause);
    }
    games_on("flipull extract - --advance 50", image()).fails(2, "no stage 50");
    games_on("flipull extract - --advance 1", image()).fails(2, "damaged");
    games_on("flipull extract - --normal 0", image()).fails(2, "--seed");
}

#[test]
fn seeds_are_the_fastest_of_solving_each_deal_for_any_threads() {
    for (deal, terms) in
        [("", ""), ("--wild", "--forbid-five --last-stage"), ("", "--forbid-just --max-cost 1300")]
    {
        let solve = |seed: u16| {
            let stage =
                games_on(&format!("flipull extract - --normal 0 --seed {seed} {deal}"), image())
                    .exits(0);
            let solved =
                games_on(&format!("flipull --minimize frames --format json {terms}"), stage)
                    .json_lines()
                    .remove(0);
            Some((solved["frames"].as_u64()?, seed, solved["steps"].clone()))
        };
        let mut all: Vec<_> = (100..=140).filter_map(solve).collect();
        all.sort_by_key(|&(frames, seed, _)| (frames, seed));
        let best: Vec<_> = all[..4]
            .iter()
            .map(|(frames, seed, steps)| json!({"seed": seed, "frames": frames, "steps": steps}))
            .collect();
        for threads in [1, 3] {
            let words = format!(
                "flipull seeds - 0 --seeds 100..0x8C --top 4 --format json --threads {threads} {deal} {terms}"
            );
            assert_eq!(games_on(&words, image()).json_lines(), best, "{words}");
        }
    }
}

#[test]
fn a_line_of_seeds_has_a_route_that_replays_to_its_frames() {
    let line = games_on("flipull seeds - 0 --seeds 0xAB..0xAB", image()).exits(0);
    let [seed, frames, rows] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        panic!("{line}")
    };
    assert_eq!(seed, "0x00AB");
    let stage = games_on("flipull extract - --normal 0 --seed 0xAB", image()).exits(0);
    let play = games_on(&format!("flipull replay --rows {rows} --format json"), stage)
        .json_lines()
        .remove(0);
    assert_eq!((&play["won"], play["frames"].to_string()), (&json!(true), frames.into()));
}

#[test]
fn a_stopped_search_of_seeds_says_that_it_is_unproven() {
    games_on("flipull seeds - 0 --time-limit 0", image()).fails(3, "unproven");
}
