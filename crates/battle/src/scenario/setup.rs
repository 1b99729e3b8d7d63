//! A scenario as it is written: its parts are known, and their figures are not yet checked.

use std::collections::HashSet;

use diagnostic::{Code, Diagnostic, Result};
use input::{Content, Value, names};

use crate::{
    engine::{Side, Sides},
    rules::Game,
};

/// The keys at the top of every game's scenario.
pub(super) const TOP_KEYS: [&str; 8] =
    ["rules", "designs", "designs_file", SHIPYARD, "guesses", EARLIER_BATTLES, "attacker", "defender"];
pub(crate) const SHIPYARD: &str = "shipyard";
pub(crate) const EARLIER_BATTLES: &str = "earlier_battles";

const MAX_GUESSES: usize = 32;

/// A scenario that can be changed, and then checked or saved.
#[derive(Clone, Debug)]
pub struct Setup {
    pub(crate) game: Game,
    /// The keys at the top, other than those below.
    pub(crate) top: Value,
    pub(crate) designs: Vec<Value>,
    pub(crate) sides: Sides<SideSetup>,
    /// Each is laid over the defender.
    pub(crate) guesses: Vec<Guess>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SideSetup {
    /// All but `units`.
    pub(crate) keys: Value,
    pub(crate) units: Vec<Value>,
}

#[derive(Clone, Debug)]
pub(crate) struct Guess {
    pub(crate) name: String,
    /// Its keys still have `name`.
    pub(crate) side: SideSetup,
}

fn take_list(table: &mut Value, key: &str) -> Vec<Value> {
    table.take(key).map_or(Vec::new(), |list| list.list().into())
}

/// The `name` of a group or a design, if it has one.
pub(crate) fn name_of(table: &Value) -> Option<&str> {
    table.get("name")?.text().ok()
}

impl SideSetup {
    fn read(table: &Value) -> Result<Self> {
        let mut keys = table.table()?.clone();
        Ok(Self { units: take_list(&mut keys, "units"), keys })
    }

    fn to_value(&self, key: &str) -> Value {
        let mut table = Value { key: key.into(), ..self.keys.clone() };
        table.set(Value::new("units", Content::List(self.units.clone())));
        table
    }

    fn is_blank(&self) -> bool {
        self.units.is_empty() && self.keys == Value::default()
    }
}

fn guesses(tables: &[Value]) -> Result<Vec<Guess>> {
    let mut taken = HashSet::new();
    let mut guess = |table: &Value| {
        let name = table.table()?.get("name").ok_or_else(|| table.missing("name"))?;
        let folded = names::fold(name.text()?);
        if folded.is_empty() || !taken.insert(folded) {
            return Err(name
                .error("this guess has no name of its own")
                .hint("give each guess another `name`"));
        } else if taken.len() > MAX_GUESSES {
            let error = name.error(format!("there are more than the limit of {MAX_GUESSES} guesses"));
            return Err(error.code(Code::Limit).hint("keep the strongest"));
        }
        Ok(Guess { name: name.text()?.into(), side: SideSetup::read(table)? })
    };
    tables.iter().map(&mut guess).collect()
}

impl Setup {
    /// The text of a scenario that names its game, and nothing else.
    pub fn blank_text(game: Game) -> String {
        format!("rules = \"{}\"\n", game.rulebook().key)
    }

    /// That scenario.
    pub fn blank(game: Game) -> Self {
        let top = Value::new("", Content::Table(vec![Value::new("rules", game.rulebook().key)]));
        Self { game, top, designs: Vec::new(), sides: Sides::default(), guesses: Vec::new() }
    }

    /// Sorts a scenario file's values into its parts.
    pub fn read(mut top: Value) -> Result<Self> {
        let Some(rules) = top.get("rules") else {
            if top.get("fleets").is_none() {
                let own_keys = Game::ALL.iter().flat_map(|game| (game.rulebook().keys)().top);
                top.allow(&Vec::from_iter(TOP_KEYS.into_iter().chain(own_keys)))?;
            }
            let lines =
                Vec::from_iter(Game::ALL.iter().map(|&game| format!("`{}`", Self::blank_text(game).trim())));
            return Err(top
                .missing("rules")
                .hint(format!("start the file with one of {}", lines.join(", "))));
        };
        Ok(Self {
            game: rules.choice("game", &Game::by_key())?,
            designs: take_list(&mut top, "designs"),
            guesses: guesses(&take_list(&mut top, "guesses"))?,
            sides: Sides::try_new(|side| {
                top.take(side.key()).map_or(Ok(SideSetup::default()), |it| SideSetup::read(&it))
            })?,
            top,
        })
    }

    /// Whose rules it is fought by.
    pub fn game(&self) -> Game {
        self.game
    }

    /// Takes what a pasted text did not show as empty.
    pub fn take_unseen_as_empty(&mut self) {
        for side in Side::BOTH {
            self.sides[side].keys.take("unseen");
        }
    }

    /// Whether it has earlier battles.
    pub fn has_history(&self) -> bool {
        self.top.get(EARLIER_BATTLES).is_some_and(|battles| !battles.list().is_empty())
    }

    /// Whether anything at all is said of the defender.
    pub fn has_defender(&self) -> bool {
        !self.sides.defender.is_blank() || !self.guesses.is_empty()
    }

    /// Takes out what the last report said of its planet, but for its units.
    pub(crate) fn forget_report(&mut self) {
        self.sides.defender.keys = Value::default();
        if let Some(mut settings) = self.top.get("settings").cloned() {
            settings.take("plunder");
            self.top.set(settings);
        }
    }

    /// Takes away the defender, and any guesses at it.
    pub fn forget_defender(&mut self) {
        if self.sides.defender.keys.get("coordinates").is_some() {
            self.forget_report();
        }
        self.sides.defender = SideSetup::default();
        self.guesses.clear();
    }

    /// Gives a side's groups these counts.
    pub fn set_counts(&mut self, side: Side, counts: impl Iterator<Item = u64>) {
        for (group, count) in self.sides[side].units.iter_mut().zip(counts) {
            group.set(Value::new("count", count as f64));
        }
    }

    /// Makes a side's own fleet the defender, in open space, for a new attacker to be designed against it.
    pub fn turn_round(&mut self, side: Side) -> Result<()> {
        if self.sides[side].units.is_empty() {
            let error = Diagnostic::new(format!("the {} has no fleet to find a counter to", side.key()));
            return Err(error
                .code(Code::NoUnits)
                .of_key("counter")
                .hint("list your own ships on that side, or choose the other `side`"));
        }
        let shared = (self.game.rulebook().keys)().sides.attacker;
        // Research goes with its player, and what serves only one side of a battle stays behind.
        let research = |keys: &Value| {
            let is_kept =
                |it: &&Value| it.is_table() && shared.iter().any(|key| names::same_key(&it.key, key));
            Value::table_of("", keys.entries().iter().filter(is_kept).cloned())
        };
        let attacker = SideSetup { keys: research(&self.sides[side.enemy()].keys), units: Vec::new() };
        let mut defender = SideSetup { keys: research(&self.sides[side].keys), ..self.sides[side].clone() };
        defender.units.iter_mut().for_each(|group| _ = group.take("wave"));
        self.sides = Sides { attacker, defender };
        self.guesses.clear();
        self.top.take(EARLIER_BATTLES);
        Ok(())
    }

    /// Gives a side an empty group of each priced design that no group has.
    pub fn offer_designs(&mut self, side: Side) {
        let sides = [&self.sides.attacker, &self.sides.defender]
            .into_iter()
            .chain(self.guesses.iter().map(|it| &it.side));
        let fielded: HashSet<_> =
            sides.flat_map(|side| &side.units).filter_map(name_of).map(names::fold).collect();
        let priced = self.designs.iter().filter(|design| design.get("cost").is_some()).filter_map(name_of);
        let group = |name| {
            Value::new("units", Content::Table(vec![Value::new("name", name), Value::new("count", 0.0)]))
        };
        self.sides[side].units.extend(priced.filter(|name| !fielded.contains(&names::fold(name))).map(group));
    }

    /// The file that it was read from, with what has changed since. Comments stay.
    pub fn save_over(&self, text: &str) -> Result<String> {
        let mut root = self.top.clone();
        for side in Side::BOTH.into_iter().filter(|&side| !self.sides[side].is_blank()) {
            root.set(self.sides[side].to_value(side.key()));
        }
        let guesses = self.guesses.iter().map(|guess| guess.side.to_value("guesses")).collect();
        for (key, entries) in [("designs", self.designs.clone()), ("guesses", guesses)] {
            if !entries.is_empty() {
                root.set(Value::new(key, Content::List(entries)));
            }
        }
        root.rewrite(text)
    }
}
