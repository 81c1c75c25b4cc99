// The checker for Colorville. It plays each game, and compares the answers word by word.

#include <cstdint>
#include <string>
#include <vector>

#include "../checking.hpp"
#include "rules.hpp"

static bool is_count(const std::string& word) {
    return number(word.substr(word.rfind('+', 0) == 0 ? 1 : 0), UINT32_MAX).has_value();
}

static void expect(Words& answers, std::size_t game_number, const std::string& right) {
    // Both forms of an answer have six words.
    std::vector<std::string> words(6);
    std::string found;
    for (std::string& word : words) {
        word = answers.next();
        found += (found.empty() ? "" : " ") + word;
    }
    if (found == right) return;
    const bool has_subject =
        words[0] == "Player" ? is_count(words[1]) : words[0] == "No" && words[1] == "player";
    const bool is_answer = has_subject && words[2] == "won" && words[3] == "after" &&
                           is_count(words[4]) && words[5] == "cards.";
    const std::string place = "game " + std::to_string(game_number);
    throw Verdict{is_answer ? Kind::wrong : Kind::unreadable,
                  place + ": expected " + quote(right) + ", found " + quote(found)};
}

static std::size_t check(std::istream& input, Words& output, Words& answer) {
    std::vector<std::string> outcomes;
    Game game;
    while (read(input, game)) outcomes.push_back(outcome(game));
    if (game.players != 0 && input.fail()) throw Verdict{Kind::jury_fault, "input: it is cut off"};

    const auto expect_all = [&](Words& answers) {
        for (std::size_t index = 0; index < outcomes.size(); index++)
            expect(answers, index + 1, outcomes[index]);
        answers.require_end();
    };
    as_jury([&] { expect_all(answer); });
    expect_all(output);
    return outcomes.size();
}

int main(int count, char** arguments) { return run_checker({arguments, arguments + count}, check); }
