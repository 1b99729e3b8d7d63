//! A scenario that has been checked and can be fought.

use std::{collections::HashSet, sync::Arc};

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::{Value, names};

use super::{
    designs::{refuse_designs_file, shipyard},
    setup::{EARLIER_BATTLES, Guess, SHIPYARD, Setup, TOP_KEYS},
};
use crate::{
    engine::{AnyBattle, Draft, GROUP_KEYS, Keys, Lineup, Ruleset, Shipyard, Side, Sides},
    rules::Game,
};

/// A battle that has been checked and can be fought.
#[derive(Clone, Debug)]
pub struct Scenario {
    game: Game,
    /// The battle against each guess at the defender, or the one battle with no name.
    battles: Vec<(Option<String>, AnyBattle)>,
    warnings: Vec<Diagnostic>,
    /// What it was read from, if that has ranges or earlier battles. The battles then have the middle of each range.
    half_known: Option<Arc<Setup>>,
    /// The only other readings of the open rules that earlier battles allow, each with its own enemy.
    pub(crate) readings_left: Option<Vec<(String, AnyBattle)>>,
}

impl Scenario {
    /// Reads a scenario file's text.
    pub fn parse(text: &str) -> Result<Self> {
        Setup::read(Value::parse(text)?)?.check()
    }

    /// Whose rules it is fought by.
    pub fn game(&self) -> Game {
        self.game
    }

    /// What in the text is valid but probably not meant.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// What it was read from, if that has ranges or earlier battles.
    pub(crate) fn half_known(&self) -> Option<&Setup> {
        self.half_known.as_deref()
    }

    /// Refuses it for a question that needs one enemy, such as "count missiles".
    pub fn refuse_ranges(&self, question: &str) -> Result<()> {
        let error = || {
            Diagnostic::new(format!("a scenario with ranges or earlier battles cannot be used to {question}"))
        };
        self.half_known()
            .map_or(Ok(()), |_| Err(error().code(Code::Conflict).hint("give one number for each figure")))
    }

    /// The same with exactly these enemies.
    pub(crate) fn with_battles(&self, battles: Vec<(Option<String>, AnyBattle)>) -> Self {
        Self { game: self.game, battles, warnings: Vec::new(), half_known: None, readings_left: None }
    }

    /// The battle against the first guess, or the one battle.
    pub(crate) fn battle(&self) -> &dyn Ruleset {
        &*self.battles[0].1
    }

    /// The battle against each guess, or the one battle.
    pub(crate) fn battles(&self) -> impl ExactSizeIterator<Item = (Option<&str>, &dyn Ruleset)> + Clone {
        self.battles.iter().map(|(guess, battle)| (guess.as_deref(), &**battle))
    }

    /// The battle against the guess with this name, which is needed only if there are several.
    pub(crate) fn against(&self, guess: Option<&str>) -> Result<&dyn Ruleset> {
        let known: Vec<_> = self.battles().filter_map(|(name, battle)| Some((name?, battle))).collect();
        let battle = match (guess, known.len()) {
            (None, ..=1) => Ok(self.battle()),
            (Some(_), 0) => Err(Diagnostic::new("this scenario has no guesses").hint("leave the guess out")),
            (Some(guess), _) => names::choose("guess", guess, &known),
            (None, _) => {
                let names: Vec<_> = known.iter().map(|(name, _)| quoted(name)).collect();
                let error =
                    Diagnostic::new("this scenario has several guesses at the defender").code(Code::Missing);
                Err(error.hint(format!("choose a guess: {}", names.join(", "))))
            }
        };
        battle.map_err(|error| error.of_key("guess"))
    }
}

impl Setup {
    /// Checks every figure, against each guess.
    pub fn check(&self) -> Result<Scenario> {
        let scenario = self.check_figures()?;
        if scenario.battle().listings().attacker.iter().all(|group| group.count == 0) {
            let attacker = &self.sides.attacker;
            let place = attacker.units.first().unwrap_or(&attacker.keys);
            let error = self.top.place(place.error("the attacker has no units")).code(Code::NoUnits);
            return Err(
                error.hint("add a group under [[attacker.units]], with a `name` and a `count` above 0")
            );
        }
        Ok(scenario)
    }

    /// The same, for a question that needs no fleet.
    pub fn check_figures(&self) -> Result<Scenario> {
        refuse_designs_file(&self.top)?;
        let shipyard = shipyard(self.game, &self.top)?;
        let ranges = self.ranges()?;
        let battles_at = |share: f64, warnings: &mut Vec<Diagnostic>| {
            let setup = self.filled(&ranges, &vec![share; ranges.len()]);
            let guesses = setup.guesses.iter().map(Some).chain(setup.guesses.is_empty().then_some(None));
            let battle = |guess: Option<&Guess>| {
                let battle = setup
                    .battle(guess, shipyard.as_deref(), warnings)
                    .map_err(|error| explain_key(error, self.game))?;
                Ok((guess.map(|guess| guess.name.clone()), battle))
            };
            guesses.map(battle).collect::<Result<Vec<_>>>()
        };
        for end in [0.0, 1.0].into_iter().filter(|_| !ranges.is_empty()) {
            battles_at(end, &mut Vec::new())?;
        }
        let mut warnings = Vec::new();
        let battles = battles_at(0.5, &mut warnings)?;
        let mut seen = HashSet::new();
        warnings.retain(|warning| seen.insert((warning.span.clone(), warning.message.clone())));
        Ok(Scenario {
            game: self.game,
            battles,
            warnings: warnings.into_iter().map(Diagnostic::warning).collect(),
            half_known: (self.has_history() || !ranges.is_empty()).then(|| Arc::new(self.clone())),
            readings_left: None,
        })
    }

    pub(super) fn battle(
        &self,
        guess: Option<&Guess>,
        shipyard: Option<&dyn Shipyard>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<AnyBattle> {
        let rulebook = self.game.rulebook();
        let own_keys = (rulebook.keys)();
        let mut top = self.top.allow(&[&TOP_KEYS[..], &own_keys.top].concat())?.clone();
        for key in ["rules", SHIPYARD, EARLIER_BATTLES] {
            top.take(key);
        }
        // What was sorted out of the top can be left there only as a second spelling.
        top.allow(&own_keys.top).map_err(given_twice)?;

        let fit = |group: &mut Value| shipyard.map_or(Ok(None), |shipyard| shipyard.fit(group));
        let lineup = |side: Side| {
            let guess = guess.filter(|_| side == Side::Defender).map(|guess| &guess.side);
            let mut keys = self.sides[side].keys.clone();
            if let Some(guess) = guess {
                let mut guessed = guess.keys.clone();
                guessed.take("name");
                keys = guessed.over(&keys);
            }
            keys.allow(&[&own_keys.sides[side][..], &["units"]].concat())?
                .allow(&own_keys.sides[side])
                .map_err(given_twice)?;
            Ok::<_, Diagnostic>(Lineup {
                side,
                owner: format!("the {}", side.key()),
                keys,
                units: &self.sides[side].units,
                guessed: guess.map_or(&[], |guess| &guess.units),
                designs: &self.designs,
                outfitter: &fit,
            })
        };
        let sides = Sides::try_new(lineup)?;
        for side in Side::BOTH {
            sides[side].doubt_fractions(rulebook.percent_keys, warnings);
        }
        (rulebook.read)(&Draft { top: &top, sides, is_guess: guess.is_some() }, warnings)
    }
}

fn given_twice(mut error: Diagnostic) -> Diagnostic {
    error.message = format!("{} is given twice", quoted(error.key.as_deref().unwrap_or_default()));
    error.code(Code::Conflict).hint("keep one, and spell it the same way throughout")
}

fn home_of(key: &str, keys: &Keys) -> Option<&'static str> {
    let homes = [
        ([&TOP_KEYS[..], &keys.top].concat(), "at the top of the file, above the first heading"),
        (
            [&GROUP_KEYS[..], &keys.group].concat(),
            "in a group, under [[attacker.units]] or [[defender.units]]",
        ),
        ([&["units"][..], &keys.sides.attacker].concat(), "under [attacker] or [defender]"),
        (keys.sides.defender.clone(), "under [defender]"),
    ];
    homes
        .into_iter()
        .find(|(keys, _)| keys.iter().any(|known| names::same_key(key, known)))
        .map(|(_, home)| home)
}

/// Says of an unknown key if it belongs in another place or another game.
fn explain_key(mut error: Diagnostic, game: Game) -> Diagnostic {
    let Some(key) = error.key.as_deref().filter(|_| error.code == Code::UnknownKey) else { return error };
    let home = |game: Game| home_of(key, &(game.rulebook().keys)());
    let reason = match (home(game), Game::ALL.iter().find(|&&other| home(other).is_some())) {
        (Some(home), _) => format!(": it belongs {home}"),
        (_, Some(owner)) => format!(": it is a key of {owner}, and this scenario's rules are {game}'s"),
        _ if ["players", "planets", "fleets", "orders"].contains(&key) => {
            ": this is a campaign, which `battle campaign` plays".into()
        }
        _ => String::new(),
    };
    error.message += &reason;
    error
}
