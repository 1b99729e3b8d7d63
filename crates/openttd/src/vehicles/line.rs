//! A line of tiles, with its bends and hills.

use diagnostic::{Diagnostic, Result, quoted};

use crate::Rules;

/// The steps of a straight tile.
pub const TILE_STEPS: usize = 16;

/// Corner to corner on the largest map.
pub const LONGEST: usize = 8190;

/// The most hills of one line.
pub const MOST_HILLS: usize = 2000;

/// A heading in eighths of a turn: 0 is +x, 2 is +y, 4 is -x and 6 is -y.
pub type Heading = u8;

/// One tile, as it is crossed in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    /// Where it is, from the depot.
    pub x: i64,
    /// Where it is, from the depot.
    pub y: i64,
    /// The heading on entering it.
    pub entry: Heading,
    /// The heading on leaving it.
    pub exit: Heading,
    /// 1 uphill, -1 downhill.
    pub slope: i8,
}

impl Tile {
    /// The same tile, crossed the other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { entry: (self.exit + 4) % 8, exit: (self.entry + 4) % 8, slope: -self.slope, ..self }
    }

    /// Whether it has no bend.
    pub fn is_straight(self) -> bool {
        self.entry == self.exit
    }

    /// The heading across it, which is a diagonal if it has a bend.
    pub fn across(self) -> Heading {
        (self.entry + [0, 1, 0, 7][usize::from((self.exit + 8 - self.entry) % 8 / 2)]) % 8
    }

    /// The height at a step of it, above the edge that it is entered by.
    pub fn height(self, step: usize, rules: Rules) -> i64 {
        // The game measures along x and y, so a slope is not quite the same both ways.
        let is_forward = self.entry < 4;
        let along = if is_forward { step as i64 } else { 15 - step as i64 };
        let above_foot = match ((self.slope > 0) == is_forward, rules >= Rules::V14) {
            _ if self.slope == 0 => return 0,
            (true, false) => along / 2 + 1,
            (false, false) => (15 - along) / 2,
            (true, true) => (along + 1) / 2,
            (false, true) => (16 - along) / 2,
        };
        if self.slope > 0 { above_foot } else { above_foot - 8 }
    }

    /// The distance to another, as payments measure it.
    pub fn distance(self, other: Self) -> i64 {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

/// Reads moves such as `x12 yx3 Y2`: `x` and `y` add one, capitals subtract one, and a number repeats the letters before it.
pub fn read_path(text: &str) -> Result<Vec<Heading>> {
    let mut moves = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty()) {
        let (letters, count) = word.split_at(word.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let headings: Option<Vec<Heading>> =
            letters.chars().map(|letter| Some(2 * "xyXY".find(letter)? as u8)).collect();
        let Some(headings) = headings.filter(|headings| !headings.is_empty()) else {
            let hint = "a path is like \"x30 y10 xy4\": x and y add a tile, X and Y take one away, and a number repeats";
            return Err(Diagnostic::new(format!("{} is not a move", quoted(word))).hint(hint));
        };
        let count = if count.is_empty() { 1 } else { count.parse().unwrap_or(usize::MAX) };
        if moves.len().saturating_add(headings.len().saturating_mul(count)) > LONGEST {
            return Err(Diagnostic::new("the path is longer than the game's range")
                .hint("the largest map is 8,190 tiles from corner to corner"));
        }
        moves.extend(headings.repeat(count));
    }
    Ok(moves)
}

/// The tiles from the depot on, for these moves.
pub fn lay(moves: &[Heading]) -> Result<Vec<Tile>> {
    let mut tiles = vec![Tile::default()];
    for &heading in moves {
        let last = tiles.len() - 1;
        if heading == (tiles[last].entry + 4) % 8 {
            let hint = "it leaves the first station along x, and cannot double back on a tile";
            return Err(Diagnostic::new("the path turns straight back on itself").hint(hint));
        }
        tiles[last].exit = heading;
        let (dx, dy) = [(1, 0), (0, 1), (-1, 0), (0, -1)][usize::from(heading / 2)];
        tiles.push(Tile {
            x: tiles[last].x + dx,
            y: tiles[last].y + dy,
            entry: heading,
            exit: heading,
            slope: 0,
        });
    }
    Ok(tiles)
}

/// Raises a hill: from `x` on, `climb` tiles up, `level` along the top, and `climb` down.
pub fn raise(tiles: &mut [Tile], x: i64, climb: i64, level: i64) -> Result<()> {
    let refuse = |why: &str| {
        Err(Diagnostic::new(format!("this hill {why}"))
            .hint("its slopes need straight, level line along x between the stations"))
    };
    for (slopes, rise) in [(x..x + climb, 1), (x + climb + level..x + 2 * climb + level, -1)] {
        if tiles.iter().all(|tile| tile.x < slopes.end) {
            return refuse("runs past the end of the line");
        }
        for tile in tiles.iter_mut().filter(|tile| slopes.contains(&tile.x)) {
            if tile.slope != 0 || !tile.is_straight() || tile.entry % 4 != 0 {
                return refuse("has a slope on a bend or on another hill");
            }
            tile.slope = if tile.entry == 0 { rise } else { -rise };
        }
    }
    Ok(())
}

/// A stop's place on a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Berth {
    /// Its first tile, from the depot's end.
    pub first: usize,
    /// Its tiles.
    pub length: usize,
}

/// A way from one stop to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trip {
    /// Where it starts, and whether the vehicle came there heading away from the depot. `None` in the depot.
    pub from: Option<(Berth, bool)>,
    /// Where it ends.
    pub to: Berth,
}

impl Trip {
    /// Whether it leads away from the depot.
    pub fn is_outward(self) -> bool {
        self.from.is_none_or(|(from, _)| from.first < self.to.first)
    }

    /// Whether the vehicle must first turn round.
    pub fn turns(self) -> bool {
        self.from.is_some_and(|(_, came_outward)| came_outward != self.is_outward())
    }
}
