//! Parameter files. Each input is also tried as the value of the grid.

#![no_main]

use flipull_engine::plotting::Instance;
use games_fuzz::{Trickle, message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in ["", "letting goalBlocksRemaining be 1 letting initGrid be [["] {
        let text = [start.as_bytes(), bytes].concat();
        let whole = Instance::read(&text[..]).map(|(instance, _)| instance).map_err(message);
        assert_eq!(
            whole,
            Instance::read(Trickle(&text)).map(|(instance, _)| instance).map_err(message)
        );
        if let Ok(instance) = whole {
            instance.is_won_by(&instance.shots().collect::<Vec<_>>());
            assert_eq!(instance.to_string().parse(), Ok(instance));
        }
    }
});
