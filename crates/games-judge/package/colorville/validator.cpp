// The input validator for Colorville.

#include <cstdint>
#include <string>
#include <vector>

#include "../validating.hpp"

static bool is_colors(const std::string& word) {
    return std::all_of(word.begin(), word.end(), [](char c) { return c >= 'A' && c <= 'Z'; });
}

// Whether it fits 64 bits, with its sign.
static bool is_integer(const std::string& word) {
    const bool is_negative = word[0] == '-';
    const std::string digits = word.substr(is_negative || word[0] == '+' ? 1 : 0);
    return number(digits, INT64_MAX + (is_negative ? 1ULL : 0ULL)).has_value();
}

static void validate(Lines& lines) {
    for (int games = 0;; games++) {
        const std::vector<std::string> header =
            lines.next(3, "the numbers of players, squares and cards");
        if (header[0] == "0") {
            lines.require(games > 0, "the input must have at least one game");
            lines.require(is_integer(header[1]) && is_integer(header[2]),
                          "expected three integers");
            return;
        }
        lines.count(header[0], 1, 4, "the number of players");
        const int squares = lines.count(header[1], 1, 79, "the number of squares");
        const int cards = lines.count(header[2], 1, 200, "the number of cards");

        const std::string board = lines.next(1, "the board")[0];
        lines.require(is_colors(board), "the colours are A to Z");
        lines.require(static_cast<int>(board.size()) == squares, "the board has the wrong length");
        for (int drawn = 0; drawn < cards; drawn++) {
            const std::string card = lines.next(1, "a card")[0];
            lines.require(is_colors(card) && card.size() <= 2 && card.front() == card.back(),
                          "a card shows one colour, once or twice");
        }
    }
}

int main(int count, char** arguments) {
    return run_validator({arguments, arguments + count}, validate);
}
