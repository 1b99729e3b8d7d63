//! How many shots a group fires at each kind of target, drawn without firing them.
//!
//! A chain of rapid fire depends only on the types that it hits, never on the damage done.

use dice::Dice;

#[derive(Default)]
pub(super) struct Chains {
    shots: Vec<u64>,
    ending: Vec<f64>,
    going_on: Vec<f64>,
}

impl Chains {
    /// Each of the `targets` is a number of units, and the chance that a shot at one ends its chain. Gives the shots at each.
    pub(super) fn count(
        &mut self,
        shooters: u64,
        targets: impl Iterator<Item = (u64, f64)>,
        dice: &mut Dice,
    ) -> &[u64] {
        let Self { shots, ending, going_on } = self;
        shots.clear();
        ending.clear();
        going_on.clear();
        let mut units = 0;
        for (count, ends_chain) in targets {
            let enders = count as f64 * ends_chain;
            units += count;
            shots.push(0);
            ending.push(enders);
            going_on.push(count as f64 - enders);
        }
        // Each shooter fires one shot that ends its chain, and some number that do not.
        dice.deal(shooters, ending, |_, target, dealt| shots[target] += dealt);
        let further = dice.failures_before(shooters, ending.iter().sum::<f64>() / units as f64);
        dice.deal(further, going_on, |_, target, dealt| shots[target] += dealt);
        shots
    }
}
