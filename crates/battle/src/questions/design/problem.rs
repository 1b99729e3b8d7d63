//! A request for designs, checked against its scenario.

use diagnostic::{Code, Diagnostic, Result, quoted};
use input::Value;

use super::{
    answer::DesignRequest,
    fleet::{Squadron, Yard, group},
};
use crate::{
    engine::{AnyBattle, Job, Ruleset, Side},
    questions::{
        enemies::{Belief, Possible},
        readings::every_reading,
    },
    scenario::{SHIPYARD, Setup, Template, name_of},
};

/// One enemy that a fleet must beat, under one reading.
#[derive(Clone)]
pub(super) struct Case {
    /// Which guess it is of.
    pub(super) guess: usize,
    pub(super) switch: String,
    /// Its figures within the ranges, in words.
    enemy: String,
    /// Whether it is under the reading that the odds would be for.
    pub(super) is_usual: bool,
    template: Template,
}

impl Case {
    fn new(guess: usize, possible: &Possible, shares: &[f64], is_usual: bool) -> Self {
        let (switch, enemy) = (possible.switch.clone(), possible.in_words(shares));
        Self { guess, switch, enemy, is_usual, template: possible.template(shares) }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        (self.guess, &self.switch, &self.enemy) == (other.guess, &other.switch, &other.enemy)
    }
}

pub(super) struct Problem<'a> {
    pub(super) request: &'a DesignRequest,
    pub(super) job: Job<'a>,
    pub(super) yard: Yard,
    /// The side's groups that stay.
    pub(super) kept: Vec<Value>,
    /// The names that a new design must not have.
    pub(super) taken: Vec<String>,
    belief: Belief,
}

fn refusal(key: &str, code: Code, message: impl Into<String>, hint: &str) -> Diagnostic {
    Diagnostic::new(message).code(code).hint(hint).of_key(key)
}

fn check_request(setup: &Setup, request: &DesignRequest, battle: &dyn Ruleset) -> Result<()> {
    let has_enemy = battle.listings()[request.side.enemy()].iter().any(|group| group.count > 0);
    let has_spoils =
        battle.planet().is_some_and(|it| it.state.buildings > 0 || it.has_troops && it.state.population > 0);
    Err(if !has_enemy && (request.side == Side::Defender || battle.planet().is_none()) {
        let message =
            format!("the {} has no units, so there is nothing to design against", request.side.enemy().key());
        refusal(
            "scenario",
            Code::NoUnits,
            message,
            "add the enemy's groups, with a range for each figure that you do not know",
        )
    } else if request.side == Side::Defender && !setup.guesses.is_empty() {
        refusal(
            "side",
            Code::Conflict,
            "the defence to design cannot also be guessed at",
            "remove the guesses",
        )
    } else if request.intact.is_some() && (request.side == Side::Defender || !has_spoils) {
        let hint = "design for the attacker, and give the planet its `buildings` and `population`";
        refusal("intact", Code::Conflict, "there is no planet here to take intact", hint)
    } else {
        return Ok(());
    })
}

impl<'a> Problem<'a> {
    pub(super) fn new(setup: &Setup, request: &'a DesignRequest, job: Job<'a>) -> Result<Self> {
        let scenario = setup.check_figures()?;
        let Some(shipyard) = Template::each_guess(setup)?.swap_remove(0).shipyard else {
            let error = setup.top.missing(SHIPYARD);
            return Err(match setup.game.rulebook().shipyard {
                Some(_) => error.hint(
                    "add a [shipyard] with your game's prices; the examples that end in `shipyard` show how",
                ),
                None => refusal(
                    "scenario",
                    Code::Conflict,
                    format!("{}'s ships cannot be designed", setup.game),
                    "`battle plan` with a budget chooses among them",
                ),
            });
        };
        check_request(setup, request, scenario.battle())?;
        let useful = scenario
            .battles()
            .map(|(_, battle)| shipyard.useful(request.side, battle))
            .collect::<Result<Vec<_>>>()?;
        let useful = useful.into_iter().max_by_key(|it| it.parts.len()).expect("there is a battle");
        let own = &setup.sides[request.side].units;
        let problem = Self {
            request,
            job,
            yard: Yard { shipyard, useful },
            kept: if request.keeps_fleet { own.clone() } else { Vec::new() },
            taken: own
                .iter()
                .filter(|_| request.keeps_fleet || setup.has_history())
                .chain(&setup.designs)
                .filter_map(name_of)
                .map(String::from)
                .collect(),
            belief: Belief::new(setup, Some(request.side), job)?,
        };
        problem.check_budget()?;
        Ok(problem)
    }

    fn check_budget(&self) -> Result<()> {
        let Some(budget) = &self.request.budget else { return Ok(()) };
        let Yard { shipyard, useful } = &self.yard;
        let prices = shipyard.prices();
        let used = Vec::from_iter(
            prices
                .frames
                .iter()
                .chain(&prices.parts)
                .flat_map(|item| &item.cost.0)
                .map(|(name, _)| name.as_str()),
        );
        if let Some((unknown, _)) =
            budget.resources().find(|(name, _)| !used.iter().any(|used| input::names::same_key(used, name)))
        {
            return Err(refusal(
                "budget",
                Code::UnknownName,
                format!("no price in the shipyard is in {}", quoted(&unknown)),
                "name the resources of its prices, or give one sum",
            ));
        }
        if let Some(missing) =
            used.iter().find(|name| budget.resources().next().is_some() && budget.of(name).is_none())
        {
            let what =
                if missing.is_empty() { "the prices that name no resource".into() } else { quoted(missing) };
            return Err(refusal(
                "budget",
                Code::Missing,
                format!("the budget says nothing of {what}"),
                "give each resource an amount, if only 0, or give one sum",
            ));
        }
        let shares = useful.frames.iter().map(|&frame| prices.cost(&shipyard.bare(frame)).share_of(budget));
        if shares.fold(f64::INFINITY, f64::min) > 1.0 {
            return Err(refusal(
                "budget",
                Code::OutOfRange,
                "this budget does not pay for one ship",
                "state it in the same terms as the shipyard's prices",
            ));
        }
        Ok(())
    }

    /// All the side's groups, in the game's own figures. `None` if a design has none.
    fn units(&self, fleet: &[Squadron]) -> Option<Vec<Value>> {
        let built = |(squadron, name): (&Squadron, String)| {
            let mut figures = self.yard.shipyard.figures(&squadron.blueprint)?;
            figures.set(Value::new("cost", self.yard.price(&squadron.blueprint)));
            Some(group(&name, squadron.count, &figures))
        };
        self.kept
            .iter()
            .cloned()
            .map(Some)
            .chain(fleet.iter().zip(self.yard.names(fleet, &self.taken)).map(built))
            .collect()
    }

    /// `None` if it breaks a limit of the game's.
    pub(super) fn battle(&self, case: &Case, fleet: &[Squadron]) -> Option<AnyBattle> {
        let mut template = case.template.clone();
        template.setup.sides[self.request.side].units = self.units(fleet)?;
        template.battle().ok()
    }

    /// Up to `most` trials in each case, if they take no more than `time`, but enough to see the rarer result a few times.
    pub(super) fn affordable_trials(&self, cases: &[Case], fleet: &[Squadron], time: f64, most: f64) -> u64 {
        let each = cases
            .iter()
            .filter_map(|case| Some(self.battle(case, fleet)?.choose(self.job.engine).ok()?.time))
            .sum::<f64>();
        let rare = 1.0 / self.request.win.min(1.0 - self.request.win);
        (time / each.max(1.0)).min(most * (rare / 20.0).max(1.0).sqrt()).max(rare * (most / 100.0).sqrt())
            as u64
    }

    pub(super) fn is_narrowed(&self) -> bool {
        self.belief.guesses[0].main.is_narrowed()
    }

    /// The same cases under every reading. Which rules are open depends on the fleet, unless earlier battles have narrowed them.
    pub(super) fn with_readings(&self, cases: &[Case], fleet: &[Squadron]) -> Result<Vec<Case>> {
        let mut all = cases.to_vec();
        for case in cases.iter().filter(|_| !self.is_narrowed()) {
            for (switch, _) in
                self.battle(case, fleet).iter().flat_map(|battle| every_reading(&**battle, self.request.side))
            {
                let template = case.template.clone().with_switch(&switch)?;
                all.push(Case { switch, is_usual: false, template, ..case.clone() });
            }
        }
        Ok(all)
    }

    fn mains(&self) -> impl Iterator<Item = (usize, &Possible)> {
        self.belief.guesses.iter().map(|guess| &guess.main).enumerate()
    }

    /// Each guess's largest enemy, to start a search with.
    pub(super) fn first_cases(&self) -> Vec<Case> {
        self.mains().map(|(guess, main)| Case::new(guess, main, &main.largest(), true)).collect()
    }

    fn hardest(&self, guess: usize, possible: &Possible, fleet: &[Squadron], is_usual: bool) -> Result<Case> {
        let mut meeting = possible.clone();
        meeting.today.setup.sides[self.request.side].units = self.units(fleet).unwrap_or_default();
        Ok(Case::new(guess, possible, &meeting.hardest(self.request.side, self.job)?, is_usual))
    }

    /// The hardest enemy for a fleet under each guess.
    pub(super) fn usual_cases(&self, fleet: &[Squadron]) -> Result<Vec<Case>> {
        self.mains().map(|(guess, main)| self.hardest(guess, main, fleet, true)).collect()
    }

    /// The same, and under each other reading that earlier battles allow.
    pub(super) fn cases(&self, fleet: &[Squadron]) -> Result<Vec<Case>> {
        let mut cases = self.usual_cases(fleet)?;
        for (number, guess) in self.belief.guesses.iter().enumerate() {
            for other in guess.others.iter().filter(|other| other.is_narrowed()) {
                cases.push(self.hardest(number, other, fleet, false)?);
            }
        }
        Ok(cases)
    }

    /// What an answer that holds in these cases takes for granted.
    pub(super) fn assumptions(&self, cases: &[Case]) -> Vec<String> {
        let enemies = cases.iter().filter(|case| case.is_usual).map(|case| case.enemy.clone());
        [self.belief.assumptions(enemies), self.yard.shipyard.omissions()].concat()
    }
}
