//! Ferion's shipyard: a price for each point of a figure.

use std::sync::Arc;

use diagnostic::{Code, Diagnostic, Result};
use input::{Given, Value};
use serde::Deserialize;

use crate::engine::{AnyShipyard, Blueprint, Cost, Item, PriceList, Ruleset, Shipyard, Side, Useful};

const ATTACK_SHIPS: &str = "attack_ships";
const ATTACK_PLANETS: &str = "attack_planets";
const HIT_POINTS: &str = "hit_points";
const FIGURES: [&str; 4] = [ATTACK_SHIPS, ATTACK_PLANETS, "shields", HIT_POINTS];

/// A scenario takes no larger figure.
const MOST_POINTS: u64 = 1_000_000_000_000;

/// A figure with less of a ship's price than this does not decide what the ship is called.
const MINOR_SHARE: f64 = 0.08;

#[derive(Deserialize)]
struct Keys {
    /// What a ship costs before its first point.
    base_cost: Cost,
    price: Value,
    most_cost: Option<Given<Cost>>,
}

#[derive(Debug)]
struct Yard {
    prices: PriceList,
    source: Value,
}

pub(super) fn read(table: &Value) -> Result<AnyShipyard> {
    let keys: Keys = table.read()?;
    keys.price.allow(&FIGURES)?.get(HIT_POINTS).ok_or_else(|| keys.price.missing(HIT_POINTS))?;
    let mut parts = Vec::new();
    for (name, price) in FIGURES.into_iter().filter_map(|name| Some((name, keys.price.get(name)?))) {
        let cost = Cost::read(price)?;
        if cost.total() <= Some(0.0) {
            return Err(price
                .must_be("above 0")
                .code(Code::OutOfRange)
                .hint("leave out a figure that cannot be bought"));
        }
        parts.push(Item { name: name.into(), cost });
    }
    let frames = vec![Item { name: "ship".into(), cost: keys.base_cost }];
    let most_cost = keys.most_cost.as_ref().map(|most| most.value.clone());
    let yard = Yard { prices: PriceList { frames, parts, most_cost, is_fine: true }, source: table.clone() };
    match keys.most_cost.filter(|_| !yard.can_build(&yard.bare(0))) {
        Some(most) => Err(most
            .error("no ship can be built for this")
            .code(Code::Conflict)
            .hint("raise it above the `base_cost`")),
        None => Ok(Arc::new(yard)),
    }
}

impl Yard {
    fn part(&self, figure: &str) -> Option<usize> {
        self.prices.parts.iter().position(|part| part.name == figure)
    }

    fn points(&self, blueprint: &Blueprint, figure: &str) -> u64 {
        self.part(figure).map_or(0, |part| blueprint.parts[part])
    }

    fn figures_fit(&self, blueprint: &Blueprint) -> bool {
        self.points(blueprint, HIT_POINTS) > 0 && blueprint.parts.iter().all(|&points| points <= MOST_POINTS)
    }
}

impl Shipyard for Yard {
    fn prices(&self) -> &PriceList {
        &self.prices
    }

    fn fit(&self, group: &mut Value) -> Result<Option<Cost>> {
        let mut cost = self.prices.frames[0].cost.clone();
        for (figure, value) in FIGURES.into_iter().filter_map(|figure| Some((figure, group.get(figure)?))) {
            let points = value.number(0.0..=MOST_POINTS as f64)?;
            match self.part(figure) {
                Some(part) => cost.add(&self.prices.parts[part].cost, points),
                None if points > 0.0 => return Ok(None),
                None => {}
            }
        }
        Ok(Some(cost.rounded()))
    }

    fn useful(&self, side: Side, battle: &dyn Ruleset) -> Result<Useful> {
        if self.prices.most_cost.is_none() {
            return Err(self
                .source
                .missing("most_cost")
                .hint("give `most_cost` the most that one ship may cost"));
        }
        let meets_ships = battle.listings()[side.enemy()].iter().any(|group| group.count > 0);
        let bombards = side == Side::Attacker && battle.planet().is_some();
        for (figure, is_needed) in
            [(ATTACK_SHIPS, meets_ships && side == Side::Attacker), (ATTACK_PLANETS, bombards)]
        {
            if is_needed && self.part(figure).is_none() {
                let error = Diagnostic::new(format!(
                    "this battle cannot be won without `{figure}`, which has no price"
                ));
                let place = self.source.get("price").unwrap_or(&self.source);
                return Err(place
                    .place(error)
                    .code(Code::Missing)
                    .of_key(figure)
                    .hint("give it one in the shipyard"));
            }
        }
        let is_useful = |&part: &usize| match self.prices.parts[part].name.as_str() {
            ATTACK_SHIPS => meets_ships,
            ATTACK_PLANETS => bombards,
            _ => true,
        };
        Ok(Useful { frames: vec![0], parts: (0..self.prices.parts.len()).filter(is_useful).collect() })
    }

    fn bare(&self, frame: usize) -> Blueprint {
        Blueprint {
            frame,
            parts: self.prices.parts.iter().map(|part| u64::from(part.name == HIT_POINTS)).collect(),
        }
    }

    fn can_build(&self, blueprint: &Blueprint) -> bool {
        self.figures_fit(blueprint) && !self.prices.is_too_dear(blueprint)
    }

    fn figures(&self, blueprint: &Blueprint) -> Option<Value> {
        self.figures_fit(blueprint).then(|| self.written(blueprint))
    }

    fn written(&self, blueprint: &Blueprint) -> Value {
        // A ship that names no attack would get a warning.
        let stated = FIGURES
            .into_iter()
            .filter(|&figure| figure == ATTACK_SHIPS || self.points(blueprint, figure) > 0);
        Value::table_of(
            "units",
            stated.map(|figure| Value::new(figure, self.points(blueprint, figure) as f64)),
        )
    }

    fn omissions(&self) -> Vec<String> {
        let sentence = "The shipyard has no price for `shields`, so these ships have none.";
        Vec::from_iter(self.part("shields").is_none().then(|| sentence.into()))
    }

    fn role(&self, blueprint: &Blueprint) -> String {
        let price = self.prices.cost(blueprint).total().unwrap_or(0.0);
        let has = |figure| {
            let each = self.part(figure).and_then(|part| self.prices.parts[part].cost.total()).unwrap_or(0.0);
            each * self.points(blueprint, figure) as f64 > MINOR_SHARE * price
        };
        let role = match (has(ATTACK_SHIPS), has(ATTACK_PLANETS)) {
            (true, true) => "Hybrid",
            (true, false) => "Fighter",
            (false, true) => "Bomber",
            (false, false) => "Decoy",
        };
        role.into()
    }
}
