//! The clock that time limits are held to.

cfg_select! {
    test => {
        pub(crate) use super::tests::clock::Instant;
    }
    feature = "browser-clock" => {
        pub(crate) use web_time::Instant;
    }
    _ => {
        pub(crate) use std::time::Instant;
    }
}
