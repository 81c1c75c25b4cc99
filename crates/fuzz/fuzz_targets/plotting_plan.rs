//! Plans. Each input is also tried as the values of a solution file.

#![no_main]

use flipull_engine::plotting::{Instance, Plan};
use games_fuzz::{Trickle, message};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for start in ["", "letting fpCol be [0, 2, 0] letting fpRow be ["] {
        let text = [start.as_bytes(), bytes].concat();
        let whole = Plan::read(&text[..]).map_err(message);
        assert_eq!(whole, Plan::read(Trickle(&text)).map_err(message));
        if let Ok(plan) = whole {
            Instance::new(&[[1, 2, 2], [2, 1, 1]], 2).unwrap().is_won_by(&plan.shots);
            assert_eq!(plan.to_string().parse(), Ok(plan));
        }
    }
});
