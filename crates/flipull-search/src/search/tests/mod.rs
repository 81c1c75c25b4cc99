//! The search against brute force, on seeded random puzzles.

mod brute_force;
mod frames;
mod heuristics;
mod limits;
mod optimum;
mod puzzles;
mod ranking;
