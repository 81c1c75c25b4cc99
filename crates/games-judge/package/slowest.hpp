// The accepted solution, slowed down to set the time limit. problemtools takes twice the time of
// the slowest accepted solution, rounded up. With this one that is the statement's 4 seconds, on
// any machine.
#pragma once

#include <ctime>

inline constexpr double DAWDLE_SECONDS = 1.7;

inline const struct Dawdler {
    ~Dawdler() {
        while (static_cast<double>(std::clock()) < DAWDLE_SECONDS * CLOCKS_PER_SEC) {
        }
    }
} DAWDLER;
