// A*, with a stack of plays for each estimate of the whole play and of its rest.
#pragma once

#include <optional>
#include <vector>

#include "bound.hpp"
#include "plays.hpp"

// A shortest win, if one has at most `most_fires`.
inline std::optional<Steps> shortest_win(const Puzzle& puzzle, int most_fires) {
    static Bound bound;
    if (puzzle.is_won(puzzle.start)) return Steps{};
    Plays plays(puzzle.start);
    const int width = most_fires + 1;
    std::vector<std::vector<std::size_t>> open(static_cast<std::size_t>(width) * width);
    open[0].push_back(0);
    for (int bucket = 0; bucket < width * width;) {
        if (open[bucket].empty()) {
            bucket++;
            continue;
        }
        const std::size_t parent = open[bucket].back();
        open[bucket].pop_back();
        const int least_whole = bucket / width;
        const Play here = plays[parent];
        Position last = here.position;
        for (int step = 1; step <= STEPS; step++) {
            Play next{here.position, here.fires + 1, step, parent};
            // Neighbouring steps often have the same result.
            if (!next.position.fire(puzzle.lanes[step - 1]) || next.position == last) continue;
            last = next.position;
            if (!plays.add(next)) continue;
            // A play that is not won counts at least one more fire, so none in waiting is shorter.
            if (puzzle.is_won(next.position)) return plays.steps_to(plays.size() - 1);
            const int rest = std::max(bound.fires(next.position, puzzle.target), 1);
            const int whole = std::max(next.fires + rest, least_whole);
            if (whole > most_fires) continue;
            open[whole * width + rest].push_back(plays.size() - 1);
            bucket = std::min(bucket, whole * width + rest);
        }
    }
    return std::nullopt;
}
