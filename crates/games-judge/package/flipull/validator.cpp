// The input validator for Flipull. It also proves that each case can be won within 20 fires.

#include <sstream>
#include <string>
#include <vector>

#include "../validating.hpp"
#include "a_star.hpp"

constexpr int MOST_CASES = 50;
constexpr int MOST_FIRES = 20;
constexpr int MOST_NAME_CHARS = 100;

static bool is_lane(const std::string& word) {
    const bool is_numbered = word.size() == 2 && word[1] >= '1' && word[1] <= '6';
    return word == "X" || (is_numbered && (word[0] == 'r' || word[0] == 'c'));
}

static Puzzle read_case(Lines& lines, const std::vector<std::string>& header) {
    lines.require(header.size() == 3, "expected the size, the target and the hand");
    const int size = lines.count(header[0], 4, SIDE, "the size");
    lines.count(header[1], 3, size * size - 1, "the target");
    lines.require(header[2].size() == 1 && kind_of(header[2][0]) >= 0,
                  "the hand must be T, O, #, X or M");

    const std::string name = lines.next(1, "a name")[0];
    const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
    const auto chars = std::count_if(name.begin(), name.end(), starts_character);
    lines.require(chars <= MOST_NAME_CHARS, "a name has at most 100 characters");

    std::stringstream text;
    text << size << ' ' << header[1] << ' ' << header[2] << " name";
    for (int row = 0; row < size; row++) {
        const std::string blocks = lines.next(1, "a row")[0];
        lines.require(static_cast<int>(blocks.size()) == size, "the row has the wrong length");
        lines.require(blocks.find_first_not_of("TO#X") == std::string::npos,
                      "the blocks are T, O, # and X");
        text << ' ' << blocks;
    }
    for (const std::string& lane : lines.next(STEPS, "12 lanes")) {
        lines.require(is_lane(lane), "a lane is r1 to r6, c1 to c6, or X");
        text << ' ' << lane;
    }
    Puzzle puzzle;
    read(text, puzzle);
    return puzzle;
}

static void validate(Lines& lines) {
    for (int cases = 1;; cases++) {
        const std::vector<std::string> header = lines.next();
        if (header == std::vector<std::string>{"0"}) return;
        lines.require(cases <= MOST_CASES, "more than 50 cases");
        const Puzzle puzzle = read_case(lines, header);
        lines.require(shortest_win(puzzle, MOST_FIRES).has_value(),
                      "it cannot be won within 20 fires");
    }
}

int main(int count, char** arguments) {
    return run_validator({arguments, arguments + count}, validate);
}
