// Flipull, solved by A*.

#include <iostream>

#include "a_star.hpp"

int main() {
    Puzzle puzzle;
    for (int number = 1; read(std::cin, puzzle); number++) {
        print(number, puzzle, shortest_win(puzzle, puzzle.start.blocks()));
    }
}
