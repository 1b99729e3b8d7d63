//! One figure of a scenario, found by a path such as `attacker.cruiser` or `defender.planet.energy`.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Content, Value, names};

use super::{
    checked::Scenario,
    setup::{SHIPYARD, Setup, SideSetup, name_of},
};
use crate::engine::{Ruleset, Side};

/// Where a figure is.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FigurePath {
    table: Table,
    keys: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Table {
    Top,
    Design(usize),
    Side(Owner),
    Group(Owner, usize),
}

/// What lists groups.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Owner {
    Side(Side),
    Guess(usize),
}

/// The one whose name the steps start with, and the steps after it. A name may have points of its own, as `Mk.2` does.
fn named<'a, T: Copy>(steps: &'a [&'a str], known: &[(String, T)]) -> Option<(T, &'a [&'a str])> {
    (1..=steps.len()).rev().find_map(|length| {
        let typed = names::fold(&steps[..length].join("."));
        known.iter().find(|(name, _)| names::fold(name) == typed).map(|&(_, found)| (found, &steps[length..]))
    })
}

/// The steps without a first one that only says which list a name is in.
fn after<'a>(list: &str, steps: &'a [&'a str]) -> &'a [&'a str] {
    if steps.len() > 1 && names::same_key(steps[0], list) { &steps[1..] } else { steps }
}

impl FigurePath {
    fn new(table: Table, keys: &[&str]) -> Self {
        Self { table, keys: keys.iter().map(|key| key.to_lowercase().replace([' ', '-'], "_")).collect() }
    }
}

impl Setup {
    /// `scenario` is this, checked. It has the names that the results show, such as `cruiser (wave 2)`.
    pub(crate) fn find_figure(&self, scenario: &Scenario, path: &str) -> Result<FigurePath> {
        let steps: Vec<_> = path.split('.').map(|step| step.trim().trim_matches(['"', '\''])).collect();
        let keys = (self.game.rulebook().keys)();
        let sides = Side::BOTH.map(|side| (side.key().into(), Owner::Side(side)));
        let guesses =
            Vec::from_iter(self.guesses.iter().map(|guess| guess.name.clone()).zip((0..).map(Owner::Guess)));
        let designs =
            self.designs.iter().enumerate().filter_map(|(index, it)| Some((name_of(it)?.to_owned(), index)));

        let (owner, rest) = match named(&steps, &sides).or_else(|| named(after("guesses", &steps), &guesses))
        {
            Some(found) => found,
            None if keys.top.iter().chain([&SHIPYARD]).any(|key| names::same_key(steps[0], key)) => {
                return Ok(FigurePath::new(Table::Top, &steps));
            }
            None => match named(after("designs", &steps), &Vec::from_iter(designs)) {
                Some((design, rest @ [_, ..])) => return Ok(FigurePath::new(Table::Design(design), rest)),
                _ => return Err(self.unknown_figure(scenario, path)),
            },
        };
        let side_keys = &keys.sides[if let Owner::Side(side) = owner { side } else { Side::Defender }];
        match named(after("units", rest), &self.groups_of(scenario, owner)) {
            Some((group, [])) => Ok(FigurePath::new(Table::Group(owner, group), &["count"])),
            Some((group, rest)) => Ok(FigurePath::new(Table::Group(owner, group), rest)),
            None if rest
                .first()
                .is_some_and(|first| side_keys.iter().any(|key| names::same_key(first, key))) =>
            {
                Ok(FigurePath::new(Table::Side(owner), rest))
            }
            None => Err(self.unknown_figure(scenario, path)),
        }
    }

    /// Each group's name in the results and then its name as typed, with its place in the owner's list.
    fn groups_of(&self, scenario: &Scenario, owner: Owner) -> Vec<(String, usize)> {
        let shown = |battle: &dyn Ruleset, side| {
            Vec::from_iter(battle.as_listed(side).iter().map(|it| it.name.clone()))
        };
        let (setup, shown) = match owner {
            Owner::Side(side) => (&self.sides[side], shown(scenario.battle(), side)),
            Owner::Guess(index) => {
                let battle = scenario.battles().nth(index).map_or(scenario.battle(), |(_, battle)| battle);
                (
                    &self.guesses[index].side,
                    shown(battle, Side::Defender).split_off(self.sides.defender.units.len()),
                )
            }
        };
        let typed = setup.units.iter().map(|group| name_of(group).unwrap_or_default().to_owned());
        shown.into_iter().zip(0..setup.units.len()).chain(typed.zip(0..)).collect()
    }

    fn unknown_figure(&self, scenario: &Scenario, path: &str) -> Diagnostic {
        let keys = (self.game.rulebook().keys)();
        let mut known = Vec::new();
        let sides = Side::BOTH.map(|side| (side.key(), Owner::Side(side)));
        for (name, owner) in
            sides.into_iter().chain(self.guesses.iter().map(|it| &it.name[..]).zip((0..).map(Owner::Guess)))
        {
            known.extend(self.groups_of(scenario, owner).iter().map(|(group, _)| format!("{name}.{group}")));
        }
        for side in Side::BOTH {
            known.extend(keys.sides[side].iter().map(|key| format!("{}.{key}", side.key())));
        }
        let nearest = names::nearest(path, known.iter().map(String::as_str).chain(keys.top));
        let guess = nearest.map_or(String::new(), |nearest| format!("did you mean `{nearest}`? "));
        Diagnostic::new(format!("the scenario has no figure {}", quoted(path)))
            .code(Code::UnknownKey)
            .hint(format!("{guess}A group must be in the scenario to be varied, if only with `count = 0`"))
    }

    pub(crate) fn set_figure(&mut self, path: &FigurePath, content: Content) -> Result<()> {
        let table = match path.table {
            Table::Top => &mut self.top,
            Table::Design(index) => &mut self.designs[index],
            Table::Side(owner) => &mut self.side_of(owner).keys,
            Table::Group(owner, index) => &mut self.side_of(owner).units[index],
        };
        set_within(table, &path.keys, content)
    }

    fn side_of(&mut self, owner: Owner) -> &mut SideSetup {
        match owner {
            Owner::Side(side) => &mut self.sides[side],
            Owner::Guess(index) => &mut self.guesses[index].side,
        }
    }
}

fn set_within(table: &mut Value, keys: &[String], content: Content) -> Result<()> {
    let [key, deeper @ ..] = keys else { return Ok(()) };
    // A shipyard's chassis and components are found by name.
    if let (Content::List(entries), [_, ..]) = (&mut table.content, deeper) {
        let known = Vec::from_iter(
            entries.iter().zip(0_usize..).filter_map(|(it, index)| Some((name_of(it)?, index))),
        );
        let index = names::choose("name", key, &known)?;
        return set_within(&mut entries[index], deeper, content);
    }
    let mut value = Value::new(key, content.clone());
    if !deeper.is_empty() {
        value = table.take(key).unwrap_or(Value { key: key.clone(), ..Value::default() });
        if let Some(entries) = value.named_amounts() {
            value.content = Content::Table(entries);
        } else if !matches!(value.content, Content::List(_)) {
            return Err(Diagnostic::new(format!("{} has no figures of its own", quoted(key)))
                .hint("end the path there"));
        }
        set_within(&mut value, deeper, content)?;
    }
    table.set(value);
    Ok(())
}
