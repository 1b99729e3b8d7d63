//! One side's fire in one round, for the engine that deals [volleys](super::volleys).

use dice::{Coin, Dice, Roll};

use super::{
    battle::Group,
    cover::Cover,
    rules::{Design, Kind, Shares},
};
use crate::engine::{Class, Crowd, DamageSplit, Fought, Scratch, Shot, State, Stride, WRECK};

/// A shot that was not dodged.
#[derive(Clone)]
struct Blow(i64);

impl Blow {
    #[inline(always)]
    fn times(&self, hits: u64, unit: State) -> State {
        (unit - self.0.saturating_mul(hits as i64)).max(WRECK)
    }
}

impl Shot for Blow {
    const ROLL: Option<u32> = None;

    #[inline(always)]
    fn hit(&mut self, unit: State, _: u32) -> State {
        (unit - self.0).max(WRECK)
    }

    #[inline(always)]
    fn stride(&mut self, class: Class, most: u64) -> Stride {
        Stride::certain(most, self.times(most, class.state))
    }
}

/// What a side's groups need on the ground, where each unit takes a few shots of its own.
#[derive(Default)]
pub(super) struct Ground {
    shares: Shares,
    /// For each group, whether it dodges a shot, and the unit that is hit next in this round.
    dodges: Vec<Coin>,
    next_in_turn: Vec<u64>,
}

impl Ground {
    pub(super) fn reset(&mut self, groups: &[Group]) {
        self.dodges.clear();
        self.dodges.extend(groups.iter().map(|group| Coin::new(group.design.dodge)));
    }

    pub(super) fn begin_round(&mut self) {
        self.next_in_turn.clear();
        self.next_in_turn.resize(self.dodges.len(), 0);
    }
}

/// The fire at these enemies.
pub(super) struct Fire<'a> {
    pub(super) groups: &'a [Group],
    pub(super) crowds: &'a mut [Crowd],
    pub(super) cover: Cover,
    pub(super) split: &'a mut DamageSplit,
    pub(super) scratch: &'a mut Scratch,
    pub(super) dice: &'a mut Dice,
}

impl Fire<'_> {
    pub(super) fn in_space(&mut self, gun: Design, mut shots: u64, weights: &mut Vec<f64>) -> Fought {
        if shots == 0 {
            return Ok(());
        }
        if !self.cover.holds(self.groups, self.crowds) {
            return self.deal(gun, shots, |_| true, weights);
        }
        let size = |is: fn(Kind) -> bool| {
            self.groups
                .iter()
                .zip(&*self.crowds)
                .filter(|(group, _)| is(group.design.kind))
                .map(|(_, crowd)| crowd.size())
                .sum::<u64>()
        };
        let (ships, covered, aegises) =
            (size(Kind::is_fleet), size(|kind| kind == Kind::Defence), size(|kind| kind == Kind::Aegis));
        let at_ships = self.dice.binomial(shots, ships as f64 / (ships + covered + aegises) as f64);
        self.deal(gun, at_ships, Kind::is_fleet, weights)?;
        shots -= at_ships;

        if gun.is_monarch {
            // A direct hit can end an Aegis that still has charges, so these shots keep their order.
            while shots > 0 && covered > 0 && self.cover.holds(self.groups, self.crowds) {
                if self.dice.chance(covered as f64 / (covered + aegises) as f64) {
                    self.draw_off(gun, 1);
                } else {
                    self.deal(gun, 1, |kind| kind == Kind::Aegis, weights)?;
                }
                shots -= 1;
            }
            self.deal(gun, shots, |kind| !kind.is_fleet(), weights)
        } else {
            let at_covered = self.dice.binomial(shots, covered as f64 / (covered + aegises) as f64);
            self.split.aegis += (shots - at_covered) as f64 * gun.damage as f64;
            let through = at_covered - self.draw_off(gun, at_covered);
            self.deal(gun, through, |kind| kind == Kind::Defence, weights)
        }
    }

    /// Deals shots at random among the units of some kinds.
    fn deal(&mut self, gun: Design, shots: u64, among: fn(Kind) -> bool, weights: &mut Vec<f64>) -> Fought {
        let weight = |(group, crowd): (&Group, &Crowd)| {
            if among(group.design.kind) { crowd.size() as f64 } else { 0.0 }
        };
        weights.clear();
        weights.extend(self.groups.iter().zip(&*self.crowds).map(weight));
        let mut result = Ok(());
        self.dice.deal(shots, weights, |dice, target, shots| {
            let blows = roll(gun, self.groups[target].design, shots, self.split, dice);
            for (mut blow, hits) in blows.into_iter().filter(|&(_, hits)| hits > 0) {
                result = result
                    .clone()
                    .and_then(|()| self.crowds[target].take(hits, &mut blow, dice, self.scratch));
            }
        });
        result
    }

    pub(super) fn on_ground(&mut self, gun: Design, shots: u64, ground: &mut Ground) {
        if shots == 0 {
            return;
        }
        let weight =
            |(group, crowd): (&Group, &Crowd)| u128::from(group.design.weight) * u128::from(crowd.size());
        let shares = ground.shares.apportion(shots, self.groups.iter().zip(&*self.crowds).map(weight));
        let mut criticals = Coin::new(gun.critical_chance);
        for (target, &share) in shares.iter().enumerate().filter(|&(_, &share)| share > 0) {
            let (design, size) = (self.groups[target].design, self.crowds[target].size());
            let drawn_off = if design.kind == Kind::Defence { self.draw_off(gun, share) } else { 0 };
            let through = share - drawn_off;
            let (laps, extra) = (through / size, through % size);
            let within = |place: u64| if place < size { place } else { place - size };
            let first =
                within(ground.next_in_turn[target] + if drawn_off > 0 { drawn_off % size } else { 0 });
            ground.next_in_turn[target] = within(first + extra);
            if !gun.hurts(design) {
                self.split.aegis += power(through, gun.damage);
                continue;
            }

            let (units, dodges) = (self.crowds[target].loose(), &mut ground.dodges[target]);
            let (mut place, mut dodged, mut critical) = (first as usize, 0, 0);
            for turn in 0..through.min(size) {
                let shots = laps + u64::from(turn < extra);
                let hits = shots - dodges.count(shots, self.dice);
                let harder = if gun.critical_chance > 0.0 { criticals.count(hits, self.dice) } else { 0 };
                let unit = &mut units[place];
                *unit = Blow(gun.damage).times(hits - harder, *unit);
                if harder > 0 {
                    *unit = Blow(gun.critical_damage).times(harder, *unit);
                }
                (dodged, critical) = (dodged + shots - hits, critical + harder);
                place = if place + 1 < units.len() { place + 1 } else { 0 };
            }
            self.split.dodged += power(dodged, gun.damage);
            self.split.critical += power(critical, gun.critical_damage - gun.damage);
        }
    }

    /// Lets the Aegises take what they can of `shots` at the defences, and says how many that is.
    fn draw_off(&mut self, gun: Design, shots: u64) -> u64 {
        let mut left = shots;
        while left > 0 && self.cover.holds(self.groups, self.crowds) {
            let (aegis, drawn) = self.cover.spend(if gun.is_monarch { 1 } else { left }, self.crowds);
            for (blow, hits) in
                roll(gun, Design { kind: Kind::Aegis, dodge: 0.0, ..gun }, drawn, self.split, self.dice)
            {
                *aegis = blow.times(hits, *aegis);
            }
            left -= drawn;
        }
        shots - left
    }
}

/// How many of `shots` that end on `target` land as ordinary hits, and how many as critical ones.
#[inline(always)]
fn roll(
    gun: Design,
    target: Design,
    shots: u64,
    split: &mut DamageSplit,
    dice: &mut Dice,
) -> [(Blow, u64); 2] {
    let stopped = if gun.hurts(target) { 0 } else { shots };
    let dodged = dice.binomial(shots - stopped, target.dodge);
    let critical = dice.binomial(shots - stopped - dodged, gun.critical_chance);
    split.aegis += power(stopped, gun.damage);
    split.dodged += power(dodged, gun.damage);
    split.critical += power(critical, gun.critical_damage - gun.damage);
    [(Blow(gun.damage), shots - stopped - dodged - critical), (Blow(gun.critical_damage), critical)]
}

/// Signed integers convert faster.
#[inline(always)]
fn power(shots: u64, damage: i64) -> f64 {
    shots as i64 as f64 * damage as f64
}
