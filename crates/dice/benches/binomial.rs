//! Times our binomial against `rand_distr`'s, with a new distribution for each draw as in a battle.

use std::{hint::black_box, time::Instant};

use rand::SeedableRng;
use rand_distr::{Binomial, Distribution};
use theorycraft_dice::{Dice, Vectors};

fn nanoseconds(mut draw: impl FnMut(u64) -> u64) -> f64 {
    const DRAWS: u64 = 2_000_000;
    let start = Instant::now();
    black_box((0..DRAWS).map(|i| draw(black_box(i % 4))).fold(0, u64::wrapping_add));
    start.elapsed().as_secs_f64() * 1e9 / DRAWS as f64
}

fn main() {
    let mut dice = Dice::new(1, 0, Vectors::best());
    let mut rng = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    println!("| Tries | Chance | Ours | rand_distr | Ratio |\n| --- | --- | --- | --- | --- |");
    for (tries, chance) in [(8, 0.3), (1000, 0.0002), (1000, 0.005), (200, 0.3), (1_000_000, 0.3)] {
        let ours = nanoseconds(|extra| dice.binomial(tries + extra, black_box(chance)));
        let theirs = nanoseconds(|extra| {
            Binomial::new(tries + extra, black_box(chance)).expect("the chance is valid").sample(&mut rng)
        });
        println!("| {tries} | {chance} | {ours:.0} ns | {theirs:.0} ns | {:.1} |", theirs / ours);
    }
}
