// The checker for Flipull. It replays each solution, the jury's too, and compares their lengths.

#include <cstdint>
#include <string>
#include <vector>

#include "../checking.hpp"
#include "rules.hpp"

constexpr int UNSOLVABLE = -1;

static std::vector<int> read_steps(Words& words, std::size_t fires) {
    // Every fire removes a block.
    if (fires > std::size_t{SIDE} * SIDE)
        throw Verdict{Kind::wrong, "no board lasts that many fires"};
    std::vector<int> steps;
    while (steps.size() < fires) {
        const std::string word = words.require("a step");
        const auto step = number(word, UINT32_MAX);
        if (!step) throw Verdict{Kind::unreadable, "expected a step, found " + quote(word)};
        if (*step < 1 || *step > STEPS)
            throw Verdict{Kind::wrong, "there is no step " + quote(word)};
        steps.push_back(static_cast<int>(*step));
    }
    if (number(words.peek(), UINT32_MAX))
        throw Verdict{Kind::unreadable, "more steps follow than the count says"};
    return steps;
}

// Reads and replays one answer, and returns its number of fires.
static int read_answer(Words& words, std::size_t case_number, const Puzzle& puzzle) {
    const std::string label = std::to_string(case_number) + ":";
    const std::string title = quote("Case " + label + " " + puzzle.name);
    if (words.require(title) != "Case") throw Verdict{Kind::unreadable, "expected " + title};
    const std::string found_label = words.require(title);
    const std::string found_name = words.require(title);
    if (found_label != label || found_name != puzzle.name)
        throw Verdict{Kind::wrong, "expected " + title};

    const std::string word = words.require("the number of fires");
    if (word == "-1") return UNSOLVABLE;
    const auto fires = number(word, UINT32_MAX);
    if (!fires) {
        throw Verdict{word == "?" ? Kind::wrong : Kind::unreadable,
                      "expected the number of fires, found " + quote(word)};
    }
    Position position = puzzle.start;
    int fire = 0;
    for (const int step : read_steps(words, *fires)) {
        fire++;
        if (!position.fire(puzzle.lanes[step - 1])) {
            throw Verdict{Kind::wrong, "fire " + std::to_string(fire) + " removes nothing"};
        }
    }
    if (!puzzle.is_won(position))
        throw Verdict{Kind::wrong, "it leaves " + std::to_string(position.blocks()) + " blocks"};
    return fire;
}

static void compare(int fires, int best) {
    if (fires == best) return;
    const bool is_better = fires != UNSOLVABLE && (fires < best || best == UNSOLVABLE);
    const std::string counts =
        std::to_string(fires) + ", and the jury's is " + std::to_string(best);
    throw Verdict{is_better ? Kind::jury_fault : Kind::wrong, "the count is " + counts};
}

static std::size_t check(std::istream& input, Words& output, Words& answer) {
    std::vector<Puzzle> puzzles;
    Puzzle next;
    while (read(input, next)) puzzles.push_back(next);
    if (next.size != 0) throw Verdict{Kind::jury_fault, "input: a case is cut off"};

    std::vector<int> best;
    as_jury([&] {
        for (const Puzzle& puzzle : puzzles)
            best.push_back(read_answer(answer, best.size() + 1, puzzle));
        answer.require_end();
    });
    for (std::size_t index = 0; index < puzzles.size(); index++) {
        try {
            compare(read_answer(output, index + 1, puzzles[index]), best[index]);
        } catch (const Verdict& verdict) {
            throw Verdict{verdict.kind,
                          "case " + std::to_string(index + 1) + ": " + verdict.message};
        }
    }
    output.require_end();
    return puzzles.size();
}

int main(int count, char** arguments) { return run_checker({arguments, arguments + count}, check); }
