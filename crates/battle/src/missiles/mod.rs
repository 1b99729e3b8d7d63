//! OGame's missiles against a scenario's defender. They need no fleet, and pass the defender's ships by.

#[cfg(test)]
mod tests;

use diagnostic::{Code, Diagnostic, Result};
use input::{Content, Value};

pub use crate::rules::ogame::missiles::{Launch, MissileFlight, MissileTarget, Missiles, Salvo};
use crate::{
    rules::{Game, ogame::missiles},
    scenario::{Scenario, Setup},
};

/// Checks the parts of a scenario that missiles depend on. `weapons` takes the place of the attacker's level.
pub fn check(mut setup: Setup, weapons: Option<u64>) -> Result<Scenario> {
    if setup.game != Game::Ogame {
        return Err(missiles::no_missiles());
    }
    let attacker = &mut setup.sides.attacker;
    attacker.units.clear();
    attacker.keys.take("unseen");
    let mut tech = attacker.keys.take("tech").unwrap_or(Value::new("tech", Content::Table(Vec::new())));
    tech.table()?;
    weapons.into_iter().for_each(|level| tech.set(Value::new("weapons", level as f64)));
    let has_weapons = tech.get("weapons").is_some();
    attacker.keys.set(tech);

    if let Some(unseen) = setup.sides.defender.keys.take("unseen") {
        let matters = |part: &&Value| part.choice("part", &[("fleet", ())]).is_err();
        let content = Content::List(unseen.list().iter().filter(matters).cloned().collect());
        setup.sides.defender.keys.set(Value { content, ..unseen });
    }
    let scenario = setup.check_figures()?;
    scenario.refuse_ranges("count missiles")?;
    if !has_weapons {
        let error =
            Diagnostic::new("the attacker's level of Weapons Technology is not known").code(Code::Missing);
        return Err(error
            .of_key("weapons")
            .hint("give it as `weapons`, because a missile's damage depends on it"));
    }
    Ok(scenario)
}

/// What missiles do to the guess with this name, or else to the one that takes the most of them to clear.
pub fn fire(scenario: &Scenario, guess: Option<&str>, launch: Launch) -> Result<Missiles> {
    let hardest = || {
        let unaimed = Launch { target: None, ..launch };
        let needs = |battle| missiles::fire(battle, unaimed).map_or(0, |found| found.to_clear);
        scenario.battles().max_by_key(|&(_, battle)| needs(battle)).and_then(|(name, _)| name)
    };
    let guess = guess.or_else(hardest);
    Ok(Missiles { guess: guess.map(String::from), ..missiles::fire(scenario.against(guess)?, launch)? })
}
