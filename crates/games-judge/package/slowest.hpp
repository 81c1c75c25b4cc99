// The accepted solution, slowed down to set the time limit. problemtools takes twice the time of
// the slowest accepted solution, rounded up. With this one that is the statement's 4 seconds, on
// any machine.
#pragma once

#include <ctime>

inline const struct Dawdler {
    ~Dawdler() {
        while (std::clock() < CLOCKS_PER_SEC * 17 / 10) {
        }
    }
} DAWDLER;
