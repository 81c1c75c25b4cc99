use std::collections::{HashSet, VecDeque};

use anyhow::{Context, Result, ensure};

/// Rows and columns count from 0 here.
#[derive(Clone, Copy, Debug)]
pub enum Lane {
    Row(usize),
    Column(usize),
    None,
}

pub const EMPTY: u8 = b'.';
pub const WILDCARD: u8 = b'*';

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// The letter in each column and row.
    pub cells: [[u8; 6]; 6],
    pub hand: u8,
}

impl State {
    pub fn blocks(&self) -> usize {
        self.cells.as_flattened().iter().filter(|&&cell| cell != EMPTY).count()
    }

    /// The first block in `lane`.
    fn first(&self, lane: Lane) -> Option<u8> {
        path(lane).into_iter().map(|(x, y)| self.cells[x][y]).find(|&cell| cell != EMPTY)
    }

    /// The state after a fire that removes something, and the column and row of the last cell passed.
    fn fire(&self, lane: Lane) -> Option<(Self, (usize, usize))> {
        if self.hand == b'M' && self.first(lane)? == WILDCARD {
            return None;
        }
        let mut next = self.clone();
        let mut last = None;
        for (x, y) in path(lane) {
            let cell = &mut next.cells[x][y];
            if next.hand == b'M' && *cell != EMPTY {
                next.hand = *cell;
            }
            if ![EMPTY, WILDCARD, next.hand].contains(cell) {
                std::mem::swap(cell, &mut next.hand);
                break;
            }
            *cell = EMPTY;
            last = Some((x, y));
        }
        if next.blocks() == self.blocks() {
            return None;
        }
        for column in &mut next.cells {
            column.sort_by_key(|&cell| cell == EMPTY);
        }
        Some((next, last?))
    }
}

fn path(lane: Lane) -> Vec<(usize, usize)> {
    match lane {
        Lane::Row(row) => {
            (1..6).rev().map(|x| (x, row)).chain((0..=row).rev().map(|y| (0, y))).collect()
        }
        Lane::Column(column) => (0..6).rev().map(|y| (column, y)).collect(),
        Lane::None => Vec::new(),
    }
}

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    pub start: State,
    pub lanes: Vec<Lane>,
    pub target: usize,
    pub play_out: bool,
}

pub struct Fired {
    /// The column and row of the last cell passed.
    pub last: (usize, usize),
    pub removed: usize,
}

impl Case {
    fn fire(&self, state: &State, lane: Lane) -> Option<(State, (usize, usize))> {
        let matches_hand = |&lane: &Lane| state.first(lane) == Some(state.hand);
        let is_allowed = state.first(lane)? != WILDCARD || self.lanes.iter().any(matches_hand);
        state.fire(lane).filter(|_| is_allowed)
    }

    pub fn successors(&self, state: &State) -> impl Iterator<Item = (u8, State)> {
        (1..).zip(&self.lanes).filter_map(|(step, &lane)| Some((step, self.fire(state, lane)?.0)))
    }

    fn is_won(&self, state: &State) -> bool {
        state.blocks() <= self.target && !(self.play_out && self.successors(state).next().is_some())
    }

    /// Breadth-first search.
    fn shortest_win(&self) -> Option<Vec<u8>> {
        let mut seen = HashSet::from([self.start.clone()]);
        let mut queue = VecDeque::from([(self.start.clone(), Vec::new())]);
        while let Some((state, steps)) = queue.pop_front() {
            if self.is_won(&state) {
                return Some(steps);
            }
            for (step, next) in self.successors(&state) {
                if seen.insert(next.clone()) {
                    queue.push_back((next, [&steps[..], &[step]].concat()));
                }
            }
        }
        None
    }

    /// Plays `steps`, which must win. Returns what each fire did, and the blocks left.
    pub fn replay(&self, steps: &[usize]) -> Result<(Vec<Fired>, usize)> {
        let mut state = self.start.clone();
        let mut fires = Vec::new();
        for &step in steps {
            let fired =
                self.lanes.get(step.wrapping_sub(1)).and_then(|&lane| self.fire(&state, lane));
            let (next, last) =
                fired.with_context(|| format!("fire {} is illegal", fires.len() + 1))?;
            fires.push(Fired { last, removed: state.blocks() - next.blocks() });
            state = next;
        }
        ensure!(self.is_won(&state), "the steps do not win");
        Ok((fires, state.blocks()))
    }
}

pub fn parse(input: &str, play_out: bool) -> Result<Vec<Case>> {
    let mut words = input.split_whitespace();
    let mut cases = Vec::new();
    while let Some(size @ 1..) = words.next().map(str::parse::<usize>).transpose()? {
        let mut word = || words.next().context("the input is cut off");
        let (target, hand, name) = (word()?.parse()?, word()?.as_bytes()[0], word()?.to_owned());
        let mut cells = [[EMPTY; 6]; 6];
        for y in (0..size).rev() {
            let row = word()?;
            ensure!(row.len() == size && size <= 6, "`{row}` is no row");
            row.bytes().enumerate().for_each(|(x, letter)| cells[x][y] = letter);
        }
        let lanes = (0..12).map(|_| lane(word()?)).collect::<Result<_>>()?;
        cases.push(Case { name, start: State { cells, hand }, lanes, target, play_out });
    }
    Ok(cases)
}

fn lane(word: &str) -> Result<Lane> {
    match *word.as_bytes() {
        [b'r', digit @ b'1'..=b'6'] => Ok(Lane::Row(usize::from(digit - b'1'))),
        [b'c', digit @ b'1'..=b'6'] => Ok(Lane::Column(usize::from(digit - b'1'))),
        _ => (word == "X").then_some(Lane::None).with_context(|| format!("`{word}` is no lane")),
    }
}

pub fn solve(input: &str, play_out: bool) -> Result<String> {
    let answer = |(number, case): (usize, Case)| {
        let steps = case.shortest_win();
        let count = steps.as_ref().map_or("-1".into(), |steps| steps.len().to_string());
        let steps: Vec<String> = steps.iter().flatten().map(u8::to_string).collect();
        format!("Case {number}: {}\n{count}\n{}\n\n", case.name, steps.join(" "))
    };
    Ok((1..).zip(parse(input, play_out)?).map(answer).collect())
}
