// The rules of Flipull.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <istream>
#include <string>
#include <vector>

constexpr int SIDE = 6;
constexpr int KINDS = 4;
constexpr int MAGIC = KINDS;
constexpr int STEPS = 12;

// A set of cells: SIDE bits a column. Columns and rows count from 0, at the wall and the floor.
using Cells = std::uint64_t;
constexpr Cells COLUMN = (1U << SIDE) - 1;

inline Cells cell(int column, int row) { return Cells{1} << (SIDE * column + row); }

inline int count(Cells cells) { return static_cast<int>(std::bitset<64>(cells).count()); }

// Takes one cell out of its column. Those over it sink.
inline Cells without(Cells cells, int column, int row) {
    const Cells over = ((COLUMN << (row + 1)) & COLUMN) << (SIDE * column);
    return (cells & ~over & ~cell(column, row)) | ((cells & over) >> 1);
}

struct Lane {
    char direction = 'X';  // 'r', 'c', or 'X' for no lane
    int index = 0;
};

struct Position {
    std::array<Cells, KINDS> cells{};
    int hand = MAGIC;

    bool operator==(const Position& other) const {
        Cells differences = 0;
        for (int kind = 0; kind < KINDS; kind++) differences |= cells[kind] ^ other.cells[kind];
        return differences == 0 && hand == other.hand;
    }

    Cells occupied() const { return cells[0] | cells[1] | cells[2] | cells[3]; }

    int blocks() const { return count(occupied()); }

    // For a cell that has a block.
    int kind_at(int column, int row) const {
        int kind = 0;
        while ((cells[kind] & cell(column, row)) == 0) kind++;
        return kind;
    }

    // Moves the fired block into a cell, and tells whether it flies on. It never comes back to a
    // cell over one that it has passed, so the blocks there may fall at once.
    bool enter(int column, int row) {
        if ((occupied() & cell(column, row)) == 0) return true;
        const int met = kind_at(column, row);
        if (hand == MAGIC) hand = met;
        if (met != hand) {
            cells[met] ^= cell(column, row);
            cells[hand] ^= cell(column, row);
            hand = met;
            return false;
        }
        for (Cells& kind : cells) kind = without(kind, column, row);
        return true;
    }

    // Tells whether the block reaches the floor, from where it returns to the hand.
    bool fly(Lane lane) {
        const bool is_row = lane.direction == 'r';
        for (int column = SIDE - 1; is_row && column > 0; column--) {
            if (!enter(column, lane.index)) return false;
        }
        for (int row = is_row ? lane.index : SIDE - 1; row >= 0; row--) {
            if (!enter(is_row ? 0 : lane.index, row)) return false;
        }
        return true;
    }

    // Tells whether the fire is legal. If not, the position is of no use afterwards.
    bool fire(Lane lane) {
        const Cells before = occupied();
        if (lane.direction != 'X') fly(lane);
        return occupied() != before;
    }
};

struct Puzzle {
    int size = 0;
    int target = 0;
    std::string name;
    Position start;
    std::array<Lane, STEPS> lanes;

    bool is_won(const Position& position) const { return position.blocks() <= target; }
};

inline int kind_of(char letter) { return static_cast<int>(std::string("TO#XM").find(letter)); }

// Reads the next case of a valid file, and tells whether there is one.
inline bool read(std::istream& input, Puzzle& puzzle) {
    puzzle = Puzzle{};
    char hand = 0;
    if (!(input >> puzzle.size) || puzzle.size < 1 || puzzle.size > SIDE) return false;
    input >> puzzle.target >> hand >> puzzle.name;
    puzzle.start.hand = kind_of(hand);
    std::string word;
    for (int row = puzzle.size - 1; row >= 0 && input >> word; row--) {
        for (int column = 0; column < puzzle.size; column++) {
            puzzle.start.cells.at(kind_of(word.at(column))) |= cell(column, row);
        }
    }
    for (Lane& lane : puzzle.lanes) {
        if (input >> word && word != "X") lane = {word[0], word.at(1) - '1'};
    }
    return !input.fail();
}
