//! What the player saw in earlier battles against the same enemy.

use diagnostic::{Code, Result, quoted};
use input::{Given, Value, either, names};
use serde::Deserialize;

use super::{
    ranges::Range,
    setup::{EARLIER_BATTLES, Setup, name_of},
    template::Template,
};
use crate::engine::{PlanetState, Ruleset, Side, Winner};

const MOST_BATTLES: usize = 20;

/// A figure counts as seen if it is within this share of it. No search could match a planet's energy to the point.
const SLACK: f64 = 0.015;

#[derive(Deserialize)]
struct Keys {
    /// The player's own.
    side: Option<Side>,
    sent: Value,
    winner: Option<Given<Winner>>,
    rounds: Option<Value>,
    cycles: Option<Value>,
    survivors: Option<Value>,
    planet: Option<Value>,
    #[serde(default)]
    hits: Vec<Given<HitKeys>>,
    /// Whether the enemy's destroyed ships stay lost. Otherwise it is taken to have rebuilt them.
    #[serde(default)]
    losses_last: bool,
}

#[derive(Deserialize)]
struct HitKeys {
    by: Value,
    on: Value,
    damage: Value,
}

/// A group, by its place in its side's list. Without one, it is the planet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Party {
    pub(crate) side: Side,
    pub(crate) place: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Seen {
    Winner(Winner),
    Rounds,
    Survivors(Side, usize),
    /// One of [`PlanetState::KEYS`].
    Planet(usize),
    Hit {
        by: Party,
        on: Party,
    },
}

/// One thing that was seen, and the ends between which a battle must give it.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    pub(crate) seen: Seen,
    pub(crate) ends: [f64; 2],
    /// Such as "the survivors of `Sentinel`".
    pub(crate) name: String,
    pub(crate) source: Value,
}

#[derive(Clone, Debug)]
pub(crate) struct EarlierBattle {
    /// With the fleet that the player had then.
    pub(crate) template: Template,
    pub(crate) sightings: Vec<Sighting>,
}

/// An enemy's group, and the count that an earlier battle has left it.
pub(crate) type Loss = (Side, usize, f64);

/// A name stands for the side's group or the design of that name, so that only the count has to be given.
fn sent(own: &[Value], sent: &Value) -> Vec<Value> {
    let named = |count: &Value| {
        let keys = [
            Value { content: count.key.as_str().into(), key: "name".into(), ..count.clone() },
            Value { key: "count".into(), ..count.clone() },
        ];
        Value { span: count.span.clone(), ..Value::table_of("units", keys) }
    };
    let groups = match sent.named_amounts().filter(|_| sent.get("count").is_none()) {
        Some(counts) => counts.iter().map(named).collect(),
        None => sent.list().to_vec(),
    };
    let whole = |group: Value| {
        let name = name_of(&group).map(names::fold);
        let Some(mut known) = own.iter().find(|it| name_of(it).map(names::fold) == name).cloned() else {
            return group;
        };
        known.take("wave");
        group.over(&known)
    };
    groups.into_iter().map(whole).collect()
}

/// A name is looked for on both sides, unless it starts with one, as `defender.Scout` does.
fn party(battle: &dyn Ruleset, typed: &str, at: &Value) -> Result<Party> {
    let prefixed = |side: Side| {
        typed
            .split_once('.')
            .filter(|(first, _)| names::fold(first) == side.key())
            .map(|(_, name)| (side, name))
    };
    let (only, name) =
        Side::BOTH.into_iter().find_map(prefixed).map_or((None, typed), |(side, name)| (Some(side), name));
    let listings = battle.listings();
    let sides = Side::BOTH.into_iter().filter(|&side| only.is_none_or(|only| only == side));
    let groups = sides.flat_map(|side| {
        listings[side].iter().map(move |it| (it.name.as_str(), Party { side, place: Some(it.place) }))
    });
    let planet = battle.planet().map(|_| ("planet", Party { side: Side::Defender, place: None }));
    let known = Vec::from_iter(groups.chain(planet));
    if known.iter().filter(|(own, _)| names::fold(own) == names::fold(name)).count() > 1 {
        let error = at.error(format!("both sides had a group named {}", quoted(name))).code(Code::Ambiguous);
        return Err(error.hint(format!("write \"attacker.{name}\" or \"defender.{name}\"")));
    }
    names::choose("group of that battle", name, &known).map_err(|error| at.place(error))
}

fn sighting(seen: Seen, name: String, source: &Value) -> Result<Sighting> {
    let [low, high] = match Range::read(source, String::new(), None) {
        Some(range) => range?.ends,
        None => {
            [source.whole(0..=u64::MAX).map(|whole| whole as f64).or_else(|_| source.number(0.0..=1e15))?; 2]
        }
    };
    let slack = |end: f64| if matches!(seen, Seen::Hit { .. }) { 0.5 } else { SLACK * end };
    Ok(Sighting { seen, ends: [low - slack(low), high + slack(high)], name, source: source.clone() })
}

fn sightings(keys: &Given<Keys>, battle: &dyn Ruleset) -> Result<Vec<Sighting>> {
    either(&keys.source, "rounds", "cycles")?;
    let mut all = Vec::from_iter(keys.winner.as_ref().map(|winner| Sighting {
        seen: Seen::Winner(winner.value),
        ends: [1.0; 2],
        name: "this winner".into(),
        source: winner.source.clone(),
    }));
    for length in keys.rounds.iter().chain(&keys.cycles) {
        all.push(sighting(Seen::Rounds, format!("the number of {}", length.key.to_lowercase()), length)?);
    }
    if let Some(survivors) = &keys.survivors {
        let wrong =
            || survivors.must_be("a table of counts").hint("write `survivors = { Scout = 0, Sentinel = 9 }`");
        for entry in survivors.named_amounts().ok_or_else(wrong)? {
            // TOML makes a table of `defender.Scout`.
            let dotted = entry.entries().iter().map(|count| (format!("{}.{}", entry.key, count.key), count));
            for (name, count) in dotted.chain((!entry.is_table()).then(|| (entry.key.clone(), &entry))) {
                let Party { side, place: Some(place) } = party(battle, &name, count)? else {
                    return Err(count
                        .error("a planet has no survivors")
                        .hint("give what was left of it under `planet`"));
                };
                all.push(sighting(
                    Seen::Survivors(side, place),
                    format!("the survivors of {}", quoted(&name)),
                    count,
                )?);
            }
        }
    }
    if let Some(planet) = &keys.planet {
        if battle.planet().is_none() {
            return Err(planet
                .error("the defender has no planet")
                .code(Code::Conflict)
                .hint("give it one, or leave this out"));
        }
        planet.allow(&PlanetState::KEYS)?;
        for (index, key) in PlanetState::KEYS.into_iter().enumerate() {
            all.extend(
                planet
                    .get(key)
                    .map(|left| sighting(Seen::Planet(index), format!("the planet's `{key}`"), left))
                    .transpose()?,
            );
        }
    }
    for hit in &keys.hits {
        let [by, on] = [&hit.by, &hit.on].map(|name| party(battle, name.text()?, name));
        let (by, on) = (by?, on?);
        if by.side == on.side || battle.hit(by.side, by.place.map(|_| 0), on.place.map(|_| 0)).is_none() {
            return Err(hit
                .error("a battle has no such hit")
                .code(Code::Conflict)
                .hint("name a group of each side, in Ferion or Aleryos"));
        }
        let name = format!("a hit by {} on {}", quoted(hit.by.text()?), quoted(hit.on.text()?));
        all.push(sighting(Seen::Hit { by, on }, name, &hit.damage)?);
    }
    if all.is_empty() {
        let error = keys.error("this earlier battle says nothing of how it went").code(Code::Missing);
        return Err(error.hint("give its `winner`, `survivors`, `rounds`, `planet` or `hits`"));
    }
    Ok(all)
}

/// A slip in the player's own figures must not be blamed on their guess at the enemy.
fn check_own_survivors(sightings: &[Sighting], battle: &dyn Ruleset, side: Side) -> Result<()> {
    let has_won = sightings.iter().any(|it| matches!(it.seen, Seen::Winner(Winner::Attacker)));
    let mut wiped_out = Vec::new();
    for group in &battle.listings()[side] {
        let is_of_it = |it: &&Sighting| matches!(it.seen, Seen::Survivors(owner, place) if (owner, place) == (side, group.place));
        let Some(left) = sightings.iter().find(is_of_it) else { continue };
        if left.ends[0] > group.count as f64 {
            let message =
                format!("more of {} survived than the {} that were sent", quoted(&group.name), group.count);
            return Err(left.source.error(message).code(Code::Conflict).hint("correct this or `sent`"));
        }
        wiped_out.extend((left.ends[1] < 1.0).then_some(left));
    }
    match wiped_out.first() {
        Some(left)
            if has_won && side == Side::Attacker && wiped_out.len() == battle.listings()[side].len() =>
        {
            let error =
                left.source.error("an attacker with no survivors cannot have won").code(Code::Conflict);
            Err(error.hint("correct this or `winner`"))
        }
        _ => Ok(()),
    }
}

impl Template {
    pub(crate) fn after_losses(mut self, losses: &[Loss]) -> Self {
        for &(side, place, count) in losses {
            let guessed = self
                .setup
                .guesses
                .iter_mut()
                .filter(|_| side == Side::Defender)
                .flat_map(|it| &mut it.side.units);
            let mut groups = self.setup.sides[side].units.iter_mut().chain(guessed);
            groups.nth(place).into_iter().for_each(|group| group.set(Value::new("count", count)));
        }
        self
    }
}

impl Setup {
    /// Its earlier battles against one guess, in order, and the enemy's losses that last until today.
    pub(crate) fn earlier_battles(
        &self,
        today: &Template,
        ranges: &[Range],
        players_side: Side,
    ) -> Result<(Vec<EarlierBattle>, Vec<Loss>)> {
        let entries = self.top.get(EARLIER_BATTLES).map_or(&[][..], Value::list);
        if let Some(extra) = entries.get(MOST_BATTLES) {
            let error =
                extra.error(format!("there are more than the limit of {MOST_BATTLES} earlier battles"));
            return Err(error.code(Code::Limit).hint("keep the latest"));
        }
        let mut battles = Vec::new();
        let mut losses = Vec::new();
        for entry in entries {
            let keys: Given<Keys> = entry.read()?;
            let side = keys.side.unwrap_or(players_side);
            let template = today
                .clone()
                .after_losses(&losses)
                .with_units(side, sent(&self.sides[side].units, &keys.sent));
            let battle = template.filled(ranges, &vec![0.5; ranges.len()]).battle()?;
            let sightings = sightings(&keys, &*battle)?;
            check_own_survivors(&sightings, &*battle, side)?;
            for sighting in sightings.iter().filter(|_| keys.losses_last) {
                if let Seen::Survivors(owner, place) = sighting.seen
                    && owner != side
                {
                    losses.push((owner, place, sighting.source.whole(0..=u64::MAX)? as f64));
                }
            }
            battles.push(EarlierBattle { template, sightings });
        }
        Ok((battles, losses))
    }
}
