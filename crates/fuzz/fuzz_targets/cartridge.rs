//! Cartridge images. A fuzzer would hardly make a whole one, so each input is also repeated to fill one,
//! with a pointer and a stage that make it pass for this game.

#![no_main]

use flipull_engine::Cartridge;

const HEADER: &[u8; 16] = b"NES\x1A\x02\x04\0\0\0\0\0\0\0\0\0\0";
const BANK_0: usize = 16 + 0x8000;

fn read(image: &[u8], [stage, high, low]: [u8; 3]) {
    let Ok(cartridge) = Cartridge::new(image) else { return };
    let normal = cartridge.normal_stage(stage, u16::from_be_bytes([high, low]), low % 2 == 0);
    for puzzle in [cartridge.advance_stage(stage), normal].into_iter().flatten() {
        assert_eq!(puzzle.to_text().expect("a stage file holds it").parse(), Ok(puzzle));
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, rest)) = bytes.split_first_chunk() else { return };
    read(bytes, choice);
    if !rest.is_empty() {
        let mut image = [HEADER, &rest.repeat(Cartridge::BYTES / rest.len() + 1)[..]].concat();
        image.truncate(Cartridge::BYTES);
        // Stage 0 has its pile at 0 and its playfield at 0x40: one block, one fire, and no walls.
        image[BANK_0..][..0x60].fill(0);
        image[BANK_0 + 0x0A00..][..4].copy_from_slice(&[0, 0, 0x40, 0]);
        [40, 48, 49].into_iter().for_each(|at| image[BANK_0 + at] = 1);
        image[16 + 0x298D..][..32].iter_mut().for_each(|target| *target = *target % 24 + 1);
        read(&image, choice);
    }
});
