//! The seconds that a battle's shots take with no rules at all: 32 random bits each, and one unit changed in memory.
//!
//! Its arguments are the shots and the units that they fall on. `benches/battle.py` calls it.

use std::{hint::black_box, time::Instant};

use theorycraft_dice::{Dice, Vectors, cut};

fn main() {
    let numbers: Vec<usize> = std::env::args().filter_map(|word| word.parse().ok()).collect();
    let [shots, units] = numbers[..] else { return };
    let (mut dice, mut units, batches) = (Dice::new(1, 0, Vectors::best()), vec![0_u32; units], 40_000);
    let (start, count) = (Instant::now(), units.len() as u32);
    for _ in 0..batches {
        for &four in dice.halves(512).as_chunks::<4>().0 {
            four.map(|bits| cut(bits, count).0 as usize).iter().for_each(|&unit| units[unit] += 1);
        }
    }
    black_box(&units);
    println!("{}", start.elapsed().as_secs_f64() * shots as f64 / f64::from(512 * batches));
}
