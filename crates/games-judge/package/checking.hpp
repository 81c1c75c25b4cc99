// What a checker needs: the words of an output, and the judges' protocols.
//
//   Kattis:   checker INPUT ANSWER FEEDBACK_DIR [ARGUMENT...] < OUTPUT
//   testlib:  checker [--testset T] [--group G] INPUT OUTPUT ANSWER [REPORT [-appes]]
//
// It speaks Kattis's if the third file is a folder.
#pragma once

#include <array>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

#include "text.hpp"

// The values are testlib's exit codes.
enum class Kind { accepted = 0, wrong = 1, unreadable = 2, jury_fault = 3 };

// Any but the first kind is thrown.
struct Verdict {
    Kind kind;
    std::string message;
};

// The start of `word`, safe to show.
inline std::string quote(const std::string& word) {
    std::string shown = word.substr(0, 120);
    for (char& c : shown) c = c >= ' ' && c <= '~' ? c : '?';
    return "`" + shown + (word.size() > shown.size() ? "...`" : "`");
}

// Reads UTF-16 if it has its mark, and else UTF-8. A stray byte becomes U+FFFD.
inline std::u32string decode(std::string_view bytes) {
    const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(bytes[index]); };
    const bool is_little = bytes.substr(0, 2) == "\xFF\xFE";
    const bool is_big = bytes.substr(0, 2) == "\xFE\xFF";
    std::u32string text;
    for (; (is_little || is_big) && bytes.size() > 1; bytes.remove_prefix(2)) {
        const char32_t unit = is_big ? 256 * byte(0) + byte(1) : 256 * byte(1) + byte(0);
        if (unit >> 10 == 0xDC00 >> 10 && !text.empty() && text.back() >> 10 == 0xD800 >> 10) {
            text.back() = 0x10000 + ((text.back() & 0x3FF) << 10) + (unit & 0x3FF);
        } else {
            text += unit;
        }
    }
    while (!bytes.empty()) {
        const std::optional<char32_t> c = take_utf8(bytes);
        text += c.value_or(U'\uFFFD');
        if (!c) bytes.remove_prefix(1);
    }
    return text;
}

// Someone's answers. Any white space may stand between their words.
class Words {
public:
    explicit Words(std::istream& stream) : text(decode(read_all(stream))) {}

    // The next word, which stays unread. It is empty at the end.
    std::string peek() {
        const std::size_t start = at;
        std::string word = next();
        at = start;
        return word;
    }

    std::string next() {
        const std::string gap = take_while([](char32_t c) { return is_blank(c) || is_padding(c); });
        if (std::any_of(gap.begin(), gap.end(), is_padding)) {
            throw Verdict{Kind::unreadable, "a NUL or Ctrl-Z stands in the text"};
        }
        return take_while([](char32_t c) { return !is_blank(c) && !is_padding(c); });
    }

    std::string require(const std::string& what) {
        std::string word = next();
        if (word.empty())
            throw Verdict{Kind::unreadable, "expected " + what + ", found the end of the file"};
        return word;
    }

    void require_end() {
        if (const std::string extra = next(); !extra.empty()) {
            throw Verdict{Kind::unreadable, "extra text after the last case: " + quote(extra)};
        }
    }

private:
    static constexpr std::size_t MOST_BYTES = 1 << 20;

    std::string take_while(bool (*belongs)(char32_t)) {
        std::string taken;
        for (; at < text.size() && belongs(text[at]); at++) taken += utf8(text[at]);
        if (taken.size() > MOST_BYTES)
            throw Verdict{Kind::unreadable, "a word or a gap is longer than 1 MiB"};
        return taken;
    }

    std::u32string text;
    std::size_t at = 0;
};

// Runs `work`, and blames the jury for any verdict that it throws.
template <typename Work>
void as_jury(Work work) {
    try {
        work();
    } catch (const Verdict& verdict) {
        throw Verdict{Kind::jury_fault, "answer: " + verdict.message};
    }
}

// Throws a verdict, or returns the number of cases.
using Check = std::size_t (*)(std::istream& input, Words& output, Words& answer);

inline Verdict judge(Check check, const std::string& input_path, std::istream& output,
                     const std::string& answer_path) {
    std::ifstream input(input_path, std::ios::binary);
    std::ifstream answer(answer_path, std::ios::binary);
    if (!input || !answer) return {Kind::jury_fault, "cannot open the input or the answer"};
    try {
        Words contestant(output);
        Words jury(answer);
        return {Kind::accepted, std::to_string(check(input, contestant, jury)) + " right"};
    } catch (const Verdict& verdict) {
        return verdict;
    } catch (const std::exception& error) {
        return {Kind::jury_fault, std::string("input: ") + error.what()};
    }
}

constexpr std::array VERDICT_NAMES{
    "accepted: ", "wrong answer: ", "unreadable output: ", "jury fault: "};
constexpr const char* XML_START = R"(<?xml version="1.0" encoding="UTF-8"?><result outcome = ")";

inline std::string text_of(const Verdict& verdict) {
    return VERDICT_NAMES.at(static_cast<int>(verdict.kind)) + verdict.message + "\n";
}

// Whether the file holds nothing, or a report of ours. A pattern such as *.out names others.
inline bool may_replace(const std::string& path) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return true;
    std::ifstream file(path, std::ios::binary);
    if (!file) return false;
    const std::string text = read_all(file);
    const auto starts_as = [&](const char* start) { return text.rfind(start, 0) == 0; };
    return text.empty() || starts_as(XML_START) ||
           std::any_of(VERDICT_NAMES.begin(), VERDICT_NAMES.end(), starts_as);
}

inline std::string xml_of(const Verdict& verdict) {
    const std::array outcomes{"accepted", "wrong-answer", "presentation-error", "fail"};
    std::string xml = XML_START;
    xml += outcomes.at(static_cast<int>(verdict.kind)) + std::string("\">");
    for (const char c : verdict.message) {
        xml += c == '&' || c == '<' || c == '>' ? "&#" + std::to_string(c) + ";" : std::string{c};
    }
    return xml + "</result>\n";
}

inline int run_checker(const std::vector<std::string>& arguments, Check check) {
    std::vector<std::string> files;
    for (std::size_t index = 1; index < arguments.size(); index++) {
        const bool has_value = arguments[index] == "--testset" || arguments[index] == "--group";
        if (has_value) {
            index++;
        } else {
            files.push_back(arguments[index]);
        }
    }
    const int fault = static_cast<int>(Kind::jury_fault);
    if (files.size() < 3) {
        std::cerr << "usage: checker INPUT OUTPUT ANSWER, or checker INPUT ANSWER FEEDBACK_DIR < "
                     "OUTPUT\n";
        return fault;
    }
    if (std::error_code ignored; std::filesystem::is_directory(files[2], ignored)) {
        const Verdict verdict = judge(check, files[0], std::cin, files[1]);
        std::ofstream(files[2] + "/judgemessage.txt") << text_of(verdict);
        return std::array{42, 43, 43, fault}.at(static_cast<int>(verdict.kind));
    }
    if (files.size() > 3 && !may_replace(files[3])) {
        std::cerr << "the checker takes one output, and " << quote(files[3]) << " is no report\n";
        return fault;
    }
    std::ifstream output(files[1], std::ios::binary);
    const Verdict verdict = output ? judge(check, files[0], output, files[2])
                                   : Verdict{Kind::unreadable, "cannot open the output"};
    std::cerr << text_of(verdict);
    if (files.size() > 3) {
        const bool is_xml = files.size() > 4 && (files[4] == "-appes" || files[4] == "-APPES");
        if (!(std::ofstream(files[3]) << (is_xml ? xml_of(verdict) : text_of(verdict))))
            return fault;
    }
    return static_cast<int>(verdict.kind);
}
