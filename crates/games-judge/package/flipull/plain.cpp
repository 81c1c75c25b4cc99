// Breadth-first search. It gives up on a case that is too big for that, and prints -1.

#include <deque>
#include <iostream>
#include <optional>

#include "plays.hpp"

constexpr std::size_t MOST_PLAYS = 100000;

static std::optional<Steps> solve(const Puzzle& puzzle) {
    Plays plays(puzzle.start);
    std::deque<std::size_t> open{0};
    while (!open.empty() && plays.size() < MOST_PLAYS) {
        const std::size_t parent = open.front();
        open.pop_front();
        const Play here = plays[parent];
        if (puzzle.is_won(here.position)) return plays.steps_to(parent);
        std::vector<Play> choices;
        for (int step = 1; step <= STEPS; step++) {
            Play next{here.position, here.fires + 1, step, parent};
            if (next.position.fire(puzzle.lanes[step - 1])) choices.push_back(next);
        }
        for (const Play& next : choices) {
            if (plays.add(next)) open.push_back(plays.size() - 1);
        }
    }
    return std::nullopt;
}

int main() {
    Puzzle puzzle;
    for (int number = 1; read(std::cin, puzzle); number++) print(number, puzzle, solve(puzzle));
}
