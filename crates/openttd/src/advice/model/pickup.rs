//! The rating points that a station gets for pickups, on average.
//!
//! A rating moves by only two points a cycle, so it follows the usual wait and not the mean one. The table below is
//! therefore made by playing the game's rule.

use std::sync::LazyLock;

use crate::economy::station::{Goods, TERMS};

/// In cycles: how long some vehicle stands there with room, and how long none does.
const STANDS: [f64; 8] = [0.0, 1.0, 3.0, 6.0, 12.0, 24.0, 48.0, 128.0];
const GAPS: [f64; 16] =
    [0.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 10.0, 13.0, 16.0, 20.0, 26.0, 34.0, 48.0, 80.0, 255.0];

/// Vehicles bunch, so their gaps are these shares of the mean.
const UNEVENNESS: [f64; 7] = [1.0, 0.5, 1.5, 0.8, 1.2, 0.65, 1.35];

/// A rating has forgotten its start after so many cycles.
const SETTLING: usize = 70;

fn played(stand: f64, gap: f64) -> f64 {
    let cycles = SETTLING + (UNEVENNESS.len() as f64 * (stand + gap)).max(140.0) as usize;
    let mut gaps = UNEVENNESS.iter().cycle().map(|share| (share * gap).max(0.5));
    let mut goods = Goods { since_pickup: 0, ..Goods::default() };
    let mut points = TERMS[1].1 / 2;
    let mut sum = 0;
    let mut next_arrival = 0.0;
    let mut leaves = 0.0;
    for cycle in 0..cycles {
        while next_arrival <= cycle as f64 {
            leaves = next_arrival + stand;
            next_arrival = leaves + gaps.next().unwrap_or(gap);
        }
        goods.since_pickup = ((cycle as f64 - leaves).ceil() as i64).clamp(1, 255);
        points += (goods.terms()[1] - points).clamp(-2, 2);
        sum += if cycle < SETTLING { 0 } else { points };
    }
    sum as f64 / (cycles - SETTLING) as f64
}

/// The entry at or below a value, and how far it lies towards the next.
fn between(grid: &[f64], value: f64) -> (usize, f64) {
    let index = grid.partition_point(|&entry| entry <= value).clamp(1, grid.len() - 1) - 1;
    (index, ((value - grid[index]) / (grid[index + 1] - grid[index])).min(1.0))
}

/// The points if a vehicle with room stands there for `stand` cycles at a time, and then none for `gap`.
pub(super) fn points(stand: f64, gap: f64) -> f64 {
    static TABLE: LazyLock<[[f64; GAPS.len()]; STANDS.len()]> =
        LazyLock::new(|| STANDS.map(|stand| GAPS.map(|gap| played(stand, gap))));
    let (row, down) = between(&STANDS, stand);
    let (column, across) = between(&GAPS, gap);
    let along = |row: &[f64; GAPS.len()]| row[column] + across * (row[column + 1] - row[column]);
    along(&TABLE[row]) * (1.0 - down) + along(&TABLE[row + 1]) * down
}
