//! The wrong solutions of a package, as changes to `package/flipull/plain.cpp`.

use crate::package::Mistake;

pub(super) const ALL: &[Mistake] = &[
    Mistake {
        name: "magic_stays",
        about: "the magic block stays magic after it reaches the floor.",
        right: "if (lane.direction != 'X') fly(lane);",
        wrong: "const int held = hand;\n        if (lane.direction != 'X' && fly(lane)) hand = held;",
    },
    Mistake {
        name: "high_row_ignored",
        about: "a row lane over the pile, such as r5 on a 4 by 4, is ignored.",
        right: "word != \"X\")",
        wrong: "word != \"X\" && (word[0] == 'c' || word[1] - '0' <= puzzle.size))",
    },
    Mistake {
        name: "name_cut",
        about: "the name is cut at 32 characters.",
        right: "<< puzzle.name <<",
        wrong: "<< puzzle.name.substr(0, 32) <<",
    },
    Mistake {
        name: "no_turn",
        about: "the block does not turn at the wall.",
        right: "row >= 0; row--) {\n            if (!enter",
        wrong: "row >= (is_row ? lane.index : 0); row--) {\n            if (!enter",
    },
    Mistake {
        name: "gap_stops",
        about: "an empty cell in a row stops a block that has removed something.",
        right: "for (int column = SIDE - 1; is_row && column > 0; column--) {",
        wrong:
            "const Cells before = occupied();
        for (int column = SIDE - 1; is_row && column > 0; column--) {
            if (occupied() != before && (occupied() & cell(column, lane.index)) == 0) return false;",
    },
    Mistake {
        name: "fewer_than_target",
        about: "it wants fewer than b blocks.",
        right: "blocks() <= target",
        wrong: "blocks() < target",
    },
    Mistake {
        name: "greedy",
        about: "it always makes the fire that removes the most.",
        right: "for (const Play& next : choices) {",
        wrong: "const auto leaves_fewer = [](const Play& a, const Play& b) {\n            return a.position.blocks() < b.position.blocks();\n        };\n        std::stable_sort(choices.begin(), choices.end(), leaves_fewer);\n        if (!choices.empty()) choices.resize(1);\n        for (const Play& next : choices) {",
    },
    Mistake {
        name: "not_shortest",
        about: "it searches depth first, and prints the first win.",
        right: "open.front();\n        open.pop_front();",
        wrong: "open.back();\n        open.pop_back();",
    },
];
