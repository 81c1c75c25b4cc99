//! Parameter files. Each input is also tried as the value of the grid.

#![no_main]

use flipull_engine::plotting::Parameters;
use games_fuzz::{Trickle, message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in ["", "letting goalBlocksRemaining be 1 letting initGrid be [["] {
        let text = [start.as_bytes(), bytes].concat();
        let whole = Parameters::read(&text[..]).map(|file| file.instance).map_err(message);
        assert_eq!(
            whole,
            Parameters::read(Trickle(&text)).map(|file| file.instance).map_err(message)
        );
        if let Ok(instance) = whole {
            instance.is_won_by(&instance.lanes().collect::<Vec<_>>());
            assert_eq!(instance.to_string().parse(), Ok(instance));
        }
    }
});
