//! The table of top players, in the original's file format.

use std::{cmp::Reverse, fmt};

use diagnostic::printable;

const PLACES: usize = 18;

/// One player's best game on one field.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Score {
    user: String,
    host: String,
    field: String,
    safe: u64,
    clock: u64,
    seconds: u64,
}

impl Score {
    /// A score whose names are cut and joined so that the original can read them.
    pub fn new(user: &str, host: &str, field: &str, [safe, clock, seconds]: [u64; 3]) -> Self {
        let word = |name: &str, bytes: usize| {
            let name = name.replace(|c: char| c.is_whitespace() || c.is_control(), "_");
            if name.is_empty() { "?".into() } else { name[..name.floor_char_boundary(bytes)].to_owned() }
        };
        Self { user: word(user, 9), host: word(host, 255), field: word(field, 255), safe, clock, seconds }
    }

    fn parse(line: &[u8]) -> Option<Self> {
        let words: Vec<&str> = str::from_utf8(line).ok()?.split_whitespace().collect();
        let [user, host, field, safe, clock, seconds] = words[..] else { return None };
        Some(Self::new(user, host, field, [safe.parse().ok()?, clock.parse().ok()?, seconds.parse().ok()?]))
    }

    fn merit(&self) -> (u64, u64) {
        (self.safe, self.clock)
    }
}

/// A score file.
#[derive(Clone, Debug, Default)]
pub struct Table {
    scores: Vec<Score>,
    /// Lines that are no score, or past the last place. They go back at the end, where they do no harm.
    others: Vec<u8>,
}

impl Table {
    /// Reads a score file, skipping what is not a score.
    pub fn parse(file: &[u8]) -> Self {
        let mut table = Self::default();
        for line in file.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty()) {
            match Score::parse(line).filter(|_| table.scores.len() < PLACES) {
                Some(score) => table.scores.push(score),
                None => table.others.extend([line, b"\n"].concat()),
            }
        }
        table
    }

    /// Whether it has no score.
    pub fn is_empty(&self) -> bool {
        self.scores.is_empty()
    }

    /// Whether the file had something in it, and none of that was a score.
    pub fn is_another_file(&self) -> bool {
        self.scores.is_empty() && !self.others.is_empty()
    }

    /// Enters a game, by planes safe and then by the clock. Gives whether it got in, and what to say.
    pub fn enter(&mut self, score: Score) -> (bool, &'static str) {
        self.scores.sort_by_key(|score| Reverse(score.merit()));
        let is_same =
            |old: &Score| (&old.user, &old.host, &old.field) == (&score.user, &score.host, &score.field);
        let (rival, messages) = match self.scores.iter().position(is_same) {
            Some(own) => (own, ["You beat your previous score!", "You didn't beat your previous score."]),
            None => (PLACES - 1, ["You made the top players list!", "You didn't make the top players list."]),
        };
        match self.scores.get_mut(rival) {
            Some(rival) if rival.merit() >= score.merit() => return (false, messages[1]),
            Some(rival) => *rival = score,
            None => self.scores.push(score),
        }
        self.scores.sort_by_key(|score| Reverse(score.merit()));
        (true, messages[0])
    }

    /// The file's bytes.
    pub fn to_file(&self) -> Vec<u8> {
        let line = |Score { user, host, field, safe, clock, seconds }: &Score| {
            format!("{user} {host} {field} {safe} {clock} {seconds}\n")
        };
        [self.scores.iter().map(line).collect::<String>().as_bytes(), &self.others].concat()
    }
}

fn duration(seconds: u64) -> String {
    match (seconds / 86_400, seconds / 3600 % 24, seconds / 60 % 60, seconds % 60) {
        (0, 0, 0, 0) => String::new(),
        (0, 0, 0, seconds) => format!(":{seconds:02}"),
        (0, 0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (0, hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        (days, hours, ..) => format!("{days}d+{hours:02}hrs"),
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            " #:  name      host      game                time  real time  planes safe\n{}",
            "-".repeat(79)
        )?;
        for (rank, score) in (1..).zip(&self.scores) {
            let host = score.host.split('.').next().unwrap_or("");
            let [user, host, field] = [&score.user, host, &score.field].map(printable);
            let (clock, duration, safe) = (score.clock, duration(score.seconds), score.safe);
            writeln!(f, "{rank:2}:  {user:8}  {host:8}  {field:18}  {clock:4}  {duration:>9}  {safe:4}")?;
        }
        writeln!(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(user: &str, safe: u64, clock: u64) -> Score {
        Score::new(user, "box", "default", [safe, clock, 1])
    }

    #[test]
    fn the_table_is_laid_out_as_the_originals() {
        let table = Table::parse(b"root box.example.org default 17 212 845\n").to_string();
        assert_eq!(
            table.lines().nth(2),
            Some(" 1:  root      box       default              212      14:05    17")
        );
        assert_eq!([90_061, 3700, 61, 5, 0].map(duration), ["1d+01hrs", "1:01:40", "1:01", ":05", ""]);
    }

    #[test]
    fn a_longer_game_does_not_replace_a_better_one() {
        let mut table = Table::default();
        let entered = [(5, 100), (4, 900), (5, 101), (5, 101)]
            .map(|(safe, clock)| table.enter(score("ann", safe, clock)).0);
        assert_eq!(entered, [true, false, true, false]);
        assert_eq!(table.to_file(), b"ann box default 5 101 1\n");
    }

    #[test]
    fn a_full_table_admits_by_planes_safe() {
        let mut table = Table::default();
        (1..=18).for_each(|n| _ = table.enter(score(&format!("p{n}"), n, 50)));
        assert_eq!(table.enter(score("slow", 0, 9999)).1, "You didn't make the top players list.");
        assert_eq!(table.enter(score("quick", 2, 1)).1, "You made the top players list!");
        assert!(table.to_file().ends_with(b"p2 box default 2 50 1\nquick box default 2 1 1\n"));
    }

    #[test]
    fn a_damaged_line_costs_nothing_and_a_long_name_is_cut() {
        let mut table = Table::parse(b"oops \xff\nbob box easy 3 40 9\n");
        table.enter(score("wolfgang amadeus", 1, 2));
        assert_eq!(table.to_file(), b"bob box easy 3 40 9\nwolfgang_ box default 1 2 1\noops \xff\n");
    }
}
