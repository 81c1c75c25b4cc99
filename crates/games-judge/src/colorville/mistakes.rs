//! The wrong solutions of a package, as changes to `package/colorville/accepted.cpp`.

use crate::package::Mistake;

pub(super) const ALL: &[Mistake] = &[
    Mistake {
        name: "starts_on_square_1",
        about: "pieces start on the first square, not before it.",
        right: "squares(game.players, 0)",
        wrong: "squares(game.players, 1)",
    },
    Mistake {
        name: "double_is_single",
        about: "a double card moves as a single one does.",
        right: "color : card)",
        wrong: "color : card.substr(0, 1))",
    },
    Mistake {
        name: "stays_put",
        about: "with no square of the colour ahead, the piece stays.",
        right: "npos) return board.size();",
        wrong: "npos) return square;",
    },
    Mistake {
        name: "one_piece",
        about: "all players move the same piece.",
        right: "squares[player] = destination(game.board, squares[player],",
        wrong: "squares[player] = squares[0] = destination(game.board, squares[0],",
    },
    Mistake {
        name: "last_card_unplayed",
        about: "the last card of the deck is not played.",
        right: "drawn < game.deck.size()",
        wrong: "drawn + 1 < game.deck.size()",
    },
    Mistake {
        name: "singular",
        about: "it writes one card in the singular.",
        right: "\" cards.\"",
        wrong: "(cards == 1 ? \" card.\" : \" cards.\")",
    },
];
