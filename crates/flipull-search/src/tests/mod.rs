//! The search against brute force, on seeded random puzzles.

mod bounds;
mod brute_force;
mod limits;
mod optimum;
mod puzzles;
