// The rules of Colorville.
#pragma once

#include <cstddef>
#include <istream>
#include <string>
#include <vector>

struct Game {
    std::size_t players = 0;
    std::string board;
    std::vector<std::string> deck;
};

// Reads the next game of a valid file, and tells whether there is one.
inline bool read(std::istream& input, Game& game) {
    std::size_t squares = 0;
    std::size_t cards = 0;
    if (!(input >> game.players) || game.players == 0) return false;
    input >> squares >> cards >> game.board;
    game.deck.resize(cards);
    for (std::string& card : game.deck) input >> card;
    return !input.fail();
}

// Where `card` takes a piece from `square`. Squares count from 1, and 0 is the start.
inline std::size_t destination(const std::string& board, std::size_t square,
                               const std::string& card) {
    for (const char color : card) {
        const std::size_t index = board.find(color, square);
        if (index == std::string::npos) return board.size();
        square = index + 1;
    }
    return square;
}

// The game's line of output.
inline std::string outcome(const Game& game) {
    const auto after = [](std::size_t cards) {
        return " won after " + std::to_string(cards) + " cards.";
    };
    std::vector<std::size_t> squares(game.players, 0);
    for (std::size_t drawn = 0; drawn < game.deck.size(); drawn++) {
        const std::size_t player = drawn % game.players;
        squares[player] = destination(game.board, squares[player], game.deck[drawn]);
        if (squares[player] == game.board.size())
            return "Player " + std::to_string(player + 1) + after(drawn + 1);
    }
    return "No player" + after(game.deck.size());
}
