//! From chunks to a [`Save`]. A layout is chosen by the fields that a record has, not by its release.

mod game;
mod link_graph;
mod places;
mod replacements;
mod vehicles;

use std::{
    collections::BTreeSet,
    io::Read,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use diagnostic::{Code, Diagnostic, Result};

#[cfg(test)]
pub(super) use self::places::is_as_built;
use super::{
    Map, Save,
    file::{self, Chunk, Chunks, NEWEST, PATCHED, damaged},
    newgrf::Claim,
};

/// The size of the game's pools of stations, towns, industries, order lists and models.
const POOL: usize = 64_000;

/// What a save cannot do without, beside its map.
const NEEDED: [&[u8; 4]; 10] =
    [b"DATE", b"PATS", b"ECMY", b"PLYR", b"CITY", b"INDY", b"STNN", b"CAPA", b"VEHS", b"ORDL"];

/// A save whose references have yet to be followed.
#[derive(Default)]
struct Draft {
    save: Save,
    /// Days since year 0, on the calendar and on the economy's clock.
    days: [i64; 2],
    places: places::Loose,
    fleet: vehicles::Loose,
    replacements: replacements::Loose,
}

impl Save {
    /// Reads a save of OpenTTD 12 to 15 or of JGR's Patch Pack, as a stream. Nothing comes of a file that is not whole.
    pub fn read(file: impl Read, cancel: &AtomicBool) -> Result<Self> {
        let (version, body) = file::open(file, cancel)?;
        let read = |body: &mut dyn Read| Draft::read(version, Chunks::new(body), cancel);
        file::read_ahead(body, &read).map_err(|error| match error.code {
            Code::Damaged if version & PATCHED != 0 => {
                let hint = "load it in the newest release of JGR's Patch Pack, and save it again";
                file::patch_pack(&format!(
                    "a patch pack, in a layout that cannot be read ({})",
                    error.message
                ))
                .hint(hint)
            }
            Code::Damaged if version > NEWEST => {
                let message =
                    format!("this save (version {version}) is newer than OpenTTD 15, and cannot be read");
                Diagnostic::new(message).code(Code::NewerVersion).hint(format!(
                    "look for a newer theorycraft; to this one it seems that {}",
                    error.message
                ))
            }
            _ => error,
        })
    }

    /// What a reader of its figures should know.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.doubts.notes();
        if self.locale.currency.is_none() {
            notes.push("The save does not hold its currency's rate, so money is in pounds.".into());
        }
        notes
    }

    /// A warning, if it is newer than any that has been tested.
    pub fn warning(&self) -> Option<Diagnostic> {
        let message = format!("this save (version {}) is newer than OpenTTD 15", self.version);
        (self.version > NEWEST).then(|| {
            Diagnostic::new(message)
                .code(Code::NewerVersion)
                .hint("it can be read, but the game's rules may have changed")
        })
    }
}

impl Draft {
    fn read(version: u16, mut chunks: Chunks<impl Read>, cancel: &AtomicBool) -> Result<Save> {
        let mut draft = Self::default();
        let mut seen = BTreeSet::new();
        draft.save.doubts.patch_pack = version & PATCHED != 0;
        // The rest of the patch pack's version says nothing, and the releases that can be read have OpenTTD 15's map.
        draft.save.version = if draft.save.doubts.patch_pack { NEWEST } else { version };
        while let Some(chunk) = chunks.next()? {
            let name = chunk.name;
            if !seen.insert(name) || seen.len() > 1000 {
                return Err(damaged(format!("its chunk {} is one too many", name.escape_ascii())));
            }
            draft.take(chunk)?;
        }
        let layers = &Map::CHUNKS[..if seen.contains(Map::WHOLE) { 1 } else { Map::CHUNKS.len() }];
        if let Some(missing) = layers.iter().chain(&NEEDED).find(|name| !seen.contains(**name)) {
            return Err(damaged(format!("its chunk {} is missing", missing.escape_ascii())));
        }
        draft.set_dates();
        let Self { mut save, places, fleet, replacements, .. } = draft;
        replacements.link(&mut save);
        save.count_houses();
        places.link(&mut save)?;
        fleet.link(&mut save)?;
        save.find_centres();
        save.find_catchments(cancel);
        if cancel.load(Relaxed) { Err(file::stopped()) } else { Ok(save) }
    }

    fn take(&mut self, chunk: Chunk<impl Read>) -> Result<()> {
        let save = &mut self.save;
        let mut claims = |chunk: Chunk<_>, claim| {
            chunk.records(POOL, |index, id| save.doubts.claim(claim, index, id.get("grfid")))
        };
        match &chunk.name {
            b"EIDS" => claims(chunk, Claim::Vehicles),
            b"IIDS" => claims(chunk, Claim::Industries),
            b"HIDS" => claims(chunk, Claim::Houses),
            name if Map::CHUNKS.contains(&name) || name == Map::WHOLE => save.map.read(chunk, save.version),
            b"DATE" => chunk.records(1, |_, date| self.days = game::days(date)),
            b"PATS" => game::settings(save, chunk),
            b"ECMY" => chunk.records(1, |_, economy| game::economy(save, economy)),
            b"CHTS" => chunk.records(1, |_, cheats| game::cheats(save, cheats)),
            b"NGRF" => chunk.records(POOL, |_, grf| game::newgrf(save, grf)),
            b"PLYR" => chunk.records(15, |id, company| {
                game::company(save, id, company);
                self.replacements.company(id, company);
            }),
            b"ERNW" => chunk.records(POOL, |id, rule| self.replacements.rule(id, rule)),
            b"ENGN" => chunk.records(POOL, |id, model| game::model(save, id, model)),
            b"SUBS" => chunk.records(256, |_, subsidy| game::subsidy(save, subsidy)),
            b"CITY" => chunk.records(POOL, |id, town| self.places.town(save, id, town)),
            b"INDY" => chunk.records(POOL, |id, industry| places::industry(save, id, industry)),
            b"STNN" => chunk.records(POOL, |id, station| self.places.station(save, id, station)),
            b"DEPT" => {
                chunk.records(POOL, |id, depot| _ = save.depots.insert(id, save.map.spot(depot.long("xy"))))
            }
            b"RAIL" => chunk.records(64, |id, rail| game::rail_type(save, id, rail)),
            b"LGRP" if !save.doubts.patch_pack => {
                chunk.records(1 << 16, |_, graph| link_graph::read(save, self.days[1], graph))
            }
            b"CAPA" => chunk.records(usize::MAX, |id, packet| self.places.packet(id, packet)),
            b"VEHS" => {
                chunk.records(1 << 20, |id, vehicle| self.fleet.vehicle(save, self.days[1], id, vehicle))
            }
            b"ORDR" => chunk.records(usize::MAX, |id, order| self.fleet.order(save.version, id, order)),
            b"ORDL" => chunk.records(POOL, |id, list| self.fleet.order_list(save.version, id, list)),
            _ => chunk.skip(),
        }
    }

    fn set_dates(&mut self) {
        let [calendar, economy] = self.days;
        self.save.calendar = crate::Date::of_day(calendar);
        self.save.today = match self.save.locale.is_wallclock {
            true => (crate::Date { year: economy / 360, month: economy % 360 / 30 + 1 }, economy % 30 + 1),
            false => crate::Date::of_day(economy),
        };
    }
}
