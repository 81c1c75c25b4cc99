// What a search keeps: the positions that it has reached, and how.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iostream>
#include <optional>
#include <vector>

#include "rules.hpp"

// Step numbers, from 1.
using Steps = std::vector<int>;

struct Play {
    Position position;
    int fires = 0;
    int last_step = 0;
    std::size_t parent = 0;
};

class Plays {
public:
    explicit Plays(const Position& start) : plays{Play{start}} {}

    std::size_t size() const { return plays.size(); }

    const Play& operator[](std::size_t index) const { return plays[index]; }

    // Adds `play`, unless one as short leads to the same position.
    bool add(const Play& play) {
        if (2 * plays.size() >= slots.size()) grow();
        std::uint32_t& slot = slot_of(play.position);
        if (slot != 0 && plays[slot].fires <= play.fires) return false;
        slot = static_cast<std::uint32_t>(plays.size());
        plays.push_back(play);
        return true;
    }

    Steps steps_to(std::size_t index) const {
        Steps steps;
        for (; index != 0; index = plays[index].parent) steps.push_back(plays[index].last_step);
        std::reverse(steps.begin(), steps.end());
        return steps;
    }

private:
    // A hash table with linear probing. No fire leads back to the start, so 0 is a free slot.
    std::uint32_t& slot_of(const Position& position) {
        std::uint64_t hash = position.hand;
        for (const Cells cells : position.cells) hash = (hash ^ cells) * 0x9E3779B97F4A7C15U;
        for (std::size_t index = hash >> 32;; index++) {
            std::uint32_t& slot = slots[index & (slots.size() - 1)];
            if (slot == 0 || plays[slot].position == position) return slot;
        }
    }

    void grow() {
        slots.assign(4 * slots.size(), 0);
        for (std::uint32_t index = 1; index < plays.size(); index++) {
            slot_of(plays[index].position) = index;
        }
    }

    std::vector<Play> plays;
    std::vector<std::uint32_t> slots = std::vector<std::uint32_t>(256);
};

inline void print(int number, const Puzzle& puzzle, const std::optional<Steps>& steps) {
    std::cout << "Case " << number << ": " << puzzle.name << '\n';
    std::cout << (steps ? static_cast<int>(steps->size()) : -1) << '\n';
    const char* separator = "";
    for (const int step : steps.value_or(Steps{})) {
        std::cout << separator << step;
        separator = " ";
    }
    std::cout << "\n\n";
}
