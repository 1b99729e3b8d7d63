//! Why a side has no chance.

use diagnostic::Result;
use input::numbers::grouped;

use crate::{
    engine::{Ruleset, Side, Sides, Tally, Winner},
    scenario::Scenario,
};

/// A chance under this is called hopeless.
const HOPELESS: f64 = 0.005;

/// The rule that kept the attacker from winning a battle that left these survivors, if one did.
pub fn obstacle(scenario: &Scenario, guess: Option<&str>, left: &Sides<Vec<f64>>) -> Result<Option<String>> {
    Ok(scenario.against(guess)?.obstacle(left))
}

/// The cause in a sentence, if a side's chance is hopeless.
pub(super) fn why(battle: &dyn Ruleset, tally: &Tally, side: Side) -> Option<String> {
    if tally.success(side).p >= HOPELESS {
        return None;
    }
    let left = tally.mean_survivors();
    if let Some(obstacle) = battle.obstacle(&left).filter(|_| side == Side::Attacker) {
        return Some(obstacle);
    }
    let enemies = battle.listings()[side.enemy()].iter().map(|group| group.count as f64).sum::<f64>();
    let standing = left[side.enemy()].iter().sum::<f64>();
    let [enemies_in_all, still_standing, destroyed] =
        [enemies, standing.max(1.0), enemies - standing].map(|it| grouped(it, 0));
    let planet_left = Vec::from_iter(tally.extras.iter().take(3).map(|left| grouped(left.summary().mean, 0)));
    Some(match (battle.planet(), &planet_left[..]) {
        _ if side == Side::Attacker && tally.rate(Winner::Draw).p >= 0.5 && standing > 0.0 => format!(
            "The rounds run out while about {still_standing} of the defender's {enemies_in_all} units still stand."
        ),
        _ if side == Side::Attacker && tally.rate(Winner::Draw).p >= 0.5 => {
            "Both sides are wiped out in the same round.".into()
        }
        (Some(planet), [energy, troops, population]) if side == Side::Attacker && standing < 0.5 => {
            let garrison = if planet.has_troops {
                format!("{troops} troops")
            } else {
                format!("{population} population")
            };
            format!(
                "The planet destroys the last ship while it still has about {energy} energy and {garrison}."
            )
        }
        _ => format!(
            "The {} is outgunned: it is wiped out after destroying about {destroyed} of the {}'s {enemies_in_all} units.",
            side.key(),
            side.enemy().key()
        ),
    })
}
