// A lower bound on the fires that a position needs.
//
// Look at one kind alone, and let every other cell hold whatever suits it. In that small game the
// kind's own fires cost 1, and those of other kinds nothing. Every real fire is of one kind, so the
// four optima add up to at most the real one.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "rules.hpp"

// Entry k is the fewest fires that leave at most k + 1 blocks of a kind, the hand included. No kind
// dies out, so k counts spare blocks.
constexpr int ENTRIES = 16;
constexpr int NEVER = 50;
using Needs = std::array<std::uint8_t, ENTRIES>;

inline Needs standing_still(int blocks) {
    Needs needs{};
    for (int spare = 0; spare < ENTRIES; spare++) needs[spare] = blocks <= spare + 1 ? 0 : NEVER;
    return needs;
}

inline void allow(Needs& needs, int fires, const Needs& next) {
    for (int spare = 0; spare < ENTRIES; spare++) {
        needs[spare] = std::min<std::uint8_t>(needs[spare], next[spare] + fires);
    }
}

// The small game of a kind with few blocks. It knows their cells.
class CellGame {
public:
    static constexpr int MOST_BLOCKS = 5;

    CellGame() {
        for (int cells = 0; cells <= SIDE * SIDE; cells++) {
            for (int most = 0; most <= MOST_BLOCKS; most++) {
                const bool is_one = cells == 0 || most == 0;
                sets[cells][most] = is_one ? 1 : sets[cells - 1][most] + sets[cells - 1][most - 1];
            }
        }
        known.resize(2 * sets[std::size_t{SIDE} * SIDE][MOST_BLOCKS]);
    }

    Needs needs(Cells own, bool is_held) {
        std::optional<Needs>& stored = known[2 * rank(own) + (is_held ? 1 : 0)];
        if (stored) return *stored;
        Needs best = standing_still(count(own) + (is_held ? 1 : 0));
        for (int index = 0; index < SIDE; index++) {
            if (is_held) {
                if (height(own, index) > 0) take_run(best, own, index, height(own, index));
                own_row_fire(best, own, index);
            } else {
                other_fires(best, own, index);
            }
        }
        return stored.emplace(best);
    }

private:
    // How many sets of at most MOST_BLOCKS cells are smaller numbers than `own`.
    std::size_t rank(Cells own) const {
        std::size_t smaller = 0;
        for (int most = MOST_BLOCKS; own != 0; most--) {
            const int highest = 63 - __builtin_clzll(own);
            smaller += sets[highest][most];
            own ^= Cells{1} << highest;
        }
        return smaller;
    }

    static int height(Cells own, int column) {
        int rows = SIDE;
        while (rows > 0 && (own & cell(column, rows - 1)) == 0) rows--;
        return rows;
    }

    // Removes the run that ends the lowest `rows` rows of a column, and lands under it or returns.
    void take_run(Needs& best, Cells own, int column, int rows) {
        while (rows > 0 && (own & cell(column, rows - 1)) != 0) own = without(own, column, --rows);
        allow(best, 1, rows > 0 ? needs(own | cell(column, rows - 1), false) : needs(own, true));
    }

    void own_row_fire(Needs& best, Cells own, int row) {
        Cells now = own;
        for (int column = SIDE - 1; column >= 0; column--) {
            if ((now & cell(column, row)) != 0) {
                if (column == 0) return take_run(best, now, 0, row + 1);
                now = without(now, column, row);
                continue;
            }
            if (now != own) allow(best, 1, needs(now | cell(column, row), false));
            if (height(now, column) > row) return;
        }
        if (now == own) return;
        for (int landing = height(now, 0); landing < row; landing++) {
            allow(best, 1, needs(now | cell(0, landing), false));
        }
        take_run(best, now, 0, height(now, 0));
    }

    // Along the row and down the column with this index. They let own blocks sink, or pick one up.
    void other_fires(Needs& best, Cells own, int index) {
        const int top = height(own, index);
        if (top > 0 && top < SIDE) allow(best, 0, needs(own ^ cell(index, top - 1), true));
        for (int flown = 0; flown < SIDE + index; flown++) {
            const int column = std::max(SIDE - 1 - flown, 0);
            const int row = std::min(index, SIDE - 1 + index - flown);
            if ((own & cell(column, row)) != 0) {
                if (flown > 0) allow(best, 0, needs(own ^ cell(column, row), true));
                return;
            }
            const Cells sunk = without(own, column, row);
            if (sunk != own) allow(best, 0, needs(sunk, false));
            own = sunk;
        }
    }

    // Of so many cells, the number of sets with at most so many.
    std::array<std::array<std::size_t, MOST_BLOCKS + 1>, SIDE * SIDE + 1> sets{};
    std::vector<std::optional<Needs>> known;
};

// The small game of a kind with many blocks. It knows only how many each column has.
class CountGame {
public:
    Needs needs(Cells own, bool is_held) {
        Counts counts{};
        for (int column = 0; column < SIDE; column++) {
            counts[column] = count(own & (COLUMN << (SIDE * column)));
        }
        return needs(counts, is_held);
    }

private:
    using Counts = std::array<int, SIDE>;

    Needs needs(const Counts& counts, bool is_held) {
        int blocks = is_held ? 1 : 0;
        std::size_t key = blocks;
        for (const int in_column : counts) {
            key = (SIDE + 1) * key + in_column;
            blocks += in_column;
        }
        std::optional<Needs>& stored = known[key];
        if (stored) return *stored;
        Needs best = standing_still(blocks);
        for (int column = 0; column < SIDE; column++) {
            if (is_held) {
                take_run(best, counts, column);
                if (column > 0) row_fire(best, counts, column);
            } else if (counts[column] > 0) {
                allow(best, 0, needs(changed(counts, column, -1), true));
            }
        }
        return stored.emplace(best);
    }

    static Counts changed(Counts counts, int column, int by) {
        counts[column] += by;
        return counts;
    }

    void take_run(Needs& best, const Counts& counts, int column) {
        for (int run = 1; run <= counts[column]; run++) {
            allow(best, 1, needs(changed(counts, column, 1 - run), false));
            allow(best, 1, needs(changed(counts, column, -run), true));
        }
    }

    // Takes a block from `column`. Then it returns, takes more, or lands nearer the wall.
    void row_fire(Needs& best, const Counts& counts, int column) {
        if (counts[column] == 0) return;
        const Counts rest = changed(counts, column, -1);
        allow(best, 1, needs(rest, true));
        take_run(best, rest, 0);
        for (int next = 0; next < column; next++) {
            if (rest[next] < SIDE) allow(best, 1, needs(changed(rest, next, 1), false));
            if (next > 0) row_fire(best, rest, next);
        }
    }

    static constexpr std::size_t STATES = std::size_t{2} * 7 * 7 * 7 * 7 * 7 * 7;
    std::vector<std::optional<Needs>> known = std::vector<std::optional<Needs>>(STATES);
};

class Bound {
public:
    // For a position whose hand is not magic. It takes the best way to share the spare blocks.
    int fires(const Position& position, int target) {
        int spare = target + 1;
        for (int kind = 0; kind < KINDS; kind++) {
            if (position.cells[kind] != 0 || position.hand == kind) spare--;
        }
        if (spare < 0) return NEVER;
        if (spare >= ENTRIES) return 0;
        Needs sum{};
        for (int kind = 0; kind < KINDS; kind++) {
            const Needs needs = of_kind(position.cells[kind], position.hand == kind);
            for (int all = spare; all >= 0; all--) {
                int least = NEVER;
                for (int own = 0; own <= all; own++)
                    least = std::min(least, sum[all - own] + needs[own]);
                sum[all] = static_cast<std::uint8_t>(least);
            }
        }
        return sum[spare];
    }

private:
    Needs of_kind(Cells own, bool is_held) {
        return count(own) <= CellGame::MOST_BLOCKS ? few.needs(own, is_held)
                                                   : many.needs(own, is_held);
    }

    CellGame few;
    CountGame many;
};
