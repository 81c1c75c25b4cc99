// What a validator needs: the lines of an input, and the judges' protocols.
//
// It reads standard input. With --testlib, or a flag that testlib's judges pass, it exits 0 for a
// valid file and 1 for another. Otherwise it speaks Kattis's protocol, and exits 42 or 43.
#pragma once

#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "text.hpp"

class Lines {
public:
    explicit Lines(std::istream& stream) : text(read_all(stream)) {}

    void require(bool holds, const std::string& rule) const {
        if (!holds) throw std::runtime_error("line " + std::to_string(line) + ": " + rule);
    }

    // The words of the next line. They must be UTF-8, with one space between.
    std::vector<std::string> next() {
        line++;
        const std::size_t end = text.find('\n', at);
        require(end != std::string::npos, "expected a line, with its line end");
        std::string_view rest = std::string_view(text).substr(at, end - at);
        at = end + 1;
        std::vector<std::string> words(1);
        while (!rest.empty()) {
            const char32_t c = take_utf8(rest).value_or(0);
            if (c == ' ') {
                words.emplace_back();
            } else {
                require(!is_blank(c) && !is_padding(c),
                        "expected UTF-8, with no blank but a space");
                words.back() += utf8(c);
            }
        }
        for (const std::string& word : words)
            require(!word.empty(), "expected one space between words");
        return words;
    }

    std::vector<std::string> next(std::size_t count, const std::string& what) {
        std::vector<std::string> words = next();
        require(words.size() == count, "expected " + what);
        return words;
    }

    int count(const std::string& word, int least, int most, const std::string& what) const {
        const int value = static_cast<int>(number(word, most).value_or(0));
        require(value >= least && word == std::to_string(value),
                what + " must be " + std::to_string(least) + " to " + std::to_string(most));
        return value;
    }

    void require_end() const { require(at == text.size(), "text follows the closing line"); }

private:
    std::string text;
    std::size_t at = 0;
    int line = 0;
};

inline int run_validator(const std::vector<std::string>& arguments, void (*validate)(Lines&)) {
    const auto is_testlibs = [](const std::string& word) {
        return word == "--testlib" || word == "--testset" || word == "--group" ||
               word == "--testOverviewLogFileName" || word == "--testMarkupFileName" ||
               word == "--testCase" || word == "--testCaseFileName";
    };
    const bool is_testlib = std::any_of(arguments.begin(), arguments.end(), is_testlibs);
    try {
        Lines lines(std::cin);
        validate(lines);
        lines.require_end();
        return is_testlib ? 0 : 42;
    } catch (const std::exception& breach) {
        std::cerr << breach.what() << '\n';
        return is_testlib ? 1 : 43;
    }
}
