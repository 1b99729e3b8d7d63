//! One playing of a campaign, as all can see it or as one player does.

use std::{collections::HashSet, sync::atomic::AtomicBool};

use diagnostic::{Code, Diagnostic, Result, quoted};
use dice::trials::Halt;
use input::names;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    model::{Campaign, Step, World},
    play::{Clash, Observer, War, WorldState},
};
use crate::{
    engine::{self, Fought, PlanetState, Side, Winner},
    report::{self, MAX_EVENTS, Report},
    rules::Game,
};

/// What happened, and how things stand at the end.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Story {
    /// With `trial`, it gives this story again.
    pub seed: u64,
    /// Its number among the seed's.
    pub trial: u64,
    /// The player whose knowledge this is.
    pub viewer: Option<String>,
    /// Every player.
    pub players: Vec<String>,
    /// The last day on which anything happens.
    pub day: u64,
    /// In the order of events.
    pub news: Vec<News>,
    /// Every planet.
    pub planets: Vec<PlanetView>,
    /// Every fleet, or the viewer's own.
    pub fleets: Vec<FleetView>,
    /// The other ways to read the game's open rules under which the same dice give a planet to another player.
    pub readings: Vec<StoryReading>,
    /// The reports that the news links to, by name.
    #[serde(skip)]
    pub reports: Vec<(String, Report)>,
    /// What the file should have said.
    #[serde(skip)]
    pub warnings: Vec<Diagnostic>,
}

/// How one playing ends for a planet under another reading of the game's open rules.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct StoryReading {
    /// The line of the campaign that chooses it.
    pub switch: String,
    /// The planet.
    pub planet: String,
    /// Who holds it then, as far as the viewer would know.
    pub player: String,
}

/// What one player is told.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct News {
    /// When.
    pub day: u64,
    /// Who is told.
    pub player: String,
    /// What.
    pub text: String,
    /// The file name of the battle's report.
    pub report: Option<String>,
}

/// A planet as it is, or as the viewer last saw it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PlanetView {
    /// Its name, or its coordinates.
    pub name: String,
    /// Its coordinates.
    pub at: String,
    /// Who holds it.
    pub owner: String,
    /// The day that `state` is of. Both are `None` for an enemy's planet that the viewer has not fought at.
    pub seen: Option<u64>,
    /// Its figures.
    pub state: Option<PlanetState>,
    /// What it builds. An enemy's is not known.
    pub queue: Option<Vec<String>>,
}

/// A fleet at the end.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct FleetView {
    /// Its name.
    pub name: String,
    /// Whose it is.
    pub owner: String,
    /// Where it is, or was lost.
    pub at: String,
    /// Its groups.
    pub units: Vec<GroupView>,
}

/// A group at the end.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct GroupView {
    /// Its name.
    pub name: String,
    /// The ships that it began with.
    pub count: u64,
    /// Those that are left.
    pub survivors: u64,
    /// Their average health, in percent.
    pub health: Option<f64>,
}

/// Keeps only what the viewer witnesses, so that nothing else can be shown by mistake.
struct Narrator {
    viewer: Option<usize>,
    story: Story,
    /// Each planet as it was after the last battle there that the viewer was in.
    seen: Vec<WorldState>,
    /// The events that reports may still hold.
    room: u64,
}

fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(24).collect()
}

impl Narrator {
    fn knows(&self, player: usize) -> bool {
        self.viewer.is_none_or(|viewer| viewer == player)
    }

    fn tell(&mut self, war: &War, player: usize, text: String, report: Option<&str>) {
        if self.knows(player) {
            self.story.news.push(News {
                day: war.day,
                player: war.campaign.players[player].name.clone(),
                text,
                report: report.map(String::from),
            });
        }
    }

    /// Files a battle's report, and gives its name.
    fn file(&mut self, war: &War, clash: &Clash) -> Fought<String> {
        let mut report =
            report::record(Game::Ferion, clash.battle, f64::INFINITY, &mut clash.dice.clone(), war.halt)?;
        report.seed = self.story.seed.to_string();
        report.trial = self.story.trial;
        report.day = Some(war.day);
        report.place = Some(war.campaign.name_of(clash.place));
        report.players = clash.players.map(|&player| war.campaign.players[player].name.clone());
        let stem = format!(
            "day-{}-{}-{}",
            war.day,
            slug(&war.campaign.name_of(clash.place)),
            slug(&report.players.attacker)
        );
        let mut names = (1..)
            .map(|number| if number == 1 { format!("{stem}.json") } else { format!("{stem}-{number}.json") });
        let name =
            names.find(|name| self.story.reports.iter().all(|(taken, _)| taken != name)).unwrap_or_default();
        self.room = self.room.saturating_sub(report.waves[0].events.as_ref().map_or(0, Vec::len) as u64);
        self.story.reports.push((name.clone(), if self.room > 0 { report } else { report.summary() }));
        Ok(name)
    }
}

impl Observer for Narrator {
    fn battle(&mut self, war: &War, clash: Clash) -> Fought {
        if !Side::BOTH.into_iter().any(|side| self.knows(clash.players[side])) {
            return Ok(());
        }
        let campaign = war.campaign;
        let report = self.file(war, &clash)?;
        let place = campaign.name_of(clash.place);
        let losses = |side: Side| {
            let all = engine::units(&clash.battle.groups[side]);
            format!("{} of {all}", all - clash.outcome.survivors[side].iter().sum::<u64>())
        };
        for side in Side::BOTH {
            let enemy = &campaign.players[clash.players[side.enemy()]].name;
            let result = match (side, clash.outcome.winner == Winner::Attacker, clash.world.is_some()) {
                (Side::Attacker, true, true) => format!("We took {place} from {enemy}"),
                (Side::Defender, true, true) => format!("{enemy} took {place} from us"),
                (Side::Attacker, true, false) => format!("We destroyed {enemy}'s ships at {place}"),
                (Side::Defender, true, false) => format!("{enemy} destroyed our ships at {place}"),
                (Side::Attacker, false, false) => format!("{enemy}'s ships fought us off at {place}"),
                (Side::Defender, false, false) => format!("We fought {enemy} off at {place}"),
                (Side::Attacker, false, true) => format!("{enemy} held {place} against us"),
                (Side::Defender, false, true) => format!("We held {place} against {enemy}"),
            };
            let text =
                format!("{result}. We lost {} ships, and they lost {}.", losses(side), losses(side.enemy()));
            self.tell(war, clash.players[side], text, Some(&report));
        }
        for fleet in clash
            .cleared
            .iter()
            .filter(|&&fleet| war.fleets[fleet].has_ships())
            .map(|&fleet| &campaign.fleets[fleet])
        {
            self.tell(war, fleet.owner, format!("The battle cleared the orders of {}.", fleet.name), None);
        }
        let Some((world, before)) = clash.world else { return Ok(()) };
        let state = &war.worlds[world];
        let name = &campaign.worlds[world].name;
        self.seen[world] = state.clone();
        if clash.outcome.winner == Winner::Attacker && !state.queue.is_empty() {
            self.tell(war, state.owner, format!("Orin has {name} build: {}.", state.queue.join(", ")), None);
        }
        if self.viewer.is_none() && state.planet.recovery.is_none() && before.is_some_and(|day| day < war.day)
        {
            let warning = Diagnostic::new(format!(
                "{} is attacked on two days, and has no daily figures to recover by",
                quoted(name)
            ));
            self.story.warnings.push(
                warning
                    .code(Code::Missing)
                    .hint("give it `energy_per_day` and `troops_per_day`, if only as 0")
                    .warning(),
            );
        }
        Ok(())
    }

    fn step(&mut self, war: &War, index: usize, step: Step) {
        let fleet = &war.campaign.fleets[index];
        let place = war.campaign.name_of(step.to);
        let text = match step.attacks {
            _ if !war.fleets[index].has_ships() => {
                format!("{} has no ships left to go to {place}.", fleet.name)
            }
            true => format!("{} found no enemy at {place}.", fleet.name),
            false => format!("{} reached {place}.", fleet.name),
        };
        self.tell(war, fleet.owner, text, None);
    }
}

impl Campaign {
    /// Plays the campaign once. With a `viewer`, the story has only what that player knows.
    pub fn story(&self, viewer: Option<&str>, seed: u64, trial: u64, cancel: &AtomicBool) -> Result<Story> {
        let players: Vec<_> = self.players().zip(0_usize..).collect();
        let viewer = viewer.map(|name| names::choose("player", name, &players)).transpose();
        let viewer = viewer.map_err(|error| error.of_key("viewer"))?;
        let mut story = self.usual_story(viewer, seed, trial, cancel)?;
        // How a war would have gone under other rules tells a player of ships that are hidden.
        for (switch, campaign) in self.other_readings().filter(|_| viewer.is_none()) {
            // A reading under which a battle meets a limit has no end to show.
            let Ok(other) = campaign.usual_story(viewer, seed, trial, cancel) else { continue };
            let changed = other
                .planets
                .into_iter()
                .zip(&story.planets)
                .filter(|(other, usual)| other.owner != usual.owner);
            let reading = |(other, _): (PlanetView, _)| StoryReading {
                switch: switch.clone(),
                planet: other.name,
                player: other.owner,
            };
            story.readings.extend(changed.map(reading));
        }
        Ok(story)
    }

    /// What the file probably does not mean, of the fleets and planets that the viewer knows.
    fn doubts(&self, narrator: &Narrator) -> Vec<Diagnostic> {
        let steps = self.orders.iter().flat_map(|order| &order.steps);
        let targets: HashSet<_> = steps.filter(|step| step.attacks).map(|step| step.to).collect();
        let is_told = |(world, seen): &(&World, &WorldState)| match narrator.viewer {
            None => targets.contains(&world.at),
            Some(_) => seen.attacked.is_some(),
        };
        let worlds = self.worlds.iter().zip(&narrator.seen).filter(is_told);
        let fleets = self.fleets.iter().filter(|fleet| narrator.knows(fleet.owner));
        let warnings =
            worlds.flat_map(|(world, _)| &world.warnings).chain(fleets.flat_map(|fleet| &fleet.warnings));
        let mut warnings = Vec::from_iter(warnings.cloned());
        if narrator.viewer.is_some() {
            // The line that a warning quotes could hold what the viewer must not see.
            warnings.iter_mut().for_each(|warning| warning.span = None);
        }
        warnings
    }

    fn usual_story(
        &self,
        viewer: Option<usize>,
        seed: u64,
        trial: u64,
        cancel: &AtomicBool,
    ) -> Result<Story> {
        let name = |player: usize| self.players[player].name.clone();
        let mut war = War::new(self, seed, trial, Halt::on(cancel));
        let story = Story {
            seed,
            trial,
            viewer: viewer.map(name),
            players: self.players().map(String::from).collect(),
            ..Story::default()
        };
        let mut narrator = Narrator { viewer, story, seen: war.worlds.clone(), room: 4 * MAX_EVENTS };
        war.play(&mut narrator)?;

        let today = war.day.max(1);
        let planets = self.worlds.iter().zip(&narrator.seen).map(|(world, seen)| {
            let is_own = narrator.knows(seen.owner);
            let day = if is_own { Some(today) } else { seen.attacked };
            let state = day.map(|day| seen.on(day, world).state);
            let queue = is_own.then(|| seen.queue.clone());
            PlanetView {
                name: world.name.clone(),
                at: world.at.to_string(),
                owner: name(seen.owner),
                seen: day,
                state,
                queue,
            }
        });
        let fleets =
            self.fleets.iter().zip(&war.fleets).filter(|(fleet, _)| narrator.knows(fleet.owner)).map(
                |(fleet, state)| {
                    let units = fleet.groups.iter().zip(&state.ships).map(|(group, ships)| {
                        let left = ships.iter().map(|&points| points as f64).sum::<f64>();
                        let full = group.design.most_hit_points as f64;
                        let health = (!ships.is_empty()).then(|| 100.0 * left / full / ships.len() as f64);
                        GroupView {
                            name: group.name.clone(),
                            count: group.count,
                            survivors: ships.len() as u64,
                            health,
                        }
                    });
                    FleetView {
                        name: fleet.name.clone(),
                        owner: name(fleet.owner),
                        at: self.name_of(state.at),
                        units: units.collect(),
                    }
                },
            );
        let doubts = self.doubts(&narrator);
        let mut story =
            Story { day: today, planets: planets.collect(), fleets: fleets.collect(), ..narrator.story };
        story.warnings.extend(doubts);
        story
            .warnings
            .sort_by_key(|warning| (warning.message.clone(), warning.span.as_ref().map(|span| span.start)));
        story.warnings.dedup();
        Ok(story)
    }
}
