//! Compiles and runs the examples of the manual.

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Library;
