//! What one group's shots do to the enemy, as tables for the [lanes](super::lanes).
//!
//! A unit is one word. Its low bits are its shield in percent, then its group, and they index a table of what each
//! shooter does to it. Its hull, above them, is a share of its full hull, so that a roll for an explosion means the
//! same for all. A shot is then one look-up, one subtraction and one comparison.

use std::ops::Range;

use super::{
    battle::Battle,
    rules::{Design, MAX_ROUNDS},
};

/// The groups that the low bits have room for.
pub(super) const MOST_GROUPS: usize = 128;

const SHIELD_BITS: u32 = 7;
const LOW_BITS: u32 = SHIELD_BITS + MOST_GROUPS.ilog2();

/// The low bits. A living unit has something above them.
pub(super) const LOW: i64 = (1 << LOW_BITS) - 1;

/// One percent of a hull is this many bits up.
pub(super) const PERCENT: u32 = 56;

/// Each loss is rounded up. That changes no comparison while the errors add up to less than a hundredth of a point.
pub(super) fn is_exact(weapon: u64, target: Design) -> bool {
    // A shield breaks once a round, and after that each hit takes its whole weapon.
    let hits = MAX_ROUNDS + target.hull / weapon.max(1);
    u128::from(hits + 1) * u128::from(target.hull) < 1 << (PERCENT - LOW_BITS) || weapon == 0
}

/// So many hundredths as a share of a hull, rounded up.
///
/// Dividing in 128 bits would take as long as a hundred small battles. A double comes within one of the answer.
#[inline]
fn share(hundredths: u64, target: Design) -> i64 {
    const STEPS_A_PERCENT: i64 = 1 << (PERCENT - LOW_BITS);
    let (hundredths, percent) = (hundredths as i64, target.hull as i64);
    let steps = (hundredths as f64 * (STEPS_A_PERCENT as f64 / percent as f64)) as i64;
    let short_by = hundredths.wrapping_mul(STEPS_A_PERCENT).wrapping_sub(steps.wrapping_mul(percent));
    steps + i64::from(short_by > 0) + i64::from(short_by > percent)
}

/// How the low bits of one side's units are divided.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    group_bits: u32,
}

impl Layout {
    pub(super) fn new(groups: usize) -> Self {
        Self { group_bits: groups.next_power_of_two().ilog2() }
    }

    /// How many a table has.
    pub(super) fn entries(self) -> usize {
        1 << (SHIELD_BITS + self.group_bits)
    }

    pub(super) fn fresh(self, group: usize) -> i64 {
        100 << PERCENT | self.shield(100) | group as i64
    }

    /// The bits of a shield with so many percent left.
    pub(super) fn shield(self, percent: u64) -> i64 {
        (percent << self.group_bits) as i64
    }

    pub(super) fn shield_bits(self) -> i64 {
        self.shield((1 << SHIELD_BITS) - 1)
    }
}

/// Neighbours among the enemy's groups that are alike to a gun: in its rapid fire, and in whether one shot destroys them.
pub(super) struct Band {
    pub(super) groups: Range<usize>,
    pub(super) rapid_fire: u32,
    pub(super) is_frail: bool,
}

impl Band {
    /// From the rapid fire against each group, of which the first so many are destroyed `outright`.
    fn all(rapid_fire: impl Iterator<Item = u32>, outright: usize) -> Vec<Self> {
        let mut bands = Vec::<Self>::new();
        for (group, rapid_fire) in rapid_fire.enumerate() {
            let is_frail = group < outright;
            match bands.last_mut() {
                Some(band) if (band.rapid_fire, band.is_frail) == (rapid_fire, is_frail) => {
                    band.groups.end += 1
                }
                _ => bands.push(Self { groups: group..group + 1, rapid_fire, is_frail }),
            }
        }
        bands
    }
}

pub(super) struct Gun {
    /// By the target's low bits, of which so many are in use.
    pub(super) losses: Vec<i64>,
    pub(super) low_bits: u32,
    /// So many of the enemy's groups are destroyed by one shot, even when they are fresh.
    pub(super) outright: usize,
    /// Going down the enemy's groups, each at which the chance to fire again changes: what 31 random bits must be under.
    pub(super) rapid_fire: Vec<(usize, i32)>,
    /// The most that it has against any of them.
    pub(super) most_rapid_fire: u32,
    pub(super) bands: Vec<Band>,
}

impl Gun {
    /// `targets` are the enemy's groups, the frailest first.
    pub(super) fn new(battle: &Battle, gun: Design, targets: &[Design]) -> Self {
        let layout = Layout::new(targets.len());
        let outright = targets.partition_point(|&target| target.falls_to(gun.weapon));
        let mut losses = vec![0; layout.entries()];
        for (index, &target) in targets.iter().enumerate().skip(outright) {
            let absorbed = (100 * gun.weapon).checked_div(target.shield).unwrap_or(u64::MAX);
            for (percent, loss) in (0..=100).zip(losses[index..].iter_mut().step_by(1 << layout.group_bits)) {
                *loss = layout.shield(absorbed.min(percent));
                if percent <= absorbed {
                    let (_, hull) = target.damage(gun.weapon, percent * target.shield);
                    *loss |= share(hull.min(target.full_hull()), target) << LOW_BITS;
                }
            }
        }

        let bands = Band::all(targets.iter().map(|&target| battle.rapid_fire(gun, target)), outright);
        let most_rapid_fire = bands.iter().map(|band| band.rapid_fire).fold(1, u32::max);
        let (mut rapid_fire, mut last) = (Vec::new(), 1);
        for &Band { ref groups, rapid_fire: shots, .. } in bands.iter().rev() {
            if shots != last {
                rapid_fire.push((groups.end - 1, ((u64::from(shots - 1) << 31) / u64::from(shots)) as i32));
            }
            last = shots;
        }
        Self { losses, low_bits: layout.entries().ilog2(), outright, rapid_fire, most_rapid_fire, bands }
    }
}

#[test]
fn a_share_is_the_exact_one_rounded_up() {
    use dice::Roll;
    let mut dice = dice::Stream::new(1, 0);
    let unit = super::Catalogue::V7.units().next().unwrap();
    for _ in 0..100_000 {
        let digits = dice.below(30);
        let hull = 1 + dice.below(1 << digits) as u64;
        let target = Design { hull, ..Design::new(unit, Default::default(), [0; 4]) };
        let hundredths = dice.below(100 * hull as usize + 1) as u64;
        let exact = (u128::from(hundredths) << (PERCENT - LOW_BITS)).div_ceil(hull.into());
        assert_eq!(share(hundredths, target) as u128, exact, "{hundredths} of {hull}");
    }
}
