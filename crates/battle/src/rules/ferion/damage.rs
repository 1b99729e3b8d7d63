//! The damage of a hit between two groups, found more quickly than by the formula.

use std::{cell::Cell, hint::select_unpredictable};

use super::{
    battle::Battle,
    rules::{self, Formula},
};
use crate::engine::Side;

/// With more pairs of groups than this, a table is too slow to fill and falls out of the cache.
const MOST_IN_A_TABLE: u64 = 1 << 16;

/// One side's hits on the other.
pub(super) trait Damage {
    fn new(battle: &Battle, side: Side) -> Self;

    /// It is cut to what fits.
    fn of_hit(&self, by: usize, on: usize, is_critical: bool) -> i32;

    /// The hits since this was last asked, if it counts them.
    fn hits(&self) -> u64 {
        0
    }
}

pub(super) fn fits_a_table(battle: &Battle) -> bool {
    battle.groups.pairs() <= MOST_IN_A_TABLE
}

#[inline(always)]
fn fitted(damage: u64, is_critical: bool) -> i32 {
    select_unpredictable(is_critical, rules::critical(damage), damage).min(i32::MAX as u64) as i32
}

pub(super) struct Table {
    targets: usize,
    hits: Vec<[i32; 2]>,
}

impl Damage for Table {
    fn new(battle: &Battle, side: Side) -> Self {
        let targets = &battle.groups[side.enemy()];
        let pairs = battle.groups[side].iter().flat_map(|by| targets.iter().map(|on| (by.design, on.design)));
        let hits = pairs.map(|(by, on)| battle.damage(by.attack_ships, on.shields));
        Self {
            targets: targets.len(),
            hits: hits.map(|hit| [fitted(hit, false), fitted(hit, true)]).collect(),
        }
    }

    #[inline(always)]
    fn of_hit(&self, by: usize, on: usize, is_critical: bool) -> i32 {
        self.hits[by * self.targets + on][usize::from(is_critical)]
    }
}

/// The multiplier depends on `shields / attack + 1` alone. It is known at so many steps between two powers of two.
const STEP_BITS: u32 = 8;
const POINTS: usize = 16 << STEP_BITS;

/// The bits of a double that lie within one step.
const WITHIN: u32 = f64::MANTISSA_DIGITS - 1 - STEP_BITS;

/// Adding this rounds a double to a whole number, which is then in its low bits. That is quicker than converting it.
const ROUNDS: f64 = (1_u64 << 52) as f64;

/// The formula as straight lines between points. Where that could round another way, the formula itself decides.
pub(super) struct Curve {
    formula: Formula,
    guns: Vec<Gun>,
    shields: Vec<f64>,
    /// The multiplier at each point, and its change for each of the bits within the step.
    lines: Vec<[f64; 2]>,
}

struct Gun {
    attack: f64,
    inverse: f64,
    /// A line's damage is sure if it is rounded up by less than this.
    sure_under: f64,
}

impl Damage for Curve {
    fn new(battle: &Battle, side: Side) -> Self {
        let formula = battle.switches.formula;
        let at =
            |point: usize| formula.multiplier(f64::from_bits(1_f64.to_bits() + ((point as u64) << WITHIN)));
        // The hair keeps a line above the curve, whatever the last digits of a double do.
        let line = |point: usize| {
            [at(point) * (1.0 + 1e-12), (at(point + 1) - at(point)) / (1_u64 << WITHIN) as f64]
        };
        // It is convex, so it sags under a line by at most an eighth of its second derivative times the step squared.
        let sag = formula.most_curvature() / f64::from(8 << (2 * STEP_BITS));
        let gun = |attack: f64| Gun {
            attack,
            inverse: 1.0 / attack,
            sure_under: 1.0 - attack * (2.0 * sag + 2e-12),
        };
        Self {
            formula,
            guns: battle.groups[side].iter().map(|by| gun(by.design.attack_ships)).collect(),
            shields: battle.groups[side.enemy()].iter().map(|on| on.design.shields).collect(),
            lines: (0..POINTS).map(line).collect(),
        }
    }

    #[inline(always)]
    fn of_hit(&self, by: usize, on: usize, is_critical: bool) -> i32 {
        fitted(self.ordinary(by, on), is_critical)
    }
}

impl Curve {
    #[inline(always)]
    fn ordinary(&self, by: usize, on: usize) -> u64 {
        let (Gun { attack, inverse, sure_under }, shields) = (&self.guns[by], self.shields[on]);
        let bits = (shields * inverse + 1.0).to_bits().wrapping_sub(1_f64.to_bits());
        if let Some([start, slope]) = self.lines.get((bits >> WITHIN) as usize) {
            let most = attack * (start + slope * (bits & ((1 << WITHIN) - 1)) as i64 as f64);
            let rounded_up = most + 0.5 + ROUNDS;
            if rounded_up - ROUNDS - most < *sure_under {
                return rounded_up.to_bits() - ROUNDS.to_bits();
            }
        }
        self.formula.damage(*attack, shields)
    }
}

/// For a report.
pub(super) struct Counted(Curve, Cell<u64>);

impl Damage for Counted {
    fn new(battle: &Battle, side: Side) -> Self {
        Self(Curve::new(battle, side), Cell::new(0))
    }

    #[inline(always)]
    fn of_hit(&self, by: usize, on: usize, is_critical: bool) -> i32 {
        let damage = self.0.of_hit(by, on, is_critical);
        self.1.update(|hits| hits + u64::from(damage > 0));
        damage
    }

    fn hits(&self) -> u64 {
        self.1.take()
    }
}

#[test]
fn the_curve_gives_the_formulas_damage_in_any_base() {
    use dice::Roll;
    let mut dice = dice::Stream::new(1, 0);
    for base in ["\"e\"", "1.01", "2", "10", "900"] {
        let mut side = |name: &str| {
            let mut figure = || dice.below(10_000) as f64 * [0.0, 0.01, 0.25, 1.0, 1.0, 300.0][dice.below(6)];
            let groups = (0..300).map(|group| {
                format!(
                    "{{ name = \"{group}\", count = 1, hit_points = 9, attack_ships = {}, shields = {} }}",
                    figure(),
                    figure()
                )
            });
            format!("{name}.units = [{}]\n", Vec::from_iter(groups).join(","))
        };
        let battle: Battle = crate::tests::battle(&format!(
            "rules = \"ferion\"\nlog_base = {base}\n{}{}",
            side("attacker"),
            side("defender")
        ));
        let curve = Curve::new(&battle, Side::Attacker);
        for (by, shooter) in battle.groups.attacker.iter().enumerate() {
            for (on, target) in battle.groups.defender.iter().enumerate() {
                let (attack, shields) = (shooter.design.attack_ships, target.design.shields);
                assert_eq!(
                    curve.ordinary(by, on),
                    battle.damage(attack, shields),
                    "{attack} on {shields} in {base}"
                );
            }
        }
    }
}
