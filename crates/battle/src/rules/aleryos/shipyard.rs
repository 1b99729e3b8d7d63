//! Aleryos's shipyard: chassis, and the components that go into them.

use std::{collections::HashSet, sync::Arc};

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Amount, Content, Given, Value, Whole, either, names, numbers::trimmed};
use serde::Deserialize;

use super::rules::{CHASSIS, Kind};
use crate::engine::{AnyShipyard, Blueprint, Cost, Item, PriceList, Ruleset, Shipyard, Side, Useful};

type Points = Amount<10_000_000_000>;
type Mass = Amount<1_000_000_000_000>;

const MOST_ENTRIES: usize = 200;

/// Of one component in a ship, and of a ship's shots.
const MOST_FITTED: u64 = 1_000_000;

#[derive(Deserialize)]
struct Keys {
    chassis: Vec<Given<Chassis>>,
    #[serde(default)]
    components: Vec<Given<Component>>,
    most_cost: Option<Cost>,
}

#[derive(Clone, Debug, Deserialize)]
struct Chassis {
    name: String,
    /// One of the game's eleven, which gives the dodge cap. It is the name, if that is one of them.
    class: Option<String>,
    #[serde(default)]
    kind: Kind,
    mass: Mass,
    cost: Cost,
    hull: Points,
    #[serde(default)]
    shield: Points,
    /// How many components it has room for.
    slots: Option<Whole<0, MOST_FITTED>>,
    /// The most that they may weigh together.
    capacity: Option<Mass>,
}

#[derive(Clone, Debug, Deserialize)]
struct Component {
    name: String,
    mass: Mass,
    cost: Cost,
    #[serde(default)]
    hull: Points,
    #[serde(default)]
    shield: Points,
    shots: Option<Whole<0, MOST_FITTED>>,
    damage: Option<Points>,
    attack: Option<Points>,
    #[serde(default)]
    monarch: bool,
    slots: Option<Whole<0, MOST_FITTED>>,
    /// In one ship.
    most: Option<Whole<0, MOST_FITTED>>,
}

impl Component {
    fn shots(&self) -> u64 {
        self.shots.map_or(u64::from(self.damage.or(self.attack).is_some()), |shots| shots.0)
    }

    fn attack(&self) -> f64 {
        self.attack.map_or(self.damage.unwrap_or_default().0 * self.shots() as f64, |attack| attack.0)
    }

    fn slots(&self) -> u64 {
        self.slots.map_or(1, |slots| slots.0)
    }
}

#[derive(Debug)]
struct Yard {
    prices: PriceList,
    chassis: Vec<Given<Chassis>>,
    components: Vec<Given<Component>>,
    source: Value,
}

fn check_names<'a>(entries: impl Iterator<Item = (&'a str, &'a Value)>, what: &str) -> Result<()> {
    let mut taken = HashSet::new();
    for (name, entry) in entries {
        if name.is_empty() || !taken.insert(names::fold(name)) {
            let error =
                entry.get("name").unwrap_or(entry).error(format!("{} cannot name this {what}", quoted(name)));
            return Err(error.code(Code::Conflict).hint("give each a name of its own"));
        } else if taken.len() > MOST_ENTRIES {
            let error =
                entry.error(format!("the shipyard has more than the limit of {MOST_ENTRIES} of these"));
            return Err(error.code(Code::Limit).hint("leave out those that you would never build"));
        }
    }
    Ok(())
}

/// The one of the game's classes that a chassis is of. An orbital defence has none.
fn class_of(chassis: &Given<Chassis>) -> Result<Option<String>> {
    let classes = Vec::from_iter(CHASSIS.iter().flat_map(|(_, names)| names.map(|name| (name, names[0]))));
    let class = match (chassis.kind.is_fleet(), chassis.source.get("class")) {
        (false, _) => return Ok(None),
        (true, Some(class)) => class.choice("class of chassis", &classes)?,
        (true, None) => names::choose("", &chassis.name, &classes).map_err(|_| {
            chassis
                .source
                .missing("class")
                .hint("say which of the game's chassis this is, such as frigate or cruiser")
        })?,
    };
    Ok(Some(class.into()))
}

pub(super) fn read(table: &Value) -> Result<AnyShipyard> {
    let Keys { mut chassis, components, most_cost } = table.read()?;
    check_names(chassis.iter().map(|it| (it.name.as_str(), &it.source)), "chassis")?;
    check_names(components.iter().map(|it| (it.name.as_str(), &it.source)), "component")?;
    for own in &mut chassis {
        own.value.class = class_of(own)?;
        let figures = [("mass", own.mass.0), ("hull", own.hull.0), ("cost", own.cost.total().unwrap_or(0.0))];
        if let Some(empty) =
            figures.iter().find(|(_, figure)| *figure < 0.001).and_then(|(key, _)| own.source.get(key))
        {
            return Err(empty
                .must_be("above 0")
                .code(Code::OutOfRange)
                .hint("give the figure of the empty chassis"));
        }
    }
    for own in &components {
        either(&own.source, "damage", "attack")?;
        if own.monarch && own.attack() == 0.0 {
            return Err(own.source.missing("damage").hint("a monarch weapon needs its `damage`"));
        }
    }
    let item = |name: &str, cost: &Cost| Item { name: name.into(), cost: cost.clone() };
    let prices = PriceList {
        frames: chassis.iter().map(|it| item(&it.name, &it.cost)).collect(),
        parts: components.iter().map(|it| item(&it.name, &it.cost)).collect(),
        most_cost,
        is_fine: false,
    };
    Ok(Arc::new(Yard { prices, chassis, components, source: table.clone() }))
}

impl Yard {
    fn fitted<'a>(&'a self, blueprint: &'a Blueprint) -> impl Iterator<Item = (&'a Component, u64)> {
        self.components
            .iter()
            .map(|it| &it.value)
            .zip(blueprint.parts.iter().copied())
            .filter(|&(_, count)| count > 0)
    }

    fn sum(&self, blueprint: &Blueprint, of: impl Fn(&Component) -> f64) -> f64 {
        self.fitted(blueprint).map(|(component, count)| of(component) * count as f64).sum::<f64>() + 0.0
    }

    /// Why the game's figures cannot describe a design, if they cannot.
    fn mismatch(&self, blueprint: &Blueprint) -> Option<&'static str> {
        let weapons = || self.fitted(blueprint).map(|(it, _)| it).filter(|it| it.attack() > 0.0);
        if weapons().any(|it| it.monarch) && weapons().any(|it| !it.monarch) {
            Some("a ship's shots are all alike, so a monarch weapon cannot share it with an ordinary one")
        } else if self.chassis[blueprint.frame].kind == Kind::Civilian && weapons().next().is_some() {
            Some("a civilian has no weapons")
        } else if self.sum(blueprint, |it| it.shots() as f64) > MOST_FITTED as f64 {
            Some("a ship can have 1,000,000 shots at most")
        } else {
            None
        }
    }

    /// The limit that a design breaks, if it breaks one.
    fn excess(&self, blueprint: &Blueprint) -> Option<String> {
        let Chassis { name, slots, capacity, .. } = &*self.chassis[blueprint.frame];
        let over = |used: f64, most: Option<f64>, what: &str| {
            let [used, most] =
                [used, most.filter(|&most| used > most * (1.0 + 1e-12))?].map(|it| trimmed(it, 3));
            Some(format!("these components need {used} {what}, and the chassis {} has {most}", quoted(name)))
        };
        let too_many = || {
            let (component, _) =
                self.fitted(blueprint).find(|(it, count)| it.most.is_some_and(|most| *count > most.0))?;
            Some(format!("a ship can have only {} of {}", component.most?.0, quoted(&component.name)))
        };
        over(self.sum(blueprint, |it| it.slots() as f64), slots.map(|slots| slots.0 as f64), "slots")
            .or_else(|| over(self.sum(blueprint, |it| it.mass.0), capacity.map(|mass| mass.0), "of capacity"))
            .or_else(too_many)
    }

    fn blueprint(&self, chassis: &Value, components: Option<&Value>) -> Result<Blueprint> {
        fn by_name(items: &[Item]) -> Vec<(&str, usize)> {
            items.iter().map(|item| item.name.as_str()).zip(0..).collect()
        }
        let mut blueprint =
            self.bare(chassis.choice("chassis of the shipyard", &by_name(&self.prices.frames))?);
        let Some(components) = components else { return Ok(blueprint) };
        let wrong = || {
            components.must_be("names that each have a count").hint("write it like \"3 Laser, 1 Plating\"")
        };
        for entry in components.named_amounts().ok_or_else(wrong)? {
            let part = names::choose("component", &entry.key, &by_name(&self.prices.parts))
                .map_err(|error| entry.place(error))?;
            blueprint.parts[part] += entry.whole(0..=MOST_FITTED)?;
        }
        match self.mismatch(&blueprint).map(String::from).or_else(|| self.excess(&blueprint)) {
            Some(fault) => Err(components
                .error(fault)
                .code(Code::Conflict)
                .hint("take a component out, or use another chassis")),
            None => Ok(blueprint),
        }
    }
}

impl Shipyard for Yard {
    fn prices(&self) -> &PriceList {
        &self.prices
    }

    fn fit(&self, group: &mut Value) -> Result<Option<Cost>> {
        // A group with its own hull and no components is written out in full, and its chassis is one of the game's.
        let components = group.take("components");
        if components.is_none() && (group.get("hull").is_some() || group.get("chassis").is_none()) {
            return Ok(None);
        }
        let chassis = group.take("chassis").ok_or_else(|| group.missing("chassis"))?;
        let blueprint = self.blueprint(&chassis, components.as_ref())?;
        let figures = self.figures(&blueprint).unwrap_or_default();
        let is_built = |own: &&Value| {
            figures.get(&own.key).is_some()
                || ["damage", "dodge", "total_mass"].iter().any(|key| names::same_key(&own.key, key))
        };
        if let Some(own) = group.entries().iter().find(is_built) {
            let error =
                own.error(format!("{} follows from this group's chassis and components", quoted(&own.key)));
            return Err(error.code(Code::Conflict).hint("leave it out, or leave out the `components`"));
        }
        *group = std::mem::take(group).over(&figures);
        Ok(Some(self.prices.cost(&blueprint)))
    }

    fn useful(&self, side: Side, _: &dyn Ruleset) -> Result<Useful> {
        let frames = Vec::from_iter(
            (0..self.chassis.len()).filter(|&at| side == Side::Defender || self.chassis[at].kind.is_fleet()),
        );
        for chassis in frames.iter().map(|&frame| &self.chassis[frame]) {
            let is_bounded = |it: &&Given<Component>| {
                it.most.is_some()
                    || chassis.slots.is_some() && it.slots() > 0
                    || chassis.capacity.is_some() && it.mass.0 > 0.0
                    || self.prices.most_cost.as_ref().is_some_and(|most| it.cost.share_of(most) > 0.0)
            };
            if let Some(endless) = self.components.iter().find(|it| !is_bounded(it)) {
                let message = format!(
                    "nothing limits how many of {} fit on {}",
                    quoted(&endless.name),
                    quoted(&chassis.name)
                );
                return Err(chassis
                    .error(message)
                    .code(Code::Missing)
                    .hint("give the chassis its `slots` or its `capacity`"));
            }
        }
        if frames.is_empty() {
            let error = Diagnostic::new(format!("the shipyard has no chassis for the {}", side.key()))
                .code(Code::Missing);
            return Err(self.source.place(error).hint("add one under [[shipyard.chassis]]"));
        }
        Ok(Useful { frames, parts: (0..self.components.len()).collect() })
    }

    fn can_build(&self, blueprint: &Blueprint) -> bool {
        self.mismatch(blueprint).is_none()
            && self.excess(blueprint).is_none()
            && !self.prices.is_too_dear(blueprint)
    }

    /// The manual has a ship's whole attack split equally over its shots.
    fn figures(&self, blueprint: &Blueprint) -> Option<Value> {
        let chassis = &self.chassis[blueprint.frame];
        let mut keys = vec![
            Value::new("kind", chassis.kind.key()),
            Value::new("hull", chassis.hull.0 + self.sum(blueprint, |it| it.hull.0)),
            Value::new("shield", chassis.shield.0 + self.sum(blueprint, |it| it.shield.0)),
            Value::new("shots", self.sum(blueprint, |it| it.shots() as f64)),
            Value::new("attack", self.sum(blueprint, Component::attack)),
            Value::new("monarch", Content::Switch(self.fitted(blueprint).any(|(it, _)| it.monarch))),
        ];
        if let Some(class) = &chassis.class {
            keys.extend([
                Value::new("chassis", class.as_str()),
                Value::new("chassis_mass", chassis.mass.0),
                Value::new("component_mass", self.sum(blueprint, |it| it.mass.0)),
            ]);
        }
        self.mismatch(blueprint).is_none().then(|| Value::table_of("units", keys))
    }

    fn written(&self, blueprint: &Blueprint) -> Value {
        let components = self.fitted(blueprint).map(|(it, count)| Value::new(&it.name, count as f64));
        let chassis = Value::new("chassis", self.chassis[blueprint.frame].name.as_str());
        Value::table_of("units", [chassis, Value::table_of("components", components)])
    }

    fn role(&self, blueprint: &Blueprint) -> String {
        let chassis = &self.chassis[blueprint.frame].name;
        let power = |&(it, count): &(&Component, u64)| it.attack() * count as f64;
        match self.fitted(blueprint).filter(|it| power(it) > 0.0).max_by(|a, b| power(a).total_cmp(&power(b)))
        {
            Some((weapon, _)) => format!("{} {chassis}", weapon.name),
            None => format!("Decoy {chassis}"),
        }
    }
}
